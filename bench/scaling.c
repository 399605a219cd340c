// The processor time and the memory of each system's work, at a usual size and at ten times that.
// Usage: bench_scaling [WORD], for the jobs whose names hold the word.
#include "measure.h"
#include "tally.h"

#include <math.h>
#include <string.h>
#include <welkin/welkin.h>

static byte_tally memory;
static size_t bytes_before;
static double started_ms;

// What came before is only the job's stage.
static void start(void) {
    memory.most = bytes_before = memory.held;
    started_ms = processor_ms();
}

static int side_of(int cells) {
    return (int)lround(sqrt(cells));
}

// Scattered evenly over a square of `side_m`.
static double spread(int index, int axis, double side_m) {
    return (fmod(index * (axis ? 0.5698402910 : 0.7548776662), 1) - 0.5) * side_m;
}

// More cells make a wider land, and not a finer one.
static void lay_land(wlk_world *world, const char *kind, int cells) {
    check(wlk_world_set_number(world, "terrain.resolution", side_of(cells)));
    check(wlk_world_set_number(world, "terrain.extent_m", 8.0 * side_of(cells)));
    check(wlk_world_set_number(world, "terrain.feature_m", 400));
    check(wlk_world_set_number(world, "terrain.relief_m", 40));
    check(wlk_world_set(world, "terrain.kind", kind));
}

static void terrain(wlk_world *world, int cells) {
    lay_land(world, "hills", cells);
}

static void water(wlk_world *world, int cells) {
    lay_land(world, "hills", cells);
    start();
    check(wlk_world_set(world, "water.start", "rivers"));
    check(wlk_world_set(world, "weather.precipitation_mm_h", "100"));
    check(wlk_world_advance(world, 30));
}

static void snow(wlk_world *world, int cells) {
    lay_land(world, "hills", cells);
    start();
    check(wlk_world_force_preset(world, "blizzard", 0));
    check(wlk_world_skip(world, 86400));
}

static void sand(wlk_world *world, int cells) {
    lay_land(world, "dunes", cells);
    start();
    check(wlk_world_force_preset(world, "dust_storm", 0));
    check(wlk_world_skip(world, 86400));
}

static void saves(wlk_world *world, int cells) {
    const wlk_allocator allocator = wlk_world_allocator(world);
    wlk_bytes save = {0};
    lay_land(world, "hills", cells);
    check(wlk_world_set(world, "water.start", "rivers"));
    check(wlk_world_set(world, "snow.initial_depth_m", "0.3"));
    check(wlk_world_advance(world, 5));
    start();
    check(wlk_world_save(world, &save));
    check(wlk_world_load(world, save.data, save.count));
    wlk_release(&allocator, save.data);
}

static void bake(wlk_world *world, int cells) {
    wlk_bake *work = NULL;
    lay_land(world, "hills", cells);
    start();
    check(wlk_bake_create(world, NULL, &work));
    for (float done = 0; done < 1;) {
        check(wlk_bake_step(work, &done));
    }
    wlk_bake_destroy(work);
}

static void storms(wlk_world *world, int cells) {
    check(wlk_world_set_number(world, "storms.resolution", side_of(cells)));
    check(wlk_world_set(world, "storms.enabled", "true"));
    check(wlk_world_force_preset(world, "thunderstorm", 0));
    check(wlk_world_advance(world, 120));
}

static void wind(wlk_world *world, int cells) {
    lay_land(world, "hills", 256 * 256);
    start();
    check(wlk_world_set_number(world, "wind.cells", side_of(cells / 16)));
    check(wlk_world_set_focus(world, &(wlk_point){0}));
    for (int frame = 0; frame < 120; frame++) {
        check(wlk_world_advance(world, 1.0 / 60));
    }
}

static void waves(wlk_world *world, int cells) {
    wlk_contact_id id = 0;
    check(wlk_world_set_number(world, "waves.cells", side_of(cells)));
    check(wlk_world_set(world, "waves.level_m", "9"));
    check(wlk_world_set_focus(world, &(wlk_point){0}));
    check(wlk_contact_add(world, &(wlk_contact){sizeof(wlk_contact), {1, 1, 1}, {.position = {0, 9, 0}}}, &id));
    for (int frame = 0; frame < 30; frame++) {
        check(wlk_contact_move(world, id, &(wlk_pose){.position = {0.03 * frame, 9, 0}}));
        check(wlk_world_advance(world, 1.0 / 60));
    }
}

static float downs(void *user, float x, float y, float z) {
    (void)user;
    return y - 16 - 4 * sinf(0.1f * x) * sinf(0.13f * z);
}

static void voxels(wlk_world *world, int columns) {
    const uint32_t side = (uint32_t)side_of(columns);
    check(wlk_voxels_add(
        world, &(wlk_voxels){sizeof(wlk_voxels), {side, 32, side}, .place.voxel_m = 1, .field.distance = downs}, NULL));
    check(wlk_world_force_preset(world, "snow", 0));
    check(wlk_world_skip(world, 6 * 3600));
}

static void blockers(wlk_world *world, int count) {
    const double side_m = 20 * sqrt(count);
    for (int i = 0; i < count; i++) {
        wlk_blocker box = {sizeof box,
                           WLK_BLOCKER_BOX,
                           {.position = {spread(i, 0, side_m), 3, spread(i, 1, side_m)}},
                           .half_extents_m = {4, 3, 5}};
        wlk_blocker_id id = 0;
        check(wlk_blocker_add(world, &box, &id));
        box.pose.position.x += 3;
        check(wlk_blocker_move(world, id, &box.pose));
        check(wlk_shelter_at(world, box.pose.position, &(wlk_shelter){.size = sizeof(wlk_shelter)}));
    }
}

