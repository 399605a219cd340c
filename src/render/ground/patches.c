// A quadtree whose levels morph into one another with distance (Strugar 2009). Distance is measured on the map, with
// one height for the whole view, so that neighbours agree on it whatever the relief and leave no crack.
#include "render/ground/patches.h"

#include "base/maths.h"
#include "render/surfaces/mantle_maps.h"

static const double ANCHOR_STEP_M = 64;
static const float MOST_RANGE = 1400;
static const float LEVEL_CELL_M = 32;   // stands for the cell of ground that has no grid
static const float EAVES_CELL_M = 0.5f; // and for that of level ground whose snow meets a blocker
static const float DRIFT_RANGE = 0.5f;  // of a cell's, where snow is the only relief
static const float QUADS_PER_CELL = 24; // at the finest level, at least
static const float MEASURED_CELLS = 2.5f;
static const float CRAG_SPACING_M = 8;
static const float FINEST_M = 0.125f;
static const float CRAG_RANGE = 0.7f, GRAIN_RANGE = 0.15f; // of a cell's, for quads of a few metres and of much less
static const float PATCH_DIAGONAL = PATCH_QUADS * 1.42f;   // in quads
static const float LEAST_BAND_QUADS = 16;                  // of a level, to morph in
static const float ORTHOGRAPHIC_REACH_M = 2e6f;            // parallel rays have no horizon of the eye's

// The ground's limits over a square, above the eye.
typedef struct height_span {
    float low_m, high_m;
} height_span;

typedef struct selection {
    patch_list *list;
    const vec4 *planes;
    const land_model *land;
    float eye_m;
    float snow_m;            // at most
    uint32_t measured_level; // whose squares are about a cell wide, and get limits of their own
    height_span all;
    float curvature; // of its lowest sphere
    float horizon_m;
    float side_m[PATCH_LEVELS];
    float split_m2[PATCH_LEVELS];       // a square is split if its distance on the map, squared, is less
    float focus_split_m2[PATCH_LEVELS]; // or that from the focus is
} selection;

typedef enum visibility {
    UNSEEN,
    PARTLY_SEEN,
    WHOLLY_SEEN,
} visibility;

// How far away, on the map, the limb of a sphere lies from a point above it.
static float limb_m(float radius_m, float above_m) {
    const float height_m = wlk_maxf(above_m, 1);
    return sqrtf(height_m * (2 * radius_m + height_m)) * radius_m / (radius_m + height_m);
}

// The squared distance to the nearest point of a square with this middle; to its farthest, if `half_m` is negated.
static inline float nearest_m2(vec2 middle, float half_m) {
    const float east_m = wlk_maxf(fabsf(middle.x) - half_m, 0);
    const float south_m = wlk_maxf(fabsf(middle.y) - half_m, 0);
    return east_m * east_m + south_m * south_m;
}

// The four squares that meet at a place, nearest to the viewer first. They are worked on side by side, as vectors.
typedef struct quarters {
    float east_m[4], south_m[4]; // of their corners
    float side_m;
} quarters;

// From the samples under the four squares that meet at a place, if those are on the grid.
static height_span measure(const selection *chosen, vec2 middle, float side_m) {
    const height_grid *grid = &chosen->land->grid;
    const vec2 place = {chosen->list->block.anchor.x + middle.x, chosen->list->block.anchor.y + middle.y};
    if (fabsf(place.x) + side_m > grid->reach_m.x || fabsf(place.y) + side_m > grid->reach_m.y) {
        return chosen->all;
    }
    const vec2 cell_m = grid_cell_m(grid);
    const vec2 at = {(place.x + grid->reach_m.x) / cell_m.x - 0.5f, (place.y + grid->reach_m.y) / cell_m.y - 0.5f};
    const vec2 half = {side_m / cell_m.x, side_m / cell_m.y};
    height_span span = {grid->highest_m, grid->lowest_m};
    for (int32_t row = floor_to_int(at.y - half.y) - 1; row <= floor_to_int(at.y + half.y) + 2; row++) {
        for (int32_t column = floor_to_int(at.x - half.x) - 1; column <= floor_to_int(at.x + half.x) + 2; column++) {
            const float height_m = grid_at(grid, column, row);
            span = (height_span){least(span.low_m, height_m), most(span.high_m, height_m)};
        }
    }
    const float margin_m = SPLINE_OVERSHOOT * (span.high_m - span.low_m) + detail_reach_m(chosen->land);
    return (height_span){most(span.low_m - margin_m - chosen->eye_m, chosen->all.low_m),
                         span.high_m + margin_m + chosen->snow_m - chosen->eye_m};
}

