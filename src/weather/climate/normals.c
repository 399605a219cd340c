#include "weather/climate/normals.h"

#include "astro/place.h"
#include "base/maths.h"
#include "base/number.h"

#include <string.h>

#define NOWHERE(elevation_m)                                                                                           \
    { (double)NAN, (double)NAN, (elevation_m), (double)NAN }

// Round figures after real places, a row for each month from January.
// clang-format off
static const wlk_named_climate BUILT_IN[] = {
    {"temperate", {sizeof(wlk_climate), 0, NOWHERE(0), { // Paris
     //    temp.   range   spr.  humid.   cover    mm     wet   show.      fog     dust   wind  from
        {   5.5f,   4.5f,  3.5f,  0.83f,  0.78f,   48,     10,  0.05f,   0.08f,       0,  4.5f,  220},
        {      6,   5.5f,  3.5f,  0.78f,  0.72f,   42,      9,  0.05f,   0.06f,       0,  4.5f,  220},
        {      9,   7.5f,     3,  0.73f,  0.66f,   45,   9.5f,  0.15f,   0.03f,       0,  4.5f,  240},
        {     12,      9,     3,  0.67f,   0.6f,   46,   8.5f,   0.3f,   0.02f,       0,     4,  270},
        {  15.5f,      9,     3,  0.68f,  0.62f,   69,      9,  0.45f,   0.01f,       0,  3.5f,  270},
        {     19,      9,     3,  0.66f,  0.58f,   51,      8,  0.55f,   0.01f,       0,  3.5f,  270},
        {     21,   9.5f,     3,  0.65f,  0.54f,   59,   7.5f,   0.6f,   0.01f,       0,  3.5f,  270},
        {     21,   9.5f,     3,  0.67f,   0.5f,   58,      8,  0.55f,   0.01f,       0,  3.5f,  260},
        {     17,   8.5f,  2.5f,  0.73f,  0.55f,   45,   7.5f,  0.35f,   0.03f,       0,  3.5f,  240},
        {     13,   6.5f,     3,   0.8f,  0.66f,   55,   9.5f,  0.15f,   0.06f,       0,     4,  220},
        {   8.5f,      5,     3,  0.84f,  0.76f,   54,  10.5f,  0.05f,   0.08f,       0,     4,  220},
        {      6,   4.5f,  3.5f,  0.85f,   0.8f,   62,  11.5f,  0.05f,   0.08f,       0,  4.5f,  220},
    }}},
    {"alpine", {sizeof(wlk_climate), 0, NOWHERE(1600), { // Davos
     //    temp.   range   spr.  humid.   cover    mm     wet   show.      fog     dust   wind  from
        {  -4.5f,   8.5f,  4.5f,  0.76f,  0.54f,   70,      8,      0,   0.02f,       0,     2,   30},
        {     -4,     10,  4.5f,  0.73f,  0.55f,   52,   7.5f,      0,   0.02f,       0,     2,   30},
        {     -1,   9.5f,     4,  0.71f,   0.6f,   57,   8.5f,  0.05f,   0.02f,       0,  2.5f,   30},
        {      3,   9.5f,  3.5f,  0.69f,  0.64f,   54,   8.5f,  0.15f,   0.02f,       0,  2.5f,   30},
        {   7.5f,  10.5f,  3.5f,   0.7f,  0.68f,   89,     12,  0.35f,   0.02f,       0,     3,   30},
        {     11,     11,  3.5f,  0.72f,  0.68f,  130,     14,  0.55f,   0.02f,       0,     3,   30},
        {     13,     11,     3,  0.73f,  0.62f,  135,  13.5f,   0.6f,   0.02f,       0,  2.5f,   30},
        {     13,  10.5f,     3,  0.76f,   0.6f,  150,  13.5f,  0.55f,   0.03f,       0,  2.5f,   30},
        {      9,  10.5f,     3,  0.77f,  0.57f,   96,     10,   0.3f,   0.04f,       0,  2.5f,   30},
        {      5,     10,  3.5f,  0.75f,  0.53f,   77,   8.5f,   0.1f,   0.03f,       0,  2.5f,   30},
        {      0,   8.5f,     4,  0.78f,  0.58f,   71,      9,      0,   0.03f,       0,     2,   30},
        {  -3.5f,      8,     4,  0.79f,  0.56f,   68,      9,      0,   0.02f,       0,     2,   30},
    }}},
    {"desert", {sizeof(wlk_climate), 0, NOWHERE(660), { // Las Vegas
     //    temp.   range   spr.  humid.   cover    mm     wet   show.      fog     dust   wind  from
        {   9.5f,     10,     3,  0.45f,   0.4f,   14,      2,  0.05f,       0,       0,     3,  250},
        {     12,  10.5f,     3,   0.4f,  0.42f,   20,   2.5f,   0.1f,       0,  0.002f,  3.5f,  240},
        {     16,  11.5f,  3.5f,  0.33f,  0.38f,   11,      2,   0.2f,       0,  0.004f,  4.5f,  220},
        {     20,     12,  3.5f,  0.25f,   0.3f,    5,      1,   0.3f,       0,  0.006f,     5,  220},
        {     25,  12.5f,  3.5f,  0.21f,  0.26f,    2,   0.5f,   0.6f,       0,  0.004f,     5,  210},
        {     31,     13,     3,  0.16f,  0.15f,    1,   0.2f,   0.9f,       0,  0.003f,     5,  200},
        {     34,  12.5f,     2,  0.21f,  0.22f,   10,   1.5f,   0.9f,       0,  0.003f,  4.5f,  190},
        {     33,  12.5f,     2,  0.25f,   0.2f,    8,   1.5f,   0.9f,       0,  0.002f,     4,  190},
        {     29,  12.5f,     3,  0.25f,  0.16f,    8,      1,   0.7f,       0,  0.001f,     4,  200},
        {  21.5f,     12,  3.5f,  0.29f,  0.22f,    8,      1,   0.3f,       0,  0.001f,  3.5f,  220},
        {     14,     11,  3.5f,  0.37f,   0.3f,    8,      1,   0.1f,       0,  0.001f,     3,  240},
        {      9,     10,     3,  0.45f,  0.38f,   11,      2,  0.05f,       0,       0,     3,  250},
    }}},
    {"tropical", {sizeof(wlk_climate), 0, NOWHERE(0), { // Singapore
     //    temp.   range   spr.  humid.   cover    mm     wet   show.      fog     dust   wind  from
        {     27,      6,  0.9f,  0.84f,  0.65f,  220,     11,  0.55f,  0.005f,       0,  2.5f,   20},
        {  27.5f,      7,  0.9f,  0.81f,  0.59f,  105,      7,   0.7f,  0.005f,       0,     3,   30},
        {     28,   7.5f,  0.9f,  0.82f,  0.59f,  150,     10,   0.8f,  0.005f,       0,     2,   30},
        {     28,      7,  0.9f,  0.83f,  0.61f,  160,     12,  0.85f,  0.005f,       0,  1.5f,   60},
        {  28.5f,   6.5f,  0.9f,  0.82f,  0.61f,  165,     12,  0.85f,  0.005f,       0,  1.5f,  170},
        {  28.5f,      6,  0.9f,  0.81f,  0.61f,  135,     11,   0.8f,  0.005f,       0,     2,  170},
        {     28,      6,  0.9f,   0.8f,  0.61f,  145,     11,   0.8f,  0.005f,       0,  2.5f,  160},
        {     28,      6,  0.9f,   0.8f,  0.61f,  145,     11,   0.8f,  0.005f,       0,  2.5f,  160},
        {     28,   6.5f,  0.9f,  0.81f,  0.63f,  125,     10,   0.8f,  0.005f,       0,     2,  170},
        {     28,      7,  0.9f,  0.82f,  0.65f,  170,     12,  0.85f,  0.005f,       0,  1.5f,  220},
        {     27,   6.5f,  0.9f,  0.85f,   0.7f,  250,     16,  0.75f,  0.005f,       0,  1.5f,  330},
        {     27,      6,  0.9f,  0.86f,  0.71f,  330,     16,   0.6f,  0.005f,       0,     2,   10},
    }}},
    {"tundra", {sizeof(wlk_climate), 0, NOWHERE(0), { // Utqiagvik
     //    temp.   range   spr.  humid.   cover    mm     wet   show.      fog     dust   wind  from
        {    -24,      7,     7,  0.73f,  0.52f,    4,      1,      0,   0.04f,       0,     6,   70},
        { -24.5f,      7,     7,  0.72f,  0.52f,    5,      1,      0,   0.04f,       0,     6,   70},
        { -23.5f,   7.5f,     6,  0.73f,   0.5f,    5,      1,      0,   0.04f,       0,  5.5f,   70},
        { -15.5f,   7.5f,  5.5f,  0.78f,  0.58f,    5,   1.2f,      0,   0.05f,       0,  5.5f,   70},
        {     -5,      5,  3.5f,  0.87f,  0.84f,    7,   1.8f,      0,   0.12f,       0,  5.5f,   80},
        {      2,      5,     2,  0.88f,   0.8f,   11,      3,      0,   0.18f,       0,     5,   80},
        {   5.5f,   6.5f,     3,  0.87f,   0.8f,   25,   5.5f,      0,    0.2f,       0,  5.5f,   90},
        {   4.5f,      5,     3,   0.9f,   0.9f,   28,      7,      0,   0.18f,       0,  5.5f,   90},
        {      1,   3.5f,  2.5f,   0.9f,  0.92f,   20,      6,      0,    0.1f,       0,     6,   80},
        {     -6,   4.5f,  4.5f,  0.86f,  0.87f,   14,   4.5f,      0,   0.05f,       0,  6.5f,   70},
        { -14.5f,      6,     6,   0.8f,   0.7f,    8,      2,      0,   0.04f,       0,  6.5f,   70},
        { -21.5f,   6.5f,  6.5f,  0.75f,  0.55f,    6,   1.5f,      0,   0.04f,       0,     6,   70},
    }}},
};
// clang-format on

