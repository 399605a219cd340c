// The plants' colours through the year, and the aridity of climates.
#include "check.h"

#include "render/growth/seasons.h"
#include "world/plant_look.h"

#include <stdio.h>

static int set_up(void **state) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(NULL, &world));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    *state = world;
    return 0;
}

static int tear_down(void **state) {
    wlk_world_destroy(*state);
    return 0;
}

static struct growth_block growth_on(wlk_world *world, double latitude_deg, int month, int day) {
    char date[32];
    (void)snprintf(date, sizeof date, "2026-%02d-%02dT12:00", month, day);
    assert_ok(wlk_world_set_number(world, "place.latitude_deg", latitude_deg));
    assert_ok(wlk_world_set(world, "clock.start", date));
    return wlk_growth_of(world);
}

static double greenness(vec3 albedo) {
    return (double)(albedo.y / albedo.x);
}

static double luminance(vec3 albedo) {
    return (double)(0.2126f * albedo.x + 0.7152f * albedo.y + 0.0722f * albedo.z);
}

static double crop_height(const struct growth_block *block) {
    float sum = 0;
    for (int i = 0; i < CROP_COUNT; i++) {
        sum += block->crops[i].w;
    }
    return (double)sum / CROP_COUNT;
}

static void each_hemisphere_has_its_own_seasons(void **state) {
    for (int shift = 0; shift <= 6; shift += 6) {
        const double latitude_deg = shift ? -45 : 45;
        const struct growth_block winter = growth_on(*state, latitude_deg, 1 + shift, 15);
        const struct growth_block spring = growth_on(*state, latitude_deg, 5 + shift, 5);
        const struct growth_block summer = growth_on(*state, latitude_deg, 8 - shift, 15);
        const struct growth_block autumn = growth_on(*state, latitude_deg, 10 - shift, 25);
        assert_true(greenness(spring.lush_grass) > 1.5 && greenness(winter.lush_grass) < 1.1);
        assert_true(greenness(spring.lush_grass) > greenness(summer.lush_grass));
        assert_true(summer.ripeness > spring.ripeness + 0.1f);
        assert_true(spring.flowers > 0.5f && winter.flowers == 0);
        assert_true(summer.grass_height > 1.5f * winter.grass_height);
        assert_true(crop_height(&spring) > 2 * crop_height(&winter));
        assert_true(autumn.autumn_color > 0.9f && summer.autumn_color == 0);
        assert_true(winter.leaf_fall == 1 && summer.leaf_fall == 0);
    }
}

static void the_tropics_have_none(void **state) {
    const struct growth_block january = growth_on(*state, 5, 1, 15);
    const struct growth_block august = growth_on(*state, 5, 8, 15);
    assert_memory_equal(&january, &august, sizeof january);
    assert_true(greenness(january.lush_grass) > 1.3);
}

static void grass_keeps_its_albedo_and_never_jumps(void **state) {
    struct growth_block last = growth_on(*state, 50, 12, 28);
    for (int step = 0; step < 12 * 10; step++) {
        const struct growth_block now = growth_on(*state, 50, 1 + step / 10, 1 + 3 * (step % 10));
        assert_between(luminance(now.lush_grass), 0.08, 0.15);
        assert_between(luminance(now.thin_grass), 0.08, 0.15);
        assert_between(luminance(now.dry_grass), 0.08, 0.15);
        assert_near(greenness(now.lush_grass), greenness(last.lush_grass), 0.08);
        assert_near(now.ripeness, last.ripeness, 0.02);
        assert_near(crop_height(&now), crop_height(&last), 0.08);
        last = now;
    }
}

static double aridity_of(wlk_world *world, const char *climate) {
    assert_ok(wlk_world_set(world, "weather.climate", climate));
    return (double)wlk_climate_aridity(world);
}

static void aridity_follows_the_climate(void **state) {
    wlk_world *world = *state;
    assert_between(aridity_of(world, "temperate"), 0.2, 0.4);
    assert_true(wlk_aridity_is_known(world));
    assert_between(aridity_of(world, "tropical"), 0, 0.3);
    assert_between(aridity_of(world, "desert"), 0.9, 1);
    assert_ok(wlk_world_set(world, "weather.preset", "rain"));
    assert_between(aridity_of(world, "desert"), 0.9, 1);
    assert_true(wlk_aridity_is_known(world));
    assert_ok(wlk_world_set(world, "weather.climate", "temperate"));
    assert_false(wlk_aridity_is_known(world)); // nobody chose it, and it does not make the weather
    assert_ok(wlk_world_set(world, "terrain.resolution", "32"));
    assert_ok(wlk_world_set(world, "terrain.kind", "dunes"));
    assert_between(aridity_of(world, "tropical"), 1, 1);
}

static void a_setting_out_of_range_is_refused(void **state) {
    assert_refused(wlk_world_set(*state, "plants.forest", "-1"), WLK_INVALID, "plants.forest");
    assert_near(wlk_growth_of(*state).forest, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_hemisphere_has_its_own_seasons, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_tropics_have_none, set_up, tear_down),
        cmocka_unit_test_setup_teardown(grass_keeps_its_albedo_and_never_jumps, set_up, tear_down),
        cmocka_unit_test_setup_teardown(aridity_follows_the_climate, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_setting_out_of_range_is_refused, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
