# The aurora over the mountains near Tromso, on a moonless night.
seed: 1
place: {latitude_deg: 69.65, longitude_deg: 18.96}
clock: {start: 2026-01-18T20:00}
weather: {preset: clear}
sky: {aurora_activity: 4}
terrain: {kind: mountains}
camera: {eye: [0, 400, 0], look: [245, 24], fov: 65, night_vision: 0, exposure_ev: 0}
