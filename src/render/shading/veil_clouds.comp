// Copies each pixel's cloud, with how it is spread along the ray: see wlk_cloud_share().
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/seen.glsl"
#include "render/tile.glsl"

uniform sampler3D cloud_extras;
layout(rgba16f) uniform writeonly image2D veil_clouds;
layout(rgba16f) uniform writeonly image2D veil_cloud_distances;

const float STEEPEST_RAMP = 0.02; // how near to either end a cloud's mean distance may lie, as a share of its length

// The start, the mean distance and the end, from the rays round a pixel. Cloud that only the history holds is faint,
// and is put behind everything.
vec3 reach_around_m(vec2 pixel) {
    vec2 place = (pixel - vec2(rays.chosen)) / float(rays.block);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 square = clamp(ivec2(round(place)) + ivec2(i % 3, i / 3) - 1, ivec2(0), rays.count - 1);
        float mean_m = unpack_distances(texelFetch(cloud_distances, square, 0)).cloud_m;
        vec2 ends_m = SPAN_UNIT_M * texelFetch(cloud_extras, ivec3(square, ENDS_SLICE), 0).xy;
        vec2 apart = vec2(square) - place;
        float weight = (1.0 - texelFetch(cloud_far, square, 0).a) * exp2(-6.0 * dot(apart, apart));
        sum += (mean_m > 0.0 ? weight : 0.0) * vec4(ends_m.x, mean_m, ends_m.y, 1.0);
    }
    return sum.w > 0.0 ? sum.xyz / sum.w : vec3(LARGEST_HALF * SPAN_UNIT_M);
}

// What is seen ends at the pixel's own surface, where its neighbours' rays may have run on.
vec4 spread_of(vec3 reach_m, float distance_m) {
    reach_m = min(reach_m, distance_m);
    float length_m = max(reach_m.z - reach_m.x, 1.0);
    float mean = clamp((reach_m.y - reach_m.x) / length_m, STEEPEST_RAMP, 1.0 - STEEPEST_RAMP);
    return vec4(0.001 * reach_m.x, 0.001 * length_m, mean / (1.0 - mean), 0.0);
}

shared vec4 quads[QUADS]; // the reach, and whether there is any cloud

// A quad of pixels shares its reach, unless each has a ray of its own.
void main() {
    vec2 middle = vec2(quad_corner()) + 0.5;
    vec4 own = vec4(0.0, 0.0, 0.0, 1.0);
    if (clouds.count + clouds.bodies > 0 && rays.block > 1) {
        own =
            textureLod(cloud_shift, uv_among_rays(middle), 0.0).z > 0.0 ? vec4(reach_around_m(middle), 1.0) : vec4(0.0);
    }
    quads[gl_LocalInvocationIndex] = own;
    barrier();
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = tile_pixel(i);
        if (!in_view(pixel)) {
            continue;
        }
        vec4 quad = quads[quad_of(pixel)];
        vec4 cloud = quad.w > 0.0 ? cloud_seen(pixel) : NO_CLOUD;
        imageStore(veil_clouds, pixel, vec4(cloud.rgb, 1.0 - cloud.a));
        if (cloud.a < 1.0) {
            vec3 reach_m = rays.block > 1 ? quad.xyz : reach_around_m(vec2(pixel));
            imageStore(veil_cloud_distances, pixel, spread_of(reach_m, texelFetch(view_distance, pixel, 0).x));
        }
    }
}
