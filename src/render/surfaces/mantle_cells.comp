#version 450
#extension GL_GOOGLE_include_directive : require
// Turns some rows of the mantle's shown fields into the finest level of its two maps.
#include "render/surfaces/blocks.h"
#include "render/surfaces/windblown.h"

layout(local_size_x = 32, local_size_y = 8) in;

layout(std430) readonly buffer mantle_words {
    float words[];
};

layout(rgba16f) uniform writeonly image2D mantle_map;
layout(rgba16f) uniform writeonly image2D mantle_relief;

float word_of(int field, ivec2 cell) {
    cell = clamp(cell, ivec2(0), mantle_job.cells - 1);
    return words[field + cell.y * mantle_job.row_step + cell.x];
}

// A cell under a blocker holds what lies on top of it. The ground there takes its open neighbours' snow instead, which
// the eaves' map then thins.
float ground_depth_m(ivec2 cell) {
    float own_m = word_of(mantle_job.depth, cell);
    if (word_of(mantle_job.roof, cell) <= 0.0) {
        return own_m;
    }
    vec2 sum = 1e-3 * vec2(own_m, 1.0);
    for (int row = -MANTLE_FILL_CELLS; row <= MANTLE_FILL_CELLS; row++) {
        for (int column = -MANTLE_FILL_CELLS; column <= MANTLE_FILL_CELLS; column++) {
            ivec2 other = cell + ivec2(column, row);
            if (word_of(mantle_job.roof, other) <= 0.0) {
                sum += vec2(word_of(mantle_job.depth, other), 1.0) / float(column * column + row * row);
            }
        }
    }
    return sum.x / sum.y;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, mantle_job.first_row);
    if (cell.x >= mantle_job.cells.x || cell.y >= mantle_job.end_row) {
        return;
    }
    float depths_m[5]; // here, west, east, north and south
    for (int side = 0; side < 5; side++) {
        depths_m[side] = ground_depth_m(cell + ivec2(int(side == 2) - int(side == 1), int(side == 4) - int(side == 3)));
    }
    vec2 slope = 0.5 * vec2(depths_m[2] - depths_m[1], depths_m[4] - depths_m[3]) / mantle_job.cell_m;
    float depth_m = word_of(mantle_job.depth, cell), dullness = word_of(mantle_job.dullness, cell);
    float blowing = blowing_seen(word_of(mantle_job.blowing, cell));
    float carved = wind_carved(word_of(mantle_job.water, cell) / max(depth_m, 1e-4), dullness, blowing);
    imageStore(mantle_map, cell, vec4(depth_m, word_of(mantle_job.film, cell), depth_m * vec2(dullness, carved)));
    imageStore(mantle_relief, cell, vec4(depths_m[0], slope, blowing));
}
