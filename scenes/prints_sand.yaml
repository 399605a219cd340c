# Two walkers and a truck have crossed the sand between the dunes, and the evening sun rakes their tracks.
seed: 1
place: {latitude_deg: 25, longitude_deg: 0, elevation_m: 500}
clock: {start: 2026-03-20T16:20}
weather: {preset: clear, wind_speed_ms: 2}
storms: {enabled: false}
terrain: {kind: dunes, resolution: 512, aridity: 1}
camera: {eye: [60, 1.6, -200], look: [345, -20], fov: 45}
tracks:
  - {kind: vehicle, points: [[62, -190], [61.1, -203], [59.3, -214], [55, -228], [47, -244], [40, -270]],
      half_extents: [0.14, 0.15], load_n: 2000}
  - {kind: walker, points: [[59.6, -200], [58.9, -203], [57.6, -206], [57.2, -210], [58.5, -216], [62, -226], [63, -245]]}
  - {kind: walker, points: [[44, -219], [52, -209], [56, -205.5], [59.3, -204.2], [64, -204]], step_m: 0.62, load_n: 600}
