// Rebuilds the clouds of a quad of pixels from a few rays and their history. The four share one motion.
#ifndef WLK_RENDER_CLOUDS_REBUILD_GLSL
#define WLK_RENDER_CLOUDS_REBUILD_GLSL

#include "render/clouds/drift.glsl"
#include "render/clouds/resolve.glsl"
#include "render/history.glsl"
#include "render/quad.glsl"

uniform sampler3D cloud_range;
uniform sampler2D cloud_last_history;

const mat4 CLEAR_QUAD = mat4(NO_CLOUD, NO_CLOUD, NO_CLOUD, NO_CLOUD);

// How much of a pixel is this frame's, by how near it is to a ray.
float freshness(ivec2 pixel) {
    vec2 from_ray = abs(fract(vec2(pixel - rays.chosen) / float(rays.block) + 0.5) - 0.5) * float(rays.block);
    return rays.fresh * exp2(-3.0 * dot(from_ray, from_ray));
}

// A column for each pixel. `motion` is cloud_motion in the quad's middle.
mat4 rebuild(ivec2 corner, vec4 motion) {
    vec2 middle = uv_among_rays(vec2(corner) + 0.5);
    vec4 least = textureLod(cloud_range, vec3(middle, 0.25), 0.0);
    if (least.a >= 1.0) {
        return CLEAR_QUAD;
    }
    vec4 most = textureLod(cloud_range, vec3(middle, 0.75), 0.0);
    mat4 cloud;
    for (int i = 0; i < 4; i++) {
        cloud[i] = textureLod(cloud_far, uv_among_rays(vec2(corner + quad_offset(i))), 0.0);
    }
    vec2 was = last_uv(before_drift((vec2(corner) + 1.0) / view.size, SPAN_UNIT_M / motion.x));
    if (rays.unrest >= 1.0 || motion.z > 0.0 || was != clamp(was, 0.0, 1.0)) {
        return cloud;
    }
    // Detail finer than the rays may lie outside their range, so a trusted history is given slack.
    float doubt = motion.y;
    vec4 slack = (1.0 - saturate(4.0 * doubt)) * 0.5 * (most - least);
    least = max(least - slack, 0.0);
    most = min(most + slack, vec4(vec3(LARGEST_HALF), 1.0));
    for (int i = 0; i < 4; i++) {
        vec4 history = sharp_history(cloud_last_history, was - 0.5 / view.last_size, vec2(quad_offset(i)));
        history = clamp(history * vec4(vec3(view.history_gain), 1.0), least, most);
        cloud[i] = mix(history, cloud[i], max(freshness(corner + quad_offset(i)), 0.5 * doubt));
    }
    return cloud;
}

#endif
