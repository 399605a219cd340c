// The clouds' coarse shape, for C and GLSL.
//
// Cumulus are the tops of thermals that have risen through the condensation level. So one table holds a landscape of
// thermals as a signed distance, and a layer is whatever stands above a level in it. Lowering the level adds cover,
// until the heaps close into a deck. A slowly changing map of vigour lifts and sinks the landscape from place to place,
// so clouds are born, grow and dissolve, and the same heap makes another cloud each time that the table repeats.
//
// Points are (x, height above sea level, z), with x and z relative to the origin that the layer was described for.
// The file that includes this one defines FIELD, LAYER and the samplers: see field.h.
#ifndef WLK_WEATHER_CLOUDS_SHAPE_H
#define WLK_WEATHER_CLOUDS_SHAPE_H

#include "base/dialect.h"
#include "weather/clouds/layer.h"

#define BEND_M 1400.0f      // how far the table's lattice is pushed out of line
#define FRONTS_FROM_M 9e4f  // beyond this distance from the place, cover varies as it does on a satellite picture
#define CEILING_ROUND_M 350.0f

// What is the same all the way up a column.
struct cloud_column {
    float heap_u, heap_v, tower_u, tower_v;
    float lift_m;
};
TYPE_NAME(cloud_column)

// A rounded wave from -1 to 1, with a period of 1.
FN float wave(float turns) {
    LET ramp = magnitude(2.0f * (turns - TO_FLOAT(floor_to_int(turns))) - 1.0f);
    return ramp * ramp * (6.0f - 4.0f * ramp) - 1.0f;
}

FN float vigour_at(FIELD field, float x, float z) {
    const vec2 pair = sample_vigour(field, LAYER.vigour_uv.x + x * (1.0f / VIGOUR_PERIOD_M),
                                    LAYER.vigour_uv.y + z * (1.0f / VIGOUR_PERIOD_M));
    return (pair.x - 0.5f) * LAYER.vigour_m.x + (pair.y - 0.5f) * LAYER.vigour_m.y;
}

FN float fronts_at(FIELD field, float x, float z) {
    const float east = (LAYER.from_place.x + x) * (1.0f / FRONTS_FROM_M);
    const float south = (LAYER.from_place.y + z) * (1.0f / FRONTS_FROM_M);
    const float beyond = east * east + south * south - 1.0f;
    if (beyond <= 0.0f) {
        return 0.0f;
    }
    const vec2 pair = sample_vigour(field, 0.02f * east + 0.004f * wave(0.13f * south), 0.03f * south + 0.01f * east);
    return (pair.x - 0.5f) * (2.0f * VIGOUR_RANGE_M) * eased(0.2f * beyond);
}

FN cloud_column cloud_column_at(FIELD field, float x, float z) {
    const float bent_x = x + BEND_M * wave(LAYER.bend_turns.y + z * (1.0f / BEND_PERIOD_Z_M));
    const float bent_z = z + BEND_M * wave(LAYER.bend_turns.x + x * (1.0f / BEND_PERIOD_X_M));
    cloud_column column;
    column.heap_u = LAYER.heap_uv.x + bent_x * (1.0f / HEAP_PERIOD_M);
    column.heap_v = LAYER.heap_uv.y + bent_z * (1.0f / HEAP_PERIOD_M);
    column.tower_u = LAYER.tower_uv.x + bent_z * (1.0f / TOWER_PERIOD_M); // transposed, so as not to look alike
    column.tower_v = LAYER.tower_uv.y + bent_x * (1.0f / TOWER_PERIOD_M);
    column.lift_m = vigour_at(field, x, z) + fronts_at(field, x, z);
    return column;
}

// The greater of two distances, with the corner between them rounded.
FN float rounded_intersection(float a, float b) {
    const float overlap = most(CEILING_ROUND_M - magnitude(a - b), 0.0f);
    return most(a, b) + overlap * overlap * (0.25f / CEILING_ROUND_M);
}

FN float table_distance(FIELD field, float u, float v, float table_height_m) {
    return TABLE_INSIDE_M + TABLE_RANGE_M * sample_table(field, u, v, table_height_m * (1.0f / TABLE_HEIGHT_M));
}

// Metres to the cloud's envelope, negative inside and never too large. The base is left to the caller.
FN float cloud_distance(FIELD field, cloud_column column, float above_base_m) {
    float distance_m = LAYER.heap_gain * table_distance(field, column.heap_u, column.heap_v,
                                                        above_base_m * LAYER.heap_squash + LAYER.heap_level_m -
                                                            column.lift_m);
    if (LAYER.tower_squash > 0.0f) {
        distance_m = least(distance_m, TOWER_SCALE * table_distance(field, column.tower_u, column.tower_v,
                                                                    above_base_m * LAYER.tower_squash +
                                                                        LAYER.tower_level_m - column.lift_m));
    }
    return rounded_intersection(distance_m, above_base_m - LAYER.ceiling_m);
}

// The height of a column's highest cloud above the base; negative where it is clear.
FN float cloud_top(FIELD field, cloud_column column) {
    const float heap_m = TABLE_HEIGHT_M * sample_tops(field, column.heap_u, column.heap_v);
    float top_m = (heap_m + column.lift_m - LAYER.heap_level_m) * LAYER.heap_stretch;
    if (LAYER.tower_squash > 0.0f) {
        const float tower_m = TABLE_HEIGHT_M * sample_tops(field, column.tower_u, column.tower_v);
        top_m = most(top_m, (tower_m + column.lift_m - LAYER.tower_level_m) * LAYER.tower_stretch);
    }
    return -rounded_intersection(-top_m, -LAYER.ceiling_m);
}

#endif
