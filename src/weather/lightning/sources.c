#include "weather/lightning/sources.h"

#include "astro/clock.h"
#include "astro/place.h"
#include "base/maths.h"
#include "weather/regional.h"
#include "weather/volumes/bodies.h"

#include <welkin/terrain.h>

// Price and Rind (1992), over land: flashes a minute, by the top's height in kilometres.
static const double RATE_FACTOR = 3.44e-5;
static const double RATE_POWER = 4.9;
static const double GROUND_SHARE = 0.25; // Prentice and Mackerras (1977), in the middle latitudes

// The rest are round figures.
static const double ICY_FROM_M = 4000, ICY_M = 6000; // a lower top holds no ice, and so parts no charge
static const double STORMY_PER_MINUTE = 8;
static const double DUSTY_PER_MINUTE = 0.4;
static const double STORMY_REACH_M = 8000;
static const double CHARGE_M = 4500; // above the base, in a cloud that is deep enough
static const double LOWEST_BASE_M = 300, USUAL_BASE_M = 1500;
static const double STRENGTH_SPREAD = 0.5; // of its logarithm
static const double LEADER_REACH_M = 600;  // within which high ground draws a bolt to itself

// Each source is busy or quiet for a spell at a time. The mean of the two paces is 1.
static const double BUSY_SHARE = 0.3, BUSY_PACE = 3.1, QUIET_PACE = 0.1;

enum {
    SPELL_TICKS = 12 * WLK_TICKS_PER_SECOND,
    SLOT_TICKS = WLK_ROUND_TICKS / WLK_ROUND_SLOTS,
    LEADER_TRIES = 5,
};

typedef struct source {
    uint64_t id; // a cell's, or 0
    double per_minute;
    double center_m[2], radius_m;
    double base_m, top_m;
} source;

typedef struct dice {
    wlk_random random;
    uint64_t thrown;
} dice;

static double roll(dice *d) {
    return (double)wlk_random_unit(d->random, d->thrown++);
}

static void scatter(dice *d, double radius_m, double at_m[2]) {
    const double out_m = radius_m * sqrt(roll(d));
    const double angle = wlk_radians(360 * roll(d));
    at_m[0] += out_m * wlk_cos(angle);
    at_m[1] += out_m * wlk_sin(angle);
}

double wlk_cell_flash_rate(const wlk_storm_cell *cell, double place_m) {
    const double top_m = (double)cell->top_m - place_m;
    const double maturity = wlk_smoothstep(ICY_FROM_M, ICY_M, top_m) * wlk_smoothstep(0.2, 0.8, (double)cell->water);
    return maturity > 0 ? maturity * RATE_FACTOR * wlk_pow(top_m / 1000, RATE_POWER) : 0;
}

static source source_of_cell(const wlk_storm_cell *cell, double place_m) {
    return (source){cell->id,
                    wlk_cell_flash_rate(cell, place_m),
                    {cell->center_m[0], cell->center_m[1]},
                    (double)cell->radius_m,
                    (double)cell->base_m,
                    (double)cell->top_m};
}

static wlk_weather weather_now(wlk_world *world) {
    wlk_regional regional;
    wlk_regional_at(world, wlk_moment_of(world), &regional);
    return regional.weather;
}

// The deepest layer. Blown dust charges itself.
static source source_of_weather(const wlk_weather *weather, double place_m) {
    wlk_cloud_layer deepest = {.base_m = (float)USUAL_BASE_M};
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        const wlk_cloud_layer *layer = &weather->layers[i];
        deepest = layer->cover > 0 && layer->depth_m > deepest.depth_m ? *layer : deepest;
    }
    const double stormy = wlk_max(((double)weather->storminess - 0.1) / 0.9, 0);
    const double dusty = (double)(weather->dust * wlk_smoothstepf(3000, 800, weather->visibility_m));
    const double base_m = place_m + (double)deepest.base_m;
    return (source){.per_minute = STORMY_PER_MINUTE * stormy * stormy + DUSTY_PER_MINUTE * dusty,
                    .radius_m = STORMY_REACH_M,
                    .base_m = base_m,
                    .top_m = base_m + (double)deepest.depth_m};
}

// Where cells stand for the deep cloud, the weather itself only makes up what they lack, and only under a closed sky.
static uint32_t list_sources(wlk_world *world, source sources[WLK_MOST_STORM_CELLS + 1]) {
    const double place_m = wlk_place_of(world).elevation_m;
    wlk_storm_cell cells[WLK_MOST_STORM_CELLS];
    const uint32_t count = wlk_storm_cells(world, WLK_AT_TICK, cells);
    double of_cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        sources[i] = source_of_cell(&cells[i], place_m);
        of_cells += sources[i].per_minute;
    }
    const wlk_weather weather = weather_now(world);
    const double closed = (double)wlk_maxf(wlk_smoothstepf(0.75f, 0.9f, weather.cloud_cover), weather.dust);
    source *rest = &sources[count];
    *rest = source_of_weather(&weather, place_m);
    rest->per_minute = wlk_max(rest->per_minute - of_cells, 0) * (count > 0 ? closed : 1);
    return count + 1;
}

static double pace_of(wlk_random spells, uint64_t id, int64_t tick) {
    const wlk_random own = wlk_random_branch(spells, id);
    const uint64_t spell = ((uint64_t)tick + wlk_random_u32(own, UINT64_MAX)) / SPELL_TICKS;
    return (double)wlk_random_unit(own, spell) < BUSY_SHARE ? BUSY_PACE : QUIET_PACE;
}

static wlk_point on_ground(const wlk_world *world, const double at_m[2]) {
    wlk_point point = {at_m[0], 0, at_m[1]};
    (void)wlk_ground_height_at(world, point.x, point.z, &point.y);
    return point;
}

