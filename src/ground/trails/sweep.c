// Cuts a sole's move into short, straight strokes, each on the ground that lies under it.
#include "base/dialect.h"
#include "base/maths.h"
#include "ground/trails/stroke.h"

static const float LEAST_HALF_EXTENT = 0.72f; // in texels: any sole covers the middle of one
static const double STROKE_TEXELS = 16;
static const double STROKE_SWING_TEXELS = 0.5; // how far the turn of one stroke moves a corner
static const double MOST_TURNING_STROKES = 64;
static const double LONGEST_SWEEP_M = 1000;
static const double MOST_SWEPT_TEXELS = 1 << 24;

// In texels.
typedef struct sweep {
    const stance *from, *to;
    stroke sole; // its shape, at the start
    double run_x, run_z;
    int32_t turn;
    uint32_t strokes;
} sweep;

// The series of a sine and a cosine, which within an eighth of a turn of an axis are good to a float's last bits.
static vec2 toe_of(uint32_t heading) {
    const uint32_t quarter = STEPS_PER_TURN / 4;
    const uint32_t axis = (heading + quarter / 2) / quarter;
    const float x = (float)((int32_t)heading - (int32_t)(axis * quarter)) * (2 * WLK_PI_F / STEPS_PER_TURN);
    const float square = x * x;
    const float sine = x * (1 - square * (1.0f / 6 - square * (1.0f / 120 - square * (1.0f / 5040))));
    const float cosine = 1 - square * (0.5f - square * (1.0f / 24 - square * (1.0f / 720 - square * (1.0f / 40320))));
    const vec2 toes[] = {{sine, -cosine}, {cosine, sine}, {-sine, cosine}, {-cosine, -sine}};
    return toes[axis % 4];
}

static stroke standing(const wlk_world *world, const sole_shape *shape, const stance *at) {
    const double texel_m = trail_settings_of(world)->texel_m;
    return (stroke){shape->kind,
                    (double)at->x / (STEPS_PER_M * texel_m),
                    (double)at->z / (STEPS_PER_M * texel_m),
                    .toe = toe_of(at->heading),
                    .a = most(shape->half_extents_m[0] / (float)texel_m, LEAST_HALF_EXTENT),
                    .b = most(shape->half_extents_m[1] / (float)texel_m, LEAST_HALF_EXTENT),
                    .heading = at->heading};
}

// A sole that lands or jumps makes one stroke, of no length.
static sweep plan(const wlk_world *world, const stroke *start, const stroke *end, const stance *from,
                  const stance *to) {
    const sweep landing = {to, to, *end, .strokes = 1};
    if (from->load_n == 0) {
        return landing;
    }
    const uint32_t half_turn = STEPS_PER_TURN / 2;
    sweep made = {from,
                  to,
                  *start,
                  end->x - start->x,
                  end->z - start->z,
                  .turn = (int32_t)((to->heading - from->heading + half_turn) % STEPS_PER_TURN) - (int32_t)half_turn};
    const double length = sqrt(made.run_x * made.run_x + made.run_z * made.run_z);
    const double radius = (double)sqrtf(end->a * end->a + end->b * end->b);
    const double swing = fabs(made.turn * (2 * WLK_PI / STEPS_PER_TURN)) * radius;
    const double strokes = 1 + floor(wlk_max(length / wlk_max(STROKE_TEXELS, radius),
                                             wlk_min(swing / STROKE_SWING_TEXELS, MOST_TURNING_STROKES)));
    const double side = 4 * radius + length / strokes;
    if (length * trail_settings_of(world)->texel_m > LONGEST_SWEEP_M || strokes * side * side > MOST_SWEPT_TEXELS) {
        return landing;
    }
    made.strokes = (uint32_t)strokes;
    return made;
}

// It has the heading of its end.
static stroke stroke_of(const sweep *way, uint32_t index) {
    stroke made = way->sole;
    made.x += way->run_x * index / way->strokes;
    made.z += way->run_z * index / way->strokes;
    made.run = (vec2){(float)(way->run_x / way->strokes), (float)(way->run_z / way->strokes)};
    if (way->turn != 0) {
        made.heading = (made.heading + (uint32_t)(way->turn * (int64_t)(index + 1) / way->strokes)) % STEPS_PER_TURN;
        made.toe = toe_of(made.heading);
    }
    return made;
}