// Tests the boxes that hold the squares' land, once the Earth's curve has dropped it.
static void find_visibility(const selection *chosen, const quarters *four, height_span span, visibility seen[4]) {
    const vec2 eye = chosen->list->block.eye_from_anchor;
    const float half_m = 0.5f * four->side_m;
    const float bend = chosen->curvature;
    const float horizon_m2 = chosen->horizon_m * chosen->horizon_m;
    for (int index = 0; index < 4; index++) {
        const vec2 middle = {four->east_m[index] - eye.x + half_m, four->south_m[index] - eye.y + half_m};
        const float near_m2 = nearest_m2(middle, half_m);
        const float far_m2 = nearest_m2(middle, -half_m);
        const float top_m = span.high_m - 0.495f * bend * near_m2;
        const float bottom_m = span.low_m - 0.5f * bend * far_m2 * (1 + bend * bend * far_m2);
        float inmost = horizon_m2 - near_m2;
        float outmost = horizon_m2 - far_m2;
        for (int side = 0; side < SPAN_PLANES; side++) {
            const vec4 plane = chosen->planes[side];
            const float centre =
                plane.x * middle.x + plane.z * middle.y + plane.w + 0.5f * plane.y * (top_m + bottom_m);
            const float spread =
                (fabsf(plane.x) + fabsf(plane.z)) * half_m + 0.5f * fabsf(plane.y) * (top_m - bottom_m);
            inmost = wlk_minf(inmost, centre + spread);
            outmost = wlk_minf(outmost, centre - spread);
        }
        seen[index] = inmost < 0 ? UNSEEN : (outmost < 0 ? PARTLY_SEEN : WHOLLY_SEEN);
    }
}

// Lists the four squares of this level that meet at `middle`, or their quarters, nearest first: so that the depth test
// spares the rasteriser what is hidden.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than PATCH_LEVELS
static void visit(selection *chosen, vec2 middle, uint32_t level, visibility known, height_span span) {
    patch_list *list = chosen->list;
    const float side_m = chosen->side_m[level];
    const float half_m = 0.5f * side_m;
    const vec2 viewer = list->block.viewer_place;
    const vec2 finest = list->block.finest_place;
    const vec2 nearer = {viewer.x > middle.x ? middle.x : middle.x - side_m,
                         viewer.y > middle.y ? middle.y : middle.y - side_m};
    const vec2 farther = {viewer.x > middle.x ? middle.x - side_m : middle.x,
                          viewer.y > middle.y ? middle.y - side_m : middle.y};
    const quarters four = {
        {nearer.x, farther.x, nearer.x, farther.x}, {nearer.y, nearer.y, farther.y, farther.y}, side_m};
    visibility seen[4] = {known, known, known, known};
    if (known != WHOLLY_SEEN) {
        span = level == chosen->measured_level ? measure(chosen, middle, side_m) : span;
        find_visibility(chosen, &four, span, seen);
    }
    const vec2 focus = list->block.focus_place;
    bool split[4];
    for (int index = 0; index < 4; index++) {
        const vec2 from_finest = {four.east_m[index] + half_m - finest.x, four.south_m[index] + half_m - finest.y};
        const vec2 from_focus = {four.east_m[index] + half_m - focus.x, four.south_m[index] + half_m - focus.y};
        split[index] = nearest_m2(from_finest, half_m) < chosen->split_m2[level] ||
                       nearest_m2(from_focus, half_m) < chosen->focus_split_m2[level];
    }
    for (int index = 0; index < 4 && list->count < MAX_PATCHES; index++) {
        if (seen[index] == UNSEEN) {
            continue;
        }
        if (split[index]) {
            visit(chosen, (vec2){four.east_m[index] + half_m, four.south_m[index] + half_m}, level - 1, seen[index],
                  span);
        } else {
            list->patches[list->count++] = (struct ground_patch){four.east_m[index], four.south_m[index], level};
        }
    }
}

