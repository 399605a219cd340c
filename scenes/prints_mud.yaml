# A truck and a walker have crossed a sodden pasture, as the rain clears toward evening.
seed: 3
place: {latitude_deg: 52, longitude_deg: 0, elevation_m: 60}
clock: {start: 2026-10-10T14:30Z, spin_up: 2h}
weather: {preset: heavy_rain, temperature_c: 9, wind_speed_ms: 2}
timeline:
  - {at: 2026-10-10T14:20Z, force: fair, transition: 5m}
storms: {enabled: false}
terrain: {farmland: 0}
plants: {shrubs: 0, grass_height: 0.5}
trails: {mud: 0.65}
camera: {eye: [0, 1.6, 0], look: [275, -20], fov: 45}
tracks:
  - {kind: vehicle, points: [[8, -1.3], [-3, -1.4], [-14, -2.8], [-30, -6], [-55, -8], [-90, -4]]}
  - {kind: walker, points: [[0, 0.1], [-2.5, 0.3], [-5, 0.45], [-9, 0.3], [-14, -0.6], [-24, -2], [-50, -5]], step_m: 0.6}
