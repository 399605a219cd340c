// Priority-flood (Barnes, Lehman and Mulla 2014) fills the hollows, with the slopes kept out of its heap. Water then
// spreads over all lower neighbours by a power of their slopes (Holmgren 1994), which hides the grid's eight
// directions.
#include "ground/drainage.h"

#include "base/dialect.h"
#include "base/heap.h"

#include <math.h>
#include <string.h>

enum {
    NEIGHBOURS = 8
};

// The bits of a cell's mark.
enum {
    REACHED = 1, // by the flood
    DONORS = 15, // after it
    PASSED = 64,
    ON_EDGE = 128,
};

static const ivec2 STEPS[NEIGHBOURS] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
static const float LEAST_FALL_M = 0.002f; // across a filled hollow; more than a float's step at any height on Earth
static const float LEAST_SHARE = 1e-37f;  // whose reciprocal is still finite

wlk_status wlk_drainage_create(const wlk_allocator *allocator, uint32_t cells, drainage *flow) {
    const size_t cell_bytes = sizeof(uint64_t) + 2 * sizeof(uint32_t) + sizeof(float) + 2;
    *flow = (drainage){.shore = wlk_allocate(allocator, (size_t)cells + 1, cell_bytes)};
    if (!flow->shore) {
        return WLK_OUT_OF_MEMORY;
    }
    flow->order = (uint32_t *)(flow->shore + cells);
    flow->receiver = flow->order + cells + 1; // the queue is written one past its end
    flow->area_m2 = (float *)(flow->receiver + cells);
    flow->outlet = (uint8_t *)(flow->area_m2 + cells);
    flow->marks = flow->outlet + cells;
    return WLK_OK;
}

void wlk_drainage_destroy(const wlk_allocator *allocator, drainage *flow) {
    wlk_release(allocator, flow->shore);
    *flow = (drainage){0};
}

// The shore is the cells at the edge of the rising flood. Its keys sort by height, then by cell.
static void add_to_shore(key_heap *shore, uint32_t cell, float height_m) {
    uint32_t bits;
    memcpy(&bits, &height_m, sizeof bits);
    const uint32_t rank = bits >> 31 ? ~bits : bits | 0x80000000u;
    heap_add(shore, (uint64_t)rank << 32 | cell);
}

// A cell's neighbours. One that would lie off the grid is the cell itself.
static inline void find_neighbours(const height_grid *grid, const uint8_t *marks, uint32_t cell,
                                   uint32_t neighbours[NEIGHBOURS]) {
    for (int side = 0; side < NEIGHBOURS; side++) {
        neighbours[side] = cell + (uint32_t)(STEPS[side].y * (int32_t)grid->width + STEPS[side].x);
    }
    for (int side = 0; marks[cell] & ON_EDGE && side < NEIGHBOURS; side++) {
        const bool is_on_grid = cell % grid->width + (uint32_t)STEPS[side].x < grid->width &&
                                cell / grid->width + (uint32_t)STEPS[side].y < grid->height;
        neighbours[side] = is_on_grid ? neighbours[side] : cell;
    }
}

static void mark_edges(const height_grid *grid, uint8_t *marks) {
    for (uint32_t column = 0; column < grid->width; column++) {
        marks[column] |= ON_EDGE;
        marks[grid_cells(grid) - 1 - column] |= ON_EDGE;
    }
    for (uint32_t row = 0; row < grid->height; row++) {
        marks[(size_t)row * grid->width] |= ON_EDGE;
        marks[(size_t)row * grid->width + grid->width - 1] |= ON_EDGE;
    }
}

// The cells whose heights are final, in the order in which they were reached.
typedef struct flooding {
    height_grid grid;
    uint8_t *marks;
    uint32_t *queue, *brinks;
    uint32_t reached, climbed;
    key_heap shore;
} flooding;

// Reaches all that lies uphill of the queue. The cells that are then left beside lower ground join the shore.
static void climb(flooding *water) {
    const height_grid grid = water->grid;
    uint8_t *marks = water->marks;
    uint32_t *queue = water->queue;
    uint32_t reached = water->reached;
    uint32_t brinks = 0;
    uint32_t neighbours[NEIGHBOURS];
    for (uint32_t rank = water->climbed; rank < reached; rank++) {
        const uint32_t cell = queue[rank];
        const float spill_m = grid.heights_m[cell] + LEAST_FALL_M;
        uint32_t left = 0;
        find_neighbours(&grid, marks, cell, neighbours);
        for (int side = 0; side < NEIGHBOURS; side++) {
            const uint32_t next = neighbours[side];
            const uint32_t mark = marks[next];
            const uint32_t is_taken = ~mark & (grid.heights_m[next] >= spill_m);
            left |= ~(mark | is_taken);
            marks[next] = (uint8_t)(mark | is_taken);
            queue[reached] = next;
            reached += is_taken;
        }
        water->brinks[brinks] = cell;
        brinks += left & REACHED;
    }
    water->climbed = water->reached = reached;
    for (uint32_t brink = 0; brink < brinks; brink++) {
        const uint32_t cell = water->brinks[brink];
        uint32_t all = REACHED;
        find_neighbours(&grid, marks, cell, neighbours);
        for (int side = 0; side < NEIGHBOURS; side++) {
            all &= marks[neighbours[side]];
        }
        if (!all) {
            add_to_shore(&water->shore, cell, grid.heights_m[cell]);
        }
    }
}

