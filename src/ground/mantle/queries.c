// What a game, a picture and other systems ask of the mantle.
#include "base/maths.h"
#include "base/sized.h"
#include "ground/land.h"
#include "ground/mantle/state.h"
#include "ground/surface.h"

static const double FARTHEST_M = 1e7;

// The four cells round a place, and the nearness of each. Beyond its grid the land repeats, and its mantle with it.
typedef struct cell_square {
    uint32_t columns[4], rows[4];
    float weights[4];
} cell_square;

static cell_square square_at(const height_grid *land, double x, double z) {
    const vec2 place =
        land_source((vec2){(float)wlk_clamp(x, -FARTHEST_M, FARTHEST_M), (float)wlk_clamp(z, -FARTHEST_M, FARTHEST_M)},
                    land->reach_m);
    const float across = (0.5f + 0.5f * place.x / land->reach_m.x) * (float)land->width - 0.5f;
    const float down = (0.5f + 0.5f * place.y / land->reach_m.y) * (float)land->height - 0.5f;
    const vec2 way = {across - floorf(across), down - floorf(down)};
    cell_square square;
    for (int corner = 0; corner < 4; corner++) {
        square.columns[corner] = grid_clamp((int32_t)floorf(across) + corner % 2, land->width);
        square.rows[corner] = grid_clamp((int32_t)floorf(down) + corner / 2, land->height);
        square.weights[corner] = (corner % 2 ? way.x : 1 - way.x) * (corner / 2 ? way.y : 1 - way.y);
    }
    return square;
}

static float mean_in(const cell_square *square, const float *first, size_t row_step) {
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        sum += square->weights[corner] * first[square->rows[corner] * row_step + square->columns[corner]];
    }
    return sum;
}

static float shown_mean(const mantle_grid *mantle, const cell_square *square, int field) {
    const grid_shape shape = mantle->grid->shape;
    return mean_in(square, wlk_shared_grid_shown(mantle->grid, field) + column_index(shape, 0, 0),
                   (size_t)shape.row_step);
}

// The snow's albedo and temperature count by its water, so that bare ground has no say in them.
static ground_column column_in(const mantle_grid *mantle, cell_square square) {
    const mantle_fields *fields = &mantle->fields;
    ground_column column = {.snow = {.water_mm = shown_mean(mantle, &square, fields->water),
                                     .depth_m = shown_mean(mantle, &square, fields->depth)},
                            .film_mm = shown_mean(mantle, &square, fields->film),
                            .soil_mm = shown_mean(mantle, &square, fields->soil)};
    if (column.snow.water_mm > 0) {
        const float *water_mm = wlk_shared_grid_shown(mantle->grid, fields->water);
        for (int corner = 0; corner < 4; corner++) {
            const int at = column_index(mantle->grid->shape, (int)square.columns[corner], (int)square.rows[corner]);
            square.weights[corner] *= water_mm[at] / column.snow.water_mm;
        }
        column.snow.dullness = saturated(shown_mean(mantle, &square, fields->dullness));
        column.snow.surface_c = shown_mean(mantle, &square, fields->surface);
    }
    return column;
}

wlk_surface wlk_exposed_surface_at(const wlk_world *world, double x, double z, float exposure) {
    const mantle_grid *mantle = &mantle_of(world)->mantle;
    ground_column column = {0};
    float blowing_kg_m_s = 0;
    if (mantle->land.width == 0) {
        column = wlk_level_column_at(world, x, z, true);
    } else if (mantle->grid) {
        const cell_square square = square_at(&mantle->land, x, z);
        column = column_in(mantle, square);
        blowing_kg_m_s = shown_mean(mantle, &square, mantle->fields.blowing);
    }
    column.snow.depth_m *= exposure;
    column.snow.water_mm *= exposure;
    return (wlk_surface){
        .size = sizeof(wlk_surface),
        .wetness = exposure * column_wetness(column),
        .water_mm = exposure * column.film_mm,
        .snow_depth_m = column.snow.depth_m,
        .snow_water_mm = column.snow.water_mm,
        .snow_cover = snow_cover(column.snow),
        .snow_albedo = snow_albedo(column.snow),
        .snow_temperature_c = column.snow.surface_c,
        .blowing_snow_kg_m_s = exposure * blowing_kg_m_s,
        .soil_water_mm = exposure * column.soil_mm,
    };
}

