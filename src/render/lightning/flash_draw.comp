// Adds the lit clouds and the lit air to the picture, by each pixel's own cloud and surface.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/seen.glsl"
#include "render/lightning/flash.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler3D flash_air;
uniform sampler2D flash_clouds;
layout(rgba16f) uniform image2D host_color;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    float distance_m = texelFetch(view_distance, pixel, 0).x;
    vec3 place = flash_air_place(pixel_uv(pixel), distance_m, vec2(textureSize(flash_air, 0).xy));
    vec3 light =
        distance_m >= SKY_DISTANCE_M && world.omit_sky != 0 ? vec3(0.0) : textureLod(flash_air, place, 0.0).rgb;
    float opacity = 1.0 - cloud_seen(pixel).a;
    if (opacity > 0.0) {
        vec4 cloud = textureLod(flash_clouds, uv_among_rays(vec2(pixel)), 0.0);
        light = mix(light, cloud.rgb / max(cloud.a, 1e-4), opacity * saturate(cloud.a * 1e3));
    }
    vec4 color = imageLoad(host_color, view.corner + pixel);
    imageStore(host_color, view.corner + pixel, vec4(min(color.rgb + light, LARGEST_HALF), color.a));
}
