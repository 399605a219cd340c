// What a frame at 60 Hz costs one core: the default world, with 512 by 512 cells of land, and a wind field round a
// focus that drives over it. Prints JSON. Usage: bench_frame WEATHER LAND [dry], with a preset and a kind of terrain.
// Unless it starts dry, the land has had an hour of that weather, its rivers run, and the storms have settled.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    RUNS = 5,
    FRAMES = 60 * 130, // the rarest jobs come once a minute
};

static const double FRAME_S = 1.0 / 60, EAST_MS = 10, SOUTH_MS = 4;

static void advance(wlk_world *world, int frame) {
    wlk_point focus = {EAST_MS * FRAME_S * frame, 0, SOUTH_MS * FRAME_S * frame};
    wlk_ground ground = {.size = sizeof ground};
    check(wlk_ground_at(world, focus.x, focus.z, &ground));
    focus.y = ground.height_m + 2;
    check(wlk_world_set_focus(world, &focus));
    check(wlk_world_advance(world, FRAME_S));
}

static wlk_world *empty_world(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    return world;
}

static wlk_bytes saved_world(const char *weather, const char *land, bool is_dry) {
    wlk_world *world = empty_world();
    wlk_bytes save = {0};
    check(wlk_world_set(world, "weather.preset", weather));
    check(wlk_world_set(world, "terrain.resolution", "512"));
    check(wlk_world_set(world, "terrain.kind", land));
    if (!is_dry) {
        check(wlk_world_set(world, "water.start", "rivers"));
        check(wlk_world_skip(world, 3600));
        check(wlk_world_settle_shared(world));
    }
    check(wlk_world_save(world, &save));
    wlk_world_destroy(world);
    return save;
}

// Every run does the same work in the same frame, so each frame keeps its least time.
static void measure(wlk_bytes save) {
    static double frames_ms[FRAMES];
    for (int run = 0; run < RUNS; run++) {
        wlk_world *world = empty_world();
        check(wlk_world_load(world, save.data, save.count));
        advance(world, 0); // the wind field starts: that is part of loading
        for (int frame = 0; frame < FRAMES; frame++) {
            const double start_ms = processor_ms();
            advance(world, frame + 1);
            frames_ms[frame] = fmin(run ? frames_ms[frame] : HUGE_VAL, processor_ms() - start_ms);
        }
        wlk_world_destroy(world);
    }
    double total_ms = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        total_ms += frames_ms[frame];
    }
    qsort(frames_ms, FRAMES, sizeof *frames_ms, by_size);
    printf("{\"mean\": %.3f, \"median\": %.3f, \"p99\": %.3f, \"worst\": %.3f}\n", total_ms / FRAMES,
           frames_ms[FRAMES / 2], frames_ms[FRAMES - FRAMES / 100], frames_ms[FRAMES - 1]);
}

int main(int count, char **words) {
    check(count == 3 || count == 4 ? WLK_OK : wlk_fail(WLK_INVALID, "usage: bench_frame WEATHER LAND [dry]"));
    const wlk_bytes save = saved_world(words[1], words[2], count == 4);
    measure(save);
    wlk_release(NULL, save.data);
    return EXIT_SUCCESS;
}
