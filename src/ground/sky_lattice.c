#include "ground/sky_lattice.h"

#include "astro/place.h"
#include "base/maths.h"
#include "ground/exposure.h"
#include "weather/aloft.h"
#include "weather/climate/climate.h"
#include "weather/storms/storms.h"
#include "weather/zones.h"

static const float STORM_SPAN_M = 250;

// What all nodes share.
typedef struct sky_view {
    const wlk_world *world;
    sky_moment when;
    wlk_place place;
    height_grid terrain;
    bool has_storms, has_zones, snow_in_season;
} sky_view;

// The weather of a place, whatever its height.
typedef struct sky_column {
    wlk_air_profile air;
    float planes[SKY_PLANES];
} sky_column;

static float snow_share_at(const float *node, float height_m) {
    const float snowy = node[SKY_SNOW_OFFSET] + snow_share(node[SKY_WARMTH] - WLK_LAPSE_C_PER_M * height_m);
    return wlk_clampf(snowy, 0, node[SKY_MOST_SNOW]);
}

static wlk_regional weather_at(const sky_view *sky, vec2 place) {
    const wlk_weather *regional = &sky->when.regional->weather;
    wlk_regional local = *sky->when.regional;
    wlk_weather *weather = &local.weather;
    if (sky->has_storms) {
        wlk_storms_lay(sky->world, WLK_AT_TICK, (double)place.x, (double)place.y, weather);
        // The storm's cold air turns rain to snow, as it does in a query of the air.
        const float snowier = snow_share(weather->temperature_c) - snow_share(regional->temperature_c);
        weather->snow_fraction += sky->snow_in_season || weather->snow_fraction > 0 ? snowier : 0;
    }
    wlk_zones_lay(wlk_zones_of(sky->world), (double)place.x, (double)place.y, sky->when.moment.lived_us, weather);
    if (weather->cloud_cover != regional->cloud_cover) { // what was measured is not of this sky
        local.shortwave_w_m2 = local.longwave_w_m2 = NAN;
    }
    return local;
}

static sky_column column_at(const sky_view *sky, vec2 place, int planes) {
    const wlk_regional local = weather_at(sky, place);
    sky_column column = {wlk_air_profile_of(&local.weather, &sky->place, sky->snow_in_season), {0}};
    const wlk_air_profile *air = &column.air;
    column.planes[SKY_WARMTH] = air->temperature_c + WLK_LAPSE_C_PER_M * air->elevation_m;
    column.planes[SKY_SNOW_OFFSET] = air->snow_offset;
    column.planes[SKY_MOST_SNOW] = air->most_snow;
    column.planes[SKY_WIND] = local.weather.wind_speed_ms;
    if (planes == SKY_PLANES) {
        const column_forcing level = wlk_exposure(&local, sky->place.elevation_m, sky->when.sun_rise);
        column.planes[SKY_DRYNESS] = air->temperature_c - air->dew_point_c;
        column.planes[SKY_DIFFUSE] = level.shortwave_w_m2 * wlk_diffuse_share(level.shortwave_w_m2, sky->when.sun_rise);
        column.planes[SKY_BEAM] = level.shortwave_w_m2 - column.planes[SKY_DIFFUSE];
        column.planes[SKY_EMISSIVITY] = level.longwave_w_m2 / black_body_w_m2(air->temperature_c);
    }
    return column;
}

static float *node_of(const sky_lattice *lattice, int plane, int x, int z) {
    return lattice->nodes + (ptrdiff_t)(plane * MOST_SKY_NODES + z * (MOST_SKY_SPANS + 1) + x);
}

static void note_node(const sky_view *sky, sky_lattice *lattice, int x, int z, sky_column column, float ground_m) {
    const wlk_air_profile *air = &column.air;
    const float reaching = saturated((air->cloud_top_m - ground_m) / air->thinning_m);
    const float fall_ms = column.planes[SKY_FALL] = flushed(air->precipitation_mm_h * MS_PER_MM_H * reaching);
    for (int plane = 0; plane < lattice->planes; plane++) {
        *node_of(lattice, plane, x, z) = column.planes[plane];
    }
    const float weight = (x % lattice->spans[0] == 0 ? 0.5f : 1) * (z % lattice->spans[1] == 0 ? 0.5f : 1) /
                         (float)(lattice->spans[0] * lattice->spans[1]);
    lattice->mean_rain_ms += weight * fall_ms * (1 - snow_share_at(column.planes, ground_m));
    lattice->most_rain_ms =
        wlk_maxf(lattice->most_rain_ms, fall_ms * (1 - snow_share_at(column.planes, sky->terrain.lowest_m)));
    lattice->most_snow_ms =
        wlk_maxf(lattice->most_snow_ms, fall_ms * snow_share_at(column.planes, sky->terrain.highest_m));
    lattice->most_fall_ms = wlk_maxf(lattice->most_fall_ms, fall_ms);
    lattice->falling_share += fall_ms > 0 ? weight : 0;
    lattice->most_wind_ms = wlk_maxf(lattice->most_wind_ms, column.planes[SKY_WIND]);
    lattice->most_beam_w_m2 = wlk_maxf(lattice->most_beam_w_m2, column.planes[SKY_BEAM]);
    lattice->mean_wind_ms.x += weight * air->east_ms;
    lattice->mean_wind_ms.y += weight * air->south_ms;
}

// A zone's edge may be sharp, so it gets the finest lattice that the tiles can hold.
static int spans_along(const sky_view *sky, float reach_m, uint32_t tiles) {
    const float wanted = sky->has_zones ? (float)tiles : wlk_minf(2 * reach_m / STORM_SPAN_M, (float)tiles);
    return (int)wlk_clampf(wanted, 1, MOST_SKY_SPANS);
}

