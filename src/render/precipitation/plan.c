#include "render/precipitation/plan.h"

#include "base/maths.h"
#include "weather/drops.h"

#define SMALLEST_LEVEL 2      // a volume's side is 2 to this power, in metres...
#define LARGEST_LEVEL 6       // ...and to this one, unless the look has it grow
#define TRUE_TO_SCALE_M 32.0f // a look that covers the view magnifies a larger volume from this size
#define USED_SHARE (1 - 2 * FALL_MARGIN)
#define SHOWN_SHARE ((1 - FALL_FADE) * (1 - 0.5f * FALL_FADE)) // what the fades leave of a swarm
#define MOST_MADE_UP 2.0f // a swarm that is short of particles widens each by so much area; the rest is in the veil
#define MOST_RAIN_MADE_UP 4.0f // its streaks start finer
#define LAYER_DEPTH 0.45f      // of an orthographic view's height: to either side of its volume's middle
#define TALLEST_ROOF_M 400.0f

// Round figures.
#define FLAKE_MM 4.0f
#define FLAKES_COVER_PER_M 1.6e-3f // for each mm/h
#define HAILSTONE_MM 10.0f
#define ICE_DENSITY 0.9f
#define SPLASHES_PER_M2_S 20.0f // for each mm/h: the drops of over 1.5 mm
#define DRIPS_PER_M3 25.0f      // under an eave, at 1 mm/h
#define GRAINS_PER_M3 300.0f
#define GRAIN_MM 1.1f
#define STREAMS_PER_M2 1.3f
#define WISP_DEPTH_MM 170.0f
#define LEAVES_PER_M2 0.25f
#define PLUMES_M 24576.0f  // the side of their volume
#define PLUMES_SHARE 0.25f // of the particles
#define NEAREST_PLUME_M 400.0f
#define HIDING_DEPTH 3.0f // optical
#define PLUME_LIFE_S 12

// A particle stands for one real one, or for `stands_for_per_m` for each metre that the picture is tall at its
// distance. That gathers what would be too faint to see into fewer marks, of the same total cover.
static const struct {
    float life_s, stands_for_per_m;
} KINDS[FALL_KINDS] = {
    [FALL_RAIN] = {1.5f, 3.5f}, [FALL_SNOW] = {3, 0.8f},    [FALL_HAIL] = {1.5f, 0.4f},
    [FALL_GRIT] = {1.5f, 7},    [FALL_DRIP] = {1.5f, 0.6f}, [FALL_STREAM] = {1.5f, 0.2f},
    [FALL_LEAF] = {4, 0.05f},   [FALL_SPLASH] = {0.25f, 3}, [FALL_STONE] = {16, 0.3f},
};

typedef struct population {
    float density; // in a cubic metre, or on a square metre of ground
    float size_mm;
} population;

typedef struct volume {
    vec3 middle, period_m;
    float reach_m, inner_reach_m;
    float span_m;   // the picture's height at its particles
    float presence; // one level gives way to another as the camera zooms
    uint32_t level;
} volume;

static float disc_m2(float square_mm2) {
    return 0.25e-6f * WLK_PI_F * square_mm2;
}

