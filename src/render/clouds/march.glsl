// Lights one ray in each square of pixels, marches what cloud_trace.comp has left of it, and puts the bodies in order.
//
// The ray runs to the farthest surface near it, and also notes what lies before the nearest. So the clouds' history
// goes on unbroken behind poles and ridges, and each pixel takes the result that suits its own depth.
#ifndef WLK_RENDER_CLOUDS_MARCH_GLSL
#define WLK_RENDER_CLOUDS_MARCH_GLSL

#include "render/clouds/passage.glsl"
#include "render/clouds/rays.glsl"
#include "render/volumes/rays.glsl"

uniform sampler3D cloud_traces;

ivec2 square;

// A still has no traces: they would take more memory than its picture.
bool marched_ahead(out cloud_trace trace) {
    if (rays.block == 1) {
        return false;
    }
    vec2 opacities = texelFetch(cloud_traces, ivec3(square, 0), 0).zw;
    vec4 places_m = texelFetch(cloud_traces, ivec3(square, 1), 0);
    vec3 ends_m = texelFetch(cloud_traces, ivec3(square, 2), 0).xyz;
    trace = cloud_trace(opacities.x, opacities.y, places_m.w, ends_m.z, ends_m.xy, places_m.xyz);
    return true;
}

#define MARCHED_AHEAD marched_ahead
#include "render/clouds/sight.glsl"

layout(rgba16f) uniform writeonly image3D cloud_extras;
layout(rgba16f) uniform writeonly image2D cloud_far;
layout(rgba16f) uniform writeonly image2D cloud_near;
layout(rgba16f) uniform writeonly image2D cloud_distances;

seen_bodies bodies_on_ray() {
    return HAS_BODIES ? bodies_in(square) : no_bodies();
}

void main() {
    square = own_square();
    ivec2 pixel = square * rays.block + rays.chosen;
    vec2 uv = pixel_uv(pixel);
    vec2 limits_m = rays.block == 1 ? pixel_limits() : texelFetch(cloud_traces, ivec3(square, 0), 0).xy;
    seen_clouds seen = clouds_along(ray_start(uv), view_direction(uv), limits_m, jitter_of(pixel));
    float of_bodies = join_bodies(seen, bodies_on_ray());

    float opacity = 1.0 - seen.far.a;
    if (HAS_BODIES) {
        imageStore(cloud_extras, ivec3(square, DRIFTS_SLICE),
                   vec4(of_bodies * bodies_on_ray().drift_m, of_bodies, opacity));
    }
    imageStore(cloud_far, square, min(seen.far, LARGEST_HALF));
    imageStore(cloud_near, square, min(seen.near, LARGEST_HALF));
    float cloud_m = opacity > 1e-3 ? seen.moment_m / opacity : 0.0;
    imageStore(cloud_distances, square, pack_distances(cloud_span(cloud_m, seen.beyond_m, limits_m.y)));
    if (all(lessThan(square, imageSize(cloud_extras).xy))) {
        imageStore(cloud_extras, ivec3(square, ENDS_SLICE),
                   vec4(min(seen.ends_m / SPAN_UNIT_M, LARGEST_HALF), 0.0, 0.0));
    }
}

#endif
