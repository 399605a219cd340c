#version 450
#extension GL_GOOGLE_include_directive : require

// Fills a view's table of shade: see shade.glsl. Without it, the sun's aureole would shine through the cloud or ridge
// that hides the sun. Each thread shades the stretch that ends at its slice, and then adds up the stretches before it.
#include "render/air/air.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"

const int COLUMNS = 8;
const int SAMPLES = 4; // in a stretch
const float FAINTEST_BEAM = 1e-4;

layout(local_size_x = COLUMNS, local_size_y = AIR_SHADE_SLICES) in;
layout(rgba16f) uniform writeonly image3D result;

shared vec2 stretches[AIR_SHADE_SLICES][COLUMNS]; // the unshaded light up to its end, and its own sunlit share

float sunlit_share(vec3 direction, float from_m, float to_m) {
    vec2 under_m = crossings(direction.y, max(cloud_shadows.top_m, world.summit_m));
    float first_m = max(from_m, under_m.x);
    float last_m = min(to_m, under_m.y);
    if (last_m <= first_m) {
        return 1.0;
    }
    float sum = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        vec3 point = direction * mix(first_m, last_m, (float(i) + 0.5) / SAMPLES);
        float past_clouds = cloud_shadow(point);
        sum += past_clouds > FAINTEST_BEAM ? past_clouds * land_shadow_aloft(point) : 0.0;
    }
    // Nearly all the haze is under the clouds' tops, so what lies above counts for little.
    return mix(1.0, sum / SAMPLES, sqrt((last_m - first_m) / (to_m - from_m)));
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xzy);
    uint lane = gl_LocalInvocationID.x;
    vec3 direction = view_direction((vec2(texel.xy) + 0.5) / vec2(imageSize(result).xy));
    float tangent = over_horizon(direction);
    air_ray ray = ray_through_air(air_eye.altitude_m, direction.y, tangent < 0.0);
    float from_m = texel.z > 0 ? shade_distance_m(texel.z - 1) : 0.0;
    float to_m = min(shade_distance_m(texel.z), ray.exit_m);
    vec2 where = vec2(column_coordinate(direction), row_coordinate(tangent));
    air_table path = air_table_at(ray, where, texel.z == AIR_SHADE_SLICES - 1 ? ray.exit_m : to_m);
    stretches[texel.z][lane] = vec2(dot(path.beam, path.opacity), sunlit_share(direction, from_m, to_m));
    barrier();

    float whole = 0.0;
    float sunlit = 0.0;
    for (int i = 0; i <= texel.z; i++) {
        float added = max(stretches[i][lane].x - whole, 0.0);
        whole += added;
        sunlit += added * stretches[i][lane].y;
    }
    imageStore(result, texel, vec4(whole > 0.0 ? sunlit / whole : stretches[0][lane].y));
}