static void count_populations(const fall_conditions *now, population found[FALL_KINDS]) {
    const float scale_mm = drop_scale_mm(now->rain_mm_h);
    const float mean_drop_m2 = disc_m2(20 * scale_mm * scale_mm); // of drop_diameter_mm()
    const float raining = wlk_smoothstepf(0, 0.2f, now->rain_mm_h);
    const float stone_m3 = 2e-3f / 3 * HAILSTONE_MM * disc_m2(HAILSTONE_MM * HAILSTONE_MM);
    const float stones_per_m2_s = now->hail_mm_h / 3.6e6f / (ICE_DENSITY * stone_m3);
    found[FALL_RAIN] = (population){raining * drops_cover_per_m(scale_mm) / mean_drop_m2, scale_mm};
    found[FALL_SNOW] = (population){now->snow_mm_h * FLAKES_COVER_PER_M / disc_m2(FLAKE_MM * FLAKE_MM), FLAKE_MM};
    found[FALL_HAIL] = (population){stones_per_m2_s / hailstone_speed_ms(HAILSTONE_MM), HAILSTONE_MM};
    found[FALL_GRIT] = (population){now->grit * GRAINS_PER_M3, GRAIN_MM};
    found[FALL_DRIP] = (population){now->has_eaves ? raining * DRIPS_PER_M3 * sqrtf(now->rain_mm_h) : 0, 4};
    found[FALL_STREAM] = (population){now->streams * STREAMS_PER_M2, WISP_DEPTH_MM};
    found[FALL_LEAF] = (population){now->leaves * LEAVES_PER_M2, 45};
    found[FALL_SPLASH] =
        (population){now->rain_mm_h * SPLASHES_PER_M2_S * KINDS[FALL_SPLASH].life_s * SPLASH_DROPLETS, 3 * scale_mm};
    found[FALL_STONE] = (population){stones_per_m2_s * KINDS[FALL_STONE].life_s, HAILSTONE_MM};
}

static vec3 along(vec3 from, vec3 step, float steps) {
    return (vec3){from.x + steps * step.x, from.y + steps * step.y, from.z + steps * step.z};
}

static float dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vec3 unit(vec3 v) {
    return along((vec3){0}, v, 1 / sqrtf(dot(v, v)));
}

static vec3 corner_ray(const struct view_block *view, int corner) {
    return unit(along(along(view->ray_corner, view->ray_u, (float)(corner & 1)), view->ray_v, (float)(corner >> 1)));
}

// The least sphere round the part of the view that lies within 1 of the eye. A turn of the camera only moves it.
static vec3 bound_view(const struct view_block *view, float *radius) {
    vec3 axis = {0};
    for (int corner = 0; corner < 4; corner++) {
        axis = along(axis, corner_ray(view, corner), 1);
    }
    axis = unit(axis);
    float cosine = 1;
    for (int corner = 0; corner < 4; corner++) {
        cosine = wlk_minf(cosine, wlk_maxf(dot(axis, corner_ray(view, corner)), 0));
    }
    const bool wide = cosine * cosine < 0.5f;
    *radius = wide ? sqrtf(1 - cosine * cosine) : 0.5f / cosine;
    return along((vec3){0}, axis, wide ? cosine : *radius);
}

// Each is twice as large as the last, and takes over where that fades.
static uint32_t nest_volumes(const struct view_block *view, float farthest_m, volume volumes[FALL_VOLUMES]) {
    float radius = 0;
    const vec3 middle = bound_view(view, &radius);
    const float reach = 0.5f * USED_SHARE / radius; // in sides
    const float top = wlk_maxf(log2f(wlk_maxf(farthest_m / reach, 1)), LARGEST_LEVEL);
    const float bottom = top - (LARGEST_LEVEL - SMALLEST_LEVEL);
    for (uint32_t i = 0; i < FALL_VOLUMES; i++) {
        const float level = floorf(bottom) + (float)i;
        const float side_m = exp2f(level);
        const float reach_m = reach * side_m;
        volumes[i] = (volume){.middle = along((vec3){0}, middle, reach_m),
                              .period_m = {side_m, side_m, side_m},
                              .reach_m = reach_m,
                              .inner_reach_m = level > SMALLEST_LEVEL ? 0.5f * reach_m : 0,
                              .span_m = FALL_SHELL * reach_m * view->pixel_angle * view->size.y,
                              .presence = saturated(1 + level - bottom) * saturated(1 + top - level),
                              .level = (uint32_t)level};
    }
    return FALL_VOLUMES;
}

