// The light at a point, followed down from space: through the clear air, the clouds and the fog, and past the land.
#include "astro/constants.h"
#include "astro/daylight.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/terrain.h"
#include "weather/clouds/cirrus.h"
#include "weather/clouds/clouds.h"
#include "weather/clouds/cover.h"
#include "weather/clouds/mean.h"
#include "weather/clouds/phase.h"
#include "weather/clouds/shadow.h"
#include "weather/volumes/survey.h"
#include "world/land_shadow.h"
#include "world/sight_point.h"

#include <welkin/sight.h>
#include <welkin/zone.h>

static const float GROUND_ALBEDO = 0.1f;  // a round figure for fields and woods
static const float SHADOW_BLUR_M = 27.0f; // a texel of the picture's shadows at `high`

// Ozone's optical depth for the eye, and the heights between which it lies; round figures.
static const double OZONE_DEPTH = 0.025;
static const double OZONE_BASE_M = 8000;
static const double OZONE_TOP_M = 38000;

// The shares of what they scatter that clean air and haze send on down; round figures.
static const double CLEAN_FORWARD = 0.5;
static const double HAZE_FORWARD = 0.85;
static const wlk_clear_depths STANDARD_AIR = {.clean = 0.106f,
                                              .haze = 0.092f}; // under which wlk_clear_light_of() holds

// The clear sky over one place.
typedef struct clear_sky {
    wlk_extinction air;
    double floor_m; // of the horizon
    wlk_luminary light;
    float sky_lux;  // under the standard air
    float sky_rise; // of whatever lights the sky
} clear_sky;

// Lux normal to the beam, and on a level surface from everywhere else.
typedef struct light_pair {
    float beam, diffuse;
} light_pair;

// The beam's path through the air, over that straight up (Rozenberg's formula).
static double air_mass(double rise) {
    return 1 / (rise + 0.025 * wlk_exp(-11 * rise));
}

static double depth_of(wlk_clear_depths above, double height_m) {
    return (double)(above.clean + above.haze) + OZONE_DEPTH * wlk_smoothstep(OZONE_TOP_M, OZONE_BASE_M, height_m);
}

// A beam from below the level has come through its lowest point: a whole level path, less what lies behind the eye.
static float beam_lux(const clear_sky *sky, double height_m, wlk_clear_depths above) {
    const double rise = (double)sky->light.direction.y;
    const double earth_m = (double)EARTH_RADIUS_M;
    const double altitude_m = wlk_max(height_m - sky->floor_m, 0);
    const double radius_m = earth_m + altitude_m;
    const double horizon = -sqrt(altitude_m * (earth_m + radius_m)) / radius_m;
    const double risen = wlk_smoothstep(-(double)sky->light.radius, (double)sky->light.radius, rise - horizon);
    if (risen == 0) {
        return 0;
    }
    double depth = air_mass(fabs(rise)) * depth_of(above, height_m);
    if (rise < 0) {
        const double grazed_m = sky->floor_m + wlk_max(radius_m * sqrt(1 - rise * rise) - earth_m, 0);
        const double lowest_m = wlk_min(grazed_m, height_m);
        depth = 2 * air_mass(0) * depth_of(wlk_clear_air_above(&sky->air, lowest_m), lowest_m) - depth;
    }
    return SUN_LUX * sky->light.strength * (float)(risen * wlk_exp(-depth));
}

static double scattered_down(wlk_clear_depths above, double mass) {
    return 1 - wlk_exp(-mass * (CLEAN_FORWARD * (double)above.clean + HAZE_FORWARD * (double)above.haze));
}

static light_pair clear_light_at(const clear_sky *sky, double height_m, wlk_clear_depths above) {
    const double mass = air_mass((double)sky->sky_rise);
    const float gain = (float)(scattered_down(above, mass) / scattered_down(STANDARD_AIR, mass));
    return (light_pair){beam_lux(sky, height_m, above), wlk_maxf(gain * sky->sky_lux, WLK_STARLIGHT_LUX)};
}

static clear_sky clear_sky_of(const wlk_world *world, const wlk_luminaries *luminaries, const wlk_weather *weather,
                              float floor_m) {
    const wlk_clear_light standard = wlk_clear_light_of(world, luminaries);
    clear_sky sky = {.air = extinction_at_tick(world, weather),
                     .floor_m = (double)floor_m,
                     .light = luminaries->by_moon ? luminaries->moon : luminaries->sun,
                     .sky_lux = standard.lux - standard.beam_lux};
    sky.light.strength *= luminaries->beam_fade;
    sky.sky_rise = luminaries->beam_fade * wlk_maxf(sky.light.direction.y, 0);
    return sky;
}

// What the clouds over a point let through.
typedef struct cloud_shade {
    cloud_optics around; // in the neighbourhood, whose light fills the sky and the fog
    float shadow;        // of the beam, at the point itself
    double height_m;     // at which the clear day's light meets them
} cloud_shade;

// The part of a layer that is over a point which is `under` its mean top by so much, and has this shadow. Light falls
// off evenly through a slab. Near its top the point's own cloud decides what is diffuse, and at its base all of them.
static cloud_optics optics_over(const cloud_layer *layer, float rise, float under, float shadow) {
    const cloud_optics whole = wlk_cloud_optics(layer, rise);
    if (under == 1) {
        return whole;
    }
    const float direct = wlk_lerpf(shadow, whole.direct, under * under);
    const float all = wlk_lerpf(1, whole.direct + whole.diffuse, under);
    const float diffuse = wlk_lerpf((1 - shadow) * all, whole.diffuse, under * under);
    return (cloud_optics){direct, diffuse, wlk_lerpf(1, whole.sky, under)};
}