typedef struct field {
    const char *name;
    size_t offset;
    float least, most;
} field;

#define FIELD(name, least, most)                                                                                       \
    { #name, offsetof(wlk_climate_month, name), least, most }

static const field FIELDS[] = {
    FIELD(temperature_c, -80, 50),
    FIELD(daily_range_c, 0, 40),
    FIELD(spread_c, 0, 15),
    FIELD(humidity, 0, 1),
    FIELD(cloud_cover, 0, 1),
    FIELD(precipitation_mm, 0, 10000),
    FIELD(wet_days, 0, 31),
    FIELD(showers, 0, 1),
    FIELD(fog, 0, 1),
    FIELD(dust, 0, 1),
    FIELD(wind_speed_ms, 0, 40),
    FIELD(wind_from_deg, 0, 360),
};

#define SHORTEST_SPELL_H 2.0f
#define LONGEST_SPELL_H 48.0f

static float value_of(const wlk_climate_month *month, const field *of) {
    float value = 0.0f;
    memcpy(&value, (const char *)month + of->offset, sizeof value);
    return value;
}

static void set_value(wlk_climate_month *month, const field *of, float value) {
    memcpy((char *)month + of->offset, &value, sizeof value);
}

static wlk_status check_month(const wlk_climate_month *month, int index) {
    for (const field *of = FIELDS; of < FIELDS + WLK_COUNT_OF(FIELDS); of++) {
        const float value = value_of(month, of);
        if (!(value >= of->least && value <= of->most)) {
            return wlk_fail(WLK_INVALID, "the climate's months[%d].%s cannot be %s: give %s to %s", index, of->name,
                            wlk_format_float(value).text, wlk_format_float(of->least).text,
                            wlk_format_float(of->most).text);
        }
    }
    return WLK_OK;
}

wlk_status wlk_normals_check(const wlk_climate *climate) {
    if (climate->spell_h != 0.0f && !(climate->spell_h >= SHORTEST_SPELL_H && climate->spell_h <= LONGEST_SPELL_H)) {
        return wlk_fail(WLK_INVALID, "the climate's spell_h cannot be %s: give %s to %s, or 0",
                        wlk_format_float(climate->spell_h).text, wlk_format_float(SHORTEST_SPELL_H).text,
                        wlk_format_float(LONGEST_SPELL_H).text);
    }
    wlk_status status = wlk_station_check(&climate->station);
    for (int i = 0; i < WLK_MONTHS && status == WLK_OK; i++) {
        status = check_month(&climate->months[i], i);
    }
    return status;
}

void wlk_normals_limit(wlk_climate_month *month) {
    for (const field *of = FIELDS; of < FIELDS + WLK_COUNT_OF(FIELDS); of++) {
        set_value(month, of, wlk_clampf(value_of(month, of), of->least, of->most));
    }
}

static void transfer(wlk_archive *archive, void *entry) {
    wlk_climate *climate = &((wlk_named_climate *)entry)->climate;
    if (wlk_reading(archive)) {
        climate->size = sizeof *climate;
    }
    wlk_archive_floats(archive, &climate->spell_h, 1);
    wlk_station_transfer(archive, &climate->station);
    for (wlk_climate_month *month = climate->months; month < climate->months + WLK_MONTHS; month++) {
        for (const field *of = FIELDS; of < FIELDS + WLK_COUNT_OF(FIELDS); of++) {
            wlk_archive_floats(archive, (float *)(void *)((char *)month + of->offset), 1);
        }
    }
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        wlk_archive_keep(archive, wlk_normals_check(climate));
    }
}

const wlk_catalogue_kind wlk_climates = {
    "climate", sizeof(wlk_named_climate), BUILT_IN, WLK_COUNT_OF(BUILT_IN), transfer,
};

float wlk_normals_days(int month) {
    static const float DAYS[WLK_MONTHS] = {31, 28.2425f, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return DAYS[month];
}