// Quads finer than a cell follow a smooth surface or its detail, and may look larger. So may those in the haze of great
// distance.
static float range_share(float spacing_m, float cell_m, bool detailed) {
    const float cells = spacing_m / cell_m;
    const float for_detail =
        detailed ? wlk_lerpf(GRAIN_RANGE, CRAG_RANGE, wlk_minf(sqrtf(spacing_m / CRAG_SPACING_M), 1)) : 0;
    return cells < 1 ? wlk_maxf(cells, for_detail) : 1 / sqrtf(sqrtf(cells));
}

static void set_levels(selection *chosen, float cell_m, float cell_range, float far_share, bool detailed) {
    struct ground_view_block *block = &chosen->list->block;
    float spacing_m = detailed ? FINEST_M : exp2f(floorf(log2f(wlk_clampf(cell_m / QUADS_PER_CELL, FINEST_M, 8))));
    float finer_m = 0;
    for (int level = 0; level < PATCH_LEVELS; level++) {
        const float eased = wlk_clampf(sqrtf(CRAG_SPACING_M / spacing_m), far_share, 1);
        const float quads = wlk_maxf(cell_range * eased * range_share(spacing_m, cell_m, detailed), LEAST_RANGE_QUADS);
        const float range_m = wlk_maxf(spacing_m * quads, finer_m + LEAST_BAND_QUADS * spacing_m);
        const float focus_m = level > 0 ? 0.5f * LEAST_RANGE_QUADS * spacing_m : 0;
        // A finer neighbour lies within a diagonal of the finer level's range, and meets this level unmorphed.
        const float start_m = wlk_maxf(finer_m + PATCH_DIAGONAL * spacing_m, 0.8f * range_m);
        block->levels[level] = (vec4){spacing_m, start_m, 0.999f * range_m, 0};
        chosen->side_m[level] = PATCH_QUADS * spacing_m;
        if (chosen->side_m[level] <= MEASURED_CELLS * cell_m &&
            chosen->land->grid.highest_m > chosen->land->grid.lowest_m) {
            chosen->measured_level = (uint32_t)level;
        }
        chosen->split_m2[level] = finer_m * finer_m - block->lift_m * block->lift_m;
        chosen->focus_split_m2[level] = focus_m * focus_m - block->focus_lift_m * block->focus_lift_m;
        finer_m = range_m;
        spacing_m *= 2;
    }
}

// Starts from the four squares, of the first level that is large enough, that cover all within the horizon.
static void list_spans(selection *chosen, const land_sight *sight, double anchor_x, double anchor_z) {
    patch_list *list = chosen->list;
    uint32_t level = 0;
    while (level < PATCH_LEVELS - 1 && chosen->side_m[level] < 2.1f * chosen->horizon_m) {
        level++;
    }
    const double side_m = (double)chosen->side_m[level];
    const vec2 middle = {(float)(floor(anchor_x / side_m + 0.5) * side_m - anchor_x),
                         (float)(floor(anchor_z / side_m + 0.5) * side_m - anchor_z)};
    list->count = 0;
    for (int span = 0; span < SPANS; span++) {
        const uint32_t first = list->count;
        chosen->planes = sight->spans[span].planes;
        if (sight->spans[span].exists) {
            visit(chosen, middle, level, PARTLY_SEEN, chosen->all);
        }
        list->draws[span] = (struct ground_draw_block){.depth_row = sight->spans[span].depth_row,
                                                       .first = first,
                                                       .count = list->count - first,
                                                       .backward = span == SPAN_BEYOND};
    }
}

