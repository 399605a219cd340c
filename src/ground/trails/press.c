#include "ground/trails/press.h"

#include "astro/clock.h"
#include "base/maths.h"
#include "ground/trails/sole.h"

enum {
    LANES = 8, // texels of a row that are worked on together
};

static const float STILL_TEXELS = 0.01f;
static const float MARK_REACH_TEXELS = 1.5f;
static const float RIM_WEIGHT = 16384;

// A stroke in the sole's own axes: u to its right and v toward its toe.
typedef struct outline {
    stroke path;
    vec2 run;
    vec2 nearest;  // a point's product with this is the share of the run at which the sole is nearest to it
    vec2 ahead;    // of unit length
    float length;  // 0 if it stands
    float breadth; // half of its track's
    float blend;   // half the length over which a rim is laid
    float per_rim; // of the rim's width
} outline;

// The part of a box of texels that lies in one tile, in that tile's own texels.
typedef struct patch {
    int west, north, east, south;
    vec2 corner; // from the stroke's start to the middle of the tile's first texel
} patch;

typedef struct lane_shapes {
    float u[LANES], v[LANES]; // from the sole where it is nearest
    float ahead[LANES];       // v from the start
    float within[LANES];
    int32_t rim[LANES]; // weights
} lane_shapes;

// What is pressed into every texel, and what that has come to.
typedef struct pressing {
    int16_t snow, ground;
    int32_t cover;
    uint32_t mark;         // without the texel's offsets
    float along, per_along; // of a tyre
    int64_t snow_volume, ground_volume, rim_weight;
} pressing;

static float rim_width(const stroke *path) {
    return most(2.5f, 1.6f * least(path->a, path->b));
}

static vec2 in_own_axes(const stroke *path, vec2 offset) {
    return (vec2){offset.y * path->toe.x - offset.x * path->toe.y, offset.x * path->toe.x + offset.y * path->toe.y};
}

static bool is_box(const stroke *path) {
    return path->kind == WLK_SOLE_FLAT || path->kind == WLK_SOLE_TYRE;
}

// How far the sole reaches in a direction.
static float support(const stroke *path, float u, float v) {
    const float across = fabsf(u) * path->a;
    const float along = fabsf(v) * path->b;
    return is_box(path) ? across + along : sqrtf(across * across + along * along);
}

static outline outline_of(const stroke *path) {
    outline made = {*path, in_own_axes(path, path->run), .ahead = {0, 1}, .per_rim = 1 / rim_width(path)};
    const float length = sqrtf(made.run.x * made.run.x + made.run.y * made.run.y);
    if (length > STILL_TEXELS) {
        const vec2 scaled = {made.run.x / (path->a * path->a), made.run.y / (path->b * path->b)};
        const float square = scaled.x * made.run.x + scaled.y * made.run.y;
        made.nearest = (vec2){scaled.x / square, scaled.y / square};
        made.ahead = (vec2){made.run.x / length, made.run.y / length};
        made.length = length;
    }
    made.breadth = support(path, made.ahead.y, made.ahead.x);
    made.blend = most(support(path, made.ahead.x, made.ahead.y), 1.5f);
    return made;
}

lattice_box wlk_stroke_box(const stroke *path, float slumping) {
    const float rim = rim_width(path);
    const float a = path->a + rim;
    const float b = path->b + rim;
    const float wide = fabsf(path->toe.y) * a + fabsf(path->toe.x) * b + slumping;
    const float tall = fabsf(path->toe.x) * a + fabsf(path->toe.y) * b + slumping;
    return (lattice_box){(int64_t)floor(path->x + (double)(least(path->run.x, 0) - wide + 0.5f)),
                         (int64_t)floor(path->z + (double)(least(path->run.y, 0) - tall + 0.5f)),
                         (int64_t)floor(path->x + (double)(most(path->run.x, 0) + wide - 0.5f)),
                         (int64_t)floor(path->z + (double)(most(path->run.y, 0) + tall - 0.5f))};
}

static int within_tile(int64_t texel, int64_t tile, int least_texel, int most_texel) {
    const int64_t own = texel - tile * TRAIL_TILE_SIDE;
    return (int)(own < least_texel ? least_texel : own > most_texel ? most_texel : own);
}

