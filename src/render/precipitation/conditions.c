#include "render/precipitation/conditions.h"

#include "astro/clock.h"
#include "base/maths.h"
#include "ground/breeze/breeze.h"
#include "ground/makeup/makeup.h"
#include "ground/mantle/mantle.h"
#include "ground/sand/sand.h"
#include "ground/shelter/blockers.h"
#include "render/surfaces/mantle_maps.h"
#include "weather/wind/sway.h"
#include "world/air.h"
#include "world/plant_look.h"

#include <welkin/air.h>
#include <welkin/history.h>
#include <welkin/terrain.h>
#include <welkin/wind.h>

// Winds at 10 m at which things start to be carried, and by which they are in full. Round figures.
#define DUST_STIRS_MS 4.0f
#define DUST_FLIES_MS 14.0f
#define SNOW_STIRS_MS 8.0f
#define SNOW_FLIES_MS 16.0f
#define LEAVES_STIR_MS 13.0f
#define LEAVES_FLY_MS 20.0f

#define THICK_DUST_PER_M 4e-3f
#define GRIT_DEPTH_M 20.0f    // an eye that is twice so high sees no grains
#define LEAST_RELIEF_M 100.0f // for plumes
#define LOW_WIND_M 0.5
#define STANDARD_HEIGHT_M 10.0
#define BESIDE_FOCUS_M 4.0

static const vec3 SNOW = {1.1f, 1.1f, 1.1f};  // as colours of particles, in which 1 is the mean of the light around
static const vec3 SAND = {0.9f, 0.8f, 0.68f}; // the dust above has already tanned that light
static const vec3 SAND_UNDER_BLUE = {1.3f, 0.92f, 0.55f};
static const vec3 GREEN_LEAF = {0.13f, 0.2f, 0.05f}, AUTUMN_LEAF = {0.55f, 0.25f, 0.05f};
static const vec3 DEAD_LEAF = {0.22f, 0.13f, 0.06f};

static vec3 mixed(vec3 from, vec3 to, float share) {
    return (vec3){wlk_lerpf(from.x, to.x, share), wlk_lerpf(from.y, to.y, share), wlk_lerpf(from.z, to.z, share)};
}

// Views beside the focus ride its wind, so that two eyes see the same drops.
static wlk_point windward_point(const render_view *view) {
    const vec3 apart = view->block.eye_from_focus;
    const double apart_m = (double)sqrtf(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z);
    const double own = wlk_smoothstep(BESIDE_FOCUS_M / 4, BESIDE_FOCUS_M, apart_m);
    const wlk_point focus = view->frame->focus;
    return (wlk_point){wlk_lerp(focus.x, view->eye.x, own), wlk_lerp(focus.y, view->eye.y, own),
                       wlk_lerp(focus.z, view->eye.z, own)};
}

// Eddies are left to each particle: they are too small to carry a whole volume.
static void find_winds(const render_frame *frame, wlk_point point, double ground_m, fall_conditions *now) {
    wlk_wind wind = {.size = sizeof wind};
    (void)wlk_wind_at(frame->world, point, &wind);
    const float gain = 1 + frame->weather.gustiness * (wind.gust - MEAN_GUST);
    const wlk_air low = wlk_open_air_at(frame->world, (wlk_point){point.x, ground_m + LOW_WIND_M, point.z});
    now->open_wind_ms = (vec3){gain * wind.mean_ms[0], wind.mean_ms[1], gain * wind.mean_ms[2]};
    now->local_wind_ms = wlk_breeze_at(frame->world, point, now->open_wind_ms).velocity_ms;
    now->low_wind_ms = (vec3){gain * low.wind_ms[0], 0, gain * low.wind_ms[2]};
}

