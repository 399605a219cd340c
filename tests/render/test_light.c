// The light that a host is told of, against the pictures that are drawn beside it.
#include <string.h>

#include "gpu/own_pipeline.h"
#include "light_lab.h"
#include "picture/angle.h"
#include "render/probe/probe_blocks.h"
#include "render/renderer.h"
#include "sky_reference.h"

GPU_SHADER(cube_panorama_comp);

enum {
    ROWS = 24,
    COLUMNS_ROUND = 2 * ROWS,
    PANORAMA_PIXELS = ROWS * COLUMNS_ROUND
};

typedef struct panorama {
    float pixels[4 * PANORAMA_PIXELS];
} panorama;

static const wlk_point STANDING = {0, 2, 0};
static const float NORMALS[][3] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {-0.6f, 0.64f, -0.48f}};

static wlk_renderer *renderer_of(sky_lab *lab) {
    return host_renderer(painter_host(lab->painter));
}

static wlk_light light_after(sky_lab *lab, int frames) {
    return light_lab_light(lab, light_lab_shot(STANDING, 45, 10), frames);
}

static double ambient_on(const wlk_light *light, const float normal[3]) {
    return rgb_luminance(light_lab_ambient(light, normal[0], normal[1], normal[2]));
}

static rgb beam_at_one_au(const sky_lab *lab, const wlk_light *light) {
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(lab->world, &sun));
    const double lux = (double)light->sun_lux_before_clouds * pow(sun.distance_au, 2);
    return (rgb){lux * (double)light->sun_color[0], lux * (double)light->sun_color[1],
                 lux * (double)light->sun_color[2]};
}

// Returns the pixel's solid angle.
static double direction_of(size_t index, float direction[3]) {
    const size_t row = index / COLUMNS_ROUND;
    const double from_zenith = ((double)row + 0.5) * PI / ROWS;
    const double heading = ((double)(index % COLUMNS_ROUND) + 0.5) * PI / ROWS - PI;
    direction[0] = (float)(sin(from_zenith) * sin(heading));
    direction[1] = (float)cos(from_zenith);
    direction[2] = (float)(-sin(from_zenith) * cos(heading));
    return sin(from_zenith) * pow(PI / ROWS, 2);
}

// The mean luminance round a normal, weighted by the cosine and by GGX's distribution. At a roughness of 1 that is
// even, and the mean is the illuminance over pi.
static double mean_round(const panorama *sky, const float normal[3], double roughness) {
    double sum = 0;
    double weights = 0;
    for (size_t i = 0; i < PANORAMA_PIXELS; i++) {
        float way[3];
        const double solid_angle = direction_of(i, way);
        const double facing = (double)(way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2]);
        const double weight = solid_angle * fmax(facing, 0) / pow(1 + (pow(roughness, 4) - 1) * (1 + facing) / 2, 2);
        sum += weight * pixel_luminance(sky->pixels, i);
        weights += weight;
    }
    return sum / weights;
}

static void draw_panorama(sky_lab *lab, panorama *sky) {
    const picture_options options = {.width = COLUMNS_ROUND, .height = ROWS, .passes = 1, .panorama = true};
    assert_ok(painter_still(lab->painter, &(picture_pose){.eye = STANDING}, &options, sky->pixels));
}

typedef struct cube_request {
    float level[4];
    gpu_buffer *buffer;
} cube_request;

static wlk_status sample_cube(void *user, const host_pass *pass) {
    cube_request *request = user;
    const render_frame *frame = &host_renderer(pass->host)->frame;
    request->buffer = wlk_gpu_buffer(frame->scope, "panorama", sizeof(panorama));
    wlk_gpu_dispatch(
        frame->scope,
        &(gpu_dispatch){.label = {"panorama", "test"},
                        .pipeline = own_pipeline(frame->scope, &wlk_shader_cube_panorama_comp),
                        .threads = {COLUMNS_ROUND, ROWS},
                        .bindings = {{"panorama_block", .data = request->level, .bytes = sizeof request->level}}});
    wlk_gpu_read_back(request->buffer);
    return wlk_gpu_flush(frame->device, pass->commands);
}

