// Rebuilds the clouds at full resolution from a few rays and their history.
#ifndef WLK_RENDER_CLOUDS_REBUILD_GLSL
#define WLK_RENDER_CLOUDS_REBUILD_GLSL

#include "render/clouds/resolve.glsl"
#include "render/history.glsl"

uniform sampler2D cloud_least;
uniform sampler2D cloud_most;
uniform sampler2D cloud_last_history;

// A column for a pixel, and one for the pixel beneath it. The two share their bounds and their motion, and the
// arguments are cloud_shift's and cloud_motion's between them.
mat2x4 rebuild(ivec2 upper, vec2 shift_px, vec4 motion) {
    vec2 between = uv_among_rays(vec2(upper) + vec2(0.0, 0.5));
    vec4 low = textureLod(cloud_least, between, 0.0), high = textureLod(cloud_most, between, 0.0);
    vec2 was = (vec2(upper) + 0.5 + shift_px) / view.size;
    bool lost = rays.unrest >= 1.0 || motion.z > 0.0 || was != clamp(was, 0.0, 1.0);
    mat2x4 pair;
    for (int i = 0; i < 2; i++) {
        vec2 pixel = vec2(upper.x, upper.y + i);
        vec4 history = sharp_history(cloud_last_history, was, vec2(0.0, i)) * vec4(vec3(view.history_gain), 1.0);
        vec4 now = textureLod(cloud_far, uv_among_rays(pixel), 0.0);
        vec2 from_ray = abs(fract((pixel - vec2(rays.chosen)) * rays.per_block + 0.5) - 0.5) * float(rays.block);
        float closeness = exp2(-3.0 * dot(from_ray, from_ray));
        pair[i] = lost ? now : mix(clamp(history, low, high), now, max(rays.fresh * closeness, 0.5 * motion.y));
    }
    return pair;
}

#endif
