// Drawn particles: where they are, how much they cover, how they move and what lights them.
#include "check.h"
#include "host/host.h"

#include <stdlib.h>
#include <welkin/air.h>
#include <welkin/lightning.h>
#include <welkin/save.h>
#include <welkin/shelter.h>
#include <welkin/weather.h>
#include <welkin/wind.h>

enum {
    WIDTH = 128, // enough pixels for all the particles of the lowest quality
    HEIGHT = 80,
    PIXELS = WIDTH * HEIGHT
};

typedef struct lab {
    wlk_world *world;
    host *host;
    wlk_view *view;
    float pixels[2 * PIXELS][4]; // of the latest frame, which may hold two views
} lab;

typedef struct plate {
    float at[PIXELS];
} plate;

static const wlk_point STANDING = {0, 2, 0};
static const wlk_point ALOFT = {0, 100, 0};

static void set(lab *in, const char *name, const char *value) {
    assert_ok(wlk_world_set(in->world, name, value));
}

static int open_lab(void **state) {
    lab *in = calloc(1, sizeof *in);
    *state = in;
    assert_non_null(in);
    assert_ok(wlk_world_create(NULL, &in->world));
    set(in, "storms.enabled", "false");
    set(in, "clock.paused", "true"); // so that the wall stays dry and grey
    assert_ok(host_create(in->world, "vulkan", &in->host));
    assert_ok(wlk_view_create(host_renderer(in->host), &in->view));
    return 0;
}

static int close_lab(void **state) {
    lab *in = *state;
    wlk_view_destroy(in->view);
    host_destroy(in->host);
    wlk_world_destroy(in->world);
    free(in);
    return 0;
}

// The wind is from the west. Particles are pure red.
static lab *lab_in(void **state, const char *preset, const char *mm_h, const char *wind_ms) {
    lab *in = *state;
    set(in, "weather.preset", preset);
    set(in, "weather.precipitation_mm_h", mm_h);
    set(in, "weather.wind_speed_ms", wind_ms);
    set(in, "weather.wind_from_deg", "270");
    set(in, "weather.temperature_c", "auto");
    set(in, "weather.gustiness", "0");
    set(in, "weather.cloud_cover", "0");
    set(in, "weather.cirrus_cover", "0");
    set(in, "precipitation.look", "natural");
    set(in, "precipitation.amount", "auto");
    set(in, "precipitation.tint", "1,0,0");
    return in;
}

// Northward, with a grey wall across the whole picture so far ahead.
static host_shot shot_of(const lab *in, wlk_point eye, double pitch_deg, float wall_m) {
    host_shot shot = {.view = in->view,
                      .focus = eye,
                      .quality = WLK_QUALITY_LOW,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                      .output = WLK_FORMAT_RGBA32F,
                      .pole_columns = {0, WIDTH}};
    assert_ok(wlk_camera_look(&shot.camera, eye, 0, pitch_deg, 50, WIDTH, HEIGHT));
    shot.camera.flags = WLK_CAMERA_CUT;
    shot.pole_depth = shot.camera.projection[14] / wall_m;
    return shot;
}

// The wall is far behind the particles.
static host_shot flat_shot_of(const lab *in, wlk_point eye, double pitch_deg, double tall_m) {
    host_shot shot = shot_of(in, eye, pitch_deg, 1);
    assert_ok(wlk_camera_orthographic(&shot.camera, tall_m, 2 * tall_m));
    shot.pole_depth = 0.25f;
    return shot;
}

static void draw(lab *in, host_shot shot) {
    assert_ok(host_draw(in->host, &shot));
    assert_ok(host_read(in->host, in->pixels));
}

