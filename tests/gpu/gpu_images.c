// Images: sampling, mip levels, drawing, and the host's own.
#include "rig.h"

#define GENERAL VK_IMAGE_LAYOUT_GENERAL

static float red_of(gpu_image *image, float u, float v, float level) {
    return red_at(&wlk_shader_probe_comp, image, (float[]){u, v, 0.0f, level});
}

static gpu_image *two_texels(const char *name, const uint8_t texels[2]) {
    gpu_image *image = wlk_gpu_image(rig.scope, &(gpu_image_desc){name, GPU_R8, .width = 2, .height = 1});
    if (texels) {
        wlk_gpu_upload_image(image, 0, texels);
    }
    return image;
}

TEST(an_image_keeps_its_texels_until_its_description_changes) {
    begin_frame(false);
    gpu_image *image = two_texels("ramp", (uint8_t[]){51, 255});
    assert_ptr_equal(two_texels("ramp", NULL), image);
    assert_near(red_of(image, 0.5f, 0.5f, 0.0f), 0.6, 0.01);
    image = wlk_gpu_image(rig.scope, &(gpu_image_desc){"ramp", GPU_R8, .width = 3, .height = 1});
    assert_near(red_of(image, 0.5f, 0.5f, 0.0f), 0.0, 0.0);
}

TEST(an_alias_moves_and_ends_with_its_image) {
    begin_frame(false);
    wlk_gpu_alias(rig.scope, "probed", two_texels("older", (uint8_t[]){51, 51}));
    assert_near(red_of(NULL, 0.5f, 0.5f, 0.0f), 0.2, 0.01);
    wlk_gpu_alias(rig.scope, "probed", two_texels("newer", (uint8_t[]){255, 255}));
    assert_near(red_of(NULL, 0.5f, 0.5f, 0.0f), 1.0, 0.01);

    wlk_gpu_image(rig.scope, &(gpu_image_desc){"newer", GPU_R8, .width = 3, .height = 1});
    wlk_gpu_block(rig.scope, "where", (float[4]){0}, 4 * sizeof(float));
    wlk_gpu_dispatch(rig.scope, &(gpu_dispatch){.pipeline = compute(&wlk_shader_probe_comp)});
    assert_refused(flush(), WLK_INVALID, "\"probed\" is not bound");
}

TEST(a_volume_wraps_along_the_axes_that_it_is_told_to) {
    // Beyond the far corner: the first texel along an axis that repeats, and the last along one that does not.
    const uint8_t texels[8] = {10, 20, 30, 40, 50, 60, 70, 80};
    const float beyond[4] = {1.25f, 1.25f, 1.25f, 0.0f};
    const double wanted[] = {[GPU_CLAMP] = 80, [GPU_REPEAT] = 10, [GPU_REPEAT_XY] = 50};
    begin_frame(false);
    for (size_t wrap = 0; wrap < COUNT_OF(wanted); wrap++) {
        gpu_image *cube = wlk_gpu_image(rig.scope, &(gpu_image_desc){"cube", GPU_R8, 2, 2, 2, .wrap = (gpu_wrap)wrap});
        wlk_gpu_upload_image(cube, 0, texels);
        assert_near(255.0f * red_at(&wlk_shader_volume_comp, cube, beyond), wanted[wrap], 0.5);
    }
}

TEST(mip_levels_are_written_one_from_another_or_uploaded) {
    float texels[16][4] = {{0}};
    for (int i = 0; i < 16; i++) {
        texels[i][0] = (float)i;
    }
    const gpu_image_desc desc = {"pyramid", GPU_RGBA32F, 4, 4, .levels = 3, .usage = GPU_STORAGE};
    gpu_image *pyramid = wlk_gpu_image(rig.scope, &desc);
    begin_frame(false);
    wlk_gpu_upload_image(pyramid, 0, texels);
    halve(pyramid, 0, pyramid, 1);
    halve(pyramid, 1, pyramid, 2);
    assert_near(red_of(pyramid, 0.25f, 0.25f, 1.0f), (0 + 1 + 4 + 5) / 4.0, 1e-5);
    assert_near(red_of(pyramid, 0.5f, 0.5f, 2.0f), 7.5, 1e-5);
    wlk_gpu_upload_image(pyramid, 2, texels[3]);
    assert_near(red_of(pyramid, 0.5f, 0.5f, 2.0f), 3.0, 1e-5);
}