static void choose_spans(const sky_view *sky, const height_grid *land, sky_lattice *lattice) {
    lattice->spans[0] = spans_along(sky, land->reach_m.x, land->width / TILE_COLUMNS + 1);
    lattice->spans[1] = spans_along(sky, land->reach_m.y, land->height / TILE_ROWS + 1);
}

static vec2 place_of_node(const height_grid *land, const sky_lattice *lattice, int x, int z) {
    return (vec2){land->reach_m.x * (2 * (float)x / (float)lattice->spans[0] - 1),
                  land->reach_m.y * (2 * (float)z / (float)lattice->spans[1] - 1)};
}

static sky_view view_of(const wlk_world *world, sky_moment when) {
    return (sky_view){world, when, .has_storms = !when.is_skipped && wlk_storms_are_felt(world),
                      .has_zones = wlk_zones_of(world).count > 0};
}

void wlk_sky_sample(const wlk_world *world, const height_grid *land, sky_moment when, sky_lattice *lattice) {
    sky_view sky = view_of(world, when);
    const bool is_even = !sky.has_zones && !sky.has_storms;
    *lattice = (sky_lattice){lattice->planes, lattice->nodes, .spans = {1, 1}};
    if (is_even && when.regional->weather.precipitation_mm_h == 0 && lattice->planes < SKY_PLANES) {
        return;
    }
    sky.place = wlk_place_of(world);
    sky.snow_in_season = wlk_snow_is_in_season(world, when.moment.calendar);
    (void)wlk_terrain_grid(world, &sky.terrain);
    const sky_column usual = column_at(&sky, (vec2){0, 0}, lattice->planes);
    if (!is_even || usual.air.precipitation_mm_h > 0) {
        choose_spans(&sky, land, lattice);
    }
    for (int z = 0; z <= lattice->spans[1]; z++) {
        for (int x = 0; x <= lattice->spans[0]; x++) {
            const vec2 place = place_of_node(land, lattice, x, z);
            const sky_column column = is_even ? usual : column_at(&sky, place, lattice->planes);
            note_node(&sky, lattice, x, z, column,
                      column.air.precipitation_mm_h > 0 ? wlk_land_height(&sky.terrain, place) : 0);
        }
    }
}

vec2 wlk_sky_wind_ms(const wlk_weather *weather) {
    const double from = (double)weather->wind_from_deg * WLK_PI / 180;
    return (vec2){-weather->wind_speed_ms * (float)wlk_sin(from), weather->wind_speed_ms * (float)wlk_cos(from)};
}

static void set_wind(const sky_lattice *lattice, int x, int z, vec2 wind_ms) {
    *node_of(lattice, WIND_EAST, x, z) = wind_ms.x;
    *node_of(lattice, WIND_SOUTH, x, z) = wind_ms.y;
}

void wlk_sky_lay_wind(sky_lattice *lattice, vec2 wind_ms) {
    *lattice = (sky_lattice){WIND_PLANES, lattice->nodes, .spans = {1, 1}, .mean_wind_ms = wind_ms};
    for (int corner = 0; corner < 4; corner++) {
        set_wind(lattice, corner % 2, corner / 2, wind_ms);
    }
}

void wlk_sky_sample_wind(const wlk_world *world, const height_grid *land, sky_moment when, sky_lattice *lattice) {
    const sky_view sky = view_of(world, when);
    wlk_sky_lay_wind(lattice, wlk_sky_wind_ms(&when.regional->weather));
    if (sky.has_zones || sky.has_storms) {
        choose_spans(&sky, land, lattice);
    }
    for (int z = 0; z <= lattice->spans[1]; z++) {
        for (int x = 0; x <= lattice->spans[0]; x++) {
            const wlk_weather weather = weather_at(&sky, place_of_node(land, lattice, x, z)).weather;
            set_wind(lattice, x, z, wlk_sky_wind_ms(&weather));
            lattice->most_wind_ms = wlk_maxf(lattice->most_wind_ms, weather.wind_speed_ms);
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

static void spread(const sky_lattice *lattice, const float *nodes, overlay over, float *plane) {
    const grid_shape shape = over.grid->shape;
    for (int z = 0; z <= tiles_down(shape); z++) {
        vec2 way;
        const int row = node_before(z * TILE_ROWS - over.ring, over.land->height, lattice->spans[1], &way.y);
        for (int x = 0; x <= tiles_across(shape); x++) {
            const int column = node_before(x * TILE_COLUMNS - over.ring, over.land->width, lattice->spans[0], &way.x);
            const float *north = nodes + (ptrdiff_t)row * (MOST_SKY_SPANS + 1) + column;
            const float *south = north + MOST_SKY_SPANS + 1;
            plane[tile_index(shape, x, z)] =
                flushed(blend(blend(north[0], north[1], way.x), blend(south[0], south[1], way.x), way.y));
        }
    }
}

void wlk_sky_send(const sky_lattice *lattice, overlay over, int field, float *plane) {
    const size_t words = (size_t)tile_plane(over.grid->shape, 0, 1);
    memset(plane, 0, words * sizeof *plane);
    for (int i = 0; i < lattice->planes; i++) {
        spread(lattice, lattice->nodes + (ptrdiff_t)i * MOST_SKY_NODES, over, plane);
        wlk_shared_grid_put(over.grid, tile_plane(over.grid->shape, field, i), plane, words);
    }
}
