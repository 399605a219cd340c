# A thunderhead at sunset: its top is still in the sun, and its foot is in the Earth's shadow.
seed: 3
clock: {start: 2026-06-21T19:18}
weather: {preset: fair, cloud_base_m: 1300, cloud_cover: 0.03, visibility_m: 120000, cirrus_cover: 0}
clouds:
  - {shape: cumulonimbus, position: [4000, 1300, 34000], radius_m: 3600, height_m: 10800, anvil_m: 14000, shear_ms: [15, 5]}
  - {shape: cumulonimbus, position: [-3500, 1300, 31000], radius_m: 1900, height_m: 5000, shear_ms: [7, 2]}
  - {shape: cumulonimbus, position: [23000, 1300, 42000], radius_m: 2600, height_m: 6500, shear_ms: [9, 2]}
camera: {eye: [0, 150, 0], look: [167, 10.5], fov: 31, exposure_ev: -0.7}
