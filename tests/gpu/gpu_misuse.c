// Every function of the renderer, in random order and with hostile arguments. The stand-in driver looks for NaNs.
#include <float.h>

#include "stand_in_game.h"

enum {
    SEEDS = 1,
    CALLS = 2000,
    VIEWS = 2,
    SPARE_BYTES = 64, // of a struct from a later release
};

static luck dice;
static wlk_view *views[VIEWS];
static wlk_space space;

static double wild(void) {
    const double size = decades(&dice, 1e-45, 3e38);
    return ANY(&dice, double, (double)NAN, (double)INFINITY, 0, (double)FLT_MAX, 1e-45, DBL_MAX, 1, size, size, size,
               size) *
           (one_in(&dice, 4) ? -1 : 1);
}

static double often(double usual) {
    return one_in(&dice, 6) ? wild() : usual;
}

static uint32_t often_whole(uint32_t usual) {
    return one_in(&dice, 8) ? ANY(&dice, uint32_t, 0, 1, 2, 5, 77, 4096, 16384, 16385, 1U << 31, UINT32_MAX) : usual;
}

#define OR_NULL(pointer) (one_in(&dice, 40) ? NULL : (pointer))

static void spoil_floats(float *values, size_t count) {
    const double value = wild();
    const float narrow = fabs(value) > (double)FLT_MAX ? INFINITY : (float)value;
    const bool all = one_in(&dice, 4);
    for (size_t i = all ? 0 : below(&dice, count), end = all ? count : i + 1; i < end; i++) {
        values[i] = all ? values[i] * narrow : narrow;
    }
}

static wlk_point any_point(void) {
    wlk_point point = on_ground(game.world, between(&dice, -9, 9), ANY(&dice, double, 2, 2, -50, 3000, 1e8), 0);
    (void)wlk_space_from_world(&space, point, &point);
    return one_in(&dice, 6) ? (wlk_point){often(point.x), wild(), often(point.z)} : point;
}

// The struct on the heap, as long as it says that it is, so that the sanitiser sees a read beyond it.
static void *held[8];
static size_t held_count;

static void *sized(const void *given, uint32_t bytes) {
    const uint32_t shorter = 4 * below(&dice, bytes / 4);
    const uint32_t size = one_in(&dice, 16) ? ANY(&dice, uint32_t, shorter, shorter, bytes + SPARE_BYTES, 7) : bytes;
    uint32_t *copy = held[held_count++] = calloc(1, size > 4 ? size : 4);
    assert_non_null(copy);
    memcpy(copy, given, size < bytes ? size : bytes);
    *copy = one_in(&dice, 100) ? UINT32_MAX : size;
    return OR_NULL(copy);
}

static void release_held(void) {
    while (held_count > 0) {
        free(held[--held_count]);
    }
}

#define SIZED(value) sized(&(value), sizeof(value))

static const wlk_image *any_image(wlk_image image) {
    switch (below(&dice, 60)) {
    case 0:
        image = ANY(&dice, wlk_image, game.color, game.depth, game.display, game.linear, game.motion);
        break;
    case 1:
        image.format = (wlk_format)ANY(&dice, int, 0, 5, -1);
        break;
    case 2:
        *ANY(&dice, uint32_t *, &image.width, &image.height, &image.usage, &image.layout_after) = often_whole(0);
        break;
    case 3:
        *ANY(&dice, uint64_t *, &image.handle, &image.view) = 0;
        break;
    default:
        return memcpy(held[held_count++] = malloc(sizeof image), &image, sizeof image);
    }
    return SIZED(image);
}

