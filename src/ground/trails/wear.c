// Snowfall, melt, rain and wind erase trails.
//
// A wear of w takes a depth h to (h + c) exp(-w) - c, and no farther than 0. Wears add up, so a tile need be visited
// only now and then, however much has happened to it since.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/quick.h"
#include "ground/mantle/mantle.h"
#include "ground/trails/state.h"
#include "weather/regional.h"
#include "weather/storms/storms.h"
#include "weather/zones.h"

#include <string.h>

enum {
    VISITS_IN_A_ROUND = 16, // at most
};

// The c above.
static const float SNOW_TAIL_M = 0.04f;
static const float GROUND_TAIL_M = 0.005f;

// What makes a wear of 1. These are round figures.
static const float SNOWFALL_MM = 15; // of water: 15 cm of powder
static const float MELT_MM = 20;
static const float RAIN_ON_SAND_MM = 10;
static const float RAIN_ON_SOIL_MM = 40;
static const float SNOW_DRIFT = 56e3f; // of (u - threshold)^3 t
static const float SAND_DRIFT = 86e3f; // of u^2 (u - threshold) t

static const float SNOW_THRESHOLD_MS = 5;
static const float SAND_THRESHOLD_MS = 8;
static const float STILL_SAND_MM = 0.3f; // of film
static const float DRIFTING_SNOW_M = 0.02f;
static const float LOOSE_SNOW_KG_M3 = 200;
static const float CRUSTED_SNOW_KG_M3 = 450;

// Less than these would be lost to rounding, and would have the renderer take the tile again for nothing.
static const float LEAST_WEAR = 0.01f;
static const float LEAST_SOAKING = 0.05f;

static void expose(weathering *sum, const wlk_weather *weather, double seconds) {
    const float fall_mm = weather->precipitation_mm_h * (float)(seconds / 3600);
    const float wind_ms = weather->wind_speed_ms;
    const float excess_ms = most(wind_ms - SNOW_THRESHOLD_MS, 0);
    sum->rain_mm += fall_mm * (1 - weather->snow_fraction);
    sum->snow_mm += fall_mm * weather->snow_fraction;
    sum->snow_drift += excess_ms * excess_ms * excess_ms * (float)seconds / SNOW_DRIFT;
    sum->sand_drift += wind_ms * wind_ms * most(wind_ms - SAND_THRESHOLD_MS, 0) * (float)seconds / SAND_DRIFT;
}

void wlk_trails_elapse(wlk_world *world, const wlk_span *span) {
    trails_state *state = trails_of(world);
    if (state->tiles.count == 0) {
        return;
    }
    if (!span->skipping) {
        state->stepped_s += span->seconds;
        return;
    }
    state->has_skipped = true;
    expose(&state->skipped, &wlk_regional_of_span(world)->weather, span->seconds);
    const wlk_zones zones = wlk_zones_of(world);
    for (uint32_t i = 0; i < zones.count; i++) {
        wlk_weather weather;
        wlk_zone_weather(&zones.live[i], span->to.lived_us, &weather);
        expose(&state->skipped_in_zones[zones.live[i].slot], &weather, span->seconds);
    }
}

// Visits at one moment.
typedef struct visitor {
    wlk_world *world;
    bool has_weather;
    wlk_regional regional;
} visitor;

static weathering skipped_at(const wlk_world *world, double x, double z) {
    const trails_state *state = trails_of(world);
    weathering sum = state->skipped;
    const wlk_zones zones = wlk_zones_of(world);
    for (uint32_t i = 0; i < zones.count; i++) {
        const weathering *own = &state->skipped_in_zones[zones.live[i].slot];
        const float weight = wlk_zone_weight(&zones.live[i], x, z, wlk_moment_of(world).lived_us);
        sum = (weathering){wlk_lerpf(sum.rain_mm, own->rain_mm, weight), wlk_lerpf(sum.snow_mm, own->snow_mm, weight),
                           wlk_lerpf(sum.snow_drift, own->snow_drift, weight),
                           wlk_lerpf(sum.sand_drift, own->sand_drift, weight)};
    }
    return sum;
}

