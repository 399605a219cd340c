#version 450
#extension GL_GOOGLE_include_directive : require

// The anti-aliased picture, in cd/m2.
#include "render/camera/antialias.glsl"

layout(rgba32f) uniform writeonly image2D host_output;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 light = antialiased(pixel);
    if (in_view(pixel)) {
        imageStore(host_output, view.corner + pixel, vec4(light, 1.0));
    }
}
