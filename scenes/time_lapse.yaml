# A summer's day in twenty seconds: fog in the valley at dawn, cumulus, an afternoon storm, sunset and the stars.
#     welkin render scenes/time_lapse.yaml --for 20s --size 1920x1080 -o day.mp4
seed: 1
place: {latitude_deg: 42.7, longitude_deg: 0}
clock: {start: 2026-08-13T04:46, sky_scale: 180} # the clouds run slower than the sun, or they would strobe
terrain: {kind: mountains}
water: {enabled: false}
weather: {wind_from_deg: 320}
clouds: {layer_1_wind_ms: 4}
storms: {pace: 2.5}
fog: {depth_m: 260}
sky: {stars: 2, milky_way: 2.2}

presets:
  - {name: dawn, like: fog, cloud_cover: 0, visibility_m: 150, cirrus_cover: 0.25}
  - {name: morning, like: fair, cloud_cover: 0.18, cloud_base_m: 2100, visibility_m: 90000, wind_speed_ms: 3, cirrus_cover: 0.1}
  - {name: towering, like: morning, temperature_c: 27, dew_point_c: 17, storminess: 0.6, precipitation_mm_h: 0.3, cloud_cover: 0.14}
  - {name: storm, like: towering, storminess: 0.65, cloud_cover: 0.4, precipitation_mm_h: 1, visibility_m: 60000}
  - {name: evening, like: towering, cloud_cover: 0.1, cirrus_cover: 0.2}
  - {name: night, like: morning, cloud_cover: 0.015, cirrus_cover: 0, visibility_m: 150000}

# No storm breaks over the camera, where it would be only grey.
cloud_paint:
  center: [0, 0]
  extent: [80000, 80000]
  rows:
    - [0, 0, 0, 0, 0, 0, 0, 0]
    - [0, 0, 0, 0, 0, 0, 0, 0]
    - [0, 0, 0, 0, 0, 0, 0, 0]
    - [0, 0, 0, 0, 0, 0, 0, 0]
    - [0, 0, 1, 1, 1, 1, 1, 0]
    - [1, 1, 1, 1, 1, 1, 1, 1]
    - [1, 1, 1, 1, 1, 1, 1, 1]
    - [1, 1, 1, 1, 1, 1, 1, 1]

timeline:
  - {at: 2026-08-13T04:00, force: dawn}
  - {at: 2026-08-13T06:00, force: morning, transition: 4h}
  - {at: 2026-08-13T10:00, force: towering, transition: 2h}
  - {at: 2026-08-13T13:30, force: storm, transition: 2h}
  - {at: 2026-08-13T16:45, force: evening, transition: 90m}
  - {at: 2026-08-13T18:50, force: night, transition: 80m}
  # The calendar lingers over sunrise and sunset, and the exposure follows the mood.
  - {at: 2026-08-13T04:00, set: {clock.scale: 1200, camera.exposure_ev: 1.2}}
  - {at: 2026-08-13T05:20, set: {clock.scale: 1300, camera.exposure_ev: 0.4}}
  - {at: 2026-08-13T08:00, set: {clock.scale: 6500, camera.exposure_ev: -0.3}}
  - {at: 2026-08-13T12:00, set: {clock.scale: 6000, camera.exposure_ev: -0.3}}
  - {at: 2026-08-13T16:00, set: {clock.scale: 3500, camera.exposure_ev: -0.3}}
  - {at: 2026-08-13T18:45, set: {clock.scale: 1400, camera.exposure_ev: -0.3}}
  - {at: 2026-08-13T19:25, set: {clock.scale: 1600, camera.exposure_ev: 1.7}}
  - {at: 2026-08-13T20:15, set: {clock.scale: 3000, camera.exposure_ev: 1.6}}
  - {at: 2026-08-13T21:15, set: {clock.scale: 1500}}
  - {at: 2026-08-13T18:00, set: {camera.exposure_ev: -0.9}}
  - {at: 2026-08-13T20:45, set: {camera.exposure_ev: 1}}
  # The last storms take their time to fade.
  - {at: 2026-08-13T18:55, set: {storms.pace: 2.5, clock.sky_scale: 180}}
  - {at: 2026-08-13T19:15, set: {storms.pace: 1, clock.sky_scale: 100}}
  # Lightning keeps its own pace, at which twenty seconds would have next to none.
  - {at: 2026-08-13T04:00, set: {lightning.rate: 25}}
  - {at: 2026-08-13T19:30, set: {lightning.rate: 25}}
  - {at: 2026-08-13T19:50, set: {lightning.rate: 0}}
  - {at: 2026-08-13T15:45, strike: {place: [1700, 6600], strength: 2}}
  - {at: 2026-08-13T16:30, strike: {place: [700, 7600], strength: 2}}
  - {at: 2026-08-13T17:10, strike: {place: [2900, 7700], strength: 2}}

camera:
  fov: 52
  night_vision: 0.2
  keyframes:
    - {time_s: 0, eye: [0, 900, 0], look: [205, 3]}
    - {time_s: 7, eye: [-20, 920, 200], look: [187, 8]}
    - {time_s: 13.5, eye: [-40, 940, 400], look: [166, 13]}
    - {time_s: 20, eye: [-60, 960, 600], look: [176, 14]}
