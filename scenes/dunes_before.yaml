# A sea of dunes, before the storm of dunes_after.yaml.
#     welkin render scenes/dunes_before.yaml -o before.png
seed: 1
place: {latitude_deg: 25, longitude_deg: 0, elevation_m: 500}
clock: {start: 2026-03-20T17:00}
weather: {preset: clear, wind_from_deg: 265}
terrain: {kind: dunes, aridity: 1, extent_m: 1024, resolution: 512, feature_m: 130}
camera:
  eye: [150, 45, 60]
  look: [335, -12]
  fov: 42
