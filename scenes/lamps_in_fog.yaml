# Street lamps and a car's headlights in a night fog.
seed: 2
clock: {start: 2026-11-29T22:00}
weather: {preset: fog, visibility_m: 120}
terrain: {farmland: 0}
plants: {shrubs: 0, grass_height: 0.6}
camera: {eye: [-0.5, 1.7, 14], look: [6, 6], fov: 45, lamp_lux: 4}
paths:
  - {kind: gravel, half_width_m: 2.6, rounded: true, points: [[-0.5, 30], [-0.5, -12], [1, -40], [-2, -120]]}

boxes:
  - &post {shape: round, center: [-4, 2.9, 0], half_extents: [0.09, 3.3, 0.09], top: [0.5, 0.5],
      color: [0.06, 0.065, 0.06]}
  - &head {center: [-3.55, 6.16, 0], half_extents: [0.5, 0.06, 0.13], top: [0.8, 0.5], color: [0.06, 0.065, 0.06]}
  - {<<: *post, center: [-4, 2.9, -18]}
  - {<<: *head, center: [-3.55, 6.16, -18]}
  - {<<: *post, center: [-4, 2.9, -36]}
  - {<<: *head, center: [-3.55, 6.16, -36]}
  - {<<: *post, center: [-4, 2.9, -54]}
  - {<<: *head, center: [-3.55, 6.16, -54]}
  # A cottage with its gable to the eye, and two lit windows.
  - &wall {center: [10, 1.3, -10], half_extents: [3, 1.8, 4], color: [0.6, 0.56, 0.48], wear: 0.8}
  - {<<: *wall, center: [10, 4.6, -10], half_extents: [3, 1.5, 4], top: [0, 1]}
  - &roof {center: [8.3, 4.5, -10], half_extents: [4.4, 0.07, 2.45], heading_deg: 90, pitch_deg: 45,
      color: [0.08, 0.08, 0.085], tile_m: [0.3, 0.25], wear: 1}
  - {<<: *roof, center: [11.7, 4.5, -10], pitch_deg: -45}
  - {center: [10, 6.4, -8], half_extents: [0.3, 0.7, 0.4], color: [0.27, 0.145, 0.1], tile_m: [0.24, 0.09]}
  - &pane {center: [8.5, 1.7, -6], half_extents: [0.2, 0.55, 0.03], color: [0.04, 0.022, 0.008], weathering: 0,
      tile_m: [50, 0.38], luminance_cd_m2: 3}
  - {<<: *pane, center: [8.98, 1.7, -6]}
  - {<<: *pane, center: [9.78, 4.1, -6], half_extents: [0.18, 0.4, 0.03], luminance_cd_m2: 1}
  - {<<: *pane, center: [10.22, 4.1, -6], half_extents: [0.18, 0.4, 0.03], luminance_cd_m2: 1}
  - {center: [11.2, 1, -6], half_extents: [0.5, 1.05, 0.04], color: [0.04, 0.06, 0.055]}
  # The car.
  - &body {center: [1.6, 0.6, -22.1], heading_deg: 14, half_extents: [0.86, 0.3, 2], top: [0.94, 0.96],
      color: [0.1, 0.02, 0.02], roughness: 0.3}
  - {<<: *body, center: [1.6, 1.17, -22.4], half_extents: [0.8, 0.27, 1.3], top: [0.78, 0.6], color: [0.02, 0.02, 0.02]}
  - &tyre {shape: round, center: [0.58, 0.31, -21.1], half_extents: [0.31, 0.1, 0.31], heading_deg: 104, pitch_deg: 90,
      color: [0.02, 0.02, 0.02]}
  - {<<: *tyre, center: [2.04, 0.31, -20.75]}
  # Trees and a hedge.
  - &tree {shape: tree, center: [-8.5, 5.5, -5], half_extents: [4.5, 5.5, 4.5], color: [0.06, 0.09, 0.025]}
  - {<<: *tree, center: [-9, 6, -26], half_extents: [5, 6, 5]}
  - {<<: *tree, center: [6.8, 5, -18], half_extents: [3.6, 5, 3.6]}
  - {<<: *tree, center: [16.5, 6.5, -15], half_extents: [5, 6.5, 5]}
  - &hedge {shape: bush, center: [-6.2, 0.6, -6], half_extents: [0.6, 0.7, 6], color: [0.045, 0.075, 0.025]}
  - {<<: *hedge, center: [4.6, 0.5, -5], half_extents: [0.5, 0.6, 5]}

lights:
  - &street {kind: spot, position: [-3.3, 6.04, 0], color: [1, 0.6, 0.25], lumens: 6000, inner_cone_deg: 35,
      outer_cone_deg: 72}
  - {<<: *street, position: [-3.3, 6.04, -18]}
  - {<<: *street, position: [-3.3, 6.04, -36]}
  - {<<: *street, position: [-3.3, 6.04, -54]}
  - {kind: point, position: [11, 4.5, -22], color: [0.75, 0.88, 1], lumens: 5000} # behind the house
  - &beam {kind: spot, position: [0.5, 0.7, -20.2], direction: [-0.33, -0.07, 1], lumens: 250, inner_cone_deg: 4,
      outer_cone_deg: 15}
  - {<<: *beam, position: [1.7, 0.7, -19.9]}
