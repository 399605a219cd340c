# Wind ripples on a dune, in the evening sun.
#     welkin render scenes/dunes.yaml -o dunes.png
seed: 1
place: {latitude_deg: 25, longitude_deg: 0, elevation_m: 500}
clock: {start: 2026-03-20T16:50}
weather: {preset: clear}
terrain: {kind: dunes, aridity: 1}
camera:
  eye: [60, 1.7, -200]
  look: [345, -10]
  fov: 45