static wlk_camera any_camera(void) {
    wlk_camera camera;
    assert_ok(wlk_camera_look(&camera, (wlk_point){0, 9, 0}, 0, -90, 60, 64, 64));
    (void)wlk_camera_look(OR_NULL(&camera), any_point(), often(30), often(ANY(&dice, double, 0, -90, 90, -20)),
                          often(60), often_whole(ANY(&dice, uint32_t, 64, 64, 1, SIDE_PX)), often_whole(48));
    if (one_in(&dice, 3)) {
        (void)wlk_camera_orthographic(OR_NULL(&camera), often(100), often(5000));
    }
    wlk_camera_jitter(OR_NULL(&camera), often_whole(3));
    camera.flags = often_whole(below(&dice, 32));
    camera.focus = any_point();
    for (uint32_t left = ANY(&dice, uint32_t, 0, 0, 1, 1, 2); left > 0; left--) {
        const uint32_t part = below(&dice, 8);
        uint32_t *const wholes[] = {&camera.corner_px[0], &camera.corner_px[1], &camera.largest_px[0], &camera.height};
        if (part < 5) {
            spoil_floats(part < 2 ? camera.view : camera.projection, 16);
        } else if (part == 5) {
            spoil_floats(ANY(&dice, float *, &camera.pre_exposure, &camera.pre_exposure, camera.jitter_px), 1);
        } else if (part == 6) {
            *wholes[below(&dice, COUNT_OF(wholes))] = often_whole(70);
        } else {
            camera.depth_range = (wlk_depth_range)often_whole(2);
            camera.depth_order = (wlk_depth_order)often_whole(1 + below(&dice, 2));
            camera.image_origin = (wlk_image_origin)often_whole(2);
        }
    }
    return camera;
}

// Rarely null, since the frame after that failure bakes much anew.
static wlk_commands any_commands(void) {
    return one_in(&dice, 400) ? NULL : COMMANDS;
}

static wlk_view *any_view(void) {
    return OR_NULL(views[one_in(&dice, 8)]);
}

static wlk_status start_frame(void) {
    wlk_lamp lamps[3];
    wlk_key_light key = {sizeof key, {0, 1, 1}, {1e4f, 1e4f, 1e4f}, {99, 99, 99}};
    stir(game.world, &dice, game.contact);
    assert_ok(wlk_world_advance(game.world, 1.0 / WLK_TICKS_PER_SECOND));
    const stand_in_state before = stand_in;
    wlk_frame frame = next_frame();
    frame.focus = any_point();
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        lamps[i] = any_lamp(&dice, frame.focus);
    }
    spoil_floats(ANY(&dice, float *, lamps->candela, lamps->direction, &lamps->inner_cone_deg, lamps->half_side), 3);
    spoil_floats(ANY(&dice, float *, &lamps->falloff, &lamps->range, &lamps->other_half_side, &lamps->radius), 1);
    lamps->kind = (wlk_lamp_kind)often_whole((uint32_t)lamps->kind);
    spoil_floats(ANY(&dice, float *, key.direction, key.lux, key.ambient_lux), 3);
    frame.lamp_count = ANY(&dice, uint32_t, 0, 0, 0, 0, 2, 2, 1, 1, 1, UINT32_MAX);
    frame.lamps = frame.lamp_count == 1 ? SIZED(lamps[0]) : OR_NULL(&lamps[1]);
    frame.key_light = one_in(&dice, 5) ? SIZED(key) : NULL;
    frame.quality = (wlk_quality)often_whole(one_in(&dice, 8) ? below(&dice, 6) : WLK_QUALITY_LOW);
    frame.flags = one_in(&dice, 4) ? often_whole(below(&dice, 4)) : 0;
    frame.omit = one_in(&dice, 4) ? often_whole(below(&dice, 32)) : 0;
    frame.number = one_in(&dice, 30) ? frame.number > 1 : frame.number;
    frame.completed = one_in(&dice, 30) ? ANY(&dice, uint64_t, 0, UINT64_MAX) : frame.completed;
    const wlk_status status = (one_in(&dice, 12) ? wlk_renderer_simulate : wlk_renderer_prepare)(
        OR_NULL(game.renderer), SIZED(frame), any_commands());
    wlk_light light = {.size = sizeof light};
    if (status != WLK_OK && wlk_renderer_light(game.renderer, &light) == WLK_OK) { // the last frame is still open
        stand_in.frame = before.frame;
        stand_in.completed = before.completed;
    }
    return status;
}

