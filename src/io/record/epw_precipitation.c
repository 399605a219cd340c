#include "io/record/epw_precipitation.h"

#include "io/arguments.h"

#include <math.h>
#include <welkin/metar.h>

enum {
    LONGEST_PERIOD_H = 24
};

// The METAR group for each value, 0 to 8, of each of the nine digits (EnergyPlus 8.6, Auxiliary Programs, table 2.16).
static const char *const GROUPS[EPW_CODE_DIGITS][9] = {
    {"TS", "TS", "FC", NULL, "SQ", NULL, "FC", "FC", "FC"},
    {"-RA", "RA", "+RA", "-SHRA", "SHRA", "+SHRA", "-FZRA", "FZRA", "+FZRA"},
    {"-SHRA", "SHRA", NULL, "-DZ", "DZ", "+DZ", "-FZDZ", "FZDZ", "+FZDZ"},
    {"-SN", "SN", "+SN", "-GS", "GS", "+GS", "-IC", "IC", "+IC"},
    {"-SHSN", "SHSN", "+SHSN", "-SHSN", "SHSN", "+SHSN", "-SG", "SG"},
    {"-PL", "PL", "+PL", NULL, "GR"},
    {NULL, NULL, NULL, "BLDU", "BLSA"},
    {"FU", NULL, "FU", "DU", NULL, NULL, "DS", "VA"},
    {"-PL", "PL", "+PL"},
};

static wlk_weather decode(const char codes[EPW_CODE_DIGITS]) {
    wlk_metar report = {.size = sizeof report};
    for (int i = 0; i < EPW_CODE_DIGITS && codes[0] && report.weather_count < WLK_MOST_METAR_CODES; i++) {
        const char *group = codes[i] < '9' ? GROUPS[i][codes[i] - '0'] : NULL;
        if (group) {
            memcpy(report.weather[report.weather_count++], group, strlen(group) + 1);
        }
    }
    wlk_weather weather = {.size = sizeof weather};
    if (report.weather_count > 0) {
        (void)wlk_metar_weather(&report, &weather);
    }
    return weather;
}

// Returns how many rows have precipitation by their codes.
static uint32_t read_codes(const epw_fall *falls, bool with_precipitation, record_draft *draft) {
    uint32_t wet = 0;
    for (uint32_t i = 0; i < draft->count; i++) {
        float *values = draft->rows[i].values;
        const wlk_weather weather = decode(falls[i].codes);
        if (falls[i].codes[0]) {
            values[WLK_RECORD_STORMINESS] = weather.storminess;
            values[WLK_RECORD_DUST] = weather.dust;
        }
        if (with_precipitation) {
            values[WLK_RECORD_PRECIPITATION_MM_H] = weather.precipitation_mm_h;
            values[WLK_RECORD_SNOW_FRACTION] = weather.precipitation_mm_h > 0 ? weather.snow_fraction : NAN;
            values[WLK_RECORD_HAIL_FRACTION] = weather.hail_fraction;
        }
        wet += weather.precipitation_mm_h > 0;
    }
    return wet;
}

// How likely it is that a total fell in this row, as against its neighbours: the grey and damp hours take nearly all.
static float likelihood(const draft_row *row) {
    const float cover = row->values[WLK_RECORD_CLOUD_COVER];
    const float humidity = row->values[WLK_RECORD_HUMIDITY];
    const float gloom = (isnan(cover) ? 0.5F : cover) * (isnan(humidity) ? 0.5F : humidity);
    return gloom * gloom * gloom * gloom + 1e-6F;
}

