#include "render/camera/exposure.h"

#include <math.h>

#include "astro/daylight.h"
#include "base/maths.h"
#include "ground/terrain.h"
#include "render/air/beam.h"
#include "world/land_shadow.h"
#include "world/picture.h"

#define NOON_LUX 120000.0f
#define NOON_WHITE_CD_M2 27000.0f // sunlit cloud; the tone map takes this as 1
#define SUNSET_LUX 850.0f

// The share of each lost stop of light that the exposure makes up. It is least while the sun sinks, since what faces
// the sun, and the sky beside it, dim far less than level ground does.
#define DAY_ADAPTATION 0.56f
#define TWILIGHT_ADAPTATION 0.9f
#define NIGHT_ADAPTATION 0.59f
#define GLOOM_ADAPTATION 0.35f
#define DEEP_GLOOM_ADAPTATION 0.72f // by day, of what is lost beyond a plain overcast
#define SHADE_ADAPTATION 0.6f       // in the shadow of the land
#define OVERCAST_GLOOM 0.25f
#define NIGHTFALL_LUX 0.08f

// What a lux of each light counts for in the meter, chosen by eye. The eye is held by the bright sky: twilight's lux
// all come from there, and the moon's mostly do not.
#define MOONBEAM_WEIGHT 0.22f
#define VEILED_MOON_WEIGHT 3.0f // cloud and fog put it all into the sky, which must not look like a dull day's
#define ARCH_WEIGHT 1.1f        // beyond twilight's own 1
#define TOWN_WEIGHT 3.0f        // the eye has the town's lamps in view too

#define ARCH_FORMED_DEG (-7.0f)
#define CLEAR_TOWN_SHARE 0.15f // of its light, for the glow along a clear horizon
#define TOTALITY_GAIN 0.55f    // an eclipse comes on faster than the eye adapts
#define DAZZLING_LUX 0.05f     // among lamps that give this much, the rods see half of what they would

#define BRIGHTEST_BARE_ALBEDO 0.3f
#define SNOW_GLARE 1.2f // sunlit snow closes the exposure by two thirds of a stop
#define SAND_GLARE 0.8f // and sand by as much under a high sun, when it has no shadows
#define BRIGHTEST_TURF_ALBEDO 0.18f

#define MURK_M 900.0f          // the visibility from which fog starts to fill the eye...
#define WHITEOUT_M 300.0f      // ...and that at which it is all there is to see
#define WHITEOUT_WHITE_SR 2.8f // the lux in it, times the exposure that shows it as white
#define WHITEOUT_ADAPTATION 0.8f

#define FULL_DAY_DEG 10.0f // what holds only by day fades as the sun sinks from here

#define DIPS_OF_DAYLIGHT 1.25f
#define LEAST_RISE 0.02f
#define LEAST_TRANSMISSION 0.01f

// From high up a body sets later, by the dip of the horizon, and the air beyond that stays lit for longer still.
static vec3 raised(const struct world_block *world, vec3 direction, float height_m) {
    float dip = DIPS_OF_DAYLIGHT * acosf(EARTH_RADIUS_M / (EARTH_RADIUS_M + fmaxf(height_m - world->place_m, 0.0f)));
    float elevation = fminf(asinf(wlk_clampf(direction.y, -1.0f, 1.0f)) + dip, 0.5f * WLK_PI_F);
    return (vec3){cosf(elevation), sinf(elevation), 0.0f};
}

static float clear_day_gain(float lux) {
    return powf(NOON_LUX / fmaxf(lux, SUNSET_LUX), DAY_ADAPTATION) *
           powf(SUNSET_LUX / wlk_clampf(lux, NIGHTFALL_LUX, SUNSET_LUX), TWILIGHT_ADAPTATION) *
           powf(NIGHTFALL_LUX / fminf(lux, NIGHTFALL_LUX), NIGHT_ADAPTATION);
}

static float under_deck(const struct world_block *world, float height_m) {
    return wlk_clampf((world->deck_top_m - height_m) / fmaxf(world->deck_top_m - world->deck_base_m, 1.0f), 0.0f, 1.0f);
}

