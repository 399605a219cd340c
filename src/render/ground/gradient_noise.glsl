// For the shaders that bake tiles.
#ifndef WLK_RENDER_GROUND_GRADIENT_NOISE_GLSL
#define WLK_RENDER_GROUND_GRADIENT_NOISE_GLSL

#include "base/dialect.h"

// Gradient noise that tiles, of deviation about 1: its slope, then its value.
vec3 gradient_noise(uint key, vec2 at, int period) {
    at += vec2(unit_of_bits(hash_bits(key)), unit_of_bits(hash_bits(~key)));
    ivec2 cell = ivec2(floor(at));
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        ivec2 node = cell + ivec2(corner & 1, corner >> 1);
        uint bits = hash_cell(key, node.x % period, node.y % period);
        float angle = 6.2831853 * unit_of_bits(bits);
        vec2 gradient = vec2(cos(angle), sin(angle));
        vec2 offset = at - vec2(node);
        float falloff = max(1.0 - dot(offset, offset), 0.0);
        float ramp = dot(gradient, offset) + 0.6 * (unit_of_bits(hash_bits(bits)) - 0.5);
        sum += falloff * falloff * vec3(falloff * gradient - 6.0 * ramp * offset, falloff * ramp);
    }
    return 4.6 * sum;
}

#endif