// In cd/m2, as a host's opaque objects see it in the first frame that asks for it.
static void read_cube(sky_lab *lab, int level, panorama *sky) {
    cube_request request = {.level = {(float)level}};
    const host_shot plain = light_lab_shot(STANDING, 45, 10);
    host_shot shot = plain;
    shot.camera.flags |= WLK_CAMERA_SHADER_INPUTS;
    shot.draw_opaque = sample_cube;
    shot.user = &request;
    light_lab_draw(lab, shot, NULL);
    for (int i = 0; i < FRAMES_TO_ARRIVE; i++) {
        light_lab_draw(lab, plain, NULL);
    }
    uint64_t frame = 0;
    const panorama *copy = wlk_gpu_read(request.buffer, &frame);
    assert_non_null(copy);
    for (size_t i = 0; i < COUNT_OF(sky->pixels); i++) {
        sky->pixels[i] = copy->pixels[i] / wlk_renderer_exposure(renderer_of(lab));
    }
}

static bool probe_was_timed(sky_lab *lab, uint32_t camera_flags) {
    host_shot shot = light_lab_shot(STANDING, 45, 10);
    shot.camera.flags |= camera_flags;
    shot.frame_flags = WLK_FRAME_TIMED;
    for (int i = 0; i < FRAMES_TO_ARRIVE; i++) {
        light_lab_draw(lab, shot, NULL);
    }
    bool found = false;
    wlk_timing timing = {.size = sizeof timing};
    for (uint32_t i = 0; wlk_renderer_timing(renderer_of(lab), i, &timing) == WLK_OK; i++) {
        found = found || strcmp(timing.group, "sky probe") == 0;
    }
    return found;
}

TEST(light_needs_a_renderer_a_frame_and_a_size) {
    sky_lab *lab = sky_lab_at(state, 40);
    wlk_light light = {.size = sizeof light};
    assert_refused(wlk_renderer_light(NULL, &light), WLK_INVALID, "renderer");
    assert_refused(wlk_renderer_light(renderer_of(lab), &light), WLK_INVALID, "wlk_renderer_prepare");
    light_lab_draw(lab, light_lab_shot(STANDING, 0, 10), NULL);
    assert_refused(wlk_renderer_light(renderer_of(lab), &(wlk_light){0}), WLK_INVALID, "size");
}

TEST(the_probe_runs_only_for_a_host_that_wants_it) {
    sky_lab *lab = sky_lab_at(state, 40);
    // Mesa's lavapipe compiles a shader anew for each sun until it has once seen it use its clouds and fog.
    assert_ok(wlk_world_set(lab->world, "weather.preset", "rain"));
    assert_false(probe_was_timed(lab, 0));
    assert_true(probe_was_timed(lab, WLK_CAMERA_SHADER_INPUTS));
    assert_false(probe_was_timed(lab, 0));
}

TEST(the_cube_holds_the_drawn_sky_filtered_for_each_roughness) {
    sky_lab *lab = sky_lab_at(state, 25);
    assert_ok(wlk_world_set(lab->world, "weather.preset", "fair"));
    panorama drawn;
    panorama sharp;
    read_cube(lab, 0, &sharp);
    draw_panorama(lab, &drawn);
    double error = 0;
    for (size_t i = 0; i < PANORAMA_PIXELS / 2; i++) {
        error += fabs(log(pixel_luminance(sharp.pixels, i) / pixel_luminance(drawn.pixels, i))) * 2 / PANORAMA_PIXELS;
    }
    print_message("the cube's sky is off the drawn one by %.3f a pixel\n", error);
    assert_between(error, 0, 0.25); // a pixel is the mean of its area, and the cube is read at its centre
    for (int level = 2; level < PROBE_LEVELS; level += 2) {
        panorama rough;
        read_cube(lab, level, &rough);
        error = 0;
        for (size_t i = 0; i < PANORAMA_PIXELS; i += 9) {
            float normal[3];
            direction_of(i, normal);
            const double wanted = mean_round(&sharp, normal, (double)level / (PROBE_LEVELS - 1));
            error += fabs(log(pixel_luminance(rough.pixels, i) / wanted)) * 9 / PANORAMA_PIXELS;
        }
        print_message("level %d is off its lobe's mean by %.3f\n", level, error);
        assert_between(error, 0, 0.05);
    }
}

