# A closed deck of stratocumulus, with the mountains standing into it.
seed: 1
weather: {preset: overcast, visibility_m: 30000}
terrain: {kind: mountains}
camera: {eye: [0, 150, 0], look: [45, 10], fov: 50, exposure_ev: -0.15}