static wlk_status begin_view(void) {
    const wlk_camera camera = any_camera();
    return wlk_view_begin(any_view(), SIZED(camera), any_commands());
}

static wlk_status draw_with_depth(void) {
    wlk_status (*const stages[])(wlk_view *, const wlk_image *, const wlk_image *, wlk_commands) = {wlk_view_ground,
                                                                                                    wlk_view_water};
    return stages[below(&dice, 2)](any_view(), any_image(game.color), any_image(game.depth), any_commands());
}

static wlk_status draw_surfaces(void) {
    const wlk_materials materials = {sizeof materials, 0, any_image(game.normals), OR_NULL(any_image(game.display)),
                                     NULL};
    return wlk_view_surfaces(any_view(), any_image(game.color), any_image(game.depth), SIZED(materials),
                             any_commands());
}

static wlk_status draw_sky(void) {
    return wlk_view_sky(any_view(), any_image(game.color), any_image(game.depth), any_commands());
}

static wlk_status draw_over(void) {
    wlk_status (*const stages[])(wlk_view *, const wlk_image *, wlk_commands) = {wlk_view_precipitation, wlk_view_lens,
                                                                                 wlk_view_overlay, wlk_view_motion};
    return stages[below(&dice, 4)](any_view(), any_image(game.color), any_commands());
}

static wlk_status write_output(void) {
    const wlk_image *output = any_image(one_in(&dice, 3) ? game.display : game.linear);
    return one_in(&dice, 3) ? wlk_view_layer(any_view(), (wlk_layer)often_whole(1 + below(&dice, 5)), output, COMMANDS)
                            : wlk_view_finish(any_view(), any_image(game.color), output, any_commands());
}

static wlk_status draw_shelter(void) {
    wlk_camera camera = any_camera();
    if (one_in(&dice, 2)) {
        (void)wlk_renderer_shelter_camera(OR_NULL(game.renderer), any_point(), often(40), often(50), often_whole(32),
                                          OR_NULL(&camera));
    }
    return wlk_renderer_draw_shelter(OR_NULL(game.renderer), SIZED(camera), OR_NULL(any_image(game.depth)),
                                     any_commands());
}

static wlk_status ask_for_inputs(void) {
    return use_inputs(any_view(), below(&dice, INPUT_KINDS),
                      ANY(&dice, uint32_t, WHOLE_INPUTS_BYTES, WHOLE_INPUTS_BYTES, 0, 8, 200));
}

static wlk_status ask_about_light(void) {
    wlk_light light = {.size = sizeof light};
    float lux[3] = {0};
    float normal[3] = {0, 1, 0};
    float given[4] = {1e-4f, 2, 0.5f, 0.5f};
    spoil_floats(given, 4);
    spoil_floats(normal, 3);
    (void)wlk_renderer_light(game.renderer, &light);
    wlk_light_ambient_lux(OR_NULL(&light), OR_NULL(normal), OR_NULL(lux));
    const wlk_light *shorter = SIZED(light);
    wlk_light_ambient_lux(shorter, normal, lux);
    const float results[] = {wlk_display_value(given[0], given[1]),
                             wlk_display_luminance(given[0], given[3]),
                             wlk_lamp_lumens(given[0], given[1], given[2], given[3]),
                             lux[0],
                             light.illuminance_lux,
                             light.sun_color[0],
                             light.night_color[0],
                             light.sun_lux_after_clouds,
                             wlk_renderer_exposure(OR_NULL(game.renderer))};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_between(results[i], 0, FLT_MAX);
    }
    return wlk_renderer_light(OR_NULL(game.renderer), SIZED(light));
}

