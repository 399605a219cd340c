// Looks at the pictures that the examples have just drawn of their one scene.
#include "check.h"

#include <stdlib.h>

enum {
    WIDTH = 64,
    HEIGHT = 36,
    RED = 0,
    GREEN,
    BLUE
};

typedef struct picture {
    uint8_t rgb[HEIGHT][WIDTH][3];
} picture;

static const char *const PATHS[] = {"vulkan/picture.ppm", "opengl/picture.ppm"};

static picture read_picture(const char *path) {
    static const char HEADER[] = "P6\n64 36\n255\n";
    char header[sizeof HEADER] = {0};
    picture read;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(header, sizeof HEADER - 1, 1, file), 1);
    assert_string_equal(header, HEADER);
    assert_int_equal(fread(read.rgb, sizeof read.rgb, 1, file), 1);
    (void)fclose(file);
    return read;
}

// The share of a rectangle's pixels in which this channel is above both others by more than the margin.
static double share_of(const picture *seen, int channel, int margin, int left, int top, int width, int height) {
    int count = 0;
    for (int i = 0; i < width * height; i++) {
        const uint8_t *rgb = seen->rgb[top + i / width][left + i % width];
        count += rgb[channel] > rgb[(channel + 1) % 3] + margin && rgb[channel] > rgb[(channel + 2) % 3] + margin;
    }
    return (double)count / (width * height);
}

TEST(the_sky_is_above_and_the_ground_below) {
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        const picture seen = read_picture(PATHS[i]);
        assert_between(share_of(&seen, BLUE, 15, 0, 0, WIDTH, 6), 0.4, 1);
        assert_between(share_of(&seen, BLUE, 0, 0, HEIGHT - 4, WIDTH, 4), 0, 0.05);
    }
}

TEST(the_hosts_red_tower_stands_on_the_left_against_the_sky) {
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        const picture seen = read_picture(PATHS[i]);
        assert_near(share_of(&seen, RED, 25, 20, 14, 3, 8), 1, 0);
        assert_near(share_of(&seen, RED, 25, WIDTH / 2, 0, WIDTH / 2, HEIGHT / 2), 0, 0);
    }
}

// One has reversed depth and its first row on top, and the other OpenGL's classic conventions. After so few frames the
// clouds' edges still differ, since the two trace their pixels in a mirrored order.
TEST(both_hosts_show_the_same_above_the_horizon) {
    enum {
        ROWS = 22
    };
    const picture vulkan = read_picture(PATHS[0]);
    const picture opengl = read_picture(PATHS[1]);
    double sum = 0;
    for (int i = 0; i < ROWS * WIDTH; i++) {
        sum += abs(vulkan.rgb[i / WIDTH][i % WIDTH][GREEN] - opengl.rgb[i / WIDTH][i % WIDTH][GREEN]);
    }
    assert_between(sum / (ROWS * WIDTH), 0, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_is_above_and_the_ground_below),
        cmocka_unit_test(the_hosts_red_tower_stands_on_the_left_against_the_sky),
        cmocka_unit_test(both_hosts_show_the_same_above_the_horizon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
