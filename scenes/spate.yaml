# A mountain river in spate as a storm clears, with every gully running.
seed: 3
place: {latitude_deg: 46.5, longitude_deg: 8}
clock: {start: 2026-07-10T12:40}
weather: {preset: fair, wind_speed_ms: 3, cloud_cover: 0.4}
storms: {enabled: false}
terrain: {kind: mountains, extent_m: 5000, resolution: 512, aridity: 0.3, farmland: 0}
water: {start: rivers, runoff_mm_h: 24, silt_kg_m3: 0.4}
camera: {eye: [1138, 11, -1682], look: [136, -6], fov: 48}
