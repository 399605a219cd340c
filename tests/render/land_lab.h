// One world under a clear sky, and its painter, which a program's tests of the land's pictures share.
#ifndef TESTS_LAND_LAB_H
#define TESTS_LAND_LAB_H

#include "picture/painter.h"
#include "shape/land.h"

static struct {
    wlk_world *world;
    painter *painter;
} lab;

static inline void set(const char *name, const char *value) {
    assert_ok(wlk_world_set(lab.world, name, value));
}

// `desc` may be null. `settings` are as for set_all().
static inline void land_lab_open(const wlk_world_desc *desc, const char *const *settings) {
    assert_ok(wlk_world_create(desc, &lab.world));
    set_all(lab.world, SETTINGS("storms.enabled", "false", "wind.field", "false", "weather.preset", "clear"));
    set_all(lab.world, settings);
    assert_ok(painter_create(lab.world, "vulkan", &lab.painter));
}

// For cmocka_run_group_tests().
static inline int land_lab_close(__attribute__((unused)) void **state) {
    painter_destroy(lab.painter);
    wlk_world_destroy(lab.world);
    return 0;
}

#endif
