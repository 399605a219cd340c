// Lays the cirrus before or behind the other cloud on a ray.
#ifndef WLK_RENDER_CIRRUS_ORDER_GLSL
#define WLK_RENDER_CIRRUS_ORDER_GLSL

#include "render/view.glsl"

// 1 if it lies between `start` and the cloud, and 0 if not.
float cirrus_in_front(vec3 start, vec3 cloud_point) {
    const float SOFT_M = 400.0;
    vec2 heights_m = vec2(height_of(start), height_of(cloud_point)) - world.cirrus_m;
    vec2 above = smoothstep(-SOFT_M, SOFT_M, heights_m);
    return abs(above.x - above.y);
}

// Both are pre-exposed light, the cloud with its transmittance and the ice with its opacity.
vec4 with_cirrus(vec4 cloud, vec4 ice, float in_front) {
    return vec4(cloud.rgb * (1.0 - in_front * ice.a) + ice.rgb * mix(cloud.a, 1.0, in_front), cloud.a * (1.0 - ice.a));
}

#endif
