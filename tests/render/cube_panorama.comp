// Samples one level of the sky probe as a panorama with north in the middle, as a host's material would.
#version 450

layout(local_size_x = 8, local_size_y = 8) in;
uniform samplerCube sky_probe;
layout(std140) uniform panorama_block {
    float level;
};
layout(std430) writeonly buffer panorama {
    vec4 pixels[];
};

void main() {
    const float PI = 3.14159265;
    uvec2 size = gl_NumWorkGroups.xy * gl_WorkGroupSize.xy;
    uvec2 pixel = gl_GlobalInvocationID.xy;
    vec2 angles = ((vec2(pixel) + 0.5) / vec2(size) - vec2(0.5, 0.0)) * vec2(2.0 * PI, PI);
    vec3 direction = vec3(sin(angles.y) * sin(angles.x), cos(angles.y), -sin(angles.y) * cos(angles.x));
    pixels[pixel.y * size.x + pixel.x] = textureLod(sky_probe, direction, level);
}
