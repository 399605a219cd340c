# A truck and a walker have crossed a sodden pasture, as the rain clears toward evening.
seed: 3
place: {latitude_deg: 52, longitude_deg: 0, elevation_m: 60}
clock: {start: 2026-10-10T15:10Z, spin_up: 2h}
weather: {preset: heavy_rain, temperature_c: 9, wind_speed_ms: 2}
timeline:
  - {at: 2026-10-10T15:00Z, force: fair, transition: 5m}
storms: {enabled: false}
trails: {mud: 0.65}
camera: {eye: [0, 1.6, 0], look: [290, -21], fov: 45}
tracks:
  - {kind: vehicle, points: [[2, -1.6], [-3, -1.5], [-9, -3.2], [-18, -8], [-30, -11], [-60, -13]]}
  - {kind: walker, points: [[0, 0.3], [-2.5, 0], [-5, -0.2], [-9, -1], [-14, -1], [-24, -3], [-50, -18]]}
