// How a bake's slopes slide and creep.
#include "ground/erosion/landscape.h"
#include "ground/erosion/slump.h"

enum {
    PASSES = 2
};

// Each is the share of a difference in height that creeps over a face in a pass.
static const float EARLY_CREEP = 0.012f, LATE_CREEP = 0.005f; // of the change alone, which spares the old detail
static const float LOOSE_CREEP = 0.025f;                      // of the ground itself, where it is deep and loose
static const float BARE_SHARE = 0.13f;                        // of that, where it is not
static const float SUNKEN_CREEP = 0.1f;                       // under a lake.
static const float DEEP_CELLS = 0.5f;

// The most rock that falls over a face in a pass. Most falls as the rain ends, and stays as scree.
static const float ROCKFALL_CELLS = 0.006f;
static const float LATE_ROCKFALL_CELLS = 0.06f;

typedef struct sliding {
    landscape land;
    vec2 per_m;
    float strength, creep, most_rock_m;
} sliding;

FN float rise_m(const float *restrict base_m, const float *restrict moved_m, ptrdiff_t from, ptrdiff_t to) {
    return (base_m[to] - base_m[from]) + (moved_m[to] - moved_m[from]);
}

FN void weigh_faces(const sliding *job, size_t first, ptrdiff_t count, ptrdiff_t ahead, ptrdiff_t aside, vec2 per_m,
                    float *restrict slid) {
    const float *restrict base_m = job->land.base_m + first;
    const float *restrict moved_m = job->land.moved_m + first;
    const float *restrict rock_m = job->land.rock_m + first;
    const float *restrict softness = job->land.softness + first;
    const float *restrict surface_m = job->land.surface.heights_m + first;
    for (ptrdiff_t at = 0; at < count; at++) {
        const float up_m = rise_m(base_m, moved_m, at, at + ahead);
        const float across_m = rise_m(base_m, moved_m, at - aside, at + aside) +
                               rise_m(base_m, moved_m, at + ahead - aside, at + ahead + aside);
        const float here_m = moved_m[at] - rock_m[at];
        const float there_m = moved_m[at + ahead] - rock_m[at + ahead];
        const float depth_m = slid_m(slide_down(magnitude(up_m), per_m.x, 0.25f * across_m * per_m.y),
                                     up_m < 0 ? here_m : there_m, 1e30f, job->most_rock_m * softness[at]);
        const float deep = saturated(least(here_m, there_m) * per_m.x * (1 / DEEP_CELLS));
        const float sunken = saturated((surface_m[at] - (base_m[at] + moved_m[at])) * per_m.x * (1 / DEEP_CELLS));
        const float own_creep = job->strength * (LOOSE_CREEP * most(deep, BARE_SHARE) + SUNKEN_CREEP * sunken * deep);
        const float crept_m = job->creep * (1 - deep) * (moved_m[at] - moved_m[at + ahead]) - own_creep * up_m;
        slid[at] = (up_m < 0 ? depth_m : -depth_m) + crept_m;
    }
}

FN void weigh_row(const sliding *job, uint32_t row) {
    const ptrdiff_t down = (ptrdiff_t)job->land.surface.width;
    const size_t first = (row + 1) * (size_t)down + 1;
    weigh_faces(job, first, down - 3, 1, down, job->per_m, job->land.slid_east_m + first);
    if (row + 3 < job->land.surface.height) {
        weigh_faces(job, first, down - 2, down, 1, (vec2){job->per_m.y, job->per_m.x}, job->land.slid_south_m + first);
    }
}

FN void slide_cells(const float *restrict east_m, const float *restrict south_m, ptrdiff_t down,
                    float *restrict moved_m, float *restrict rock_m) {
    for (ptrdiff_t at = 0; at < down - 2; at++) {
        const float came_m =
            (most(east_m[at - 1], 0) - least(east_m[at], 0)) + (most(south_m[at - down], 0) - least(south_m[at], 0));
        moved_m[at] += (east_m[at - 1] - east_m[at]) + (south_m[at - down] - south_m[at]);
        rock_m[at] = least(rock_m[at], moved_m[at] - came_m);
    }
}

FN void slide_row(const sliding *job, uint32_t row) {
    const landscape *land = &job->land;
    const size_t first = (size_t)(row + 1) * land->surface.width + 1;
    slide_cells(land->slid_east_m + first, land->slid_south_m + first, (ptrdiff_t)land->surface.width,
                land->moved_m + first, land->rock_m + first);
}

WLK_KERNEL(wlk_weigh_slopes_kernel, "weigh slopes", true, sliding, weigh_row);
WLK_KERNEL(wlk_slide_slopes_kernel, "slide slopes", true, sliding, slide_row);

// The ring follows the edge, for the slopes along it.
static void follow_edges(const landscape *land) {
    const size_t down = land->surface.width;
    const size_t cells = grid_cells(&land->surface);
    for (size_t at = down; at < cells - down; at += down) {
        land->moved_m[at] = land->moved_m[at + 1];
        land->moved_m[at + down - 1] = land->moved_m[at + down - 2];
    }
    memcpy(land->moved_m, land->moved_m + down, down * sizeof(float));
    memcpy(land->moved_m + cells - down, land->moved_m + cells - 2 * down, down * sizeof(float));
}

// `out` is 1 if a positive slide leaves the land at this face, and else -1.
static void pass_on(landscape *land, float *face_m, ptrdiff_t inward, float out) {
    const float gone_m = most(out * face_m[inward], 0);
    *face_m = out * gone_m;
    land->lifted_m += (double)gone_m;
    land->gone_m += (double)gone_m;
}

// What slides onto an edge slides on over it, and builds no rim.
static void open_edges(landscape *land) {
    const size_t down = land->surface.width;
    const size_t cells = grid_cells(&land->surface);
    for (size_t at = down; at < cells - down; at += down) {
        pass_on(land, land->slid_east_m + at, 1, -1);
        pass_on(land, land->slid_east_m + at + down - 2, -1, 1);
    }
    for (size_t x = 1; x + 1 < down; x++) {
        pass_on(land, land->slid_south_m + x, (ptrdiff_t)down, -1);
        pass_on(land, land->slid_south_m + cells - 2 * down + x, -(ptrdiff_t)down, 1);
    }
}

void wlk_landscape_slump(landscape *land, wlk_executor *executor, bake_round round) {
    const vec2 cell_m = grid_cell_m(&land->surface);
    const sliding job = {*land,
                         {1 / cell_m.x, 1 / cell_m.y},
                         round.strength,
                         round.strength * blend(EARLY_CREEP, LATE_CREEP, round.late),
                         round.strength * blend(ROCKFALL_CELLS, LATE_ROCKFALL_CELLS, round.waning) * cell_m.x};
    for (int pass = 0; pass < PASSES; pass++) {
        follow_edges(land);
        wlk_kernel_run(executor, &wlk_weigh_slopes_kernel, &job, land->surface.height - 2);
        open_edges(land);
        wlk_kernel_run(executor, &wlk_slide_slopes_kernel, &job, land->surface.height - 2);
    }
}
