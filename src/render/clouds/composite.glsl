// Lays the clouds and the air over the picture. A thread takes a quad of pixels.
#ifndef WLK_RENDER_CLOUDS_COMPOSITE_GLSL
#define WLK_RENDER_CLOUDS_COMPOSITE_GLSL

#include "render/air/air.glsl"
#include "render/cirrus/seen.glsl"
#include "render/clouds/rebuild.glsl"
#include "render/heavens/discs.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D view_distance;
layout(rgba16f) uniform writeonly image2D cloud_history;
layout(rgba16f) uniform image2D host_color;
// How far away what a pixel mostly shows is, for reprojecting it. Negative where that is cloud.
layout(r32f) uniform writeonly image2D view_apparent;

void keep(ivec2 corner, mat4 cloud) {
    for (int i = 0; i < 4; i++) {
        if (quad_in_view(corner)[i]) {
            imageStore(cloud_history, corner + quad_offset(i), cloud[i]);
        }
    }
}

// The clouds and the cirrus in front of each pixel's surface.
mat4 resolve(ivec2 corner, vec4 distances_m) {
    mat4 cloud = CLEAR_QUAD;
    vec4 apparent_m = distances_m;
    float cloud_m = 0.0;
    if (clouds.count + clouds.bodies > 0 && rays.block == 1) {
        for (int i = 0; i < 4; i++) {
            cloud[i] = texelFetch(cloud_far, quad_pixel(corner, i), 0);
        }
        keep(corner, cloud);
        cloud_m = SPAN_UNIT_M * most_of(quad_values(cloud_distances, corner));
    } else if (clouds.count + clouds.bodies > 0) {
        vec4 motion = textureLod(cloud_motion, uv_among_rays(vec2(corner) + 0.5), 0.0);
        cloud = rebuild(corner, motion);
        keep(corner, cloud);
        cloud_m = SPAN_UNIT_M / motion.x;
        for (int i = 0; i < 4; i++) {
            cloud[i] = cloud_before(cloud[i], corner + quad_offset(i), motion, distances_m[i]);
            apparent_m[i] = cloud[i].a < 0.5 ? -cloud_m : max(distances_m[i], 0.0);
        }
    }
    for (int i = 0; i < 4; i++) {
        if (quad_in_view(corner)[i]) {
            imageStore(view_apparent, corner + quad_offset(i), vec4(apparent_m[i]));
        }
    }
    return with_cirrus_seen(cloud, cloud_m, corner);
}

// Whether each pixel needs air of its own: in a still or a coarse picture, by a disc, and among the horizons of the
// floor and the fog.
bool is_sharp(vec3 direction) {
    float margin = 4.0 * view.pixel_angle;
    return view.still != 0 || view.pixel_angle > COARSE_PIXEL_ANGLE || near_discs(direction) ||
           (direction.y < margin && direction.y > air_eye.horizon.y - margin);
}

// How much nearer or farther a surface may be, and still be seen through the same air.
float air_slack_m(air_path air, float distance_m) {
    const float UNSEEN = 0.003, MOST_SHARE = 0.04; // of the light of opaque air, and of the distance
    float per_m = fog_per_m() + (1.0 - air.transmittance.g) / max(distance_m, 1.0);
    return min(UNSEEN / max(per_m * air.transmittance.g, 1e-12), MOST_SHARE * abs(distance_m));
}

// Each round finds the air before the first pixel that is left, and finishes all those that can share it.
void composite(ivec2 corner, vec4 distances_m, mat4 cloud) {
    vec4 left = vec4(quad_in_view(corner));
    bool sharp = is_sharp(view_direction(quad_uv(corner)));
    do {
        vec4 first = left * vec4(1.0, 1.0 - left.x, 1.0 - max(left.x, left.y), 1.0 - max(max(left.x, left.y), left.z));
        ivec2 pixel = corner + ivec2(first.y + first.w, first.z + first.w);
        float distance_m = dot(first, distances_m);
        bool is_sky = distance_m >= SKY_DISTANCE_M;
        bool omitted = is_sky && world.omit_sky != 0;
        vec4 passed = vec4(cloud[0].a, cloud[1].a, cloud[2].a, cloud[3].a);
        vec3 direction = view_direction(sharp ? pixel_uv(pixel) : quad_uv(corner));
        air_path air = air_path(vec3(0.0), vec3(1.0));
        vec4 done = left;
        vec3 discs_light = vec3(0.0);
        if (dot(left, passed) > 0.0) {
            air = omitted ? air : air_between(direction, distance_m);
            done = sharp ? first : left * step(abs(distances_m - distance_m), vec4(air_slack_m(air, distance_m)));
            if (sharp && is_sky && !omitted) {
                float share = dot(first, passed);
                discs_light = discs_at(pixel, direction, share * air.transmittance, share * air.light);
            }
        }
        mat4x3 behind = mat4x3(0.0);
        if (!is_sky || omitted || world.backdrop != 0) {
            for (int i = 0; i < 4; i++) {
                behind[i] = imageLoad(host_color, view.corner + quad_pixel(corner, i)).rgb;
            }
        }
        for (int i = 0; i < 4; i++) {
            vec3 color = cloud[i].rgb + view.pre_exposure * discs_light;
            color += passed[i] > 0.0 ? passed[i] * (behind[i] * air.transmittance + view.pre_exposure * air.light)
                                     : vec3(0.0);
            if (done[i] > 0.0) {
                imageStore(host_color, view.corner + corner + quad_offset(i), vec4(min(color, LARGEST_HALF), 1.0));
            }
        }
        left -= max(done, first);
    } while (left != vec4(0.0));
}

void main() {
    ivec2 corner = 2 * ivec2(gl_GlobalInvocationID.xy);
    if (in_view(corner)) {
        vec4 distances_m = quad_values(view_distance, corner);
        composite(corner, distances_m, resolve(corner, distances_m));
    }
}

#endif
