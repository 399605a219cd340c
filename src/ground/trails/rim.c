// Heaps what a stroke has displaced beside it.
//
// A sole that stands raises a rim all round. One that moves raises it at its sides alone, so as not to fill its own
// track, and over windows that add up evenly however the motion is cut.
#include "ground/trails/stroke.h"

static const float WHOLE_WEIGHT = 16384; // whole numbers add up to the same in any order
static const float LEAST_BLEND_TEXELS = 1.5f;

typedef struct rim {
    outline shape;
    slabs bounds;
    float per_width;
    float blend, per_window; // half the length over which the window opens, and one over all of it
    float gain;
    float snow, ground; // the rise for a weight of 1
} rim;

static inline float profile(float out, float per_width) {
    const float t = saturated(out * per_width);
    return WHOLE_WEIGHT * t * (1 - t) * (1 - t);
}

WLK_ALWAYS_INLINE void weigh_lanes(const rim *heap, vec2 first, int32_t *restrict weights) {
    const outline *shape = &heap->shape;
    if (shape->length == 0) {
        lane_shapes lanes;
        shape_lanes(shape, first, &lanes);
        EACH_LANE(i) {
            weights[i] = (int32_t)profile(-lanes.within[i], heap->per_width);
        }
        return;
    }
    EACH_LANE(i) {
        const float u = first.x - (float)i * shape->path.toe.y;
        const float v = first.y + (float)i * shape->path.toe.x;
        const float gone = (u * shape->ahead.x + v * shape->ahead.y + heap->blend) * heap->per_window;
        const float window = saturated(gone) - saturated(gone - shape->length * heap->per_window);
        const float out = fabsf(u * shape->ahead.y - v * shape->ahead.x) - shape->breadth;
        weights[i] = (int32_t)(heap->gain * window * profile(out, heap->per_width));
    }
}

// The rim is passed by value here and below, so that no write to a texel can be taken to change it.
static int32_t weigh_patch(rim heap, patch part) {
    int32_t sums[LANES] = {0};
    for (int z = part.north; z <= part.south; z++) {
        const row_span span = span_of(&heap.bounds, &part, z);
        for (int x = first_lane(span); x <= span.last; x += LANES) {
            int32_t weights[LANES];
            weigh_lanes(&heap, own_place(&heap.shape.path, &part, x, z), weights);
            EACH_LANE(i) {
                sums[i] += weights[i];
            }
        }
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}

WLK_ALWAYS_INLINE void raise_lanes(int16_t *restrict depths, const int32_t *restrict weights, float rise) {
    EACH_LANE(i) {
        const int16_t lift = (int16_t)(int32_t)least((float)weights[i] * rise + 0.5f, TRAIL_DEEPEST);
        const int16_t depth = (int16_t)(depths[i] - lift);
        depths[i] = (int16_t)(depth < -TRAIL_DEEPEST ? -TRAIL_DEEPEST : depth);
    }
}

static void raise_patch(rim heap, patch part, trail_texels *texels) {
    for (int z = part.north; z <= part.south; z++) {
        const row_span span = span_of(&heap.bounds, &part, z);
        for (int x = first_lane(span); x <= span.last; x += LANES) {
            int32_t weights[LANES];
            weigh_lanes(&heap, own_place(&heap.shape.path, &part, x, z), weights);
            if (heap.snow > 0) {
                raise_lanes(texels->snow + z * TRAIL_TILE_SIDE + x, weights, heap.snow);
            }
            if (heap.ground > 0) {
                raise_lanes(texels->ground + z * TRAIL_TILE_SIDE + x, weights, heap.ground);
            }
        }
    }
}

static rim rim_of(const outline *shape, float width) {
    rim heap = {*shape, .per_width = 1 / width, .blend = most(shape->reach, LEAST_BLEND_TEXELS)};
    heap.per_window = 0.5f / heap.blend;
    if (shape->length > 0) {
        heap.gain = 1 / least(shape->length * heap.per_window, 1);
        heap.bounds = wlk_slabs_round(shape, heap.blend, shape->breadth + width);
    } else {
        heap.bounds = wlk_slabs_over(shape, width);
    }
    return heap;
}

void wlk_stroke_raise_rims(wlk_world *world, const outline *shape, float width, float snow_volume,
                           float ground_volume) {
    const tile_store *store = &trails_of(world)->tiles;
    const lattice_box tiles = wlk_stroke_tiles(&shape->path, width);
    rim heap = rim_of(shape, width);
    int64_t weight = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int64_t row = tiles.north; row <= tiles.south; row++) {
            for (int64_t column = tiles.west; column <= tiles.east; column++) {
                kept_tile *tile = wlk_tile_find(store, column, row); // a sole may be larger than the budget
                const patch part = tile ? wlk_patch_of(&shape->path, &heap.bounds, &tile->shown) : (patch){.north = 1};
                if (pass == 0) {
                    weight += weigh_patch(heap, part);
                } else if (part.north <= part.south) {
                    raise_patch(heap, part, &tile->shown.texels);
                    wlk_tile_disturb(world, tile, heap.ground > 0 ? rows_between(part.north, part.south) : 0);
                }
            }
        }
        heap.snow = snow_volume / most((float)weight, 1);
        heap.ground = ground_volume / most((float)weight, 1);
    }
}
