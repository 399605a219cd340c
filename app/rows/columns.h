// The table of CSV columns, and the readings that they print.
#ifndef APP_ROWS_COLUMNS_H
#define APP_ROWS_COLUMNS_H

#include "cli/options.h"
#include <welkin/air.h>
#include <welkin/clouds.h>
#include <welkin/sight.h>
#include <welkin/trails.h>
#include <welkin/water.h>

// A reading is taken in parts, and only those that a column needs.
typedef enum reading_part {
    PART_REGIONAL = 1 << 0,
    PART_AIR = 1 << 1,
    PART_GROUND = 1 << 2,
    PART_CHECKSUM = 1 << 3,
    PART_LIGHT = 1 << 4,
    PART_CLOUD = 1 << 5,
    PART_ON_REQUEST = 1 << 6, // marks a regional column that is not among the default ones, which never change
    PART_WATER = 1 << 7,
} reading_part;

#define ALL_PARTS UINT32_MAX
#define CLOUDY_PARTS (PART_LIGHT | PART_CLOUD) // these need the clouds' shapes, and with PART_AIR the storms
#define WATER_PARTS (PART_WATER | PART_AIR)    // after a skip, the water is settled with the storms

typedef struct reading {
    wlk_outlook outlook; // its time is the row's
    wlk_weather weather;
    wlk_air air;
    float wind_speed_ms; // at the probe
    wlk_illumination light;
    wlk_cloud_sample cloud;
    float ground_height_m;
    wlk_surface surface;
    wlk_trail trail;
    wlk_water water;
    float water_speed_ms;
    wlk_water_budget budget;
    uint64_t storm_cells, strikes;
    uint64_t checksum;
} reading;

// `probe` is metres east, above the ground there, and south.
wlk_status reading_take(const wlk_world *world, const double probe[3], uint32_t parts, reading *now);

#define MOST_COLUMNS 128

typedef struct column_choice {
    const struct column *columns[MOST_COLUMNS];
    uint32_t count;
    uint32_t parts; // that they need
} column_choice;

// Null past the last.
const char *columns_name_at(size_t index);

// Reads --columns, for a command that can give these parts.
wlk_status columns_choose(const arguments *args, uint32_t parts, column_choice *choice);

// Each prints a line on standard output.
void columns_print_header(const column_choice *choice);
void columns_print_row(const column_choice *choice, const reading *row);

#endif