// The share of each pixel's green that the particles take away: their opacity.
static plate cover_of(lab *in, host_shot shot) {
    plate cover;
    set(in, "precipitation.amount", "0");
    draw(in, shot);
    for (int i = 0; i < PIXELS; i++) {
        cover.at[i] = in->pixels[i][1];
    }
    set(in, "precipitation.amount", "auto");
    draw(in, shot);
    for (int i = 0; i < PIXELS; i++) {
        cover.at[i] = 1 - in->pixels[i][1] / cover.at[i];
        assert_between(cover.at[i], 0, 1);
    }
    return cover;
}

static double mean_of_rows(const plate *of, int first, int rows) {
    double sum = 0;
    for (int i = first * WIDTH; i < (first + rows) * WIDTH; i++) {
        sum += (double)of->at[i];
    }
    return sum / (rows * WIDTH);
}

static double mean_cover(lab *in, host_shot shot) {
    const plate cover = cover_of(in, shot);
    return mean_of_rows(&cover, 0, HEIGHT);
}

// From -1 to 1, with the second shifted back by so many pixels.
static double correlation(const plate *a, const plate *b, int right, int down) {
    const double mean_a = mean_of_rows(a, 0, HEIGHT);
    const double mean_b = mean_of_rows(b, 0, HEIGHT);
    double sums[3] = {0};
    for (int i = 0; i < PIXELS; i++) {
        const double x = (double)a->at[i] - mean_a;
        const double y = (double)b->at[(i + PIXELS + down * WIDTH + right) % PIXELS] - mean_b;
        sums[0] += x * y;
        sums[1] += x * x;
        sums[2] += y * y;
    }
    return sums[0] / sqrt(sums[1] * sums[2]);
}

static void advance(lab *in, double seconds) {
    assert_ok(wlk_world_advance(in->world, seconds));
}

TEST(rain_covers_what_its_drops_would) {
    lab *in = lab_in(state, "heavy_rain", "50", "0");
    const double tall_m = 3;
    const double depth_m = 0.72 * tall_m;                // of the layer, with its fades
    const double wanted_per_m = 1.82e-4 * pow(50, 0.63); // Marshall and Palmer's outlines
    const double drawn_per_m = mean_cover(in, flat_shot_of(in, ALOFT, 0, tall_m)) / depth_m;
    print_message("%.3g a metre, of %.3g\n", drawn_per_m, wanted_per_m);
    assert_near(drawn_per_m / wanted_per_m, 1, 0.15);
}

TEST(a_cloudburst_at_the_lowest_quality_is_even_at_every_height) {
    lab *in = lab_in(state, "heavy_rain", "200", "0");
    double bands[4] = {0};
    double whole = 0;
    for (int frame = 0; frame < 4; frame++) {
        advance(in, 0.4);
        const plate cover = cover_of(in, shot_of(in, (wlk_point){0, 100 + 1.3 * frame, 0}, 0, 30));
        for (int band = 0; band < 4; band++) {
            bands[band] += mean_of_rows(&cover, band * HEIGHT / 4, HEIGHT / 4);
        }
        whole += mean_of_rows(&cover, 0, HEIGHT);
    }
    for (int band = 0; band < 4; band++) {
        print_message("%.3f\n", bands[band] / whole);
        assert_near(bands[band] / whole, 1, 0.12);
    }
}

// How much redder than green the first view of the latest frame is.
static double redness(const lab *in, int views) {
    double sums[2] = {0};
    for (int i = 0; i < PIXELS; i++) {
        const float *pixel = in->pixels[i / WIDTH * views * WIDTH + i % WIDTH];
        sums[0] += (double)pixel[0];
        sums[1] += (double)pixel[1];
    }
    return sums[0] / sums[1] - 1;
}

