// What a game and a renderer may ask about trails.
#include "base/sized.h"
#include "ground/trails/state.h"
#include "ground/water/water.h"

#include <math.h>

static const float FLOOD_M = 0.01f;

trail_map wlk_trail_map(const wlk_world *world) {
    const tile_store *store = &trails_of(world)->tiles;
    return (trail_map){trail_settings_of(world)->texel_m, store->count, store->revision};
}

const trail_tile *wlk_trail_tile(const wlk_world *world, int64_t column, int64_t row) {
    return (const trail_tile *)wlk_tile_find(&trails_of(world)->tiles, column, row);
}

const trail_tile *wlk_trail_tile_after(const wlk_world *world, const trail_tile *tile) {
    return (const trail_tile *)(tile ? ((const kept_tile *)tile)->before[BY_AGE]
                                     : trails_of(world)->tiles.back[BY_AGE]);
}

// Returns one of the tiles that it read, if any.
static const kept_tile *sample(const wlk_world *world, double x, double z, sinkage *depths) {
    const double texel_m = trail_settings_of(world)->texel_m;
    const double west = floor(x / texel_m - 0.5);
    const double north = floor(z / texel_m - 0.5);
    const float way[2] = {(float)(x / texel_m - 0.5 - west), (float)(z / texel_m - 0.5 - north)};
    const kept_tile *found = NULL;
    for (int corner = 0; corner < 4; corner++) {
        const int64_t column = (int64_t)west + corner % 2;
        const int64_t row = (int64_t)north + corner / 2;
        const kept_tile *tile = wlk_tile_find(&trails_of(world)->tiles, tile_of_texel(column), tile_of_texel(row));
        if (tile) {
            const uint64_t at = (uint64_t)row % TRAIL_TILE_SIDE * TRAIL_TILE_SIDE + (uint64_t)column % TRAIL_TILE_SIDE;
            const float weight = (corner % 2 ? way[0] : 1 - way[0]) * (corner / 2 ? way[1] : 1 - way[1]);
            depths->snow_m += weight * (float)tile->shown.texels.snow[at] / TRAIL_UNITS_PER_M;
            depths->ground_m += weight * (float)tile->shown.texels.ground[at] / TRAIL_UNITS_PER_M;
            found = tile;
        }
    }
    return found;
}

static wlk_trail_floor floor_at(const wlk_world *world, double x, double z, const kept_tile *tile, sinkage depths) {
    const footing own = tile->shown.is_sand ? ON_HOST_SAND : ON_HOST_SOIL;
    const stance at = {.on = tile->is_hosted ? own : ON_TERRAIN, .height_m = tile->height_m};
    const trail_site site = wlk_trail_site(world, x, z, &at, depths.snow_m != 0);
    if (site.is_packed_under || site.snow_m - depths.snow_m >= TRAIL_THIN_SNOW_M) {
        return WLK_TRAIL_SNOW;
    }
    if (depths.ground_m > wlk_trail_water_m(&tile->shown) ||
        (!site.is_hosted && wlk_shown_water_at(world, x, z).depth_m >= FLOOD_M)) {
        return WLK_TRAIL_WATER;
    }
    return site.ground;
}

wlk_status wlk_trail_at(const wlk_world *world, double x, double z, wlk_trail *trail) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_status status = wlk_trail_place_check(x, z);
    if (status != WLK_OK) {
        return status;
    }
    sinkage depths = {0};
    const kept_tile *tile = sample(world, x, z, &depths);
    const bool is_touched = tile && (depths.snow_m != 0 || depths.ground_m != 0);
    const wlk_trail found = {.floor = is_touched ? floor_at(world, x, z, tile, depths) : WLK_TRAIL_UNTOUCHED,
                             .depth_m = depths.snow_m + depths.ground_m,
                             .snow_m = depths.snow_m};
    return WLK_WRITE_SIZED(wlk_trail, trail, &found);
}
