// Land to erode, and measures of what became of it.
#ifndef TESTS_EROSION_LAND_H
#define TESTS_EROSION_LAND_H

#include "water/tank.h"

#define DEGREES_PER_RADIAN 57.29577951308232

// Erosion is on, and the edges are open.
static inline tank plot_of(uint32_t width, uint32_t height, double cell_m, double pace) {
    const tank made = tank_of(width, height, cell_m);
    assert_ok(wlk_world_set(made.world, "water.boundary", "open"));
    assert_ok(wlk_world_set(made.world, "erosion.enabled", "true"));
    assert_ok(wlk_world_set_number(made.world, "erosion.pace", pace));
    return made;
}

static inline double radius_m(const tank *plot, uint32_t cell) {
    const uint32_t row = cell / plot->width;
    return plot->cell_m * hypot(cell % plot->width - 0.5 * (plot->width - 1), row - 0.5 * (plot->height - 1));
}

// Its foot, if it has one, is at 0.
static inline void lay_cone(const tank *plot, double height_m, double slope) {
    for (uint32_t cell = 0; cell < plot->cells; cell++) {
        plot->bed_m[cell] = (float)fmax(height_m - slope * radius_m(plot, cell), 0);
    }
    tank_lay_bed(plot);
}

// Makes it loose to a depth, but no lower than 0.
static inline void lay_loose(const tank *plot, double depth_m) {
    for (uint32_t cell = 0; cell < plot->cells; cell++) {
        plot->depths_m[cell] = (float)fmin(depth_m, (double)plot->bed_m[cell]);
    }
    assert_ok(
        wlk_world_edit_terrain(plot->world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), .width = plot->width,
                                                                .height = plot->height, .loose_m = plot->depths_m}));
}

static inline const float *terrain_m(const wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    assert_ok(wlk_world_terrain(world, &terrain));
    return terrain.heights_m;
}

static inline const float *loose_m(const wlk_world *world) {
    const float *depths_m = NULL;
    assert_ok(wlk_world_terrain_loose(world, &depths_m));
    return depths_m;
}

static inline uint64_t checksum_of(const wlk_world *world) {
    uint64_t checksum = 0;
    assert_ok(wlk_world_checksum(world, &checksum));
    return checksum;
}

static inline double spike_m(const float *at, ptrdiff_t down) {
    float highest_m = at[1];
    float lowest_m = at[1];
    for (ptrdiff_t i = 0; i < 9; i++) {
        const float beside_m = at[i == 4 ? 1 : (i / 3 - 1) * down + i % 3 - 1];
        highest_m = fmaxf(highest_m, beside_m);
        lowest_m = fminf(lowest_m, beside_m);
    }
    return (double)fmaxf(*at - highest_m, lowest_m - *at);
}

// Of some heights against those that were laid.
typedef struct change {
    double volume_m3, most_m;
    double spike_m; // by which a cell has become higher, or lower, than all eight round it
    double rim_m;   // by which the edge has risen against the cells within it, on average
} change;

static inline change change_of(const tank *plot, const float *heights_m) {
    change found = {0};
    const uint32_t down = plot->width;
    for (uint32_t cell = 0; cell < plot->cells; cell++) {
        const double by_m = (double)heights_m[cell] - (double)plot->bed_m[cell];
        const int east = (cell % down == 0) - (cell % down == down - 1);
        const int south = (cell < down) - (cell >= plot->cells - down);
        const int inner = (int)cell + east + south * (int)down;
        found.volume_m3 += by_m * plot->cell_m * plot->cell_m;
        found.most_m = fabs(by_m) > found.most_m ? fabs(by_m) : found.most_m; // fmax() crashes GCC 12 for AArch64
        found.rim_m += (by_m - (double)(heights_m[inner] - plot->bed_m[inner])) / (2 * (down + plot->height));
        if (east == 0 && south == 0 && radius_m(plot, cell) > 4 * plot->cell_m) {
            found.spike_m = fmax(found.spike_m, spike_m(heights_m + cell, down));
        }
    }
    return found;
}

// Of a heap in the middle of an odd square, between two distances in cells: along a row, or along the diagonal.
static inline double flank_deg(const tank *plot, const float *heights_m, double from, double to, bool diagonal) {
    const double stretch = diagonal ? sqrt(2) : 1;
    const size_t step = diagonal ? plot->width + 1 : 1;
    const size_t near = (size_t)lround(from / stretch);
    const size_t far = (size_t)lround(to / stretch);
    const float *top = heights_m + plot->cells / 2;
    return DEGREES_PER_RADIAN *
           atan((double)(top[near * step] - top[far * step]) / ((double)(far - near) * stretch * plot->cell_m));
}

static inline wlk_erosion_budget solids_of(const wlk_world *world) {
    wlk_erosion_budget budget = {.size = sizeof budget};
    assert_ok(wlk_world_erosion_budget(world, &budget));
    return budget;
}

// The budget closes, and agrees with the ground itself.
static inline void assert_accounted(wlk_erosion_budget solids, double change_m3) {
    print_message(
        "lifted %.6g m3, laid %.6g, suspended %.6g, gone %.6g; open by %.1e, and by %.1e against the ground\n",
        solids.lifted_m3, solids.laid_m3, solids.suspended_m3, solids.gone_m3,
        (solids.laid_m3 + solids.suspended_m3 + solids.gone_m3) / solids.lifted_m3 - 1,
        (change_m3 + solids.suspended_m3 + solids.gone_m3) / solids.lifted_m3);
    assert_true(solids.lifted_m3 > 0);
    assert_near(solids.laid_m3 + solids.suspended_m3 + solids.gone_m3, solids.lifted_m3, 1e-4 * solids.lifted_m3);
    assert_near(change_m3, -(solids.suspended_m3 + solids.gone_m3), 1e-4 * solids.lifted_m3);
}

#endif
