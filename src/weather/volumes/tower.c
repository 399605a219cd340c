#include "weather/volumes/tower.h"

#include "base/maths.h"
#include "weather/volumes/tower_field.h"

#define TOWER const tower_shape *
#define SHAPE (*tower)
#include "weather/volumes/tower_shape.h"

// The turrets, in order: a column, the thermals that climb it, lesser towers on its flank, and a skirt round its foot.
enum {
    COLUMN = 7,
    THERMALS = 24,
    FLANKS = 4,
    FLANK_TURRETS = 4,
    SKIRT = TURRETS - COLUMN - THERMALS - FLANKS * FLANK_TURRETS
};

static const float HEAP_EXTINCTION_PER_M = 0.07f;
static const float TOWER_EXTINCTION_PER_M = 0.13f; // 1.3 g/m3 of water, in droplets of radius 15 micrometres
static const double CLIMB_S = 1500;                // a thermal's time from the floor to the top
static const double BILLOW_RISE_MS = 2.0;          // of the noise
static const float LEAN_PER_MS = 0.012f;           // of the height, for each m/s of shear
static const float GOLDEN_TURN = 0.381966f;        // spreads any number of things evenly round a circle

// The measures from which the turrets and the boxes follow.
typedef struct tower_frame {
    uint32_t key;
    float height_m, radius_m;
    float girth_m; // the radius, or less while the cloud is too low for turrets so large
    vec2 lean_m;   // of its top
    vec2 downwind;
    float eccentricity, anvil_width_m;
    float spread; // 0 to 1, as the anvil forms
    float full;   // 0 to 1, as the tower fills
} tower_frame;

static uint32_t key_of(const cloud_body *body) {
    return hash_bits(hash_bits((uint32_t)body->id) + (uint32_t)(body->id >> 32));
}

static tower_frame frame_of(const cloud_body *body) {
    const wlk_storm_cell *cell = &body->cell;
    const float shear_ms = sqrtf(cell->shear_ms[0] * cell->shear_ms[0] + cell->shear_ms[1] * cell->shear_ms[1]);
    const float lean = LEAN_PER_MS / (1 + shear_ms / 60);
    tower_frame frame = {
        .key = key_of(body),
        .height_m = most(cell->top_m - cell->base_m, 50),
        .radius_m = most(cell->radius_m, 50),
        .eccentricity = 0.66f * shear_ms / (shear_ms + 5),
    };
    frame.girth_m = least(frame.radius_m, 0.55f * frame.height_m);
    frame.lean_m = (vec2){lean * frame.height_m * cell->shear_ms[0], lean * frame.height_m * cell->shear_ms[1]};
    // It shortens in a calm, where it would otherwise swing round.
    frame.downwind = (vec2){cell->shear_ms[0] / (shear_ms + 0.5f), cell->shear_ms[1] / (shear_ms + 0.5f)};
    frame.spread = eased(cell->anvil_m / (1.5f * frame.radius_m));
    frame.full = eased(cell->water * blend(1.6f, 1.1f, frame.spread));
    frame.anvil_width_m = frame.radius_m + cell->anvil_m * (1 - frame.eccentricity);
    return frame;
}

static float chance(const tower_frame *frame, int turret, int draw) {
    return unit_of_bits(hash_cell(frame->key, turret, draw));
}

static vec2 heading(float turns) {
    return (vec2){ripple(turns), ripple(turns - 0.25f)};
}

// A sphere beside the leaning axis, whose top is at a share of the tower's height.
static vec4 turret_at(const tower_frame *frame, float share, vec2 way, float aside_m, float radius_m) {
    const float bend = share * (0.4f + 0.6f * share);
    return (vec4){bend * frame->lean_m.x + aside_m * way.x, share * frame->height_m - 1.2f * radius_m,
                  bend * frame->lean_m.y + aside_m * way.y, radius_m};
}

