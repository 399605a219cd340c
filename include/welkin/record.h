// Records: measured weather, played back. record_file.h reads them from files.
#ifndef WELKIN_RECORD_H
#define WELKIN_RECORD_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

// NaN for what is not known.
typedef struct wlk_station {
    double latitude_deg, longitude_deg, elevation_m, utc_offset_h;
} wlk_station;

// Units are those of wlk_weather. Later releases add columns.
typedef enum wlk_record_column {
    WLK_RECORD_TEMPERATURE_C,
    WLK_RECORD_DEW_POINT_C,
    WLK_RECORD_HUMIDITY,
    WLK_RECORD_PRESSURE_HPA,
    WLK_RECORD_WIND_SPEED_MS,
    WLK_RECORD_WIND_FROM_DEG,
    WLK_RECORD_GUSTINESS,
    WLK_RECORD_CLOUD_COVER,
    WLK_RECORD_CLOUD_BASE_M,
    WLK_RECORD_CLOUD_DEPTH_M,
    WLK_RECORD_CLOUD_KIND,
    WLK_RECORD_PRECIPITATION_MM_H,
    WLK_RECORD_SNOW_FRACTION,
    WLK_RECORD_HAIL_FRACTION,
    WLK_RECORD_VISIBILITY_M,
    WLK_RECORD_STORMINESS,
    WLK_RECORD_DUST,
    WLK_RECORD_SHORTWAVE_W_M2, // from sun and sky, on level ground
    WLK_RECORD_LONGWAVE_W_M2,  // from the sky
    WLK_RECORD_CIRRUS_COVER,
    WLK_RECORD_COLUMN_COUNT,
} wlk_record_column;

#define WLK_RECORD_COLUMN_ROOM 48

#define WLK_MOST_RECORD_ROWS 4000000U

#define WLK_RECORD_TYPICAL_YEAR 1U     // it plays in any year; its times lie in one, whose last midnight counts
#define WLK_RECORD_LOCAL_TIMES 2U      // its times are the place's standard time, and not UTC
#define WLK_RECORD_STATION_PRESSURE 4U // its pressure is the station's, and not reduced to sea level
// Precipitation and radiation are means over the step that ends at the row: the shortest time between two rows.
#define WLK_RECORD_STEP_MEANS 8U

typedef struct wlk_record {
    uint32_t size;
    uint32_t flags; // WLK_RECORD_*
    uint32_t rows;
    uint32_t reserved;
    wlk_station station;   // which the place's "auto" settings follow, where the terrain does not say
    const wlk_time *times; // larger with each row
    // By wlk_record_column: null, or a value for each row, with NaN in a gap.
    const float *columns[WLK_RECORD_COLUMN_ROOM];
} wlk_record;

// A column's name in a CSV file, such as "temperature_c"; null past the last.
WLK_API const char *wlk_record_column_name(wlk_record_column column);

// The values that a column may hold, both ends included.
WLK_API wlk_status wlk_record_column_range(wlk_record_column column, float *least, float *most);

// Copies a record into the world, or drops the world's if `record` is null. It plays while weather.source is auto or
// record. Gaps are bridged, and columns that it lacks follow from the rest.
WLK_API wlk_status wlk_world_set_record(wlk_world *world, const wlk_record *record);

#ifdef __cplusplus
}
#endif
#endif
