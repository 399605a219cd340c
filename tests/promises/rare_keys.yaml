# The keys that no other scene has, for the record of a release.
world: {file: busy.wlk}
weather: {climate_file: rare_keys.csv}
climates:
  - {name: moor, spell_h: 20}
clouds:
  - {shape: blobs, position: [0, 1200, -7000], extinction_per_m: 0.01, blobs: [{center: [0, 100, 0], radius_m: 600}]}
  - {shape: grid, position: [0, 900, 0], extent_m: [1800, 500, 1800], voxels: [2, 2, 2], file: rare_keys.raw}
fronts:
  - {kind: warm, heading_deg: 80, speed_ms: 9, strength: 0.5, width_m: 20000}