static vec4 column_turret(const tower_frame *frame, int i) {
    const float up = (float)i / (COLUMN - 1);
    const float radius_m = frame->girth_m * blend(0.74f, 0.56f, up * up);
    const float share = blend(1.3f * radius_m / frame->height_m, 1, up);
    return turret_at(frame, share, heading(chance(frame, i, 0)), 0.2f * frame->radius_m * (1 - up * up), radius_m);
}

// It swells out of the column low down, and sinks back into it at the top, to start again on another side. Under an
// anvil the thermals fan out.
static vec4 thermal(const tower_frame *frame, int i, float age_s) {
    const double climbs = (double)age_s / CLIMB_S + (double)i / THERMALS;
    const int turret = COLUMN + i + TURRETS * (int)wlk_wrap(climbs, 1024);
    const float up = (float)wlk_wrap(climbs, 1);
    const float out = eased(8 * up) * eased(7 * (1 - up));
    const float size = chance(frame, turret, 1);
    const float radius_m = frame->girth_m * blend(0.26f, 0.56f, size) * out;
    const float aside_m = frame->radius_m * blend(0.95f, 0.7f, size) *
                          (1 + up * up * blend(-0.3f, 0.3f, frame->spread)) * (0.4f + 0.6f * out);
    const vec2 way = heading((float)i * GOLDEN_TURN + 0.25f * chance(frame, turret, 0) + chance(frame, 0, 2));
    return turret_at(frame, blend(0.2f, 0.97f, up), way, aside_m, radius_m);
}

// The flanking line steps down upwind. Its last tower stands on another side.
static vec4 flank_turret(const tower_frame *frame, int i, float age_s) {
    static const float HEIGHTS[FLANKS] = {0.66f, 0.44f, 0.27f, 0.42f};
    static const float ASIDE[FLANKS] = {0.95f, 1.35f, 1.75f, 1.0f};
    const int flank = i / FLANK_TURRETS;
    const float up = (float)(i % FLANK_TURRETS + 1) / FLANK_TURRETS;
    const float pulse = ripple((float)wlk_wrap((double)age_s / CLIMB_S, 1) + chance(frame, flank, 3));
    const vec2 astray = heading(chance(frame, flank, 4));
    const vec2 wobble = heading(chance(frame, i, 5));
    const float upwind = flank == FLANKS - 1 ? 0.0f : 0.75f;
    const vec2 way = {(1 - upwind) * astray.x - upwind * frame->downwind.x + 0.13f * wobble.x,
                      (1 - upwind) * astray.y - upwind * frame->downwind.y + 0.13f * wobble.y};
    const float radius_m = frame->girth_m * (0.33f + 0.24f * HEIGHTS[flank]) * (1.25f - 0.5f * up);
    return turret_at(frame, HEIGHTS[flank] * (1 + 0.12f * pulse) * up, way, ASIDE[flank] * frame->radius_m, radius_m);
}

// Broad domes, mostly under the floor, spread the base.
static vec4 skirt_turret(const tower_frame *frame, int i) {
    const float out = chance(frame, i, 8);
    const float radius_m = frame->girth_m * blend(0.4f, 0.6f, chance(frame, i, 6));
    const vec2 way = heading(((float)i + 0.7f * chance(frame, i, 7)) / SKIRT);
    const float aside_m = frame->radius_m * 0.75f + frame->girth_m * 0.5f * out;
    return (vec4){aside_m * way.x, blend(0.35f, -0.3f, out) * radius_m, aside_m * way.y, radius_m};
}

// A young tower swells up out of its floor. An old one narrows from below, and thins, and leaves its anvil.
static vec4 filled(const tower_frame *frame, vec4 turret) {
    const float high = saturated(turret.y / frame->height_m);
    const float grown = frame->full * (2 - frame->full);
    const float kept = blend(grown, blend(0.15f + 0.75f * high, 1, grown), frame->spread);
    const float bend = high * (0.4f + 0.6f * high);
    const float drawn_in = blend(0.3f, 1, kept);
    return (vec4){blend(bend * frame->lean_m.x, turret.x, drawn_in),
                  blend(turret.y * kept - (1 - kept) * 0.3f * frame->girth_m, turret.y, frame->spread),
                  blend(bend * frame->lean_m.y, turret.z, drawn_in), turret.w * kept};
}

