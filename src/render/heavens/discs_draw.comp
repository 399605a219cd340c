// Adds the sun and the moon. They are drawn after the air and the clouds, and not behind them, since how far they must
// be dimmed to fit the picture depends on how much of their light arrives.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/cirrus/seen.glsl"
#include "render/clouds/seen.glsl"
#include "render/heavens/moon_disc.glsl"
#include "render/heavens/sun_disc.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(std140) uniform disc_box {
    ivec2 first_pixel;
};

layout(rgba16f) uniform image2D host_color;

bool near_disc(vec3 direction, mat2x3 axes, float radius, float radii) {
    return radius > 0.0 && length(direction * axes) < radii + 2.0 * view.pixel_angle / radius;
}

bool near_discs(vec3 direction) {
    float sun_radii = discs.corona > 0.0 ? CORONA_REACH : 1.0;
    return near_disc(direction, mat2x3(discs.sun_right, discs.sun_up), discs.sun_radius, sun_radii) ||
           near_disc(direction, mat2x3(discs.moon_right, discs.moon_up), discs.moon_radius, 1.0);
}

void main() {
    ivec2 pixel = first_pixel + ivec2(gl_GlobalInvocationID.xy);
    vec3 direction = view_direction(pixel_uv(pixel));
    if (!in_view(pixel) || !near_discs(direction) || over_horizon(direction) < 0.0 ||
        texelFetch(view_distance, pixel, 0).x < SKY_DISTANCE_M) {
        return;
    }
    vec4 cloud = cloud_seen(pixel);
    if (has_cirrus(pixel)) {
        cloud = with_cirrus_seen(cloud, 0.0, pixel, SKY_DISTANCE_M);
    }
    air_path air = air_between(direction, SKY_DISTANCE_M);
    vec3 passed = cloud.a * air.transmittance;
    // The moon smooths its own edge, and takes no jitter.
    vec3 light = sun_disc(direction, passed) +
                 moon_disc(view_direction((vec2(pixel) + 0.5) / view.size), passed, cloud.a * air.light);
    vec3 color = imageLoad(host_color, view.corner + pixel).rgb + view.pre_exposure * light;
    imageStore(host_color, view.corner + pixel, vec4(clamp(color, 0.0, LARGEST_HALF), 1.0));
}
