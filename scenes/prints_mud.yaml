# A truck and a walker have crossed a sodden pasture, as the rain clears toward evening.
seed: 2
place: {latitude_deg: 52, longitude_deg: 0, elevation_m: 60}
clock: {start: 2026-10-10T14:30Z, spin_up: 2h}
weather: {preset: heavy_rain, temperature_c: 9, wind_speed_ms: 2}
timeline:
  - {at: 2026-10-10T14:20Z, force: clear, transition: 5m}
storms: {enabled: false}
water: {enabled: false}
terrain: {kind: hills, resolution: 256, farmland: 0, aridity: 0.5}
plants: {shrubs: 0, grass_height: 0.8}
trails: {mud: 0.58}
camera: {eye: [0, 1.6, 0], look: [270, -17], fov: 45}
tracks:
  - {kind: vehicle, points: [[8, 0.9], [-3, -0.3], [-14, -2.4], [-30, -6.2], [-55, -8], [-90, -4]], load_n: 1800}
  - {kind: vehicle, points: [[8, -1.3], [-3, -1.4], [-14, -2.8], [-30, -6], [-55, -8], [-90, -4]], half_extents: [0.15, 0.12], load_n: 5200}
  - {kind: walker, points: [[0, 1], [-2.5, 1.25], [-4.5, 1.5], [-8, 1.3], [-14, 0], [-24, -2], [-50, -5]], step_m: 0.6}