TEST(two_new_views_a_kilometre_apart_have_full_rain_at_once) {
    lab *in = lab_in(state, "heavy_rain", "50", "3");
    host_shot shot = shot_of(in, ALOFT, 0, 20);
    for (int frame = 0; frame < 3; frame++) {
        advance(in, 1);
        draw(in, shot);
    }
    const double settled = redness(in, 1);
    assert_between(settled, 0.003, 1);
    // Only the first viewport has the wall, so each place takes it in turn.
    for (int turn = 0; turn < 2; turn++) {
        host_shot shots[2];
        for (int i = 0; i < 2; i++) {
            shots[i] = shot_of(in, (wlk_point){i == turn ? 0 : 1000, ALOFT.y, 0}, 0, 20);
            shots[i].focus = ALOFT;
            shots[i].image_px[0] = 2 * WIDTH;
            shots[i].camera.corner_px[0] = (uint32_t)i * WIDTH;
            assert_ok(wlk_view_create(host_renderer(in->host), &shots[i].view));
        }
        assert_ok(host_draw_views(in->host, shots, 2));
        assert_ok(host_read(in->host, in->pixels));
        wlk_view_destroy(shots[0].view);
        wlk_view_destroy(shots[1].view);
        assert_near(redness(in, 2) / settled, 1, 0.2);
    }
}

TEST(a_loaded_save_shows_the_very_drops_that_were_falling) {
    lab *in = lab_in(state, "heavy_rain", "50", "3");
    const host_shot shot = shot_of(in, STANDING, 0, 20);
    const plate saved = cover_of(in, shot);
    wlk_bytes save = {0};
    assert_ok(wlk_world_save(in->world, &save));
    set(in, "weather.precipitation_mm_h", "0");
    advance(in, 2);
    assert_true(mean_cover(in, shot) == 0);
    assert_ok(wlk_world_load(in->world, save.data, save.count));
    wlk_release(NULL, save.data);
    const plate loaded = cover_of(in, shot);
    assert_true(mean_of_rows(&loaded, 0, HEIGHT) > 0.005);
    assert_between(correlation(&saved, &loaded, 0, 0), 0.999, 1.001);
}

// The velocity, east and down, at which the picture of what falls moves.
static void measure_motion(lab *in, double tall_m, double seconds, double velocity_ms[2]) {
    const host_shot shot = flat_shot_of(in, ALOFT, 0, tall_m);
    const plate before = cover_of(in, shot);
    advance(in, seconds);
    const plate after = cover_of(in, shot);
    double best = -1;
    for (int down = -4; down < 20; down++) {
        for (int right = -4; right < 20; right++) {
            const double alike = correlation(&before, &after, right, down);
            velocity_ms[0] = alike > best ? right * tall_m / HEIGHT / seconds : velocity_ms[0];
            velocity_ms[1] = alike > best ? down * tall_m / HEIGHT / seconds : velocity_ms[1];
            best = fmax(best, alike);
        }
    }
}

TEST(flakes_and_drops_fall_at_their_speeds_and_ride_the_wind) {
    double velocity_ms[2] = {0};
    lab *in = lab_in(state, "snow", "2", "1");
    wlk_air air = {.size = sizeof air};
    assert_ok(wlk_air_at(in->world, ALOFT, &air));
    measure_motion(in, 2, 0.15, velocity_ms);
    print_message("snow: %.2f east, in %.2f; %.2f down\n", velocity_ms[0], (double)air.wind_ms[0], velocity_ms[1]);
    assert_near(velocity_ms[0], air.wind_ms[0], 0.25);
    assert_near(velocity_ms[1], 1, 0.25);
    in = lab_in(state, "rain", "10", "0");
    measure_motion(in, 2, 0.04, velocity_ms);
    print_message("rain: %.2f east; %.2f down\n", velocity_ms[0], velocity_ms[1]);
    assert_near(velocity_ms[0], 0, 0.1);
    assert_between(velocity_ms[1], 5, 8.5); // large drops show most
}

