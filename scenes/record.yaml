# A record, played back: rain turns to snow as a cold front passes. The table beside this file is made up.
#     welkin simulate scenes/record.yaml --for 24h --skip --plot front.svg
place: {latitude_deg: 48, longitude_deg: 11, elevation_m: 550}
weather: {file: record.csv} # with no clock.start, it begins at the first row
camera: {eye: [0, 20, 0], look: [270, 8]}
