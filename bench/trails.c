// What trails cost on one core: four vehicles of four wheels, at 10 m/s and 60 frames a second, on each ground.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    WHEELS = 16,
    FRAMES = 600,
    ROUNDS = 7, // of which the best counts
};

static const double FRAME_S = 1.0 / 60, SPEED_MS = 10, CIRCLE_M = 150;

typedef struct trial {
    const char *name;
    const char *settings[2][2];
    bool is_sand;
} trial;

static const trial TRIALS[] = {
    {"Powder", {{"snow.initial_density_kg_m3", "100"}, {"snow.initial_depth_m", "0.3"}}, false},
    {"Dry soil", {{0}}, false},
    {"Dry sand", {{0}}, true},
    {"Mud", {{"weather.preset", "heavy_rain"}}, false},
    {"Dunes", {{"terrain.resolution", "64"}, {"terrain.kind", "dunes"}}, false},
};

static void level_sand(void *user, double x, double z, double *height_m, bool *is_sand) {
    (void)user, (void)x, (void)z;
    *height_m = 0;
    *is_sand = true;
}

static wlk_world *world_for(const trial *ground) {
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    check(wlk_world_set(world, "weather.preset", "clear"));
    check(wlk_world_set(world, "storms.enabled", "false"));
    check(wlk_world_set(world, "trails.memory_mb", "8")); // so that the oldest go all the while
    for (int i = 0; i < 2 && ground->settings[i][0]; i++) {
        check(wlk_world_set(world, ground->settings[i][0], ground->settings[i][1]));
    }
    check(wlk_world_skip(world, 1800));
    const wlk_host_ground sand = {sizeof sand, .at = level_sand};
    check(wlk_world_set_host_ground(world, ground->is_sand ? &sand : NULL));
    return world;
}

// They drive clockwise round circles of their own.
static wlk_imprint_pose pose_of(int wheel, int frame) {
    const int vehicle = wheel / 4;
    const double radius_m = CIRCLE_M + 10 * vehicle + 1.6 * (wheel % 2);
    const double angle = (SPEED_MS * FRAME_S * frame + 1.35 * (wheel & 2)) / CIRCLE_M + vehicle;
    return (wlk_imprint_pose){
        {radius_m * sin(angle), (double)NAN, -radius_m * cos(angle)}, (float)(90 + angle * 57.29577951308232), 4000};
}

// Of a frame, with the world's advance.
static double best_ms(wlk_world *world, int wheels) {
    wlk_imprint_id ids[WHEELS] = {0};
    for (int i = 0; i < wheels; i++) {
        check(wlk_imprint_add(world, &(wlk_imprint){sizeof(wlk_imprint), WLK_SOLE_TYRE, {0.12f, 0.15f}, pose_of(i, 0)},
                              &ids[i]));
    }
    double best = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        const double start_ms = processor_ms();
        for (int frame = round * FRAMES; frame < (round + 1) * FRAMES; frame++) {
            for (int i = 0; i < wheels; i++) {
                const wlk_imprint_pose pose = pose_of(i, frame);
                check(wlk_imprint_move(world, ids[i], &pose));
            }
            check(wlk_world_advance(world, FRAME_S));
        }
        best = fmin(best, (processor_ms() - start_ms) / FRAMES);
    }
    for (int i = 0; i < wheels; i++) {
        check(wlk_imprint_remove(world, ids[i]));
    }
    return best;
}

int main(void) {
    print_heads("Trails | A frame with none, ms | With 16 wheels | Once they stop | A save, kB | A save, ms");
    for (size_t i = 0; i < sizeof TRIALS / sizeof TRIALS[0]; i++) {
        wlk_world *world = world_for(&TRIALS[i]);
        const double bare_ms = best_ms(world, 0);
        const double driven_ms = best_ms(world, WHEELS);
        wlk_bytes save = {0};
        const double start_ms = processor_ms();
        check(wlk_world_save(world, &save));
        const double save_ms = processor_ms() - start_ms;
        printf("| %s | %.3f | %.3f | %.3f | %zu | %.0f |\n", TRIALS[i].name, bare_ms, driven_ms, best_ms(world, 0),
               save.count / 1000, save_ms);
        wlk_release(NULL, save.data);
        wlk_world_destroy(world);
    }
    return EXIT_SUCCESS;
}
