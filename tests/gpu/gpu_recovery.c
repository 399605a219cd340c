// Pictures after a mishap, on the machine's driver.
#include "check.h"
#include "commotion.h"
#include "host/backend.h"

enum {
    WIDTH = 32,
    HEIGHT = 18,
    VALUES = WIDTH * HEIGHT * 4,
    POLE_COLUMN = 14,
    POLE_WIDTH = 4,
};

static wlk_world *world;
static host *device;
static wlk_view *view;
static int allocations, refused;

static void *allocate(void *user, size_t bytes, size_t alignment) {
    (void)user, (void)alignment;
    return ++allocations == refused ? NULL : wlk_allocate(NULL, 1, bytes);
}

static void release(void *user, void *memory) {
    (void)user;
    wlk_release(NULL, memory);
}

static int open_device(void **state) {
    (void)state;
    static const char *const SETTINGS[][2] = {
        {"terrain.extent_m", "400"}, {"terrain.kind", "hills"}, {"weather.preset", "rain"}, {"camera.lens_drops", "1"}};
    assert_ok(create_small_world(&(wlk_allocator){allocate, release, NULL}, "32", 1, &world));
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        assert_ok(wlk_world_set(world, SETTINGS[i][0], SETTINGS[i][1]));
    }
    assert_ok(wlk_world_set_number(world, "water.level_m", on_ground(world, 0, 0.5, 0).y));
    assert_ok(wlk_world_skip(world, 3600));
    assert_ok(wlk_world_settle(world));
    assert_ok(host_create(world, "vulkan", &device));
    assert_ok(wlk_view_create(host_renderer(device), &view));
    return 0;
}

static int close_device(void **state) {
    (void)state;
    wlk_view_destroy(view);
    host_destroy(device);
    wlk_world_destroy(world);
    return 0;
}

static host_shot shot_of(uint32_t camera_flags) {
    host_shot shot = {view, .focus = on_ground(world, 0, 3, 0), .quality = WLK_QUALITY_LOW,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, shot.focus, 0, -10, 60, WIDTH, HEIGHT));
    shot.camera.flags = camera_flags;
    shot.frame_flags = camera_flags & WLK_CAMERA_CUT ? WLK_FRAME_SETTLE : 0;
    return shot;
}

static void draw(host_shot shot, float values[VALUES]) {
    assert_ok(host_draw(device, &shot));
    assert_ok(host_read(device, values));
}

static void renew_view(void) {
    wlk_view_destroy(view);
    assert_ok(wlk_view_create(host_renderer(device), &view));
}

TEST(the_frame_after_a_failed_one_shows_the_same_picture) {
    static float sound[VALUES];
    static float later[VALUES];
    draw(shot_of(WLK_CAMERA_CUT), sound);
    renew_view();
    allocations = 0;
    draw(shot_of(WLK_CAMERA_CUT), sound);
    const int needed = allocations;
    for (int turn = 0; turn < 4; turn++) {
        renew_view();
        const host_shot shot = shot_of(WLK_CAMERA_CUT);
        allocations = 0;
        refused = 1 + turn * needed / 4;
        assert_refused(host_draw(device, &shot), WLK_OUT_OF_MEMORY, "memory");
        refused = 0;
        draw(shot, later);
        for (size_t i = 0; i < VALUES; i++) {
            assert_near(later[i], sound[i], 0.01f * sound[i]);
        }
    }
}

static wlk_status spoil_pole(void *user, const host_pass *pass) {
    HOST_VULKAN_DRIVER.clear(host_device(pass->host, HOST_VULKAN), HOST_POLE_COLOR, *(const float *)user);
    HOST_VULKAN_DRIVER.paste(host_device(pass->host, HOST_VULKAN), HOST_POLE_COLOR, HOST_COLOR, POLE_COLUMN);
    return WLK_OK;
}

static void assert_finite(const float values[VALUES], bool on_the_pole_too) {
    uint16_t halves[VALUES];
    assert_ok(HOST_VULKAN_DRIVER.read(host_device(device, HOST_VULKAN), HOST_COLOR, halves));
    for (size_t i = 0; i < VALUES; i++) {
        assert_between(values[i], 0, 1e30);
        if (on_the_pole_too || i / 4 % WIDTH - POLE_COLUMN >= POLE_WIDTH) {
            assert_int_not_equal(halves[i] & 0x7c00, 0x7c00);
        }
    }
}

TEST(what_is_not_finite_in_a_hosts_images_neither_spreads_nor_stays) {
    static float values[VALUES];
    float poisons[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < 4 * COUNT_OF(poisons); i++) {
        const bool in_depth = i % 2;
        host_shot shot = shot_of(0);
        if (i / 2 % 2) {
            assert_ok(wlk_camera_orthographic(&shot.camera, 20, 500));
        }
        host_shot spoilt = shot;
        spoilt.pole_columns[0] = POLE_COLUMN;
        spoilt.pole_columns[1] = POLE_COLUMN + POLE_WIDTH;
        spoilt.pole_depth = in_depth ? poisons[i / 4] : 0.51f;
        spoilt.draw_on_ground = spoilt.draw_transparent = in_depth ? NULL : spoil_pole;
        spoilt.user = &poisons[i / 4];
        for (int frame = 0; frame < 4; frame++) {
            assert_ok(wlk_world_advance(world, 1.0 / 32));
            draw(frame == 1 || frame == 2 ? spoilt : shot, values);
            assert_finite(values, frame == 3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_after_a_failed_one_shows_the_same_picture),
        cmocka_unit_test(what_is_not_finite_in_a_hosts_images_neither_spreads_nor_stays),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
