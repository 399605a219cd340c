# Hedged fields and woods on rolling land, late on an October afternoon.
seed: 1
place: {latitude_deg: 51, longitude_deg: 0}
clock: {start: 2026-10-20T14:30}
weather: {preset: fair}
terrain: {kind: hills, aridity: 0.28}
camera: {eye: [0, 130, 0], look: [20, -5], fov: 42}