// Shares out what shorter totals have not yet explained, among the rows that they leave open, or else among all.
static void spread(float total_mm, int rows_an_hour, draft_row *first, const draft_row *end) {
    float left_mm_h = total_mm * (float)rows_an_hour;
    float open = 0;
    float all = 0;
    for (const draft_row *row = first; row < end; row++) {
        const float rate_mm_h = row->values[WLK_RECORD_PRECIPITATION_MM_H];
        left_mm_h -= isnan(rate_mm_h) ? 0 : rate_mm_h;
        open += isnan(rate_mm_h) ? likelihood(row) : 0;
        all += likelihood(row);
    }
    left_mm_h = fmaxf(left_mm_h, 0);
    for (draft_row *row = first; row < end; row++) {
        float *rate_mm_h = &row->values[WLK_RECORD_PRECIPITATION_MM_H];
        if (isnan(*rate_mm_h)) {
            *rate_mm_h = left_mm_h * likelihood(row) / open;
        } else if (open == 0) {
            *rate_mm_h += left_mm_h * likelihood(row) / all;
        }
    }
}

static int period_of(const epw_fall *fall) {
    return fall->hours >= 1 && fall->hours <= LONGEST_PERIOD_H ? (int)fall->hours : 0;
}

// Stations report totals of 3, 6 and 24 hours that overlap, so the shortest are placed first. Returns how many totals
// are of over an hour.
static uint32_t read_depths(const epw_fall *falls, int rows_an_hour, record_draft *draft) {
    uint32_t totals = 0;
    for (int hours = 0; hours <= LONGEST_PERIOD_H; hours++) {
        for (uint32_t i = 0; i < draft->count; i++) {
            if (isnan(falls[i].depth_mm) || period_of(&falls[i]) != hours) {
                continue;
            }
            if (hours <= 1) {
                draft->rows[i].values[WLK_RECORD_PRECIPITATION_MM_H] =
                    falls[i].depth_mm * (float)(hours == 0 ? rows_an_hour : 1);
                continue;
            }
            const uint32_t length = (uint32_t)(hours * rows_an_hour);
            spread(falls[i].depth_mm, rows_an_hour, &draft->rows[i + 1 > length ? i + 1 - length : 0],
                   &draft->rows[i + 1]);
            totals += falls[i].depth_mm > 0;
        }
    }
    return totals;
}

// Hours that no depth covers were dry: to bridge them would make up rain.
static double close_depths(int rows_an_hour, record_draft *draft) {
    float least = 0;
    float most = 0;
    (void)wlk_record_column_range(WLK_RECORD_PRECIPITATION_MM_H, &least, &most);
    double total_mm = 0;
    for (draft_row *row = draft->rows; row < draft->rows + draft->count; row++) {
        float *rate_mm_h = &row->values[WLK_RECORD_PRECIPITATION_MM_H];
        *rate_mm_h = isnan(*rate_mm_h) ? 0 : fminf(*rate_mm_h, most);
        total_mm += (double)*rate_mm_h / rows_an_hour;
    }
    return total_mm;
}

void wlk_io_epw_precipitation(const epw_fall *falls, int rows_an_hour, record_draft *draft) {
    bool has_depths = false;
    for (uint32_t i = 0; i < draft->count; i++) {
        has_depths |= falls[i].depth_mm > 0;
    }
    const uint32_t wet = read_codes(falls, !has_depths, draft);
    const uint32_t totals = has_depths ? read_depths(falls, rows_an_hour, draft) : 0;
    const double total_mm = close_depths(rows_an_hour, draft);
    if (!has_depths && wet > 0) {
        wlk_io_draft_note(draft,
                          "it gives no depth of precipitation, so that is inferred from the weather codes of %u "
                          "rows: about %.0f mm in all",
                          wet, total_mm);
    } else if (!has_depths) {
        wlk_io_draft_note(draft, "it gives no depth of precipitation, and no weather codes to infer any from, so "
                                 "nothing falls");
    } else if (totals > 0) {
        wlk_io_draft_note(draft,
                          "%u depths of precipitation are totals of several hours, and are spread over the "
                          "greyest of them; with overlaps counted once, %.0f mm fall",
                          totals, total_mm);
    }
}
