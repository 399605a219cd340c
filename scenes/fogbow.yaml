# The morning sun behind the eye, through the last of a thin fog.
seed: 1
place: {latitude_deg: 56.6, longitude_deg: -4.7}
clock: {start: 2026-09-20T07:55}
weather: {preset: fog, cloud_cover: 0, visibility_m: 550}
fog: {depth_m: 50}
terrain: {kind: hills}
camera: {eye: [0, 3, 0], look: [289, 12], fov: 58, exposure_ev: 0.45}
