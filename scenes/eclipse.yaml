# The total eclipse of August 2026, from western Iceland.
seed: 1
place: {latitude_deg: 64.85, longitude_deg: -23.8}
clock: {start: 2026-08-12T17:46:50Z}
weather: {preset: clear, visibility_m: 60000}
terrain: {kind: mountains}
camera: {eye: [0, 1500, 0], look: [247, 13.5], fov: 33, exposure_ev: -1}
