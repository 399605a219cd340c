// What the sky and the snow give the water, and what the air takes from it.
#include "astro/clock.h"
#include "astro/low_sun.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/column.h"
#include "ground/exposure.h"
#include "ground/mantle/mantle.h"
#include "ground/sky_lattice.h"
#include "ground/water/state.h"
#include "weather/regional.h"

static void send_fall(water_state *state, const sky_lattice *lattice) {
    const water_basin *basin = &state->basin;
    const bool is_clear = lattice->most_fall_ms == 0;
    if (!is_clear) {
        wlk_sky_send(lattice, basin_overlay(basin), basin->fields.sky, state->plane);
    } else if (!state->has_clear_sky) {
        wlk_shared_grid_put(basin->grid, basin->fields.sky, NULL,
                            (size_t)tile_plane(basin->grid->shape, 0, FALL_PLANES));
    }
    state->has_clear_sky = is_clear;
}

void wlk_water_take_melt(wlk_world *world) {
    water_state *state = water_of(world);
    const water_basin *basin = &state->basin;
    const mantle_melt melt = wlk_mantle_melt(world);
    if (!basin->grid || melt.revision == state->melt_revision) {
        return;
    }
    state->melt_revision = melt.revision;
    float row_ms[LONGEST_OVERLAY_ROW];
    for (uint32_t row = 0; row < basin->land.height; row++) {
        wlk_mantle_melt_row(world, &basin->land, row, row_ms);
        wlk_shared_grid_put(basin->grid, basin->fields.melt + basin_index(basin, 0, row), row_ms, basin->land.width);
    }
}

float wlk_water_evaporation_ms(const wlk_world *world, const wlk_regional *regional, wlk_time time) {
    const wlk_place place = wlk_place_of(world);
    const float sun_rise = (float)wlk_sun_rise(time, place.latitude_deg, place.longitude_deg);
    return flushed(wlk_clampf(1e-3f * drying_mm_s(wlk_exposure(regional, place.elevation_m, sun_rise)), 0, 1e-3f));
}

// While all that falls can soak in, dry land needs no grid. With no memory for one, it stays dry.
void wlk_water_read_sky(wlk_world *world) {
    water_state *state = water_of(world);
    const water_settings *settings = water_settings_of(world);
    const height_grid *land = &state->basin.land;
    const wlk_moment now = wlk_moment_of(world);
    wlk_regional regional;
    wlk_regional_at(world, now, &regional);
    float nodes[FALL_PLANES * MOST_SKY_NODES];
    sky_lattice lattice = {.planes = FALL_PLANES, .nodes = nodes};
    wlk_sky_sample(world, land, (sky_moment){.regional = &regional, .moment = now}, &lattice);
    const mantle_melt melt = wlk_mantle_melt(world);

    const bool gathers = lattice.most_rain_ms + melt.most_ms > (float)settings->infiltration_mm_h * MS_PER_MM_H;
    const double area_m2 = 4 * (double)land->reach_m.x * (double)land->reach_m.y;
    const double fallen_m3 = (double)most(lattice.mean_rain_ms + melt.mean_ms, 0) * area_m2 * settings->pace;
    state->is_quiet = state->is_quiet && !gathers;
    if (gathers) {
        wlk_go_without(world, wlk_water_wake(world));
    }
    if (!state->basin.grid) {
        state->in_m3 += fallen_m3;
        state->out_m3 += fallen_m3;
        return;
    }
    state->soaked_m3 += state->is_quiet ? fallen_m3 : 0;
    state->most_melt_ms = melt.most_ms;
    state->evaporation_ms = wlk_water_evaporation_ms(world, &regional, now.calendar);
    send_fall(state, &lattice);
    if (lattice.most_fall_ms + melt.most_ms > 0) {
        wlk_water_find_roofs(world);
    }
}
