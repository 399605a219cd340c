# A walker, a fox and a car have crossed fresh snow, on a winter's afternoon.
seed: 2
place: {latitude_deg: 58, longitude_deg: 0, elevation_m: 300}
clock: {start: 2026-02-10T14:00}
weather: {preset: clear, temperature_c: -8, wind_speed_ms: 1}
storms: {enabled: false}
snow: {initial_depth_m: 0.15, initial_density_kg_m3: 170}
camera: {eye: [0, 1.75, 0], look: [290, -19], fov: 45}
tracks:
  - {kind: vehicle, points: [[2, -4], [-3, -3.1], [-9, -4.2], [-18, -9], [-30, -12], [-60, -14]]}
  - {kind: walker, points: [[0, 0], [-2.5, -0.3], [-5, -0.5], [-9, -1], [-14, -1], [-24, -3], [-50, -18]]}
  - {kind: walker, sole: oval, half_extents: [0.03, 0.04], load_n: 30, step_m: 0.3, gauge_m: 0.05,
      points: [[-3, 3], [-4.5, 0.5], [-7, -2], [-8, -6], [-13, -14]]}
