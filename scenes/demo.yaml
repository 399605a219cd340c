# Generated mountains under fair-weather cumulus, on a summer afternoon.
#     welkin render scenes/demo.yaml -o demo.png
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-07-14T16:00}
weather: {preset: fair, cloud_base_m: 2000}
terrain: {kind: mountains}
camera:
  eye: [0, 700, 0] # metres east, above the ground there, and south
  look: [350, 4]   # degrees clockwise from north, and above the horizon
  fov: 45
