// The rocks' settings and public queries. They have no state.
#include "ground/rocks/rocks.h"

#include <welkin/rocks.h>

#include "base/maths.h"
#include "base/sized.h"
#include "ground/rocks/hull.h"
#include "ground/terrain.h"

static const double MOST_TILES = 1 << 17; // of one class, in one search

typedef struct rock_settings {
    double cover, level_share;
} rock_settings;

static const wlk_setting SETTINGS[] = {
    {"rocks.cover", offsetof(rock_settings, cover), WLK_SETTING_NUMBER, "0.05",
     "The share of a sloping meadow that rocks cover; hillsides and talus have more, and 0 leaves none anywhere",
     .min = 0, .max = 0.25},
    {"rocks.level_share", offsetof(rock_settings, level_share), WLK_SETTING_NUMBER, "0",
     "The share of a meadow's rocks that level ground has too", .min = 0, .max = 1},
};

const wlk_system wlk_rocks_system = {WLK_SYSTEM_SETTINGS(SETTINGS, rock_settings)};

rock_rules wlk_rock_rules(const wlk_world *world) {
    const double LEAST_COVER = 1e-4; // less gives no rock of the smallest size
    const rock_settings *set = wlk_system_settings(world, &wlk_rocks_system);
    height_grid grid;
    wlk_terrain_grid(world, &grid);
    if (set->cover < LEAST_COVER || (grid.highest_m == grid.lowest_m && set->level_share == 0)) {
        return (rock_rules){0};
    }
    return (rock_rules){wlk_world_random(world, "rocks"), (float)set->cover, (float)set->level_share};
}

typedef struct listing {
    wlk_rock_search search;
    char *rocks;
    uint32_t stride, capacity, count;
} listing;

static int32_t first_class(float smallest_m) {
    int32_t size_class = 0;
    while (size_class < ROCK_CLASSES && rock_cell_m(size_class) <= smallest_m) {
        size_class++;
    }
    return size_class;
}

static rock_tile tile_at(int32_t size_class, double x, double z) {
    const double tile_m = rock_tile_m(size_class);
    return (rock_tile){size_class, (int32_t)floor(x / tile_m), (int32_t)floor(z / tile_m)};
}

static wlk_status check_search(const wlk_rock_search *search) {
    if (!(search->smallest_m >= 0 && isfinite(search->smallest_m))) {
        return wlk_fail(WLK_INVALID, "the smallest rock cannot be %g m across: give 0 or more",
                        (double)search->smallest_m);
    }
    if (!(search->west_m >= -FARTHEST_ROCK_M && search->west_m <= search->east_m && search->east_m <= FARTHEST_ROCK_M &&
          search->north_m >= -FARTHEST_ROCK_M && search->north_m <= search->south_m &&
          search->south_m <= FARTHEST_ROCK_M)) {
        return wlk_fail(WLK_INVALID,
                        "rocks cannot be listed from (%g, %g) to (%g, %g): give the north-west corner first, and both "
                        "within %g m of the origin",
                        search->west_m, search->north_m, search->east_m, search->south_m, FARTHEST_ROCK_M);
    }
    const int32_t size_class = first_class(search->smallest_m);
    const rock_tile first = tile_at(size_class, search->west_m, search->north_m);
    const rock_tile last = tile_at(size_class, search->east_m, search->south_m);
    if (size_class < ROCK_CLASSES && (last.column - first.column + 1.0) * (last.row - first.row + 1.0) > MOST_TILES) {
        return wlk_fail(WLK_TOO_LARGE,
                        "%g by %g m is too large a region for rocks from %g m: ask for larger rocks, or for squares of "
                        "up to %g m",
                        search->east_m - search->west_m, search->south_m - search->north_m, (double)search->smallest_m,
                        (floor(sqrt(MOST_TILES)) - 2) * rock_tile_m(size_class));
    }
    return WLK_OK;
}

static uint32_t cell_along(double along_m, int32_t tile, int32_t size_class) {
    const double cell = floor(along_m / (double)rock_cell_m(size_class)) - (double)tile * ROCK_TILE_CELLS;
    return (uint32_t)wlk_clamp(cell, 0, ROCK_TILE_CELLS - 1);
}