static wlk_status ask_the_rest(void) {
    const wlk_timing timing = {0};
    (void)wlk_renderer_is_weathered(OR_NULL(game.renderer));
    (void)wlk_renderer_memory_bytes(OR_NULL(game.renderer));
    return one_in(&dice, 2) ? wlk_view_check(any_view())
                            : wlk_renderer_timing(OR_NULL(game.renderer), often_whole(0), SIZED(timing));
}

static wlk_status set_space(void) {
    const wlk_space asked = {sizeof asked, (wlk_axes)often_whole(1 + below(&dice, 4)),
                             often(ANY(&dice, double, 1, 1, 1, 0.01, 1e-6, 1e6))};
    const wlk_status status = wlk_renderer_set_space(OR_NULL(game.renderer), SIZED(asked));
    space = status == WLK_OK ? asked : space;
    return status;
}

static wlk_status change_something(void) {
    wlk_view **view = &views[below(&dice, VIEWS)];
    switch (below(&dice, 5)) {
    case 0:
        wlk_view_destroy(*view);
        *view = NULL;
        (void)wlk_view_create(NULL, view);
        (void)wlk_view_create(game.renderer, NULL);
        return wlk_view_create(game.renderer, view);
    case 1:
        return wlk_renderer_set_executor(OR_NULL(game.renderer), (wlk_executor_kind)often_whole(1 + below(&dice, 2)));
    case 2:
        return wlk_renderer_set_ground_texture(OR_NULL(game.renderer),
                                               (wlk_ground_layer)often_whole(1 + below(&dice, 5)),
                                               one_in(&dice, 2) ? game.texture : NULL);
    default:
        return set_space();
    }
}

// In the order of a frame, which is kept more often than not.
static wlk_status (*const CALLERS[])(void) = {
    start_frame, draw_shelter, begin_view,   draw_with_depth, draw_surfaces,   draw_with_depth, draw_sky,
    draw_over,   draw_over,    write_output, ask_for_inputs,  ask_about_light, ask_the_rest,    change_something};

static wlk_status call(uint64_t seed, uint64_t index, size_t caller) {
    const uint64_t commands = stand_in.commands;
    dice = (luck){wlk_random_branch(wlk_random_for(seed, "arguments"), index), 0};
    (void)wlk_fail(WLK_OK, "%s", "");
    const wlk_status status = CALLERS[caller]();
    const bool is_clean =
        status == WLK_OK || (stand_in.commands == commands && wlk_error_message()[0] && status < WLK_DEVICE_ERROR);
    if (!is_clean || stand_in.complaint[0]) {
        fail_msg("seed %d, call %d, of kind %d: %d, \"%s\"; %s", (int)seed, (int)index, (int)caller, status,
                 status ? wlk_error_message() : "", stand_in.complaint);
    }
    release_held();
    return status;
}

TEST(every_call_succeeds_or_fails_cleanly) {
    for (uint64_t seed = 0; seed < SEEDS * (uint64_t)effort(); seed++) {
        luck order = {wlk_random_for(seed, "order"), 0};
        space = (wlk_space){sizeof space, WLK_AXES_Y_UP_RIGHT_HANDED, 1};
        assert_ok(create_renderer());
        for (int i = 0; i < VIEWS; i++) {
            assert_ok(wlk_view_create(game.renderer, &views[i]));
        }
        for (uint64_t index = 0, turn = 0; index < CALLS; index++) {
            const bool in_turn = !one_in(&order, 10);
            const size_t caller = in_turn ? turn % COUNT_OF(CALLERS) : below(&order, COUNT_OF(CALLERS));
            const bool is_needed = CALLERS[caller] == start_frame || CALLERS[caller] == begin_view;
            const bool has_passed = call(seed, index, caller) == WLK_OK;
            turn += in_turn && (has_passed || !is_needed || one_in(&order, 8));
        }
        for (int i = 0; i < VIEWS; i++) {
            wlk_view_destroy(views[i]);
        }
        destroy_renderer();
    }
    assert_between(stand_in.most_groups, 1, 1 << 20);
    assert_between(stand_in.most_vertices, 1, 1 << 25);
    assert_between(stand_in.largest_block, 1, 1 << 26);
}

