# A launch on still water under wooded hills, a bobbing buoy, and the rings of a pebble.
seed: 3
place: {latitude_deg: 51, longitude_deg: -2}
clock: {start: 2026-07-10T09:30}
weather: {preset: fair, wind_speed_ms: 0.4}
storms: {enabled: false}
terrain: {kind: hills, extent_m: 3600, relief_m: 110, resolution: 256, aridity: 0.15, farmland: 0}
water: {level_m: 252.2, silt_kg_m3: 0.003, blue_absorption_per_m: 0.9, green_absorption_per_m: 0.45}
waves: {cell_m: 0.04}
camera: {eye: [2, 4.6, 10], look: [345, -10], fov: 42}
contacts:
  - {kind: boat, position: [-4.4, 0, 0.8], velocity_ms: [-1.2, 1.9], turn_deg_s: 1.5, start_s: -12}
  - {kind: float, position: [-0.3, 0, 4.2], bob_m: 0.02, bob_s: 0.55, start_s: -4.5}
  - {kind: pebble, position: [2.8, 0, 3], radii: [0.05, 0.04, 0.06], drop_m: 1.5, start_s: -3.8}
