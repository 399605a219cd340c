# Twenty seconds' flight over generated mountains, climbing toward the cumulus and turning through north.
#     welkin render scenes/flight.yaml --for 20s -o flight.mp4
seed: 1
place: {latitude_deg: 46.5, longitude_deg: 7.9}
clock: {start: 2026-07-14T17:30, sky_scale: 10}
weather: {preset: fair}
terrain: {kind: mountains}
camera:
  fov: 50
  keyframes: # each keeps what it leaves out from the one before
    - {time_s: 0, eye: [0, 300, 0], look: [335, 2]}
    - {time_s: 7, eye: [-250, 450, -900], look: [355, 5]}
    - {time_s: 14, eye: [-100, 700, -1850], look: [25, 8]}
    - {time_s: 20, eye: [400, 900, -2500], look: [50, 4], fov: 40}
