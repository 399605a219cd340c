// Lays the clouds, the cirrus and the air over the picture.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/air/layers.glsl"
#include "render/cirrus/seen.glsl"
#include "render/clouds/rebuild.glsl"
#include "render/heavens/discs.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

uniform sampler2D view_distance;
uniform sampler3D air_layers;
layout(rgba16f) uniform writeonly image2D cloud_history;
layout(rgba16f) uniform image2D host_color;
// How far away what a pixel mostly shows is, for reprojecting it. Negative where that is cloud.
layout(r32f) uniform writeonly image2D view_apparent;

// The clouds in front of a pixel's surface, and their distance.
vec4 resolve(ivec2 pixel, float distance_m, out float cloud_m) {
    vec4 cloud = NO_CLOUD;
    cloud_m = 0.0;
    if (clouds.count + clouds.bodies == 0) {
        return cloud;
    }
    if (rays.block == 1) {
        cloud = texelFetch(cloud_far, pixel, 0);
        cloud_m = unpack_distances(texelFetch(cloud_distances, pixel, 0)).cloud_m;
        imageStore(cloud_history, pixel, cloud);
        return cloud;
    }
    vec3 shift = textureLod(cloud_shift, uv_among_rays(vec2(pixel)), 0.0).xyz;
    vec4 motion = vec4(1.0, 0.0, 0.0, 0.0);
    if (shift.z > 0.0) {
        motion = textureLod(cloud_motion, uv_among_rays(vec2(pixel)), 0.0);
        cloud = rebuild(pixel, shift.xy, motion);
    }
    imageStore(cloud_history, pixel, cloud);
    cloud_m = SPAN_UNIT_M / motion.x;
    return cloud_before(cloud, pixel, motion, distance_m);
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

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    // What does not depend on the cloud is asked for first, and arrives meanwhile.
    float distance_m = texelFetch(view_distance, pixel, 0).x;
    vec4 air = texelFetch(air_layers, ivec3(pixel >> 1, 0), 0);
    bool icy = has_cirrus(pixel);

    float cloud_m;
    vec4 cloud = resolve(pixel, distance_m, cloud_m);
    bool sparse = clouds.count + clouds.bodies > 0 && rays.block > 1;
    imageStore(view_apparent, pixel, vec4(!sparse ? distance_m : cloud.a < 0.5 ? -cloud_m : max(distance_m, 0.0)));
    if (icy) {
        cloud = with_cirrus_seen(cloud, cloud_m, pixel, distance_m);
    }
    vec3 color = cloud.rgb;
    if (cloud.a > 0.0) {
        color += beyond_cloud(pixel, distance_m >= SKY_DISTANCE_M, cloud.a, air);
    }
    imageStore(host_color, view.corner + pixel, vec4(min(color, LARGEST_HALF), 1.0));
}