TEST(the_beam_has_the_strength_and_colour_of_the_reference) {
    need_file(REFERENCE);
    const int elevations_deg[] = {10, 30, 90};
    for (size_t i = 0; i < COUNT_OF(elevations_deg); i++) {
        double row[COLUMNS];
        read_reference(elevations_deg[i], row);
        sky_lab *lab = sky_lab_at(state, row[ELEVATION]);
        sky_lab_set(lab, "weather.visibility_m", REFERENCE_VISIBILITY_M);
        const wlk_light light = light_after(lab, 1);
        const rgb beam = beam_at_one_au(lab, &light);
        print_message("%d degrees: %.3f of the reference beam\n", elevations_deg[i], rgb_luminance(beam) / row[BEAM]);
        assert_near(rgb_luminance(beam) / row[BEAM], 1, 0.06);
        assert_between(off_chromaticity(beam, &row[BEAM_X]), 0, 0.01);
        assert_near(light.sun_lux_after_clouds, light.sun_lux_before_clouds, 0);
    }
}

TEST(the_beam_is_what_the_drawn_disc_gives) {
    const double cases[][2] = {{4, 60000}, {50, 2500}}; // elevation and visibility
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sky_lab *lab = sky_lab_at(state, cases[i][0]);
        sky_lab_set(lab, "weather.visibility_m", cases[i][1]);
        const wlk_light light = light_after(lab, 1);
        const rgb told = beam_at_one_au(lab, &light);
        const rgb drawn = sky_lab_sunlight(lab);
        print_message("%g degrees, %g m: %.3f of the disc\n", cases[i][0], cases[i][1],
                      rgb_luminance(told) / rgb_luminance(drawn));
        assert_near(told.r / drawn.r, 1, 0.05);
        assert_near(told.g / drawn.g, 1, 0.05);
    }
    assert_near(light_after(sky_lab_at(state, -2), 1).sun_lux_before_clouds, 0, 0);
}

TEST(the_beam_after_the_clouds_follows_their_drawn_shadow) {
    const double height_m = 4000;
    sky_lab *lab = sky_lab_at(state, 50);
    assert_ok(wlk_world_set(lab->world, "weather.preset", "fair"));
    host_shot map = light_lab_shot((wlk_point){0, height_m, 0}, -89.99, 90);
    map.layer = WLK_LAYER_CLOUD_SHADOW;
    float drawn[SHOT_PIXELS][4];
    light_lab_draw(lab, map, drawn);
    int tried[2] = {0}; // in the shade, and in the sun
    for (size_t i = 0; i < SHOT_PIXELS; i++) {
        const bool sunny = drawn[i][0] > 0.99f;
        if ((sunny || drawn[i][0] < 0.01f) && tried[sunny] < 2) {
            const size_t row = i / SHOT_SIDE;
            const wlk_point place = {(((double)(i % SHOT_SIDE) + 0.5) * 2 / SHOT_SIDE - 1) * height_m, 2,
                                     (((double)row + 0.5) * 2 / SHOT_SIDE - 1) * height_m};
            const wlk_light light = light_lab_light(lab, light_lab_shot(place, 45, 10), 1);
            assert_near(light.sun_lux_after_clouds / light.sun_lux_before_clouds, drawn[i][0], 0.3);
            tried[sunny]++;
        }
    }
    assert_int_equal(tried[0] + tried[1], 4);

    assert_ok(wlk_world_set(lab->world, "weather.preset", "overcast"));
    const wlk_light under = light_after(lab, 1);
    assert_between(under.sun_lux_after_clouds, 0, 0.02f * under.sun_lux_before_clouds);
    const wlk_light over = light_lab_light(lab, light_lab_shot((wlk_point){0, 5000, 0}, 0, 10), 1);
    assert_near(over.sun_lux_after_clouds, over.sun_lux_before_clouds, 0);
}

