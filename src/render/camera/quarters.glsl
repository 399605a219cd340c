// Detail as fine as a pixel cannot be moved by a part of one without loss, and a history is moved in every frame. So
// its luma is kept for each quarter of a pixel.
#ifndef WLK_CAMERA_QUARTERS_GLSL
#define WLK_CAMERA_QUARTERS_GLSL

#include "render/view.glsl"

uniform sampler2D last_luma;

float mean_of(vec4 quarters) {
    return dot(quarters, vec4(0.25));
}

// Keys's cubic, `shift` of a step either way from the third of five values.
void cubic_weights(float shift, out float weights[5]) {
    const float SHARPNESS = 0.575;
    float f = abs(shift), g = 1.0 - f;
    float behind = -SHARPNESS * f * g * g, beyond = -SHARPNESS * f * f * g, eased = f * f * (3.0 - 2.0 * f);
    float ahead = eased - behind;
    weights = shift < 0.0 ? float[](beyond, ahead, 1.0 - eased - beyond, behind, 0.0)
                          : float[](0.0, behind, 1.0 - eased - beyond, ahead, beyond);
}

// Both halves of the middle one of three pixels, moved.
vec2 shifted(vec2 before, vec2 middle, vec2 after, float weights[5]) {
    return weights[0] * before + weights[1] * vec2(before.y, middle.x) + weights[2] * middle +
           weights[3] * vec2(middle.y, after.x) + weights[4] * after;
}

vec4 last_quarters(vec2 uv) {
    vec2 place = uv * view.last_size, shift = 2.0 * fract(place) - 1.0;
    ivec2 limit = ivec2(view.last_size) - 1, middle = min(ivec2(place), limit);
    ivec2 before = max(middle - 1, 0), after = min(middle + 1, limit);
    float across[5], down[5];
    cubic_weights(shift.x, across);
    cubic_weights(shift.y, down);
    vec4 rows[3];
    for (int i = 0; i < 3; i++) {
        int y = ivec3(before.y, middle.y, after.y)[i];
        vec4 left = texelFetch(last_luma, ivec2(before.x, y), 0), centre = texelFetch(last_luma, ivec2(middle.x, y), 0),
             right = texelFetch(last_luma, ivec2(after.x, y), 0);
        rows[i] = vec4(shifted(left.xy, centre.xy, right.xy, across), shifted(left.zw, centre.zw, right.zw, across));
    }
    return vec4(shifted(rows[0].xz, rows[1].xz, rows[2].xz, down), shifted(rows[0].yw, rows[1].yw, rows[2].yw, down))
        .xzyw;
}

#endif
