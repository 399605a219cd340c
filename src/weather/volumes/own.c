#include "weather/volumes/own.h"

#include "astro/clock.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/sized.h"
#include "base/things.h"
#include "weather/aloft.h"
#include "weather/regional.h"
#include "weather/volumes/bake.h"

#define BAKE_US (2 * WLK_SECOND)
#define FASTEST_DRIFT_MS 1e3
#define OWN_BODY_BIT ((uint64_t)1 << 63) // which no cell's id reaches

#define UPDRAUGHT_PER_S 0.002f // over a tower's height: 22 m/s in one of 11 km; round
#define TOWER_AGE_S 1800.0f    // in its prime

typedef struct own_cloud {
    wlk_cloud_id id;
    uint64_t key; // of its billows
    cloud_recipe recipe;
    density_grid grid;

    // Drift is reckoned from the wind's last change, so that it does not depend on how ticks are grouped.
    wlk_point anchor;
    int64_t anchored_sky_us;
    double wind_ms[2];

    // Its presence goes from 0 to 1 between these two, or from `faded_from` to 0 once it is removed.
    int64_t fade_start_us, fade_end_us;
    float faded_from;
    bool removed;

    // Its voxels are made between this and the start of its fade.
    int64_t bake_start_us;

    // Neither is saved. The id follows from the shape, so that a load cannot give an old one new voxels.
    uint64_t body_id;
    body_bake bake;
} own_cloud;

typedef struct own_state {
    own_cloud *clouds[WLK_MOST_CLOUDS];
    uint32_t count;
    wlk_cloud_id last_id;
} own_state;

typedef struct add_arguments {
    cloud_recipe recipe;
    wlk_point position;
    const float *densities; // never sent
} add_arguments;

typedef struct move_arguments {
    wlk_cloud_id id;
    wlk_point position;
} move_arguments;

static own_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_own_clouds_system);
}

static float presence_of(const own_cloud *cloud, double lived_us) {
    const double share = lived_us >= (double)cloud->fade_end_us
                             ? 1
                             : wlk_smoothstep((double)cloud->fade_start_us, (double)cloud->fade_end_us, lived_us);
    return cloud->removed ? cloud->faded_from * (float)(1 - share) : (float)share;
}

static wlk_point position_of(const own_cloud *cloud, int64_t sky_us, double later_s) {
    const double drifted_s = (double)(sky_us - cloud->anchored_sky_us) / (double)WLK_SECOND + later_s;
    return (wlk_point){wlk_clamp(cloud->anchor.x + cloud->wind_ms[0] * drifted_s, -FARTHEST_CLOUD_M, FARTHEST_CLOUD_M),
                       cloud->anchor.y,
                       wlk_clamp(cloud->anchor.z + cloud->wind_ms[1] * drifted_s, -FARTHEST_CLOUD_M, FARTHEST_CLOUD_M)};
}

static wlk_storm_cell cell_of(const own_cloud *cloud, wlk_point position) {
    const cloud_recipe *recipe = &cloud->recipe;
    return (wlk_storm_cell){.size = sizeof(wlk_storm_cell),
                            .age_s = TOWER_AGE_S,
                            .id = cloud->body_id,
                            .center_m = {position.x, position.z},
                            .velocity_ms = {(float)cloud->wind_ms[0], (float)cloud->wind_ms[1]},
                            .radius_m = recipe->radius_m,
                            .base_m = (float)position.y,
                            .top_m = (float)position.y + wlk_cloud_recipe_height_m(recipe),
                            .updraught_ms = UPDRAUGHT_PER_S * recipe->height_m,
                            .water = 1,
                            .anvil_m = recipe->anvil_m,
                            .shear_ms = {recipe->shear_ms[0], recipe->shear_ms[1]}};
}

uint32_t wlk_own_clouds(const wlk_world *world, wlk_instant instant, cloud_body bodies[WLK_MOST_CLOUDS]) {
    const own_state *state = state_of(world);
    if (state->count == 0) {
        return 0;
    }
    const wlk_clocks clocks = wlk_clocks_of(world);
    const double later_s = instant == WLK_AT_TICK ? 0 : (double)clocks.tick_fraction / WLK_TICKS_PER_SECOND;
    const double lived_us = (double)wlk_moment_of(world).lived_us + later_s * (double)WLK_SECOND;
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        const own_cloud *cloud = state->clouds[i];
        const float presence = presence_of(cloud, lived_us);
        if (presence > 0 && !cloud->bake.room) {
            const wlk_point at = position_of(cloud, clocks.sky_us, later_s * wlk_clock_settings_of(world)->sky_scale);
            bodies[count++] = (cloud_body){.id = cloud->body_id,
                                           .position = at,
                                           .presence = presence,
                                           .extinction_per_m = cloud->recipe.extinction_per_m,
                                           .voxels = cloud->bake.voxels,
                                           .cell = cell_of(cloud, at)};
        }
    }
    return count;
}

