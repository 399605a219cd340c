# From an airliner, a thunderhead's shadow lies across the land and over the cumulus beneath it.
seed: 2
clock: {start: 2026-08-25T15:45}
weather:
  {preset: fair, cloud_base_m: 1300, cloud_cover: 0.2, cloud_kind: 2.5, cloud_depth_m: 2200, visibility_m: 200000,
   cirrus_cover: 0}
clouds:
  - {shape: cumulonimbus, position: [-7500, 1300, -29000], radius_m: 4800, height_m: 10000, anvil_m: 20000, shear_ms: [19, -12]}
  - {shape: cumulonimbus, position: [-12500, 1300, -23500], radius_m: 3000, height_m: 6000, shear_ms: [9, -6]}
  - {shape: cumulonimbus, position: [-10500, 1300, -16500], radius_m: 1900, height_m: 3600, shear_ms: [5, -3]}
camera: {eye: [3000, 7500, 3000], look: [351, -6], fov: 40, exposure_ev: -0.3}
