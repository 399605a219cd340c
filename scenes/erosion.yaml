# A cloudburst strips smooth hills and fills their valleys, at a thousand times nature's pace.
#     welkin simulate scenes/erosion.yaml --for 10m --every 2m --columns time,water_out_m3 --export height=worn.tif
weather: {preset: heavy_rain, precipitation_mm_h: 80, wind_speed_ms: 2, visibility_m: 6000}
storms: {enabled: false}
terrain: {kind: hills, extent_m: 1000, feature_m: 1000, relief_m: 80, resolution: 128, octaves: 1, aridity: 0.9, farmland: 0}
water: {pace: 10}
erosion: {pace: 1000}
camera: {eye: [0, 90, 300], look: [20, -15]}
