// A tank of water on a host's own ground, whose lit colour is one grey at one depth, and instruments to look at it.
#ifndef TESTS_POOL_LAB_H
#define TESTS_POOL_LAB_H

#include "host/host.h"
#include "water/tank.h"

#include <welkin/light.h>

enum {
    SIDE = 32, // of a picture, and of the tank
    MIDDLE = SIDE / 2,
    RED = 0,
    GREEN,
    BLUE
};

#define CELL_M 10.0
#define BED_M 100.0 // above sea level
#define NOON "2026-03-20T12:07Z"

typedef struct picture {
    float rgba[SIDE][SIDE][4];
} picture;

typedef struct pool_lab {
    tank tank;
    host *host;
    wlk_view *view;
} pool_lab;

extern pool_lab lab; // one for the whole program, since a device takes seconds to compile the shaders

static inline void set(const char *name, const char *value) {
    assert_ok(wlk_world_set(lab.tank.world, name, value));
}

static inline void open_device(const char *backend) {
    assert_ok(host_create(lab.tank.world, backend, &lab.host));
    assert_ok(wlk_view_create(host_renderer(lab.host), &lab.view));
}

static inline void close_device(void) {
    wlk_view_destroy(lab.view);
    host_destroy(lab.host);
    lab.view = NULL;
    lab.host = NULL;
}

static inline int pool_lab_open(__attribute__((unused)) void **state) {
    static const char *const STILL[][2] = {
        {"place.latitude_deg", "0"},   {"place.longitude_deg", "0"}, {"weather.cloud_cover", "0"},
        {"weather.cirrus_cover", "0"}, {"wind.field", "false"},      {"weather.wind_speed_ms", "0"},
        {"terrain.external", "true"},  {"sky.sun_disc", "false"},    {"water.silt_kg_m3", "0"},
        {"erosion.enabled", "false"},  {"water.stain_per_m", "0"},
    };
    lab.tank = tank_of(SIDE, SIDE, CELL_M);
    for (size_t i = 0; i < COUNT_OF(STILL); i++) {
        set(STILL[i][0], STILL[i][1]);
    }
    open_device("vulkan");
    return 0;
}

static inline int pool_lab_close(__attribute__((unused)) void **state) {
    close_device();
    tank_free(&lab.tank);
    return 0;
}

// Over a level bed.
static inline void flood(double depth_m, const char *time) {
    for (uint32_t cell = 0; cell < lab.tank.cells; cell++) {
        lab.tank.bed_m[cell] = (float)BED_M;
        lab.tank.depths_m[cell] = (float)depth_m;
    }
    if (depth_m > 0) {
        tank_fill(&lab.tank, NULL);
    } else {
        tank_lay_bed(&lab.tank);
    }
    set("clock.start", time);
}

static inline host_shot shot_from(wlk_point eye, double heading_deg, double pitch_deg, double fov_deg) {
    host_shot shot = {.view = lab.view,
                      .camera.size = sizeof shot.camera,
                      .focus = eye,
                      .quality = WLK_QUALITY_LOW,
                      .frame_flags = WLK_FRAME_SETTLE,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, eye, heading_deg, pitch_deg, fov_deg, SIDE, SIDE));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
    return shot;
}

// An orthographic view straight down, from 50 m above the bed, which the host's pole stands for.
static inline host_shot shot_down(double width_m) {
    host_shot shot = shot_from((wlk_point){0, BED_M + 50, 0}, 0, -90, 40);
    assert_ok(wlk_camera_orthographic(&shot.camera, width_m, 100));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
    shot.focus.y = BED_M;
    shot.pole_columns[1] = SIDE;
    shot.pole_depth = shot.camera.projection[14] - 50 * shot.camera.projection[10];
    return shot;
}

// Every value must be finite, and not negative.
static inline const picture *draw(const host_shot *shot) {
    static picture drawn;
    assert_ok(host_draw(lab.host, shot));
    assert_ok(host_read(lab.host, &drawn));
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        assert_between(drawn.rgba[i / (4 * SIDE)][i / 4 % SIDE][i % 4], 0, 1e12);
    }
    return &drawn;
}

static inline double mean_of(const host_shot *shot, int channel) {
    const picture *drawn = draw(shot);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += (double)drawn->rgba[i / SIDE][i % SIDE][channel];
    }
    return sum / (SIDE * SIDE);
}

static inline double share_apart(const picture *one, const picture *other) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += fabs((double)(one->rgba[i / SIDE][i % SIDE][BLUE] / other->rgba[i / SIDE][i % SIDE][BLUE]) - 1);
    }
    return sum / (SIDE * SIDE);
}

#endif
