// Presses a stroke into the tiles, and marks them for the picture.
#include "ground/trails/stroke.h"

#include <string.h>

enum {
    BLOCK = 16, // texels, whose bytes fill a vector
    MARKED_EDGE = TRAIL_EDGE_OUTLINE - 3 * TRAIL_EDGE_PER_TEXEL / 2,
};

// What is pressed into every texel.
typedef struct pressing {
    outline shape;
    slabs bounds;
    int16_t snow, ground;
    uint8_t cover;
    uint32_t mark;      // without the texel's offsets
    float per_a, per_b; // of those
    uint32_t rolls;     // a byte of ones, for a tyre
    float rolled, per_ahead;
} pressing;

typedef struct volumes {
    int64_t snow, ground;
} volumes;

static inline uint32_t offset_byte(float offset) {
    return (uint32_t)(int32_t)(clamped(offset, -127, 127) + 256.5f) & UINT8_MAX;
}

// The edges are 0 beyond their reach.
WLK_ALWAYS_INLINE void draw_lanes(const pressing *press, vec2 first, int32_t *restrict edges,
                                  uint32_t *restrict marks) {
    lane_shapes lanes;
    shape_lanes(&press->shape, first, &lanes);
    EACH_LANE(i) {
        const float edge = least(TRAIL_EDGE_OUTLINE + TRAIL_EDGE_PER_TEXEL * lanes.within[i], UINT8_MAX);
        const uint32_t rolled = (uint32_t)(int32_t)(press->rolled + lanes.ahead[i] * press->per_ahead);
        const uint32_t along = (rolled & press->rolls) | (offset_byte(lanes.v[i] * press->per_b) & ~press->rolls);
        edges[i] = (int32_t)(lanes.within[i] >= -TRAIL_EDGE_REACH ? edge : 0);
        marks[i] = press->mark | offset_byte(lanes.u[i] * press->per_a) << 8 | along << 16;
    }
}

// Part of a row, as the sole would have it.
typedef struct block {
    int32_t edges[BLOCK];
    uint32_t marks[BLOCK];
} block;

WLK_ALWAYS_INLINE void mark_block(const block *restrict drawn, uint8_t cover, uint8_t *restrict edges,
                                  uint8_t *restrict covers, uint32_t *restrict marks) {
    EACH_OF(i, BLOCK) {
        const uint8_t edge = (uint8_t)drawn->edges[i];
        const uint8_t old_edge = edges[i];
        const uint8_t old_cover = covers[i];
        const bool is_nearest = (edge >= TRAIL_EDGE_OUTLINE) | ((edge >= MARKED_EDGE) & (edge > old_edge));
        marks[i] ^= (marks[i] ^ drawn->marks[i]) & (0U - is_nearest);
        covers[i] = edge > 0 ? cover : old_cover;
        edges[i] = edge > old_edge ? edge : old_edge;
    }
}

// Returns the volume that it displaces.
WLK_ALWAYS_INLINE int32_t sink_block(const block *restrict drawn, int16_t sunk, int16_t *restrict depths) {
    int32_t volume = 0;
    EACH_OF(i, BLOCK) {
        const int16_t goal = (int16_t)((int16_t)drawn->edges[i] >= TRAIL_EDGE_OUTLINE ? sunk : -TRAIL_DEEPEST);
        const int16_t depth = (int16_t)(depths[i] > goal ? depths[i] : goal);
        volume += (int16_t)(depth - depths[i]);
        depths[i] = depth;
    }
    return volume;
}

// By value, so that no write to a texel can be taken to change them.
static volumes press_patch(pressing press, patch part, trail_texels *texels) {
    block drawn[TRAIL_TILE_TEXELS / BLOCK];
    int places[TRAIL_TILE_TEXELS / BLOCK];
    int count = 0;
    for (int z = part.north; z <= part.south; z++) {
        const row_span span = span_of(&press.bounds, &part, z);
        for (int x = first_lane(span); x <= span.last; count++) {
            const int first = x < TRAIL_TILE_SIDE - BLOCK ? x : TRAIL_TILE_SIDE - BLOCK;
            places[count] = z * TRAIL_TILE_SIDE + first;
            memset(&drawn[count], 0, sizeof drawn[count]);
            for (; x <= span.last && x < first + BLOCK; x += LANES) {
                draw_lanes(&press, own_place(&press.shape.path, &part, x, z), drawn[count].edges + (x - first),
                           drawn[count].marks + (x - first));
            }
        }
    }
    volumes sum = {0};
    for (int i = 0; i < count; i++) {
        const int at = places[i];
        mark_block(&drawn[i], press.cover, texels->edge + at, texels->cover + at, texels->marks + at);
        sum.snow += press.snow > 0 ? sink_block(&drawn[i], press.snow, texels->snow + at) : 0;
        sum.ground += press.ground > 0 ? sink_block(&drawn[i], press.ground, texels->ground + at) : 0;
    }
    return sum;
}

