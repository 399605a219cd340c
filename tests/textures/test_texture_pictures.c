// A host's maps on level ground, seen from above.
#include "textures/swatch.h"

#include "render/land_lab.h"

enum {
    SIDE = 48,
    PIXELS = SIDE * SIDE
};

static const picture_options OPTIONS = {SIDE, SIDE, .quality = WLK_QUALITY_LOW, .passes = 1, .ortho_m = 12};
static const picture_pose POSE = {.eye = {0, 30, 0}, .pitch_deg = -90, .fov_deg = 40};

static float plain[PIXELS][4], pixels[PIXELS][4];
static swatch color, normal;

static int set_up(__attribute__((unused)) void **state) {
    land_lab_open(NULL, SETTINGS("place.elevation_m", "0", "clock.start", "2026-03-20T11:40Z"));
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, plain));
    return 0;
}

static void lay(const wlk_ground_texture *texture) {
    for (wlk_ground_layer layer = WLK_GROUND_LAYER_ROCK; layer <= WLK_GROUND_LAYER_TURF; layer++) {
        assert_ok(wlk_renderer_set_ground_texture(host_renderer(painter_host(lab.painter)), layer, texture));
    }
}

static void draw_with(wlk_ground_maps maps) {
    wlk_ground_texture *texture = texture_of(maps);
    lay(texture);
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, pixels));
    lay(NULL);
    wlk_ground_texture_destroy(texture);
}

static double gain_at(int pixel, int channel) {
    return (double)(pixels[pixel][channel] / plain[pixel][channel]);
}

static double mean_gain(int channel) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += gain_at(i, channel);
    }
    return sum / PIXELS;
}

// Of the gain, between pixels so many columns apart.
static double likeness(int apart) {
    const double mean = mean_gain(1);
    double product = 0;
    double square = 0;
    for (int i = 0; i < PIXELS; i++) {
        if (i % SIDE + apart < SIDE) {
            product += (gain_at(i, 1) - mean) * (gain_at(i + apart, 1) - mean);
            square += (gain_at(i, 1) - mean) * (gain_at(i, 1) - mean);
        }
    }
    assert_true(square > 0.01 * PIXELS);
    return product / square;
}

static double chequer(int x, int y) {
    return (x / 16 + y / 16) % 2 ? 200 : 130;
}

static void maps_are_detail_that_never_repeats(__attribute__((unused)) void **state) {
    const wlk_ground_map level = even_map(&normal, 128, 128, 255);
    draw_with((wlk_ground_maps){.color = grey_map(&color, chequer), .normal = level, .height = level, .tile_m = 4});
    for (int channel = 0; channel < 3; channel++) {
        assert_near(mean_gain(channel), 1, 0.08);
    }
    assert_true(likeness(1) > 0.3);
    assert_near(likeness(SIDE / 3), 0, 0.2); // a tile
}

static void a_share_of_their_own_color_can_be_asked(__attribute__((unused)) void **state) {
    const wlk_ground_map red = even_map(&color, 200, 30, 30);
    draw_with((wlk_ground_maps){.color = red});
    assert_near(mean_gain(0) / mean_gain(1), 1, 0.05);
    draw_with((wlk_ground_maps){.color = red, .own_color = 1});
    const double whole = mean_gain(0);
    assert_true(whole > 5 * mean_gain(1));
    draw_with((wlk_ground_maps){.color = red, .own_color = 0.5f});
    assert_near(mean_gain(0), 0.5 * (1 + whole), 0.05 * whole);
}

static void a_swap_keeps_the_last_texture_until_the_next_is_whole(__attribute__((unused)) void **state) {
    wlk_renderer *renderer = host_renderer(painter_host(lab.painter));
    wlk_ground_texture *red = texture_of((wlk_ground_maps){.color = even_map(&color, 200, 30, 30), .own_color = 1});
    wlk_ground_texture *blue = texture_of((wlk_ground_maps){.color = even_map(&color, 30, 30, 200), .own_color = 1});
    lay(red);
    assert_ok(painter_frame(lab.painter, &POSE, &OPTIONS, pixels)); // a first frame settles
    const double redness = mean_gain(0);
    const uint64_t bytes = wlk_renderer_memory_bytes(renderer);
    assert_refused(wlk_renderer_set_ground_texture(renderer, 0, blue), WLK_INVALID, "wlk_ground_layer");
    lay(blue);
    wlk_ground_texture_destroy(red);
    for (int frame = 0; frame < 120; frame++) {
        assert_ok(painter_frame(lab.painter, &POSE, &OPTIONS, pixels));
        assert_true(frame > 10 || mean_gain(0) > 0.9 * redness);
    }
    assert_true(mean_gain(2) > 5 * mean_gain(0));
    assert_true(wlk_renderer_memory_bytes(renderer) <= bytes + (1 << 20));
    lay(NULL);
    wlk_ground_texture_destroy(blue);
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, pixels));
    assert_near(mean_gain(2), 1, 0.01);
}

// For the rest of the program, so the tests that call it run last.
static void move_to_the_equator(const char *time) {
    set("place.latitude_deg", "0");
    set("clock.start", time);
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, plain));
}

static wlk_ground_maps featureless(void) {
    return (wlk_ground_maps){.color = even_map(&color, 150, 150, 150), .tile_m = 4};
}

TEST(a_smooth_map_has_a_sheen_under_a_high_sun_and_an_occluded_one_loses_the_skys_light) {
    static swatch dark;
    wlk_ground_maps maps = featureless();
    move_to_the_equator("2026-03-20T11:40Z");
    maps.roughness = even_map(&dark, 100, 100, 100);
    draw_with(maps);
    assert_between(mean_gain(1), 1.2, 10);
    maps = featureless();
    maps.occlusion = even_map(&dark, 0, 0, 0);
    draw_with(maps);
    assert_between(mean_gain(2), 0.4, 0.93);
    assert_true(mean_gain(2) < mean_gain(0));
}

// Each hexagon turns the lean its own way, so some face the low sun and as many do not.
TEST(a_leaning_normal_map_is_lit_as_each_hexagon_turns_it) {
    wlk_ground_maps maps = featureless();
    move_to_the_equator("2026-03-20T07:30Z");
    maps.normal = even_map(&normal, 165, 128, 250);
    draw_with(maps);
    int brighter = 0;
    int darker = 0;
    for (int i = 0; i < PIXELS; i++) {
        brighter += gain_at(i, 0) > 1.15;
        darker += gain_at(i, 0) < 0.85;
    }
    assert_between(brighter, 0.15 * PIXELS, 0.6 * PIXELS);
    assert_between(darker, 0.15 * PIXELS, 0.6 * PIXELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_detail_that_never_repeats),
        cmocka_unit_test(a_share_of_their_own_color_can_be_asked),
        cmocka_unit_test(a_swap_keeps_the_last_texture_until_the_next_is_whole),
        cmocka_unit_test(a_smooth_map_has_a_sheen_under_a_high_sun_and_an_occluded_one_loses_the_skys_light),
        cmocka_unit_test(a_leaning_normal_map_is_lit_as_each_hexagon_turns_it),
    };
    return cmocka_run_group_tests(tests, set_up, land_lab_close);
}
