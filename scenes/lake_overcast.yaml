# The lake of lake.yaml under an overcast sky.
seed: 3
place: {latitude_deg: 46.5, longitude_deg: 8}
clock: {start: 2026-07-10T15:30}
weather: {preset: overcast, wind_speed_ms: 2.2}
storms: {enabled: false}
terrain: {kind: mountains, extent_m: 9000, resolution: 384, aridity: 0.3, farmland: 0}
water: {level_m: 1330, stain_per_m: 0.06}
camera: {eye: [385, 1.7, 610], look: [333, -8], fov: 55}
