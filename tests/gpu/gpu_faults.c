// Each allocation and each call of the driver fails in turn, in the life of a whole renderer.
#include "stand_in_game.h"

enum {
    MOST_NAMES = 512,
};

typedef struct shot {
    wlk_quality quality;
    uint32_t width, frame_flags, camera_flags;
    bool on_gpu;
} shot;

static const shot SHOTS[] = {
    {WLK_QUALITY_LOW, 64, WLK_FRAME_SETTLE, WLK_CAMERA_SHADER_INPUTS, false},
    {WLK_QUALITY_LOW, 64, WLK_FRAME_TIMED, WLK_CAMERA_SHADER_INPUTS, true},
    {WLK_QUALITY_MEDIUM, 96, WLK_FRAME_SETTLE, WLK_CAMERA_STILL, true},
    {WLK_QUALITY_MEDIUM, 96, 0, WLK_CAMERA_STILL, true},
};

static wlk_view *view;
static int life_chances;
static bool has_failed; // a call, in this frame

// Linked in place of the painters: see CMakeLists.txt.
void paint_nothing(void);
void paint_nothing(void) {}

static void expect(wlk_status status, uint64_t commands, bool met_fault, const char *call) {
    const bool of_driver = met_fault && strcmp(stand_in.failed, "allocate") != 0;
    const wlk_status wanted = stand_in.is_lost ? WLK_DEVICE_ERROR : WLK_OUT_OF_MEMORY;
    const bool may_pass = !of_driver || (!stand_in.is_lost && strcmp(stand_in.failed, "GetQueryPoolResults") == 0);
    const bool is_right = status == WLK_OK ? may_pass : (met_fault ? status == wanted : has_failed);
    if (!is_right || stand_in.complaint[0] || (status && (stand_in.commands != commands || !wlk_error_message()[0]))) {
        fail_msg("chance %d, %s: %s gave %d, \"%s\"; %s", stand_in.failing, stand_in.failed ? stand_in.failed : "none",
                 call, status, wlk_error_message(), stand_in.complaint);
    }
    has_failed |= status != WLK_OK;
}

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const stand_in_state before = stand_in;                                                                        \
        (void)wlk_fail(WLK_OK, "%s", "");                                                                              \
        stand_in.is_armed = true;                                                                                      \
        const wlk_status tried = call;                                                                                 \
        stand_in.is_armed = false;                                                                                     \
        expect(tried, before.commands, stand_in.failed && !before.failed, #call);                                      \
    } while (0)

static wlk_status draw_shelter(wlk_point center) {
    wlk_camera camera;
    const wlk_status status = wlk_renderer_shelter_camera(game.renderer, center, 40, 50, 32, &camera);
    return status ? status : wlk_renderer_draw_shelter(game.renderer, &camera, &game.depth, COMMANDS);
}

// Like a careless game, it goes on after a failure.
static void draw_view(const shot *now, wlk_point eye) {
    wlk_camera camera;
    wlk_light light = {.size = sizeof light};
    const wlk_materials materials = {sizeof materials, .normals = &game.normals};
    assert_ok(wlk_camera_look(&camera, eye, 0, -5, 90, now->width, 48));
    camera.flags = now->camera_flags;
    TRY(wlk_view_begin(view, &camera, COMMANDS));
    TRY(wlk_renderer_light(game.renderer, &light));
    TRY(wlk_view_ground(view, &game.color, &game.depth, COMMANDS));
    TRY(wlk_view_surfaces(view, &game.color, &game.depth, &materials, COMMANDS));
    TRY(wlk_view_water(view, &game.color, &game.depth, COMMANDS));
    TRY(wlk_view_sky(view, &game.color, &game.depth, COMMANDS));
    for (uint32_t i = 0; i < INPUT_KINDS && camera.flags & WLK_CAMERA_SHADER_INPUTS; i++) {
        TRY(use_inputs(view, i, WHOLE_INPUTS_BYTES));
    }
    TRY(wlk_view_precipitation(view, &game.color, COMMANDS));
    TRY(wlk_view_lens(view, &game.color, COMMANDS));
    TRY(wlk_view_overlay(view, &game.color, COMMANDS));
    TRY(wlk_view_finish(view, &game.color, &game.display, COMMANDS));
    TRY(wlk_view_motion(view, &game.motion, COMMANDS));
    TRY(wlk_view_layer(view, WLK_LAYER_WETNESS, &game.linear, COMMANDS));
}

static void draw_frame(const shot *now) {
    luck l = {{3}, 0};
    has_failed = false;
    if (!game.renderer) {
        TRY(create_renderer());
        TRY(wlk_renderer_set_ground_texture(game.renderer, WLK_GROUND_LAYER_ROCK, game.texture));
    }
    TRY(view ? WLK_OK : wlk_view_create(game.renderer, &view));
    TRY(wlk_renderer_set_executor(game.renderer, now->on_gpu ? WLK_EXECUTOR_GPU : WLK_EXECUTOR_CPU));
    stir(game.world, &l, game.contact);
    (void)wlk_world_strike(game.world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, {0, -300}, 1});
    assert_ok(wlk_world_advance(game.world, 2.0 / WLK_TICKS_PER_SECOND));
    wlk_frame frame = next_frame();
    const wlk_lamp lamp = {sizeof lamp, {900, 900, 900}, frame.focus, .radius = 1};
    frame.quality = now->quality;
    frame.flags = now->frame_flags;
    frame.lamps = &lamp;
    frame.lamp_count = 1;
    TRY(wlk_renderer_prepare(game.renderer, &frame, COMMANDS));
    TRY(draw_shelter(frame.focus));
    draw_view(now, frame.focus);
}

static void close_renderer(void) {
    wlk_view_destroy(view);
    view = NULL;
    destroy_renderer();
}