TEST(the_ambient_is_that_of_the_drawn_sky_and_is_never_black) {
    const struct {
        const char *preset;
        double sun_deg, within;
    } cases[] = {{"clear", 15, 0.1}, {"overcast", 40, 0.05}, {"fog", 30, 0.12}}; // the probe is dimmer than drawn fog
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sky_lab *lab = sky_lab_at(state, cases[i].sun_deg);
        assert_ok(wlk_world_set(lab->world, "weather.preset", cases[i].preset));
        assert_ok(wlk_world_set(lab->world, "terrain.farmland", "0")); // one field is far from the land's mean
        const wlk_light first = light_after(lab, 1);
        const wlk_light light = light_after(lab, FRAMES_TO_ARRIVE);
        panorama drawn;
        draw_panorama(lab, &drawn);
        const double guessed = ambient_on(&first, NORMALS[0]) / (PI * mean_round(&drawn, NORMALS[0], 1));
        print_message("%s, %g degrees: estimate %.2f; harmonics", cases[i].preset, cases[i].sun_deg, guessed);
        for (size_t j = 0; j < COUNT_OF(NORMALS); j++) {
            const double ratio = ambient_on(&light, NORMALS[j]) / (PI * mean_round(&drawn, NORMALS[j], 1));
            print_message(" %.3f", ratio);
            assert_near(ratio, 1, NORMALS[j][1] < 0 ? 0.2 : cases[i].within);
        }
        print_message("\n");
        assert_between(guessed, 0.5, 2);
    }
}

TEST(a_steady_change_reaches_the_ambient_without_steps) {
    enum {
        FRAMES = 56
    };
    sky_lab *lab = sky_lab_at(state, 40);
    wlk_key_light key = {sizeof key, {0, 1, 0}, {0, 0, 0}, {1000, 1000, 1000}};
    host_shot shot = light_lab_shot(STANDING, 45, 10);
    shot.key_light = &key;
    shot.omit = WLK_OMIT_SKY | WLK_OMIT_FOG;
    wlk_light light = light_lab_light(lab, shot, FRAMES_TO_ARRIVE);
    const double first = ambient_on(&light, NORMALS[0]);
    double last = first;
    double largest_step = 0;
    for (int i = 1; i <= FRAMES; i++) {
        key.ambient_lux[1] += 5;
        light = light_lab_light(lab, shot, 1);
        const double now = ambient_on(&light, NORMALS[0]);
        assert_true(now >= last * 0.999);
        largest_step = fmax(largest_step, now - last);
        last = now;
    }
    assert_between(last / first, 1.05, 1.3);
    assert_between(largest_step, 0, 0.06 * (last - first));
}

TEST(the_light_turns_with_the_hosts_axes) {
    sky_lab *lab = sky_lab_at(state, 20);
    const wlk_light ours = light_after(lab, FRAMES_TO_ARRIVE);
    assert_between(ours.sun_direction[0], -0.95, -0.93);
    assert_ok(
        wlk_renderer_set_space(renderer_of(lab), &(wlk_space){sizeof(wlk_space), WLK_AXES_Z_UP_LEFT_HANDED, 0.01}));
    const wlk_light theirs = light_lab_light(lab, light_lab_shot((wlk_point){0, 0, 200}, 0, 10), 1);
    assert_ok(wlk_renderer_set_space(renderer_of(lab), &(wlk_space){sizeof(wlk_space), WLK_AXES_Y_UP_RIGHT_HANDED, 1}));
    assert_near(theirs.sun_direction[0], -ours.sun_direction[2], 1e-6);
    assert_near(theirs.sun_direction[1], ours.sun_direction[0], 1e-6);
    assert_near(theirs.sun_direction[2], ours.sun_direction[1], 1e-6);
    assert_near(theirs.sun_lux_before_clouds, ours.sun_lux_before_clouds, 1);
    for (size_t i = 0; i < COUNT_OF(NORMALS); i++) {
        const float turned[3] = {-NORMALS[i][2], NORMALS[i][0], NORMALS[i][1]};
        assert_near(ambient_on(&theirs, turned) / ambient_on(&ours, NORMALS[i]), 1, 0.002);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_needs_a_renderer_a_frame_and_a_size),
        cmocka_unit_test(the_probe_runs_only_for_a_host_that_wants_it),
        cmocka_unit_test(the_cube_holds_the_drawn_sky_filtered_for_each_roughness),
        cmocka_unit_test(the_beam_has_the_strength_and_colour_of_the_reference),
        cmocka_unit_test(the_beam_is_what_the_drawn_disc_gives),
        cmocka_unit_test(the_beam_after_the_clouds_follows_their_drawn_shadow),
        cmocka_unit_test(the_ambient_is_that_of_the_drawn_sky_and_is_never_black),
        cmocka_unit_test(a_steady_change_reaches_the_ambient_without_steps),
        cmocka_unit_test(the_light_turns_with_the_hosts_axes),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
