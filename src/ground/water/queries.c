// What a game asks of the water.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/makeup/makeup.h"
#include "ground/water/state.h"

static const float SOLID_KG_M3 = 2650;

static const float FILM_SHARE = 0.25f; // of the depth nearby: on a bank, less is a film and no part of that water

typedef struct water_corner {
    double surface_m;
    float depth_m, weight;
} water_corner;

// Sums over the four cells round a place, by their nearness.
typedef struct water_mean {
    water_corner corners[4];
    double bed_m;
    float depth_m, flow[2], load_m;
} water_mean;

static water_corner add_cell(water_mean *mean, const water_basin *basin, int at, float weight) {
    const wlk_shared_grid *grid = basin->grid;
    const water_fields *fields = &basin->fields;
    const double bed_m =
        (double)wlk_shared_grid_shown(grid, fields->bed)[at] + (double)wlk_shared_grid_shown(grid, fields->moved)[at];
    const float depth_m = wlk_shared_grid_shown(grid, fields->depth)[at];
    const float *east_ms = wlk_shared_grid_shown(grid, fields->east) + at;
    const float *south_ms = wlk_shared_grid_shown(grid, fields->south) + at;
    mean->bed_m += (double)weight * bed_m;
    mean->depth_m += weight * depth_m;
    mean->flow[0] += weight * depth_m * 0.5f * (east_ms[0] + east_ms[-1]);
    mean->flow[1] += weight * depth_m * 0.5f * (south_ms[0] + south_ms[-grid->shape.row_step]);
    mean->load_m += weight * wlk_shared_grid_shown(grid, fields->load)[at];
    return (water_corner){bed_m + (double)depth_m, depth_m, weight};
}

static water_mean mean_at(const water_basin *basin, double x, double z) {
    const height_grid *land = &basin->land;
    const double across = (0.5 + 0.5 * x / (double)land->reach_m.x) * land->width - 0.5;
    const double down = (0.5 + 0.5 * z / (double)land->reach_m.y) * land->height - 0.5;
    const vec2 way = {(float)(across - floor(across)), (float)(down - floor(down))};
    water_mean mean = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int at = basin_index(basin, grid_clamp((int32_t)floor(across) + corner % 2, land->width),
                                   grid_clamp((int32_t)floor(down) + corner / 2, land->height));
        mean.corners[corner] =
            add_cell(&mean, basin, at, (corner % 2 ? way.x : 1 - way.x) * (corner / 2 ? way.y : 1 - way.y));
    }
    return mean;
}

// A stream's depth is the mean of its cells'. A bank counts by how far it stands above the water, so that a lake is
// level up to where the two meet.
static float depth_of(const water_mean *mean) {
    double wet_m = 0;
    double surface_m = 0;
    double usual_m = 0;
    for (const water_corner *corner = mean->corners; corner < mean->corners + 4; corner++) {
        const double weight_m = (double)corner->weight * (double)corner->depth_m;
        wet_m += weight_m;
        surface_m += weight_m * corner->surface_m;
        usual_m += weight_m * (double)corner->depth_m;
    }
    double depth_m = wet_m;
    for (const water_corner *corner = mean->corners; corner < mean->corners + 4 && usual_m > 0; corner++) {
        const double bank = wlk_max(1 - (double)corner->depth_m * wet_m / ((double)FILM_SHARE * usual_m), 0);
        depth_m -= (double)corner->weight * bank * wlk_max(corner->surface_m - surface_m / wet_m, 0);
    }
    return (float)wlk_max(depth_m, 0);
}

wlk_water wlk_shown_water_at(const wlk_world *world, double x, double z) {
    const water_basin *basin = &water_of(world)->basin;
    wlk_water water = {.size = sizeof water};
    const bool on_grid =
        basin->grid && fabs(x) <= (double)basin->land.reach_m.x && fabs(z) <= (double)basin->land.reach_m.y;
    const water_mean mean = on_grid ? mean_at(basin, x, z) : (water_mean){0};
    water.depth_m = depth_of(&mean);
    water.surface_m = water.depth_m > 0 ? mean.bed_m + (double)water.depth_m : wlk_smooth_ground_m(world, x, z);
    if (water.depth_m > DRY_M) {
        water.velocity_ms[0] = mean.flow[0] / mean.depth_m;
        water.velocity_ms[1] = mean.flow[1] / mean.depth_m;
        water.silt_kg_m3 = SOLID_KG_M3 * wlk_minf(mean.load_m / mean.depth_m, 1);
    }
    if (on_grid && water.depth_m > 0 && world->executor.recorder) {
        water.age_s = (float)(wlk_clocks_of(world).ticks - basin->grid->shown_tick) / WLK_TICKS_PER_SECOND;
    }
    return water;
}

wlk_status wlk_water_at(const wlk_world *world, double x, double z, wlk_water *water) {
    const wlk_status status = wlk_check_place(world, x, z, "water");
    if (status != WLK_OK) {
        return status;
    }
    const wlk_water found = wlk_shown_water_at(world, x, z);
    return WLK_WRITE_SIZED(wlk_water, water, &found);
}

static float value_of(const water_basin *basin, const float *words, wlk_water_field field, const height_grid *terrain,
                      uint32_t cell) {
    const uint32_t column = grid_nearest(cell % terrain->width, terrain->width, basin->land.width);
    const uint32_t row = grid_nearest(cell / terrain->width, terrain->height, basin->land.height);
    const float *own = words ? words + basin_index(basin, column, row) : NULL;
    if (field == WLK_WATER_DEPTH) {
        return own ? own[basin->fields.depth] : 0;
    }
    const bool has_own_bed = own && grid_cells(&basin->land) == grid_cells(terrain);
    return has_own_bed ? own[basin->fields.bed] + own[basin->fields.moved] : terrain->heights_m[cell];
}

wlk_status wlk_water_copy(const wlk_world *world, wlk_water_field field, float *values, size_t count) {
    if (!world || !values) {
        return wlk_fail_null(world ? "values" : "world");
    }
    if (field != WLK_WATER_DEPTH && field != WLK_WATER_BED) {
        return wlk_fail(WLK_INVALID, "the field %d is not a wlk_water_field", (int)field);
    }
    height_grid terrain;
    const wlk_status status = wlk_overlay_check_room(world, count, &terrain);
    if (status != WLK_OK) {
        return status;
    }
    const water_basin *basin = &water_of(world)->basin;
    const float *words = basin->grid ? wlk_shared_grid_whole(basin->grid) : NULL;
    if (basin->grid && !words) {
        return WLK_PENDING;
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        values[cell] = value_of(basin, words, field, &terrain, cell);
    }
    return WLK_OK;
}

wlk_status wlk_world_water_budget(const wlk_world *world, wlk_water_budget *budget) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const water_state *state = water_of(world);
    wlk_water_budget found = {sizeof found, .in_m3 = state->in_m3, .out_m3 = state->out_m3};
    if (state->basin.grid) {
        wlk_water_add_sums(&state->basin, wlk_shared_grid_shown(state->basin.grid, state->basin.fields.budget), &found);
    }
    return WLK_WRITE_SIZED(wlk_water_budget, budget, &found);
}
