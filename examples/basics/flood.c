// A game gives Welkin its own terrain, with a lake behind a dam. It breaches the dam, and watches a ford downstream.
#include "check.h"
#include <welkin/welkin.h>

// Rows run from north to south, as the valley does. The grid's middle is at the origin.
enum {
    COLUMNS = 33,
    ROWS = 97,
    DAM_ROW = 30,
    BREACH_CELLS = 3,
};

static const double CELL_M = 5;
static const float LAKE_M = 108; // above sea level, as all heights are
static const double FORD_Z = 150;

static float valley_m(int column, int row) {
    const float across = (float)column - (COLUMNS - 1) / 2.0f;
    return 105 - 0.06f * (float)row + 0.04f * across * across;
}

static void lay_the_land(wlk_world *world) {
    static float heights_m[ROWS][COLUMNS];
    static float depths_m[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const float floor_m = valley_m(column, row);
            heights_m[row][column] = row == DAM_ROW && floor_m < LAKE_M + 1 ? LAKE_M + 1 : floor_m;
            depths_m[row][column] = row < DAM_ROW && floor_m < LAKE_M ? LAKE_M - floor_m : 0;
        }
    }
    const wlk_heightfield land = {sizeof land,
                                  COLUMNS,
                                  ROWS,
                                  .cell_x_m = CELL_M,
                                  .cell_z_m = CELL_M,
                                  .latitude_deg = 46,
                                  .longitude_deg = 8,
                                  .heights_m = heights_m[0]};
    const wlk_water_depths lake = {sizeof lake, COLUMNS, ROWS, .depths_m = depths_m[0]};
    check(wlk_world_set(world, "water.boundary", "closed")); // or the lake would run off the northern edge
    check(wlk_world_set_terrain(world, &land));
    check(wlk_world_set_water(world, &lake));
}

static void breach_the_dam(wlk_world *world) {
    const int first = (COLUMNS - BREACH_CELLS) / 2;
    float heights_m[BREACH_CELLS];
    for (int i = 0; i < BREACH_CELLS; i++) {
        heights_m[i] = valley_m(first + i, DAM_ROW);
    }
    const wlk_terrain_edit breach = {sizeof breach, (uint32_t)first, DAM_ROW, BREACH_CELLS, 1, .heights_m = heights_m};
    check(wlk_world_edit_terrain(world, &breach));
}

static void watch_the_ford(wlk_world *world, int from_s, int to_s) {
    for (int at_s = from_s + 20; at_s <= to_s; at_s += 20) {
        wlk_water water = {.size = sizeof water};
        check(wlk_world_advance(world, 20));
        check(wlk_water_at(world, 0, FORD_Z, &water));
        const bool sweeps_away = water.depth_m * water.velocity_ms[1] > 1;
        printf("%3d s: the ford is %.2f m deep, at %4.1f m/s: %s\n", at_s, (double)water.depth_m,
               (double)water.velocity_ms[1], sweeps_away ? "swept away" : "safe");
    }
}

int main(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set(world, "weather.preset", "clear"));
    lay_the_land(world);
    watch_the_ford(world, 0, 60);

    puts("The dam gives way");
    breach_the_dam(world);
    watch_the_ford(world, 60, 160);

    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
