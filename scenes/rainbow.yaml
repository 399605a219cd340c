# The evening sun, behind the eye, shines into the rain of a storm that has passed.
seed: 3
clock: {start: 2026-06-21T17:50}
weather: {preset: convective, cloud_cover: 0.2}
camera: {eye: [-20000, 60, 7000], look: [90, 12], fov: 50, exposure_ev: 0.2}
