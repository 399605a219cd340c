// Lays the clouds, the cirrus and the air over the picture. A thread takes a pixel and the one beneath it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/air/layers.glsl"
#include "render/cirrus/seen.glsl"
#include "render/clouds/rebuild.glsl"
#include "render/heavens/discs.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D view_distance;
uniform sampler3D air_layers;
layout(rgba16f) uniform writeonly image2D cloud_history;
layout(rgba16f) uniform image2D host_color;
// How far away what a pixel mostly shows is, for reprojecting it. Negative where that is cloud.
layout(r32f) uniform writeonly image2D view_apparent;

bool is_cloudy() {
    return clouds.count + clouds.bodies > 0;
}

// The clouds up to the farthest surface nearby. `motion` is as in cloud_motion.
mat2x4 resolve(ivec2 upper, ivec2 lower, out vec4 motion) {
    motion = vec4(1.0, 0.0, 0.0, 0.0);
    if (is_cloudy() && rays.block == 1) {
        motion.x =
            1.0 / max(max(texelFetch(cloud_distances, upper, 0).x, texelFetch(cloud_distances, lower, 0).x), 1e-6);
        return mat2x4(texelFetch(cloud_far, upper, 0), texelFetch(cloud_far, lower, 0));
    }
    vec2 between = uv_among_rays(vec2(upper) + vec2(0.0, 0.5));
    vec3 shift = is_cloudy() ? textureLod(cloud_shift, between, 0.0).xyz : vec3(0.0);
    if (shift.z == 0.0) {
        return mat2x4(NO_CLOUD, NO_CLOUD);
    }
    motion = textureLod(cloud_motion, between, 0.0);
    return rebuild(upper, shift.xy, motion);
}

// What is seen through the cloud. `light` is the first layer of the pixel's air.
vec3 beyond_cloud(ivec2 pixel, bool is_sky, float passed, vec4 light) {
    ivec3 texel = ivec3(pixel >> 1, 1);
    int own = 1 << ((pixel.x & 1) + 2 * (pixel.y & 1));
    for (; (int(light.w) & own) == 0 && texel.z < AIR_LAYER_SLICES - 1; texel.z += 2) {
        light = texelFetch(air_layers, texel + ivec3(0, 0, 1), 0);
    }
    bool is_drawn = !is_sky || world.backdrop != 0 || world.omit_sky != 0;
    bool by_disc = is_sky && (int(light.w) & NEAR_DISCS) != 0;
    vec3 color = passed * light.rgb;
    if (is_drawn || by_disc) {
        vec3 root = texelFetch(air_layers, texel, 0).rgb;
        vec3 behind = imageLoad(host_color, view.corner + pixel).rgb;
        vec3 transmittance = passed * root * root;
        if (by_disc) {
            color += view.pre_exposure *
                     discs_at(pixel, view_direction(pixel_uv(pixel)), transmittance, color / view.pre_exposure);
        }
        color += is_drawn ? behind * transmittance : vec3(0.0);
    }
    return color;
}

void draw(ivec2 pixel, float distance_m, vec4 cloud, vec4 motion, vec4 air, bool icy) {
    float cloud_m = SPAN_UNIT_M / motion.x, apparent_m = distance_m;
    if (is_cloudy()) {
        imageStore(cloud_history, pixel, cloud);
    }
    if (is_cloudy() && rays.block > 1) {
        cloud = cloud_before(cloud, pixel, motion, distance_m);
        apparent_m = cloud.a < 0.5 ? -cloud_m : max(distance_m, 0.0);
    }
    imageStore(view_apparent, pixel, vec4(apparent_m));
    if (icy) {
        cloud = with_cirrus_seen(cloud, cloud_m, pixel, distance_m);
    }
    vec3 color = cloud.rgb;
    if (cloud.a > 0.0) {
        color += beyond_cloud(pixel, distance_m >= SKY_DISTANCE_M, cloud.a, air);
    }
    imageStore(host_color, view.corner + pixel, vec4(min(color, LARGEST_HALF), 1.0));
}

void main() {
    ivec2 upper = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, 2);
    if (!in_view(upper)) {
        return;
    }
    // What does not depend on the cloud is asked for first, and arrives meanwhile.
    ivec2 lower = ivec2(upper.x, min(upper.y + 1, int(view.size.y) - 1));
    vec2 distances_m = vec2(texelFetch(view_distance, upper, 0).x, texelFetch(view_distance, lower, 0).x);
    vec4 air = texelFetch(air_layers, ivec3(upper >> 1, 0), 0);
    bool icy = has_cirrus(upper);

    vec4 motion;
    mat2x4 pair = resolve(upper, lower, motion);
    for (int y = upper.y; y <= lower.y; y++) {
        draw(ivec2(upper.x, y), y == upper.y ? distances_m.x : distances_m.y, y == upper.y ? pair[0] : pair[1], motion,
             air, icy);
    }
}