// A layer about the plane on which an orthographic view's rays start. Two sizes are drawn, each of which holds it.
static uint32_t lay_volumes(const struct view_block *view, volume volumes[FALL_VOLUMES]) {
    const float span_m = view->pixel_m * view->size.y;
    const float reach_m = LAYER_DEPTH * span_m;
    const vec3 u = view->start_u;
    const vec3 v = view->start_v;
    const vec3 depth = along((vec3){0}, view->ray_corner, 2 * reach_m);
    const float wide_m = hypotf(hypotf(u.x, u.z), hypotf(v.x, v.z) + hypotf(depth.x, depth.z)) / USED_SHARE;
    const float tall_m = (fabsf(u.y) + fabsf(v.y) + fabsf(depth.y)) / USED_SHARE;
    const float flatness = exp2f(ceilf(log2f(tall_m / wide_m)));
    const float steps = 2 * log2f(wide_m);
    for (uint32_t i = 0; i < 2; i++) {
        const float step = ceilf(steps) + (float)i;
        const float side_m = exp2f(0.5f * step);
        volumes[i] = (volume){.middle = along((vec3){0}, view->ray_corner, -FALL_SHELL * reach_m),
                              .period_m = {side_m, flatness * side_m, side_m},
                              .reach_m = reach_m,
                              .span_m = span_m,
                              .presence = 1 - fabsf(step - steps - 1),
                              .level = (uint32_t)(int32_t)step};
    }
    return 2;
}

static float fraction_of(double turns) {
    return (float)(turns - floor(turns));
}

// A large volume is mostly beyond the lee that the eye may stand in.
static vec3 wind_of(const fall_conditions *now, const volume *in, uint32_t kind) {
    const float open = wlk_smoothstepf(8, 64, in->period_m.x);
    const vec3 aloft = along(along((vec3){0}, now->local_wind_ms, 1 - open), now->open_wind_ms, open);
    return kind < FALL_STREAM ? aloft : now->low_wind_ms;
}

// With as many particles as it could use.
static fall_swarm swarm_of(const fall_conditions *now, const wlk_fall_look *look, const volume *in, uint32_t kind,
                           population real) {
    const vec3 period_m = in->period_m;
    const float magnified = look->covers_view ? wlk_maxf(period_m.x / TRUE_TO_SCALE_M, 1) : 1;
    const float stands_for = wlk_maxf(KINDS[kind].stands_for_per_m * in->span_m / magnified, 1);
    const float reaches_down = saturated(2 - (now->above_ground_m - in->reach_m) / (0.5f * TALLEST_ROOF_M));
    const float room = period_m.x * period_m.z / (magnified * magnified) *
                       (kind < FALL_STREAM ? period_m.y / magnified : reaches_down);
    const double lives = now->seconds / (double)KINDS[kind].life_s;
    return (fall_swarm){
        .middle = in->middle,
        .reach_m = in->reach_m,
        .period_m = period_m,
        .inner_reach_m = in->inner_reach_m,
        .phase = {fraction_of((now->eye.x + (double)in->middle.x) / (double)period_m.x),
                  fraction_of((now->eye.y + (double)in->middle.y) / (double)period_m.y),
                  fraction_of((now->eye.z + (double)in->middle.z) / (double)period_m.z)},
        .count = look->amount * real.density * room / (stands_for * SHOWN_SHARE),
        .wind_ms = wind_of(now, in, kind),
        .magnified = magnified,
        .life_s = KINDS[kind].life_s,
        .lives = (uint32_t)(uint64_t)lives,
        .life_share = fraction_of(lives),
        .widened = sqrtf(stands_for),
        .kind = kind,
        .key = hash_cell(now->key, (int)kind, (int)in->level),
        .size_mm = real.size_mm,
    };
}

// Adds a volume's swarms to the block, with at most `budget` particles. Returns how many it took.
static float fill_volume(const fall_conditions *now, const wlk_fall_look *look, const volume *in,
                         const population real[FALL_KINDS], float budget, struct fall_block *block) {
    fall_swarm swarms[FALL_KINDS];
    float claimed = 0;
    for (uint32_t kind = 0; kind < FALL_KINDS; kind++) {
        swarms[kind] = swarm_of(now, look, in, kind, real[kind]);
        claimed += wlk_minf(swarms[kind].count, budget);
    }
    for (uint32_t kind = 0; kind < FALL_KINDS; kind++) {
        fall_swarm swarm = swarms[kind];
        const float given = wlk_minf(swarm.count, budget) * (claimed > budget ? budget / claimed : 1);
        if (given * in->presence >= 1) {
            swarm.widened *= sqrtf(wlk_minf(swarm.count / given, kind == FALL_RAIN ? MOST_RAIN_MADE_UP : MOST_MADE_UP));
            swarm.count = given * in->presence;
            block->swarms[block->swarm_count++] = swarm;
        }
    }
    return wlk_minf(claimed, budget) * in->presence;
}

