// How much water and snow the picture shows.
#include "astro/clock.h"
#include "base/maths.h"
#include "ground/mantle/mantle.h"
#include "render/surfaces/surfaces.h"
#include "world/air.h"
#include "world/shelter/fall.h"

// As in welkin/surfaces.glsl.
#define PATTERN_PERIOD_M 4096.0
#define PATTERN_PERIOD_US (64 * WLK_SECOND)

wlk_surface wlk_surfaces_lying(const render_frame *frame) {
    return wlk_exposed_surface_at(frame->world, frame->focus.x, frame->focus.z, 1);
}

// The stones of the last minutes, at the present rate. How long they last is chosen by eye.
float wlk_surfaces_hail_layers(const render_frame *frame) {
    const float LAYERS_PER_MM = 1.5f / (0.9f * 10); // of water, as spheres of ice 10 mm across
    const float LONGEST_H = 0.4f;
    const float HALVING_C = 5;
    const wlk_air air = wlk_open_air_at(frame->world, frame->focus);
    return air.hail_mm_h * LAYERS_PER_MM * LONGEST_H / (1 + wlk_maxf(air.temperature_c, 0) / HALVING_C);
}

static float within_period(double metres) {
    return (float)remainder(metres, PATTERN_PERIOD_M);
}

static vec4 fall_of(const render_frame *frame) {
    const vec3 fall_ms = wlk_fall_ms(frame->world, frame->focus.x, frame->focus.z);
    const float speed_ms = sqrtf(fall_ms.x * fall_ms.x + fall_ms.y * fall_ms.y + fall_ms.z * fall_ms.z);
    return (vec4){fall_ms.x / speed_ms, fall_ms.y / speed_ms, fall_ms.z / speed_ms, 0};
}

struct weathering_block wlk_surfaces_weathering(const render_view *view) {
    const render_frame *frame = view->frame;
    const wlk_surface lying = wlk_surfaces_lying(frame);
    const float rain_mm_h = frame->weather.precipitation_mm_h * (1 - frame->weather.snow_fraction);
    const int64_t time_us = wlk_clocks_of(frame->world).motion_us % PATTERN_PERIOD_US;
    return (struct weathering_block){
        .water = {lying.wetness, lying.water_mm, rain_mm_h, (float)time_us / (float)WLK_SECOND},
        .snow = {lying.snow_depth_m, lying.snow_cover, lying.snow_albedo, 0},
        .pattern_place = {within_period(view->eye.x), within_period(view->eye.y), within_period(view->eye.z), 0},
        .fall = fall_of(frame),
        .land = wlk_surfaces_overview(frame)->outline,
    };
}
