// A cell of a test kernel that uses every function of the dialect, for both C and GLSL.
#ifndef TESTS_CORE_STIR_H
#define TESTS_CORE_STIR_H

#include "base/dialect.h"

FN float stirred_cell(float here, float around, uint key, int x, int y) {
    LET shift = -9.0f * around;
    LET noise = unit_of_bits(hash_cell(key, x + floor_to_int(shift), y));
    LET mixed = blend(square_root(magnitude(around)), reciprocal(1.0f + noise), eased(here));
    LET stirred = flushed(clamped(mixed - 0.3f * noise, -1.0f, 1.0f));
    return stirred;
}

#endif
