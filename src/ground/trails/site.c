// What lies at a place, from shared state alone.
#include "base/maths.h"
#include "ground/makeup/makeup.h"
#include "ground/mantle/mantle.h"
#include "ground/paths/paths.h"
#include "ground/shelter/blockers.h"
#include "ground/trails/state.h"

#include <welkin/terrain.h>

static const float DAMP_MM = 2, SOAKED_MM = 30; // of water in the soil
static const float FIRMING_SNOW_M = 0.05f;      // the ground under snow is mostly frozen
static const float PATH_SNOW_SHARE = 0.1f;
static const float EARTH_PATH_LOOSE_M = 0.05f;
static const double TOUCHING_M = 0.1;
static const double TUNNEL_M = 1; // a sole so far under the top of a voxel ground is in one
static const double LIFT_M = 0.05;
static const float TALLEST_BURIED_M = 0.5f; // a pavement under the snow is no roof
static const double SKY_M = 1e4;
static const double LEAST_HEADROOM_M = 1.5;
static const double TALLEST_VEHICLE_M = 4.5;

float wlk_trail_soak(const wlk_world *world, bool is_sand, float soil_mm, float snow_depth_m) {
    const float soak =
        wlk_smoothstepf(DAMP_MM, SOAKED_MM, soil_mm) * (1 - wlk_smoothstepf(0, FIRMING_SNOW_M, snow_depth_m));
    return wlk_minf(soak, 1) * (is_sand ? 1 : (float)trail_settings_of(world)->mud);
}

bool wlk_trail_is_roofed(const wlk_world *world, wlk_point ground, bool is_vehicle) {
    if (wlk_blockers_of(world)->count == 0) {
        return false;
    }
    wlk_point from = {ground.x, ground.y + LIFT_M, ground.z};
    if (is_vehicle && wlk_blockers_bar(world, from, (wlk_point){ground.x, ground.y + LEAST_HEADROOM_M, ground.z})) {
        from.y = ground.y + TALLEST_VEHICLE_M;
    } else {
        from.y += (double)wlk_minf(wlk_known_cover_at(world, ground.x, ground.z).snow_depth_m, TALLEST_BURIED_M);
    }
    return wlk_blockers_bar(world, from, (wlk_point){ground.x, ground.y + SKY_M, ground.z});
}

bool wlk_trail_is_touched(const wlk_world *world, wlk_point sole, const stance *at) {
    double ground_m = (double)at->height_m;
    if (at->on == ON_TERRAIN) {
        (void)wlk_ground_height_at(world, sole.x, sole.z, &ground_m);
    }
    const double over_m = sole.y - ground_m;
    if (over_m < -TUNNEL_M && at->on == ON_TERRAIN) {
        return !wlk_blockers_bury(world, sole);
    }
    return over_m <= TOUCHING_M ||
           over_m <= TOUCHING_M + (double)wlk_known_cover_at(world, sole.x, sole.z).snow_depth_m;
}

static trail_site bare_site(const wlk_world *world, double x, double z, const stance *at) {
    if (at->on != ON_TERRAIN) {
        return (trail_site){at->on == ON_HOST_SAND ? WLK_TRAIL_SAND : WLK_TRAIL_SOIL, at->height_m, TRAIL_LOOSE_LAYER_M,
                            .is_hosted = true};
    }
    const ground_makeup makeup = wlk_makeup_at(world, x, z);
    trail_site site = {makeup.scree > 0.5f ? WLK_TRAIL_ROCK : WLK_TRAIL_SOIL,
                       wlk_clampf(makeup.height_m, -TRAIL_HIGHEST_M, TRAIL_HIGHEST_M), .loose_m = makeup.loose_m};
    site.ground = makeup.sand > 0.5f ? WLK_TRAIL_SAND : site.ground;
    site.ground = makeup.rock > 0.5f ? WLK_TRAIL_ROCK : site.ground;
    return site;
}

static void lay_path(const wlk_world *world, double x, double z, trail_site *site) {
    const path_network *network = wlk_paths_of(world);
    leg nearest;
    if (network->routes.count == 0 ||
        wlk_path_index_find(&network->index, &network->routes, (path_point){x, z}, &nearest) > 0) {
        return;
    }
    const wlk_path_kind kind = network->routes.all[nearest.route].kind;
    site->snow_m *= PATH_SNOW_SHARE;
    site->is_packed_under = kind == WLK_PATH_SNOW_TRACK && site->snow_m > 0;
    site->loose_m = wlk_minf(site->loose_m, EARTH_PATH_LOOSE_M);
    if (kind == WLK_PATH_GRAVEL || kind == WLK_PATH_STONE || site->is_packed_under) {
        site->ground = WLK_TRAIL_ROCK;
    }
}

trail_site wlk_trail_site(const wlk_world *world, double x, double z, const stance *at, bool is_vehicle) {
    trail_site site = bare_site(world, x, z, at);
    if (!wlk_trail_is_roofed(world, (wlk_point){x, (double)site.height_m, z}, is_vehicle)) {
        const ground_cover cover = wlk_known_cover_at(world, x, z);
        site.soak = wlk_trail_soak(world, site.ground == WLK_TRAIL_SAND, cover.soil_mm, cover.snow_depth_m);
        site.snow_m = cover.snow_depth_m;
        site.snow_density_kg_m3 = cover.snow_depth_m > 0 ? cover.snow_water_mm / cover.snow_depth_m : 0;
    }
    lay_path(world, x, z, &site);
    return site;
}
