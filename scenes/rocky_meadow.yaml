# Lichened stones in the grass of a mountainside, on a summer afternoon.
#     welkin render scenes/rocky_meadow.yaml -o meadow.png
seed: 1
place: {latitude_deg: 45, longitude_deg: 7}
clock: {start: 2026-07-01T15:30}
weather: {preset: fair, cloud_cover: 0.1}
terrain: {kind: mountains, aridity: 0.45}
rocks: {cover: 0.09}
camera: {eye: [-1333.4, 1.4, 4439.2], look: [54, -9], fov: 45}
