// Gathers the samples, and lays out the page: its heading, the nights, the axis of time and the panels.
#include "plot/meteogram.h"

#include "cli/draft.h"
#include "plot/panels.h"
#include <errno.h>
#include <math.h>
#include <string.h>

#define TITLE_BYTES 256
#define LONGEST_YEARS 200
#define MOST_FINE_SAMPLES 600 // where the span is short enough for more than one an hour
#define MOST_BARS 135
#define MOST_ARROWS 54
#define LONGEST_BY_HOUR (46 * DAY) // beyond it the days are too narrow to show their course

#define PAGE_WIDTH 1200.0
#define HEADINGS_Y 92.0
#define TICKS_Y 109.0
#define PANELS_TOP 140.0
#define PANEL_GAP 34.0
#define FOOT 36.0

#define SUNSET_DEG (-0.833) // the upper limb, with refraction
#define RADIANS_PER_DEGREE 0.017453292f

struct meteogram {
    char title[TITLE_BYTES];
    wlk_place place;
    wlk_time offset; // standard time less UTC
    series all;
    size_t room;
};

wlk_status meteogram_create(const char *title, const wlk_place *place, wlk_time start, wlk_time end, meteogram **made) {
    if (end - start < WLK_SECOND || end - start > LONGEST_YEARS * YEAR) {
        return wlk_fail(WLK_INVALID, "a meteogram shows from a second to %d years; change --for", LONGEST_YEARS);
    }
    meteogram *self = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    (void)snprintf(self->title, sizeof self->title, "%s", title);
    self->place = *place;
    self->offset = lroundf(place->utc_offset_h * 60) * MINUTE;
    wlk_time interval = step_for(end - start, MOST_FINE_SAMPLES);
    self->all = (series){start + self->offset, end + self->offset, interval < HOUR ? interval : HOUR, NULL, 0};
    self->room = (size_t)((end - start) / self->all.interval) + 1;
    self->all.samples = wlk_allocate(NULL, self->room, sizeof(sample));
    if (!self->all.samples) {
        meteogram_destroy(self);
        return WLK_OUT_OF_MEMORY;
    }
    *made = self;
    return WLK_OK;
}

void meteogram_destroy(meteogram *self) {
    if (self) {
        wlk_release(NULL, self->all.samples);
        wlk_release(NULL, self);
    }
}

wlk_time meteogram_interval(const meteogram *self) {
    return self->all.interval;
}

void meteogram_add(meteogram *self, const wlk_weather *weather, float snow_depth_m) {
    if (self->all.count == self->room) {
        return;
    }
    float from = weather->wind_from_deg * RADIANS_PER_DEGREE;
    self->all.samples[self->all.count++] = (sample){{
        [TEMPERATURE_C] = weather->temperature_c,
        [DEW_POINT_C] = weather->dew_point_c,
        [RAIN_MM_H] = weather->precipitation_mm_h * (1 - weather->snow_fraction),
        [SNOW_MM_H] = weather->precipitation_mm_h * weather->snow_fraction,
        [CLOUD_COVER] = weather->cloud_cover,
        [WIND_MS] = weather->wind_speed_ms,
        [WIND_EAST_MS] = -weather->wind_speed_ms * sinf(from),
        [WIND_NORTH_MS] = -weather->wind_speed_ms * cosf(from),
        [PRESSURE_HPA] = weather->pressure_hpa,
        [SNOW_DEPTH_CM] = 100 * snow_depth_m,
    }};
}