static int64_t overlap(int64_t first, int64_t last, int64_t other_first, int64_t other_last) {
    const int64_t count = (last < other_last ? last : other_last) - (first > other_first ? first : other_first) + 1;
    return count > 0 ? count : 0;
}

static wlk_status reserve(wlk_world *world, const sweep *way) {
    tile_store *store = &trails_of(world)->tiles;
    const int64_t room = (int64_t)trail_budget(world) - store->count;
    const float deepest = TRAIL_LOOSE_LAYER_M / (float)trails_of(world)->texel_m;
    int64_t needed = 0;
    lattice_box last = {1, 1, 0, 0};
    for (uint32_t i = 0; i < way->strokes && needed < room; i++) {
        const stroke path = stroke_of(way, i);
        const outline shape = wlk_outline_of(&path);
        const lattice_box box = wlk_stroke_tiles(&path, wlk_rim_width(&shape, deepest) + FARTHEST_SLUMP_TEXELS);
        needed +=
            (box.east - box.west + 1) * (box.south - box.north + 1) -
            overlap(box.west, box.east, last.west, last.east) * overlap(box.north, box.south, last.north, last.south);
        last = box;
    }
    const wlk_status status = wlk_tiles_reserve(store, &world->allocator, (uint32_t)(needed < room ? needed : room));
    if (status != WLK_OK) {
        trim_spares(world);
    }
    return status;
}

static void press_along(wlk_world *world, kept_imprint *imprint, const sweep *way) {
    const double texel_m = trail_settings_of(world)->texel_m;
    const bool is_vehicle = imprint->shape.kind == WLK_SOLE_TYRE || imprint->shape.kind == WLK_SOLE_FLAT;
    for (uint32_t i = 0; i < way->strokes; i++) {
        stroke path = stroke_of(way, i);
        path.rolled = imprint->rolled;
        const float share = (float)(i + 1) / (float)way->strokes;
        stance on = share < 0.5f ? *way->from : *way->to;
        if (way->from->on != ON_TERRAIN && way->to->on != ON_TERRAIN) {
            on.height_m =
                wlk_clampf(wlk_lerpf(way->from->height_m, way->to->height_m, share), -TRAIL_HIGHEST_M, TRAIL_HIGHEST_M);
        }
        const trail_site site = wlk_trail_site(world, (path.x + (double)path.run.x) * texel_m,
                                               (path.z + (double)path.run.y) * texel_m, &on, is_vehicle);
        const float load_n = wlk_lerpf(way->to->load_n, way->from->load_n, 1 - share);
        wlk_stroke_press(world, &path, &site, wlk_sinkage(&site, imprint->shape.half_extents_m, load_n));
        const double ahead_m = (double)(path.run.x * path.toe.x + path.run.y * path.toe.y) * texel_m;
        imprint->rolled = (float)wlk_wrap((double)imprint->rolled + ahead_m / (double)TRAIL_ROLL_UNIT_M, 256);
    }
}

wlk_status wlk_imprint_sweep(wlk_world *world, kept_imprint *imprint, const stance *to, bool stays) {
    const stance from = imprint->at;
    const stroke start = standing(world, &imprint->shape, &from);
    const stroke end = standing(world, &imprint->shape, to);
    const sweep way = plan(world, &start, &end, &from, to);
    const wlk_status status = to->load_n > 0 ? reserve(world, &way) : WLK_OK;
    if (status != WLK_OK) {
        return status;
    }
    const bool is_still = to->load_n > 0 && to->x == from.x && to->z == from.z && to->heading == from.heading;
    if (from.load_n > 0 && !is_still) {
        wlk_stroke_hold(world, &start, false);
    }
    if (to->load_n > 0) {
        press_along(world, imprint, &way);
        trim_spares(world);
    }
    if (to->load_n > 0 && stays) {
        wlk_stroke_hold(world, &end, true);
    }
    imprint->at = *to;
    return WLK_OK;
}