TEST(a_draw_starts_at_row_zero_and_keeps_the_nearer_surface) {
    gpu_image *color = wlk_gpu_image(rig.scope, &(gpu_image_desc){"color", GPU_RGBA16F, 8, 8, .usage = GPU_ATTACHMENT});
    gpu_image *depth =
        wlk_gpu_image(rig.scope, &(gpu_image_desc){"depth", GPU_DEPTH32F, 8, 8, .usage = GPU_ATTACHMENT});
    const gpu_draw quad = {.color = color, .depth = depth, .indices = words("corners")};
    begin_frame(false);
    draw_sheet(quad, true, 0.5f, 2.0f);
    draw_sheet(quad, true, 0.25f, 3.0f);
    assert_near(red_of(color, 1.0f, 0.25f, 0.0f), 2.0, 0.0);
    assert_near(red_of(color, 1.0f, 0.75f, 0.0f), 0.0, 0.0);
    assert_near(red_of(depth, 1.0f, 0.25f, 0.0f), 0.5, 1e-6);

    draw_sheet((gpu_draw){.color = color, .depth = depth, .clear_color = true}, false, 0.25f, 4.0f);
    assert_near(red_of(color, 0.0f, 0.0f, 0.0f), 4.0, 0.0);
    assert_near(red_of(color, 1.0f, 0.25f, 0.0f), 0.0, 0.0);
}

TEST(a_draw_and_its_clear_keep_to_the_viewport) {
    gpu_image *color = wlk_gpu_image(rig.scope, &(gpu_image_desc){"color", GPU_RGBA16F, 8, 8, .usage = GPU_ATTACHMENT});
    gpu_image *depth =
        wlk_gpu_image(rig.scope, &(gpu_image_desc){"depth", GPU_DEPTH32F, 9, 12, .usage = GPU_ATTACHMENT});
    gpu_draw quad = {.color = color, .depth = depth, .indices = words("corners")};
    begin_frame(false);
    draw_sheet(quad, true, 0.25f, 2.0f); // rows 0 to 3
    quad = (gpu_draw){
        .color = color, .depth = depth, .indices = quad.indices, .viewport = {4, 1, 4, 4}, .clear_color = true};
    draw_sheet(quad, true, 0.5f, 3.0f);
    const double wanted[] = {2.0, 3.0, 3.0, 0.0};
    for (int row = 0; row < 4; row++) {
        assert_near(red_of(color, 1.0f, ((float)row + 0.5f) / 8.0f, 0.0f), wanted[row], 0.0);
        assert_near(red_of(color, 0.0f, ((float)row + 0.5f) / 8.0f, 0.0f), 2.0, 0.0);
    }
    quad.viewport[0] = 5;
    draw_sheet(quad, true, 0.5f, 3.0f);
    assert_refused(flush(), WLK_INVALID, "\"color\" does not hold");
}

static float red_towards(gpu_image *cube, float x, float y, float z, float level) {
    return 255.0f * red_at(&wlk_shader_faces_comp, cube, (float[]){x, y, z, level});
}