static wlk_blocker_id add_slab(lab *in, wlk_point middle, float half_x, float half_y, float half_z, float pitch) {
    const wlk_blocker slab = {.size = sizeof slab,
                              .shape = WLK_BLOCKER_BOX,
                              .pose = {middle, {sinf(pitch / 2), 0, 0, cosf(pitch / 2)}},
                              .half_extents_m = {half_x, half_y, half_z}};
    wlk_blocker_id id = 0;
    assert_ok(wlk_blocker_add(in->world, &slab, &id));
    return id;
}

// The roof slopes down to the north. It is not drawn, so the picture's upper edge runs just beneath it.
TEST(no_drop_passes_a_thin_pitched_roof_in_a_gale) {
    lab *in = lab_in(state, "heavy_rain", "50", "20");
    const wlk_blocker_id roof = add_slab(in, (wlk_point){0, 3.06, 0}, 30, 0.025f, 12, -0.3491f); // 20 degrees
    const host_shot shot = shot_of(in, (wlk_point){0, 3, 0}, -45, 4);
    for (int frame = 0; frame < 8; frame++) {
        advance(in, 0.1);
        assert_true(mean_cover(in, shot) == 0);
    }
    assert_ok(wlk_blocker_remove(in->world, roof));
    assert_true(mean_cover(in, shot) > 0.002);
}

TEST(nothing_falls_in_a_cave_and_rain_shows_through_its_mouth) {
    lab *in = lab_in(state, "hail", "50", "20");
    const wlk_blocker_id rock[] = {add_slab(in, (wlk_point){0, 5, 0}, 6, 1, 6, 0),
                                   add_slab(in, (wlk_point){-5, 2, 0}, 1, 2, 6, 0),
                                   add_slab(in, (wlk_point){5, 2, 0}, 1, 2, 6, 0)};
    for (int frame = 0; frame < 2; frame++) {
        advance(in, 0.1);
        assert_true(mean_cover(in, shot_of(in, (wlk_point){0, 1.5, 0}, 0, 4)) == 0);
    }
    assert_between(mean_cover(in, shot_of(in, (wlk_point){0, 1.5, 0}, 0, 30)), 3e-4, 1);
    for (size_t i = 0; i < COUNT_OF(rock); i++) {
        assert_ok(wlk_blocker_remove(in->world, rock[i]));
    }
}

// The particles of the latest frame, against its grey wall.
static plate red_of(const lab *in) {
    plate red;
    for (int i = 0; i < PIXELS; i++) {
        red.at[i] = in->pixels[i][0] - in->pixels[i][1];
    }
    return red;
}

TEST(streaks_lean_with_the_eyes_own_motion) {
    lab *in = lab_in(state, "heavy_rain", "50", "0");
    draw(in, shot_of(in, ALOFT, 0, 4));
    const plate standing = red_of(in);
    advance(in, 0.02);
    host_shot shot = shot_of(in, (wlk_point){0.6, ALOFT.y, 0}, 0, 4);
    shot.camera.flags = 0;
    draw(in, shot);
    const plate driving = red_of(in);
    assert_true(correlation(&standing, &standing, 0, 3) > correlation(&standing, &standing, 3, 0) + 0.15);
    assert_true(correlation(&driving, &driving, 3, 0) > correlation(&driving, &driving, 0, 3) + 0.15);
}

// How alike the ground's particles are after a second.
static double staying(lab *in) {
    const host_shot shot = shot_of(in, (wlk_point){0, 1, 0}, -89, 4);
    const plate before = cover_of(in, shot);
    advance(in, 1);
    const plate after = cover_of(in, shot);
    return correlation(&before, &after, 0, 0);
}

TEST(hail_lies_on_the_ground_and_rain_does_not) {
    assert_between(staying(lab_in(state, "hail", "30", "0")), 0.5, 0.99);
    assert_near(staying(lab_in(state, "heavy_rain", "30", "0")), 0, 0.2);
}

