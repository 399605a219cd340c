#include "world/plant_look.h"

#include "base/maths.h"
#include "base/system.h"
#include "ground/terrain.h"

#include <string.h>
#include <welkin/climate.h>
#include <welkin/weather.h>

#define PART(name) "plants." #name, offsetof(wlk_plant_look, name), WLK_SETTING_NUMBER

static const wlk_setting SETTINGS[] = {
    {PART(forest), "1", "How much is wooded: 0 for no tree, 1 for what the land suggests, 2 for all that can be",
     .max = 2},
    {PART(tree_distance_m), "250", "Painted trees thin out about this far from the eye, and a quarter as far below it",
     .unit = "m", .max = 1e4},
    {PART(shrubs), "1", "A factor for the number of shrubs", .max = 2},
    {PART(grass_height), "1", "A factor for the height of grass and crops; 0 leaves the turf flat", .max = 2},
    {PART(flowers), "1", "A factor for the flowers of the season", .max = 2},
};

const wlk_system wlk_plant_look_system = {WLK_SYSTEM_SETTINGS(SETTINGS, wlk_plant_look), .local = true};

const wlk_plant_look *wlk_plant_look_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_plant_look_system);
}

// After de Martonne's index: the year's precipitation over its mean temperature plus 10 degrees.
static float aridity_of(const wlk_climate *climate) {
    const float DESERT = 4;
    const float FARMLAND = 28;
    const float RAIN_FOREST = 70;
    float precipitation_mm = 0;
    float warmth_c = 10;
    for (int month = 0; month < WLK_MONTHS; month++) {
        precipitation_mm += climate->months[month].precipitation_mm;
        warmth_c += climate->months[month].temperature_c / WLK_MONTHS;
    }
    const float index = precipitation_mm / wlk_maxf(warmth_c, 6);
    return wlk_lerpf(1, 0.28f, wlk_smoothstepf(DESERT, FARMLAND, index)) -
           0.1f * wlk_smoothstepf(FARMLAND, RAIN_FOREST, index);
}

float wlk_sandy_share(const wlk_world *world) {
    enum {
        SAMPLES = 61
    };
    height_grid grid;
    (void)wlk_terrain_grid(world, &grid);
    const uint8_t *sandy = wlk_terrain_layers(world).sandy;
    const size_t cells = (size_t)grid.width * grid.height;
    uint32_t sum = 0;
    for (size_t i = 0; sandy && cells > 0 && i < SAMPLES; i++) {
        sum += sandy[cells * i / SAMPLES];
    }
    return (float)sum / (SAMPLES * UINT8_MAX);
}

static bool is_sandy(const wlk_world *world) {
    return wlk_sandy_share(world) > 0.5f;
}

float wlk_climate_aridity(const wlk_world *world) {
    char name[WLK_SETTING_TEXT_BYTES] = "";
    wlk_climate climate = {.size = sizeof climate};
    (void)wlk_settings_get(wlk_world_settings(world), "weather.climate", name);
    (void)wlk_climate_get(world, name, &climate);
    return is_sandy(world) ? 1 : aridity_of(&climate);
}

bool wlk_aridity_is_known(const wlk_world *world) {
    char name[WLK_SETTING_TEXT_BYTES] = "";
    wlk_outlook outlook = {.size = sizeof outlook};
    (void)wlk_settings_get(wlk_world_settings(world), "weather.climate", name);
    (void)wlk_world_outlook(world, &outlook);
    return is_sandy(world) || strcmp(name, wlk_climate_name(NULL, 0)) != 0 ||
           (outlook.source == WLK_SOURCE_CLIMATE && !outlook.forced);
}
