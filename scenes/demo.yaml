# Generated mountains under fair-weather cumulus, on a summer afternoon.
#     welkin render scenes/demo.yaml -o demo.png
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-07-14T16:00}
weather: {preset: fair}
terrain: {kind: mountains}
camera:
  eye: [0, 400, 0] # metres east, above the ground there, and south
  look: [20, 5]    # degrees clockwise from north, and above the horizon
  fov: 45
