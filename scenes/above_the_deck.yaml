# A field of cumulus from an aircraft, in the late afternoon.
seed: 1
clock: {start: 2026-06-21T17:30}
weather: {preset: fair, cloud_cover: 0.6}
camera: {eye: [0, 3600, 0], look: [10, -10], fov: 45}