static void place_turrets(const tower_frame *frame, float age_s, vec4 turrets[TURRETS]) {
    vec4 *next = turrets;
    for (int i = 0; i < COLUMN; i++) {
        *next++ = filled(frame, column_turret(frame, i));
    }
    for (int i = 0; i < THERMALS; i++) {
        *next++ = filled(frame, thermal(frame, i, age_s));
    }
    for (int i = 0; i < FLANKS * FLANK_TURRETS; i++) {
        *next++ = filled(frame, flank_turret(frame, i, age_s));
    }
    for (int i = 0; i < SKIRT; i++) {
        *next++ = filled(frame, skirt_turret(frame, i));
    }
}

body_look wlk_body_look(const cloud_body *body) {
    const uint32_t key = key_of(body);
    const tower_frame frame = frame_of(body);
    const vec3 extent_m = body->voxels
                              ? (vec3){body->voxels->extent_m[0], body->voxels->extent_m[1], body->voxels->extent_m[2]}
                              : (vec3){2 * frame.girth_m, frame.height_m, 2 * frame.girth_m};
    const float size_m = least(extent_m.y, least(extent_m.x, extent_m.z));
    const float rough = body->voxels ? body->voxels->roughness : 1.0f;
    const float usual_per_m = body->voxels ? HEAP_EXTINCTION_PER_M : TOWER_EXTINCTION_PER_M;
    const float absent = 1 - saturated(body->presence);
    const float wind = sqrtf(frame.downwind.x * frame.downwind.x + frame.downwind.y * frame.downwind.y);
    body_look look = {.noise_m = {40000 * byte_of(key, 1), (float)(-BILLOW_RISE_MS * (double)body->cell.age_s),
                                  40000 * byte_of(key, 2)},
                      .extinction_per_m = (body->extinction_per_m > 0 ? body->extinction_per_m : usual_per_m) *
                                          (1 - absent) * (1 - absent),
                      .downwind =
                          wind > 1e-3f ? (vec2){frame.downwind.x / wind, frame.downwind.y / wind} : (vec2){1, 0},
                      .bulk = rough * saturated((size_m - 800) / 4500),
                      .roughness = rough * saturated(size_m / 1100),
                      .wasted_m = 0.15f * size_m * absent * absent,
                      .firm = body->voxels ? 1 : blend(1, frame.full, frame.spread),
                      .ice_m = body->voxels ? 0 : 0.07f * frame.height_m};
    look.sag_m = body->voxels ? 0 : 100 * look.roughness + 200 * look.bulk;
    look.bulge_m = 5 + 130 * look.roughness + 230 * look.bulk;
    return look;
}

body_box wlk_tower_core(const cloud_body *body) {
    const body_look look = wlk_body_look(body);
    if (body->voxels) {
        const float *extent_m = body->voxels->extent_m;
        const vec3 most_m = {0.5f * extent_m[0] + look.bulge_m, extent_m[1] + look.bulge_m,
                             0.5f * extent_m[2] + look.bulge_m};
        return (body_box){{-most_m.x, 0, -most_m.z}, most_m};
    }
    const tower_frame frame = frame_of(body);
    const float round_m = 1.05f * frame.radius_m + 0.9f * frame.girth_m + look.bulge_m;
    const vec2 flank_m = {-0.75f * frame.radius_m * frame.downwind.x, -0.75f * frame.radius_m * frame.downwind.y};
    return (body_box){{least(0.6f * frame.lean_m.x, flank_m.x) - round_m, -look.sag_m,
                       least(0.6f * frame.lean_m.y, flank_m.y) - round_m},
                      {most(0.6f * frame.lean_m.x, flank_m.x) + round_m,
                       frame.height_m + 0.22f * frame.girth_m + look.bulge_m,
                       most(0.6f * frame.lean_m.y, flank_m.y) + round_m}};
}

