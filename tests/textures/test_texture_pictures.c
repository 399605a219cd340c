// A host's maps on level ground, seen from above.
#include "textures/swatch.h"

#include "picture/painter.h"

enum {
    SIDE = 48,
    PIXELS = SIDE * SIDE
};

static const picture_options OPTIONS = {SIDE, SIDE, .quality = WLK_QUALITY_LOW, .passes = 1, .ortho_m = 12};
static const picture_pose POSE = {.eye = {0, 30, 0}, .pitch_deg = -90, .fov_deg = 40};

static struct {
    wlk_world *world;
    painter *painter;
    float plain[PIXELS][4], pixels[PIXELS][4];
    swatch color, normal;
} lab;

static int set_up(__attribute__((unused)) void **state) {
    static const char *const SETTINGS[][2] = {{"storms.enabled", "false"},
                                              {"weather.preset", "clear"},
                                              {"place.elevation_m", "0"},
                                              {"clock.start", "2026-03-20T11:40Z"}};
    assert_ok(wlk_world_create(NULL, &lab.world));
    for (size_t i = 0; i < sizeof SETTINGS / sizeof SETTINGS[0]; i++) {
        assert_ok(wlk_world_set(lab.world, SETTINGS[i][0], SETTINGS[i][1]));
    }
    assert_ok(painter_create(lab.world, "vulkan", &lab.painter));
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, lab.plain));
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    painter_destroy(lab.painter);
    wlk_world_destroy(lab.world);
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
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, lab.pixels));
    lay(NULL);
    wlk_ground_texture_destroy(texture);
}

static double gain_at(int pixel, int channel) {
    return (double)(lab.pixels[pixel][channel] / lab.plain[pixel][channel]);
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
    const wlk_map level = even_map(&lab.normal, 128, 128, 255);
    draw_with((wlk_ground_maps){.color = grey_map(&lab.color, chequer), .normal = level, .height = level, .tile_m = 4});
    for (int channel = 0; channel < 3; channel++) {
        assert_near(mean_gain(channel), 1, 0.08);
    }
    assert_true(likeness(1) > 0.3);
    assert_near(likeness(SIDE / 3), 0, 0.2); // a tile
}

static void a_share_of_their_own_color_can_be_asked(__attribute__((unused)) void **state) {
    const wlk_map red = even_map(&lab.color, 200, 30, 30);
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
    wlk_ground_texture *red = texture_of((wlk_ground_maps){.color = even_map(&lab.color, 200, 30, 30), .own_color = 1});
    wlk_ground_texture *blue =
        texture_of((wlk_ground_maps){.color = even_map(&lab.color, 30, 30, 200), .own_color = 1});
    lay(red);
    assert_ok(painter_frame(lab.painter, &POSE, &OPTIONS, lab.pixels)); // a first frame settles
    const double redness = mean_gain(0);
    const uint64_t bytes = wlk_renderer_memory_bytes(renderer);
    assert_refused(wlk_renderer_set_ground_texture(renderer, 0, blue), WLK_INVALID, "wlk_ground_layer");
    lay(blue);
    wlk_ground_texture_destroy(red);
    for (int frame = 0; frame < 120; frame++) {
        assert_ok(painter_frame(lab.painter, &POSE, &OPTIONS, lab.pixels));
        assert_true(frame > 10 || mean_gain(0) > 0.9 * redness);
    }
    assert_true(mean_gain(2) > 5 * mean_gain(0));
    assert_true(wlk_renderer_memory_bytes(renderer) <= bytes + (1 << 20));
    lay(NULL);
    wlk_ground_texture_destroy(blue);
    assert_ok(painter_still(lab.painter, &POSE, &OPTIONS, lab.pixels));
    assert_near(mean_gain(2), 1, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_detail_that_never_repeats),
        cmocka_unit_test(a_share_of_their_own_color_can_be_asked),
        cmocka_unit_test(a_swap_keeps_the_last_texture_until_the_next_is_whole),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
