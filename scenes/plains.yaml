# Dry grassland and sagebrush from a walker's height, on a summer evening.
seed: 1
place: {latitude_deg: 44, longitude_deg: 0}
clock: {start: 2026-07-05T17:30}
weather: {preset: fair, cloud_base_m: 2200}
terrain: {kind: plains, aridity: 0.85, farmland: 0}
camera: {eye: [2500, 1.7, -2500], look: [20, -5], fov: 50}
