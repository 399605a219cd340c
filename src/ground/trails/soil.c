// Bekker's relation: a plate of width b sinks to z under a pressure of (kc / b + kphi) z^n.
#include "ground/trails/soil.h"

#include "base/maths.h"
#include "base/quick.h"

typedef struct bekker_soil {
    float n;
    float kc, kphi; // kN/m^(n+1) and kN/m^(n+2)
} bekker_soil;

// From the table of terrain values in Wong, Theory of Ground Vehicles. The soil is a sandy loam, with 15% of
// moisture and with 32%.
static const bekker_soil DRY_SAND = {1.1f, 0.99f, 1528.43f};
static const bekker_soil SANDY_LOAM = {0.7f, 5.27f, 1515.04f};
static const bekker_soil SNOW = {1.6f, 4.37f, 196.72f};
static const bekker_soil MUD = {0.5f, 0.77f, 51.91f};

static const float PACKED_SNOW_KG_M3 = 500;
static const float MUD_RIM_SHARE = 0.15f;
static const float DRY_SAND_REPOSE = 0.6745f;    // 34 degrees
static const float SOAKED_SAND_REPOSE = 0.1763f; // 10
static const float MUD_REPOSE = 1.9626f;         // 63
static const float LEAST_SLUMPING_SOAK = 0.25f;

// The logarithm of the sinkage in metres. Whatever its outline, a sole bears on the ellipse within its half extents.
static float log_sinkage(const bekker_soil *soil, float across_m, float along_m, float load_n) {
    const float pressure_kpa = 0.001f * load_n / (WLK_PI_F * across_m * along_m);
    const float modulus = soil->kc / (2 * least(across_m, along_m)) + soil->kphi;
    return logarithm(most(pressure_kpa / modulus, 1e-12f)) / soil->n;
}

static float depth_from(float log_m, float deepest_m) {
    return least(exponential(least(log_m, 0)), deepest_m);
}

sinkage wlk_sinkage(const trail_site *site, const float half_extents_m[2], float load_n) {
    sinkage found = {0};
    const float snow_layer_m = least(site->snow_m, TRAIL_LOOSE_LAYER_M);
    if (snow_layer_m > 0) {
        const float room_m = snow_layer_m * saturated(1 - site->snow_density_kg_m3 / PACKED_SNOW_KG_M3);
        found.snow_m = depth_from(log_sinkage(&SNOW, half_extents_m[0], half_extents_m[1], load_n), room_m);
    }
    const float layer_m = least(site->loose_m, TRAIL_LOOSE_LAYER_M - snow_layer_m);
    if (site->ground == WLK_TRAIL_ROCK || layer_m <= 0) {
        return found;
    }
    // The snow that is left under the sole spreads its load, by one part sideways in two down.
    const float across_m = half_extents_m[0] + 0.5f * (snow_layer_m - found.snow_m);
    const float along_m = half_extents_m[1] + 0.5f * (snow_layer_m - found.snow_m);
    float log_m = log_sinkage(site->ground == WLK_TRAIL_SAND ? &DRY_SAND : &SANDY_LOAM, across_m, along_m, load_n);
    if (site->ground == WLK_TRAIL_SOIL && site->soak > 0) {
        log_m = wlk_lerpf(log_m, most(log_m, log_sinkage(&MUD, across_m, along_m, load_n)), site->soak);
    }
    found.ground_m = depth_from(log_m, layer_m);
    return found;
}

float wlk_rim_share(const trail_site *site) {
    return site->ground == WLK_TRAIL_SAND ? 1 : MUD_RIM_SHARE * site->soak;
}

float wlk_repose(bool is_sand, float soak) {
    if (is_sand) {
        return wlk_lerpf(DRY_SAND_REPOSE, SOAKED_SAND_REPOSE, soak);
    }
    return soak >= LEAST_SLUMPING_SOAK ? MUD_REPOSE / soak : 0;
}