static float deck_transmission(const struct world_block *world, float height_m, float beam_share) {
    float beneath = beam_share * (world->deck_direct + world->deck_diffuse) + (1.0f - beam_share) * world->deck_sky;
    return wlk_lerpf(1.0f, beneath, under_deck(world, height_m));
}

// The light on level ground under a clear sky, from the sun and the moon or from the key light.
static wlk_clear_light clear_light_at(const render_frame *frame, float height_m) {
    const struct world_block *world = &frame->block;
    if (world->keyed) {
        float rise = raised(world, world->light_direction, height_m).y;
        float beam = rise > 0.0f ? wlk_luminance(world->key_lux) * fmaxf(rise, LEAST_RISE) : 0.0f;
        return (wlk_clear_light){fmaxf(beam + wlk_luminance(world->key_ambient_lux), WLK_STARLIGHT_LUX), beam};
    }
    wlk_luminaries seen = frame->luminaries;
    seen.sun.direction = raised(world, seen.sun.direction, height_m);
    seen.moon.direction = raised(world, seen.moon.direction, height_m);
    return wlk_clear_light_of(frame->world, &seen);
}

// From the host's lamps, and what clouds and air send back of a town's.
static float lamp_lux(const render_frame *frame, float height_m) {
    const float returned = CLEAR_TOWN_SHARE + under_deck(&frame->block, height_m) * frame->block.deck_albedo;
    const float town = frame->block.keyed ? 0.0f : TOWN_WEIGHT * returned * wlk_town_lux(frame->world);
    return town + (float)wlk_picture_settings_of(frame->world)->lamp_lux;
}

// What the beam counts for, over its lux on level ground. A photographer's incident meter has a dome, which a low sun
// still lights by half, as it does clouds and cliffs. The sky round a low moon holds the eye as a high moon's does.
static float beam_weight(const struct world_block *world, float height_m, float transmission) {
    const float rise = fmaxf(raised(world, world->light_direction, height_m).y, LEAST_RISE);
    if (!world->by_moon) {
        return wlk_lerpf(1.0f, 0.5f * (1.0f + rise) / rise, transmission);
    }
    const float direct =
        wlk_lerpf(1.0f, world->deck_direct, under_deck(world, height_m)) * wlk_air_fog_sunlight(world, height_m);
    return wlk_lerpf(MOONBEAM_WEIGHT / rise, VEILED_MOON_WEIGHT, powf(1.0f - direct, 6.0f));
}

// After sunset the light gathers into an arch over the sun, whose colours the exposure must hold.
static float arch_lux(const render_frame *frame, float height_m) {
    const struct world_block *world = &frame->block;
    const float sun_deg = wlk_elevation_deg(raised(world, frame->luminaries.sun.direction, height_m));
    const float seen = world->keyed ? 0.0f : 1.0f - under_deck(world, height_m) * world->deck_cover;
    return ARCH_WEIGHT * seen * (1.0f - wlk_smoothstepf(ARCH_FORMED_DEG, 0.0f, sun_deg)) *
           (wlk_daylight_lux(sun_deg) - WLK_STARLIGHT_LUX);
}

static float full_day(const render_frame *frame) {
    const float sun_deg = wlk_elevation_deg(frame->luminaries.sun.direction);
    return frame->block.keyed ? 0.0f : wlk_smoothstepf(-2.0f, FULL_DAY_DEG, sun_deg);
}

static float gloom_gain(const render_frame *frame, float gloom) {
    const float beyond = fminf(gloom / OVERCAST_GLOOM, 1.0f);
    return powf(gloom, -GLOOM_ADAPTATION) * powf(beyond, (GLOOM_ADAPTATION - DEEP_GLOOM_ADAPTATION) * full_day(frame));
}

