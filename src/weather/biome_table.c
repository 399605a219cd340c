#include "weather/biome_table.h"

#include "base/maths.h"
#include "base/ranges.h"
#include "weather/blend.h"
#include "weather/humidity.h"
#include "weather/quantities.h"

#include <string.h>

#define LARGEST_WEIGHT 1e9f
#define LARGEST_SCALE 100.0f
#define COLDEST_C (-100.0f)
#define WARMEST_C 70.0f
#define SNOWY_C (-2.0f) // below the temperature at which all precipitation is snow

// clang-format off
#define DRY {"clear", 5}, {"cloudy", 4}
#define DULL {"overcast", 2}, {"mist", 2}, {"fog", 2}
#define RAINS {"rain", 2}, {"heavy_rain", 1}
#define SNOWS {"light_snow", 2}, {"snow", 1}
#define BIOME(name, coldest, warmest, base, depth, ...)                                                                \
    {name, {sizeof(wlk_biome), WLK_COUNT_OF(((wlk_biome_choice[]){__VA_ARGS__})), {__VA_ARGS__},                       \
            coldest, warmest, base, depth}}

// Round figures. Dry air lifts a desert's clouds; among mountains they lie low and are pushed up deep.
static const wlk_named_biome BUILT_IN[] = {
    //                        coldest      warmest  base  depth
    BIOME("none",                   0,           0,    1,     1, DRY, DULL),
    BIOME("desert",                28,   WARMEST_C, 2.5f,  0.7f, DRY),
    BIOME("grassy_plains",          0,           0,    1,     1, DRY, DULL, RAINS),
    BIOME("rocky_mountains",        0,           0, 0.7f,  1.3f, DRY, DULL, RAINS),
    BIOME("snowy_plains",   COLDEST_C,     SNOWY_C, 0.8f,  0.8f, DRY, DULL, SNOWS),
    BIOME("snowy_mountains", COLDEST_C, 3 * SNOWY_C, 0.6f,  1.1f, DRY, DULL, SNOWS),
};
// clang-format on

static wlk_status check_range(const char *name, float value, float least, float most) {
    return wlk_check_ranges("the biome's ", &(wlk_ranged){name, (double)value, (double)least, (double)most}, 1);
}

static float total_weight(const wlk_biome *biome) {
    float total = 0.0f;
    for (uint32_t i = 0; i < biome->choice_count; i++) {
        total += biome->choices[i].weight;
    }
    return total;
}

static wlk_status check_choice(const wlk_world *world, const wlk_biome_choice *choice) {
    if (!memchr(choice->preset, '\0', sizeof choice->preset)) {
        return wlk_fail(WLK_INVALID, "a preset's name in the biome has no terminator");
    }
    const wlk_status status = wlk_preset_get(world, choice->preset, &(wlk_weather){.size = sizeof(wlk_weather)});
    return status == WLK_OK ? check_range("weight", choice->weight, 0.0f, LARGEST_WEIGHT) : status;
}

wlk_status wlk_biome_check(const wlk_world *world, const wlk_biome *biome) {
    wlk_status status = check_range("choice_count", (float)biome->choice_count, 1, WLK_MOST_BIOME_CHOICES);
    for (uint32_t i = 0; status == WLK_OK && i < biome->choice_count; i++) {
        status = check_choice(world, &biome->choices[i]);
    }
    if (status == WLK_OK && total_weight(biome) == 0.0f) {
        return wlk_fail(WLK_INVALID, "the biome's weights are all 0: give one preset a chance");
    }
    status = status ? status : check_range("coldest_c", biome->coldest_c, COLDEST_C, WARMEST_C);
    status = status ? status : check_range("warmest_c", biome->warmest_c, biome->coldest_c, WARMEST_C);
    status = status ? status : check_range("cloud_base_scale", biome->cloud_base_scale, 0.0f, LARGEST_SCALE);
    return status ? status : check_range("cloud_depth_scale", biome->cloud_depth_scale, 0.0f, LARGEST_SCALE);
}

// The biomes' system checks what is read, since that takes the world's presets.
static void transfer(wlk_archive *archive, void *entry) {
    wlk_biome *biome = &((wlk_named_biome *)entry)->biome;
    if (wlk_reading(archive)) {
        biome->size = sizeof *biome;
    }
    wlk_archive_u32(archive, &biome->choice_count, WLK_MOST_BIOME_CHOICES);
    for (uint32_t i = 0; i < biome->choice_count && archive->status == WLK_OK; i++) {
        wlk_archive_text(archive, biome->choices[i].preset, sizeof biome->choices[i].preset);
        wlk_archive_floats(archive, &biome->choices[i].weight, 1);
    }
    wlk_archive_floats(archive, &biome->coldest_c, 1);
    wlk_archive_floats(archive, &biome->warmest_c, 1);
    wlk_archive_floats(archive, &biome->cloud_base_scale, 1);
    wlk_archive_floats(archive, &biome->cloud_depth_scale, 1);
}

const wlk_catalogue_kind wlk_biome_kind = {"biome", sizeof(wlk_named_biome), BUILT_IN, WLK_COUNT_OF(BUILT_IN),
                                           transfer};

const char *wlk_biome_draw(const wlk_biome *biome, float lot) {
    const char *drawn = NULL;
    float rest = lot * total_weight(biome);
    for (uint32_t i = 0; i < biome->choice_count && rest >= 0.0f; i++) {
        drawn = biome->choices[i].weight > 0.0f ? biome->choices[i].preset : drawn;
        rest -= biome->choices[i].weight;
    }
    return drawn;
}

// The relative humidity stays, so that fog is still saturated.
static void temper(wlk_weather *weather, const wlk_biome *biome) {
    const float temperature_c = wlk_clampf(weather->temperature_c, biome->coldest_c, biome->warmest_c);
    if ((biome->coldest_c != 0.0f || biome->warmest_c != 0.0f) && temperature_c != weather->temperature_c) {
        weather->temperature_c = temperature_c;
        weather->dew_point_c = wlk_dew_point_c(temperature_c, weather->humidity);
        weather->snow_fraction = snow_share(temperature_c) * (1.0f - weather->hail_fraction);
    }
}

wlk_weather wlk_biome_weather(const wlk_world *world, const wlk_biome *biome, const char *preset) {
    wlk_weather weather = {.size = sizeof weather};
    wlk_preset_get(world, preset, &weather); // it was checked, and no preset is ever taken away
    temper(&weather, biome);
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        weather.layers[i].base_m *= biome->cloud_base_scale > 0.0f ? biome->cloud_base_scale : 1.0f;
        weather.layers[i].depth_m *= biome->cloud_depth_scale > 0.0f ? biome->cloud_depth_scale : 1.0f;
    }
    wlk_weather_limit(&weather);
    return weather;
}
