// Snow falls, a fugitive walks through it, and a tracker reads the prints until more snow has filled them.
#include "check.h"
#include <math.h>
#include <welkin/welkin.h>

enum {
    HOUR_S = 3600,
    STEPS = 20,
};

static const double STEP_M = 0.7;
static const float FAINTEST_PRINT_M = 0.02f; // the game's own rule

// Northward, left foot and right foot in turn. A y of NaN stands for the surface.
static wlk_point footfall(int step) {
    return (wlk_point){step % 2 ? 0.1 : -0.1, (double)NAN, -STEP_M * step};
}

static void walk(wlk_world *world) {
    for (int step = 0; step < STEPS; step++) {
        const wlk_imprint boot = {sizeof boot, WLK_SOLE_BOOT, {0.05f, 0.13f}, {footfall(step), .load_n = 760}};
        check(wlk_imprint_stamp(world, &boot)); // when the animation sets a foot down
        check(wlk_world_advance(world, 0.5));
    }
}

static void track(const wlk_world *world, const char *when) {
    wlk_surface surface = {.size = sizeof surface};
    wlk_trail trail = {.size = sizeof trail};
    int found = 0;
    for (int step = 0; step < STEPS; step++) {
        check(wlk_trail_at(world, footfall(step).x, footfall(step).z, &trail));
        found += trail.depth_m > FAINTEST_PRINT_M;
    }
    check(wlk_surface_at(world, 0, 0, &surface));
    printf("%s: %d prints, the last %.0f cm deep, in %.0f cm of snow\n", when, found, 100 * (double)trail.depth_m,
           100 * (double)surface.snow_depth_m);
}

static void let_it_snow(wlk_world *world, int hours) {
    check(wlk_world_set(world, "weather.preset", "snow"));
    check(wlk_world_skip(world, hours * HOUR_S));
}

int main(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set(world, "clock.start", "2027-01-15T18:00"));
    let_it_snow(world, 16);
    track(world, "In the morning");

    walk(world);
    track(world, "After the escape");
    let_it_snow(world, 6);
    track(world, "Six hours on");
    let_it_snow(world, 24);
    track(world, "A day later");

    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
