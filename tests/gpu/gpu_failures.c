// Mistakes are named, and cost nothing but their flush.
#include "rig.h"

static gpu_image *image(const char *name, gpu_format format, uint32_t depth, uint32_t usage) {
    return wlk_gpu_image(rig.scope, &(gpu_image_desc){name, format, 2, 2, depth, .usage = usage});
}

TEST(a_failed_flush_records_nothing_and_reports_the_first_cause) {
    begin_frame(true);
    gpu_image *fresh = image("fresh", GPU_RGBA8, 0, 0);
    add("sound", words("a"), 1, words("b"));
    add("unbound", NULL, 1, words("b"));
    image("later mistake", GPU_R8, 0, GPU_STORAGE);
    assert_refused(flush(), WLK_INVALID, "add.comp: \"source\" is not bound");
    assert_int_equal(rig.dispatches + rig.barriers, 0);

    // What was made before the failure still gets its layout and its zeros.
    assert_near(red_at(&wlk_shader_probe_comp, fresh, (float[4]){0}), 0.0, 0.0);
    assert_int_equal(fetch(words("b"))[0], 0);
}

TEST(a_resource_that_does_not_suit_its_declaration_is_named) {
    const int32_t level = 0;
    const struct {
        gpu_binding binding;
        const char *message;
    } cases[] = {
        {{"halving", .data = &level, .bytes = 2}, "\"halving\" has 2 bytes, and the shader declares 4"},
        {{"halving", .buffer = words("a")}, "\"halving\" must be a uniform block"},
        {{"fine", .buffer = words("a")}, "\"fine\" must be an image"},
        {{"fine", .image = image("cube", GPU_R8, 2, 0)}, "\"fine\" must be a 2-D image"},
        {{"fine", .image = image("whole", GPU_R32UI, 0, 0)}, "of real numbers"},
        {{"coarse", .image = image("fine", GPU_RGBA32F, 0, 0)}, "\"coarse\" lacks the usage GPU_STORAGE"},
        {{"coarse", .image = image("bytes", GPU_RGBA8, 0, GPU_STORAGE)}, "is rgba8, and the shader declares rgba32f"},
        {{"coarse", .image = image("coarse", GPU_RGBA32F, 0, GPU_STORAGE), .level = 1}, "has no mip level 1"},
    };
    begin_frame(false);
    wlk_gpu_block(rig.scope, "halving", &level, sizeof level);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wlk_gpu_dispatch(rig.scope,
                         &(gpu_dispatch){.pipeline = compute(&wlk_shader_halve_comp), .bindings = {cases[i].binding}});
        assert_refused(flush(), WLK_INVALID, cases[i].message);
    }
    wlk_gpu_block(rig.scope, "sum", (uint32_t[8]){0}, 8 * sizeof(uint32_t));
    words("source");
    words("target");
    wlk_gpu_dispatch(rig.scope, &(gpu_dispatch){.pipeline = compute(&wlk_shader_add_comp)});
    assert_refused(flush(), WLK_INVALID, "\"sum\" has 32 bytes, and the shader declares 36");
    end_frame();
}

TEST(impossible_resources_and_uploads_are_named) {
    assert_null(wlk_gpu_image(rig.scope, &(gpu_image_desc){"vast", GPU_R8, .width = 1u << 20, .height = 1}));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_TOO_LARGE, "\"vast\"");
    assert_null(wlk_gpu_image(rig.scope, &(gpu_image_desc){"deep", GPU_R8, 4, 4, .levels = 4}));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "4 mip levels");
    assert_null(wlk_gpu_buffer(rig.scope, "empty", 0));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "\"empty\"");
    assert_null(wlk_gpu_borrow(rig.scope, "absent", &(gpu_foreign_image){GPU_RGBA8, .width = 4, .height = 4}));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "\"absent\"");
    wlk_gpu_upload_buffer(words("small"), (uint32_t[WORDS + 1]){0}, (WORDS + 1) * sizeof(uint32_t));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "\"small\"");
    gpu_image *square = wlk_gpu_image(rig.scope, &(gpu_image_desc){"square", GPU_R8, .width = 4, .height = 4});
    wlk_gpu_upload_area(square, 0, (gpu_area){3, 0, 2, 2}, (uint8_t[4]){0});
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "2 by 2 at (3, 0)");
}

TEST(queued_commands_need_a_command_buffer) {
    need_vulkan();
    wlk_gpu_read_back(words("small"));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "commands is null");
    assert_ok(wlk_gpu_flush(rig.device, NULL));
}

static wlk_status whole_life(void) {
    wlk_status status = rig_create_device(&rig.device);
    if (status != WLK_OK) {
        return status;
    }
    rig.scope = wlk_gpu_scope(rig.device, NULL);
    begin_frame(true);
    wlk_gpu_upload_image(image("image", GPU_R8, 0, 0), 0, (uint8_t[4]){0});
    add("add", words("a"), 1, words("b"));
    wlk_gpu_read_back(words("b"));
    rig.dispatches = 0;
    status = flush();
    assert_int_equal(rig.dispatches, status == WLK_OK);
    assert_ok(rig.api->submit());
    assert_ok(rig.api->wait());
    wlk_gpu_destroy(rig.device);
    return status;
}

TEST(any_allocation_may_fail_with_no_leak) {
    wlk_gpu_destroy(rig.device);
    rig.allocations = 0;
    assert_ok(whole_life());
    const int needed = rig.allocations;
    for (int refused = 1; refused <= needed; refused++) {
        rig.allocations = 0;
        rig.refused_allocation = refused;
        assert_int_equal(whole_life(), WLK_OUT_OF_MEMORY);
        assert_int_equal(rig.live_allocations, 0);
    }
    rig.device = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_failed_flush_records_nothing_and_reports_the_first_cause),
        GPU_TEST(a_resource_that_does_not_suit_its_declaration_is_named),
        GPU_TEST(impossible_resources_and_uploads_are_named),
        GPU_TEST(queued_commands_need_a_command_buffer),
        GPU_TEST(any_allocation_may_fail_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
