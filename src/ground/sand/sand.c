// The sand as a system: its settings, and what it does when time passes and the land changes.
#include "astro/clock.h"
#include "ground/sand/state.h"
#include "ground/shape/shape.h"

static const wlk_setting SETTINGS[] = {
    {"sand.enabled", offsetof(sand_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether the wind moves a terrain's sand and raises dust from it, and a dust storm is drawn with sand "
             "streaming along the ground"},
    {"sand.pace", offsetof(sand_settings, pace), WLK_SETTING_NUMBER, "1",
     "How many times faster than in nature dunes migrate, by the calendar; 0 holds them still", .min = 0, .max = 1e6},
};

bool wlk_sand_blows(const wlk_world *world) {
    return sand_settings_of(world)->enabled;
}

sand_ripples wlk_sand_ripples(const wlk_world *world) {
    return sand_of(world)->ripples;
}

static wlk_status create(wlk_world *world) {
    *sand_of(world) = (sand_state){.dry_share = -1, .ripples = {DUNES_DOWNWIND, 1}};
    wlk_sand_survey(world);
    return WLK_OK;
}

static void follow_terrain(wlk_world *world) {
    sand_state *state = sand_of(world);
    grid_region edit;
    const terrain_news news = wlk_terrain_news(world, &state->terrain_revision, &edit);
    if (news == TERRAIN_AS_IT_WAS) {
        return;
    }
    if (news == TERRAIN_REPLACED) {
        wlk_sand_release(world);
        (void)create(world);
    } else if (state->grid) {
        wlk_sand_lay_bed(world, edit);
    }
    wlk_sand_survey(world);
}

static void after_command(wlk_world *world) {
    follow_terrain(world);
    if (sand_of(world)->has_skipped) {
        wlk_sand_follow_skip(world);
    }
}

static uint32_t stride(const wlk_world *world) {
    const sand_state *state = sand_of(world);
    if (state->stage >= SAND_FOLDING_CHANGES) {
        return wlk_sand_fold_stride(state);
    }
    return state->grid || sand_may_move(world) ? SAND_ROUND_TICKS : 0;
}

// Erosion's edits belong to the end of the group, so the work comes before them.
static void tick(wlk_world *world, int64_t ticks) {
    sand_state *state = sand_of(world);
    if (ticks == 0) {
        return;
    }
    const uint32_t passed = (uint32_t)((wlk_clocks_of(world).ticks - 1) % SAND_ROUND_TICKS) + 1;
    if (state->grid) {
        wlk_sand_work_until(world, wlk_sand_jobs(state) * passed / SAND_ROUND_TICKS);
    }
    follow_terrain(world);
    if (state->grid) {
        wlk_sand_keep_checkpoints(world);
    }
    if (passed == SAND_ROUND_TICKS) {
        state->round = (sand_round){0};
        if (sand_may_move(world)) {
            wlk_sand_begin_round(world);
        }
    }
}

static void succeed(wlk_world *world, wlk_world *old) {
    (void)old;
    wlk_sand_survey(world);
    if (sand_of(world)->grid) {
        wlk_shared_grid_move(sand_of(world)->grid, &world->executor);
    }
}

const wlk_system wlk_sand_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, sand_settings),
    .state_bytes = sizeof(sand_state),
    .create = create,
    .destroy = wlk_sand_release,
    .after_command = after_command,
    .tick = tick,
    .stride = stride,
    .elapse = wlk_sand_elapse,
    .refresh = wlk_sand_offer_dust,
    .tag = "SAND",
    .version = 1,
    .transfer = wlk_sand_transfer,
    .succeed = succeed,
};
