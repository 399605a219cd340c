// The mantle's chunk of a save. The ground's heights are left out, since the terrain has them.
#include "base/grid_archive.h"
#include "base/maths.h"
#include "ground/mantle/state.h"

#define LARGEST_WORD 1e15f
#define LARGEST_FACTOR 100.0f // of a field that the kernels multiply the weather by

static void transfer_grid(wlk_archive *archive, const mantle_state *state, float *words) {
    const mantle_grid *mantle = &state->mantle;
    const mantle_fields *fields = &mantle->fields;
    const grid_shape shape = mantle->grid->shape;
    const float most = LARGEST_WORD;
    const limited_field cells[] = {
        {fields->roof, 0, 1e4f},
        {fields->depth, 0, most},
        {fields->water, 0, most},
        {fields->film, 0, most},
        {fields->dullness, 0, 1},
        {fields->blowing, 0, most},
        {fields->sunlit, 0, LARGEST_FACTOR},
        {fields->lee, 0, most},
        {fields->windswept, 0, LARGEST_FACTOR},
        {fields->moving, 0, most},
        {fields->next_moving, 0, most},
        {fields->held_depth, 0, most},
        {fields->held_water, 0, most},
        {fields->held_film, 0, most},
        {fields->soil, 0, most},
        {fields->held_soil, 0, most},
        {fields->surface, -most, most},
        {fields->owed, -most, most},
        {fields->heat, -most, most},
        {fields->melted, -most, most},
        {fields->laid, -most, most},
        {fields->slide_east, -most, most},
        {fields->slide_south, -most, most},
        {fields->next_slide_east, -most, most},
        {fields->next_slide_south, -most, most},
        {fields->held_melted, -most, most},
    };
    wlk_archive_fields(archive, shape, words, cells, WLK_COUNT_OF(cells));
    wlk_archive_planes(archive, shape, words + fields->sky, SKY_PLANES, -LARGEST_SKY, LARGEST_SKY);
    wlk_archive_planes(archive, shape, words + fields->tiles, MANTLE_PLANES, 0, HOLDS_SNOW);
    const int width = (int)mantle->land.width;
    for (int plane = 0; plane < KNOWN_PLANES; plane++) {
        wlk_archive_patch(archive, (word_patch){known_plane(state, plane), width, (int)mantle->land.height, width},
                          plane == KNOWN_MELT ? -1 : 0, plane == KNOWN_MELT ? 1 : LARGEST_WORD);
    }
}

static void transfer_numbers(wlk_archive *archive, mantle_numbers *numbers) {
    float *const directions[] = {&numbers->sun_east, &numbers->sun_up, &numbers->sun_south, &numbers->wind_east,
                                 &numbers->wind_south};
    for (size_t i = 0; i < WLK_COUNT_OF(directions); i++) {
        wlk_archive_float(archive, directions[i], -2, 2);
    }
    wlk_archive_float(archive, &numbers->seconds, 0, (float)LONGEST_WAIT_S);
    wlk_archive_float(archive, &numbers->sea_hpa, 0, MOST_SEA_HPA);
    wlk_archive_float(archive, &numbers->carry, 0, 1e11f);
    wlk_archive_float(archive, &numbers->flux_per_mm, 0, 1e11f);
    wlk_archive_float(archive, &numbers->lifting, 0, 1);
    wlk_archive_float(archive, &numbers->dropping, 0, 1);
    wlk_archive_float(archive, &numbers->spreading, 0, 1);
}

static void transfer_round(wlk_archive *archive, mantle_state *state) {
    mantle_round *round = &state->round;
    wlk_archive_u32(archive, &round->ticks, LONGEST_MANTLE_ROUND_TICKS);
    if (round->ticks == 0) {
        return;
    }
    if (wlk_reading(archive)) {
        round->numbers = wlk_mantle_numbers(&state->mantle);
    }
    wlk_archive_u32(archive, &round->elapsed, round->ticks - 1);
    wlk_archive_bool(archive, &round->surveys_sun);
    wlk_archive_bool(archive, &round->surveys_wind);
    wlk_archive_bool(archive, &round->has_snow);
    wlk_archive_bool(archive, &round->has_roofs);
    wlk_archive_bool(archive, &round->admits_all);
    wlk_archive_u32(archive, &round->falling, FALLEN_SNOW);
    wlk_archive_u32(archive, &round->hops, (uint32_t)mantle_most_hops(&round->numbers));
    wlk_archive_u32(archive, &round->phase, round->hops + 2);
    wlk_archive_u32(archive, &round->band, (uint32_t)tiles_down(state->mantle.grid->shape) - 1);
    transfer_numbers(archive, &round->numbers);
}

static void transfer_checkpoint(wlk_archive *archive, mantle_state *state) {
    wlk_archive_double(archive, &state->melting_s, 0, 1e9);
    wlk_archive_double(archive, &state->held_s, 0, 1e9);
    wlk_archive_u32(archive, &state->fallen, FALLEN_SNOW);
    wlk_archive_float(archive, &state->mean_melt_ms, -1, 1);
    wlk_archive_float(archive, &state->most_melt_ms, 0, 1);
    wlk_archive_bool(archive, &state->has_melt);
    wlk_archive_u64(archive, &state->digest);
}

void wlk_mantle_transfer(wlk_world *world, wlk_archive *archive) {
    mantle_state *state = mantle_of(world);
    bool has_grid = state->mantle.grid != NULL;
    if (wlk_reading(archive)) {
        height_grid terrain;
        state->terrain_revision = wlk_terrain_grid(world, &terrain);
        state->mantle.land = wlk_overlay_land(world, mantle_settings_of(world)->resolution);
    }
    wlk_archive_double(archive, &state->waiting_s, 0, LONGEST_WAIT_S - 3600);
    wlk_archive_double(archive, &state->waiting_motion_s, 0, LONGEST_WAIT_S);
    wlk_archive_bool(archive, &has_grid);
    if (has_grid && wlk_overlay_transfer_size(archive, &state->mantle.land, "snow") && wlk_reading(archive)) {
        wlk_archive_keep(archive, wlk_mantle_wake(world));
    }
    if (!has_grid || archive->status != WLK_OK) {
        return;
    }
    if (wlk_reading(archive)) {
        memset(state->roofs.is_roofed, true, (size_t)tile_plane(state->mantle.grid->shape, 0, 1));
    }
    wlk_archive_bool(archive, &state->mantle.has_snow);
    wlk_archive_double(archive, &state->sun_age_s, 0, LONGEST_WAIT_S);
    wlk_archive_double(archive, &state->wind_age_s, 0, LONGEST_WAIT_S);
    transfer_checkpoint(archive, state);
    transfer_round(archive, state);
    if (archive->is_brief || archive->status != WLK_OK) {
        return;
    }
    float *words = wlk_shared_grid_whole(state->mantle.grid);
    if (wlk_archive_keep(archive, words ? WLK_OK : WLK_PENDING) && words) {
        transfer_grid(archive, state, words);
    }
}
