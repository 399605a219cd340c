# Trucks and a walker have crossed a sodden pasture, as the rain clears toward evening.
seed: 3
place: {latitude_deg: 52, longitude_deg: 0, elevation_m: 60}
clock: {start: 2026-10-10T14:30Z, spin_up: 5h}
weather: {preset: heavy_rain, temperature_c: 9, wind_speed_ms: 2}
timeline:
  - {at: 2026-10-10T14:20Z, force: clear, transition: 5m}
storms: {enabled: false}
terrain: {farmland: 0, aridity: 0.58}
plants: {shrubs: 0, grass_height: 1.15}
trails: {mud: 0.58}
camera: {eye: [0, 1.6, 0], look: [274, -24], fov: 45}
tracks:
  - {kind: vehicle, points: [[8, 0.9], [-3, -0.3], [-14, -2.4], [-30, -6.2], [-55, -8], [-90, -4]], load_n: 2500}
  - {kind: vehicle, points: [[8, -1.9], [-3, -0.95], [-14, -1.2], [-30, -5], [-55, -8], [-90, -4]], load_n: 1100}
  - {kind: vehicle, points: [[8, -1.3], [-3, -1.4], [-14, -2.8], [-30, -6], [-55, -8], [-90, -4]],
      half_extents: [0.15, 0.12], load_n: 2750}
  - {kind: walker, points: [[0, 0.8], [-2.5, 1.05], [-4.5, 1.5], [-8, 1.3], [-14, 0], [-24, -2], [-50, -5]], step_m: 0.6}