TEST(anti_aliasing_neither_smears_nor_erases_flakes) {
    lab *in = lab_in(state, "snow", "1", "0");
    host_shot shot = shot_of(in, ALOFT, 0, 4);
    draw(in, shot);
    shot.camera.flags = 0;
    for (int frame = 0; frame < 6; frame++) {
        advance(in, 0.05);
        draw(in, shot);
    }
    const plate moving = red_of(in);
    shot.camera.flags = WLK_CAMERA_CUT;
    draw(in, shot);
    const plate alone = red_of(in);
    print_message("%.3f alike\n", correlation(&moving, &alone, 0, 0));
    assert_between(correlation(&moving, &alone, 0, 0), 0.95, 1.001);
    assert_near(mean_of_rows(&moving, 0, HEIGHT) / mean_of_rows(&alone, 0, HEIGHT), 1, 0.25);
}

TEST(the_motion_mask_marks_particles_and_nothing_else) {
    lab *in = lab_in(state, "snow", "1", "0");
    host_shot shot = shot_of(in, ALOFT, 0, 4);
    const plate cover = cover_of(in, shot);
    shot.camera.flags = 0;
    shot.output = WLK_FORMAT_RGBA16F;
    uint16_t halves[PIXELS][4];
    assert_ok(host_draw(in->host, &shot));
    assert_ok(host_read(in->host, halves));
    int covered = 0;
    for (int i = 0; i < PIXELS; i++) {
        covered += cover.at[i] > 0.2f;
        assert_true(halves[i][2] ? cover.at[i] > 0 : cover.at[i] <= 0.2f);
    }
    assert_between(covered, 5, 0.1 * PIXELS);
}

TEST(a_lamp_lights_the_rain_in_its_cone_and_most_from_behind) {
    lab *in = lab_in(state, "heavy_rain", "50", "0");
    host_shot shot = shot_of(in, ALOFT, 0, 3);
    draw(in, shot);
    const double unlit = redness(in, 1);
    wlk_lamp lamp = {.size = sizeof lamp, .candela = {1e8f}, .position = {0, ALOFT.y, -20}};
    shot.lamps = &lamp;
    shot.lamp_count = 1;
    draw(in, shot);
    const double from_behind = redness(in, 1) - unlit;
    lamp.position.z = 16;
    draw(in, shot);
    assert_true(from_behind > unlit);
    assert_between((redness(in, 1) - unlit) / from_behind, 0.02, 0.3);
    lamp.direction[2] = 1;
    lamp.outer_cone_deg = 60;
    draw(in, shot);
    assert_true(redness(in, 1) == unlit);
}

TEST(the_readable_look_covers_a_strategy_cameras_view) {
    lab *in = lab_in(state, "rain", "5", "3");
    const host_shot shots[] = {flat_shot_of(in, (wlk_point){0}, -35, 200),
                               shot_of(in, (wlk_point){0, 300, 0}, -60, 900)};
    set(in, "precipitation.look", "readable");
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        const plate cover = cover_of(in, shots[i]);
        for (int band = 0; band < 4; band++) {
            assert_between(mean_of_rows(&cover, band * HEIGHT / 4, HEIGHT / 4), 0.02, 0.9);
        }
    }
}

static plate cover_at(lab *in, host_shot shot, float mm_h, double temperature_c) {
    assert_ok(wlk_world_set_number(in->world, "weather.precipitation_mm_h", (double)mm_h));
    assert_ok(wlk_world_set_number(in->world, "weather.temperature_c", temperature_c));
    return cover_of(in, shot);
}

// What the first has over the second.
static plate excess_of(const plate *more, const plate *less) {
    plate excess;
    for (int i = 0; i < PIXELS; i++) {
        excess.at[i] = fmaxf(more->at[i] - less->at[i], 0);
    }
    return excess;
}

