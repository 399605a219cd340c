# Three zones on a fair day: a snowfield, a foggy marsh that overlaps it, and a band of rain. The eye is in the marsh.
#     welkin simulate scenes/zones.yaml --for 6h --skip --probe 0,2,-1500 --columns time,probe_temperature_c,snow_depth_m
weather: {preset: fair}
zones: # a later one lies over an earlier one
  - {preset: snow, center: [0, -1200], radius_m: 900}
  - {preset: fog, center: [0, 0], half_extents: [700, 400], heading_deg: 30, edge_m: 200}
  - {preset: rain, shape: rectangle, center: [2500, 0], half_extents: [400, 3000]}
camera: {eye: [0, 2, 0], look: [0, 3]}
