// From a host's maps to a texture, with no GPU.
#include "textures/swatch.h"

#include "render/textures/texture.h"

static swatch color, other;

// From 0 to 1.
static double channel(const wlk_ground_texture *texture, int x, int y, plane_name name) {
    const uint32_t texel = texture->texels[(2 * y + (int)name / 4) * TEXTURE_SIDE + x];
    return (texel >> 8 * (name % 4) & 255) / 255.0;
}

static double column_mean(const wlk_ground_texture *texture, int first_x, int end_x) {
    double sum = 0;
    for (int i = 0; i < (end_x - first_x) * TEXTURE_SIDE; i++) {
        sum += channel(texture, first_x + i / TEXTURE_SIDE, i % TEXTURE_SIDE, PLANE_GREEN);
    }
    return sum / ((end_x - first_x) * TEXTURE_SIDE);
}

static void refuses(wlk_ground_maps maps, const char *naming) {
    wlk_ground_texture *texture = NULL;
    maps.size = sizeof maps;
    assert_refused(wlk_ground_texture_create(&maps, NULL, &texture), WLK_INVALID, naming);
    assert_null(texture);
}

static void wrong_maps_are_named(__attribute__((unused)) void **state) {
    const wlk_ground_map brown = even_map(&color, 120, 90, 60);
    const wlk_ground_map narrow = {brown.texels, 32, SWATCH_SIDE, 3, 0};
    const wlk_ground_map grey = {brown.texels, SWATCH_SIDE, SWATCH_SIDE, 1, 0};
    refuses((wlk_ground_maps){.height = brown}, "color map has no texels");
    refuses((wlk_ground_maps){.color = {brown.texels, 2, 2, 3, 0}}, "2 by 2");
    refuses((wlk_ground_maps){.color = brown, .height = narrow}, "height map is 32 by 64");
    refuses((wlk_ground_maps){.color = brown, .normal = grey}, "normal map has 1 channels");
    refuses((wlk_ground_maps){.color = brown, .normal = brown}, "120,90,60");
    refuses((wlk_ground_maps){.color = brown, .packed = brown, .roughness = grey}, "not both");
    refuses((wlk_ground_maps){.color = brown, .tile_m = NAN}, "tile_m");
    refuses((wlk_ground_maps){.color = brown, .own_color = 2}, "own_color");
    refuses((wlk_ground_maps){.color = brown, .flags = 8}, "flags");
}

static double stripes(int x, __attribute__((unused)) int y) {
    return x / 4 % 2 ? 255 : 0;
}

static void light_is_averaged_and_packed_channels_are_found(__attribute__((unused)) void **state) {
    wlk_ground_texture *texture =
        texture_of((wlk_ground_maps){.color = grey_map(&color, stripes), .packed = even_map(&other, 51, 204, 0)});
    assert_near(texture->mean_color.y, 0.5, 1e-3);
    assert_near(channel(texture, 5, 9, PLANE_OCCLUSION), 0.2, 1e-3);
    assert_near(channel(texture, 5, 9, PLANE_ROUGHNESS), 0.8, 1e-3);
    wlk_ground_texture_destroy(texture);
}

static double pit(int x, int y) {
    return fmin(40 + 50 * hypot(x - 31.5, y - 31.5), 200);
}

static void a_dark_spot_is_taken_for_a_pit(__attribute__((unused)) void **state) {
    wlk_ground_texture *texture = texture_of((wlk_ground_maps){.color = grey_map(&color, pit)});
    assert_true(channel(texture, 512, 512, PLANE_HEIGHT) < channel(texture, 100, 100, PLANE_HEIGHT) - 0.3);
    assert_true(channel(texture, 466, 512, PLANE_RIGHT) > 0.55 && channel(texture, 558, 512, PLANE_RIGHT) < 0.45);
    assert_true(channel(texture, 512, 466, PLANE_DOWN) > 0.55 && channel(texture, 512, 558, PLANE_DOWN) < 0.45);
    assert_true(channel(texture, 474, 512, PLANE_OCCLUSION) < channel(texture, 100, 100, PLANE_OCCLUSION));
    assert_near(channel(texture, 512, 512, PLANE_ROUGHNESS), 1, 0.02);
    assert_near(channel(texture, 100, 100, PLANE_ROUGHNESS), 0.95, 0.02);
    wlk_ground_texture_destroy(texture);
}