static int16_t to_units(float depth_m) {
    return (int16_t)(depth_m * TRAIL_UNITS_PER_M + 0.5f);
}

static pressing pressing_of(const stroke *path, const trail_site *site, sinkage sunk, float texel_m) {
    const float many_turns = 256 * 64; // keep the distance rolled positive
    const uint32_t heading = (path->heading * 256 + STEPS_PER_TURN / 2) / STEPS_PER_TURN % 256;
    const uint32_t half_width = (uint32_t)clamped(path->a * texel_m / TRAIL_WIDTH_UNIT_M + 0.5f, 1, 63);
    const outline shape = wlk_outline_of(path);
    return (pressing){
        .shape = shape,
        .bounds = wlk_slabs_over(&shape, TRAIL_EDGE_REACH),
        .snow = to_units(sunk.snow_m),
        .ground = to_units(sunk.ground_m),
        .cover =
            (uint8_t)(site->is_packed_under ? UINT8_MAX : least(site->snow_m / TRAIL_COVER_UNIT_M + 0.5f, UINT8_MAX)),
        .mark = heading | ((uint32_t)path->kind - 1) << 24 | half_width << 26,
        .per_a = TRAIL_PER_HALF_EXTENT / path->a,
        .per_b = TRAIL_PER_HALF_EXTENT / path->b,
        .rolls = path->kind == WLK_SOLE_TYRE ? UINT8_MAX : 0,
        .rolled = path->rolled + many_turns,
        .per_ahead = texel_m / TRAIL_ROLL_UNIT_M,
    };
}

void wlk_stroke_press(wlk_world *world, const stroke *path, const trail_site *site, sinkage sunk) {
    trails_state *state = trails_of(world);
    const pressing press = pressing_of(path, site, sunk, (float)state->texel_m);
    if (press.snow == 0 && press.ground == 0) {
        return;
    }
    const bool is_sand = site->ground == WLK_TRAIL_SAND;
    const float repose = wlk_repose(is_sand, site->soak);
    const float slumping = 1 + (repose > 0 ? sunk.ground_m / (repose * (float)state->texel_m) : 0);
    const float rim = wlk_rim_width(&press.shape, wlk_rim_share(site) * sunk.ground_m / (float)state->texel_m);
    const lattice_box tiles = wlk_stroke_tiles(path, rim + least(slumping, FARTHEST_SLUMP_TEXELS));
    volumes all = {0};
    for (int64_t row = tiles.north; row <= tiles.south; row++) {
        for (int64_t column = tiles.west; column <= tiles.east; column++) {
            kept_tile *tile = wlk_tile_claim(world, column, row);
            tile->shown.is_sand = is_sand;
            tile->shown.soak = site->soak;
            tile->height_m = site->height_m;
            tile->is_hosted = site->is_hosted;
            const patch part = wlk_patch_of(path, &press.bounds, &tile->shown);
            const volumes own = press_patch(press, part, &tile->shown.texels);
            all = (volumes){all.snow + own.snow, all.ground + own.ground};
            wlk_tile_disturb(world, tile, own.ground > 0 ? rows_between(part.north, part.south) : 0);
            tile_changed(&state->tiles, tile);
        }
    }
    if (all.snow > 0 || all.ground > 0) {
        trail_note(state, (uint64_t)all.snow + ((uint64_t)all.ground << 32));
    }
    const float ground_volume = wlk_rim_share(site) * (float)all.ground;
    if (all.snow > 0 || ground_volume > 0) {
        wlk_stroke_raise_rims(world, &press.shape, rim, TRAIL_SNOW_RIM_SHARE * (float)all.snow, ground_volume);
    }
}

static void hold_patch(wlk_world *world, kept_tile *tile, const slabs *bounds, const patch *part, bool holds) {
    uint32_t freed_rows = 0;
    for (int z = part->north; z <= part->south; z++) {
        const row_span span = span_of(bounds, part, z);
        const uint32_t bits = span.first <= span.last ? rows_between(span.first, span.last) : 0;
        freed_rows |= (uint32_t)(!holds && (tile->held[z] & bits)) << z;
        tile->held[z] = holds ? tile->held[z] | bits : tile->held[z] & ~bits;
    }
    wlk_tile_disturb(world, tile, freed_rows);
}

void wlk_stroke_hold(wlk_world *world, const stroke *path, bool holds) {
    const float hair = 0.01f; // so that rounding leaves out no texel that was pressed
    const tile_store *store = &trails_of(world)->tiles;
    const outline shape = wlk_outline_of(path);
    const slabs bounds = wlk_slabs_over(&shape, hair);
    const lattice_box tiles = wlk_stroke_tiles(path, hair);
    for (int64_t row = tiles.north; row <= tiles.south; row++) {
        for (int64_t column = tiles.west; column <= tiles.east; column++) {
            kept_tile *tile = wlk_tile_find(store, column, row);
            if (tile) {
                const patch part = wlk_patch_of(path, &bounds, &tile->shown);
                hold_patch(world, tile, &bounds, &part, holds);
            }
        }
    }
}
