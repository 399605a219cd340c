// What a stylised game may leave out, and its own key light.
#include "check.h"
#include "light_lab.h"
#include "picture/angle.h"

static const wlk_point STANDING = {0, 2, 0};
static const wlk_point ALOFT = {0, 400, 0};

// Magenta from 30 degrees up in the east, which no sun gives, under a green sky.
static const wlk_key_light KEY = {sizeof KEY, {0.866f, 0.5f, 0}, {40000, 0, 30000}, {0, 5000, 1000}};

static sky_lab *lab_under(void **state, const char *preset, double sun_elevation_deg) {
    sky_lab *lab = sky_lab_at(state, sun_elevation_deg);
    assert_ok(wlk_world_set(lab->world, "weather.preset", preset));
    return lab;
}

static host_shot shot_without(uint32_t omit, wlk_point eye, double pitch_deg) {
    host_shot shot = light_lab_shot(eye, pitch_deg, 20);
    shot.omit = omit;
    return shot;
}

static host_shot keyed_shot(const wlk_key_light *key, wlk_point eye, double pitch_deg) {
    host_shot shot = light_lab_shot(eye, pitch_deg, 20);
    shot.key_light = key;
    return shot;
}

static double luminance_without(sky_lab *lab, uint32_t omit, wlk_point eye, double pitch_deg) {
    return rgb_luminance(light_lab_mean(lab, shot_without(omit, eye, pitch_deg)));
}

static double mean_green_byte(sky_lab *lab, host_shot shot) {
    uint8_t bytes[SHOT_PIXELS][4];
    shot.output = WLK_FORMAT_RGBA8;
    light_lab_draw(lab, shot, bytes);
    double sum = 0;
    for (size_t i = 0; i < SHOT_PIXELS; i++) {
        sum += bytes[i][1];
    }
    return sum / SHOT_PIXELS;
}

TEST(without_the_sky_the_hosts_colour_stays_behind_the_clouds) {
    sky_lab *lab = sky_lab_at(state, 40);
    host_shot shot = shot_without(WLK_OMIT_SKY, STANDING, 45);
    assert_near(rgb_luminance(light_lab_mean(lab, shot)), 0, 0);
    shot.pole_columns[1] = SHOT_SIDE; // a grey backdrop, at the depth that is clear
    const double backdrop = light_lab_mean(lab, shot).b;
    assert_near(backdrop * (double)wlk_renderer_exposure(host_renderer(painter_host(lab->painter))), 0.18, 0.001);
    assert_near(luminance_without(lab, WLK_OMIT_SKY, ALOFT, -30) / luminance_without(lab, 0, ALOFT, -30), 1, 0.001);
    lab_under(state, "overcast", 40);
    assert_near(rgb_luminance(light_lab_mean(lab, shot)) / luminance_without(lab, 0, STANDING, 45), 1, 0.02);
}

TEST(without_the_clouds_an_overcast_day_is_a_clear_one) {
    sky_lab *lab = sky_lab_at(state, 40);
    sky_lab_set(lab, "weather.visibility_m", 30000);
    const rgb clear = light_lab_mean(lab, shot_without(0, STANDING, 45));
    lab_under(state, "overcast", 40);
    sky_lab_set(lab, "weather.visibility_m", 30000);
    host_shot shot = shot_without(WLK_OMIT_CLOUDS, STANDING, 45);
    assert_near(light_lab_mean(lab, shot).r / clear.r, 1, 0.02);
    shot = shot_without(WLK_OMIT_CLOUDS, STANDING, -45);
    shot.layer = WLK_LAYER_CLOUD_SHADOW;
    assert_near(light_lab_mean(lab, shot).r, 1, 0);
}

TEST(without_the_fog_a_surface_keeps_its_colour_at_any_distance) {
    sky_lab *lab = lab_under(state, "fog", 40);
    const uint32_t omits[] = {0, WLK_OMIT_FOG, WLK_OMIT_FOG | WLK_OMIT_SKY};
    for (size_t i = 0; i < COUNT_OF(omits); i++) {
        host_shot shot = shot_without(omits[i] | WLK_OMIT_CLOUDS, STANDING, 20);
        shot.pole_columns[1] = SHOT_SIDE;
        shot.pole_depth = shot.camera.projection[14] / 3000; // so many metres away
        const double grey = light_lab_mean(lab, shot).b;
        const double exposed = grey * (double)wlk_renderer_exposure(host_renderer(painter_host(lab->painter)));
        assert_true((fabs(exposed - 0.18) < 0.001) == (omits[i] != 0));
    }
}

