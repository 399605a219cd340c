# A village square with a pavilion, in rain that clears for the next sunset. docs/wet-surfaces.md has more views.
seed: 7
place: {latitude_deg: 48, longitude_deg: 8, elevation_m: 0}
clock: {start: 2026-10-12T11:00Z, spin_up: 1h}
weather: {preset: rain, wind_speed_ms: 2, wind_from_deg: 200}
timeline:
  - {at: 2026-10-13T15:52Z, force: fair, transition: 8m}
storms: {enabled: false}
terrain: {farmland: 0}
camera: {eye: [1, 1.7, 14], look: [-4, 5], fov: 48, lamp_lux: 3, exposure_ev: 0.6}
sky: {town_glow: 0.6}
snow: {initial_density_kg_m3: 230}

boxes:
  # The square, the street that leaves it to the north, and a pavement.
  - &setts {center: [0, 0, 6], half_extents: [15, 0.06, 20], color: [0.17, 0.16, 0.148], porosity: 0.65,
      tile_m: [0.24, 0.16], wear: 1}
  - {<<: *setts, center: [-2.5, 0, -33], half_extents: [8.5, 0.06, 19]}
  - &flags {center: [-10.5, 0.04, -1], half_extents: [1.5, 0.12, 19], color: [0.26, 0.245, 0.215], porosity: 0.75,
      tile_m: [0.9, 0.6], wear: 1}
  # The inn, whose half-timbered gable faces the square.
  - &plaster {center: [-16.5, 2.8, -1], half_extents: [5, 2.8, 4], color: [0.68, 0.64, 0.55], roughness: 0.9,
      porosity: 0.7, wear: 0.6}
  - {<<: *plaster, center: [-16.5, 7.6, -1], half_extents: [5, 2, 4], top: [1, 0]}
  - &tiles {center: [-16.5, 7.42, 1.27], half_extents: [5.5, 0.06, 3.26], pitch_deg: 45, color: [0.19, 0.09, 0.055],
      roughness: 0.7, tile_m: [0.2, 0.24], wear: 1}
  - {<<: *tiles, center: [-16.5, 7.42, -3.27], pitch_deg: -45}
  - &stone {center: [-16.5, 0.35, -1], half_extents: [5.06, 0.35, 4.06], color: [0.33, 0.3, 0.25], porosity: 0.8,
      tile_m: [0.5, 0.24], wear: 1}
  - &chimney {center: [-15.5, 9.8, -1], half_extents: [0.42, 0.9, 0.3], color: [0.27, 0.145, 0.1], porosity: 0.9,
      tile_m: [0.24, 0.09], wear: 1}
  - &sill {center: [-15.5, 10.74, -1], half_extents: [0.5, 0.05, 0.38], color: [0.36, 0.33, 0.28], wear: 1}
  - &timber {center: [-11.03, 7.28, -3.27], half_extents: [0.04, 0.15, 3.22], pitch_deg: -45,
      color: [0.115, 0.083, 0.058], roughness: 0.75, wear: 1}
  - {<<: *timber, center: [-11.04, 7.28, 1.27], pitch_deg: 45}
  - &zinc {center: [-16.5, 5.08, 3.61], half_extents: [5.5, 0.06, 0.07], color: [0.13, 0.135, 0.14], roughness: 0.5,
      porosity: 0, wear: 0.6}
  - {<<: *zinc, center: [-11.8, 2.8, 3.12], half_extents: [0.05, 2.8, 0.05]}
  - {<<: *timber, center: [-11.59, 3.05, -1], half_extents: [4.05, 0.13, 0.21], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.63, 5.6, -1], half_extents: [4, 0.11, 0.21], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 7.5, -1], half_extents: [2.1, 0.08, 0.21], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 4.35, 2.93], half_extents: [0.1, 1.25, 0.2], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 4.35, 0.2], half_extents: [0.1, 1.25, 0.2], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 4.35, -2.2], half_extents: [0.1, 1.25, 0.2], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 4.35, -4.93], half_extents: [0.1, 1.25, 0.2], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 7.5, -1], half_extents: [0.08, 1.9, 0.2], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [-11.67, 4.35, -4.3], half_extents: [0.19, 0.08, 1.37], pitch_deg: -66.3}
  - {<<: *timber, center: [-11.67, 6.55, -2.05], half_extents: [0.19, 0.08, 1.34]}
  - {<<: *timber, center: [-11.67, 4.35, 2.3], half_extents: [0.19, 0.08, 1.37], pitch_deg: 66.3}
  - {<<: *timber, center: [-11.67, 6.55, 0.05], half_extents: [0.19, 0.08, 1.34], pitch_deg: 45}
  - {<<: *timber, center: [-11.67, 4.35, -1], half_extents: [0.19, 0.08, 1.73], pitch_deg: 46.2}
  - {<<: *timber, center: [-11.66, 4.35, -1], half_extents: [0.19, 0.08, 1.73], pitch_deg: -46.2}
  - &surround {<<: *sill, center: [-11.5, 1.3, -1], half_extents: [0.7, 1.25, 0.1], heading_deg: 270}
  - &door {center: [-11.5, 1.32, -1], half_extents: [0.5, 1.02, 0.12], heading_deg: 270, color: [0.045, 0.07, 0.062],
      roughness: 0.5, porosity: 0.1, tile_m: [0.15, 50], wear: 0.8}
  - &step {<<: *flags, center: [-11.3, 0.15, -1], half_extents: [0.9, 0.15, 0.4], heading_deg: 270}
  - {<<: *tiles, center: [-11.05, 2.72, -1], half_extents: [1.05, 0.04, 0.55], heading_deg: 270, pitch_deg: 22}
  - &shutters {center: [-11.5, 1.75, 1.4], half_extents: [1.02, 0.68, 0.04], heading_deg: 270,
      color: [0.09, 0.125, 0.105], roughness: 0.6, porosity: 0.2, tile_m: [50, 0.09], wear: 0.8}
  - &frame {center: [-11.5, 1.75, 1.4], half_extents: [0.52, 0.7, 0.06], heading_deg: 270, color: [0.62, 0.61, 0.56],
      roughness: 0.5, porosity: 0, wear: 0.4}
  - &lit {center: [-11.5, 1.75, 1.64], half_extents: [0.2, 0.62, 0.07], heading_deg: 270, color: [0.04, 0.024, 0.009],
      roughness: 0.1, weathering: 0, tile_m: [50, 0.42], luminance_cd_m2: 4}
  - {<<: *lit, center: [-11.5, 1.75, 1.16]}
  - {<<: *sill, center: [-11.5, 1, 1.4], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - {<<: *shutters, center: [-11.5, 1.75, -3.4]}
  - {<<: *frame, center: [-11.5, 1.75, -3.4]}
  - {<<: *lit, center: [-11.5, 1.75, -3.16]}
  - {<<: *lit, center: [-11.5, 1.75, -3.64]}
  - {<<: *sill, center: [-11.5, 1, -3.4], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - {<<: *frame, center: [-11.5, 4.4, 0.9]}
  - {<<: *lit, center: [-11.5, 4.4, 1.14]}
  - {<<: *lit, center: [-11.5, 4.4, 0.66]}
  - {<<: *frame, center: [-11.5, 4.4, -2.9]}
  - &glass {center: [-11.5, 4.4, -2.66], half_extents: [0.2, 0.62, 0.07], heading_deg: 270,
      color: [0.07, 0.075, 0.08], roughness: 0.1, metallic: 1, tile_m: [50, 0.42]}
  - {<<: *glass, center: [-11.5, 4.4, -3.14]}
  - &iron {center: [-10.85, 3.5, -4.6], half_extents: [0.02, 0.02, 0.65], heading_deg: 270,
      color: [0.025, 0.028, 0.027], roughness: 0.6, porosity: 0}
  - {<<: *door, center: [-10.65, 3.12, -4.6], half_extents: [0.02, 0.33, 0.38]}
  - {<<: *shutters, center: [-14, 1.75, 3], heading_deg: 0}
  - {<<: *frame, center: [-14, 1.75, 3], heading_deg: 0}
  - {<<: *glass, center: [-14.24, 1.75, 3], heading_deg: 0}
  - {<<: *glass, center: [-13.76, 1.75, 3], heading_deg: 0}
  - {<<: *sill, center: [-14, 1, 3], half_extents: [0.64, 0.05, 0.18]}
  - {<<: *frame, center: [-14, 4.1, 3], heading_deg: 0}
  - {<<: *glass, center: [-14.24, 4.1, 3], heading_deg: 0}
  - {<<: *glass, center: [-13.76, 4.1, 3], heading_deg: 0}
  - {<<: *sill, center: [-14, 3.35, 3], half_extents: [0.64, 0.05, 0.18]}
  - {<<: *shutters, center: [-18, 1.75, 3], heading_deg: 0}
  - {<<: *frame, center: [-18, 1.75, 3], heading_deg: 0}
  - {<<: *glass, center: [-18, 1.75, 3], half_extents: [0.43, 0.61, 0.07], heading_deg: 0}
  - {<<: *sill, center: [-18, 1, 3], half_extents: [0.64, 0.05, 0.18]}
  # A brick house beside it.
  - &brick {center: [-14.5, 2.8, -13], half_extents: [5, 2.8, 3.5], heading_deg: 270, color: [0.27, 0.145, 0.1],
      porosity: 0.9, tile_m: [0.24, 0.09], wear: 1}
  - {<<: *brick, center: [-14.5, 7.07, -13], half_extents: [5, 1.47, 3.5], top: [1, 0]}
  - &slate {center: [-12.47, 6.94, -13], half_extents: [5.5, 0.06, 2.68], heading_deg: 270, pitch_deg: 40,
      color: [0.075, 0.078, 0.085], roughness: 0.6, porosity: 0.3, tile_m: [0.3, 0.25], wear: 1}
  - {<<: *slate, center: [-16.52, 6.94, -13], pitch_deg: -40}
  - {<<: *stone, center: [-14.5, 0.35, -13], half_extents: [5.06, 0.35, 3.56], heading_deg: 270}
  - {<<: *chimney, center: [-14.5, 8.74, -15.5], heading_deg: 270}
  - {<<: *sill, center: [-14.5, 9.68, -15.5], heading_deg: 270}
  - {<<: *timber, center: [-12.47, 6.8, -7.53], half_extents: [0.04, 0.15, 2.64], heading_deg: 90, pitch_deg: -40}
  - {<<: *timber, center: [-16.52, 6.8, -7.54], half_extents: [0.04, 0.15, 2.64], heading_deg: 90, pitch_deg: 40}
  - {<<: *zinc, center: [-10.39, 5.17, -13], heading_deg: 270}
  - {<<: *zinc, center: [-10.88, 2.8, -8.3], half_extents: [0.05, 2.8, 0.05], heading_deg: 270}
  - {<<: *surround, center: [-11, 1.3, -13]}
  - {<<: *door, center: [-11, 1.32, -13]}
  - {<<: *step, center: [-10.8, 0.15, -13]}
  - {<<: *frame, center: [-11, 1.75, -10]}
  - {<<: *glass, center: [-11, 1.75, -9.76]}
  - {<<: *glass, center: [-11, 1.75, -10.24]}
  - {<<: *sill, center: [-11, 1, -10], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - &lintel {<<: *sill, center: [-11, 2.6, -10], half_extents: [0.7, 0.15, 0.05], heading_deg: 270}
  - {<<: *frame, center: [-11, 1.75, -16]}
  - {<<: *lit, center: [-11, 1.75, -15.76]}
  - {<<: *lit, center: [-11, 1.75, -16.24]}
  - {<<: *sill, center: [-11, 1, -16], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - {<<: *lintel, center: [-11, 2.6, -16]}
  - {<<: *frame, center: [-11, 4.1, -10]}
  - {<<: *glass, center: [-11, 4.1, -9.76]}
  - {<<: *glass, center: [-11, 4.1, -10.24]}
  - {<<: *sill, center: [-11, 3.35, -10], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - {<<: *frame, center: [-11, 4.1, -13]}
  - {<<: *lit, center: [-11, 4.1, -12.76]}
  - {<<: *lit, center: [-11, 4.1, -13.24]}
  - {<<: *sill, center: [-11, 3.35, -13], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - {<<: *frame, center: [-11, 4.1, -16]}
  - {<<: *glass, center: [-11, 4.1, -15.76]}
  - {<<: *glass, center: [-11, 4.1, -16.24]}
  - {<<: *sill, center: [-11, 3.35, -16], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  # A cottage on the street, and a barn.
  - &ochre {center: [-11, 1.6, -27], half_extents: [5, 1.6, 3.5], heading_deg: 270, color: [0.56, 0.44, 0.28],
      roughness: 0.9, porosity: 0.7, wear: 0.6}
  - {<<: *ochre, center: [-11, 4.95, -27], half_extents: [5, 1.75, 3.5], top: [1, 0]}
  - {<<: *tiles, center: [-8.97, 4.77, -27], half_extents: [5.5, 0.06, 2.9], heading_deg: 270}
  - {<<: *tiles, center: [-13.03, 4.77, -27], half_extents: [5.5, 0.06, 2.9], heading_deg: 270, pitch_deg: -45}
  - {<<: *stone, center: [-11, 0.35, -27], half_extents: [5.06, 0.35, 3.56], heading_deg: 270}
  - {<<: *chimney, center: [-11, 6.9, -29.5], heading_deg: 270}
  - {<<: *sill, center: [-11, 7.84, -29.5], heading_deg: 270}
  - {<<: *timber, center: [-8.97, 4.63, -21.52], half_extents: [0.04, 0.15, 2.86], heading_deg: 90}
  - {<<: *timber, center: [-13.02, 4.63, -21.54], half_extents: [0.04, 0.15, 2.86], heading_deg: 90, pitch_deg: 45}
  - {<<: *zinc, center: [-6.89, 2.68, -27], heading_deg: 270}
  - {<<: *surround, center: [-7.5, 1.06, -28]}
  - {<<: *door, center: [-7.5, 1.08, -28]}
  - {<<: *shutters, center: [-7.5, 1.7, -24.6]}
  - {<<: *frame, center: [-7.5, 1.7, -24.6]}
  - {<<: *glass, center: [-7.5, 1.7, -24.6], half_extents: [0.43, 0.61, 0.07]}
  - {<<: *shutters, center: [-9.7, 1.7, -22], heading_deg: 0}
  - {<<: *frame, center: [-9.7, 1.7, -22], heading_deg: 0}
  - {<<: *lit, center: [-9.94, 1.7, -22], heading_deg: 0}
  - {<<: *lit, center: [-9.46, 1.7, -22], heading_deg: 0}
  - {<<: *sill, center: [-9.7, 0.95, -22], half_extents: [0.64, 0.05, 0.18]}
  - {<<: *frame, center: [-11, 4.3, -22], heading_deg: 0}
  - {<<: *glass, center: [-11.24, 4.3, -22], heading_deg: 0}
  - {<<: *glass, center: [-10.76, 4.3, -22], heading_deg: 0}
  - {<<: *stone, center: [-11.5, 2, -40], half_extents: [4.5, 2, 4]}
  - {<<: *stone, center: [-11.5, 5.8, -40], half_extents: [4.5, 1.8, 4], top: [1, 0]}
  - {<<: *slate, center: [-11.5, 5.65, -37.73], half_extents: [5, 0.06, 3.1], heading_deg: 0, pitch_deg: 42}
  - {<<: *slate, center: [-11.5, 5.65, -42.27], half_extents: [5, 0.06, 3.1], heading_deg: 0, pitch_deg: -42}
  - &planks {center: [-7, 1.6, -40], half_extents: [1.4, 1.6, 0.06], heading_deg: 270, color: [0.13, 0.095, 0.065],
      tile_m: [0.16, 50], wear: 1}
  # The house that closes the street.
  - &rose {center: [-1.5, 2.9, -54], half_extents: [8, 2.9, 4], color: [0.52, 0.4, 0.34], roughness: 0.9,
      porosity: 0.7, wear: 0.6}
  - {<<: *rose, center: [-1.5, 7.8, -54], half_extents: [8, 2, 4], top: [1, 0]}
  - {<<: *tiles, center: [-1.5, 7.62, -51.73], half_extents: [8.5, 0.06, 3.26]}
  - {<<: *tiles, center: [-1.5, 7.62, -56.27], half_extents: [8.5, 0.06, 3.26], pitch_deg: -45}
  - {<<: *stone, center: [-1.5, 0.35, -54], half_extents: [8.06, 0.35, 4.06]}
  - {<<: *chimney, center: [-4.5, 10, -54]}
  - {<<: *sill, center: [-4.5, 10.94, -54]}
  - {<<: *surround, center: [-1.5, 1.06, -50], heading_deg: 0}
  - {<<: *door, center: [-1.5, 1.08, -50], heading_deg: 0}
  - {<<: *frame, center: [-4.5, 1.75, -50], heading_deg: 0}
  - {<<: *lit, center: [-4.5, 1.75, -50], half_extents: [0.43, 0.61, 0.07], heading_deg: 0}
  - {<<: *frame, center: [1.5, 1.75, -50], heading_deg: 0}
  - {<<: *glass, center: [1.5, 1.75, -50], half_extents: [0.43, 0.61, 0.07], heading_deg: 0}
  - {<<: *shutters, center: [-4.5, 4.2, -50], heading_deg: 0}
  - {<<: *frame, center: [-4.5, 4.2, -50], heading_deg: 0}
  - {<<: *glass, center: [-4.5, 4.2, -50], half_extents: [0.43, 0.61, 0.07], heading_deg: 0}
  - {<<: *shutters, center: [-1.5, 4.2, -50], heading_deg: 0}
  - {<<: *frame, center: [-1.5, 4.2, -50], heading_deg: 0}
  - {<<: *glass, center: [-1.5, 4.2, -50], half_extents: [0.43, 0.61, 0.07], heading_deg: 0}
  - {<<: *shutters, center: [1.5, 4.2, -50], heading_deg: 0}
  - {<<: *frame, center: [1.5, 4.2, -50], heading_deg: 0}
  - {<<: *lit, center: [1.5, 4.2, -50], half_extents: [0.43, 0.61, 0.07], heading_deg: 0}
  # The house across the street.
  - {<<: *ochre, center: [7, 2.7, -19], half_extents: [4.5, 2.7, 3.6], heading_deg: 90}
  - {<<: *ochre, center: [7, 7.4, -19], half_extents: [4.5, 2, 3.6], heading_deg: 90, top: [1, 0]}
  - {<<: *tiles, center: [4.92, 7.19, -19], half_extents: [5, 0.06, 3.14], heading_deg: 90, pitch_deg: 48}
  - {<<: *tiles, center: [9.07, 7.19, -19], half_extents: [5, 0.06, 3.14], heading_deg: 90, pitch_deg: -48}
  - {<<: *stone, center: [7, 0.35, -19], half_extents: [4.56, 0.35, 3.66], heading_deg: 90}
  - {<<: *chimney, center: [7, 9.6, -21.2], heading_deg: 90}
  - {<<: *sill, center: [7, 10.54, -21.2], heading_deg: 90}
  - {<<: *timber, center: [9.07, 7.05, -14.03], half_extents: [0.04, 0.15, 3.1], heading_deg: 90, pitch_deg: -48}
  - {<<: *timber, center: [4.92, 7.05, -14.04], half_extents: [0.04, 0.15, 3.1], heading_deg: 90, pitch_deg: 48}
  - {<<: *zinc, center: [2.79, 4.82, -19], half_extents: [5, 0.06, 0.07], heading_deg: 90}
  - {<<: *zinc, center: [3.28, 2.7, -14.8], half_extents: [0.05, 2.7, 0.05], heading_deg: 90}
  - {<<: *surround, center: [8.7, 1.3, -14.5], heading_deg: 0}
  - {<<: *door, center: [8.7, 1.32, -14.5], heading_deg: 0}
  - {<<: *step, center: [8.7, 0.15, -14.3], heading_deg: 0}
  - {<<: *shutters, center: [5.5, 1.75, -14.5], heading_deg: 0}
  - {<<: *frame, center: [5.5, 1.75, -14.5], heading_deg: 0}
  - {<<: *lit, center: [5.26, 1.75, -14.5], heading_deg: 0}
  - {<<: *lit, center: [5.74, 1.75, -14.5], heading_deg: 0}
  - {<<: *sill, center: [5.5, 1, -14.5], half_extents: [0.64, 0.05, 0.18]}
  - {<<: *shutters, center: [5.5, 4.3, -14.5], heading_deg: 0}
  - {<<: *frame, center: [5.5, 4.3, -14.5], heading_deg: 0}
  - {<<: *glass, center: [5.26, 4.3, -14.5], heading_deg: 0}
  - {<<: *glass, center: [5.74, 4.3, -14.5], heading_deg: 0}
  - {<<: *sill, center: [5.5, 3.55, -14.5], half_extents: [0.64, 0.05, 0.18]}
  - {<<: *shutters, center: [8.5, 4.3, -14.5], heading_deg: 0}
  - {<<: *frame, center: [8.5, 4.3, -14.5], heading_deg: 0}
  - {<<: *glass, center: [8.26, 4.3, -14.5], heading_deg: 0}
  - {<<: *glass, center: [8.74, 4.3, -14.5], heading_deg: 0}
  - {<<: *planks, center: [7, 7.45, -14.46], half_extents: [3.55, 1.95, 0.04], heading_deg: 0, top: [0, 1]}
  # The long house on the north side.
  - {<<: *plaster, center: [17.5, 1.7, -18], half_extents: [6, 1.7, 3.6]}
  - {<<: *plaster, center: [17.5, 5.2, -18], half_extents: [6, 1.8, 3.6], top: [1, 0]}
  - {<<: *slate, center: [17.5, 5.03, -15.93], half_extents: [6.5, 0.06, 2.97], heading_deg: 0, pitch_deg: 45}
  - {<<: *slate, center: [17.5, 5.03, -20.07], half_extents: [6.5, 0.06, 2.97], heading_deg: 0, pitch_deg: -45}
  - {<<: *stone, center: [17.5, 0.35, -18], half_extents: [6.06, 0.35, 3.66]}
  - {<<: *chimney, center: [20.5, 7.2, -18]}
  - {<<: *sill, center: [20.5, 8.14, -18]}
  - {<<: *zinc, center: [17.5, 2.88, -13.79], half_extents: [6.5, 0.06, 0.07]}
  - {<<: *surround, center: [17, 1.06, -14.4], heading_deg: 0}
  - {<<: *door, center: [17, 1.08, -14.4], heading_deg: 0}
  - {<<: *shutters, center: [13.9, 1.7, -14.4], heading_deg: 0}
  - {<<: *frame, center: [13.9, 1.7, -14.4], heading_deg: 0}
  - {<<: *glass, center: [13.66, 1.7, -14.4], heading_deg: 0}
  - {<<: *glass, center: [14.14, 1.7, -14.4], heading_deg: 0}
  - {<<: *sill, center: [13.9, 0.95, -14.4], half_extents: [0.64, 0.05, 0.18]}
  - {<<: *shutters, center: [20.1, 1.7, -14.4], heading_deg: 0}
  - {<<: *frame, center: [20.1, 1.7, -14.4], heading_deg: 0}
  - {<<: *lit, center: [19.86, 1.7, -14.4], heading_deg: 0}
  - {<<: *lit, center: [20.34, 1.7, -14.4], heading_deg: 0}
  - {<<: *sill, center: [20.1, 0.95, -14.4], half_extents: [0.64, 0.05, 0.18]}
  # The bell tower.
  - {<<: *stone, center: [5, 7, -40], half_extents: [2.4, 7, 2.4]}
  - {<<: *slate, center: [5, 18, -40], half_extents: [2.75, 4, 2.75], heading_deg: 0, pitch_deg: 0, top: [0, 0]}
  - {<<: *sill, center: [5, 9.6, -40], half_extents: [2.55, 0.12, 2.55]}
  - {<<: *sill, center: [5, 13.85, -40], half_extents: [2.6, 0.15, 2.6]}
  - {<<: *shutters, center: [4.3, 11.8, -40], half_extents: [0.4, 1.1, 2.43], heading_deg: 0}
  - {<<: *shutters, center: [5.7, 11.8, -40], half_extents: [0.4, 1.1, 2.43], heading_deg: 0}
  - {<<: *iron, center: [5, 22.5, -40], half_extents: [0.04, 0.8, 0.04], heading_deg: 0}
  # The pavilion: a floor, posts, beams, braces and rafters under a hipped roof, and a bench.
  - {<<: *flags, center: [6.5, 0.08, -2], half_extents: [3.6, 0.1, 3.6]}
  - {<<: *flags, center: [6.5, 0.2, -2], half_extents: [3.2, 0.12, 3.2]}
  - &post {<<: *timber, center: [9.3, 1.7, 0.8], half_extents: [0.11, 1.4, 0.11], pitch_deg: 0}
  - {<<: *timber, center: [6.5, 2.97, 0.8], half_extents: [3.2, 0.15, 0.09], pitch_deg: 0}
  - {<<: *timber, center: [8.88, 2.53, 0.8], half_extents: [0.05, 0.06, 0.6], heading_deg: 90}
  - {<<: *timber, center: [4.12, 2.53, 0.8], half_extents: [0.05, 0.06, 0.6], heading_deg: 90, pitch_deg: 45}
  - {<<: *post, center: [3.7, 1.7, 0.8], heading_deg: 90}
  - {<<: *timber, center: [3.7, 2.97, -2], half_extents: [3.2, 0.15, 0.09], heading_deg: 90, pitch_deg: 0}
  - {<<: *timber, center: [3.7, 2.53, 0.38], half_extents: [0.05, 0.06, 0.6], heading_deg: 180}
  - {<<: *timber, center: [3.7, 2.53, -4.38], half_extents: [0.05, 0.06, 0.6], heading_deg: 180, pitch_deg: 45}
  - {<<: *post, center: [3.7, 1.7, -4.8]}
  - {<<: *timber, center: [6.5, 2.97, -4.8], half_extents: [3.2, 0.15, 0.09], pitch_deg: 0}
  - {<<: *timber, center: [4.12, 2.53, -4.8], half_extents: [0.05, 0.06, 0.6], heading_deg: 270}
  - {<<: *timber, center: [8.88, 2.53, -4.8], half_extents: [0.05, 0.06, 0.6], heading_deg: 270, pitch_deg: 45}
  - {<<: *post, center: [9.3, 1.7, -4.8], heading_deg: 270}
  - {<<: *timber, center: [9.3, 2.97, -2], half_extents: [3.2, 0.15, 0.09], heading_deg: 270, pitch_deg: 0}
  - {<<: *timber, center: [9.3, 2.53, -4.38], half_extents: [0.05, 0.06, 0.6]}
  - {<<: *timber, center: [9.3, 2.53, 0.37], half_extents: [0.05, 0.06, 0.6], pitch_deg: 45}
  - &rafter {<<: *timber, center: [3.5, 3.18, -2], half_extents: [0.05, 0.07, 3.8], pitch_deg: 0}
  - {<<: *rafter, center: [5, 3.18, -2]}
  - {<<: *rafter, center: [6.5, 3.18, -2]}
  - {<<: *rafter, center: [8, 3.18, -2]}
  - {<<: *rafter, center: [9.5, 3.18, -2]}
  - {<<: *planks, center: [6.5, 3.28, -2], half_extents: [3.85, 0.04, 3.85], heading_deg: 0}
  - {<<: *tiles, center: [6.5, 4.5, -2], half_extents: [3.95, 1.2, 3.95], pitch_deg: 0, top: [0.03, 0.03]}
  - {<<: *zinc, center: [6.5, 5.95, -2], half_extents: [0.17, 0.32, 0.17], top: [0, 0]}
  - {<<: *timber, center: [6.5, 0.77, -3.6], half_extents: [1.3, 0.03, 0.22], pitch_deg: 0}
  - {<<: *timber, center: [6.5, 1.1, -3.85], half_extents: [1.3, 0.1, 0.02], pitch_deg: 0}
  - {<<: *iron, center: [5.5, 0.54, -3.6], half_extents: [0.03, 0.22, 0.2], heading_deg: 0}
  - {<<: *iron, center: [7.5, 0.54, -3.6], half_extents: [0.03, 0.22, 0.2], heading_deg: 0}
  - {<<: *iron, center: [5.5, 0.75, -3.89], half_extents: [0.03, 0.43, 0.02], heading_deg: 0}
  - {<<: *iron, center: [7.5, 0.75, -3.89], half_extents: [0.03, 0.43, 0.02], heading_deg: 0}
  - &lantern {center: [6.5, 2.99, -2], half_extents: [0.09, 0.12, 0.09], color: [0.4, 0.29, 0.16], roughness: 0.2,
      weathering: 0, luminance_cd_m2: 150}
  # A trough with its pump, and the garden walls.
  - {<<: *stone, center: [-6.5, 0.3, 2], half_extents: [0.5, 0.3, 1.3]}
  - {<<: *sill, center: [-6.5, 0.64, 2], half_extents: [0.56, 0.05, 1.36]}
  - {<<: *sill, center: [-6.5, 0.85, 0.5], half_extents: [0.22, 0.85, 0.22], top: [0.8, 0.8]}
  - {<<: *iron, center: [-6.5, 1.25, 0.85], half_extents: [0.03, 0.03, 0.25], heading_deg: 0}
  - {<<: *stone, center: [15.2, 0.5, 1.8], half_extents: [0.25, 0.5, 16.2]}
  - {<<: *sill, center: [15.2, 1.04, 1.8], half_extents: [0.32, 0.05, 16.2]}
  - {<<: *stone, center: [-15.2, 0.6, 7.2], half_extents: [0.25, 0.6, 4.2]}
  - {<<: *sill, center: [-15.2, 1.24, 7.2], half_extents: [0.32, 0.05, 4.2]}
  - &pier {<<: *stone, center: [-15.2, 1, 11.6], half_extents: [0.35, 1, 0.35]}
  - &coping {<<: *sill, center: [-15.2, 2.15, 11.6], half_extents: [0.45, 0.15, 0.45], top: [0.1, 0.1]}
  - {<<: *pier, center: [-15.2, 1, 16.6]}
  - {<<: *coping, center: [-15.2, 2.15, 16.6]}
  - {<<: *stone, center: [-15.2, 0.6, 19], half_extents: [0.25, 0.6, 2.1]}
  - {<<: *stone, center: [-13.5, 1, -6.5], half_extents: [0.2, 1, 1.5]}
  # Crates at the inn.
  - &crate {<<: *planks, center: [-10.8, 0.42, 4], half_extents: [0.35, 0.27, 0.3], heading_deg: 8}
  - {<<: *crate, center: [-10.85, 0.9, 4.02], half_extents: [0.3, 0.22, 0.26], heading_deg: 346}
  - {<<: *crate, center: [-11.6, 0.42, 4.3], half_extents: [0.3, 0.27, 0.3], heading_deg: 30}
  # A farmhouse beyond the gate, a shed and a granary.
  - {<<: *plaster, center: [-17, 1.8, 25], half_extents: [5, 1.8, 4]}
  - {<<: *plaster, center: [-17, 5.6, 25], half_extents: [5, 2, 4], top: [1, 0]}
  - {<<: *tiles, center: [-17, 5.42, 27.27]}
  - {<<: *tiles, center: [-17, 5.42, 22.73], pitch_deg: -45}
  - {<<: *stone, center: [-17, 0.35, 25]}
  - {<<: *chimney, center: [-14, 7.8, 25]}
  - {<<: *sill, center: [-14, 8.74, 25]}
  - {<<: *timber, center: [-11.53, 5.29, 22.73]}
  - {<<: *timber, center: [-11.54, 5.29, 27.27], pitch_deg: 45}
  - {<<: *shutters, center: [-12, 1.7, 23.4]}
  - {<<: *frame, center: [-12, 1.7, 23.4]}
  - {<<: *lit, center: [-12, 1.7, 23.4], half_extents: [0.43, 0.61, 0.07]}
  - {<<: *sill, center: [-12, 0.95, 23.4], half_extents: [0.64, 0.05, 0.18], heading_deg: 270}
  - {<<: *frame, center: [-12, 4.6, 25]}
  - {<<: *glass, center: [-12, 4.6, 25], half_extents: [0.43, 0.61, 0.07]}
  - {<<: *surround, center: [-14, 1.06, 21], heading_deg: 0}
  - {<<: *door, center: [-14, 1.08, 21], heading_deg: 0}
  - {<<: *planks, center: [-26, 1.15, 5], half_extents: [4.5, 1.15, 2.5], heading_deg: 90}
  - {<<: *planks, center: [-26, 3.18, 5], half_extents: [4.5, 0.88, 2.5], heading_deg: 90, top: [1, 0]}
  - {<<: *slate, center: [-27.52, 3.08, 5], half_extents: [5, 0.06, 1.9], heading_deg: 90, pitch_deg: 35}
  - {<<: *slate, center: [-24.48, 3.08, 5], half_extents: [5, 0.06, 1.9], heading_deg: 90, pitch_deg: -35}
  - {<<: *rose, center: [-23, 2.25, -22], half_extents: [4.5, 2.25, 3.5]}
  - {<<: *rose, center: [-23, 6.25, -22], half_extents: [4.5, 1.75, 3.5], top: [1, 0]}
  - {<<: *slate, center: [-23, 6.07, -19.98], half_extents: [5, 0.06, 2.9], heading_deg: 0, pitch_deg: 45}
  - {<<: *slate, center: [-23, 6.07, -24.02], half_extents: [5, 0.06, 2.9], heading_deg: 0, pitch_deg: -45}
  - {<<: *stone, center: [-23, 0.35, -22], half_extents: [4.56, 0.35, 3.56]}
  - {<<: *planks, center: [-24, 1.3, -18.5], half_extents: [1, 1.3, 0.1], heading_deg: 0}
  - {<<: *stone, center: [-11.2, 0.9, -20], half_extents: [0.2, 0.9, 2]}
  # Lamp posts.
  - &pole {<<: *iron, center: [-4.5, 1.8, -1], half_extents: [0.06, 1.8, 0.06], heading_deg: 0, top: [0.5, 0.5]}
  - &globe {<<: *lantern, center: [-4.5, 3.78, -1], half_extents: [0.11, 0.18, 0.11]}
  - &cap {<<: *iron, center: [-4.5, 4.06, -1], half_extents: [0.2, 0.1, 0.2], heading_deg: 0, top: [0.1, 0.1]}
  - &foot {<<: *iron, center: [-4.5, 0.45, -1], half_extents: [0.12, 0.45, 0.12], heading_deg: 0, top: [0.65, 0.65]}
  - {<<: *pole, center: [1.8, 1.8, -13]}
  - {<<: *globe, center: [1.8, 3.78, -13]}
  - {<<: *cap, center: [1.8, 4.06, -13]}
  - {<<: *pole, center: [-6, 1.8, -30]}
  - {<<: *globe, center: [-6, 3.78, -30]}
  - {<<: *cap, center: [-6, 4.06, -30]}
  - {<<: *pole, center: [12.5, 1.8, 4]}
  - {<<: *globe, center: [12.5, 3.78, 4]}
  - {<<: *cap, center: [12.5, 4.06, 4]}
  - {<<: *foot, center: [12.5, 0.45, 4]}
  - {<<: *pole, center: [1.5, 1.8, -45]}
  - {<<: *globe, center: [1.5, 3.78, -45]}
  - {<<: *cap, center: [1.5, 4.06, -45]}
  # Gutters, barrels, tubs and a handcart.
  - {<<: *flags, center: [-2.2, 0.004, -13], half_extents: [0.22, 0.06, 39], color: [0.13, 0.125, 0.11], tile_m: [0.44, 0.5]}
  - &barrel {shape: round, center: [-10.9, 0.62, -5.6], half_extents: [0.36, 0.46, 0.36], top: [0.85, 0.85],
      color: [0.15, 0.105, 0.065], tile_m: [0.3, 50], wear: 1}
  - {<<: *barrel, center: [-10.2, 0.62, -6.2]}
  - {<<: *barrel, center: [2.6, 0.52, -14.2]}
  - {<<: *barrel, center: [8.6, 0.78, -0.2]}
  - {<<: *crate, center: [7.7, 0.59, 0.1], heading_deg: 20}
  - {<<: *planks, center: [-6.9, 0.85, -7.5], half_extents: [0.55, 0.2, 1], heading_deg: 50, pitch_deg: -14, tile_m: [50, 0.14]}
  - &wheel {<<: *barrel, center: [-6.49, 0.56, -7.01], half_extents: [0.5, 0.03, 0.5], top: [1, 1], heading_deg: 140,
      pitch_deg: 90, color: [0.09, 0.07, 0.05]}
  - {<<: *wheel, center: [-7.31, 0.56, -7.99]}
  - {<<: *timber, center: [-5.4, 0.36, -8.2], half_extents: [0.03, 0.03, 0.9], heading_deg: 50, pitch_deg: -18}
  - {<<: *timber, center: [-5.95, 0.36, -8.85], half_extents: [0.03, 0.03, 0.9], heading_deg: 50, pitch_deg: -18}
  # A lime on the square, the trees behind the roofs, and an orchard.
  - &lime {shape: tree, center: [12, 6.5, -9.5], half_extents: [4.6, 6.5, 4.6], color: [0.065, 0.105, 0.025]}
  - &oak {<<: *lime, center: [-17.5, 8.5, -32], half_extents: [6, 8.5, 6], color: [0.055, 0.07, 0.022]}
  - {<<: *oak, center: [15, 9.5, -31], half_extents: [6.5, 9.5, 6.5]}
  - {<<: *lime, center: [-7, 10, -63], half_extents: [7, 10, 7]}
  - {<<: *oak, center: [-27, 7, -9], half_extents: [5.5, 7, 5.5]}
  - {<<: *oak, center: [-33, 6.5, 29], half_extents: [5.5, 6.5, 5.5]}
  - {<<: *lime, center: [21, 2.5, -5], half_extents: [2.3, 2.5, 2.3]}
  - {<<: *oak, center: [26, 2.3, -9], half_extents: [2.2, 2.3, 2.2]}
  - {<<: *lime, center: [27, 2.6, -1], half_extents: [2.4, 2.6, 2.4]}
  - {<<: *oak, center: [-20.5, 2.3, 9], half_extents: [2, 2.3, 2]}
  - &spruce {shape: spruce, center: [-15, 10, -49], half_extents: [4.8, 10, 4.8], color: [0.022, 0.042, 0.02]}
  - {<<: *spruce, center: [-19.5, 8.5, -44], half_extents: [4.2, 8.5, 4.2]}
  - {<<: *spruce, center: [0.5, 10.5, -65], half_extents: [5, 10.5, 5]}
  - {<<: *spruce, center: [-13, 9, -62], half_extents: [4.5, 9, 4.5]}
  - {<<: *spruce, center: [26, 8, -25], half_extents: [4.2, 8, 4.2]}
  - {<<: *spruce, center: [21.5, 9.5, -28], half_extents: [4.8, 9.5, 4.8]}
  - {<<: *spruce, center: [-32, 6.5, -2], half_extents: [3.5, 6.5, 3.5]}
  # Hedges, shrubs, rows of greens, and the copses across the fields.
  - &bush {shape: bush, center: [-9.9, 0.6, -19.6], half_extents: [0.9, 0.75, 1.5], color: [0.045, 0.08, 0.025]}
  - {<<: *bush, center: [-12.3, 1.45, -6.7], half_extents: [1.1, 1.45, 1.3]}
  - {<<: *bush, center: [-6.9, 1, -33.8], half_extents: [0.9, 1, 1.4]}
  - {<<: *bush, center: [3.2, 1.2, -26], half_extents: [0.8, 1.2, 2.4]}
  - {<<: *bush, center: [11.6, 0.7, -13.6], half_extents: [1.1, 0.7, 0.7]}
  - {<<: *bush, center: [16.3, 0.95, -11], half_extents: [0.9, 0.95, 1.6]}
  - {<<: *bush, center: [-16.4, 1, 5.5], half_extents: [1, 1, 1.8]}
  - {<<: *bush, center: [23, 0.7, 4.5], half_extents: [7, 0.7, 0.6]}
  - {<<: *bush, center: [-24, 0.8, -15], half_extents: [6, 0.8, 0.7]}
  - {<<: *bush, center: [-22, 0.85, 19.5], half_extents: [6, 0.85, 0.7]}
  - {<<: *bush, center: [-11.25, 1.18, 1.4], half_extents: [0.16, 0.15, 0.55]}
  - {<<: *bush, center: [-11.25, 1.18, -3.4], half_extents: [0.16, 0.15, 0.55]}
  - {<<: *bush, center: [5.5, 1.18, -14.25], half_extents: [0.55, 0.15, 0.16]}
  - &greens {<<: *bush, center: [19.5, 0.2, -0.4], half_extents: [2.6, 0.2, 0.28], color: [0.08, 0.13, 0.06]}
  - {<<: *greens, center: [19.5, 0.2, 0.6]}
  - {<<: *greens, center: [19.5, 0.2, 1.6]}
  - {<<: *greens, center: [19.5, 0.2, 2.6]}
  - {<<: *bush, center: [-85, 1.3, 18], half_extents: [1.6, 1.3, 30]}
  - {<<: *oak, center: [-88, 6.5, 8], half_extents: [6, 6.5, 6]}
  - {<<: *oak, center: [-84, 5.5, 52], half_extents: [5.5, 5.5, 5.5]}
  - {<<: *lime, center: [-90, 4.5, 17], half_extents: [4.5, 4.5, 4.5]}
  - &leaves {shape: litter, center: [0, 0.04, 3], half_extents: [9, 0.04, 8], color: [0.3, 0.17, 0.035]}
  - {<<: *leaves, center: [10, 0.04, -8], half_extents: [6, 0.04, 7]}
  - {<<: *leaves, center: [-8.6, 0.04, -2], half_extents: [0.9, 0.04, 14]}

paths:
  - {half_width_m: 1.4, rounded: true, points: [[-15, 14], [-35, 13], [-60, 22], [-200, 30]]}
  - {half_width_m: 0.45, rounded: true, points: [[17, -14], [17.5, -10], [24, -6], [23.5, 2], [40, 3]]}

# They show once snow has buried the setts.
tracks:
  - {kind: vehicle, points: [[1.2, 18], [0.2, 8], [-1.6, -2], [-2.2, -14], [-2.6, -30], [-1, -46]], wheelbase_m: 2.4}
  - {kind: walker, points: [[2.6, 12], [2.2, 8], [0, 4.5], [-3.4, -1.8], [-7, -2], [-10.5, -1]], step_m: 0.6}
  - {kind: walker, points: [[-3.5, 11], [-2.4, 7], [1, 3.5], [2.2, -2], [3, -9], [8.5, -13.5]], step_m: 0.65}

lights:
  - &lamp {kind: point, position: [-4.5, 3.78, -1], color: [1, 0.68, 0.34], lumens: 1800}
  - {<<: *lamp, position: [1.8, 3.78, -13]}
  - {<<: *lamp, position: [-6, 3.78, -30]}
  - {<<: *lamp, position: [12.5, 3.78, 4]}
  - {<<: *lamp, position: [1.5, 3.78, -45]}
  - {kind: spot, position: [6.5, 2.82, -2], color: [1, 0.8, 0.55], lumens: 700, inner_cone_deg: 45, outer_cone_deg: 85}
  - &east {kind: rectangle, position: [-11.3, 1.75, -3.4], direction: [1, 0, 0], size: [0.9, 1.25],
      color: [1, 0.6, 0.22], lumens: 40}
  - {<<: *east, position: [-11.3, 1.75, 1.4]}
  - {<<: *east, position: [-11.3, 4.4, 0.9]}
  - {<<: *east, position: [-10.8, 1.75, -16]}
  - {<<: *east, position: [-10.8, 4.1, -13]}
  - &south {<<: *east, position: [5.5, 1.75, -14.3], direction: [0, 0, 1]}
  - {<<: *south, position: [20.1, 1.7, -14.2]}
  - {<<: *south, position: [-9.7, 1.7, -21.8]}
  - {<<: *south, position: [-4.5, 1.75, -49.8]}
  - {<<: *south, position: [1.5, 4.2, -49.8]}
