// The clouds' shadow, for the passes that light a surface.
#ifndef WLK_RENDER_CLOUDS_SHADOW_GLSL
#define WLK_RENDER_CLOUDS_SHADOW_GLSL

#include "render/clouds/blocks.h"
#include "render/view.glsl"

// A cascade in each slice. x: the share of the beam that is stopped; y: that times the share of the way from the plane
// to the top at which it is.
uniform sampler3D cloud_shadow_map;

vec2 shadow_in_cascade(int cascade, vec2 from_middle_m) {
    if (cascade >= SHADOW_CASCADES) {
        return vec2(1.0, 0.3) * (1.0 - world.deck_direct);
    }
    vec4 place = cloud_shadows.cascades[cascade];
    vec3 uvw = vec3(place.xy + from_middle_m * place.z, (float(cascade) + 0.5) / float(SHADOW_CASCADES));
    return textureLod(cloud_shadow_map, uvw, 0.0).xy;
}

// The share of the sun's beam that reaches a point, relative to the eye. Light that is barely deflected counts.
float cloud_shadow(vec3 point) {
    const float USED = 0.45; // of a cascade's side, from its middle; the rim may be waiting for its refresh
    float above_plane_m = height_of(point) - cloud_shadows.plane_m;
    float span_m = cloud_shadows.top_m - cloud_shadows.plane_m;
    if (above_plane_m >= span_m || span_m <= 0.0) {
        return 1.0;
    }
    vec2 from_middle_m = point.xz + view.eye_from_focus.xz - cloud_shadows.middle_from_focus_m -
                         above_plane_m / cloud_shadows.toward_sun.y * cloud_shadows.toward_sun.xz;
    float reach = max(abs(from_middle_m.x), abs(from_middle_m.y)) / (USED * SHADOW_FINEST_M);
    float level = max(log2(reach + 1e-6) / log2(SHADOW_CASCADE_RATIO) + 1.0, 0.0);
    vec2 stopped = shadow_in_cascade(int(level), from_middle_m);
    float coarser = saturate(5.0 * fract(level) - 4.0);
    if (coarser > 0.0) {
        stopped = mix(stopped, shadow_in_cascade(int(level) + 1, from_middle_m), coarser);
    }
    float cloud_m = span_m * stopped.y / max(stopped.x, 0.02);
    return 1.0 - stopped.x * (1.0 - smoothstep(cloud_m, cloud_m + 400.0, above_plane_m));
}

#endif
