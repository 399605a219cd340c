// welkin almanac: the sun, the moon and the day's times, as CSV.
#include "commands/command.h"
#include "setup/world.h"
#include <stdio.h>
#include <welkin/almanac.h>
#include <welkin/table.h>

enum {
    UTC,
    LATITUDE,
    LONGITUDE,
    INPUTS
};

static const char *const input_names[INPUTS] = {"utc", "lat_deg", "lon_deg"};

// In the order of their columns.
static const struct {
    wlk_crossing crossing;
    const char *rise, *set;
} crossings[] = {
    {WLK_CROSSING_SUN, "sunrise", "sunset"},
    {WLK_CROSSING_MOON, "moonrise", "moonset"},
    {WLK_CROSSING_CIVIL, "civil_dawn", "civil_dusk"},
    {WLK_CROSSING_NAUTICAL, "nautical_dawn", "nautical_dusk"},
    {WLK_CROSSING_ASTRONOMICAL, "astronomical_dawn", "astronomical_dusk"},
};

#define CROSSINGS (sizeof crossings / sizeof crossings[0])

typedef struct entry {
    char utc[WLK_TIME_TEXT_BYTES];
    double latitude_deg, longitude_deg;
    wlk_sun sun;
    wlk_moon moon;
    double obscuration;
    wlk_rise_and_set times[CROSSINGS];
} entry;

static wlk_status work_out(wlk_time time, double latitude_deg, double longitude_deg, entry *row) {
    *row = (entry){.latitude_deg = latitude_deg,
                   .longitude_deg = longitude_deg,
                   .sun = {.size = sizeof row->sun},
                   .moon = {.size = sizeof row->moon}};
    wlk_status status = wlk_sun_at(time, latitude_deg, longitude_deg, &row->sun);
    if (status == WLK_OK) {
        status = wlk_moon_at(time, latitude_deg, longitude_deg, &row->moon);
    }
    if (status == WLK_OK) {
        status = wlk_sun_obscuration_at(time, latitude_deg, longitude_deg, &row->obscuration);
    }
    for (size_t i = 0; i < CROSSINGS && status == WLK_OK; i++) {
        row->times[i].size = sizeof row->times[i];
        status = wlk_rise_and_set_on(crossings[i].crossing, time, latitude_deg, longitude_deg, &row->times[i]);
    }
    return status == WLK_OK ? wlk_time_format(time, row->utc) : status;
}

// A sun that only rises, or only sets, stays up through a midnight. The moon, being later each day, just skips a turn.
static const char *why_missing(wlk_crossing crossing, uint32_t flags) {
    if (flags & WLK_ALWAYS_DOWN) {
        return "always_down";
    }
    return crossing == WLK_CROSSING_MOON && !(flags & WLK_ALWAYS_UP) ? "none" : "always_up";
}

// Its whole seconds, as a clock would show.
static void print_time(bool happens, wlk_time time, const char *otherwise) {
    char text[WLK_TIME_TEXT_BYTES];
    if (happens && wlk_time_format(time, text) == WLK_OK) {
        printf(",%.19sZ", text);
    } else {
        printf(",%s", otherwise);
    }
}

static void print_entry(const entry *row) {
    const wlk_moon *moon = &row->moon;
    printf("%s,%.10g,%.10g,%.10g,%.10g,%.10g,%.10g,%.10g,%.10g", row->utc, row->latitude_deg, row->longitude_deg,
           row->sun.azimuth_deg, row->sun.elevation_deg, moon->azimuth_deg, moon->elevation_deg,
           moon->illuminated_fraction, row->obscuration);
    for (size_t i = 0; i < CROSSINGS; i++) {
        const wlk_rise_and_set *times = &row->times[i];
        const char *missing = why_missing(crossings[i].crossing, times->flags);
        print_time((times->flags & WLK_RISES) != 0, times->rise, missing);
        print_time((times->flags & WLK_SETS) != 0, times->set, missing);
    }
    printf(",%.10g,%.10g,%.10g,%.10g\n", moon->phase, moon->distance_km, moon->limb_tilt_deg, moon->umbra);
}

