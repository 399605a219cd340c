// The waves of wlk_waves_at(), for passes.
#ifndef WLK_RENDER_WAVES_WAVES_GLSL
#define WLK_RENDER_WAVES_WAVES_GLSL

#include "welkin/waves.glsl"

struct wave_sample {
    float height_m;
    vec2 slope; // the rise toward the east and the south
    float foam; // 0 to 1
};

// At a point from the eye, without the waves that are too short for a pixel so wide.
wave_sample waves_at(vec3 point, float footprint_m) {
    vec4 sum = wlk_waves_of(point.xz, footprint_m);
    return wave_sample(sum.x, sum.yz, sum.w);
}

#endif
