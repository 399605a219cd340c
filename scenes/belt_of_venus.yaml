# Just after sunset, facing east: the full moon rises out of the Earth's shadow, under a pink band.
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-09-26T18:25}
weather: {preset: clear, visibility_m: 75000}
terrain: {kind: mountains}
camera: {eye: [0, 2200, 0], look: [88, 3], fov: 26, exposure_ev: 1.5}
