// Priority-flood (Barnes, Lehman and Mulla 2014) orders the cells, and water then spreads over all lower neighbours
// by a power of their slopes (Holmgren 1994), which hides the grid's eight directions.
#include "ground/drainage.h"

#include <math.h>
#include <string.h>

enum {
    NEIGHBOURS = 8
};

static const ivec2 STEPS[NEIGHBOURS] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
static const float LEAST_FALL_M = 0.002f; // across a filled hollow; more than a float's step at any height on Earth

wlk_status wlk_drainage_create(const wlk_allocator *allocator, uint32_t cells, drainage *flow) {
    const size_t cell_bytes = sizeof(uint64_t) + 2 * sizeof(uint32_t) + sizeof(float) + 2;
    *flow = (drainage){.shore = wlk_allocate(allocator, cells, cell_bytes)};
    if (!flow->shore) {
        return WLK_OUT_OF_MEMORY;
    }
    flow->order = (uint32_t *)(flow->shore + cells);
    flow->receiver = flow->order + cells;
    flow->area_m2 = (float *)(flow->receiver + cells);
    flow->outlet = (uint8_t *)(flow->area_m2 + cells);
    flow->reached = flow->outlet + cells;
    return WLK_OK;
}

void wlk_drainage_destroy(const wlk_allocator *allocator, drainage *flow) {
    wlk_release(allocator, flow->shore);
    *flow = (drainage){0};
}

// The cells at the edge of the rising flood: a binary heap of keys that sort by height, then by cell.
typedef struct shoreline {
    uint64_t *keys;
    uint32_t count;
} shoreline;

static void sift_up(shoreline *shore, uint32_t slot, uint64_t key) {
    for (; slot > 0 && shore->keys[(slot - 1) / 2] > key; slot = (slot - 1) / 2) {
        shore->keys[slot] = shore->keys[(slot - 1) / 2];
    }
    shore->keys[slot] = key;
}

static void add_to_shore(shoreline *shore, uint32_t cell, float height_m) {
    uint32_t bits;
    memcpy(&bits, &height_m, sizeof bits);
    const uint32_t rank = bits >> 31 ? ~bits : bits | 0x80000000u;
    sift_up(shore, shore->count++, (uint64_t)rank << 32 | cell);
}

// The gap sinks to a leaf with no branch to mispredict, and the last key rises from there.
static uint32_t take_lowest(shoreline *shore) {
    const uint32_t cell = (uint32_t)shore->keys[0];
    const uint64_t last = shore->keys[--shore->count];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < shore->count; child = 2 * slot + 1) {
        child += shore->keys[child + 1] < shore->keys[child];
        shore->keys[slot] = shore->keys[child];
        slot = child;
    }
    sift_up(shore, slot, last);
    return cell;
}

// A cell's neighbours. One that would lie off the grid is the cell itself.
static inline void find_neighbours(const height_grid *grid, uint32_t cell, uint32_t neighbours[NEIGHBOURS]) {
    const int32_t column = (int32_t)(cell % grid->width);
    const int32_t row = (int32_t)(cell / grid->width);
    for (int side = 0; side < NEIGHBOURS; side++) {
        const uint32_t x = (uint32_t)(column + STEPS[side].x);
        const uint32_t y = (uint32_t)(row + STEPS[side].y);
        neighbours[side] = x < grid->width && y < grid->height ? y * grid->width + x : cell;
    }
}

static void flood(height_grid *grid, drainage *flow) {
    float *heights = grid->heights_m;
    shoreline shore = {.keys = flow->shore};
    memcpy(flow->reached, flow->outlet, grid_cells(grid));
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        if (flow->outlet[cell]) {
            add_to_shore(&shore, cell, heights[cell]);
        }
    }
    for (uint32_t rank = 0; shore.count > 0; rank++) {
        const uint32_t cell = flow->order[rank] = take_lowest(&shore);
        const float spill_m = heights[cell] + LEAST_FALL_M;
        uint32_t neighbours[NEIGHBOURS];
        find_neighbours(grid, cell, neighbours);
        for (int side = 0; side < NEIGHBOURS; side++) {
            const uint32_t next = neighbours[side];
            if (!flow->reached[next]) {
                flow->reached[next] = 1;
                heights[next] = heights[next] > spill_m ? heights[next] : spill_m;
                add_to_shore(&shore, next, heights[next]);
            }
        }
    }
}

// Shares a cell's water among its lower neighbours.
static void pass_water_on(const height_grid *grid, drainage *flow, uint32_t cell, const float *per_metre) {
    uint32_t neighbours[NEIGHBOURS];
    float shares[NEIGHBOURS];
    float total = 0;
    int steepest = 0;
    find_neighbours(grid, cell, neighbours);
    for (int side = 0; side < NEIGHBOURS; side++) {
        const float slope = (grid->heights_m[cell] - grid->heights_m[neighbours[side]]) * per_metre[side];
        const float square = 0.5f * slope * (slope + fabsf(slope));
        shares[side] = square * square;
        total += shares[side];
        steepest = shares[side] > shares[steepest] ? side : steepest;
    }
    if (total > 0) {
        const float area_m2 = flow->area_m2[cell];
        const float per_total = 1 / total;
        flow->receiver[cell] = neighbours[steepest];
        for (int side = 0; side < NEIGHBOURS; side++) {
            flow->area_m2[neighbours[side]] += area_m2 * (shares[side] * per_total);
        }
    }
}

void wlk_drain(height_grid *grid, drainage *flow) {
    flood(grid, flow);
    const vec2 cell_m = grid_cell_m(grid);
    float per_metre[NEIGHBOURS];
    for (int side = 0; side < NEIGHBOURS; side++) {
        const vec2 step_m = {(float)STEPS[side].x * cell_m.x, (float)STEPS[side].y * cell_m.y};
        per_metre[side] = 1 / sqrtf(step_m.x * step_m.x + step_m.y * step_m.y);
    }
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        flow->area_m2[cell] = cell_m.x * cell_m.y;
        flow->receiver[cell] = cell;
    }
    for (uint32_t rank = grid_cells(grid); rank-- > 0;) {
        if (!flow->outlet[flow->order[rank]]) {
            pass_water_on(grid, flow, flow->order[rank], per_metre);
        }
    }
}
