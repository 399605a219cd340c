// What the sky gives the water and takes from it: sampled on a coarse lattice, and spread to the corners of its tiles.
#include "astro/clock.h"
#include "astro/low_sun.h"
#include "astro/place.h"
#include "base/maths.h"
#include "ground/column.h"
#include "ground/exposure.h"
#include "ground/surface.h"
#include "ground/water/state.h"
#include "weather/aloft.h"
#include "weather/blend.h"
#include "weather/climate/climate.h"
#include "weather/regional.h"
#include "weather/storms/storms.h"
#include "weather/zones.h"

enum {
    MOST_SPANS = 32
};

static const float STORM_SPAN_M = 250;

typedef struct sky_lattice {
    int spans[2]; // across the grid and down it
    float nodes[MOST_SPANS + 1][MOST_SPANS + 1][SKY_PLANES];
    float mean_rain_ms;
    float most_rain_ms, most_fall_ms; // the first on the lowest ground
} sky_lattice;

// What all nodes share.
typedef struct sky_view {
    const wlk_world *world;
    wlk_moment now;
    wlk_regional regional;
    wlk_place place;
    height_grid terrain;
    bool has_storms, snow_in_season;
} sky_view;

static float rain_at(const float *node, float height_m) {
    const float snowy = node[SKY_SNOW_OFFSET] + wlk_snow_share(node[SKY_WARMTH] - WLK_LAPSE_C_PER_M * height_m);
    return node[SKY_FALL] * (1 - wlk_clampf(snowy, 0, node[SKY_MOST_SNOW]));
}

static wlk_air_profile profile_at(const sky_view *sky, vec2 place) {
    wlk_weather weather = sky->regional.weather;
    if (sky->has_storms) {
        wlk_storms_lay(sky->world, WLK_AT_TICK, (double)place.x, (double)place.y, &weather);
        // The storm's cold air turns rain to snow, as it does in a query of the air.
        const float snowier =
            wlk_snow_share(weather.temperature_c) - wlk_snow_share(sky->regional.weather.temperature_c);
        weather.snow_fraction += sky->snow_in_season || weather.snow_fraction > 0 ? snowier : 0;
    }
    wlk_zones_lay(wlk_zones_of(sky->world), (double)place.x, (double)place.y, sky->now.lived_us, &weather);
    return wlk_air_profile_of(&weather, &sky->place, sky->snow_in_season);
}

static void sample_node(const sky_view *sky, sky_lattice *lattice, int x, int z) {
    const vec2 place = {sky->terrain.reach_m.x * (2 * (float)x / (float)lattice->spans[0] - 1),
                        sky->terrain.reach_m.y * (2 * (float)z / (float)lattice->spans[1] - 1)};
    const wlk_air_profile air = profile_at(sky, place);
    const float ground_m = air.precipitation_mm_h > 0 ? wlk_land_height(&sky->terrain, place) : 0;
    float *node = lattice->nodes[z][x];
    node[SKY_FALL] =
        flushed(air.precipitation_mm_h * MS_PER_MM_H * saturated((air.cloud_top_m - ground_m) / air.thinning_m));
    node[SKY_WARMTH] = air.temperature_c + WLK_LAPSE_C_PER_M * air.elevation_m;
    node[SKY_SNOW_OFFSET] = air.snow_offset;
    node[SKY_MOST_SNOW] = air.most_snow;
    const float weight = (x % lattice->spans[0] == 0 ? 0.5f : 1) * (z % lattice->spans[1] == 0 ? 0.5f : 1);
    lattice->mean_rain_ms += weight * rain_at(node, ground_m) / (float)(lattice->spans[0] * lattice->spans[1]);
    lattice->most_rain_ms = wlk_maxf(lattice->most_rain_ms, rain_at(node, sky->terrain.lowest_m));
    lattice->most_fall_ms = wlk_maxf(lattice->most_fall_ms, node[SKY_FALL]);
}

