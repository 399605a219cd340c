# The last sun on cumulus, over mountains.
seed: 1
clock: {start: 2026-06-21T19:05}
weather: {preset: fair, cloud_base_m: 2600}
terrain: {kind: mountains}
camera: {eye: [0, 1100, 0], look: [285, 10], fov: 50, exposure_ev: -0.5}
