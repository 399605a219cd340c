// Reads an image that is carried from frame to frame.
#ifndef WLK_RENDER_HISTORY_GLSL
#define WLK_RENDER_HISTORY_GLSL

#include "render/view.glsl"

// Catmull-Rom from five bilinear taps (Jimenez 2016), since a bilinear one would blur a little more in every frame.
// Reads that differ only in `offset`, a whole number of texels, share their weights.
vec4 sharp_history(sampler2D history, vec2 uv, vec2 offset) {
    vec2 texels = vec2(textureSize(history, 0)); // of which the last picture fills a corner
    vec2 centre = floor(uv * view.last_size - 0.5) + 0.5;
    vec2 f = uv * view.last_size - centre;
    centre += offset;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5);
    vec2 after = f * f * (0.5 * f - 0.5);
    vec2 inner = 1.0 - before - after;
    vec2 low = (centre - 1.0) / texels;
    vec2 high = min(centre + 2.0, view.last_size - 0.5) / texels;
    vec2 middle = min(centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner, view.last_size - 0.5) / texels;
    vec4 weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 sum = inner.x * inner.y * textureLod(history, middle, 0.0) +
               weights.x * textureLod(history, vec2(low.x, middle.y), 0.0) +
               weights.y * textureLod(history, vec2(high.x, middle.y), 0.0) +
               weights.z * textureLod(history, vec2(middle.x, low.y), 0.0) +
               weights.w * textureLod(history, vec2(middle.x, high.y), 0.0);
    return sum / (inner.x * inner.y + dot(weights, vec4(1.0)));
}

vec4 sharp_history(sampler2D history, vec2 uv) {
    return sharp_history(history, uv, vec2(0.0));
}

#endif
