# A summer's day in twenty seconds: fog in the valley at dawn, cumulus, an afternoon storm, sunset and the stars.
#     welkin render scenes/time_lapse.yaml --for 20s --size 1920x1080 -o day.mp4
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-07-14T04:05, scale: 1600, sky_scale: 200}
terrain: {kind: mountains}
weather: {wind_from_deg: 250}
storms: {pace: 4}
water: {enabled: false}
clouds: {layer_1_wind_ms: 4}
fog: {depth_m: 260}

presets:
  - {name: dawn, like: fog, cloud_cover: 0, visibility_m: 150, cirrus_cover: 0.25}
  - {name: morning, like: fair, cloud_cover: 0.25, cloud_base_m: 2000, visibility_m: 80000, wind_speed_ms: 2}
  - {name: towering, like: convective, cloud_cover: 0.35, cloud_base_m: 2000, visibility_m: 60000, wind_speed_ms: 2}
  - {name: storm, like: thunderstorm, cloud_cover: 0.8, cloud_base_m: 1700, precipitation_mm_h: 4, visibility_m: 20000, wind_speed_ms: 4}
  - {name: evening, like: morning, cloud_cover: 0.22, cirrus_cover: 0.3}
  - {name: night, like: clear, visibility_m: 150000}

timeline:
  - {at: 2026-07-14T03:00, force: dawn}
  - {at: 2026-07-14T06:00, force: morning, transition: 4h}
  - {at: 2026-07-14T10:30, force: towering, transition: 2h}
  - {at: 2026-07-14T14:00, force: storm, transition: 2h}
  - {at: 2026-07-14T17:00, force: evening, transition: 2h}
  - {at: 2026-07-14T20:30, force: night, transition: 90m}
  # The calendar lingers over sunrise and sunset.
  - {at: 2026-07-14T05:15, set: {clock.scale: 1600}}
  - {at: 2026-07-14T08:00, set: {clock.scale: 7000}}
  - {at: 2026-07-14T12:00, set: {clock.scale: 6000}}
  - {at: 2026-07-14T17:00, set: {clock.scale: 3600}}
  - {at: 2026-07-14T19:45, set: {clock.scale: 1800}}
  - {at: 2026-07-14T20:45, set: {clock.scale: 1800}}
  - {at: 2026-07-14T22:00, set: {clock.scale: 4000}}

camera:
  fov: 50
  keyframes:
    - {time_s: 0, eye: [0, 700, 0], look: [28, 5]}
    - {time_s: 10, eye: [-100, 740, -150], look: [355, 9]}
    - {time_s: 20, eye: [-200, 780, -300], look: [330, 13]}