static void draw_heading(const meteogram *self, FILE *out) {
    const char *layout = self->all.end - self->all.start > LONGEST_BY_HOUR ? "%d %B %Y" : "%d %B %Y, %H:%M";
    const wlk_place *place = &self->place;
    char from[LABEL_BYTES];
    char to[LABEL_BYTES];
    char offset[LABEL_BYTES];
    time_label(self->all.start, layout, from);
    time_label(self->all.end, layout, to);
    time_label(self->offset < 0 ? -self->offset : self->offset, self->offset % HOUR ? "%H:%M" : "%H", offset);
    svg_text(out, PLOT_LEFT, 38, "font-size='21' font-weight='bold' fill='" INK "'", self->title);
    svg_print(out,
              "<text x='%.1f' y='60' font-size='13'>%.2f° %c, %.2f° %c, %ld m · %s to %s · standard time, "
              "UTC%s%s</text>\n",
              PLOT_LEFT, fabs(place->latitude_deg), place->latitude_deg < 0 ? 'S' : 'N', fabs(place->longitude_deg),
              place->longitude_deg < 0 ? 'W' : 'E', lround(place->elevation_m), from, to, self->offset < 0 ? "−" : "+",
              offset + (offset[0] == '0'));
}

static bool is_night(const meteogram *self, double share) {
    wlk_time time = self->all.start - self->offset + (wlk_time)(share * (double)(self->all.end - self->all.start));
    wlk_sun sun = {.size = sizeof sun};
    return wlk_sun_at(time, self->place.latitude_deg, self->place.longitude_deg, &sun) == WLK_OK &&
           sun.elevation_deg < SUNSET_DEG;
}

static void draw_nights(const meteogram *self, FILE *out, double top, double bottom) {
    const int slices = 4 * (int)PLOT_WIDTH;
    const double slice_px = PLOT_WIDTH / slices;
    const char *style = self->all.end - self->all.start > 2 * WEEK ? "fill='#f4f6fa'" : "fill='#eceff6'";
    for (int dusk = 0; dusk < slices; dusk++) {
        int dawn = dusk;
        while (dawn < slices && is_night(self, (dawn + 0.5) / slices)) {
            dawn++;
        }
        if (dawn > dusk) {
            svg_rectangle(out, PLOT_LEFT + dusk * slice_px, top, (dawn - dusk) * slice_px, bottom - top, style);
        }
        dusk = dawn;
    }
}

static void draw_marks(const sheet *page, wlk_time step, double top, double bottom, const char *style) {
    for (wlk_time time = step_next(page->all->start, step); time < page->all->end; time = step_next(time, step)) {
        svg_line(page->out, sheet_x(page, time), top, sheet_x(page, time), bottom, style);
    }
}

// A day, a month or a year is labelled in its middle, and any other tick at its line.
static void draw_tick_labels(const sheet *page, const time_marks *marks, double y) {
    bool is_span = marks->tick == DAY || marks->tick == MONTH || marks->tick == YEAR;
    for (wlk_time time = step_floor(page->all->start, marks->tick); time <= page->all->end;
         time = step_next(time, marks->tick)) {
        double x = (sheet_x(page, time) + sheet_x(page, is_span ? step_next(time, marks->tick) : time)) / 2;
        char label[LABEL_BYTES];
        time_label(time, marks->tick_pattern, label);
        if (x >= PLOT_LEFT && x <= PLOT_RIGHT) {
            svg_text(page->out, x, y, "text-anchor='middle'", label);
        }
    }
}

static void draw_headings(const sheet *page, const time_marks *marks) {
    static const double long_px = 135;
    static const double short_px = 48;
    const series *all = page->all;
    bool is_roomy = PLOT_WIDTH * (double)marks->heading / (double)(all->end - all->start) >= long_px;
    for (wlk_time time = all->start; time < all->end; time = step_next(time, marks->heading)) {
        double left = sheet_x(page, time);
        double room = fmin(sheet_x(page, step_next(time, marks->heading)), PLOT_RIGHT) - left;
        char label[LABEL_BYTES];
        time_label(time, is_roomy && room >= long_px ? marks->heading_pattern : marks->short_heading_pattern, label);
        if (room >= short_px) {
            svg_text(page->out, left + room / 2, HEADINGS_Y,
                     "text-anchor='middle' font-size='13' font-weight='bold' fill='" INK "'", label);
        }
    }
}

