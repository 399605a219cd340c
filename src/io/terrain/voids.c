// Fills voids with a membrane stretched from their rims: Laplace's equation, solved from coarse to fine.
#include "io/arguments.h"
#include "io/terrain/grid.h"

// Each coarser level has a quarter of the cells and gets twice the sweeps, so all the work is linear in the cells.
enum {
    FINEST_SWEEPS = 16,
    LEVELS = 16, // enough to halve LONGEST_SIDE down to 1
};

static float *cell_at(const height_grid *grid, uint32_t x, uint32_t z) {
    return grid->heights_m + (size_t)z * grid->width + x;
}

static size_t count_voids(const height_grid *grid) {
    size_t count = 0;
    for (size_t i = 0; i < cell_count(grid); i++) {
        count += isnan(grid->heights_m[i]) ? 1 : 0;
    }
    return count;
}

static float mean_of_block(const height_grid *fine, uint32_t left, uint32_t top) {
    float sum = 0;
    float count = 0;
    for (uint32_t z = top; z < top + 2 && z < fine->height; z++) {
        for (uint32_t x = left; x < left + 2 && x < fine->width; x++) {
            if (!isnan(*cell_at(fine, x, z))) {
                sum += *cell_at(fine, x, z);
                count++;
            }
        }
    }
    return count > 0 ? sum / count : NAN;
}

static wlk_status coarsen(const height_grid *fine, const wlk_allocator *allocator, height_grid *coarse) {
    *coarse = (height_grid){.width = (fine->width + 1) / 2, .height = (fine->height + 1) / 2};
    TRY(wlk_io_grid_allocate(coarse, allocator));
    for (uint32_t z = 0; z < coarse->height; z++) {
        for (uint32_t x = 0; x < coarse->width; x++) {
            *cell_at(coarse, x, z) = mean_of_block(fine, 2 * x, 2 * z);
        }
    }
    return WLK_OK;
}

typedef struct cell {
    uint16_t x, z;
} cell;

// Beyond the grid's edge a cell stands in for its own neighbour, which leaves the membrane level there.
static void relax(const height_grid *grid, cell at) {
    float *centre = cell_at(grid, at.x, at.z);
    const float west = at.x > 0 ? centre[-1] : *centre;
    const float east = at.x + 1U < grid->width ? centre[1] : *centre;
    const float north = at.z > 0 ? *(centre - grid->width) : *centre;
    const float south = at.z + 1U < grid->height ? centre[grid->width] : *centre;
    *centre = ((north + south + east) + west) / 4;
}

static wlk_status refine(const height_grid *coarse, uint32_t sweeps, const wlk_allocator *allocator,
                         height_grid *fine) {
    cell *voids = wlk_allocate(allocator, count_voids(fine), sizeof *voids);
    if (!voids) {
        return WLK_OUT_OF_MEMORY;
    }
    size_t count = 0;
    for (uint32_t z = 0; z < fine->height; z++) {
        for (uint32_t x = 0; x < fine->width; x++) {
            if (isnan(*cell_at(fine, x, z))) {
                *cell_at(fine, x, z) = *cell_at(coarse, x / 2, z / 2);
                voids[count++] = (cell){(uint16_t)x, (uint16_t)z};
            }
        }
    }
    for (uint32_t sweep = 0; sweep < sweeps; sweep++) {
        for (size_t i = 0; i < count; i++) {
            relax(fine, voids[i]);
        }
    }
    wlk_release(allocator, voids);
    return WLK_OK;
}

wlk_status wlk_io_fill_voids(height_grid *grid, const wlk_allocator *allocator) {
    height_grid levels[LEVELS] = {*grid};
    uint32_t top = 0;
    wlk_status status = WLK_OK;
    for (; status == WLK_OK && top + 1 < LEVELS && count_voids(&levels[top]) > 0; top++) {
        status = coarsen(&levels[top], allocator, &levels[top + 1]);
    }
    for (; top > 0; top--) {
        if (status == WLK_OK) {
            status = refine(&levels[top], (uint32_t)FINEST_SWEEPS << (top - 1), allocator, &levels[top - 1]);
        }
        wlk_release(allocator, levels[top].heights_m);
    }
    return status;
}