TEST(limits_are_named_before_the_memory_is_taken) {
    static wlk_view *many[256];
    wlk_camera camera;
    assert_ok(create_renderer());
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        assert_ok(wlk_view_create(game.renderer, &many[i]));
    }
    assert_refused(wlk_view_create(game.renderer, &views[0]), WLK_TOO_LARGE, "256 views");
    wlk_view_destroy(many[0]);
    assert_ok(wlk_view_create(game.renderer, &many[0]));

    wlk_frame frame = {sizeof frame, WLK_QUALITY_LOW, .lamps = &(wlk_lamp){0}, .lamp_count = 65537};
    stand_in.completed = 0;
    for (int i = 0; i < 256; i++) {
        frame.number = stand_in.frame += 10;
        assert_ok(wlk_renderer_simulate(game.renderer, &frame, COMMANDS));
    }
    frame.number = ++stand_in.frame;
    assert_refused(wlk_renderer_simulate(game.renderer, &frame, COMMANDS), WLK_TOO_LARGE, "256 frames");
    frame.completed = stand_in.completed = frame.number - 1;
    assert_refused(wlk_renderer_prepare(game.renderer, &frame, COMMANDS), WLK_TOO_LARGE, "65536 lamps");
    frame.lamp_count = 0;
    assert_ok(wlk_renderer_prepare(game.renderer, &frame, COMMANDS));

    const int objects = stand_in.objects;
    assert_ok(wlk_camera_look(&camera, frame.focus, 0, 0, 45, 4097, 64));
    assert_refused(wlk_view_begin(many[0], &camera, COMMANDS), WLK_TOO_LARGE, "4096");
    camera.width = 16385;
    assert_refused(wlk_view_begin(many[0], &camera, COMMANDS), WLK_INVALID, "16384");
    assert_int_equal(stand_in.objects, objects);
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        wlk_view_destroy(many[i]);
    }
    destroy_renderer();
}

TEST(a_renderer_and_a_texture_are_made_or_refused_cleanly) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        dice = (luck){wlk_random_for(seed, "descriptions"), 0};
        wlk_vulkan_desc desc = stand_in_desc();
        wlk_ground_maps maps = small_maps();
        wlk_ground_texture *texture = NULL;
        desc.queue_family = 1 + below(&dice, 99); // so that none is made, which takes long
        desc.device = OR_NULL(desc.device);
        assert_int_not_equal(wlk_renderer_create_vulkan(OR_NULL(game.world), SIZED(desc), OR_NULL(&game.renderer)),
                             WLK_OK);
        maps.normal = one_in(&dice, 2) ? maps.color : maps.normal;
        *ANY(&dice, uint32_t *, &maps.color.width, &maps.color.height, &maps.color.channels, &maps.normal.width) =
            seed % 100 == 0 ? 4 : ANY(&dice, uint32_t, 0, 8193, UINT32_MAX);
        maps.normal.texels = maps.color.texels;
        maps.tile_m = (float)fmin(often(2), 1e38);
        maps.own_color = (float)fmin(often(1), 1e38);
        maps.flags = often_whole(0);
        (void)wlk_ground_texture_create(SIZED(maps), &STAND_IN_ALLOCATOR, OR_NULL(&texture));
        wlk_ground_texture_destroy(texture);
        release_held();
    }
    assert_int_equal(stand_in.objects, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_succeeds_or_fails_cleanly),
        cmocka_unit_test(limits_are_named_before_the_memory_is_taken),
        cmocka_unit_test(a_renderer_and_a_texture_are_made_or_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, open_game, close_game);
}
