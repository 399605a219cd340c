# A roof in slanting rain: the dry patch of sand lies downwind of it. A blocker is not drawn.
#     welkin simulate scenes/shelter.yaml --for 10m --every 5m --probe 3,0,0 --columns time,probe_precipitation_mm_h,wetness
clock: {spin_up: 1h}
weather: {preset: rain, wind_speed_ms: 5, wind_from_deg: 270}
storms: {enabled: false}
terrain: {kind: flat, loose: sand, extent_m: 500}
blockers:
  - {center: [0, 3, 0], half_extents: [3, 0.1, 3]}
camera: {eye: [2, 6, 12], look: [0, -25], fov: 45}