// The highest of a few spots that the leader could reach, all of them under the source.
static wlk_point highest_near(const wlk_world *world, const source *from, const double at_m[2], dice *d) {
    wlk_point best = on_ground(world, at_m);
    for (int i = 1; i < LEADER_TRIES; i++) {
        double other_m[2] = {at_m[0], at_m[1]};
        scatter(d, LEADER_REACH_M, other_m);
        const double east_m = other_m[0] - from->center_m[0];
        const double south_m = other_m[1] - from->center_m[1];
        const wlk_point other = on_ground(world, other_m);
        const bool under = east_m * east_m + south_m * south_m <= from->radius_m * from->radius_m;
        best = under && other.y > best.y ? other : best;
    }
    return best;
}

// Lays the channel over a spot on the ground. That of a cloud flash lies higher, and reaches farther.
static wlk_live_strike lay_channel(const source *from, wlk_strike_kind kind, wlk_point ground, dice *d) {
    const bool grounded = kind == WLK_STRIKE_GROUND;
    const double base_m = wlk_max(from->base_m, ground.y + LOWEST_BASE_M);
    const double charge_m = wlk_clamp(0.5 * (from->top_m - base_m), LOWEST_BASE_M, CHARGE_M);
    const double rise_m = charge_m * (grounded ? 0.35 + 0.3 * roll(d) : 0.3 + 0.9 * roll(d));
    double hub_m[2] = {ground.x, ground.z};
    scatter(d, grounded ? 0.3 * (base_m + rise_m - ground.y) : 0, hub_m);
    double arm_m[2] = {0, 0};
    scatter(d, wlk_min(from->radius_m, CHARGE_M) * (grounded ? 0.4 : 0.6), arm_m);
    const wlk_point hub = {hub_m[0], base_m + rise_m, hub_m[1]};
    return (wlk_live_strike){.seed = d->random.key,
                             .kind = kind,
                             .foot = grounded ? ground : hub,
                             .hub = hub,
                             .base_m = (float)base_m,
                             .arm_m = {(float)arm_m[0], (float)arm_m[1]}};
}

static wlk_live_strike strike_from(const wlk_world *world, const source *from, dice *d) {
    const bool grounded = roll(d) < GROUND_SHARE;
    double at_m[2] = {from->center_m[0], from->center_m[1]};
    scatter(d, from->radius_m * (grounded || from->id == 0 ? 1 : 0.6), at_m);
    const wlk_point ground = grounded ? highest_near(world, from, at_m, d) : on_ground(world, at_m);
    wlk_live_strike strike = lay_channel(from, grounded ? WLK_STRIKE_GROUND : WLK_STRIKE_CLOUD, ground, d);
    double normal = -3; // three dice come near enough to a normal deviate
    for (int i = 0; i < 3; i++) {
        normal += 2 * roll(d);
    }
    strike.strength = (float)wlk_exp(STRENGTH_SPREAD * normal);
    return strike;
}

uint32_t wlk_strikes_plan(wlk_world *world, double scale, wlk_live_strike strikes[WLK_ROUND_SLOTS]) {
    source sources[WLK_MOST_STORM_CELLS + 1];
    const uint32_t source_count = list_sources(world, sources);
    const int64_t now = wlk_clocks_of(world).ticks;
    const double slot_minutes = (double)SLOT_TICKS / (60 * WLK_TICKS_PER_SECOND);
    if (source_count == 1 && sources[0].per_minute == 0) {
        return 0;
    }
    const wlk_random spells = wlk_world_random(world, "lightning spells");
    double odds[WLK_MOST_STORM_CELLS + 1]; // of a strike in a slot, from this source or an earlier one
    double all = 0;
    for (uint32_t i = 0; i < source_count; i++) {
        all += sources[i].per_minute * scale * pace_of(spells, sources[i].id, now) * slot_minutes;
        odds[i] = all;
    }
    const wlk_random slots = wlk_world_random(world, "lightning");
    uint32_t count = 0;
    for (int64_t start = now; start < now + WLK_ROUND_TICKS; start += SLOT_TICKS) {
        dice d = {wlk_random_branch(slots, (uint64_t)start), 0};
        const double lot = roll(&d) * wlk_max(all, 1);
        uint32_t chosen = 0;
        while (chosen < source_count && odds[chosen] <= lot) {
            chosen++;
        }
        if (chosen < source_count) {
            strikes[count] = strike_from(world, &sources[chosen], &d);
            strikes[count++].tick = start + 1 + (int64_t)(roll(&d) * SLOT_TICKS);
        }
    }
    return count;
}

wlk_live_strike wlk_strike_place(wlk_world *world, const wlk_strike *strike, uint64_t seed) {
    const double place_m = wlk_place_of(world).elevation_m;
    const wlk_weather weather = weather_now(world);
    source from = source_of_weather(&weather, place_m);
    cloud_body bodies[MOST_CLOUD_BODIES];
    const uint32_t count = wlk_cloud_bodies(world, WLK_AT_TICK, bodies);
    for (uint32_t i = 0; i < count; i++) {
        const source tower = source_of_cell(&bodies[i].cell, place_m);
        const double east_m = strike->at_m[0] - bodies[i].position.x;
        const double south_m = strike->at_m[1] - bodies[i].position.z;
        const bool over = !bodies[i].voxels && east_m * east_m + south_m * south_m < tower.radius_m * tower.radius_m;
        from = over && tower.top_m > from.top_m ? tower : from;
    }
    dice d = {{seed}, 0};
    wlk_live_strike placed = lay_channel(&from, strike->kind, on_ground(world, strike->at_m), &d);
    placed.strength = strike->strength > 0 ? (float)strike->strength : 1;
    placed.called = true;
    return placed;
}
