# An autumn morning over a sea of fog, with the peaks standing out of it.
seed: 1
place: {latitude_deg: 46.6, longitude_deg: 8.0}
clock: {start: 2026-10-12T08:15}
weather: {preset: fog, cloud_cover: 0, visibility_m: 80}
fog: {depth_m: 300}
terrain: {kind: mountains}
camera: {eye: [0, 750, 0], look: [183, -3], fov: 40, exposure_ev: -0.2}