// What the wind raises from the ground.
static void find_raised(const render_frame *frame, wlk_point ground, const wlk_fall_look *look, fall_conditions *now) {
    const wlk_air air = wlk_open_air_at(frame->world, (wlk_point){ground.x, ground.y + STANDARD_HEIGHT_M, ground.z});
    const float wind_ms = hypotf(air.wind_ms[0], air.wind_ms[2]);
    if (wind_ms <= DUST_STIRS_MS) {
        return;
    }
    const wlk_surface surface = wlk_exposed_surface_at(frame->world, ground.x, ground.z, 1);
    wlk_season season = {.size = sizeof season};
    (void)wlk_world_season(frame->world, &season);
    const float snowy = wlk_maxf(surface.snow_cover, saturated(air.snow_mm_h));
    const mantle_overview *lying = wlk_surfaces_overview(frame);
    const bool has_mantle = lying->outline.reach_m.x > 0;
    const float snow = has_mantle ? lying->blowing * lying->blowing
                                  : snowy * wlk_smoothstepf(1, -2, air.temperature_c) *
                                        wlk_smoothstepf(SNOW_STIRS_MS, SNOW_FLIES_MS, wind_ms);
    const float dust = (wlk_sand_blows(frame->world) ? 1.0f : 0.0f) *
                       sqrtf(saturated(frame->extinction.shares.dust / THICK_DUST_PER_M)) *
                       wlk_smoothstepf(DUST_STIRS_MS, DUST_FLIES_MS, wind_ms);
    now->streams = wlk_maxf(snow, dust);
    now->blowing = has_mantle && snow > dust ? lying->blowing : 0;
    now->has_crests = frame->block.summit_m - frame->block.floor_m > LEAST_RELIEF_M;
    now->grit = now->streams * saturated(2 - now->above_ground_m / GRIT_DEPTH_M);
    const float tanned = saturated(0.5f * wlk_fog_depth_above(&frame->extinction.model, (float)ground.y));
    now->grit_color = mixed(SNOW, mixed(SAND_UNDER_BLUE, SAND, tanned), dust / wlk_maxf(dust + snow, 1e-6f));
    now->leaves = look->debris * (1 - snowy) * (1 - wlk_sandy_share(frame->world)) * (1 + season.autumn_color) *
                  wlk_smoothstepf(LEAVES_STIR_MS, LEAVES_FLY_MS, wind_ms);
    now->leaf_color =
        mixed(mixed(GREEN_LEAF, AUTUMN_LEAF, season.autumn_color), DEAD_LEAF, wlk_maxf(season.leaf_fall, dust));
}

fall_conditions wlk_fall_conditions(const render_view *view, const wlk_fall_look *look) {
    const render_frame *frame = view->frame;
    const wlk_clocks clocks = wlk_clocks_of(frame->world);
    wlk_point point = windward_point(view);
    wlk_point ground = point;
    (void)wlk_ground_height_at(frame->world, point.x, point.z, &ground.y);
    const float above_ground_m = (float)fmax(point.y - ground.y, 0);
    // A map's weather is that on the ground.
    point.y = view->block.orthographic || look->covers_view ? ground.y + STANDARD_HEIGHT_M : point.y;
    // The air knows only the smooth ground, under which a hollow would have no wind.
    const double detail_m = ground.y - wlk_smooth_ground_m(frame->world, point.x, point.z);
    point.y += fmax(-detail_m, 0);
    const wlk_air air = wlk_open_air_at(frame->world, point);
    fall_conditions now = {
        .eye = view->eye,
        .seconds = ((double)clocks.ticks + (double)clocks.tick_fraction) / WLK_TICKS_PER_SECOND,
        .key = wlk_random_u32(wlk_world_random(frame->world, "precipitation"), 0),
        .above_ground_m = above_ground_m,
        .detail_m = (float)detail_m,
        .rain_mm_h = wlk_maxf(air.rain_mm_h, 0),
        .snow_mm_h = air.snow_mm_h,
        .hail_mm_h = air.hail_mm_h,
        .has_eaves = wlk_blockers_of(frame->world)->count > 0,
        .per_m = frame->omit & WLK_OMIT_FOG ? 0 : KOSCHMIEDER / air.visibility_m,
        .melting = wlk_smoothstepf(0, 10, air.temperature_c),
    };
    find_raised(frame, ground, look, &now);
    if (air.precipitation_mm_h + now.streams + now.leaves > 0) {
        find_winds(frame, point, ground.y, &now);
    }
    return now;
}