body_box wlk_tower_box(const cloud_body *body) {
    body_box box = wlk_tower_core(body);
    if (body->voxels) {
        return box;
    }
    const tower_frame frame = frame_of(body);
    const vec2 blown = {frame.eccentricity * frame.downwind.x, frame.eccentricity * frame.downwind.y};
    const float long_m = (1 + ANVIL_LOBES) * frame.anvil_width_m / (1 - blown.x * blown.x - blown.y * blown.y);
    const vec2 middle_m = {frame.lean_m.x + long_m * blown.x, frame.lean_m.y + long_m * blown.y};
    const float fringe_m = 0.18f * frame.height_m;
    const vec2 half_m = {long_m * sqrtf(1 - blown.y * blown.y) + fringe_m,
                         long_m * sqrtf(1 - blown.x * blown.x) + fringe_m};
    box.least_m.x = least(box.least_m.x, middle_m.x - half_m.x);
    box.least_m.z = least(box.least_m.z, middle_m.y - half_m.y);
    box.most_m.x = most(box.most_m.x, middle_m.x + half_m.x);
    box.most_m.z = most(box.most_m.z, middle_m.y + half_m.y);
    return box;
}

cloud_tower wlk_tower_of(const cloud_body *body) {
    const tower_frame frame = frame_of(body);
    const float lasting = eased(body->cell.water * 6);
    cloud_tower tower = {
        .shape = {.head_m = {frame.lean_m.x, 0.92f * frame.height_m, frame.lean_m.y},
                  .anvil_width_m = frame.anvil_width_m,
                  .blown = {frame.eccentricity * frame.downwind.x, frame.eccentricity * frame.downwind.y},
                  .anvil_depth_m = 0.27f * frame.height_m * (0.6f + 0.4f * frame.full),
                  .neck_m = 1.7f * frame.radius_m,
                  .anvil_lack_m =
                      frame.height_m * (0.3f * (1 - frame.spread) * (1 - frame.spread) + 0.06f * (1 - lasting)),
                  .anvil_density = lasting * blend(0.025f, 0.2f, frame.full),
                  .fillet_m = 0.04f * frame.height_m * (0.1f + frame.spread),
                  .skin_m = 0.2f * frame.girth_m + 200,
                  .density = blend(frame.full, frame.full * frame.full * frame.full * frame.full, frame.spread),
                  .freezing_m = frame.height_m * blend(0.25f, 0.72f, frame.full),
                  .glaciated = frame.spread * blend(1, 0.2f, frame.full * frame.full * frame.full),
                  .key = frame.key},
        .look = wlk_body_look(body)};
    place_turrets(&frame, body->cell.age_s, tower.shape.turrets);
    return tower;
}

body_envelope wlk_tower_envelope(const cloud_tower *tower, vec3 point) {
    return tower_envelope(&tower->shape, point);
}

float wlk_tower_distance_m(const cloud_tower *tower, vec3 point) {
    return most(wlk_tower_envelope(tower, point).distance_m + tower->look.wasted_m, -point.y);
}

float wlk_body_extinction_per_m(const body_look *look, const cloud_noise *noise, body_envelope envelope, vec3 point,
                                float footprint_m) {
    const body_sample found = body_at(&(body_field){look, noise}, envelope, point, footprint_m);
    return found.extinction_per_m * saturated(found.fill);
}

float wlk_tower_extinction_per_m(const cloud_tower *tower, const cloud_noise *noise, vec3 point, float footprint_m) {
    return wlk_body_extinction_per_m(&tower->look, noise, wlk_tower_envelope(tower, point), point, footprint_m);
}