// A zone's edge may be sharp, so it gets the finest lattice that the tiles can hold.
static void sample(const sky_view *sky, const height_grid *land, sky_lattice *lattice) {
    const bool has_zones = wlk_zones_of(sky->world).count > 0;
    const float reaches_m[2] = {land->reach_m.x, land->reach_m.y};
    const uint32_t tiles[2] = {land->width / TILE_COLUMNS + 1, land->height / TILE_ROWS + 1};
    for (int axis = 0; axis < 2; axis++) {
        const float wanted =
            has_zones ? (float)tiles[axis] : wlk_minf(2 * reaches_m[axis] / STORM_SPAN_M, (float)tiles[axis]);
        lattice->spans[axis] = (int)wlk_clampf(wanted, 1, MOST_SPANS);
    }
    if (!has_zones && !sky->has_storms && sky->regional.weather.precipitation_mm_h == 0) {
        return;
    }
    for (int z = 0; z <= lattice->spans[1]; z++) {
        for (int x = 0; x <= lattice->spans[0]; x++) {
            sample_node(sky, lattice, x, z);
        }
    }
}

// The node before a corner of a tile, which lies so many of `count` cells into the land, and the way on from it.
static int node_before(int cells, uint32_t count, int spans, float *way) {
    const float at = saturated((float)cells / (float)count) * (float)spans;
    const int node = clamped_int((int)at, 0, spans - 1);
    *way = at - (float)node;
    return node;
}

static void send(water_state *state, const sky_lattice *lattice, int plane) {
    const water_basin *basin = &state->basin;
    const grid_shape shape = basin->grid->shape;
    const size_t words = (size_t)tile_plane(shape, 0, 1);
    memset(state->plane, 0, words * sizeof(float));
    for (int z = 0; z <= tiles_down(shape); z++) {
        vec2 way;
        const int row = node_before(z * TILE_ROWS - 1, basin->land.height, lattice->spans[1], &way.y);
        for (int x = 0; x <= tiles_across(shape); x++) {
            const int column = node_before(x * TILE_COLUMNS - 1, basin->land.width, lattice->spans[0], &way.x);
            const float north =
                blend(lattice->nodes[row][column][plane], lattice->nodes[row][column + 1][plane], way.x);
            const float south =
                blend(lattice->nodes[row + 1][column][plane], lattice->nodes[row + 1][column + 1][plane], way.x);
            state->plane[tile_index(shape, x, z)] = flushed(blend(north, south, way.y));
        }
    }
    wlk_shared_grid_put(basin->grid, tile_plane(shape, basin->fields.sky, plane), state->plane, words);
}

static void send_all(water_state *state, const sky_lattice *lattice) {
    const water_basin *basin = &state->basin;
    const bool is_clear = lattice->most_fall_ms == 0;
    for (int plane = 0; plane < SKY_PLANES && !is_clear; plane++) {
        send(state, lattice, plane);
    }
    if (is_clear && !state->has_clear_sky) {
        wlk_shared_grid_put(basin->grid, basin->fields.sky, NULL,
                            (size_t)tile_plane(basin->grid->shape, 0, SKY_PLANES));
    }
    state->has_clear_sky = is_clear;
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
    sky_view sky = {world, wlk_moment_of(world), .place = wlk_place_of(world),
                    .has_storms = wlk_storms_are_felt(world)};
    sky.snow_in_season = wlk_snow_is_in_season(world, sky.now.calendar);
    wlk_regional_at(world, sky.now, &sky.regional);
    (void)wlk_terrain_grid(world, &sky.terrain);
    sky_lattice lattice = {0};
    sample(&sky, &state->basin.land, &lattice);
    const float melt_ms = flushed(wlk_melt_mm_h(world) * MS_PER_MM_H);

    const bool gathers = lattice.most_rain_ms + melt_ms > (float)settings->infiltration_mm_h * MS_PER_MM_H;
    const double area_m2 = 4 * (double)sky.terrain.reach_m.x * (double)sky.terrain.reach_m.y;
    const double fallen_m3 = (double)(lattice.mean_rain_ms + melt_ms) * area_m2 * settings->time_scale;
    state->is_quiet = state->is_quiet && !gathers;
    if (gathers) {
        (void)wlk_water_wake(world);
    }
    if (!state->basin.grid) {
        state->in_m3 += fallen_m3;
        state->out_m3 += fallen_m3;
        return;
    }
    state->soaked_m3 += state->is_quiet ? fallen_m3 : 0;
    state->melt_ms = melt_ms;
    state->evaporation_ms = wlk_water_evaporation_ms(world, &sky.regional, sky.now.calendar);
    send_all(state, &lattice);
    if (lattice.most_fall_ms + melt_ms > 0) {
        wlk_water_find_roofs(world);
    }
}
