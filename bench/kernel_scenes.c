#include "kernel_scenes.h"

#include "flood.h"
#include "ground/terrain.h"
#include "render/ground/survey.h"
#include "weather/volumes/bodies.h"

#include <string.h>

enum {
    LAND_SIDE = 512,
    STORM_SIDE = 256,
};

static const double TICK_S = 1.0 / WLK_TICKS_PER_SECOND;

double cells_in_rows(const char *kernel, uint32_t rows) {
    const struct {
        const char *kernel;
        double row_cells;
    } widths[] = {
        {"storms", STORM_SIDE},
        {"weigh slopes", rows}, // a bake's grids are square, and of several sizes
        {"slide slopes", rows},
        {"survey relief", rows},
        {"body layer", BODY_SIDE * BODY_SIDE},
        {"body slice", BODY_SIDE * BODY_LAYERS},
    };
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        if (strcmp(kernel, widths[i].kernel) == 0) {
            return rows * widths[i].row_cells;
        }
    }
    return 0;
}

static void lay_land(wlk_world *world, const char *kind, const char *preset) {
    check(wlk_world_set(world, "storms.enabled", "false"));
    check(wlk_world_set(world, "water.enabled", "false"));
    check(wlk_world_set(world, "weather.preset", preset));
    check(wlk_world_set_number(world, "terrain.resolution", LAND_SIDE));
    check(wlk_world_set(world, "terrain.kind", kind));
}

static void brew(wlk_world *world) {
    check(wlk_world_set_number(world, "storms.resolution", STORM_SIDE));
    check(wlk_world_set(world, "weather.preset", "thunderstorm"));
    check(wlk_world_settle_shared(world));
}

static void pass_20_s(wlk_world *world) {
    check(wlk_world_advance(world, 20));
}

static void lay_hills(wlk_world *world) {
    lay_land(world, "hills", "fair");
}

// A tick's slice of so small a field wakes no thread of the pool, but a start does.
static void start_the_wind(wlk_world *world) {
    for (int start = 1; start <= 3; start++) {
        check(wlk_world_set_focus(world, &(wlk_point){900.0 * start - 1800, 0, 0}));
        check(wlk_world_advance(world, TICK_S));
    }
}

static void pass_a_round(wlk_world *world) {
    check(wlk_world_advance(world, FLOOD_ROUND_S));
}

static void soak(wlk_world *world) {
    lay_land(world, "hills", "rain");
}

static void snow(wlk_world *world) {
    lay_land(world, "mountains", "blizzard");
    check(wlk_world_set(world, "snow.initial_depth_m", "0.5"));
    check(wlk_world_set(world, "clock.start", "2026-03-01T11:00"));
    check(wlk_world_set(world, "weather.cloud_cover", "0.5"));
}

static void snow_on_a_barn(wlk_world *world) {
    snow(world);
    check(wlk_blocker_add(world, &(wlk_blocker){sizeof(wlk_blocker), WLK_BLOCKER_BOX, .half_extents_m = {9, 9, 9}},
                          NULL));
}

static void skip_minutes(wlk_world *world) {
    for (int step = 0; step < 5; step++) {
        check(wlk_world_skip(world, 120));
    }
}

static void blow(wlk_world *world) {
    lay_land(world, "dunes", "dust_storm");
    check(wlk_world_set(world, "sand.pace", "100"));
}

static void skip_an_hour(wlk_world *world) {
    check(wlk_world_skip(world, 3600));
    check(wlk_world_advance(world, 1));
}

static wlk_contact_id boat;
static wlk_pose boat_pose = {.position = {0, 9, 0}};

static void sail(wlk_world *world) {
    for (int tick = 0; tick < 12; tick++) {
        boat_pose.position.x += 0.25;
        check(wlk_world_set_focus(world, &boat_pose.position));
        check(wlk_contact_move(world, boat, &boat_pose));
        check(wlk_world_advance(world, TICK_S));
    }
}

static void launch(wlk_world *world) {
    check(wlk_world_set(world, "storms.enabled", "false"));
    check(wlk_world_set(world, "waves.level_m", "9"));
    check(wlk_contact_add(world, &(wlk_contact){sizeof(wlk_contact), {2, 1, 1}, boat_pose}, &boat));
    sail(world);
}

static void bake(wlk_world *world) {
    wlk_bake *work = NULL;
    check(wlk_bake_create(world, &(wlk_bake_desc){sizeof(wlk_bake_desc), .duration_s = 120}, &work));
    for (float done = 0; done < 1;) {
        check(wlk_bake_step(work, &done));
    }
    wlk_bake_destroy(work);
}

// As a renderer does, when it meets a terrain.
static void survey_land(wlk_world *world) {
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    for (int i = 0; i < 3; i++) {
        survey maps;
        check(wlk_survey_create(&world->allocator, &world->executor, &terrain, &maps));
        wlk_survey_destroy(&world->allocator, &maps);
    }
}

static void clear_the_sky(wlk_world *world) {
    check(wlk_world_set(world, "weather.preset", "clear"));
}

static void add_clouds(wlk_world *world) {
    static const wlk_cloud_blob BLOBS[] = {{{0, 200, 0}, {450, 400, 450}}, {{300, 350, 100}, {400, 400, 400}}};
    const wlk_cloud cloud = {sizeof cloud, WLK_CLOUD_BLOBS, {0, 1500, 0}, .blobs = BLOBS, .blob_count = 2};
    for (int i = 0; i < 3; i++) {
        wlk_cloud_id id = 0;
        check(wlk_cloud_add(world, &cloud, &id));
        check(wlk_world_settle(world));
        check(wlk_cloud_remove(world, id));
    }
}

const kernel_scene KERNEL_SCENES[] = {
    {"storms", true, brew, pass_20_s},
    {"wind", true, lay_hills, start_the_wind},
    {"flood", false, flood, pass_a_round},
    {"rain", false, soak, skip_minutes},
    {"snow", false, snow, skip_minutes},
    {"barn", false, snow_on_a_barn, skip_minutes},
    {"sand", false, blow, skip_an_hour},
    {"waves", false, launch, sail},
    {"bake", false, lay_hills, bake},
    {"survey", false, lay_hills, survey_land},
    {"clouds", true, clear_the_sky, add_clouds},
    {0},
};
