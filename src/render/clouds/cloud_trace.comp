// Marches each ray's first passage through a layer, ahead of march.glsl. Without the light it needs few registers, so
// more rays wait for their fetches side by side.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/passage.glsl"
#include "render/clouds/rays.glsl"
#include "render/volumes/rays.glsl"

layout(rgba32f) uniform writeonly image3D cloud_traces;

void main() {
    ivec2 square = own_square();
    ivec2 pixel = square * rays.block + rays.chosen;
    vec2 limits_m = limits_around();
    vec3 origin = ray_start(pixel_uv(pixel));
    vec3 direction = view_direction(pixel_uv(pixel));
    float end_m = layers_end_m(origin, direction, limits_m.y, clouds.bodies > 0 ? bodies_in(square) : no_bodies());
    uint field = 0;
    vec2 stretch_m = vec2(0.0);
    for (uint passage = 0; passage < 2 * clouds.count && stretch_m.y <= stretch_m.x; passage++) {
        field = layer_of(passage);
        stretch_m = stretch_of(passage, origin, direction, end_m);
    }
    cloud_trace trace = clear_trace();
    if (stretch_m.y > stretch_m.x) {
        trace = cloud_march(field, ray_through(field, origin, direction, stretch_m, limits_m.x, jitter_of(pixel), 1.0));
    }
    imageStore(cloud_traces, ivec3(square, 0), vec4(limits_m, trace.opacity, trace.near_opacity));
    if (trace.opacity > 0.0) {
        imageStore(cloud_traces, ivec3(square, 1), vec4(trace.picks, trace.moment_m));
        imageStore(cloud_traces, ivec3(square, 2), vec4(trace.ends_m, trace.beyond_m, 0.0));
    }
}