// The weather of now stands for that of the seconds since the last visit. Snow that fell in them is in the cover.
static void add_stepped(visitor *round, double x, double z, double seconds, weathering *sum) {
    wlk_world *world = round->world;
    const wlk_moment now = wlk_moment_of(world);
    if (!round->has_weather) {
        wlk_regional_at(world, now, &round->regional);
        round->has_weather = true;
    }
    wlk_weather weather = round->regional.weather;
    if (wlk_storms_are_felt(world)) {
        wlk_storms_lay(world, WLK_AT_TICK, x, z, &weather);
    }
    wlk_zones_lay(wlk_zones_of(world), x, z, now.lived_us, &weather);
    const float snow_mm = sum->snow_mm;
    expose(sum, &weather, seconds);
    sum->snow_mm = snow_mm;
}

// Returns the sum of what is left.
static uint32_t fade(int16_t *depths, float kept, float wear, float tail_m) {
    const float left = exponential(-least(wear, 30));
    const float scale = kept * left;
    const float loss = tail_m * TRAIL_UNITS_PER_M * (1 - left) - 0.5f;
    uint32_t sum = 0;
    for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
        const float depth = depths[i];
        const int32_t size = (int32_t)most(fabsf(depth) * scale - loss, 0);
        depths[i] = (int16_t)(depths[i] < 0 ? -size : size);
        sum += (uint32_t)size;
    }
    return sum;
}

static void forget_outlines(trail_texels *texels) {
    for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
        const bool is_gone =
            (texels->snow[i] <= 0) & (texels->ground[i] <= 0) & (texels->edge[i] >= TRAIL_EDGE_OUTLINE);
        texels->edge[i] = is_gone ? 0 : texels->edge[i];
    }
}

bool wlk_tile_is_blank(const kept_tile *tile) {
    int16_t any = 0;
    for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
        any = (int16_t)(any | tile->shown.texels.snow[i] | tile->shown.texels.ground[i]);
    }
    return any == 0;
}

static void gather_wear(kept_tile *tile, const weathering *weather, const ground_cover *cover, bool is_roofed) {
    const float gained_mm = cover->snow_water_mm - tile->snow_water_mm;
    const float melt_mm = most(-gained_mm, 0);
    float filling = most(gained_mm, weather->snow_mm) / SNOWFALL_MM;
    if (cover->snow_depth_m > DRIFTING_SNOW_M) {
        const float density_kg_m3 = cover->snow_water_mm / cover->snow_depth_m;
        filling += weather->snow_drift * (1 - wlk_smoothstepf(LOOSE_SNOW_KG_M3, CRUSTED_SNOW_KG_M3, density_kg_m3));
    }
    tile->snow_water_mm = cover->snow_water_mm;
    tile->snow_wear += filling + melt_mm / MELT_MM;
    if (is_roofed) {
        return;
    }
    tile->ground_wear +=
        filling + (weather->rain_mm + melt_mm) / (tile->shown.is_sand ? RAIN_ON_SAND_MM : RAIN_ON_SOIL_MM);
    if (tile->shown.is_sand && cover->snow_depth_m <= DRIFTING_SNOW_M) {
        tile->ground_wear += weather->sand_drift * saturated(1 - cover->film_mm / STILL_SAND_MM);
    }
}

// A hollow in the snow also shrinks as the snow settles or melts.
static bool apply_wear(trails_state *state, kept_tile *tile, float snow_depth_m) {
    trail_texels *texels = &tile->shown.texels;
    tile->snow_depth_m = most(tile->snow_depth_m, snow_depth_m);
    const float kept = tile->snow_depth_m > 0 ? snow_depth_m / tile->snow_depth_m : 1;
    const bool wears_snow = tile->snow_wear + (1 - kept) >= LEAST_WEAR;
    const bool wears_ground = tile->ground_wear >= LEAST_WEAR;
    if (wears_snow) {
        trail_note(state, fade(texels->snow, kept, tile->snow_wear, SNOW_TAIL_M));
        tile->snow_wear = 0;
        tile->snow_depth_m = snow_depth_m;
    }
    if (wears_ground) {
        trail_note(state, fade(texels->ground, 1, tile->ground_wear, GROUND_TAIL_M));
        tile->ground_wear = 0;
    }
    if (wears_snow || wears_ground) {
        forget_outlines(texels);
        tile_changed(&state->tiles, tile);
    }
    return wears_snow || wears_ground;
}

