# A biome of the game's own draws new weather every minute or so.
#     welkin simulate scenes/biome.yaml --for 10m --every 30s --columns time,preset,visibility_m
weather: {biome: bog}
biome: {shortest_s: 40, longest_s: 80}
presets:
  - {name: bog_mist, like: mist, visibility_m: 900}
biomes:
  - {name: bog, weights: {bog_mist: 3, drizzle: 2, overcast: 2, cloudy: 1}, warmest_c: 14}
camera: {eye: [0, 30, 0], look: [200, 5]}