TEST(without_the_tone_map_a_picture_is_exposed_and_encoded) {
    sky_lab *lab = sky_lab_at(state, 40);
    host_shot shot = shot_without(WLK_OMIT_TONE_MAP | WLK_OMIT_SKY, STANDING, 45);
    shot.pole_columns[1] = SHOT_SIDE;
    assert_near(mean_green_byte(lab, shot), 118, 0.5); // sRGB's middle grey
    shot.camera.pre_exposure = 2 * wlk_renderer_exposure(host_renderer(painter_host(lab->painter)));
    assert_near(mean_green_byte(lab, shot), 118, 0.5);
    shot.omit |= WLK_OMIT_EXPOSURE;
    assert_near(mean_green_byte(lab, shot), 162, 0.5); // and twice its light
    shot.omit = WLK_OMIT_SKY;
    assert_between(mean_green_byte(lab, shot), 130, 155);
}

TEST(a_key_light_replaces_the_sun_and_the_sky_even_at_night) {
    sky_lab *lab = sky_lab_at(state, -30);
    const rgb sky = light_lab_mean(lab, keyed_shot(&KEY, STANDING, 60));
    assert_near(sky.g * PI, KEY.ambient_lux[1], 50);
    const wlk_light light = light_lab_light(lab, keyed_shot(&KEY, STANDING, 60), FRAMES_TO_ARRIVE);
    const rgb ambient = light_lab_ambient(&light, 0, 1, 0);
    assert_near(ambient.g, KEY.ambient_lux[1], 100);
    assert_near(ambient.r, 0, 100);
    for (int i = 0; i < 3; i++) {
        assert_near(light.sun_direction[i], KEY.direction[i], 0.001);
        assert_near(light.sun_color[i] * light.sun_lux_after_clouds, KEY.lux[i], 1);
    }
    assert_between(sky.g * (double)light.exposure, 0.05, 1);
    // The tables of the real sky come back afterwards.
    assert_between(luminance_without(lab, 0, STANDING, 60), 1e-4, 1e-2);
}

TEST(clouds_fog_and_ground_take_the_key_lights_colour) {
    wlk_key_light red = {sizeof red, {0, 1, 1}, {30000, 0, 0}, {0, 0, 0}};
    const struct {
        const char *preset;
        double pitch_deg;
    } cases[] = {{"clear", -45}, {"overcast", 45}, {"overcast", -45}, {"fog", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sky_lab *lab = lab_under(state, cases[i].preset, -30);
        red.lux[0] = 30000;
        const rgb once = light_lab_mean(lab, keyed_shot(&red, STANDING, cases[i].pitch_deg));
        red.lux[0] = 60000;
        const rgb twice = light_lab_mean(lab, keyed_shot(&red, STANDING, cases[i].pitch_deg));
        assert_between(once.r, 30, 30000 / PI);
        assert_between(once.g + once.b, 0, 0.001 * once.r);
        assert_near(twice.r / once.r, 2, 0.02);
    }
    const wlk_light light = light_lab_light(lab_under(state, "overcast", 40), keyed_shot(&KEY, STANDING, 0), 1);
    assert_between(light.sun_lux_after_clouds, 0, 0.02f * light.sun_lux_before_clouds);
}

TEST(a_key_light_of_nothing_gives_a_black_picture) {
    const wlk_key_light none = {sizeof none, {0, 1, 0}, {0, 0, 0}, {0, 0, 0}};
    sky_lab *lab = lab_under(state, "fair", 40);
    assert_near(rgb_luminance(light_lab_mean(lab, keyed_shot(&none, STANDING, 0))), 0, 0);
    const wlk_light light = light_lab_light(lab, keyed_shot(&none, STANDING, 0), FRAMES_TO_ARRIVE);
    assert_near(light.ambient[0][1], 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_the_sky_the_hosts_colour_stays_behind_the_clouds),
        cmocka_unit_test(without_the_clouds_an_overcast_day_is_a_clear_one),
        cmocka_unit_test(without_the_fog_a_surface_keeps_its_colour_at_any_distance),
        cmocka_unit_test(without_the_tone_map_a_picture_is_exposed_and_encoded),
        cmocka_unit_test(a_key_light_replaces_the_sun_and_the_sky_even_at_night),
        cmocka_unit_test(clouds_fog_and_ground_take_the_key_lights_colour),
        cmocka_unit_test(a_key_light_of_nothing_gives_a_black_picture),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
