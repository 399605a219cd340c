# A gravel road through rolling country on a summer evening, and a farm track that leaves it.
seed: 1
clock: {start: 2026-07-10T17:20}
weather: {preset: fair, cloud_cover: 0.25}
terrain: {kind: hills, farmland: 0, aridity: 0.6}
plants: {shrubs: 2}
camera: {eye: [0.5, 1.7, 6], look: [3, -9], fov: 45}
paths:
  - kind: gravel
    half_width_m: 1.7
    rut_depth_m: 0.025
    rounded: true
    points: [[-300, 900], [20, 200], [0, 20], [0, -18], [14, -55], [-12, -130], [70, -300], [-40, -600], [250, -1200], [-200, -2600], [600, -5000]]
  - kind: earth
    half_width_m: 1.2
    rut_depth_m: 0.06
    rounded: true
    points: [[0.3, -8], [-4, -17], [-22, -30], [-45, -75], [-160, -120], [-260, -330], [-700, -520], [-900, -1400]]
  - kind: earth
    half_width_m: 0.35
    rut_depth_m: 0.02
    rounded: true
    points: [[1, -3], [7, -8], [12, -18], [28, -24], [45, -50], [120, -70], [260, -60], [500, -190]]
