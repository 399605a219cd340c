// Adds the bows to the finished sky and land. A thread takes a quad of pixels.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/seen.glsl"
#include "render/quad.glsl"
#include "render/sights/bow_table.glsl"
#include "render/sights/profiles.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler3D bow_rain;
uniform sampler3D bow_fog;
layout(rgba16f) uniform image2D host_color;

const float FAINTEST_DROPS = 1e-3; // of white; the brightest bow sends on about a tenth of that

// Drops hang below the clouds, which hide them only from an eye that is among them or above.
float past_clouds(ivec2 pixel) {
    float among = smoothstep(-50.0, 50.0, view.eye_height_m - world.deck_base_m);
    return among > 0.0 ? mix(1.0, cloud_seen(pixel).a, among) : 1.0;
}

vec3 bows_before(ivec2 pixel, float distance_m) {
    vec2 uv = pixel_uv(pixel);
    vec3 direction = view_direction(uv);
    float angle_deg = degrees_of_cosine(-dot(direction, world.light_direction));
    float floor_m = crossings(direction.y, world.floor_m).x;
    vec3 place = vec3(uv, bow_depth_coordinate(distance_m >= SKY_DISTANCE_M && floor_m > 0.0 ? floor_m : distance_m));
    vec3 light = vec3(0.0);
    vec2 drops = bows.extinction_per_m + bows.forced_per_m;
    if (drops.x + bows.showers > 0.0) {
        light += textureLod(bow_rain, place, 0.0).rgb * PROFILE(RAINBOW, angle_deg);
    }
    if (drops.y > 0.0) {
        light += textureLod(bow_fog, place, 0.0).rgb * PROFILE(FOGBOW, angle_deg);
    }
    return light;
}

// The tables' last slices hold all the drops that way.
bool has_lit_drops(vec2 uv) {
    vec3 light = textureLod(bow_rain, vec3(uv, 1.0), 0.0).rgb + textureLod(bow_fog, vec3(uv, 1.0), 0.0).rgb;
    return luminance(light) * world.exposure > FAINTEST_DROPS * view.pre_exposure;
}

void main() {
    ivec2 corner = 2 * ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(corner) || !has_lit_drops(quad_uv(corner))) {
        return;
    }
    vec4 distances_m = quad_values(view_distance, corner);
    mat4 colors;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = quad_pixel(corner, i);
        colors[i] = imageLoad(host_color, view.corner + pixel);
        colors[i].rgb =
            clamp(colors[i].rgb + bows_before(pixel, distances_m[i]) * past_clouds(pixel), 0.0, LARGEST_HALF);
    }
    for (int i = 0; i < 4; i++) {
        imageStore(host_color, view.corner + quad_pixel(corner, i), colors[i]);
    }
}
