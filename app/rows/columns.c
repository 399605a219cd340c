#include "rows/columns.h"

#include "cli/nearest.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <welkin/lightning.h>
#include <welkin/save.h>
#include <welkin/storms.h>
#include <welkin/terrain.h>

#define NAME_BYTES 64

static void print_float(const void *field) {
    printf("%.7g", (double)*(const float *)field + 0.0); // not -0
}

// Enough digits that a small change in a large lake shows.
static void print_volume(const void *field) {
    printf("%.12g", *(const double *)field + 0.0);
}

static void print_flag(const void *field) {
    putchar(*(const uint32_t *)field ? '1' : '0');
}

static void print_time(const void *field) {
    char text[WLK_TIME_TEXT_BYTES];
    (void)fputs(wlk_time_format(*(const wlk_time *)field, text) == WLK_OK ? text : "", stdout);
}

// A spreadsheet would run what starts as a formula does, such as the name "-A1". An apostrophe keeps it text.
static void print_text(const void *field) {
    const char *text = field;
    const bool is_formula = strspn(text, "=+-@\t\r") > 0;
    if (!is_formula && !strpbrk(text, ",;\"\t\r\n")) {
        (void)fputs(text, stdout);
        return;
    }
    (void)fputs(is_formula ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        printf(*text == '"' ? "\"%c" : "%c", *text);
    }
    putchar('"');
}

static void print_count(const void *field) {
    printf("%" PRIu64, *(const uint64_t *)field);
}

static void print_hash(const void *field) {
    printf("%016" PRIx64, *(const uint64_t *)field);
}

typedef struct column {
    const char *name;
    size_t offset; // in a reading
    void (*print)(const void *field);
    reading_part part;
} column;

#define NUMBER(name, member, part) name, offsetof(reading, member), print_float, part
#define REGIONAL(member) NUMBER(#member, weather.member, PART_REGIONAL)

static const column table[] = {
    {"time", offsetof(reading, outlook.time), print_time, PART_REGIONAL},
    {"preset", offsetof(reading, outlook.preset), print_text, PART_REGIONAL},
    {REGIONAL(temperature_c)},
    {REGIONAL(dew_point_c)},
    {REGIONAL(humidity)},
    {REGIONAL(pressure_hpa)},
    {REGIONAL(wind_speed_ms)},
    {REGIONAL(wind_from_deg)},
    {REGIONAL(cloud_cover)},
    {REGIONAL(cloud_base_m)},
    {REGIONAL(precipitation_mm_h)},
    {REGIONAL(snow_fraction)},
    {REGIONAL(visibility_m)},
    {NUMBER("cirrus_cover", weather.cirrus_cover, PART_REGIONAL | PART_ON_REQUEST)},
    {NUMBER("probe_temperature_c", air.temperature_c, PART_AIR)},
    {NUMBER("probe_wind_speed_ms", wind_speed_ms, PART_AIR)},
    {NUMBER("probe_precipitation_mm_h", air.precipitation_mm_h, PART_AIR)},
    {NUMBER("illuminance_lux", light.lux, PART_LIGHT)},
    {NUMBER("cloud_shadow", light.cloud_shadow, PART_LIGHT)},
    {"in_cloud", offsetof(reading, cloud.inside), print_flag, PART_CLOUD},
    {NUMBER("cloud_extinction_per_m", cloud.extinction_per_m, PART_CLOUD)},
    {NUMBER("cloud_sun_depth", cloud.sun_depth, PART_CLOUD)},
    {NUMBER("probe_uplift_ms", cloud.uplift_ms, PART_CLOUD)},
    {NUMBER("probe_humidity", cloud.humidity, PART_CLOUD)},
    {NUMBER("ground_height_m", ground_height_m, PART_GROUND)},
    {NUMBER("wetness", surface.wetness, PART_GROUND)},
    {NUMBER("snow_depth_m", surface.snow_depth_m, PART_GROUND)},
    {NUMBER("snow_water_mm", surface.snow_water_mm, PART_GROUND)},
    {NUMBER("trail_depth_m", trail.depth_m, PART_GROUND)},
    {NUMBER("water_depth_m", water.depth_m, WATER_PARTS)},
    {NUMBER("water_speed_ms", water_speed_ms, WATER_PARTS)},
    {"storm_cells", offsetof(reading, storm_cells), print_count, PART_AIR},
    {"strikes", offsetof(reading, strikes), print_count, PART_GROUND},
    {"water_in_m3", offsetof(reading, budget.in_m3), print_volume, WATER_PARTS},
    {"water_out_m3", offsetof(reading, budget.out_m3), print_volume, WATER_PARTS},
    {"water_stored_m3", offsetof(reading, budget.stored_m3), print_volume, WATER_PARTS},
    {"checksum", offsetof(reading, checksum), print_hash, PART_CHECKSUM},
};

static wlk_status take_regional(const wlk_world *world, const double probe[3], reading *now) {
    (void)probe;
    wlk_status status = wlk_world_outlook(world, &now->outlook);
    return status == WLK_OK ? wlk_world_weather(world, &now->weather) : status;
}

static wlk_status locate(const wlk_world *world, const double probe[3], wlk_point *position) {
    double ground_m = 0;
    wlk_status status = wlk_ground_height_at(world, probe[0], probe[2], &ground_m);
    *position = (wlk_point){probe[0], ground_m + probe[1], probe[2]};
    return status;
}

static wlk_status take_light(const wlk_world *world, const double probe[3], reading *now) {
    wlk_point position;
    wlk_status status = locate(world, probe, &position);
    return status == WLK_OK ? wlk_illumination_at(world, position, &now->light) : status;
}

