#include "render/growth/seasons.h"

#include "base/maths.h"
#include "world/plant_look.h"

#include <math.h>
#include <welkin/history.h>

enum {
    MONTHS = 12
};

static const float EARLY_SUMMER = 3.7f; // in months since the start of spring; the tropics stay there
static const float EVERGREEN_DEG = 15, DECIDUOUS_DEG = 35;

typedef struct month_look {
    float fresh, ripe, dun; // of the turf
    float height, flowers;
} month_look;

// The middle of each month, from the first of spring.
static const month_look YEAR[MONTHS] = {
    {0.3f, 0, 0.55f, 0.55f, 0.05f}, {1, 0, 0.1f, 0.7f, 0.5f},   {0.8f, 0, 0, 0.9f, 1},
    {0.15f, 0.05f, 0, 1, 1},        {0, 0.4f, 0, 1, 0.7f},      {0, 1, 0.05f, 1, 0.35f},
    {0, 0.9f, 0.15f, 0.95f, 0.15f}, {0, 0.5f, 0.35f, 0.85f, 0}, {0, 0.3f, 0.7f, 0.7f, 0},
    {0, 0.2f, 0.95f, 0.6f, 0},      {0, 0.2f, 1, 0.55f, 0},     {0, 0.1f, 0.95f, 0.5f, 0},
};

// What each kind of field shows in those months: see crop_of().
static const char *const ROTATIONS[CROP_COUNT] = {
    "wggggggggwww", "wlgmgmgggwww", // pasture and silage
    "ppsLLLLRtppp",                 // maize
    "slLLlRtpssss",                 // wheat
    "wggmmgmggwww",                 // hay
    "sllRRttpssss",                 // barley
    "slYRtttttttp",                 // rape
    "tppppslllstt",                 // fallow, and then a catch crop
};

static const vec3 LUSH_GRASS = {0.066f, 0.089f, 0.037f};
static const vec3 THIN_GRASS = {0.095f, 0.106f, 0.051f};
static const vec3 DRY_GRASS = {0.168f, 0.146f, 0.09f};
static const vec3 FRESH_GRASS = {0.066f, 0.105f, 0.03f};
static const vec3 DUN_GRASS = {0.125f, 0.104f, 0.06f};
static const vec3 SUMMER_LEAF = {0.036f, 0.051f, 0.019f};
static const vec3 YOUNG_LEAF = {0.07f, 0.105f, 0.022f};

static vec4 crop_of(char stage) {
    switch (stage) {
    case 's': // shoots
        return (vec4){0.088f, 0.098f, 0.045f, 0.25f};
    case 'l': // in leaf
        return (vec4){0.058f, 0.085f, 0.032f, 0.7f};
    case 'L':
        return (vec4){0.05f, 0.074f, 0.03f, 1};
    case 'Y': // in flower
        return (vec4){0.22f, 0.2f, 0.025f, 1};
    case 'R': // ripe
        return (vec4){0.175f, 0.15f, 0.074f, 1};
    case 't': // stubble
        return (vec4){0.19f, 0.165f, 0.1f, 0.25f};
    case 'g': // grass
        return (vec4){0.07f, 0.093f, 0.037f, 0.5f};
    case 'm': // mown
        return (vec4){0.108f, 0.118f, 0.052f, 0.3f};
    case 'w': // winter grass
        return (vec4){0.092f, 0.096f, 0.044f, 0.3f};
    default: // ploughed
        return (vec4){0.122f, 0.1f, 0.066f, 0};
    }
}

static vec3 mixed(vec3 from, vec3 to, float share) {
    return (vec3){wlk_lerpf(from.x, to.x, share), wlk_lerpf(from.y, to.y, share), wlk_lerpf(from.z, to.z, share)};
}

static vec4 mixed_crops(vec4 from, vec4 to, float share) {
    const vec3 albedo = mixed((vec3){from.x, from.y, from.z}, (vec3){to.x, to.y, to.z}, share);
    return (vec4){albedo.x, albedo.y, albedo.z, wlk_lerpf(from.w, to.w, share)};
}

static month_look mixed_looks(month_look from, month_look to, float share) {
    return (month_look){wlk_lerpf(from.fresh, to.fresh, share), wlk_lerpf(from.ripe, to.ripe, share),
                        wlk_lerpf(from.dun, to.dun, share), wlk_lerpf(from.height, to.height, share),
                        wlk_lerpf(from.flowers, to.flowers, share)};
}

static month_look look_at(float months) {
    const float since = months + MONTHS - 0.5f;
    return mixed_looks(YEAR[(int)since % MONTHS], YEAR[((int)since + 1) % MONTHS], since - floorf(since));
}

static vec4 crop_at(const char *rotation, float months) {
    const float since = months + MONTHS - 0.5f;
    return mixed_crops(crop_of(rotation[(int)since % MONTHS]), crop_of(rotation[((int)since + 1) % MONTHS]),
                       wlk_smoothstepf(0.2f, 0.8f, since - floorf(since)));
}

struct growth_block wlk_growth_of(const wlk_world *world) {
    wlk_season season = {.size = sizeof season};
    wlk_place place = {.size = sizeof place};
    (void)wlk_world_season(world, &season);
    (void)wlk_world_place(world, &place);
    double seed = 1;
    (void)wlk_settings_get_number(wlk_world_settings(world), "seed", &seed);
    const wlk_plant_look *set = wlk_plant_look_of(world);
    const float seasonal = wlk_smoothstepf(EVERGREEN_DEG, DECIDUOUS_DEG, fabsf((float)place.latitude_deg));
    const float months = 3 * ((float)(season.name - WLK_SEASON_SPRING) + season.progress);
    const month_look now = mixed_looks(look_at(EARLY_SUMMER), look_at(months), seasonal);
    struct growth_block block = {
        .lush_grass = mixed(mixed(LUSH_GRASS, FRESH_GRASS, now.fresh), DUN_GRASS, 0.62f * now.dun),
        .thin_grass = mixed(mixed(THIN_GRASS, FRESH_GRASS, 0.5f * now.fresh), DUN_GRASS, 0.75f * now.dun),
        .dry_grass = mixed(mixed(DRY_GRASS, THIN_GRASS, 0.4f * now.fresh), DUN_GRASS, 0.5f * now.dun),
        .ripeness = 0.15f * now.ripe,
        .flowers = now.flowers * (float)set->flowers,
        .grass_height = now.height * (float)set->grass_height,
        .broadleaf = mixed(SUMMER_LEAF, YOUNG_LEAF, now.fresh),
        .autumn_color = season.autumn_color,
        .leaf_fall = season.leaf_fall,
        .forest = (float)set->forest,
        .tree_distance_m = (float)set->tree_distance_m,
        .shrubs = (float)set->shrubs,
        .fields_key = (uint32_t)((uint64_t)seed - 1) << 8,
    };
    for (int i = 0; i < CROP_COUNT; i++) {
        block.crops[i] = mixed_crops(crop_at(ROTATIONS[i], EARLY_SUMMER), crop_at(ROTATIONS[i], months), seasonal);
    }
    return block;
}
