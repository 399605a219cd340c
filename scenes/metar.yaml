# The sky of an airport's weather report: two layers of cloud, and a westerly breeze.
place: {latitude_deg: 47.46, longitude_deg: 8.55, elevation_m: 430}
clock: {start: 2026-05-20T14:20Z}
weather: {metar: LSZH 201420Z 26011KT 9999 FEW035 SCT070 19/08 Q1016}
camera: {eye: [0, 40, 0], look: [100, 12], fov: 50}
