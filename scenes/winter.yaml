# The first snow of the winter, the morning after: it fell as rain in the valleys.
seed: 2
place: {latitude_deg: 46.8, longitude_deg: 10.8, elevation_m: 1200}
clock: {start: 2026-11-08T13:15Z, spin_up: 20h}
weather: {preset: rain, temperature_c: 3.5, wind_speed_ms: 4, wind_from_deg: 300}
timeline:
  - {at: 2026-11-08T08:00Z, force: clear, transition: 1h}
storms: {enabled: false}
water: {enabled: false}
terrain: {kind: mountains, aridity: 0.3}
camera: {eye: [0, 600, 0], look: [340, -3], fov: 35}