// What each shot leaves in its images and buffers, when nothing fails.
static const char *sound_names[COUNT_OF(SHOTS)][MOST_NAMES];
static size_t sound_counts[COUNT_OF(SHOTS)];

static void assert_nothing_is_missing(size_t index) {
    const char *names[MOST_NAMES];
    const size_t count = stand_in_filled(names, MOST_NAMES);
    for (size_t i = 0; i < sound_counts[index]; i++) {
        size_t at = 0;
        while (at < count && strcmp(names[at], sound_names[index][i]) != 0) {
            at++;
        }
        const char *name = sound_names[index][i];
        if (at == count && !strstr(name, "flash") && !strstr(name, "bolt")) { // which come and go
            fail_msg("chance %d, %s: \"%s\" is not filled again", stand_in.failing, stand_in.failed, name);
        }
    }
}

static void arm(int failing, VkResult failure) {
    stand_in.chances = 0;
    stand_in.failing = failing;
    stand_in.failure = failure;
    stand_in.failed = NULL;
    stand_in.is_lost = has_failed = false;
}

// Returns how many chances there were.
static int live(int failing, VkResult failure) {
    size_t index = 0;
    for (arm(failing, failure); index < COUNT_OF(SHOTS) && !stand_in.failed; index++) {
        draw_frame(&SHOTS[index]);
    }
    if (stand_in.is_lost && game.renderer) {
        const wlk_frame frame = next_frame();
        assert_refused(wlk_renderer_prepare(game.renderer, &frame, COMMANDS), WLK_DEVICE_ERROR, "lost");
    } else if (stand_in.failed && !stand_in.is_lost && game.renderer) {
        for (int i = 0; i < 2; i++) { // some images take turns
            draw_frame(&SHOTS[index - 1]);
            assert_false(has_failed);
        }
        assert_nothing_is_missing(index - 1);
    }
    close_renderer();
    return stand_in.chances;
}

// The program's arguments, the first chance and a stride, let several processes share all the chances. A third names a
// test.
static int first_chance, chosen_stride;

static void fail_in_turn(VkResult failure, int stride) {
    int tried = 0;
    stride = chosen_stride > 0 ? chosen_stride : (stride / effort() | 1);
    for (int failing = first_chance > 0 ? first_chance : stride / 2 + 1; failing <= life_chances; failing += stride) {
        live(failing, failure);
        tried++;
    }
    print_message("tried %d of %d chances\n", tried, life_chances);
}

TEST(anything_may_run_out_of_memory_and_the_next_frame_is_whole) {
    fail_in_turn(VK_ERROR_OUT_OF_DEVICE_MEMORY, 601);
}

TEST(any_call_may_find_the_device_lost) {
    fail_in_turn(VK_ERROR_DEVICE_LOST, 1001);
}

// A frame after a failure bakes much anew, so many views share one.
TEST(every_step_of_a_new_view_may_fail) {
    arm(0, VK_SUCCESS);
    draw_frame(&SHOTS[0]);
    int failing = 0;
    do {
        wlk_view_destroy(view);
        view = NULL;
        arm(++failing, VK_ERROR_OUT_OF_HOST_MEMORY);
        TRY(wlk_view_create(game.renderer, &view));
        draw_view(&SHOTS[0], on_ground(game.world, 0, 2, 0));
    } while (stand_in.failed);
    arm(0, VK_SUCCESS);
    draw_frame(&SHOTS[0]);
    close_renderer();
    print_message("tried %d chances\n", failing - 1);
}

static int open_sound_game(void **state) {
    open_game(state);
    for (size_t index = 0; index < COUNT_OF(SHOTS); index++) {
        for (int i = 0; i < FRAMES_IN_FLIGHT + 2; i++) { // until what the last shot left has gone
            draw_frame(&SHOTS[index]);
        }
        sound_counts[index] = stand_in_filled(sound_names[index], MOST_NAMES);
    }
    close_renderer();
    life_chances = live(0, VK_SUCCESS);
    return 0;
}

TEST(no_weather_quality_or_executor_makes_a_frame_compile) {
    arm(0, VK_SUCCESS);
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        assert_ok(create_renderer());
        assert_ok(wlk_renderer_set_executor(game.renderer, on_gpu ? WLK_EXECUTOR_GPU : WLK_EXECUTOR_CPU));
        const int compiled = stand_in.pipelines;
        assert_true(compiled > 0);
        for (uint32_t i = 0; wlk_preset_name(NULL, i); i++) {
            assert_ok(wlk_world_set(game.world, "weather.preset", wlk_preset_name(NULL, i)));
            assert_ok(wlk_world_set_time(game.world, (wlk_time)i * 5 * 3600 * WLK_SECOND));
            shot now = SHOTS[i % COUNT_OF(SHOTS)];
            now.quality = (wlk_quality)(WLK_QUALITY_LOW + i % WLK_QUALITY_REFERENCE);
            now.on_gpu = on_gpu;
            draw_frame(&now);
        }
        assert_int_equal(stand_in.pipelines, compiled);
        close_renderer();
    }
}

int main(int count, char **words) {
    first_chance = count > 2 ? (int)strtol(words[1], NULL, 10) : 0;
    chosen_stride = count > 2 ? (int)strtol(words[2], NULL, 10) : 0;
    if (count > 3) {
        cmocka_set_test_filter(words[3]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anything_may_run_out_of_memory_and_the_next_frame_is_whole),
        cmocka_unit_test(any_call_may_find_the_device_lost),
        cmocka_unit_test(every_step_of_a_new_view_may_fail),
        cmocka_unit_test(no_weather_quality_or_executor_makes_a_frame_compile),
    };
    return cmocka_run_group_tests(tests, open_sound_game, close_game);
}
