// One straight stroke of a sole through the texels, in which all lengths here are counted.
#ifndef WLK_GROUND_TRAILS_STROKE_H
#define WLK_GROUND_TRAILS_STROKE_H

#include "base/inline.h"
#include "ground/trails/sole.h"
#include "ground/trails/state.h"

#define FARTHEST_SLUMP_TEXELS 24.0f // for which a stroke makes tiles

enum {
    LANES = 4 // texels of a row that are worked on together
};

// Unrolled, such a loop would stay scalar.
#ifdef __GNUC__
#define EACH_OF(i, count) _Pragma("GCC unroll 1") for (int(i) = 0; (i) < (count); (i)++)
#else
#define EACH_OF(i, count) for (int(i) = 0; (i) < (count); (i)++)
#endif
#define EACH_LANE(i) EACH_OF(i, LANES)

typedef struct stroke {
    wlk_sole kind;
    double x, z; // where it starts
    vec2 run;    // east and south
    vec2 toe;    // likewise, of unit length
    float a, b;  // the half extents
    uint32_t heading;
    float rolled; // at the start
} stroke;

// A stroke in the sole's own axes: u to its right and v toward its toe.
typedef struct outline {
    stroke path;
    vec2 run;
    vec2 nearest;  // a point's product with this is the share of the run at which the sole is nearest to it
    vec2 ahead;    // of unit length
    float length;  // 0 if it stands
    float breadth; // half of its track's
    float reach;   // of the sole, ahead
} outline;

// A rectangle round a stroke. Each pair of its sides cuts a row `slope` further east than the row before.
typedef struct slabs {
    vec2 middle; // from the stroke's start
    float slope[2], half[2];
    float tall; // half of it, from north to south
} slabs;

// The part of some slabs that lies in one tile, in that tile's own texels. It may be empty.
typedef struct patch {
    int north, south;
    vec2 corner; // from the stroke's start to the middle of the tile's first texel
} patch;

typedef struct row_span {
    int first, last;
} row_span;

outline wlk_outline_of(const stroke *path);

// They reach so far ahead of the stroke and behind it, and so far to each side of its middle.
slabs wlk_slabs_round(const outline *shape, float ahead, float aside);

// They hold the swept sole, and all within `margin` of it.
slabs wlk_slabs_over(const outline *shape, float margin);

// The tiles that hold the swept sole, and all within `margin` of it.
lattice_box wlk_stroke_tiles(const stroke *path, float margin);

patch wlk_patch_of(const stroke *path, const slabs *bounds, const trail_tile *tile);

// `heaped` is the depth of what goes into it. The more that is, the wider it is laid.
float wlk_rim_width(const outline *shape, float heaped);

static inline bool is_box(const stroke *path) {
    return path->kind == WLK_SOLE_FLAT || path->kind == WLK_SOLE_TYRE;
}

static inline vec2 in_own_axes(const stroke *path, vec2 offset) {
    return (vec2){offset.y * path->toe.x - offset.x * path->toe.y, offset.x * path->toe.x + offset.y * path->toe.y};
}

// Of the middle of a patch's texel.
static inline vec2 own_place(const stroke *path, const patch *part, int x, int z) {
    return in_own_axes(path, (vec2){part->corner.x + (float)x, part->corner.y + (float)z});
}

// The texels whose middles lie within the slabs.
static inline row_span span_of(const slabs *bounds, const patch *part, int z) {
    const float south = part->corner.y + (float)z - bounds->middle.y;
    const float middle = bounds->middle.x - part->corner.x;
    const float one = middle + bounds->slope[0] * south;
    const float other = middle + bounds->slope[1] * south;
    const float west = clamped(most(one - bounds->half[0], other - bounds->half[1]), 0, TRAIL_TILE_SIDE);
    const float east = clamped(least(one + bounds->half[0], other + bounds->half[1]), -1, TRAIL_TILE_SIDE - 1);
    return (row_span){TRAIL_TILE_SIDE - (int)(TRAIL_TILE_SIDE - west), (int)(east + 1) - 1};
}

// Where the lanes start that cover a span.
static inline int first_lane(row_span span) {
    return span.first > span.last ? TRAIL_TILE_SIDE : span.first - span.first % LANES;
}

typedef struct lane_shapes {
    float u[LANES], v[LANES]; // from the sole where it is nearest
    float ahead[LANES];       // v from the start
    float within[LANES];      // the swept outline
} lane_shapes;

// `first` is the first lane's own place.
WLK_ALWAYS_INLINE void shape_lanes(const outline *shape, vec2 first, lane_shapes *restrict lanes) {
    const stroke *path = &shape->path;
    const vec2 half = {0.5f * shape->run.x, 0.5f * shape->run.y};
    EACH_LANE(i) {
        const float u = first.x - (float)i * path->toe.y;
        const float v = first.y + (float)i * path->toe.x;
        const float share = saturated(u * shape->nearest.x + v * shape->nearest.y);
        lanes->u[i] = u - share * shape->run.x;
        lanes->v[i] = v - share * shape->run.y;
        lanes->ahead[i] = v;
        lanes->within[i] = // the hexagon that a box sweeps
            least(least(path->a + fabsf(half.x) - fabsf(u - half.x), path->b + fabsf(half.y) - fabsf(v - half.y)),
                  shape->breadth - fabsf(u * shape->ahead.y - v * shape->ahead.x));
    }
    if (path->kind == WLK_SOLE_OVAL) {
        EACH_LANE(i) {
            lanes->within[i] = within_ellipse(lanes->u[i], lanes->v[i], path->a, path->b);
        }
    } else if (path->kind == WLK_SOLE_BOOT) {
        EACH_LANE(i) {
            lanes->within[i] = within_boot(lanes->u[i], lanes->v[i], path->a, path->b);
        }
    }
}

// press.c. The tiles have been reserved.
void wlk_stroke_press(wlk_world *world, const stroke *path, const trail_site *site, sinkage sunk);

// Keeps the ground under a stroke of no length from slumping, or lets it go.
void wlk_stroke_hold(wlk_world *world, const stroke *path, bool holds);

// rim.c. Heaps these volumes, in units of depth times texels, round the stroke.
void wlk_stroke_raise_rims(wlk_world *world, const outline *shape, float width, float snow_volume, float ground_volume);

#endif
