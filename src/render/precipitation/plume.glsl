// Where snow blows off a crest.
#ifndef WLK_RENDER_PRECIPITATION_PLUME_GLSL
#define WLK_RENDER_PRECIPITATION_PLUME_GLSL

#include "render/precipitation/landing.glsl"

// Without detail or snow, which would cost several times as much.
float rough_height(vec2 from_eye_m) {

    return above_lowest_m(ground.focus_place + view.eye_from_focus.xz + from_eye_m, BLIND_M);
}

// Moves a point along the wind to the highest land near it. Returns how much snow leaves from there, from 0 to 1.
float climb_to_crest(inout vec3 point, vec2 downwind) {
    const float ASIDE_M = 150.0, BLUNT = 0.1, SHARP = 0.35, GATHERED_M = 200.0;
    for (float step_m = 2.0 * ASIDE_M; step_m > 0.1 * ASIDE_M; step_m *= 0.6) {
        vec2 step = step_m * downwind;
        float slope = (rough_height(point.xz + step) - rough_height(point.xz - step)) / (2.0 * step_m);
        point.xz += step * clamp(5.0 * slope, -1.0, 1.0);
    }
    float beside_m = max(rough_height(point.xz - ASIDE_M * downwind), rough_height(point.xz + ASIDE_M * downwind));
    float sharp = smoothstep(BLUNT, SHARP, (rough_height(point.xz) - beside_m) / ASIDE_M);
    if (sharp == 0.0) {
        return 0.0;
    }
    point.y = ground_height(point.xz, true);
    point.y -= 0.5 * dot(point.xz, point.xz) / EARTH_RADIUS_M;
    return sharp * snow_relief_at(mantle_place(point) - ASIDE_M * downwind, GATHERED_M).w;
}

#endif
