// Rebuilds the clouds at full resolution from a few rays and their history. A quad of pixels shares one motion.
#ifndef WLK_RENDER_CLOUDS_REBUILD_GLSL
#define WLK_RENDER_CLOUDS_REBUILD_GLSL

#include "render/clouds/drift.glsl"
#include "render/clouds/resolve.glsl"
#include "render/history.glsl"

uniform sampler3D cloud_range;
uniform sampler2D cloud_last_history;

struct cloud_quad {
    vec4 least, most; // that the history may hold
    vec4 motion;      // as in cloud_motion
    vec2 moved_uv;    // back to the last frame
};

const cloud_quad CLEAR_QUAD = cloud_quad(NO_CLOUD, NO_CLOUD, vec4(1.0, 0.0, 0.0, 0.0), vec2(0.0));

cloud_quad cloud_quad_at(ivec2 corner) {
    vec2 middle = uv_among_rays(vec2(corner) + 0.5);
    vec4 motion = textureLod(cloud_motion, middle, 0.0);
    vec4 least = textureLod(cloud_range, vec3(middle, 0.25), 0.0);
    vec4 most = textureLod(cloud_range, vec3(middle, 0.75), 0.0);
    if (least.a >= 1.0) {
        return cloud_quad(NO_CLOUD, NO_CLOUD, motion, vec2(0.0));
    }
    vec2 uv = (vec2(corner) + 1.0) / view.size;
    // Detail finer than the rays may lie outside their range, so a trusted history is given slack.
    vec4 slack = (1.0 - saturate(4.0 * motion.y)) * 0.5 * (most - least);
    return cloud_quad(max(least - slack, 0.0), min(most + slack, vec4(vec3(LARGEST_HALF), 1.0)), motion,
                      last_uv(before_drift(uv, SPAN_UNIT_M / motion.x)) - uv);
}

vec4 rebuild(ivec2 pixel, cloud_quad quad) {
    if (quad.least.a >= 1.0) {
        return NO_CLOUD;
    }
    vec4 now = textureLod(cloud_far, uv_among_rays(vec2(pixel)), 0.0);
    vec2 was = (vec2(pixel) + 0.5) / view.size + quad.moved_uv;
    if (rays.unrest >= 1.0 || quad.motion.z > 0.0 || was != clamp(was, 0.0, 1.0)) {
        return now;
    }
    vec4 history = sharp_history(cloud_last_history, was) * vec4(vec3(view.history_gain), 1.0);
    vec2 from_ray = abs(fract(vec2(pixel - rays.chosen) / float(rays.block) + 0.5) - 0.5) * float(rays.block);
    float closeness = exp2(-3.0 * dot(from_ray, from_ray));
    return mix(clamp(history, quad.least, quad.most), now, max(rays.fresh * closeness, 0.5 * quad.motion.y));
}

#endif
