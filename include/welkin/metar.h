// METAR and SPECI aviation weather reports. Part of welkin-io.
#ifndef WELKIN_METAR_H
#define WELKIN_METAR_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_MOST_METAR_CODES 8
#define WLK_MOST_METAR_CLOUDS 8
#define WLK_METAR_CODE_BYTES 16
#define WLK_METAR_TEXT_BYTES 512

typedef struct wlk_metar_cloud {
    char cover[4]; // "FEW", "SCT", "BKN", "OVC" or "VV"; empty if slashed out
    char type[4];  // "CB", "TCU" or empty
    double base_m; // above the station; NaN if slashed out
} wlk_metar_cloud;

#define WLK_METAR_VISIBILITY_AT_LEAST 1u // 9999, CAVOK, 10SM or P6SM: one may see much farther
#define WLK_METAR_WIND_VARIABLE 2u       // VRB: wind_from_deg is NaN

// The observed values, as reported. A number that the report does not give is NaN.
typedef struct wlk_metar {
    uint32_t size;
    uint32_t flags; // WLK_METAR_*
    char station[8];
    uint32_t day, hour, minute; // of the month, and in UTC; day is 0 if the report has no time
    uint32_t weather_count, cloud_count;
    uint32_t reserved;
    double wind_from_deg, wind_speed_ms, gust_ms;
    double visibility_m;
    double temperature_c, dew_point_c;
    double pressure_hpa;
    char weather[WLK_MOST_METAR_CODES][WLK_METAR_CODE_BYTES]; // such as "-SHRA" or "VCTS"
    wlk_metar_cloud clouds[WLK_MOST_METAR_CLOUDS];
    char ignored[WLK_METAR_TEXT_BYTES]; // the groups that were skipped, with one space between each two
} wlk_metar;

// Whether a text is meant as a report, as against a preset's name or a path. It need not be a valid one.
WLK_API bool wlk_metar_looks_like(const char *text);

// Reads one report. Fails with WLK_BAD_FORMAT if it has no station or no observation.
WLK_API wlk_status wlk_metar_parse(const char *text, wlk_metar *report);

// The weather that a report describes, with ordinary values for what it leaves out. Fails with WLK_INVALID if a number
// is neither NaN nor one that weather can have. A pressure of 0 counts as left out.
WLK_API wlk_status wlk_metar_weather(const wlk_metar *report, wlk_weather *weather);

// A file with a report on each line.
typedef struct wlk_metar_file wlk_metar_file;

// A bad line does not fail the file.
WLK_API wlk_status wlk_metar_file_read(const char *path, const wlk_allocator *allocator, wlk_metar_file **file);
WLK_API void wlk_metar_file_destroy(wlk_metar_file *file);

// How many lines are not empty.
WLK_API uint32_t wlk_metar_file_count(const wlk_metar_file *file);

// The report on line `index` of those. For a bad line it fails with WLK_BAD_FORMAT, and the message is its error.
WLK_API wlk_status wlk_metar_file_report(const wlk_metar_file *file, uint32_t index, wlk_metar *report);

#ifdef __cplusplus
}
#endif
#endif
