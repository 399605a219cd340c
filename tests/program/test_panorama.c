// Resampling a cube to a panorama, and floats to bytes.
#include "check.h"

#include "picture/angle.h"
#include "picture/panorama.h"
#include "picture/pixels.h"

#define WIDTH 48u
#define HEIGHT 24u
#define SIDE 20u
#define FACE_PIXELS (SIDE * SIDE)

static float faces[PANORAMA_FACES * FACE_PIXELS][PIXEL_CHANNELS];
static const panorama_cube CUBE = {faces[0], {SIDE, SIDE, SIDE, SIDE, SIDE, SIDE}};
static float panorama[WIDTH * HEIGHT][PIXEL_CHANNELS];

// Where pixel `index` of the faces looks, found by turning a pinhole camera. Returns the pixel's solid angle.
static double face_ray(uint32_t index, double ray[3]) {
    panorama_face face = panorama_face_at(index / FACE_PIXELS, SIDE);
    uint32_t row = index % FACE_PIXELS / SIDE;
    double pixel = 2 * tan(face.fov_deg * DEGREE / 2) / SIDE;
    double right = pixel * (index % SIDE + 0.5 - SIDE / 2.0);
    double up = pixel * (SIDE / 2.0 - row - 0.5);
    double length = sqrt(1 + right * right + up * up);
    double pitch = face.pitch_deg * DEGREE;
    double heading = face.heading_deg * DEGREE;
    double ahead = cos(pitch) - up * sin(pitch);
    ray[0] = (ahead * sin(heading) + right * cos(heading)) / length;
    ray[1] = (sin(pitch) + up * cos(pitch)) / length;
    ray[2] = (right * sin(heading) - ahead * cos(heading)) / length;
    return pixel * pixel / (length * length * length);
}

static double elevation_of(uint32_t index) {
    uint32_t row = index / WIDTH;
    return PI / 2 - PI * (row + 0.5) / HEIGHT;
}

TEST(every_pixel_looks_its_own_way_with_north_in_the_middle) {
    assert_int_equal(panorama_face_side(WIDTH, HEIGHT), SIDE);
    for (uint32_t i = 0; i < COUNT_OF(faces); i++) {
        double ray[3];
        (void)face_ray(i, ray);
        for (int axis = 0; axis < 3; axis++) {
            faces[i][axis] = (float)ray[axis];
        }
    }
    panorama_resample(&CUBE, PANORAMA_AREA, WIDTH, HEIGHT, panorama[0]);
    for (uint32_t i = 0; i < COUNT_OF(panorama); i++) {
        double azimuth = 2 * PI * (i % WIDTH + 0.5) / WIDTH - PI;
        assert_near(panorama[i][0], cos(elevation_of(i)) * sin(azimuth), 0.025);
        assert_near(panorama[i][1], sin(elevation_of(i)), 0.025);
        assert_near(panorama[i][2], -cos(elevation_of(i)) * cos(azimuth), 0.025);
    }
}

TEST(a_lone_bright_pixel_keeps_its_energy) {
    uint32_t tried = 0;
    for (uint32_t lit = 0; lit < COUNT_OF(faces); lit += 29) {
        uint32_t row = lit % FACE_PIXELS / SIDE;
        uint32_t column = lit % SIDE;
        if (row < 3 || column < 3 || row >= SIDE - 3 || column >= SIDE - 3) {
            continue; // the next face would see it too
        }
        memset(faces, 0, sizeof faces);
        faces[lit][0] = 1;
        panorama_resample(&CUBE, PANORAMA_AREA, WIDTH, HEIGHT, panorama[0]);
        double energy = 0;
        for (uint32_t i = 0; i < COUNT_OF(panorama); i++) {
            energy += (double)panorama[i][0] * cos(elevation_of(i)) * (2 * PI / WIDTH) * (PI / HEIGHT);
        }
        double ray[3];
        assert_near(energy / face_ray(lit, ray), 1, 0.02);
        tried++;
    }
    assert_true(tried > 30);
}

TEST(nearest_resampling_invents_no_depth) {
    for (uint32_t i = 0; i < COUNT_OF(faces); i++) {
        faces[i][0] = i % 3 ? 1234.5f : 0;
    }
    panorama_resample(&CUBE, PANORAMA_NEAREST, WIDTH, HEIGHT, panorama[0]);
    uint32_t surfaces = 0;
    for (uint32_t i = 0; i < COUNT_OF(panorama); i++) {
        assert_true(panorama[i][0] == 0 || panorama[i][0] == 1234.5f);
        surfaces += panorama[i][0] > 0;
    }
    assert_near((double)surfaces / WIDTH / HEIGHT, 2.0 / 3, 0.1);
}

TEST(every_srgb_level_survives_decoding_and_encoding) {
    float values[256][PIXEL_CHANNELS];
    uint8_t before[256][PIXEL_CHANNELS];
    uint8_t after[256][PIXEL_CHANNELS];
    for (int level = 0; level < 256; level++) {
        memcpy(before[level], (uint8_t[]){(uint8_t)level, (uint8_t)(255 - level), 7, 255}, PIXEL_CHANNELS);
    }
    memcpy(values, before, sizeof before);
    pixels_decode_in_place(values[0], 256);
    assert_near(values[188][0], 0.5, 0.005);
    pixels_encode(values[0], 256, 0, after[0]);
    assert_memory_equal(before, after, sizeof before);
}

TEST(layers_become_shades_of_grey) {
    uint8_t bytes[PIXEL_CHANNELS];
    pixels_encode((float[]){0, 0.5f, 100, 0}, 1, WLK_LAYER_DEPTH, bytes);
    assert_memory_equal(bytes, ((uint8_t[]){0, 255, 170, 255}), sizeof bytes);
    pixels_encode((float[]){0, 0.2f, 1, 0}, 1, WLK_LAYER_CLOUD_SHADOW, bytes);
    assert_memory_equal(bytes, ((uint8_t[]){0, 51, 255, 255}), sizeof bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_looks_its_own_way_with_north_in_the_middle),
        cmocka_unit_test(a_lone_bright_pixel_keeps_its_energy),
        cmocka_unit_test(nearest_resampling_invents_no_depth),
        cmocka_unit_test(every_srgb_level_survives_decoding_and_encoding),
        cmocka_unit_test(layers_become_shades_of_grey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