// Wisps as long as a hillside, all round the eye. Only those on a crest whose snow blows are drawn.
static fall_swarm plumes_of(const fall_conditions *now, const wlk_fall_look *look, float count) {
    const volume round_eye = {.period_m = {PLUMES_M, PLUMES_M, PLUMES_M},
                              .reach_m = 0.5f * USED_SHARE * PLUMES_M,
                              .inner_reach_m = NEAREST_PLUME_M};
    fall_swarm swarm = swarm_of(now, look, &round_eye, FALL_STREAM, (population){0, PLUME_MM});
    const double lives = now->seconds / PLUME_LIFE_S;
    swarm.count = count;
    swarm.wind_ms = now->open_wind_ms;
    swarm.magnified = 1;
    swarm.life_s = PLUME_LIFE_S;
    swarm.lives = (uint32_t)(uint64_t)lives;
    swarm.life_share = fraction_of(lives);
    return swarm;
}

// How far a look that covers the view must reach: past the ground in the middle of the picture.
static float farthest_m(const fall_conditions *now, const struct view_block *view) {
    const vec3 axis = unit(along(along(view->ray_corner, view->ray_u, 0.5f), view->ray_v, 0.5f));
    return 2 * now->above_ground_m / wlk_maxf(-axis.y, 0.5f);
}

uint32_t wlk_fall_plan(const fall_conditions *now, const wlk_fall_look *look, const struct view_block *view,
                       uint32_t budget, struct fall_block *block) {
    *block = (struct fall_block){.tint = look->tint,
                                 .opacity = look->opacity,
                                 .shutter_s = look->shutter_s,
                                 .grit_color = now->grit_color,
                                 .fall_scale = look->fall_scale,
                                 .leaf_color = now->leaf_color,
                                 .wind_scale = look->wind_scale,
                                 .flake_spread = look->flake_spread,
                                 .smallest_px = look->smallest_px,
                                 .per_m = now->per_m,
                                 .melting = now->melting,
                                 .detail_m = now->detail_m,
                                 .blowing = now->blowing};
    population real[FALL_KINDS];
    count_populations(now, real);
    volume volumes[FALL_VOLUMES];
    const uint32_t count = view->orthographic
                               ? lay_volumes(view, volumes)
                               : nest_volumes(view, look->covers_view ? farthest_m(now, view) : 0, volumes);
    float waiting = 0;
    for (uint32_t i = 0; i < count; i++) {
        waiting += volumes[i].presence;
    }
    float left = (float)budget;
    const bool sees_far = now->per_m * NEAREST_PLUME_M < HIDING_DEPTH;
    if (now->blowing > 0 && now->has_crests && sees_far && !view->orthographic && look->amount > 0) {
        const float plumes = wlk_minf(look->amount, 1) * PLUMES_SHARE * left;
        block->swarms[block->swarm_count++] = plumes_of(now, look, plumes);
        left -= plumes;
    }
    // What the near volumes do not need goes to the far ones.
    for (const volume *in = volumes; in < volumes + count; in++) {
        if (in->presence > 0) {
            left -= fill_volume(now, look, in, real, wlk_maxf(left, 0) / wlk_maxf(waiting, in->presence), block);
            waiting -= in->presence;
        }
    }
    uint32_t invocations = 0;
    for (fall_swarm *swarm = block->swarms; swarm < block->swarms + block->swarm_count; swarm++) {
        swarm->first = invocations;
        invocations += FALL_GROUP * (uint32_t)ceilf(swarm->count / FALL_GROUP);
    }
    return invocations;
}
