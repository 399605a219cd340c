# A hut on a fell, as the sky clears after a night of snow and a west wind. Its drifts are simulated, on cells of 25 cm.
seed: 4
place: {latitude_deg: 61, longitude_deg: 8, elevation_m: 1200}
clock: {start: 2026-02-02T12:40Z, spin_up: 26h}
weather: {preset: snow, temperature_c: -9, wind_speed_ms: 11, wind_from_deg: 270}
timeline:
  - {at: 2026-02-02T10:00Z, force: clear, transition: 30m}
  - {at: 2026-02-02T12:00Z, set: {weather.wind_speed_ms: 8}}
storms: {enabled: false}
water: {enabled: false}
terrain: {kind: flat, extent_m: 64, resolution: 256, farmland: 0}
plants: {forest: 0}
snow: {initial_depth_m: 0.15, initial_density_kg_m3: 200}
camera: {eye: [12, 1.7, 11], look: [315, -4], fov: 40, exposure_ev: 0.4}

boxes:
  - &planks {center: [0, 1.25, 0], half_extents: [2, 1.25, 2.8], color: [0.2, 0.055, 0.035], roughness: 0.85,
      tile_m: [2.4, 0.18], wear: 1}
  - {<<: *planks, center: [0, 3.15, 0], half_extents: [2, 0.65, 2.8], top: [0, 1]}
  - &roof {center: [1.12, 3.14, 0], half_extents: [3.05, 0.06, 1.38], heading_deg: 270, pitch_deg: 33,
      color: [0.16, 0.14, 0.12], roughness: 1}
  - {<<: *roof, center: [-1.12, 3.14, 0], pitch_deg: -33}
  - {center: [-0.6, 4.1, -1], half_extents: [0.25, 0.7, 0.25], color: [0.24, 0.23, 0.21], tile_m: [0.3, 0.15], wear: 1}
  # The door, two windows with their frames, and the corner boards.
  - {center: [-0.8, 1.05, 2.8], half_extents: [0.45, 1.05, 0.04], color: [0.09, 0.065, 0.04], tile_m: [0.15, 2.2], wear: 1}
  - &trim {center: [0.85, 1.65, 2.8], half_extents: [0.5, 0.42, 0.04], color: [0.6, 0.58, 0.52], wear: 0.7}
  - &pane {center: [0.63, 1.65, 2.81], half_extents: [0.19, 0.34, 0.04], color: [0.015, 0.018, 0.022], roughness: 0.08,
      porosity: 0}
  - {<<: *pane, center: [1.07, 1.65, 2.81]}
  - {<<: *trim, center: [2, 1.65, 0], heading_deg: 90}
  - {<<: *pane, center: [2.01, 1.65, 0.22], heading_deg: 90}
  - {<<: *pane, center: [2.01, 1.65, -0.22], heading_deg: 90}
  - &corner {<<: *trim, center: [1.97, 1.25, 2.77], half_extents: [0.07, 1.25, 0.07]}
  - {<<: *corner, center: [-1.97, 1.25, 2.77]}
  - {<<: *corner, center: [1.97, 1.25, -2.77]}
  # A piece of wall, and the stakes of a winter route.
  - {center: [-1.5, 0.55, 7], half_extents: [0.45, 0.55, 1.2], color: [0.2, 0.14, 0.08], tile_m: [0.16, 0.14], wear: 1}
  - &stake {center: [7, 0.9, 3], half_extents: [0.025, 0.9, 0.025], color: [0.16, 0.11, 0.07], pitch_deg: 4, wear: 1}
  - {<<: *stake, center: [5, 0.9, -9], pitch_deg: -3}
  - {<<: *stake, center: [2, 0.9, -22]}
  # Spruces at the tree line, and mountain birches.
  - &spruce {shape: spruce, center: [-9, 4.5, -14], half_extents: [2.5, 4.5, 2.5], color: [0.022, 0.04, 0.02]}
  - {<<: *spruce, center: [-13, 3.25, -11], half_extents: [2, 3.25, 2]}
  - {<<: *spruce, center: [-6.5, 3.5, -19], half_extents: [2.1, 3.5, 2.1]}
  - {<<: *spruce, center: [-17, 5, -18], half_extents: [2.8, 5, 2.8]}
  - {<<: *spruce, center: [-24, 4, -4], half_extents: [2.4, 4, 2.4]}
  - {<<: *spruce, center: [-29, 5.25, -6], half_extents: [2.9, 5.25, 2.9]}
  - {<<: *spruce, center: [-27, 2, 1.5], half_extents: [1.5, 2, 1.5]}
  - {<<: *spruce, center: [-3, 2.25, -24], half_extents: [1.5, 2.25, 1.5]}
  - {<<: *spruce, center: [-41, 4.5, -3], half_extents: [2.5, 4.5, 2.5]}
  - {<<: *spruce, center: [-48, 5.5, -9], half_extents: [3, 5.5, 3]}
  - {<<: *spruce, center: [-11, 4.5, -42], half_extents: [2.6, 4.5, 2.6]}
  - {<<: *spruce, center: [-6, 5.5, -50], half_extents: [3, 5.5, 3]}
  - {<<: *spruce, center: [-14, 4, -55], half_extents: [2.5, 4, 2.5]}
  - &birch {shape: tree, center: [-12, 2.4, 3], half_extents: [1.7, 2.4, 1.7], color: [0.07, 0.11, 0.03]}
  - {<<: *birch, center: [1, 2, -13], half_extents: [1.4, 2, 1.4]}

tracks:
  - {kind: walker, points: [[10.5, 9], [8, 8.2], [5, 6.6], [2, 5.4], [-0.3, 4.2], [-0.8, 3.2]], step_m: 0.55}
