# The heart of the Milky Way over mountains, as a long exposure shows it. A young moon, behind the eye, lights the rock.
seed: 1
place: {latitude_deg: 36.6, longitude_deg: -118.1, elevation_m: 1500}
clock: {start: 2026-06-18T21:35}
weather: {preset: clear, visibility_m: 150000}
terrain: {kind: mountains}
sky: {tint: "0.6,0.55,0.5", milky_way: 1.6}
camera: {eye: [0, 400, 0], look: [136, 17], fov: 58, night_vision: 0, exposure_ev: 1.8}