TEST(sleet_shows_the_drops_of_its_rain_and_the_flakes_of_its_snow) {
    lab *in = lab_in(state, "rain", "6", "0");
    const host_shot shot = flat_shot_of(in, ALOFT, 0, 1); // small, so that no kind is short of particles
    const plate sleet = cover_at(in, shot, 6, 1.5);
    wlk_air air = {.size = sizeof air};
    assert_ok(wlk_air_at(in->world, (wlk_point){0, 10, 0}, &air));
    assert_true(air.rain_mm_h > 0.5f && air.snow_mm_h > 0.5f);
    const plate rain = cover_at(in, shot, air.rain_mm_h, 15);
    const plate snow = cover_at(in, shot, air.snow_mm_h, -10);
    const plate drops = excess_of(&sleet, &snow);
    const plate flakes = excess_of(&sleet, &rain);
    assert_between(correlation(&drops, &rain, 0, 0), 0.9, 1.001);
    assert_between(correlation(&flakes, &snow, 0, 0), 0.9, 1.001);
}

// The edge runs away from the eye, above the middle of the picture.
TEST(drips_fall_from_a_roofs_edge_and_nowhere_else) {
    const double tall_m = 1.5;
    lab *in = lab_in(state, "rain", "5", "0");
    const host_shot shot = flat_shot_of(in, (wlk_point){0, 2.5, 0}, 0, tall_m);
    const plate open = cover_of(in, shot);
    const wlk_blocker_id roof = add_slab(in, (wlk_point){-5, 5, 0}, 5, 0.05f, 8, 0);
    const plate roofed = cover_of(in, shot);
    assert_ok(wlk_blocker_remove(in->world, roof));
    const plate drips = excess_of(&roofed, &open);
    double at_edge = 0;
    for (int i = 0; i < PIXELS; i++) {
        at_edge += fabs(i % WIDTH - 0.5 * WIDTH) * tall_m / HEIGHT < 0.5 ? (double)drips.at[i] / PIXELS : 0;
    }
    print_message("%.3f of the rain\n", at_edge / mean_of_rows(&open, 0, HEIGHT));
    assert_between(at_edge / mean_of_rows(&open, 0, HEIGHT), 0.01, 1);
    assert_near(at_edge / mean_of_rows(&drips, 0, HEIGHT), 1, 0.05);
}

// The cover that is still there a moment later.
static double lying_hail(lab *in, double temperature_c) {
    const host_shot shot = shot_of(in, (wlk_point){0, 1, 0}, -89, 4);
    const plate before = cover_at(in, shot, 30, temperature_c);
    advance(in, 0.1);
    const plate after = cover_of(in, shot);
    const plate gone = excess_of(&before, &after);
    return mean_of_rows(&before, 0, HEIGHT) - mean_of_rows(&gone, 0, HEIGHT);
}

// A stone's outline shrinks evenly to nothing, so on average half is left.
TEST(lying_hail_melts_when_it_is_warm) {
    lab *in = lab_in(state, "hail", "30", "0");
    const double warm = lying_hail(in, 20);
    const double cool = lying_hail(in, 3);
    print_message("%.3f left\n", warm / cool);
    assert_between(warm / cool, 0.4, 0.75);
}

// Eastward for each unit down, from the picture's gradients.
static double slant_at(lab *in, wlk_point eye) {
    assert_ok(wlk_world_set_focus(in->world, &eye));
    assert_ok(wlk_world_settle(in->world));
    const plate cover = cover_of(in, shot_of(in, eye, 0, 3));
    double sums[2] = {0};
    for (const float *at = cover.at + WIDTH; at < cover.at + PIXELS - WIDTH; at++) {
        const double across = (double)(at[1] - at[-1]);
        sums[0] -= across * (double)(at[WIDTH] - at[-WIDTH]);
        sums[1] += across * across;
    }
    return sums[0] / sums[1];
}

