#version 430

#define ATLAS 0
#define COLOR 1
#define SHARE 2

layout(binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 2) flat in int content;

layout(location = 0) out vec4 shown;

// From yellow at 1 m to blue at 100 km, with a line at each power of ten.
vec3 distance_color(float distance_m) {
    if (distance_m <= 0.0) {
        return vec3(0.0);
    }
    float decades = log(max(distance_m, 1.0)) / log(10.0);
    vec3 near = mix(vec3(1.0, 0.92, 0.35), vec3(0.15, 0.65, 0.55), clamp(decades / 2.5, 0.0, 1.0));
    vec3 color = mix(near, vec3(0.2, 0.1, 0.45), clamp(decades / 2.5 - 1.0, 0.0, 1.0));
    return color * (0.75 + 0.25 * fract(decades));
}

void main() {
    vec4 texel = textureLod(image, uv, 0.0);
    if (content == ATLAS) {
        shown = texel * tint;
    } else if (content == COLOR || content == SHARE) {
        shown = vec4(texel.rgb, 1.0);
    } else {
        shown = vec4(distance_color(texel.r), 1.0);
    }
}
