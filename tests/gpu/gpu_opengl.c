// What only OpenGL has: the host's state, its textures, and barriers by kind of use.
#include "rig_opengl.h"

static gpu_image *borrow(const char *name, const wlk_image *image, gpu_format format) {
    return wlk_gpu_borrow(rig.scope, name,
                          &(gpu_foreign_image){format, image->width, image->height, .handle = image->handle});
}

static float red_of(gpu_image *image, float u, float v) {
    return red_at(&wlk_shader_probe_comp, image, (float[]){u, v, 0.0f, 0.0f});
}

// Uses every kind of command and binding, and checks what comes of each.
static void work_and_check(const wlk_image *color, const wlk_image *depth, const state_record *host_state) {
    const uint16_t halves[] = {0, 0, 0, 0, 0, 0, 0, 0x3C00}; // the last is 1
    gpu_image *volume = wlk_gpu_image(rig.scope, &(gpu_image_desc){"volume", GPU_R16F, 2, 2, .depth = 2});
    gpu_image *halved = wlk_gpu_image(rig.scope, &(gpu_image_desc){"halved", GPU_RGBA32F, 2, 2, .usage = GPU_STORAGE});
    gpu_buffer *corners = words("corners");
    assert_state_is(host_state);

    begin_frame(true);
    const gpu_draw quad = {.color = borrow("color", color, GPU_RGBA16F),
                           .depth = borrow("depth", depth, GPU_DEPTH32F),
                           .indices = corners,
                           .clear_color = true};
    assert_state_is(host_state);
    wlk_gpu_upload_image(volume, 0, halves);
    draw_sheet(quad, true, 0.25f, 2.0f);
    halve(quad.depth, 0, halved, 0);
    wlk_gpu_upload_buffer(words("counts"), (uint32_t[]){1, 1, 1}, 3 * sizeof(uint32_t));
    wlk_gpu_block(rig.scope, "sum", (uint32_t[9]){[8] = 7}, 9 * sizeof(uint32_t));
    words("source");
    words("target");
    wlk_gpu_dispatch(rig.scope,
                     &(gpu_dispatch){.pipeline = compute(&wlk_shader_add_comp), .indirect = words("counts")});
    assert_ok(flush());
    assert_state_is(host_state);

    assert_int_equal(fetch(words("target"))[0], 7);
    assert_true(wlk_gpu_timing(rig.device, 0, &(gpu_timing){0}));
    assert_near(red_at(&wlk_shader_volume_comp, volume, (float[]){1.0f, 1.0f, 1.0f, 0.0f}), 1.0, 0.0);
    assert_near(red_of(borrow("color", color, GPU_RGBA16F), 0.5f, 0.0f), 2.0, 0.0);
    assert_near(red_of(borrow("color", color, GPU_RGBA16F), 0.5f, 1.0f), 0.0, 0.0);
    assert_near(red_of(halved, 0.5f, 0.0f), 0.25, 1e-6);
    assert_near(red_of(halved, 0.5f, 1.0f), 0.0, 0.0);
    end_frame();
    assert_state_is(host_state);
}

static void work_in(bool hostile) {
    static state_record host_state;
    wlk_image color = {0};
    wlk_image depth = {0};
    assert_ok(context_fit_image(&rig_context, &color, WLK_FORMAT_RGBA16F, 4, 4));
    assert_ok(context_fit_image(&rig_context, &depth, WLK_FORMAT_DEPTH32F, 4, 4));
    context_clear(&rig_context, &color, 5.0f);
    if (hostile) {
        set_hostile_state();
    }
    record_state(&host_state);
    work_and_check(&color, &depth, &host_state);
    wlk_gpu_destroy(rig.device);
    assert_ok(rig_create_device(&rig.device));
    assert_state_is(&host_state);
}

TEST(the_default_state_is_left_as_it_was) {
    work_in(false);
}

TEST(hostile_state_changes_no_result_and_is_left_as_it_was) {
    work_in(true);
}

static void assert_borrowing_fails(wlk_image image, gpu_format format, const char *naming) {
    add("dropped", words("a"), 1, words("b"));
    assert_null(borrow("color", &image, format));
    assert_refused(flush(), WLK_INVALID, naming);
    assert_int_equal(rig.dispatches, 0);
}

TEST(a_texture_that_is_not_as_stated_is_named_and_nothing_runs) {
    wlk_image image = {0};
    assert_ok(context_fit_image(&rig_context, &image, WLK_FORMAT_RGBA8, 4, 2));
    begin_frame(false);
    assert_borrowing_fails(image, GPU_RGBA16F, "is said to be rgba16f");
    assert_borrowing_fails((wlk_image){.width = 4, .height = 3, .handle = image.handle}, GPU_RGBA8, "is 4 x 2");
    assert_borrowing_fails((wlk_image){.width = 4, .height = 2, .handle = 999}, GPU_RGBA8, "999 does not exist");

    GLuint texture = 0;
    rig_context.gl.GenTextures(1, &texture);
    rig_context.gl.BindTexture(GL_TEXTURE_2D, texture);
    GL(TEXIMAGE2D, TexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    image.handle = texture;
    assert_borrowing_fails(image, GPU_RGBA8, "is incomplete");
    GL(TEXPARAMETERI, TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    assert_non_null(borrow("color", &image, GPU_RGBA8));
    end_frame();
}

// A software driver runs commands in order anyway, so only the bits can show this.
TEST(a_barrier_names_the_use_that_follows_a_store) {
    begin_frame(false);
    add("write", words("a"), 1, words("b"));
    wlk_gpu_read_back(words("b"));
    assert_ok(flush());
    assert_int_equal(rig_barrier_bits, GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    add("read", words("b"), 1, words("a"));
    end_frame();
    assert_int_equal(rig_barrier_bits,
                     GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

TEST(debug_output_fails_the_frame_that_caused_it) {
    begin_frame(false);
    rig_context.gl.Enable(GL_RGBA8);
    assert_refused(context_submit(&rig_context), WLK_DEVICE_ERROR, "OpenGL debug output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_default_state_is_left_as_it_was),
        GPU_TEST(hostile_state_changes_no_result_and_is_left_as_it_was),
        GPU_TEST(a_texture_that_is_not_as_stated_is_named_and_nothing_runs),
        GPU_TEST(a_barrier_names_the_use_that_follows_a_store),
        GPU_TEST(debug_output_fails_the_frame_that_caused_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
