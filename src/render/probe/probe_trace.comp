// Traces some faces of the cube: air, clouds and level ground, without the sun's disc. Each group also averages its
// square of rays into the coarser levels.
#version 450
#extension GL_GOOGLE_include_directive : require

float haze_sunlit = 1.0; // the probe has no table of shade, so each ray finds one value for itself
#define HAZE_SUNLIT haze_sunlit
#define CLOUD_STEP_SCALE 5.0
#include "render/cirrus/order.glsl"
#include "render/cirrus/sight.glsl"
#include "render/clouds/shadow.glsl"
#include "render/clouds/sight.glsl"
#include "render/probe/cube.glsl"
#include "render/volumes/sight.glsl"

const int SQUARE = 1 << (PROBE_TRACED_LEVELS - 1);

layout(local_size_x = SQUARE, local_size_y = SQUARE) in;
layout(rgba16f) uniform writeonly imageCube level_0;
layout(rgba16f) uniform writeonly imageCube level_1;
layout(rgba16f) uniform writeonly imageCube level_2;
layout(rgba16f) uniform writeonly imageCube level_3;

shared vec3 means[SQUARE][SQUARE];

seen_bodies bodies_seen;

seen_bodies bodies_on_ray() {
    return bodies_seen;
}

// The samples lie where a ray that rises at 30 degrees meets equal shares of the haze. From beneath the clouds they
// stop at the base, or the sunlit air above a deck would shine through it.
float sunlit_share(vec3 direction, float distance_m) {
    const vec4 REACHES_M = vec4(300.0, 900.0, 1600.0, 3000.0);
    if (view.eye_height_m < cloud_shadows.plane_m) {
        distance_m = min(distance_m, crossings(direction.y, cloud_shadows.plane_m).y);
    }
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += cloud_shadow(direction * min(REACHES_M[i], distance_m));
    }
    return 0.25 * sum;
}

vec3 ground_radiance(vec3 point) {
    float facing = max(dot(up_at(point), world.light_direction), 0.0);
    vec3 beam = air_sunlight(point) * (air_fog_sunlight(point) * cloud_shadow(point) * facing);
    return world.ground_albedo * (beam + air_ambient(point, vec3(0.0, 1.0, 0.0))) / PI;
}

vec3 light_from(vec3 direction) {
    bool to_ground = over_horizon(direction) < 0.0;
    float distance_m = to_ground ? ray_through_air(air_eye.altitude_m, direction.y, true).exit_m : SKY_DISTANCE_M;
    // A key light's ambient is all that its sky gives, so the halo round it is not added.
    haze_sunlit = world.keyed != 0 ? 0.0 : sunlit_share(direction, distance_m);
    bodies_seen = bodies_along(vec3(0.0), direction, vec2(distance_m), vec2(0.5));
    seen_clouds seen = clouds_along(vec3(0.0), direction, vec2(distance_m), vec2(0.5));
    join_bodies(seen, bodies_seen);
    vec4 cloud = seen.far;
    if (cirrus.present != 0) {
        cirrus_ray ray = cirrus_ray_of(vec3(0.0), direction, distance_m, vec2(0.0, 2.0 / PROBE_SIDE));
        cloud = with_cirrus(cloud, cirrus_along(ray),
                            cirrus_in_front(ray.start, direction * seen.moment_m / max(1.0 - cloud.a, 1e-3)));
    }
    air_path air = air_between(direction, distance_m);
    vec3 behind = to_ground ? ground_radiance(direction * distance_m) : vec3(0.0);
    return min(cloud.rgb + cloud.a * probe.gain * (air.light + air.transmittance * behind), LARGEST_HALF);
}

// Halves the square of means. Those of a level stay at the first corner of what they cover.
void average_into(int level, ivec3 texel) {
    ivec2 at = ivec2(gl_LocalInvocationID.xy);
    int apart = 1 << (level - 1);
    if (((at.x | at.y) & (2 * apart - 1)) != 0) {
        return;
    }
    means[at.y][at.x] = 0.25 * (means[at.y][at.x] + means[at.y][at.x + apart] + means[at.y + apart][at.x] +
                                means[at.y + apart][at.x + apart]);
    ivec3 coarse = ivec3(texel.xy >> level, texel.z);
    vec4 mean = vec4(means[at.y][at.x], 1.0);
    if (level == 1) {
        imageStore(level_1, coarse, mean);
    } else if (level == 2) {
        imageStore(level_2, coarse, mean);
    } else {
        imageStore(level_3, coarse, mean);
    }
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID) + ivec3(0, 0, probe.first_face);
    vec3 light = light_from(normalize(cube_point(texel, PROBE_SIDE)));
    imageStore(level_0, texel, vec4(light, 1.0));
    means[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = light;
    for (int level = 1; level < PROBE_TRACED_LEVELS; level++) {
        barrier();
        average_into(level, texel);
    }
}
