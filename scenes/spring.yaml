# A spring in a dry side valley finds its way down to the main one.
#     welkin simulate scenes/spring.yaml --for 5m --every 1m --columns time,water_in_m3,water_stored_m3
#     welkin render scenes/spring.yaml -o spring.png
place: {latitude_deg: 51, longitude_deg: 0}
clock: {start: 2026-06-10T14:00, spin_up: 3h} # a skip lays the stream at once
weather: {preset: clear}
terrain: {kind: hills, extent_m: 1500, feature_m: 1500, relief_m: 80, resolution: 256, farmland: 0}
plants: {forest: 0}
water_sources:
  - {center: [300, -300], radius_m: 6, rate_m3_s: 2}
camera: {eye: [-150, 110, 150], look: [45, -14], fov: 45}
