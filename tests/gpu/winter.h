// A cell's run of random weather, as C and as GLSL.
#ifndef TESTS_GPU_WINTER_H
#define TESTS_GPU_WINTER_H

#include "ground/column.h"

#define WINTER_STEPS 60

FN float drawn(int cell, int step, uint field, float low, float high) {
    return blend(low, high, unit_of_bits(hash_cell(field, cell, step)));
}

FN uint stirred_in(uint digest, float value) {
    return hash_bits(digest + floatBitsToUint(value));
}

// A hash of every bit that the steps give.
FN uint winter_digest(int cell) {
    ground_column column = {{0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f}, 0.0f, 0.0f};
    uint digest = 0U;
    for (int step = 0; step < WINTER_STEPS; step++) {
        const column_forcing sky = {drawn(cell, step, 1U, -20.0f, 15.0f),
                                    drawn(cell, step, 2U, 0.0f, 8.0f),
                                    drawn(cell, step, 3U, 600.0f, 1000.0f),
                                    drawn(cell, step, 4U, 0.0f, 20.0f),
                                    drawn(cell, step, 5U, 0.0f, 900.0f),
                                    drawn(cell, step, 6U, 150.0f, 350.0f),
                                    most(drawn(cell, step, 7U, -9.0f, 3.0f), 0.0f),
                                    most(drawn(cell, step, 8U, -4.0f, 4.0f), 0.0f)};
        const column_result result = column_step(column, sky, drawn(cell, step, 9U, 1.0f, 3600.0f));
        column = result.column;
        digest = stirred_in(stirred_in(stirred_in(digest, result.runoff_mm), result.vapour_mm), column.film_mm);
        digest =
            stirred_in(stirred_in(stirred_in(digest, column.snow.water_mm), column.snow.owed_mm), column.snow.depth_m);
        digest = stirred_in(stirred_in(stirred_in(digest, column.snow.heat_j_m2), column.snow.dullness),
                            column.snow.surface_c);
    }
    return digest;
}

#endif
