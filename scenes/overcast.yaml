# A closed deck of stratocumulus, with the mountains standing into it.
seed: 1
weather: {preset: overcast}
terrain: {kind: mountains}
camera: {eye: [0, 150, 0], look: [45, 10], fov: 50}