static void spill(flooding *water, uint32_t cell) {
    float *heights_m = water->grid.heights_m;
    uint32_t neighbours[NEIGHBOURS];
    find_neighbours(&water->grid, water->marks, cell, neighbours);
    for (int side = 0; side < NEIGHBOURS; side++) {
        const uint32_t next = neighbours[side];
        if (!(water->marks[next] & REACHED)) {
            water->marks[next] |= REACHED;
            heights_m[next] = most(heights_m[next], heights_m[cell] + LEAST_FALL_M);
            water->queue[water->reached++] = next;
        }
    }
}

void wlk_fill_hollows(height_grid *grid, drainage *flow) {
    flooding water = {*grid, flow->marks, flow->order, flow->receiver, .shore = {.keys = flow->shore}};
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        water.marks[cell] = flow->outlet[cell] ? REACHED : 0;
        water.queue[water.reached] = cell;
        water.reached += water.marks[cell];
    }
    mark_edges(grid, water.marks);
    climb(&water);
    while (water.shore.count > 0) {
        spill(&water, (uint32_t)heap_take(&water.shore));
        climb(&water);
    }
}

static inline void count_higher(const float *restrict own_m, const float *restrict beside_m, uint8_t *restrict marks,
                                size_t count) {
    for (size_t cell = 0; cell < count; cell++) {
        marks[cell] = (uint8_t)(marks[cell] + (beside_m[cell] > own_m[cell]));
    }
}

// Marks each cell with the number of its higher neighbours, whose water it must wait for.
static void count_donors(const height_grid *grid, uint8_t *marks) {
    memset(marks, 0, grid_cells(grid));
    for (uint32_t row = 0; row < grid->height; row++) {
        for (int side = 0; side < NEIGHBOURS; side++) {
            const uint32_t beside = row + (uint32_t)STEPS[side].y;
            if (beside < grid->height) {
                const size_t first = (size_t)row * grid->width + (STEPS[side].x < 0);
                count_higher(grid->heights_m + first,
                             grid->heights_m + (size_t)beside * grid->width + (STEPS[side].x > 0), marks + first,
                             grid->width - (STEPS[side].x != 0));
            }
        }
    }
    mark_edges(grid, marks);
}

// Shares a cell's water among its lower neighbours, and lists those that wait for no more. Returns how many.
static inline uint32_t pass_water_on(const height_grid *grid, const drainage *flow, uint32_t cell,
                                     const float *per_metre, uint32_t *ready) {
    uint32_t neighbours[NEIGHBOURS];
    float shares[NEIGHBOURS];
    float total = 0;
    uint32_t steepest = 0; // a share's bits, with its side in the last three
    uint32_t count = 0;
    const float height_m = grid->heights_m[cell];
    find_neighbours(grid, flow->marks, cell, neighbours);
    for (uint32_t side = 0; side < NEIGHBOURS; side++) {
        const uint32_t next = neighbours[side];
        const float slope = (height_m - grid->heights_m[next]) * per_metre[side];
        const float square = slope * (slope + fabsf(slope));
        const uint32_t is_lower = height_m > grid->heights_m[next];
        const uint32_t mark = flow->marks[next] - is_lower;
        shares[side] = square * square;
        total += shares[side];
        const uint32_t key = (floatBitsToUint(shares[side]) & ~7U) | side;
        steepest = key > steepest ? key : steepest;
        flow->marks[next] = (uint8_t)mark;
        ready[count] = next;
        count += is_lower & ((mark & DONORS) == 0);
    }
    const bool drains = total > LEAST_SHARE && !flow->outlet[cell];
    const float per_total = drains ? 1 / total : 0;
    const float area_m2 = flow->area_m2[cell];
    flow->receiver[cell] = drains ? neighbours[steepest & 7] : cell;
    for (int side = 0; side < NEIGHBOURS; side++) {
        flow->area_m2[neighbours[side]] += area_m2 * (shares[side] * per_total);
    }
    return count;
}

// Takes the summits in the order of memory, and goes down from each as far as cells are ready.
static void trace_water(height_grid grid, drainage flow, const float *per_metre) {
    uint32_t *ready = (uint32_t *)flow.shore;
    uint32_t rank = grid_cells(&grid);
    for (uint32_t start = 0; start < grid_cells(&grid); start++) {
        uint32_t count = (flow.marks[start] & (DONORS | PASSED)) == 0;
        ready[0] = start;
        for (uint32_t taken = 0; taken < count; taken++) {
            const uint32_t cell = flow.order[--rank] = ready[taken];
            flow.marks[cell] |= PASSED;
            count += pass_water_on(&grid, &flow, cell, per_metre, ready + count);
        }
    }
}

void wlk_drain(height_grid *grid, drainage *flow) {
    wlk_fill_hollows(grid, flow);
    const vec2 cell_m = grid_cell_m(grid);
    float per_metre[NEIGHBOURS];
    for (int side = 0; side < NEIGHBOURS; side++) {
        const vec2 step_m = {(float)STEPS[side].x * cell_m.x, (float)STEPS[side].y * cell_m.y};
        per_metre[side] = 1 / sqrtf(step_m.x * step_m.x + step_m.y * step_m.y);
    }
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        flow->area_m2[cell] = cell_m.x * cell_m.y;
    }
    count_donors(grid, flow->marks);
    trace_water(*grid, *flow, per_metre);
}