static float ground_glare(const struct world_block *world, float gloom) {
    const float albedo = wlk_luminance(world->ground_albedo);
    const float sandy = wlk_smoothstepf(BRIGHTEST_TURF_ALBEDO, BRIGHTEST_BARE_ALBEDO, albedo);
    const float high = world->by_moon ? 0.0f : wlk_smoothstepf(0.3f, 0.9f, world->light_direction.y);
    return 1.0f + gloom * fmaxf(SNOW_GLARE * (albedo - BRIGHTEST_BARE_ALBEDO), SAND_GLARE * sandy * high);
}

// The share of the focus's surroundings from which hills hide the sun. A wide disc makes it change slowly.
static float in_lands_shadow(const render_frame *frame) {
    static const vec2 AROUND_M[] = {{0, 0}, {200, 0}, {-100, 170}, {-100, -170}};
    const size_t count = sizeof AROUND_M / sizeof AROUND_M[0];
    const wlk_luminary wide = {frame->block.light_direction, .radius = 0.04f};
    height_grid grid;
    (void)wlk_terrain_grid(frame->world, &grid);
    float lit = 0;
    for (size_t i = 0; i < count; i++) {
        const wlk_point focus = frame->focus;
        const wlk_point point = {focus.x + (double)AROUND_M[i].x, focus.y, focus.z + (double)AROUND_M[i].y};
        lit += wlk_land_shadow(&grid, point, &wide);
    }
    return 1.0f - lit / (float)count;
}

// With nothing but fog or snow in view, the eye takes them for white, however thick the cloud above. Not so at night.
static float in_whiteout(const render_frame *frame, float exposure, float clear_lux, float gloom) {
    const float height_m = (float)frame->focus.y;
    const fog_model *fog = &frame->block.fog;
    const float per_m = fog_layer_per_m(fog->ground, height_m) + fog_layer_per_m(fog->falling, height_m);
    const float immersed = wlk_smoothstepf(KOSCHMIEDER / MURK_M, KOSCHMIEDER / WHITEOUT_M, per_m) * (1.0f - fog->dust) *
                           (1.0f - frame->block.eclipse);
    const float lux = clear_lux * gloom / (1.0f - wlk_luminance(frame->block.ground_albedo) * (1.0f - gloom));
    return exposure * powf(WHITEOUT_WHITE_SR / (lux * exposure), WHITEOUT_ADAPTATION * immersed * full_day(frame));
}

float wlk_camera_dark_adaptation(const render_frame *frame) {
    const float sunny = frame->block.by_moon || frame->block.keyed ? 0.0f : frame->block.shafts;
    return (1.0f - sunny) / (1.0f + lamp_lux(frame, (float)frame->focus.y) / DAZZLING_LUX);
}

float wlk_camera_exposure(const render_frame *frame) {
    const struct world_block *world = &frame->block;
    const float height_m = (float)frame->focus.y;
    const wlk_clear_light clear = clear_light_at(frame, height_m);
    const float transmission = deck_transmission(world, height_m, clear.beam_lux / clear.lux) *
                               wlk_fog_diffuse_transmission(&world->fog, height_m);
    const float beam = clear.beam_lux * beam_weight(world, height_m, transmission);
    const float natural = clear.lux - clear.beam_lux + beam + arch_lux(frame, height_m);
    const float lamps = lamp_lux(frame, height_m);
    // Cloud and fog take nothing from the lamps.
    const float passed = fmaxf(transmission, LEAST_TRANSMISSION);
    const float gloom = wlk_lerpf(passed, 1.0f, lamps / (lamps + natural * passed));
    const float eclipse = wlk_lerpf(1.0f, TOTALITY_GAIN, powf(world->eclipse, 4.0f));
    const float direct = fminf(transmission * transmission, 1.0f) * full_day(frame) * beam / (natural + lamps);
    const float shade = powf(1.0f - (direct > 0.0f ? direct * in_lands_shadow(frame) : 0.0f), -SHADE_ADAPTATION);
    const float exposure = shade * clear_day_gain(natural + lamps) * gloom_gain(frame, gloom) /
                           (NOON_WHITE_CD_M2 * ground_glare(world, gloom));
    return eclipse * in_whiteout(frame, exposure, clear.lux + lamps, gloom);
}
