# A walker, a fox and a car have crossed fresh snow, on a winter's afternoon.
seed: 2
place: {latitude_deg: 58, longitude_deg: 0, elevation_m: 300}
clock: {start: 2026-02-20T14:30}
weather: {preset: clear, temperature_c: -8, wind_speed_ms: 1}
storms: {enabled: false}
terrain: {kind: hills, resolution: 256, farmland: 0}
plants: {shrubs: 0, grass_height: 0.4}
snow: {initial_depth_m: 0.15, initial_density_kg_m3: 230}
camera: {eye: [0, 1.7, 0], look: [275, -16], fov: 45}
tracks:
  - {kind: vehicle, points: [[8, -1.6], [-3, -1.7], [-14, -2.8], [-30, -6], [-55, -8], [-90, -4]], wheelbase_m: 2.4}
  - {kind: walker, points: [[0, 0.1], [-2.5, 0.3], [-5, 0.55], [-9, 0.7], [-14, 1.6], [-24, 1], [-50, -4]], step_m: 0.6}
  - {kind: walker, sole: oval, half_extents: [0.035, 0.045], load_n: 25, step_m: 0.3, gauge_m: 0.05,
      points: [[-2, 3], [-4.5, 1.5], [-7, -1], [-8, -6], [-13, -14]]}
boxes: # the stakes of an old fence
  - &stake {center: [-5.5, 0.6, 2.3], half_extents: [0.03, 0.6, 0.03], color: [0.3, 0.24, 0.17], pitch_deg: 4, wear: 1}
  - {<<: *stake, center: [-9, 0.6, 2.6], pitch_deg: -5}
  - {<<: *stake, center: [-12.5, 0.6, 3], pitch_deg: 2}
  - {<<: *stake, center: [-16, 0.6, 3.3], pitch_deg: -2}
  - {<<: *stake, center: [-19.5, 0.6, 3.4], pitch_deg: 7}
