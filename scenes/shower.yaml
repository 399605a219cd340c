# A shower's swath across dunes. A zone stands for its track, so that a spin-up can wet the sand under it.
seed: 5
place: {latitude_deg: 25, longitude_deg: 0, elevation_m: 500}
clock: {start: 2026-03-20T16:00, spin_up: 1h}
weather: {preset: fair, cloud_cover: 0.15}
storms: {enabled: false}
water: {enabled: false}
terrain: {kind: dunes, aridity: 1}
camera: {eye: [-300, 420, 1100], look: [15, -19], fov: 40}

presets:
  - {name: last_drops, like: fair, precipitation_mm_h: 2, dew_point_c: 17, visibility_m: 40000}

zones:
  - {preset: last_drops, center: [60, -100], half_extents: [130, 1300], heading_deg: 48, edge_m: 130}