// It may be empty.
static patch patch_of(const stroke *path, lattice_box box, const trail_tile *tile) {
    const int last = TRAIL_TILE_SIDE - 1;
    patch part = {within_tile(box.west, tile->column, 0, last + 1),
                  within_tile(box.north, tile->row, 0, last + 1),
                  within_tile(box.east, tile->column, -1, last),
                  within_tile(box.south, tile->row, -1, last),
                  {(float)((double)(tile->column * TRAIL_TILE_SIDE) - path->x + 0.5),
                   (float)((double)(tile->row * TRAIL_TILE_SIDE) - path->z + 0.5)}};
    part.west -= part.west % LANES;
    return part;
}

static float rim_profile(float out, float per_rim) {
    const float t = saturated(out * per_rim);
    return RIM_WEIGHT * t * (1 - t) * (1 - t);
}

// A sole that stands raises a rim all round. One that moves raises it at its sides alone, so as not to fill its own
// track, and over windows that add up evenly however the motion is cut.
static void weigh_rim(const outline *shape, const float *u, const float *v, lane_shapes *lanes) {
    if (shape->length == 0) {
        for (int i = 0; i < LANES; i++) {
            lanes->rim[i] = (int32_t)rim_profile(-lanes->within[i], shape->per_rim);
        }
        return;
    }
    const float per_window = 0.5f / shape->blend;
    const float gain = 1 / least(shape->length * per_window, 1);
    for (int i = 0; i < LANES; i++) {
        const float gone = u[i] * shape->ahead.x + v[i] * shape->ahead.y + shape->blend;
        const float window = saturated(gone * per_window) - saturated((gone - shape->length) * per_window);
        const float out = fabsf(u[i] * shape->ahead.y - v[i] * shape->ahead.x) - shape->breadth;
        lanes->rim[i] = (int32_t)(gain * window * rim_profile(out, shape->per_rim));
    }
}

static void shape_lanes(const outline *shape, const patch *part, int x, int z, lane_shapes *restrict lanes) {
    const stroke *path = &shape->path;
    const vec2 first = in_own_axes(path, (vec2){part->corner.x + (float)x, part->corner.y + (float)z});
    float u[LANES];
    for (int i = 0; i < LANES; i++) {
        u[i] = first.x - (float)i * path->toe.y;
        lanes->ahead[i] = first.y + (float)i * path->toe.x;
        const float share = saturated(u[i] * shape->nearest.x + lanes->ahead[i] * shape->nearest.y);
        lanes->u[i] = u[i] - share * shape->run.x;
        lanes->v[i] = lanes->ahead[i] - share * shape->run.y;
    }
    if (is_box(path)) { // which sweeps a hexagon
        const vec2 half = {0.5f * shape->run.x, 0.5f * shape->run.y};
        for (int i = 0; i < LANES; i++) {
            const float side = u[i] * shape->ahead.y - lanes->ahead[i] * shape->ahead.x;
            lanes->within[i] = least(least(path->a + fabsf(half.x) - fabsf(u[i] - half.x),
                                           path->b + fabsf(half.y) - fabsf(lanes->ahead[i] - half.y)),
                                     shape->breadth - fabsf(side));
        }
    } else if (path->kind == WLK_SOLE_OVAL) {
        for (int i = 0; i < LANES; i++) {
            lanes->within[i] = within_ellipse(lanes->u[i], lanes->v[i], path->a, path->b);
        }
    } else {
        for (int i = 0; i < LANES; i++) {
            lanes->within[i] = within_boot(lanes->u[i], lanes->v[i], path->a, path->b);
        }
    }
    weigh_rim(shape, u, lanes->ahead, lanes);
}

static uint32_t offset_byte(float share) {
    return (uint32_t)(int32_t)(clamped(share, -127, 127) + 256.5f) & UINT8_MAX;
}

static void mark_lanes(trail_texels *texels, int first, const stroke *path, const lane_shapes *lanes,
                       const pressing *press) {
    const float per_a = TRAIL_PER_HALF_EXTENT / path->a;
    const float per_b = TRAIL_PER_HALF_EXTENT / path->b;
    const uint32_t rolls = path->kind == WLK_SOLE_TYRE ? UINT8_MAX : 0;
    for (int i = 0; i < LANES; i++) {
        const float within = lanes->within[i];
        const bool is_near = within >= -TRAIL_EDGE_REACH;
        const int32_t edge = (int32_t)(is_near ? least(TRAIL_EDGE_OUTLINE + TRAIL_EDGE_PER_TEXEL * within, 255) : 0);
        const int32_t old_edge = texels->edge[first + i];
        const int32_t old_cover = texels->cover[first + i];
        const uint32_t old_mark = texels->marks[first + i];
        const uint32_t rolled = (uint32_t)(int32_t)(press->along + lanes->ahead[i] * press->per_along);
        const uint32_t along = (rolled & rolls) | (offset_byte(lanes->v[i] * per_b) & ~rolls);
        const uint32_t mark = press->mark | offset_byte(lanes->u[i] * per_a) << 8 | along << 16;
        const bool is_nearest = (within >= 0) | ((within >= -MARK_REACH_TEXELS) & (edge > old_edge));
        texels->marks[first + i] = is_nearest ? mark : old_mark;
        texels->cover[first + i] = (uint8_t)(is_near ? press->cover : old_cover);
        texels->edge[first + i] = (uint8_t)(edge > old_edge ? edge : old_edge);
    }
}

