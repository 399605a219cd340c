# The harvest moon sets over mountains, and rims the cumulus with silver.
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-09-27T04:30}
weather: {preset: fair, cloud_base_m: 2400, cloud_cover: 0.22, visibility_m: 80000}
terrain: {kind: mountains}
camera: {eye: [0, 1500, 0], look: [256, 10], fov: 45, exposure_ev: 0.3}