static void anchor(const wlk_world *world, own_cloud *cloud, wlk_point position) {
    cloud->anchor = position;
    cloud->anchored_sky_us = wlk_clocks_of(world).sky_us;
}

// The regional wind, half way up the cloud.
static void follow_wind_with(wlk_world *world, own_cloud *cloud) {
    wlk_regional regional;
    wlk_regional_at(world, wlk_moment_of(world), &regional);
    const wlk_place place = wlk_place_of(world);
    const wlk_air_profile profile = wlk_air_profile_of(&regional.weather, &place, false);
    const double middle_m = cloud->anchor.y + 0.5 * (double)wlk_cloud_recipe_height_m(&cloud->recipe);
    const wlk_air air = wlk_air_aloft(&profile, middle_m, place.elevation_m);
    if ((double)air.wind_ms[0] != cloud->wind_ms[0] || (double)air.wind_ms[2] != cloud->wind_ms[1]) {
        anchor(world, cloud, position_of(cloud, wlk_clocks_of(world).sky_us, 0));
        cloud->wind_ms[0] = (double)air.wind_ms[0];
        cloud->wind_ms[1] = (double)air.wind_ms[2];
    }
}

static void follow_wind(wlk_world *world) {
    const own_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        if (state->clouds[i]->recipe.drifts) {
            follow_wind_with(world, state->clouds[i]);
        }
    }
}

static void release_cloud(wlk_world *world, own_cloud *cloud) {
    wlk_bake_release(&cloud->bake, &world->allocator);
    wlk_release(&world->allocator, cloud->grid.bytes);
    wlk_release(&world->allocator, cloud);
}

static void drop_faded(wlk_world *world) {
    own_state *state = state_of(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        own_cloud *cloud = state->clouds[i];
        if (cloud->removed && wlk_moment_of(world).lived_us >= cloud->fade_end_us) {
            release_cloud(world, cloud);
        } else {
            state->clouds[kept++] = cloud;
        }
    }
    state->count = kept;
}

static int64_t transition_us(const own_cloud *cloud) {
    return (int64_t)round(cloud->recipe.transition_s * (double)WLK_SECOND);
}

static bool has_voxels(const own_cloud *cloud) {
    return cloud->recipe.shape != WLK_CLOUD_CUMULONIMBUS;
}

static wlk_status give_shape(const wlk_world *world, own_cloud *cloud) {
    wlk_archive digest = {.mode = WLK_ARCHIVE_HASH, .hash = cloud->key ^ cloud->grid.digest};
    wlk_cloud_recipe_transfer(&digest, &cloud->recipe);
    cloud->body_id = OWN_BODY_BIT | (has_voxels(cloud) ? digest.hash : cloud->key);
    return has_voxels(cloud) ? wlk_bake_begin(&cloud->bake, &world->allocator) : WLK_OK;
}

// Bakes take turns, so that no frame pays for two. But none holds its cloud back for over half of its transition.
static void schedule(const wlk_world *world, own_cloud *cloud) {
    const own_state *state = state_of(world);
    const int64_t now_us = wlk_moment_of(world).lived_us;
    int64_t turn_us = now_us;
    for (uint32_t i = 0; i < state->count; i++) {
        turn_us = state->clouds[i]->fade_start_us > turn_us ? state->clouds[i]->fade_start_us : turn_us;
    }
    const int64_t longest_wait_us = has_voxels(cloud) ? transition_us(cloud) / 2 : 0;
    const int64_t wait_us = turn_us - now_us < longest_wait_us - BAKE_US ? turn_us - now_us + BAKE_US : longest_wait_us;
    cloud->bake_start_us = now_us + (wait_us > BAKE_US ? wait_us - BAKE_US : 0);
    cloud->fade_start_us = now_us + wait_us;
    cloud->fade_end_us = now_us + transition_us(cloud);
}

static void bake_until(wlk_world *world, int64_t lived_us) {
    const own_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        own_cloud *cloud = state->clouds[i];
        if (cloud->bake.room && lived_us >= cloud->bake_start_us) {
            const double spent_us = (double)(lived_us - cloud->bake_start_us);
            const double share =
                lived_us >= cloud->fade_start_us ? 1 : spent_us / (double)(cloud->fade_start_us - cloud->bake_start_us);
            wlk_bake_until(&cloud->bake, share, &cloud->recipe, &cloud->grid, (wlk_random){cloud->key},
                           &world->executor);
        }
    }
}

