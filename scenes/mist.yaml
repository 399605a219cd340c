# Banks of morning mist drift through the hills, with clear glimpses between.
seed: 1
place: {latitude_deg: 56.6, longitude_deg: -4.7}
clock: {start: 2026-09-20T08:50}
weather: {preset: mist, cloud_cover: 0, visibility_m: 900}
fog: {depth_m: 80, patchiness: 1}
terrain: {kind: mountains}
camera: {eye: [0, 300, 0], look: [172, -3], fov: 45}
