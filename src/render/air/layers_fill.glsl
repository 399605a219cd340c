// Finds the air before each pixel's surface: see layers.glsl.
#ifndef WLK_AIR_LAYERS_FILL_GLSL
#define WLK_AIR_LAYERS_FILL_GLSL

#include "render/air/air.glsl"
#include "render/air/layers.glsl"
#include "render/heavens/discs.glsl"
#include "render/tile.glsl"

uniform sampler2D view_distance;
layout(rgba16f) uniform writeonly image3D air_layers;

// Each pixel needs air of its own in a still or a coarse picture, and among the horizons of the floor and the fog.
bool is_sharp(vec3 direction) {
    const float COARSE_PIXEL = 0.003; // radians
    float margin = 3.0 * view.pixel_angle;
    return view.still != 0 || view.pixel_angle > COARSE_PIXEL ||
           (direction.y < margin && direction.y > air_eye.horizon.y - margin);
}

// How much nearer or farther a surface may be, and still be seen through the same air.
float slack_m(air_path air, vec3 direction, float distance_m) {
    const float UNSEEN = 0.003, MOST_SHARE = 0.04; // of the light of opaque air, and of the distance
    float most_m = MOST_SHARE * abs(distance_m);
    bool in_fog = view.eye_height_m + direction.y * distance_m - abs(direction.y) * most_m < fog_ceiling_m();
    float per_m = (in_fog ? fog_per_m() : 0.0) + (1.0 - air.transmittance.g) / max(distance_m, 1.0);
    return min(UNSEEN / max(per_m * air.transmittance.g, 1e-12), most_m);
}

int flags_of(bvec4 pixels) {
    return int(pixels.x) | int(pixels.y) << 1 | int(pixels.z) << 2 | int(pixels.w) << 3;
}

// Each layer takes the first pixel that is left, and all those that can share its air.
void main() {
    ivec2 corner = quad_corner();
    if (!in_view(corner)) {
        return;
    }
    vec4 distances_m;
    for (int i = 0; i < 4; i++) {
        distances_m[i] = texelFetch(view_distance, within_view(corner + quad_offset(i)), 0).x;
    }
    vec3 first_way = view_direction(pixel_uv(corner));
    int discs_flag = world.omit_sky == 0 && near_discs(first_way) ? NEAR_DISCS : 0;
    bool sharp = discs_flag != 0 || is_sharp(first_way);
    for (int left = WHOLE_QUAD, slice = 0; left != 0; slice += 2) {
        int first = findLSB(left);
        float distance_m = first == 0   ? distances_m.x
                           : first == 1 ? distances_m.y
                           : first == 2 ? distances_m.z
                                        : distances_m.w;
        vec3 direction = view_direction(pixel_uv(corner) + (sharp ? vec2(quad_offset(first)) : vec2(0.5)) / view.size);
        air_path air = air_path(vec3(0.0), vec3(1.0));
        if (distance_m < SKY_DISTANCE_M || world.omit_sky == 0) {
            air = air_between(direction, distance_m);
        }
        int alike = flags_of(lessThanEqual(abs(distances_m - distance_m), vec4(slack_m(air, direction, distance_m))));
        int done = 1 << first | (sharp ? 0 : left & alike);
        ivec3 texel = ivec3(corner >> 1, slice);
        imageStore(air_layers, texel, vec4(min(view.pre_exposure * air.light, LARGEST_HALF), done | discs_flag));
        imageStore(air_layers, texel + ivec3(0, 0, 1), vec4(sqrt(max(air.transmittance, 0.0)), 0.0));
        left -= done;
    }
}

#endif