static cloud_shade shade_at(const wlk_world *world, const wlk_weather *weather, wlk_point position,
                            const clear_sky *clear) {
    const cloud_tables *tables = wlk_clouds_tables(world);
    const wlk_point origin = {position.x, (double)clear->air.place_m, position.z};
    const cloud_sky sky = wlk_local_sky(world, weather, clear->air.drift, origin);
    const vec3 toward = wlk_cloud_shadow_direction(clear->light.direction);
    const float height_m = (float)position.y;
    cloud_shade shade = {.around = {.direct = 1, .sky = 1}, .shadow = 1, .height_m = position.y};
    const cirrus_sky cirrus = wlk_cirrus_sky(tables, weather, clear->air.drift, origin);
    if (height_m < cirrus.height_m) {
        shade.around = wlk_cirrus_optics(&cirrus, toward.y);
        shade.shadow = wlk_cirrus_beam(&cirrus, height_m, toward);
    }
    shade.around = cloud_optics_stacked(shade.around, wlk_bodies_optics(world, position, toward.y));
    shade.shadow *= wlk_bodies_shadow(world, position, toward);
    for (uint32_t i = sky.count; i-- > 0;) {
        const cloud_layer *layer = &sky.layers[i];
        const float under = wlk_clampf(1 - (height_m - layer->base_m) / layer->thickness_m, 0, 1);
        const float shadow = tables ? wlk_cloud_shadow(tables, &sky, i, height_m, toward, SHADOW_BLUR_M)
                                    : wlk_cloud_mean_beam(layer, toward.y, under);
        shade.around = cloud_optics_stacked(shade.around, optics_over(layer, toward.y, under, shadow));
        shade.shadow *= shadow;
        shade.height_m = wlk_max(position.y, (double)(layer->base_m + 0.5f * layer->thickness_m));
    }
    return shade;
}

// The diffuse light under the clouds: the sky in their gaps, what they pass on, and what they send back down.
static float diffuse_lux(const clear_sky *sky, const cloud_shade *shade, light_pair clear, float town_lux) {
    const cloud_optics clouds = shade->around;
    if (clouds.direct == 1) {
        return clear.diffuse;
    }
    const light_pair top = clear_light_at(sky, shade->height_m, wlk_clear_air_above(&sky->air, shade->height_m));
    const float top_beam_lux = top.beam * wlk_maxf(sky->light.direction.y, 0);
    const float gaps = wlk_minf(clouds.direct, clouds.sky);
    const float passed = clouds.diffuse * top_beam_lux + (clouds.sky - gaps) * top.diffuse;
    const float rising = town_lux + GROUND_ALBEDO * (clouds.direct * top_beam_lux + gaps * top.diffuse);
    const float albedo = 1 - clouds.sky;
    return gaps * clear.diffuse + (passed + albedo * rising) / (1 - albedo * GROUND_ALBEDO);
}

// A low beam is scattered near the fog's top, and more of it escapes than of diffuse light.
static cloud_optics fog_optics(const fog_model *fog, float height_m, float rise) {
    const float direct = wlk_fog_beam_transmission(fog, height_m, rise);
    const float sky = wlk_fog_diffuse_transmission(fog, height_m);
    const float slanted = wlk_fog_depth_above(fog, height_m) * fog_slant(rise);
    const float all = slab_flux(sky, 0, rise, exponential(-(1 - FOG_ASYMMETRY * FOG_ASYMMETRY) * slanted));
    return (cloud_optics){direct, wlk_maxf(all - direct, 0), sky};
}

static wlk_illumination illuminate(const wlk_world *world, const wlk_weather *weather, wlk_point position) {
    height_grid land;
    wlk_terrain_grid(world, &land);
    const wlk_luminaries luminaries = wlk_luminaries_at_tick(world);
    const clear_sky sky = clear_sky_of(world, &luminaries, weather, land.lowest_m);
    const vec3 toward = sky.light.direction;
    const float rise = wlk_maxf(toward.y, 0);

    position.y = wlk_max(position.y, sky.floor_m);
    const wlk_clear_depths above = wlk_clear_air_above(&sky.air, position.y);
    const light_pair clear = clear_light_at(&sky, position.y, above);
    const cloud_shade shade = shade_at(world, weather, position, &sky);
    const cloud_optics fog = fog_optics(&sky.air.model, (float)position.y, rise);

    const float scattered_lux = fog.sky * diffuse_lux(&sky, &shade, clear, wlk_town_lux(world)) +
                                fog.diffuse * shade.around.direct * clear.beam * rise;
    const float open_lux = clear.beam * shade.shadow * fog.direct;
    const float beam = open_lux > 0 ? open_lux * wlk_land_shadow(&land, position, &sky.light) : 0;
    return (wlk_illumination){.size = sizeof(wlk_illumination),
                              .by_moon = luminaries.by_moon,
                              .lux = beam * rise + scattered_lux,
                              .beam_lux = beam,
                              .cloud_shadow = shade.shadow,
                              .direction = {toward.x, toward.y, toward.z}};
}

wlk_status wlk_illumination_at(const wlk_world *world, wlk_point position, wlk_illumination *illumination) {
    const wlk_status status = wlk_check_position(world, position, "light");
    if (status != WLK_OK) {
        return status;
    }
    wlk_weather weather = {.size = sizeof weather};
    (void)wlk_weather_at(world, position.x, position.z, &weather); // it refuses only what is refused above
    const wlk_illumination found = illuminate(world, &weather, point_in_sight(position));
    return WLK_WRITE_SIZED(wlk_illumination, illumination, &found);
}
