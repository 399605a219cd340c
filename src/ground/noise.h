// Smooth random fields over the ground.
#ifndef WLK_GROUND_NOISE_H
#define WLK_GROUND_NOISE_H

#include "base/dialect.h"

// Value noise, from -1 to 1.
FN float value_noise(uint32_t key, float x, float y) {
    const int column = floor_to_int(x);
    const int row = floor_to_int(y);
    const float across = eased(x - (float)column);
    float rows[2];
    for (int step = 0; step < 2; step++) {
        rows[step] = blend(unit_of_bits(hash_cell(key, column, row + step)),
                           unit_of_bits(hash_cell(key, column + 1, row + step)), across);
    }
    return 2 * blend(rows[0], rows[1], eased(y - (float)row)) - 1;
}

// Octaves of it, each turned against the last.
FN float fractal(uint32_t key, vec2 place, float wavelength_m, uint32_t octaves) {
    vec2 at = {place.x / wavelength_m, place.y / wavelength_m};
    float sum = 0;
    float weight = 0.6f;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        at = (vec2){0.8f * at.x - 0.6f * at.y, 0.6f * at.x + 0.8f * at.y};
        sum += weight * value_noise(hash_bits(key + octave), at.x, at.y);
        at = (vec2){2.1f * at.x, 2.1f * at.y};
        weight *= 0.55f;
    }
    return sum;
}

#endif
