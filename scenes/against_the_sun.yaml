# Dark cores, silver rims and shafts of light. The meter reads the ground's light, so the exposure is turned down.
seed: 2
clock: {start: 2026-06-21T17:30}
weather: {preset: fair}
camera: {eye: [0, 100, 0], look: [285, 15], fov: 45, exposure_ev: -1.5}