static void soak(wlk_world *world, kept_tile *tile, float now) {
    tile_store *store = &trails_of(world)->tiles;
    const float gain = now - tile->shown.soak;
    if (fabsf(gain) >= LEAST_SOAKING || (gain != 0 && (now == 0 || now == 1))) {
        tile->shown.soak = now;
        tile_changed(store, tile);
        wlk_tile_disturb(world, tile, gain > 0 ? UINT32_MAX : 0);
    }
}

static wlk_point middle_of(const wlk_world *world, const kept_tile *tile) {
    const double side_m = TRAIL_TILE_SIDE * trail_settings_of(world)->texel_m;
    return (wlk_point){((double)tile->shown.column + 0.5) * side_m, (double)tile->height_m,
                       ((double)tile->shown.row + 0.5) * side_m};
}

// Returns whether its texels were worn.
static bool visit(visitor *round, kept_tile *tile) {
    wlk_world *world = round->world;
    trails_state *state = trails_of(world);
    const wlk_point middle = middle_of(world, tile);
    const ground_cover cover = wlk_known_cover_at(world, middle.x, middle.z);
    const bool has_waited = state->stepped_s > tile->seen_s;
    if (!has_waited && !state->has_skipped && cover.snow_water_mm == tile->snow_water_mm) {
        return false;
    }
    weathering weather = state->has_skipped ? skipped_at(world, middle.x, middle.z) : (weathering){0};
    if (has_waited) {
        add_stepped(round, middle.x, middle.z, state->stepped_s - tile->seen_s, &weather);
        tile->seen_s = state->stepped_s;
    }
    const bool is_roofed = wlk_trail_is_roofed(world, middle, false);
    gather_wear(tile, &weather, &cover, is_roofed);
    soak(world, tile, is_roofed ? 0 : wlk_trail_soak(world, tile->shown.is_sand, cover.soil_mm, cover.snow_depth_m));
    return apply_wear(state, tile, cover.snow_depth_m);
}

static void visit_or_drop(visitor *round, kept_tile *tile) {
    if (visit(round, tile) && wlk_tile_is_blank(tile)) {
        wlk_tile_drop(&trails_of(round->world)->tiles, tile);
    }
}

void wlk_trails_wear_some(wlk_world *world) {
    tile_store *store = &trails_of(world)->tiles;
    visitor round = {.world = world};
    for (int i = 0; i < VISITS_IN_A_ROUND && store->count > 0; i++) {
        kept_tile *tile = store->cursor ? store->cursor : store->back[BY_AGE];
        store->cursor = tile->before[BY_AGE];
        visit_or_drop(&round, tile);
        if (!store->cursor) {
            break;
        }
    }
    trim_spares(world);
}

void wlk_trails_wear_after_skip(wlk_world *world) {
    trails_state *state = trails_of(world);
    if (!state->has_skipped) {
        return;
    }
    visitor round = {.world = world};
    for (kept_tile *tile = state->tiles.front[BY_AGE]; tile;) {
        kept_tile *next = tile->after[BY_AGE];
        visit_or_drop(&round, tile);
        tile = next;
    }
    wlk_trails_finish_slumping(world);
    trim_spares(world);
    state->has_skipped = false;
    state->skipped = (weathering){0};
    memset(state->skipped_in_zones, 0, sizeof state->skipped_in_zones);
}

kept_tile *wlk_tile_claim(wlk_world *world, int64_t column, int64_t row) {
    trails_state *state = trails_of(world);
    tile_store *store = &state->tiles;
    kept_tile *tile = wlk_tile_find(store, column, row);
    if (tile) {
        (void)visit(&(visitor){.world = world}, tile);
        wlk_tile_renew(store, tile);
        return tile;
    }
    if (store->count >= trail_budget(world)) {
        wlk_tile_drop(store, store->front[BY_AGE]);
    }
    tile = wlk_tile_make(store, column, row);
    const wlk_point middle = middle_of(world, tile);
    const ground_cover cover = wlk_known_cover_at(world, middle.x, middle.z);
    tile->seen_s = state->stepped_s;
    tile->snow_depth_m = cover.snow_depth_m;
    tile->snow_water_mm = cover.snow_water_mm;
    return tile;
}
