# A year on a wet moor, from monthly normals of the game's own.
#     welkin simulate scenes/climate.yaml --for 365d --every 30d --skip --plot moor.svg
place: {latitude_deg: 57, longitude_deg: -4.5}
clock: {start: 2026-01-01T12:00}
weather: {climate: moor}
climates:
  - name: moor # what it leaves out comes from temperate
    temperature_c: [0, 0, 2, 5, 8, 11, 13, 12, 10, 7, 3, 1]
    precipitation_mm: [190, 140, 140, 90, 85, 85, 95, 110, 130, 180, 180, 190]
    wet_days: 17
    cloud_cover: 0.78
    wind_speed_ms: 7
