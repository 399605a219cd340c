# A shower's swath across dunes. A zone stands for its track, so that a spin-up can wet the sand under it.
seed: 5
place: {latitude_deg: 25, longitude_deg: 0, elevation_m: 500}
clock: {start: 2026-03-20T16:00, spin_up: 1h}
weather: {preset: fair, cloud_cover: 0} # a shadow would pass for wet sand
storms: {enabled: false}
water: {enabled: false}
terrain: {kind: dunes, aridity: 1}
camera: {eye: [-300, 420, 1100], look: [15, -19], fov: 40}

presets:
  - {name: last_drops, like: fair, precipitation_mm_h: 1.1, dew_point_c: 17, visibility_m: 40000}

zones:
  - {preset: last_drops, center: [-330, 330], half_extents: [130, 330], heading_deg: 30, edge_m: 330}
  - {preset: last_drops, center: [150, -80], half_extents: [70, 450], heading_deg: 62, edge_m: 300}
  - {preset: last_drops, center: [750, -700], half_extents: [180, 520], heading_deg: 35, edge_m: 380}
