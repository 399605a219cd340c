// Marches the same rays as the layers' march, through every body. That march then puts the two in order.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/rays.glsl"
#include "render/volumes/sight.glsl"

layout(rgba32f) uniform writeonly image3D body_rays;

void main() {
    ivec2 square = own_square();
    ivec2 pixel = square * rays.block + rays.chosen;
    vec2 uv = pixel_uv(pixel);
    vec2 limits_m = limits_around();
    seen_bodies seen = bodies_along(ray_start(uv), view_direction(uv), limits_m, jitter_of(pixel));
    imageStore(body_rays, ivec3(square, 0), seen.far);
    imageStore(body_rays, ivec3(square, 1), seen.near);
    imageStore(body_rays, ivec3(square, 2), vec4(seen.reach_m, seen.beyond_m));
    imageStore(body_rays, ivec3(square, 3), vec4(seen.drift_m, 0.0, 0.0));
}
