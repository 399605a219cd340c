# Sixteen wheels roll through snow. The vehicles themselves are not drawn.
#     welkin bench scenes/prints_wheels.yaml --speed 0 --size 1920x1080
seed: 2
place: {latitude_deg: 58, longitude_deg: 0, elevation_m: 300}
clock: {start: 2026-02-20T13:50}
weather: {preset: clear, temperature_c: -8, wind_speed_ms: 1}
storms: {enabled: false}
terrain: {farmland: 0}
plants: {shrubs: 0, grass_height: 0.4}
snow: {initial_depth_m: 0.11, initial_density_kg_m3: 170}
camera: {eye: [0, 3, 0], look: [260, -10], fov: 45}
tracks:
  - &car {kind: vehicle, start_s: -4, points: [[4, 6], [-12, 5], [-35, 9], [-80, 4], [-200, 10]]}
  - {<<: *car, points: [[4, 0], [-15, 1], [-40, -3], [-90, -10], [-200, 0]]}
  - {<<: *car, points: [[4, -5], [-12, -6], [-35, -14], [-70, -35], [-180, -60]]}
  - {<<: *car, points: [[-16, 25], [-20, 5], [-24, -15], [-45, -50], [-100, -160]]}
