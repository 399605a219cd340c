// Rebuilds the clouds at full resolution from a few rays and their history.
#ifndef WLK_RENDER_CLOUDS_REBUILD_GLSL
#define WLK_RENDER_CLOUDS_REBUILD_GLSL

#include "render/clouds/resolve.glsl"
#include "render/history.glsl"

uniform sampler2D cloud_least;
uniform sampler2D cloud_most;
uniform sampler2D cloud_last_history;

// The arguments are cloud_shift's and cloud_motion's at the pixel.
vec4 rebuild(ivec2 pixel, vec2 shift_px, vec4 motion) {
    vec2 uv = uv_among_rays(vec2(pixel));
    vec2 was = (vec2(pixel) + 0.5 + shift_px) / view.size;
    vec4 history = sharp_history(cloud_last_history, was) * vec4(vec3(view.history_gain), 1.0);
    history = clamp(history, textureLod(cloud_least, uv, 0.0), textureLod(cloud_most, uv, 0.0));
    vec4 now = textureLod(cloud_far, uv, 0.0);
    vec2 from_ray = abs(fract(vec2(pixel - rays.chosen) / float(rays.block) + 0.5) - 0.5) * float(rays.block);
    float closeness = exp2(-3.0 * dot(from_ray, from_ray));
    bool lost = rays.unrest >= 1.0 || motion.z > 0.0 || was != clamp(was, 0.0, 1.0);
    return lost ? now : mix(history, now, max(rays.fresh * closeness, 0.5 * motion.y));
}

#endif
