# A mountain lake under cumulus, in a light air that ruffles it in patches.
seed: 3
place: {latitude_deg: 46.5, longitude_deg: 8}
clock: {start: 2026-07-10T15:30}
weather: {preset: fair, wind_speed_ms: 2}
storms: {enabled: false}
terrain: {kind: mountains, extent_m: 9000, resolution: 384, aridity: 0.3, farmland: 0}
water: {level_m: 1330, stain_per_m: 0.06}
camera: {eye: [385, 1.7, 610], look: [333, -8], fov: 55}