static void paths(wlk_world *world, int count) {
    const double side_m = 200 * sqrt(count);
    for (int i = 0; i < count; i++) {
        const double x = spread(i, 0, side_m);
        const double z = spread(i, 1, side_m);
        const double points_m[] = {x, z, x + 60, z + 20, x + 90, z + 80};
        check(wlk_path_add(world, &(wlk_path){sizeof(wlk_path), WLK_PATH_EARTH, 2, 0.1f, points_m, 3, 0}, NULL));
        check(wlk_nearest_path_at(world, z, x, &(wlk_nearest_path){.size = sizeof(wlk_nearest_path)}));
    }
}

static void prints(wlk_world *world, int count) {
    const double side_m = 2 * sqrt(count);
    check(wlk_world_set(world, "snow.initial_depth_m", "0.3"));
    check(wlk_world_force_preset(world, "snow", 0));
    for (int i = 0; i < count; i++) {
        const wlk_point at = {spread(i, 0, side_m), (double)NAN, spread(i, 1, side_m)};
        check(wlk_imprint_add(world, &(wlk_imprint){sizeof(wlk_imprint), WLK_SOLE_BOOT, {0.05f, 0.15f}, {at, 0, 800}},
                              NULL));
    }
    check(wlk_world_advance(world, 30));
}

static void sources(wlk_world *world, int count) {
    lay_land(world, "hills", 128 * 128);
    start();
    for (int i = 0; i < count; i++) {
        const wlk_water_source spring = {sizeof spring, WLK_WATER_SOURCE, spread(i, 0, 900), spread(i, 1, 900), 9,
                                         0.1f};
        check(wlk_water_source_add(world, &spring, NULL));
    }
    check(wlk_world_advance(world, 30));
}

static void cues(wlk_world *world, int count) {
    wlk_clocks now = {.size = sizeof now};
    check(wlk_world_clocks(world, &now));
    for (int i = 0; i < count; i++) {
        wlk_cue cue = {sizeof cue, WLK_CUE_FORCE, .transition_s = 600};
        check(wlk_time_format(now.calendar + (wlk_time)(i + 1) * 3600 * WLK_SECOND, cue.at));
        (void)snprintf(cue.name, sizeof cue.name, "%s", i % 2 ? "fog" : "rain");
        check(wlk_timeline_add(world, &cue));
    }
    check(wlk_world_skip(world, 3600.0 * count));
}

static void presets(wlk_world *world, int count) {
    wlk_weather weather = {.size = sizeof weather};
    check(wlk_preset_get(world, "rain", &weather));
    for (int i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "rain_%d", i);
        check(wlk_preset_define(world, name, &weather));
        check(wlk_world_force_preset(world, name, 0));
    }
}

static void years(wlk_world *world, int count) {
    check(wlk_world_skip(world, count * 365 * 86400.0));
}

typedef struct job {
    const char *name;
    int usual;
    void (*run)(wlk_world *world, int size);
} job;

static const job JOBS[] = {
    {"Cells of hills, generated", 256 * 256, terrain},
    {"Cells of water: rivers, and 30 s of a downpour", 256 * 256, water},
    {"Cells of snow: a day of blizzard", 256 * 256, snow},
    {"Cells of sand: a day of storm", 256 * 256, sand},
    {"Cells of rivers and snow, saved and loaded", 256 * 256, saves},
    {"Cells of erosion, baked", 128 * 128, bake},
    {"Cells of storms: 2 minutes", 160 * 160, storms},
    {"Cells of wind: 2 s", 64 * 64 * 16, wind},
    {"Cells of waves: half a second", 320 * 320, waves},
    {"Columns of voxels, scanned and snowed on", 128 * 128, voxels},
    {"Blockers, each added, moved and asked about", 4000, blockers},
    {"Paths, each added and asked about", 500, paths},
    {"Boots in snow, and 30 s", 400, prints},
    {"Springs, and 30 s", 100, sources},
    {"Cues, added and skipped through", 400, cues},
    {"Presets, each defined and forced", 400, presets},
    {"Years skipped", 1, years},
};

static void measure(const job *work, int size, double *ms, double *mb) {
    wlk_world *world = NULL;
    check(wlk_world_create(
        &(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = {allocate_counted, release_counted, &memory}},
        &world));
    check(wlk_world_set(world, "storms.enabled", "false"));
    start();
    work->run(world, size);
    *ms = processor_ms() - started_ms;
    *mb = 1e-6 * (double)(memory.most - bytes_before);
    wlk_world_destroy(world);
}

int main(int count, char **words) {
    print_heads("Job | Usual size | ms | MB | At ten times: ms | MB");
    for (const job *work = JOBS; work < JOBS + sizeof JOBS / sizeof JOBS[0]; work++) {
        if (count > 1 && !strstr(work->name, words[1])) {
            continue;
        }
        double ms[2];
        double mb[2];
        measure(work, work->usual, &ms[0], &mb[0]);
        measure(work, 10 * work->usual, &ms[1], &mb[1]);
        printf("| %s | %d | %.1f | %.2f | %.0f | %.1f |\n", work->name, work->usual, ms[0], mb[0], ms[1], mb[1]);
    }
    return EXIT_SUCCESS;
}