TEST(streaks_slant_less_in_a_lee) {
    const wlk_point eye = {0, 3, 0};
    lab *in = lab_in(state, "heavy_rain", "50", "5");
    const double open = slant_at(in, eye);
    const wlk_blocker_id barn = add_slab(in, (wlk_point){-16, 6, 0}, 4, 6, 24, 0);
    const double lee = slant_at(in, eye);
    assert_ok(wlk_blocker_remove(in->world, barn));
    assert_ok(wlk_world_set_focus(in->world, NULL));
    print_message("%.2f in the open, %.2f in the lee\n", open, lee);
    assert_between(open, 0.3, 1);
    assert_near(lee / open, 0, 0.5);
}

TEST(blown_dust_is_a_low_faint_veil_and_none_shows_aloft) {
    lab *in = lab_in(state, "dust_storm", "0", "12");
    host_shot shot = shot_of(in, STANDING, 0, 30);
    shot.omit = WLK_OMIT_CLOUDS;
    const plate cover = cover_of(in, shot);
    const double low = mean_of_rows(&cover, HEIGHT / 2, HEIGHT / 4);
    print_message("%.4f low, %.4f high\n", low, mean_of_rows(&cover, 0, HEIGHT / 4));
    assert_between(low, 0.02, 0.4);
    assert_between(mean_of_rows(&cover, 0, HEIGHT / 4) / low, 0, 0.1);
    shot = shot_of(in, (wlk_point){0, 90, 0}, 0, 30);
    shot.omit = WLK_OMIT_CLOUDS;
    assert_true(mean_cover(in, shot) == 0);
}

// It leaves the lab at night.
TEST(a_flash_lights_the_rain) {
    lab *in = lab_in(state, "heavy_rain", "50", "0");
    set(in, "place.longitude_deg", "0");
    set(in, "clock.start", "2026-06-14T23:59Z");
    set(in, "lightning.flashing", "full");
    const host_shot shot = shot_of(in, STANDING, 0, 3);
    draw(in, shot);
    const double dark = redness(in, 1);
    assert_ok(wlk_world_strike(in->world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, {0, 1000}, 1}));
    advance(in, 1.0 / WLK_TICKS_PER_SECOND);
    draw(in, shot);
    print_message("%.3g, from %.3g\n", redness(in, 1), dark);
    assert_true(dark > 0 && redness(in, 1) > 10 * dark);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rain_covers_what_its_drops_would),
        cmocka_unit_test(a_cloudburst_at_the_lowest_quality_is_even_at_every_height),
        cmocka_unit_test(two_new_views_a_kilometre_apart_have_full_rain_at_once),
        cmocka_unit_test(a_loaded_save_shows_the_very_drops_that_were_falling),
        cmocka_unit_test(flakes_and_drops_fall_at_their_speeds_and_ride_the_wind),
        cmocka_unit_test(no_drop_passes_a_thin_pitched_roof_in_a_gale),
        cmocka_unit_test(nothing_falls_in_a_cave_and_rain_shows_through_its_mouth),
        cmocka_unit_test(streaks_lean_with_the_eyes_own_motion),
        cmocka_unit_test(hail_lies_on_the_ground_and_rain_does_not),
        cmocka_unit_test(anti_aliasing_neither_smears_nor_erases_flakes),
        cmocka_unit_test(the_motion_mask_marks_particles_and_nothing_else),
        cmocka_unit_test(a_lamp_lights_the_rain_in_its_cone_and_most_from_behind),
        cmocka_unit_test(the_readable_look_covers_a_strategy_cameras_view),
        cmocka_unit_test(sleet_shows_the_drops_of_its_rain_and_the_flakes_of_its_snow),
        cmocka_unit_test(drips_fall_from_a_roofs_edge_and_nowhere_else),
        cmocka_unit_test(lying_hail_melts_when_it_is_warm),
        cmocka_unit_test(streaks_slant_less_in_a_lee),
        cmocka_unit_test(blown_dust_is_a_low_faint_veil_and_none_shows_aloft),
        cmocka_unit_test(a_flash_lights_the_rain),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
