# The dunes of dunes_before.yaml, after eight days of storm from the east, which has turned their crests over.
#     welkin render scenes/dunes_after.yaml -o after.png
seed: 1
place: {latitude_deg: 25, longitude_deg: 0, elevation_m: 500}
clock: {start: 2026-03-20T17:00, spin_up: 8d}
weather: {preset: clear, wind_from_deg: 110}
terrain: {kind: dunes, aridity: 1, extent_m: 1024, resolution: 512, feature_m: 130}
camera:
  eye: [150, 45, 60]
  look: [335, -12]
  fov: 42
timeline:
  - {at: 2026-03-12T18:00, force: dust_storm}
  - {at: 2026-03-20T12:00, force: clear}
