// The air before each pixel of a tile. The pixels of a quad share theirs where that cannot be seen.
#ifndef WLK_AIR_TILE_AIR_GLSL
#define WLK_AIR_TILE_AIR_GLSL

#include "render/air/air.glsl"
#include "render/tile.glsl"

// The roots of light and transmittance as half floats, which so span the sun's range and the night's.
shared uint tile_airs[3][4][QUADS + 8]; // padded, so that a quad's pixels lie in different banks

void keep_air(bvec4 pixels, air_path air) {
    vec3 light = sqrt(clamp(view.pre_exposure * air.light, 0.0, LARGEST_HALF)),
         passed = sqrt(max(air.transmittance, 0.0));
    for (int i = 0; i < 4; i++) {
        for (int channel = 0; channel < 3 && pixels[i]; channel++) {
            tile_airs[channel][i][gl_LocalInvocationIndex] = packHalf2x16(vec2(light[channel], passed[channel]));
        }
    }
}

// After a barrier. Its light is pre-exposed.
air_path air_before(ivec2 pixel) {
    air_path air;
    for (int channel = 0; channel < 3; channel++) {
        vec2 roots = unpackHalf2x16(tile_airs[channel][(pixel.x & 1) + 2 * (pixel.y & 1)][quad_of(pixel)]);
        air.light[channel] = roots.x * roots.x;
        air.transmittance[channel] = roots.y * roots.y;
    }
    return air;
}

// Each pixel needs air of its own in a still or a coarse picture, and among the horizons of the floor and the fog.
bool air_is_sharp(vec3 direction) {
    float margin = 3.0 * view.pixel_angle;
    return view.still != 0 || view.pixel_angle > COARSE_PIXEL_ANGLE ||
           (direction.y < margin && direction.y > air_eye.horizon.y - margin);
}

// How much nearer or farther a surface may be, and still be seen through the same air.
float air_slack_m(air_path air, vec3 direction, float distance_m) {
    const float UNSEEN = 0.003, MOST_SHARE = 0.04; // of the light of opaque air, and of the distance
    float most_m = MOST_SHARE * abs(distance_m);
    bool in_fog = view.eye_height_m + direction.y * distance_m - abs(direction.y) * most_m < fog_ceiling_m();
    float per_m = (in_fog ? fog_per_m() : 0.0) + (1.0 - air.transmittance.g) / max(distance_m, 1.0);
    return min(UNSEEN / max(per_m * air.transmittance.g, 1e-12), most_m);
}

// For the thread's quad. Each round takes the first pixel that is left, and all those that can share its air.
void find_air(vec4 distances_m, bool sharp) {
    bvec4 left = bvec4(true);
    do {
        int first = left.x ? 0 : left.y ? 1 : left.z ? 2 : 3;
        float distance_m = left.x ? distances_m.x : left.y ? distances_m.y : left.z ? distances_m.z : distances_m.w;
        vec3 direction =
            view_direction(pixel_uv(quad_corner()) + (sharp ? vec2(quad_offset(first)) : vec2(0.5)) / view.size);
        air_path air = air_path(vec3(0.0), vec3(1.0));
        if (distance_m < SKY_DISTANCE_M || world.omit_sky == 0) {
            air = air_between(direction, distance_m);
        }
        float slack_m = sharp ? -1.0 : air_slack_m(air, direction, distance_m);
        bvec4 done;
        for (int i = 0; i < 4; i++) {
            done[i] = i == first || (left[i] && abs(distances_m[i] - distance_m) <= slack_m);
            left[i] = left[i] && !done[i];
        }
        keep_air(done, air);
    } while (any(left));
}

#endif
