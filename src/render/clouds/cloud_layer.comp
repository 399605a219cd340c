// Writes the clouds' opacity, or their shadow, as data.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/seen.glsl"
#include "render/clouds/shadow.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(std140) uniform cloud_layer_block {
    uint wants_shadow;
};

layout(rgba32f) uniform writeonly image2D host_output;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    float distance_m = texelFetch(view_distance, pixel, 0).x;
    float value = 0.0;
    if (wants_shadow != 0) {
        value = distance_m < SKY_DISTANCE_M ? cloud_shadow(view_point(pixel_uv(pixel), distance_m)) : 1.0;
    } else {
        value = 1.0 - cloud_seen(pixel).a;
    }
    imageStore(host_output, view.corner + pixel, vec4(vec3(value), 1.0));
}