static double lit_from_the_right(int x, int y) {
    return (60 + 2 * x) * (y % 2 ? 1.2 : 0.8);
}

static void a_photograph_loses_its_light_and_its_seam(__attribute__((unused)) void **state) {
    const wlk_ground_map photograph = grey_map(&color, lit_from_the_right);
    wlk_ground_texture *raw = texture_of((wlk_ground_maps){.color = photograph});
    wlk_ground_texture *even = texture_of((wlk_ground_maps){.flags = WLK_MAPS_DELIGHT, .color = photograph});
    wlk_ground_texture *tiled = texture_of((wlk_ground_maps){.flags = WLK_MAPS_MAKE_TILE, .color = photograph});
    assert_true(column_mean(raw, 700, 900) > 1.7 * column_mean(raw, 100, 300));
    assert_near(column_mean(even, 700, 900) / column_mean(even, 100, 300), 1, 0.03);
    assert_true(channel(even, 500, 24, PLANE_GREEN) > 1.2 * channel(even, 500, 40, PLANE_GREEN));
    assert_true(column_mean(raw, 1023, 1024) > 2 * column_mean(raw, 0, 1));
    assert_near(column_mean(tiled, 1023, 1024), column_mean(tiled, 0, 1), 0.005);
    wlk_ground_texture_destroy(raw);
    wlk_ground_texture_destroy(even);
    wlk_ground_texture_destroy(tiled);
}

TEST(colour_is_read_as_srgb_and_the_other_maps_as_they_are) {
    const wlk_ground_map grey = even_map(&other, 102, 102, 102);
    wlk_ground_texture *texture = texture_of((wlk_ground_maps){
        .color = even_map(&color, 188, 128, 10), .height = grey, .roughness = grey, .occlusion = grey});
    assert_near(texture->mean_color.x, 0.5029, 1e-3);
    assert_near(texture->mean_color.y, 0.2159, 1e-3);
    assert_near(texture->mean_color.z, 0.0030, 1e-4);
    assert_near(channel(texture, 5, 9, PLANE_HEIGHT), 0.4, 1e-3);
    assert_near(channel(texture, 5, 9, PLANE_ROUGHNESS), 0.4, 1e-3);
    assert_near(channel(texture, 5, 9, PLANE_OCCLUSION), 0.4, 1e-3);
    wlk_ground_texture_destroy(texture);
}

TEST(green_in_a_normal_map_is_up_unless_it_is_flagged_as_down) {
    wlk_ground_maps maps = {.color = even_map(&color, 120, 90, 60), .normal = even_map(&other, 102, 153, 245)};
    for (int down = 0; down < 2; down++) {
        maps.flags = down ? WLK_MAPS_NORMAL_Y_DOWN : 0;
        wlk_ground_texture *texture = texture_of(maps);
        assert_near(channel(texture, 5, 9, PLANE_RIGHT), 0.4, 0.005);
        assert_near(channel(texture, 5, 9, PLANE_DOWN), down ? 0.6 : 0.4, 0.005);
        wlk_ground_texture_destroy(texture);
    }
}

TEST(an_oblong_picture_keeps_its_proportions) {
    wlk_ground_map wide = even_map(&color, 120, 90, 60);
    wide.height /= 4;
    wlk_ground_texture *texture = texture_of((wlk_ground_maps){.color = wide, .tile_m = 6});
    assert_near(texture->tile_m.x, 6, 0);
    assert_near(texture->tile_m.y, 1.5, 0);
    wlk_ground_texture_destroy(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_maps_are_named),
        cmocka_unit_test(light_is_averaged_and_packed_channels_are_found),
        cmocka_unit_test(a_dark_spot_is_taken_for_a_pit),
        cmocka_unit_test(a_photograph_loses_its_light_and_its_seam),
        cmocka_unit_test(colour_is_read_as_srgb_and_the_other_maps_as_they_are),
        cmocka_unit_test(green_in_a_normal_map_is_up_unless_it_is_flagged_as_down),
        cmocka_unit_test(an_oblong_picture_keeps_its_proportions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
