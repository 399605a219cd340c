// The water's picture from frame to frame, and from view to view.
#include "water_pictures/steadiness.h"

#include "render/rival_camera.h"
#include "water_pictures/pool_lab.h"

enum {
    WIDE = 64,
    MARGIN = 2
};

typedef struct wide_picture {
    float rgba[WIDE][WIDE][4];
} wide_picture;

// Of the difference between one picture and another, read so many pixels to the east.
static double mean_square(const wide_picture *one, const wide_picture *other, int shift) {
    double sum = 0;
    for (int row = 0; row < WIDE; row++) {
        for (int column = MARGIN; column < WIDE - MARGIN; column++) {
            sum += pow((double)(one->rgba[row][column][RED] - other->rgba[row][column + shift][RED]), 2);
        }
    }
    return sum / (WIDE * (WIDE - 2 * MARGIN));
}

// Muddy water under a low beam, whose brightness follows its slope. The wind is across any flow.
static host_shot muddy_shot(float east_ms, double pixel_m) {
    static const wlk_key_light LOW = {.size = sizeof LOW, .direction = {0.8f, 0.6f, 0}, .lux = {1e4f, 1e4f, 1e4f}};
    static float velocities_ms[SIDE * SIDE][2];
    set("water.silt_kg_m3", "1");
    set("weather.wind_from_deg", "0");
    flood(2, NOON);
    for (uint32_t cell = 0; cell < lab.tank.cells; cell++) {
        velocities_ms[cell][0] = east_ms;
    }
    tank_fill(&lab.tank, velocities_ms[0]);
    host_shot shot = shot_down(WIDE * pixel_m);
    shot.camera.width = shot.camera.height = WIDE;
    shot.pole_columns[1] = 0;
    shot.key_light = &LOW;
    return shot;
}

// Only the first frame settles.
static void draw_next(host_shot *shot, double seconds, wide_picture *drawn) {
    assert_ok(wlk_world_advance(lab.tank.world, seconds));
    assert_ok(host_draw(lab.host, shot));
    assert_ok(host_read(lab.host, drawn));
    shot->frame_flags = 0;
}

// How fast the pattern moves along a flow, as a share of its speed: the change in a moment, fitted by least squares to
// the change that a move of the camera makes.
static double share_carried(float east_ms) {
    const double moment_s = 0.005;
    static wide_picture before;
    static wide_picture after;
    static wide_picture followed;
    host_shot shot = muddy_shot(east_ms, 0.08);
    draw_next(&shot, 0, &before);
    draw_next(&shot, moment_s, &after);
    shot.camera.origin.x += (double)east_ms * moment_s;
    draw_next(&shot, 0, &followed);
    const double left = mean_square(&before, &followed, 0) - mean_square(&before, &after, 0);
    return 0.5 - 0.5 * left / mean_square(&after, &followed, 0);
}

// The flow is too slow for standing waves. The ripples' own run cancels between a flow and its opposite.
void a_rivers_pattern_goes_downstream_and_does_not_pulse(__attribute__((unused)) void **state) {
    const double cycle_s = 2;
    static wide_picture drawn;
    const double east = share_carried(0.65f);
    const double west = share_carried(-0.65f);
    host_shot shot = muddy_shot(0.65f, 0.2);
    double least = INFINITY;
    double most = 0;
    for (int frame = 0; frame < 8; frame++) {
        draw_next(&shot, cycle_s / 8, &drawn);
        const double contrast = sqrt(mean_square(&drawn, &drawn, 2));
        least = fmin(least, contrast);
        most = fmax(most, contrast);
    }
    set("water.silt_kg_m3", "0");
    assert_near(0.5 * (east + west), 1, 0.2);
    assert_between(most / least, 1, 1.12);
}

