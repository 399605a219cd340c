# The last sun through a few cumulus, on a clear evening.
seed: 2
clock: {start: 2026-06-21T18:59}
weather: {preset: fair, cloud_base_m: 2000, cloud_cover: 0.18, visibility_m: 80000}
camera: {eye: [0, 200, 0], look: [288, 12], fov: 45, exposure_ev: -0.3}