// A tick ahead, since a picture may be.
static void refresh(wlk_world *world) {
    bake_until(world, wlk_moment_of(world).lived_us + WLK_TICK_US);
}

static wlk_status settle(wlk_world *world) {
    bake_until(world, INT64_MAX);
    return WLK_OK;
}

static wlk_status add(wlk_world *world, const void *arguments) {
    const add_arguments *given = arguments;
    own_state *state = state_of(world);
    wlk_status status = wlk_cloud_recipe_check(&given->recipe);
    status = status == WLK_OK ? wlk_cloud_position_check(given->position) : status;
    status = status == WLK_OK ? wlk_check_next_id("cloud", state->last_id) : status;
    if (status != WLK_OK) {
        return status;
    }
    if (state->count == WLK_MOST_CLOUDS) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d clouds, with those that are still fading out",
                        WLK_MOST_CLOUDS);
    }
    own_cloud *cloud = wlk_allocate(&world->allocator, 1, sizeof *cloud);
    if (!cloud) {
        return WLK_OUT_OF_MEMORY;
    }
    cloud->id = state->last_id + 1;
    cloud->key = wlk_random_u64(wlk_world_random(world, "own clouds"), cloud->id);
    cloud->recipe = given->recipe;
    anchor(world, cloud, given->position);
    schedule(world, cloud);
    if (cloud->recipe.shape == WLK_CLOUD_GRID) {
        status = given->densities
                     ? wlk_density_grid_copy(&cloud->grid, &cloud->recipe, given->densities, &world->allocator)
                     : wlk_fail_null("cloud->densities");
    }
    status = status == WLK_OK ? give_shape(world, cloud) : status;
    if (status != WLK_OK) {
        release_cloud(world, cloud);
        return status;
    }
    state->last_id = cloud->id;
    state->clouds[state->count++] = cloud;
    return WLK_OK;
}

// Null, with a message, if there is none.
static own_cloud *find(const wlk_world *world, wlk_cloud_id id) {
    const own_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        if (state->clouds[i]->id == id && !state->clouds[i]->removed) {
            return state->clouds[i];
        }
    }
    wlk_fail_missing("cloud", id, state->last_id);
    return NULL;
}

static wlk_status move(wlk_world *world, const void *arguments) {
    const move_arguments *given = arguments;
    own_cloud *cloud = find(world, given->id);
    if (!cloud) {
        return WLK_NOT_FOUND;
    }
    const wlk_status status = wlk_cloud_position_check(given->position);
    if (status == WLK_OK) {
        anchor(world, cloud, given->position);
    }
    return status;
}

static wlk_status fade_out(wlk_world *world, const void *arguments) {
    own_cloud *cloud = find(world, *(const wlk_cloud_id *)arguments);
    if (!cloud) {
        return WLK_NOT_FOUND;
    }
    const int64_t now_us = wlk_moment_of(world).lived_us;
    cloud->faded_from = presence_of(cloud, (double)now_us);
    cloud->removed = true;
    cloud->fade_start_us = now_us;
    cloud->fade_end_us = now_us + (cloud->faded_from > 0 ? transition_us(cloud) : 0);
    return WLK_OK;
}

static void transfer_add(wlk_archive *archive, void *arguments) {
    add_arguments *given = arguments;
    wlk_cloud_recipe_transfer(archive, &given->recipe);
    wlk_archive_point(archive, &given->position);
    if (wlk_reading(archive)) {
        given->densities = NULL;
    }
}

static void transfer_move(wlk_archive *archive, void *arguments) {
    move_arguments *given = arguments;
    wlk_archive_u64(archive, &given->id);
    wlk_archive_point(archive, &given->position);
}

_Static_assert(sizeof(add_arguments) <= WLK_LARGEST_COMMAND_BYTES, "blobs are sent as a command");

static const wlk_command ADD = {"cloud_add", sizeof(add_arguments), transfer_add, .apply = add, .takes_long = true};
static const wlk_command ADD_GRID = {"cloud_add_grid", sizeof(add_arguments), .apply = add};
static const wlk_command MOVE = {"cloud_move", sizeof(move_arguments), transfer_move, .apply = move};
static const wlk_command REMOVE = {"cloud_remove", sizeof(wlk_cloud_id), wlk_transfer_id, .apply = fade_out};