static struct ground_view_block places_of(wlk_point eye, const land_sight *sight, double anchor_x, double anchor_z) {
    const vec2 offset = {(float)(eye.x - anchor_x), (float)(eye.z - anchor_z)};
    return (struct ground_view_block){
        .anchor = {(float)anchor_x, (float)anchor_z},
        .eye_from_anchor = offset,
        .eye_place = {(float)eye.x, (float)eye.z},
        .eye_near_place = {(float)fmod(eye.x, NEAR_PERIOD_M), (float)fmod(eye.z, NEAR_PERIOD_M)},
        .eye_far_place = {(float)fmod(eye.x, FAR_PERIOD_M), (float)fmod(eye.z, FAR_PERIOD_M)},
        .finest_place = {offset.x + sight->finest.x, offset.y + sight->finest.y},
        .viewer_place = {offset.x + sight->viewer.x, offset.y + sight->viewer.y},
        .lift_m = sight->lift_m,
        .focus_lift_m = sight->focus_lift_m,
        .focus_place = {offset.x + sight->focus.x, offset.y + sight->focus.y},
    };
}

void wlk_choose_patches(const render_view *view, const land_model *land, quad_sizes quads, patch_list *list) {
    const height_grid *grid = &land->grid;
    const wlk_point eye = view->eye;
    const double anchor_x = floor(eye.x / ANCHOR_STEP_M) * ANCHOR_STEP_M;
    const double anchor_z = floor(eye.z / ANCHOR_STEP_M) * ANCHOR_STEP_M;
    const land_sight sight = wlk_land_sight(view);
    list->block = places_of(eye, &sight, anchor_x, anchor_z);

    const float relief_m = grid->highest_m - grid->lowest_m;
    const float radius_m = EARTH_RADIUS_M + grid->lowest_m;
    const mantle_outline *snow = &wlk_surfaces_overview(view->frame)->outline;
    const float top_m = grid->highest_m + SPLINE_OVERSHOOT * relief_m + detail_reach_m(land) + snow->deepest_m;
    selection chosen = {.list = list,
                        .land = land,
                        .eye_m = (float)eye.y,
                        .snow_m = snow->deepest_m,
                        .measured_level = PATCH_LEVELS,
                        .all = {grid->lowest_m - (float)eye.y, top_m - (float)eye.y},
                        .curvature = 1 / radius_m};
    chosen.horizon_m = view->block.orthographic ? ORTHOGRAPHIC_REACH_M
                                                : limb_m(radius_m, -chosen.all.low_m) +
                                                      limb_m(radius_m, chosen.all.high_m - chosen.all.low_m);
    const bool has_relief = relief_m > 0 || (snow->deepest_m > 0 && snow->cell_m > 0);
    float cell_m = has_relief ? wlk_minf(grid_cell_m(grid).x, grid_cell_m(grid).y) : LEVEL_CELL_M;
    cell_m = snow->has_eaves && relief_m == 0 ? wlk_minf(cell_m, EAVES_CELL_M) : cell_m;
    float cell_range =
        has_relief || snow->has_eaves ? wlk_minf(1 / (sight.pixel_angle * quads.near_px), MOST_RANGE) : 0;
    cell_range *= relief_m > 0 ? 1 : DRIFT_RANGE;
    do {
        set_levels(&chosen, cell_m, cell_range, quads.near_px / quads.far_px, land->lattice.strength > 0);
        list_spans(&chosen, &sight, anchor_x, anchor_z);
        cell_range *= 0.7f;
    } while (list->count == MAX_PATCHES && cell_range > 1);
}