// The frames are shorter than ticks, and cross the moment at which all the patterns' clocks wrap.
void ripples_move_evenly_between_ticks_after_a_month(__attribute__((unused)) void **state) {
    const double frame_s = 1.0 / 144;
    const double wrap_s = 633 * 4096.0;
    static wide_picture drawn[2];
    flood(0, NOON);
    set("clock.scale", "0"); // so that the weather has no steps to take
    set("clock.sky_scale", "0");
    wlk_clocks clocks = {.size = sizeof clocks};
    assert_ok(wlk_world_clocks(lab.tank.world, &clocks));
    const int parts = 32; // each of under a day
    for (int part = 0; part < parts; part++) {
        assert_ok(wlk_world_advance(lab.tank.world, (wrap_s - 1e-6 * (double)clocks.motion_us - 4 * frame_s) / parts));
    }
    host_shot shot = muddy_shot(0.65f, 0.1);
    double least = INFINITY;
    double most = 0;
    draw_next(&shot, 0, &drawn[0]);
    for (int frame = 1; frame <= 6; frame++) {
        draw_next(&shot, frame_s, &drawn[frame % 2]);
        const double change = sqrt(mean_square(&drawn[0], &drawn[1], 0));
        least = fmin(least, change);
        most = fmax(most, change);
    }
    set("water.silt_kg_m3", "0");
    assert_between(most / least, 1, 1.2);
}

void a_far_origin_gives_the_same_picture(__attribute__((unused)) void **state) {
    const conventions rules = {{sizeof(wlk_space), WLK_AXES_Y_UP_RIGHT_HANDED, 1},
                               WLK_DEPTH_ZERO_TO_ONE,
                               WLK_DEPTH_REVERSED,
                               WLK_ORIGIN_TOP,
                               0};
    const wlk_point eye = {7, BED_M + 4, -4};
    const rival_pose poses[] = {{eye, eye, 30, -25, 40, 0},
                                {eye, {5000, -300, -3000}, 30, -25, 40, 0},
                                {{eye.x + 1, eye.y, eye.z}, eye, 30, -25, 40, 0}};
    picture drawn[COUNT_OF(poses)];
    flood(2, NOON);
    set("weather.wind_speed_ms", "4");
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        host_shot shot = shot_from(eye, 0, 0, 40);
        shot.camera = rival_camera(&rules, &poses[i], SIDE, SIDE);
        shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
        drawn[i] = *draw(&shot);
    }
    set("weather.wind_speed_ms", "0");
    assert_between(share_apart(&drawn[1], &drawn[0]), 0, 0.001);
    assert_between(share_apart(&drawn[2], &drawn[0]), 0.05, 1); // a metre's error would show
}

// The second frame mirrors the first.
static void draw_twice(const host_shot *first, uint32_t count, void *pixels) {
    host_shot shots[2] = {first[0], first[count - 1]};
    assert_ok(host_draw_views(lab.host, shots, count));
    shots[0].camera.flags = shots[1].camera.flags = WLK_CAMERA_STILL;
    shots[0].frame_flags = 0;
    assert_ok(host_draw_views(lab.host, shots, count));
    assert_ok(host_read(lab.host, pixels));
}

// The host's wall stands in the water across the seam. It cannot be wider than the first view, which is on the right.
void two_views_in_shared_images_equal_each_alone(__attribute__((unused)) void **state) {
    enum {
        RIGHT = SIDE + MIDDLE
    };
    static float both[SIDE][SIDE + RIGHT][4];
    static float right[SIDE][RIGHT][4];
    static float left[SIDE][SIDE][4];
    flood(2, NOON);
    set("weather.wind_speed_ms", "4");
    host_shot shots[2] = {shot_from((wlk_point){0, BED_M + 3, 0}, 30, -8, 40),
                          shot_from((wlk_point){40, BED_M + 4, 9}, 200, -14, 50)};
    assert_ok(wlk_view_create(host_renderer(lab.host), &shots[1].view));
    shots[0].camera.width = RIGHT;
    shots[1].focus = shots[0].focus;
    shots[0].pole_depth = shots[1].pole_depth = shots[0].camera.projection[14] / 8;
    shots[0].pole_columns[1] = shots[1].pole_columns[0] = MIDDLE;
    shots[1].pole_columns[1] = SIDE;
    draw_twice(&shots[0], 1, right);
    draw_twice(&shots[1], 1, left);
    shots[0].camera.corner_px[0] = SIDE;
    memcpy(shots[0].image_px, (uint32_t[]){SIDE + RIGHT, SIDE}, sizeof shots[0].image_px);
    memcpy(shots[0].pole_columns, (uint32_t[]){MIDDLE, RIGHT}, sizeof shots[0].pole_columns);
    draw_twice(shots, 2, both);
    wlk_view_destroy(shots[1].view);
    set("weather.wind_speed_ms", "0");
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE + RIGHT; column++) {
            const float *alone = column < SIDE ? left[row][column] : right[row][column - SIDE];
            assert_memory_equal(both[row][column], alone, sizeof both[row][column]);
        }
    }
}
