# Fair-weather cumulus over farmland, under a high sun.
seed: 2
clock: {start: 2026-06-21T13:30}
weather: {preset: fair}
camera: {eye: [0, 120, 0], look: [100, 14], fov: 50}