TEST(a_cube_is_uploaded_stored_to_and_filtered_across_its_edges) {
    const uint8_t faces[6][4] = {{10}, {20}, {30}, {40}, {50}, {60}};
    const gpu_image_desc desc = {"cube", GPU_RGBA8, 2, 2, .levels = 2, .usage = GPU_STORAGE, .cube = true};
    gpu_image *cube = wlk_gpu_image(rig.scope, &desc);
    begin_frame(false);
    wlk_gpu_upload_image(cube, 1, faces);
    wlk_gpu_dispatch(rig.scope,
                     &(gpu_dispatch){.pipeline = compute(&wlk_shader_number_faces_comp), .threads = {2, 2, 6}});
    assert_near(red_towards(cube, -1.0f, 0.0f, 0.0f, 1.0f), 20.0, 0.5);
    assert_near(red_towards(cube, 0.0f, 0.0f, -1.0f, 1.0f), 60.0, 0.5);
    assert_near(red_towards(cube, 0.0f, -1.0f, 0.0f, 0.0f), 3 * 40.0, 0.5);
    assert_near(red_towards(cube, 1.0f, 0.0f, 0.999f, 0.0f), (0 + 4) * 40.0 / 2.0, 2.0);
    assert_int_not_equal(wlk_gpu_export(rig.scope, "cube").sampler, 0);
    assert_int_equal(wlk_gpu_export(rig.scope, "found").handle, 0);
}

static gpu_image *borrow(const char *name, const graphics_image *image, gpu_format format, VkImageLayout before,
                         VkImageLayout after) {
    const wlk_image *lent = &image->lent;
    return wlk_gpu_borrow(
        rig.scope, name,
        &(gpu_foreign_image){format, lent->width, lent->height, lent->handle, lent->view, before, after, 0, 0});
}

TEST(borrowed_images_are_drawn_sampled_stored_and_left_in_the_stated_layouts) {
    need_vulkan();
    const VkImageLayout attached = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const VkImageLayout sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    graphics_image color = {0};
    graphics_image depth = {0};
    graphics_image output = {0};
    assert_ok(graphics_fit_image(&rig.gpu, &color, WLK_FORMAT_RGBA16F, 4, 4));
    assert_ok(graphics_fit_image(&rig.gpu, &depth, WLK_FORMAT_DEPTH32F, 4, 4));
    assert_ok(graphics_fit_image(&rig.gpu, &output, WLK_FORMAT_RGBA32F, 2, 2));
    begin_frame(false);
    graphics_clear(&rig.gpu, &depth, 1.0f);
    const gpu_draw quad = {.color = borrow("color", &color, GPU_RGBA16F, VK_IMAGE_LAYOUT_UNDEFINED, sampled),
                           .depth = borrow("depth", &depth, GPU_DEPTH32F, GENERAL, attached),
                           .indices = words("corners")};
    draw_sheet(quad, false, 0.25f, 2.0f);
    assert_ok(flush());
    halve(borrow("depth", &depth, GPU_DEPTH32F, attached, GENERAL), 0,
          borrow("output", &output, GPU_RGBA32F, GENERAL, GENERAL), 0);
    assert_near(red_of(borrow("color", &color, GPU_RGBA16F, sampled, GENERAL), 0.5f, 0.0f, 0.0f), 2.0, 0.0);
    end_frame();

    float texels[2][2][4];
    assert_ok(graphics_read(&rig.gpu, &output, texels));
    assert_near(texels[0][1][0], 0.25, 1e-6);
    assert_near(texels[1][1][0], 1.0, 1e-6);
    graphics_free_image(&rig.gpu, &color);
    graphics_free_image(&rig.gpu, &depth);
    graphics_free_image(&rig.gpu, &output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_image_keeps_its_texels_until_its_description_changes),
        GPU_TEST(an_alias_moves_and_ends_with_its_image),
        GPU_TEST(a_volume_wraps_along_the_axes_that_it_is_told_to),
        GPU_TEST(mip_levels_are_written_one_from_another_or_uploaded),
        GPU_TEST(a_draw_starts_at_row_zero_and_keeps_the_nearer_surface),
        GPU_TEST(a_draw_and_its_clear_keep_to_the_viewport),
        GPU_TEST(a_cube_is_uploaded_stored_to_and_filtered_across_its_edges),
        GPU_TEST(borrowed_images_are_drawn_sampled_stored_and_left_in_the_stated_layouts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