// Draws the panels that are wanted, unless the page has no stream yet. Returns where the last ends.
static double stack_panels(const meteogram *self, const sheet *page, const time_marks *marks) {
    double bottom = PANELS_TOP - PANEL_GAP;
    for (size_t i = 0; panel_at(i); i++) {
        const panel *next = panel_at(i);
        if (next->is_wanted && !next->is_wanted(page)) {
            continue;
        }
        double top = bottom + PANEL_GAP;
        bottom = top + next->height;
        if (!page->out) {
            continue;
        }
        if (!page->curves.step) {
            draw_nights(self, page->out, top, bottom);
        }
        draw_marks(page, marks->tick, top, bottom, GRID_LINE);
        if (marks->heading) {
            draw_marks(page, marks->heading, top, bottom, "stroke='" INK "' stroke-opacity='.28'");
        }
        next->draw(page, top, bottom);
    }
    return bottom;
}

static void draw_page(const meteogram *self, sheet *page, FILE *out) {
    const time_marks marks = time_marks_for(self->all.end - self->all.start, PLOT_WIDTH);
    const double bottom = stack_panels(self, page, &marks);
    page->out = out;
    svg_print(out,
              "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' viewBox='0 0 %.0f %.0f' "
              "font-family='Inter, Helvetica, Arial, sans-serif' font-size='12' fill='" FAINT_INK "'>\n<title>",
              PAGE_WIDTH, bottom + FOOT, PAGE_WIDTH, bottom + FOOT);
    svg_escape(out, self->title);
    svg_print(out, "</title>\n");
    svg_rectangle(out, 0, 0, PAGE_WIDTH, bottom + FOOT, "fill='#fff'");
    draw_heading(self, out);
    if (marks.heading) {
        draw_headings(page, &marks);
    }
    draw_tick_labels(page, &marks, TICKS_Y);
    (void)stack_panels(self, page, &marks);
    draw_tick_labels(page, &marks, bottom + 18);
    svg_print(out, "</svg>\n");
}

// 0 for every sample.
static wlk_time curve_step(wlk_time span) {
    static const struct {
        wlk_time longest, step;
    } steps[] = {{LONGEST_BY_HOUR, 0}, {18 * MONTH, DAY}, {6 * YEAR, WEEK}, {40 * YEAR, MONTH}, {INT64_MAX, YEAR}};
    size_t i = 0;
    while (span > steps[i].longest) {
        i++;
    }
    return steps[i].step;
}

// Bars of part of a year would hide which years were wet.
static wlk_time bar_step(wlk_time span) {
    wlk_time step = step_for(span, MOST_BARS);
    return step > MONTH && step < YEAR ? YEAR : step;
}

static wlk_status write_page(const meteogram *self, sheet *page, const char *path) {
    draft file;
    const bool has_draft = draft_suits(path);
    wlk_status status = has_draft ? draft_create(&file, path, ".svg") : WLK_OK;
    if (status != WLK_OK) {
        return status;
    }
    FILE *out = fopen(has_draft ? file.path : path, "wb");
    if (out) {
        draw_page(self, page, out);
        const bool is_whole = !ferror(out);
        if (fclose(out) == 0 && is_whole) {
            return has_draft ? draft_commit(&file) : WLK_OK;
        }
    }
    status = wlk_fail(WLK_IO_ERROR, "%s: could not be written: %s", path, strerror(errno));
    if (has_draft) {
        (void)remove(file.path);
    }
    return status;
}

wlk_status meteogram_write(const meteogram *self, const char *path) {
    const series *all = &self->all;
    wlk_time span = all->end - all->start;
    sheet page = {.all = all, .whole = bins_summarise(all, all->start, all->end)};
    wlk_status status = bins_gather(all, curve_step(span), &page.curves);
    status = status == WLK_OK ? bins_gather(all, bar_step(span), &page.bars) : status;
    status = status == WLK_OK ? bins_gather(all, step_for(span, MOST_ARROWS), &page.arrows) : status;
    status = status == WLK_OK ? write_page(self, &page, path) : status;
    wlk_release(NULL, page.curves.items);
    wlk_release(NULL, page.bars.items);
    wlk_release(NULL, page.arrows.items);
    return status;
}