static float field_in(const mantle_fields *fields, const float *own, wlk_surface_field field) {
    if (own[fields->roof] > 0) {
        return 0;
    }
    if (field == WLK_SURFACE_WETNESS) {
        return column_wetness((ground_column){.film_mm = own[fields->film]});
    }
    const float passing_mm = own[fields->moving] + own[fields->laid] + magnitude(own[fields->slide_east]) +
                             magnitude(own[fields->slide_south]);
    return field == WLK_SURFACE_SNOW_DEPTH ? own[fields->depth] : most(own[fields->water] + passing_mm, 0);
}

wlk_status wlk_surface_copy(const wlk_world *world, wlk_surface_field field, float *values, size_t count) {
    if (!world || !values) {
        return wlk_fail_null(world ? "values" : "world");
    }
    if (field < WLK_SURFACE_WETNESS || field > WLK_SURFACE_SNOW_WATER) {
        return wlk_fail(WLK_INVALID, "the field %d is not a wlk_surface_field", (int)field);
    }
    height_grid terrain;
    const wlk_status status = wlk_overlay_check_room(world, count, &terrain);
    const mantle_grid *mantle = &mantle_of(world)->mantle;
    const float *words = status == WLK_OK && mantle->grid ? wlk_shared_grid_whole(mantle->grid) : NULL;
    if (status != WLK_OK || (mantle->grid && !words)) {
        return status != WLK_OK ? status : WLK_PENDING;
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        const uint32_t column = grid_nearest(cell % terrain.width, terrain.width, mantle->land.width);
        const uint32_t row = grid_nearest(cell / terrain.width, terrain.height, mantle->land.height);
        values[cell] =
            words ? field_in(&mantle->fields, words + column_index(mantle->grid->shape, (int)column, (int)row), field)
                  : 0;
    }
    return WLK_OK;
}

known_cover wlk_known_cover(const wlk_world *world) {
    const mantle_state *state = mantle_of(world);
    if (!state->known) {
        return (known_cover){.revision = state->known_revision};
    }
    return (known_cover){known_plane(state, KNOWN_DEPTH), known_plane(state, KNOWN_WATER),
                         known_plane(state, KNOWN_FILM), state->known_revision};
}

ground_cover wlk_known_cover_at(const wlk_world *world, double x, double z) {
    const height_grid *land = &mantle_of(world)->mantle.land;
    if (land->width == 0) {
        const ground_column level = wlk_level_column_at(world, x, z, false);
        return (ground_cover){level.snow.depth_m, level.snow.water_mm, level.film_mm, level.soil_mm};
    }
    const known_cover known = wlk_known_cover(world);
    if (!known.film_mm) {
        return (ground_cover){0};
    }
    const cell_square square = square_at(land, x, z);
    return (ground_cover){mean_in(&square, known.snow_depth_m, land->width),
                          mean_in(&square, known.snow_water_mm, land->width),
                          mean_in(&square, known.film_mm, land->width),
                          mean_in(&square, known_plane(mantle_of(world), KNOWN_SOIL), land->width)};
}

mantle_melt wlk_mantle_melt(const wlk_world *world) {
    const mantle_state *state = mantle_of(world);
    return (mantle_melt){state->mean_melt_ms, state->most_melt_ms, state->has_melt ? state->known_revision : 0};
}

// Along one axis: the first of the mantle's cells that one of another grid's takes, and the end.
static void cells_under(uint32_t index, uint32_t count, uint32_t own_count, uint32_t range[2]) {
    range[0] = count > own_count ? grid_nearest(index, count, own_count) : index * own_count / count;
    range[1] = count > own_count ? range[0] + 1 : (index + 1) * own_count / count;
}

void wlk_mantle_melt_row(const wlk_world *world, const height_grid *land, uint32_t row, float *melt_ms) {
    const mantle_state *state = mantle_of(world);
    const height_grid *own = &state->mantle.land;
    if (!state->has_melt) {
        memset(melt_ms, 0, land->width * sizeof *melt_ms);
        return;
    }
    const float *known_ms = known_plane(state, KNOWN_MELT);
    if (land->width == own->width && land->height == own->height) {
        memcpy(melt_ms, known_ms + (size_t)row * own->width, land->width * sizeof *melt_ms);
        return;
    }
    uint32_t rows[2];
    cells_under(row, land->height, own->height, rows);
    for (uint32_t column = 0; column < land->width; column++) {
        uint32_t columns[2];
        cells_under(column, land->width, own->width, columns);
        float sum_ms = 0;
        for (uint32_t z = rows[0]; z < rows[1]; z++) {
            for (uint32_t x = columns[0]; x < columns[1]; x++) {
                sum_ms += known_ms[(size_t)z * own->width + x];
            }
        }
        melt_ms[column] = flushed(sum_ms / (float)((rows[1] - rows[0]) * (columns[1] - columns[0])));
    }
}