static wlk_status take_cloud(const wlk_world *world, const double probe[3], reading *now) {
    wlk_point position;
    wlk_status status = locate(world, probe, &position);
    return status == WLK_OK ? wlk_cloud_at(world, position, &now->cloud) : status;
}

static wlk_status take_air(const wlk_world *world, const double probe[3], reading *now) {
    wlk_point position;
    wlk_status status = locate(world, probe, &position);
    status = status == WLK_OK ? wlk_air_at(world, position, &now->air) : status;
    now->storm_cells = wlk_storm_cell_count(world);
    now->wind_speed_ms = hypotf(hypotf(now->air.wind_ms[0], now->air.wind_ms[2]), now->air.wind_ms[1]);
    return status;
}

static wlk_status take_ground(const wlk_world *world, const double probe[3], reading *now) {
    double ground_m = 0;
    wlk_status status = wlk_ground_height_at(world, probe[0], probe[2], &ground_m);
    now->ground_height_m = (float)ground_m;
    now->strikes = wlk_world_strike_count(world);
    status = status == WLK_OK ? wlk_trail_at(world, probe[0], probe[2], &now->trail) : status;
    return status == WLK_OK ? wlk_surface_at(world, probe[0], probe[2], &now->surface) : status;
}

static wlk_status take_water(const wlk_world *world, const double probe[3], reading *now) {
    wlk_status status = wlk_water_at(world, probe[0], probe[2], &now->water);
    now->water_speed_ms = hypotf(now->water.velocity_ms[0], now->water.velocity_ms[1]);
    return status == WLK_OK ? wlk_world_water_budget(world, &now->budget) : status;
}

static wlk_status take_checksum(const wlk_world *world, const double probe[3], reading *now) {
    (void)probe;
    return wlk_world_checksum(world, &now->checksum);
}

wlk_status reading_take(const wlk_world *world, const double probe[3], uint32_t parts, reading *now) {
    static const struct {
        reading_part part;
        wlk_status (*take)(const wlk_world *world, const double probe[3], reading *now);
    } takers[] = {
        {PART_REGIONAL, take_regional}, {PART_AIR, take_air},     {PART_LIGHT, take_light}, {PART_GROUND, take_ground},
        {PART_CHECKSUM, take_checksum}, {PART_CLOUD, take_cloud}, {PART_WATER, take_water},
    };
    *now = (reading){.outlook = {.size = sizeof now->outlook},
                     .weather = {.size = sizeof now->weather},
                     .air = {.size = sizeof now->air},
                     .light = {.size = sizeof now->light},
                     .cloud = {.size = sizeof now->cloud},
                     .surface = {.size = sizeof now->surface},
                     .trail = {.size = sizeof now->trail},
                     .water = {.size = sizeof now->water},
                     .budget = {.size = sizeof now->budget}};
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < COUNT_OF(takers) && status == WLK_OK; i++) {
        status = parts & takers[i].part ? takers[i].take(world, probe, now) : WLK_OK;
    }
    return status;
}

static void add(column_choice *choice, const column *chosen) {
    choice->columns[choice->count++] = chosen;
    choice->parts |= chosen->part;
}

static wlk_status add_named(column_choice *choice, const char *name, uint32_t parts) {
    if (choice->count == MOST_COLUMNS) {
        return wlk_fail(WLK_TOO_LARGE, "--columns names over %d columns", MOST_COLUMNS);
    }
    nearest search = nearest_to(name);
    for (const column *row = table; row < table + COUNT_OF(table); row++) {
        if (strcmp(name, row->name) == 0) {
            add(choice, row);
            return row->part & parts ? WLK_OK
                                     : wlk_fail(WLK_INVALID, "--columns: %s is not regional; use simulate", name);
        }
        nearest_offer(&search, row->name);
    }
    for (const column *row = table; row < table + COUNT_OF(table) && name[0]; row++) {
        if (strncmp(name, row->name, strlen(name)) == 0) { // a name without its unit
            search.best = row->name;
            break;
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "--columns: there is no column '%s'; the nearest is %s", name, search.best);
}

const char *columns_name_at(size_t index) {
    return index < COUNT_OF(table) ? table[index].name : NULL;
}

wlk_status columns_choose(const arguments *args, uint32_t parts, column_choice *choice) {
    *choice = (column_choice){0};
    const char *list = args->values[OPTION_COLUMNS];
    if (!list || strcmp(list, "all") == 0) {
        for (const column *row = table; row < table + COUNT_OF(table); row++) {
            if (list ? row->part & parts : row->part == PART_REGIONAL) {
                add(choice, row);
            }
        }
        return WLK_OK;
    }
    wlk_status status = WLK_OK;
    do {
        char name[NAME_BYTES];
        size_t length = strcspn(list, ", ");
        (void)snprintf(name, sizeof name, "%.*s", (int)length, list);
        status = add_named(choice, name, parts);
        list += length + strspn(list + length, ", ");
    } while (*list && status == WLK_OK);
    return status;
}

void columns_print_header(const column_choice *choice) {
    for (uint32_t i = 0; i < choice->count; i++) {
        printf("%s%c", choice->columns[i]->name, i + 1 < choice->count ? ',' : '\n');
    }
}

void columns_print_row(const column_choice *choice, const reading *row) {
    for (uint32_t i = 0; i < choice->count; i++) {
        choice->columns[i]->print((const char *)row + choice->columns[i]->offset);
        putchar(i + 1 < choice->count ? ',' : '\n');
    }
}