// Returns the volume that it displaces.
static int32_t sink_lanes(int16_t *restrict depths, const float *restrict within, int16_t sunk) {
    int32_t volume = 0;
    for (int i = 0; i < LANES; i++) {
        const int32_t short_of = sunk > depths[i] ? sunk - depths[i] : 0;
        const int32_t gain = within[i] >= 0 ? short_of : 0;
        depths[i] = (int16_t)(depths[i] + gain);
        volume += gain;
    }
    return volume;
}

static void press_patch(trail_texels *texels, const outline *shape, const patch *part, pressing *press) {
    for (int z = part->north; z <= part->south; z++) {
        for (int x = part->west; x <= part->east; x += LANES) {
            const int first = z * TRAIL_TILE_SIDE + x;
            lane_shapes lanes;
            shape_lanes(shape, part, x, z, &lanes);
            mark_lanes(texels, first, &shape->path, &lanes, press);
            press->snow_volume += sink_lanes(texels->snow + first, lanes.within, press->snow);
            press->ground_volume += sink_lanes(texels->ground + first, lanes.within, press->ground);
            int32_t weight = 0;
            for (int i = 0; i < LANES; i++) {
                weight += lanes.rim[i];
            }
            press->rim_weight += weight;
        }
    }
}

// A volume that is shared out by weights. What rounding takes from one texel goes to the next.
typedef struct heap {
    double per_weight;
    int64_t weight, given;
} heap;

static void raise_lanes(int16_t *depths, const int32_t *weights, heap *rim) {
    for (int i = 0; i < LANES && rim->per_weight > 0; i++) {
        rim->weight += weights[i];
        const int64_t due = (int64_t)((double)rim->weight * rim->per_weight + 0.5);
        const int64_t depth = depths[i] - (due - rim->given);
        depths[i] = (int16_t)(depth < -TRAIL_DEEPEST ? -TRAIL_DEEPEST : depth);
        rim->given = due;
    }
}

static void raise_patch(trail_texels *texels, const outline *shape, const patch *part, heap *snow, heap *ground) {
    for (int z = part->north; z <= part->south; z++) {
        for (int x = part->west; x <= part->east; x += LANES) {
            lane_shapes lanes;
            shape_lanes(shape, part, x, z, &lanes);
            raise_lanes(texels->snow + z * TRAIL_TILE_SIDE + x, lanes.rim, snow);
            raise_lanes(texels->ground + z * TRAIL_TILE_SIDE + x, lanes.rim, ground);
        }
    }
}

static uint32_t rows_of(const patch *part) {
    if (part->north > part->south || part->west > part->east) {
        return 0;
    }
    return (UINT32_MAX << part->north) & (UINT32_MAX >> (TRAIL_TILE_SIDE - 1 - part->south));
}

static void loosen(wlk_world *world, kept_tile *tile, uint32_t rows) {
    if (wlk_repose(tile->shown.is_sand, tile->shown.soak) > 0) {
        wlk_tile_loosen(&trails_of(world)->tiles, tile, rows, wlk_clocks_of(world).ticks + SLUMP_TICKS);
    }
}

static void raise_rims(wlk_world *world, const outline *shape, const pressing *press, float ground_share) {
    const double per_weight = press->rim_weight > 0 ? 1 / (double)press->rim_weight : 0;
    heap snow = {.per_weight = (double)TRAIL_SNOW_RIM_SHARE * (double)press->snow_volume * per_weight};
    heap ground = {.per_weight = (double)ground_share * (double)press->ground_volume * per_weight};
    const lattice_box box = wlk_stroke_box(&shape->path, 0);
    const lattice_box tiles = tiles_of_texels(box);
    for (int64_t row = tiles.north; row <= tiles.south; row++) {
        for (int64_t column = tiles.west; column <= tiles.east; column++) {
            kept_tile *tile = wlk_tile_find(&trails_of(world)->tiles, column, row);
            if (tile) { // a sole may be larger than the budget
                const patch part = patch_of(&shape->path, box, &tile->shown);
                raise_patch(&tile->shown.texels, shape, &part, &snow, &ground);
                loosen(world, tile, press->ground_volume > 0 ? rows_of(&part) : 0);
            }
        }
    }
}

