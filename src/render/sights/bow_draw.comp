// Adds the bows to the finished sky and land.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/seen.glsl"
#include "render/sights/bow_table.glsl"
#include "render/sights/profiles.glsl"
#include "render/tile.glsl"

uniform sampler3D bow_rain;
uniform sampler3D bow_fog;
layout(rgba16f) uniform image2D host_color;

// Drops hang below the clouds, which hide them only from an eye that is among them or above.
float past_clouds(ivec2 pixel) {
    float among = smoothstep(-50.0, 50.0, view.eye_height_m - world.deck_base_m);
    return among > 0.0 ? mix(1.0, cloud_seen(pixel).a, among) : 1.0;
}

void draw(ivec2 pixel) {
    vec2 uv = pixel_uv(pixel);
    vec3 direction = view_direction(uv);
    float angle_deg = degrees_of_cosine(-dot(direction, world.light_direction));
    float distance_m = texelFetch(view_distance, pixel, 0).x;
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
    vec4 color = imageLoad(host_color, view.corner + pixel);
    color.rgb = clamp(color.rgb + light * past_clouds(pixel), 0.0, LARGEST_HALF);
    imageStore(host_color, view.corner + pixel, color);
}

// The tables' last slices hold all the drops that way.
bool has_lit_drops(vec2 uv) {
    const float FAINTEST = 1e-3; // of white; a bow is far fainter still
    vec3 light = textureLod(bow_rain, vec3(uv, 1.0), 0.0).rgb + textureLod(bow_fog, vec3(uv, 1.0), 0.0).rgb;
    return luminance(light) * world.exposure > FAINTEST * view.pre_exposure;
}

shared bool lit_quads[QUADS];

void main() {
    lit_quads[gl_LocalInvocationIndex] = has_lit_drops(pixel_uv(quad_corner()));
    barrier();
    for (int i = 0; i < 4; i++) {
        if (in_view(tile_pixel(i)) && lit_quads[quad_of(tile_pixel(i))]) {
            draw(tile_pixel(i));
        }
    }
}
