# The afternoon sun breaks through stratocumulus into damp air.
seed: 3
place: {latitude_deg: 54.5, longitude_deg: -3.1}
clock: {start: 2026-09-20T15:30}
weather: {preset: cloudy, cloud_cover: 0.75, visibility_m: 22000}
terrain: {kind: hills}
camera: {eye: [0, 350, 0], look: [240, 4], fov: 42, exposure_ev: -0.9}