static void transfer_cloud(const wlk_world *world, wlk_archive *archive, own_cloud *cloud) {
    wlk_archive_u64(archive, &cloud->id);
    wlk_archive_u64(archive, &cloud->key);
    wlk_cloud_recipe_transfer(archive, &cloud->recipe);
    wlk_archive_point(archive, &cloud->anchor);
    wlk_archive_i64(archive, &cloud->anchored_sky_us, 0, wlk_clocks_of(world).sky_us);
    wlk_archive_double(archive, &cloud->wind_ms[0], -FASTEST_DRIFT_MS, FASTEST_DRIFT_MS);
    wlk_archive_double(archive, &cloud->wind_ms[1], -FASTEST_DRIFT_MS, FASTEST_DRIFT_MS);
    wlk_archive_i64(archive, &cloud->fade_start_us, 0, INT64_MAX);
    wlk_archive_i64(archive, &cloud->fade_end_us, cloud->fade_start_us, INT64_MAX);
    wlk_archive_float(archive, &cloud->faded_from, 0, 1);
    wlk_archive_bool(archive, &cloud->removed);
    wlk_archive_i64(archive, &cloud->bake_start_us, 0, INT64_MAX);
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        wlk_archive_keep(archive, wlk_cloud_recipe_check(&cloud->recipe));
    }
    if (cloud->recipe.shape == WLK_CLOUD_GRID && archive->status == WLK_OK) {
        wlk_density_grid_transfer(archive, &cloud->grid, &cloud->recipe, &world->allocator);
    }
}

// Ids rise through the list.
static wlk_status read_cloud(wlk_world *world, wlk_archive *archive) {
    own_state *state = state_of(world);
    const wlk_cloud_id before = state->count > 0 ? state->clouds[state->count - 1]->id : 0;
    own_cloud *cloud = wlk_allocate(&world->allocator, 1, sizeof *cloud);
    if (!cloud) {
        return WLK_OUT_OF_MEMORY;
    }
    state->clouds[state->count++] = cloud;
    transfer_cloud(world, archive, cloud);
    wlk_status status = archive->status;
    if (status == WLK_OK && (cloud->id <= before || cloud->id > state->last_id)) {
        return wlk_fail(WLK_BAD_FORMAT, "a cloud has another's id, or one that was never given out");
    }
    status = status == WLK_OK ? wlk_cloud_position_check(cloud->anchor) : status;
    return status == WLK_OK ? give_shape(world, cloud) : status;
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    own_state *state = state_of(world);
    uint32_t count = state->count;
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &count, WLK_MOST_CLOUDS);
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        if (wlk_reading(archive)) {
            wlk_archive_keep(archive, read_cloud(world, archive));
        } else {
            transfer_cloud(world, archive, state->clouds[i]);
        }
    }
}

static void keep_up(wlk_world *world) {
    drop_faded(world);
    follow_wind(world);
}

static void tick(wlk_world *world, int64_t ticks) {
    (void)ticks;
    if (state_of(world)->count > 0 && wlk_clocks_of(world).ticks % WLK_TICKS_PER_SECOND == 0) {
        keep_up(world);
    }
}

static void destroy(wlk_world *world) {
    const own_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        release_cloud(world, state->clouds[i]);
    }
}

const wlk_system wlk_own_clouds_system = {
    .state_bytes = sizeof(own_state),
    .destroy = destroy,
    .after_command = keep_up,
    .tick = tick,
    .tick_stride = WLK_TICKS_PER_SECOND,
    .refresh = refresh,
    .tag = "OWNC",
    .version = 1,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&ADD, &ADD_GRID, &MOVE, &REMOVE, NULL},
    .settle = settle,
};

wlk_status wlk_cloud_add(wlk_world *world, const wlk_cloud *cloud, wlk_cloud_id *id) {
    wlk_cloud given;
    add_arguments arguments = {0};
    wlk_status status = WLK_READ_SIZED(wlk_cloud, &given, cloud);
    status = status == WLK_OK ? wlk_cloud_recipe_of(&given, &arguments.recipe) : status;
    if (status != WLK_OK) {
        return status;
    }
    arguments.position = given.position;
    arguments.densities = given.densities;
    status = wlk_command_run(world, given.shape == WLK_CLOUD_GRID ? &ADD_GRID : &ADD, &arguments);
    if (status == WLK_OK && id) {
        *id = state_of(world)->last_id;
    }
    return status;
}

wlk_status wlk_cloud_move(wlk_world *world, wlk_cloud_id id, wlk_point position) {
    return wlk_command_run(world, &MOVE, &(move_arguments){id, position});
}

wlk_status wlk_cloud_remove(wlk_world *world, wlk_cloud_id id) {
    return wlk_command_run(world, &REMOVE, &id);
}
