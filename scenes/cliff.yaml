# A limestone cliff over its scree.
#     welkin render scenes/cliff.yaml -o cliff.png
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-09-05T15:30}
weather: {preset: clear}
terrain: {kind: mountains}
ground: {rock: limestone}
camera:
  eye: [2360, 1.7, 22]
  look: [10, 29]
  fov: 55