static void print_entries(const entry *rows, uint32_t count) {
    printf("%s,%s,%s,sun_az_deg,sun_el_deg,moon_az_deg,moon_el_deg,moon_illuminated_fraction,sun_obscuration",
           input_names[UTC], input_names[LATITUDE], input_names[LONGITUDE]);
    for (size_t i = 0; i < CROSSINGS; i++) {
        printf(",%s_utc,%s_utc", crossings[i].rise, crossings[i].set);
    }
    printf(",moon_phase,moon_distance_km,moon_limb_tilt_deg,moon_umbra\n");
    for (const entry *row = rows; row < rows + count; row++) {
        print_entry(row);
    }
}

static wlk_status read_row(const char *path, const wlk_table *table, const uint32_t *columns, uint32_t index,
                           wlk_time time, entry *row) {
    double latitude_deg = 0;
    double longitude_deg = 0;
    wlk_status status = wlk_table_number(table, index, columns[LATITUDE], &latitude_deg);
    if (status == WLK_OK) {
        status = wlk_table_number(table, index, columns[LONGITUDE], &longitude_deg);
    }
    if (status != WLK_OK) {
        return status;
    }
    status = work_out(time, latitude_deg, longitude_deg, row);
    if (status != WLK_OK) {
        return wlk_fail(status, "%s:%lu: %s", path, (unsigned long)wlk_table_line(table, index), wlk_error_message());
    }
    return WLK_OK;
}

// Every row is worked out before the first is printed, so that a bad one leaves no output.
static wlk_status print_table(const char *path, const wlk_table *table) {
    uint32_t count = wlk_table_row_count(table);
    entry *rows = wlk_allocate(NULL, count ? count : 1, sizeof *rows);
    wlk_time *times = wlk_allocate(NULL, count, sizeof *times);
    wlk_status status = rows && times ? WLK_OK : WLK_OUT_OF_MEMORY;
    uint32_t columns[INPUTS] = {0};
    for (uint32_t i = 0; i < INPUTS && status == WLK_OK; i++) {
        status = wlk_table_column(table, input_names[i], &columns[i]);
    }
    status = status == WLK_OK ? wlk_table_times(table, columns[UTC], times) : status;
    for (uint32_t i = 0; i < count && status == WLK_OK; i++) {
        status = read_row(path, table, columns, i, times[i], &rows[i]);
    }
    if (status == WLK_OK) {
        print_entries(rows, count);
    }
    wlk_release(NULL, times);
    wlk_release(NULL, rows);
    return status;
}

static wlk_status print_batch(const char *path) {
    wlk_table *table = NULL;
    wlk_status status = wlk_table_read(path, input_names, INPUTS, NULL, &table);
    if (status == WLK_OK) {
        status = print_table(path, table);
        wlk_table_destroy(table);
    }
    return status;
}

static wlk_status print_world(const wlk_world *world) {
    wlk_place place = {.size = sizeof place};
    wlk_clocks clocks = {.size = sizeof clocks};
    entry row;
    wlk_status status = wlk_world_place(world, &place);
    if (status == WLK_OK) {
        status = wlk_world_clocks(world, &clocks);
    }
    if (status == WLK_OK) {
        status = work_out(clocks.calendar, place.latitude_deg, place.longitude_deg, &row);
    }
    if (status == WLK_OK) {
        print_entries(&row, 1);
    }
    return status;
}

static wlk_status run(const arguments *args) {
    world_setup setup;
    wlk_status status = world_setup_create(args, 0, &setup);
    if (status == WLK_OK) {
        status = args->values[OPTION_BATCH] ? print_batch(args->values[OPTION_BATCH]) : print_world(setup.world);
    }
    if (status == WLK_OK) {
        status = world_setup_save(args, &setup);
    }
    world_setup_destroy(&setup);
    return status;
}

const command almanac_command = {
    .name = "almanac",
    .usage = "[SCENE]",
    .summary = "Prints the sun, the moon and the day's times, as CSV",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_ALMANAC,
    .examples = {"--at 51.48,0 --time now", "--batch places.csv"},
    .run = run,
};
