#include "io/record/draft.h"

#include "io/arguments.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

wlk_status wlk_io_draft_reserve(record_draft *draft, size_t rows) {
    if (rows == 0) {
        return wlk_fail(WLK_BAD_FORMAT, "has no rows of weather");
    }
    if (rows > WLK_MOST_RECORD_ROWS) {
        return wlk_fail(WLK_TOO_LARGE, "has %.0f rows, and a record holds at most %u", (double)rows,
                        WLK_MOST_RECORD_ROWS);
    }
    draft->rows = wlk_allocate(draft->allocator, rows, sizeof *draft->rows);
    return draft->rows ? WLK_OK : WLK_OUT_OF_MEMORY;
}

draft_row *wlk_io_draft_add(record_draft *draft, uint32_t line) {
    draft_row *row = &draft->rows[draft->count++];
    row->line = line;
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        row->values[column] = NAN;
    }
    return row;
}

void wlk_io_draft_give(draft_row *row, wlk_record_column column, double value) {
    row->values[column] = (float)value;
    row->missing |= isnan(value) ? 1U << column : 0;
}

void wlk_io_draft_note(record_draft *draft, const char *format, ...) {
    if (draft->notes->count < MOST_NOTES) {
        char *line = draft->notes->lines[draft->notes->count++];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(line, NOTE_BYTES, format, arguments);
        va_end(arguments);
        for (char *c = line; *c; c++) { // a heading that it quotes may hold a line's end
            *c = (char)(is_space(*c) ? ' ' : *c);
        }
    }
}

static int compare_rows(const void *first, const void *second) {
    const draft_row *a = first;
    const draft_row *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

static bool have_same_values(const draft_row *a, const draft_row *b) {
    for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
        if (a->values[column] != b->values[column] && !(isnan(a->values[column]) && isnan(b->values[column]))) {
            return false;
        }
    }
    return true;
}

static bool is_ordered(const record_draft *draft) {
    for (uint32_t i = 1; i < draft->count; i++) {
        if (compare_rows(&draft->rows[i - 1], &draft->rows[i]) > 0) {
            return false;
        }
    }
    return true;
}

// The last hour of the last day ends in the next year.
static wlk_status check_last_time(const draft_row *last) {
    char text[WLK_TIME_TEXT_BYTES];
    if (wlk_time_format(last->time, text) != WLK_OK) {
        return wlk_fail(WLK_BAD_FORMAT, "line %u: the time is after the year 9999", last->line);
    }
    return WLK_OK;
}

wlk_status wlk_io_draft_order(record_draft *draft, bool later_corrects) {
    if (!is_ordered(draft)) {
        qsort(draft->rows, draft->count, sizeof *draft->rows, compare_rows);
    }
    TRY(check_last_time(&draft->rows[draft->count - 1]));
    uint32_t kept = 0;
    for (const draft_row *row = draft->rows; row < draft->rows + draft->count; row++) {
        const draft_row *last = kept > 0 ? &draft->rows[kept - 1] : NULL;
        const bool repeats = last && last->time == row->time;
        if (repeats && !later_corrects && !have_same_values(last, row)) {
            return wlk_fail(WLK_BAD_FORMAT,
                            "line %u has the time of line %u, with other values; keep one of them, or give the "
                            "offsets from UTC if the clocks went back",
                            row->line, last->line);
        }
        kept += !repeats;
        draft->rows[kept - 1] = *row;
    }
    if (kept < draft->count) {
        wlk_io_draft_note(draft, "rows left out for repeating a time: %u", draft->count - kept);
    }
    draft->count = kept;
    return WLK_OK;
}

double wlk_io_draft_mean(const record_draft *draft, wlk_record_column column) {
    double sum = 0;
    uint32_t count = 0;
    for (const draft_row *row = draft->rows; row < draft->rows + draft->count; row++) {
        if (!isnan(row->values[column])) {
            sum += (double)row->values[column];
            count++;
        }
    }
    return count > 0 ? sum / count : (double)NAN;
}

void wlk_io_weather_columns(const wlk_weather *weather, float values[WLK_RECORD_COLUMN_COUNT]) {
    const wlk_cloud_layer *chief = weather->layers;
    for (const wlk_cloud_layer *layer = chief + 1; layer < weather->layers + WLK_CLOUD_LAYERS; layer++) {
        chief = layer->cover * layer->depth_m > chief->cover * chief->depth_m ? layer : chief;
    }
    const bool has_cloud = chief->cover > 0;
    const float row[WLK_RECORD_COLUMN_COUNT] = {
        [WLK_RECORD_TEMPERATURE_C] = weather->temperature_c,
        [WLK_RECORD_DEW_POINT_C] = weather->dew_point_c,
        [WLK_RECORD_HUMIDITY] = NAN,
        [WLK_RECORD_PRESSURE_HPA] = weather->pressure_hpa,
        [WLK_RECORD_WIND_SPEED_MS] = weather->wind_speed_ms,
        [WLK_RECORD_WIND_FROM_DEG] = weather->wind_from_deg,
        [WLK_RECORD_GUSTINESS] = weather->gustiness,
        [WLK_RECORD_CLOUD_COVER] = weather->cloud_cover,
        [WLK_RECORD_CLOUD_BASE_M] = has_cloud ? chief->base_m : NAN,
        [WLK_RECORD_CLOUD_DEPTH_M] = has_cloud ? chief->depth_m : NAN,
        [WLK_RECORD_CLOUD_KIND] = has_cloud ? chief->kind : NAN,
        [WLK_RECORD_PRECIPITATION_MM_H] = weather->precipitation_mm_h,
        [WLK_RECORD_SNOW_FRACTION] = weather->precipitation_mm_h > 0 ? weather->snow_fraction : NAN,
        [WLK_RECORD_HAIL_FRACTION] = weather->hail_fraction,
        [WLK_RECORD_VISIBILITY_M] = weather->visibility_m,
        [WLK_RECORD_STORMINESS] = weather->storminess,
        [WLK_RECORD_DUST] = weather->dust,
        [WLK_RECORD_SHORTWAVE_W_M2] = NAN,
        [WLK_RECORD_LONGWAVE_W_M2] = NAN,
        [WLK_RECORD_CIRRUS_COVER] = weather->cirrus_cover,
    };
    memcpy(values, row, sizeof row);
}
