// Smooth random fields over the ground.
#ifndef WLK_GROUND_NOISE_H
#define WLK_GROUND_NOISE_H

#include "base/dialect.h"

// Value noise, from -1 to 1.
FN float value_noise(uint32_t key, float x, float y) {
    const int column = floor_to_int(x);
    const int row = floor_to_int(y);
    const float across = eased(x - (float)column);
    const float north =
        blend(unit_of_bits(hash_cell(key, column, row)), unit_of_bits(hash_cell(key, column + 1, row)), across);
    const float south =
        blend(unit_of_bits(hash_cell(key, column, row + 1)), unit_of_bits(hash_cell(key, column + 1, row + 1)), across);
    return 2 * blend(north, south, eased(y - (float)row)) - 1;
}

// Turns `at` against the last octave, and leaves it ready for the next.
FN float add_octave(float sum, uint32_t key, float weight, vec2 *at) {
    const vec2 turned = {0.8f * at->x - 0.6f * at->y, 0.6f * at->x + 0.8f * at->y};
    *at = (vec2){2.1f * turned.x, 2.1f * turned.y};
    return sum + weight * value_noise(hash_bits(key), turned.x, turned.y);
}

// Octaves of it. The first three are written out, so that a loop round this can be vectorised.
FN float fractal(uint32_t key, vec2 place, float wavelength_m, uint32_t octaves) {
    vec2 at = {place.x / wavelength_m, place.y / wavelength_m};
    float weight = 0.6f;
    float sum = add_octave(0, key, weight, &at);
    sum = octaves > 1 ? add_octave(sum, key + 1, weight *= 0.55f, &at) : sum;
    sum = octaves > 2 ? add_octave(sum, key + 2, weight *= 0.55f, &at) : sum;
    for (uint32_t octave = 3; octave < octaves; octave++) {
        sum = add_octave(sum, key + octave, weight *= 0.55f, &at);
    }
    return sum;
}

#endif