static int16_t to_units(float depth_m) {
    return (int16_t)(depth_m * TRAIL_UNITS_PER_M + 0.5f);
}

static pressing pressing_of(const stroke *path, const trail_site *site, sinkage sunk, float texel_m) {
    const float many_turns = 256 * 64; // keep the distance rolled positive
    const uint32_t heading = (path->heading * 256 + STEPS_PER_TURN / 2) / STEPS_PER_TURN % 256;
    const uint32_t half_width = (uint32_t)clamped(path->a * texel_m / TRAIL_WIDTH_UNIT_M + 0.5f, 1, 63);
    return (pressing){to_units(sunk.snow_m),
                      to_units(sunk.ground_m),
                      site->is_packed_under ? UINT8_MAX : (int32_t)least(site->snow_m / TRAIL_COVER_UNIT_M + 0.5f, 255),
                      heading | ((uint32_t)path->kind - 1) << 24 | half_width << 26,
                      .along = path->rolled + many_turns,
                      .per_along = texel_m / TRAIL_ROLL_UNIT_M};
}

void wlk_stroke_press(wlk_world *world, const stroke *path, const trail_site *site, sinkage sunk) {
    const float texel_m = (float)trail_settings_of(world)->texel_m;
    pressing press = pressing_of(path, site, sunk, texel_m);
    if (press.snow == 0 && press.ground == 0) {
        return;
    }
    const bool is_sand = site->ground == WLK_TRAIL_SAND;
    const float repose = wlk_repose(is_sand, site->soak);
    const float slumping = 1 + (repose > 0 ? sunk.ground_m / (repose * texel_m) : 0);
    const outline shape = outline_of(path);
    const lattice_box box = wlk_stroke_box(path, 0);
    const lattice_box tiles = tiles_of_texels(wlk_stroke_box(path, least(slumping, FARTHEST_SLUMP_TEXELS)));
    for (int64_t row = tiles.north; row <= tiles.south; row++) {
        for (int64_t column = tiles.west; column <= tiles.east; column++) {
            kept_tile *tile = wlk_tile_claim(world, column, row);
            const patch part = patch_of(path, box, &tile->shown);
            tile->shown.is_sand = is_sand;
            tile->shown.soak = site->soak;
            tile->height_m = site->height_m;
            tile->is_hosted = site->is_hosted;
            press_patch(&tile->shown.texels, &shape, &part, &press);
            tile_changed(&trails_of(world)->tiles, tile);
        }
    }
    if (press.snow_volume > 0 || press.ground_volume > 0) {
        trail_note(trails_of(world), (uint64_t)press.snow_volume + ((uint64_t)press.ground_volume << 32));
        raise_rims(world, &shape, &press, wlk_rim_share(site));
    }
}

static uint32_t bits_under(const stroke *path, const patch *part, int z) {
    uint32_t bits = 0;
    for (int x = part->west; x <= part->east; x++) {
        const vec2 at = in_own_axes(path, (vec2){part->corner.x + (float)x, part->corner.y + (float)z});
        bits |= (uint32_t)(most(fabsf(at.x) - path->a, fabsf(at.y) - path->b) <= 0) << x;
    }
    return bits;
}

void wlk_stroke_hold(wlk_world *world, const stroke *path, bool holds) {
    const lattice_box box = wlk_stroke_box(path, 1 - rim_width(path));
    const lattice_box tiles = tiles_of_texels(box);
    for (int64_t row = tiles.north; row <= tiles.south; row++) {
        for (int64_t column = tiles.west; column <= tiles.east; column++) {
            kept_tile *tile = wlk_tile_find(&trails_of(world)->tiles, column, row);
            if (!tile || (holds && wlk_repose(tile->shown.is_sand, tile->shown.soak) == 0)) {
                continue;
            }
            const patch part = patch_of(path, box, &tile->shown);
            uint32_t freed_rows = 0;
            for (int z = part.north; z <= part.south; z++) {
                if (holds) {
                    tile->held[z] |= bits_under(path, &part, z);
                } else if (tile->held[z]) {
                    tile->held[z] &= ~bits_under(path, &part, z);
                    freed_rows |= 1U << z;
                }
            }
            loosen(world, tile, freed_rows);
        }
    }
}
