#include "world/shafts.h"

#include "base/maths.h"
#include "ground/makeup/makeup.h"
#include "weather/fog/shafts.h"
#include "weather/regional.h"

#include <float.h>

// Round figures.
#define FARTHEST_LEAN 0.3f // in the cell's radii, at its base: the shaft still hangs from the cloud
#define SHORTEST_FALL_M 200.0f

_Static_assert(MOST_SHAFTS >= WLK_MOST_STORM_CELLS, "every cell may rain");

// The cell leaves its drops behind, and the wind beneath it carries them on.
static vec2 lean_of(const wlk_storm_cell *cell, vec2 wind_ms, float fall_ms, float fall_m) {
    const vec2 free = {(cell->velocity_ms[0] - wind_ms.x) / fall_ms, (cell->velocity_ms[1] - wind_ms.y) / fall_ms};
    const float steepest = FARTHEST_LEAN * cell->radius_m / wlk_maxf(fall_m, SHORTEST_FALL_M);
    const float held = steepest / sqrtf(steepest * steepest + free.x * free.x + free.y * free.y);
    return (vec2){held * free.x, held * free.y};
}

static rain_shaft shaft_of(const wlk_world *world, const wlk_storm_cell *cell, vec2 wind_ms, float snow_fraction) {
    const double ground_m = wlk_smooth_ground_m(world, cell->center_m[0], cell->center_m[1]);
    const float snow = wlk_minf(snow_fraction, 1 - cell->hail_fraction);
    const float rain_per_m = falling_per_m(RAIN_PER_M, 0, cell->precipitation_mm_h * (1 - snow));
    const float snow_per_m = SNOW_PER_M * cell->precipitation_mm_h * snow;
    const float hail_per_m = rain_per_m * cell->hail_fraction / wlk_maxf(1 - snow, 1e-6f);
    const float fall_ms = wlk_lerpf(wlk_lerpf(RAIN_FALL_MS, HAIL_FALL_MS, cell->hail_fraction), SNOW_FALL_MS, snow);
    return (rain_shaft){
        .foot_m = {(float)cell->center_m[0], (float)cell->center_m[1]},
        .lean = lean_of(cell, wind_ms, fall_ms, cell->base_m - (float)ground_m),
        .ground_m = (float)ground_m,
        .base_m = cell->base_m,
        .per_radius_m = 1 / (SHAFT_SHARE * cell->radius_m),
        .frozen = (hail_per_m + snow_per_m) / (rain_per_m + snow_per_m),
        .rain_per_m = rain_per_m,
        .snow_per_m = snow_per_m,
        .pattern = unit_of_bits(hash_bits((uint32_t)cell->id)),
        .snowy = snow,
    };
}

void wlk_find_shafts(const wlk_world *world, wlk_instant instant, wlk_shaft_list *list) {
    wlk_storm_cell cells[WLK_MOST_STORM_CELLS];
    const uint32_t count = wlk_storm_cells(world, instant, cells);
    list->count = 0;
    list->top_m = -FLT_MAX;
    if (count == 0) {
        return;
    }
    const wlk_weather *weather = wlk_weather_of(world);
    const float from = wlk_radiansf(weather->wind_from_deg);
    const vec2 wind_ms = {-weather->wind_speed_ms * wlk_sinf(from), weather->wind_speed_ms * wlk_cosf(from)};
    for (const wlk_storm_cell *cell = cells; cell < cells + count; cell++) {
        if (cell->precipitation_mm_h > FAINTEST_MM_H && cell->radius_m > 1) {
            list->shafts[list->count++] = shaft_of(world, cell, wind_ms, weather->snow_fraction);
            list->top_m = wlk_maxf(list->top_m, cell->base_m + SHAFT_FADE_M);
        }
    }
}

static void refresh(wlk_world *world) {
    wlk_find_shafts(world, WLK_AT_TICK, wlk_system_state(world, &wlk_showers_system));
}

const wlk_system wlk_shafts_system = {.refresh = refresh};