static void list_tile(const wlk_world *world, const rock_rules *rules, rock_tile tile, listing *list) {
    const wlk_rock_search *search = &list->search;
    const double tile_m = rock_tile_m(tile.size_class);
    lying_rock found[ROCKS_PER_TILE];
    uint32_t soundings = 0;
    const rock_cells cells = {cell_along(search->west_m, tile.column, tile.size_class),
                              cell_along(search->north_m, tile.row, tile.size_class),
                              cell_along(search->east_m, tile.column, tile.size_class),
                              cell_along(search->south_m, tile.row, tile.size_class)};
    const uint32_t count = wlk_scatter_rocks(world, rules, tile, cells, found, &soundings);
    for (const lying_rock *own = found; own < found + count; own++) {
        const wlk_point at = {tile.column * tile_m + (double)own->east_m, (double)own->ground_m + (double)own->lift_m,
                              tile.row * tile_m + (double)own->south_m};
        if (own->diameter_m < search->smallest_m || at.x < search->west_m || at.x >= search->east_m ||
            at.z < search->north_m || at.z >= search->south_m) {
            continue;
        }
        if (list->count < list->capacity) {
            const wlk_rock rock = {list->stride,
                                   own->shape,
                                   rock_id(tile, own->cell),
                                   {at, {own->rotation.x, own->rotation.y, own->rotation.z, own->rotation.w}},
                                   {own->half_m.x, own->half_m.y, own->half_m.z},
                                   rock_roundness(own->shape)};
            memcpy(list->rocks + (size_t)list->count * list->stride, &rock,
                   list->stride < sizeof rock ? list->stride : sizeof rock);
        }
        list->count++;
    }
}

wlk_status wlk_rocks_list(const wlk_world *world, const wlk_rock_search *search, wlk_rock *rocks, uint32_t capacity,
                          uint32_t *count) {
    if (!world || !count) {
        return wlk_fail_null(world ? "count" : "world");
    }
    listing list = {.rocks = (char *)rocks, .capacity = capacity};
    size_t common_bytes = 0;
    wlk_status status = WLK_READ_SIZED(wlk_rock_search, &list.search, search);
    status = status || capacity == 0 ? status : wlk_sized_check(rocks, sizeof *rocks, "wlk_rock", &common_bytes);
    status = status ? status : check_search(&list.search);
    if (status != WLK_OK) {
        return status;
    }
    list.stride = capacity ? rocks->size : 0;
    const rock_rules rules = wlk_rock_rules(world);
    const int32_t smallest = rules.cover > 0 ? first_class(list.search.smallest_m) : ROCK_CLASSES;
    for (int32_t size_class = ROCK_CLASSES - 1; size_class >= smallest; size_class--) {
        const rock_tile first = tile_at(size_class, list.search.west_m, list.search.north_m);
        const rock_tile last = tile_at(size_class, list.search.east_m, list.search.south_m);
        for (int32_t row = first.row; row <= last.row; row++) {
            for (int32_t column = first.column; column <= last.column; column++) {
                list_tile(world, &rules, (rock_tile){size_class, column, row}, &list);
            }
        }
    }
    *count = list.count;
    return WLK_OK;
}

wlk_status wlk_rock_hull(uint32_t shape, float *corners, uint32_t capacity, uint32_t *count) {
    if (!count || (!corners && capacity > 0)) {
        return wlk_fail_null(count ? "corners" : "count");
    }
    if (shape >= ROCK_SHAPES) {
        return wlk_fail(WLK_INVALID, "no rock has the shape %u: they run from 0 to %d", (unsigned)shape,
                        ROCK_SHAPES - 1);
    }
    rock_shape surface;
    rock_hull hull = {0};
    wlk_rock_shape(shape, &surface);
    wlk_hull_grow(&hull, &surface, WLK_ROCK_CORNERS);
    for (size_t i = 0; i < hull.corner_count && i < capacity; i++) {
        memcpy(corners + 3 * i, &surface.samples[hull.corners[i]], sizeof(vec3));
    }
    *count = hull.corner_count;
    return WLK_OK;
}
