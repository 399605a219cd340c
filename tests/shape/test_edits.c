// A game's changes to the terrain, and all that must follow them.
#include "shape/land.h"

#include <welkin/shelter.h>
#include <welkin/wind_field.h>

enum {
    SIDE = 100,
    CELLS = SIDE * SIDE,
};

// Sets a rectangle to one height.
static wlk_status level(wlk_world *world, grid_region region, float height_m) {
    static float heights_m[CELLS];
    const wlk_terrain_edit edit = {sizeof edit,
                                   region.first_column,
                                   region.first_row,
                                   region.end_column - region.first_column,
                                   region.end_row - region.first_row,
                                   .heights_m = heights_m};
    for (uint32_t cell = 0; cell < edit.width * edit.height; cell++) {
        heights_m[cell] = height_m;
    }
    return wlk_world_edit_terrain(world, &edit);
}

static uint64_t revision_of(const wlk_world *world) {
    height_grid grid;
    return wlk_terrain_grid(world, &grid);
}

static double elevation_of(const wlk_world *world) {
    wlk_place place = {.size = sizeof place};
    assert_ok(wlk_world_place(world, &place));
    return place.elevation_m;
}

static wlk_terrain_edit random_edit(uint64_t draw, float *heights_m, float *loose_m) {
    const double largest = draw % 4 == 0 ? SIDE : 20;
    wlk_terrain_edit edit = {sizeof edit, .width = (uint32_t)sample("width", draw, 1, largest + 1),
                             .height = (uint32_t)sample("height", draw, 1, largest + 1),
                             .heights_m = draw % 5 ? heights_m : NULL, .loose_m = draw % 5 < 2 ? loose_m : NULL};
    edit.column = (uint32_t)sample("column", draw, 0, SIDE - edit.width + 1);
    edit.row = (uint32_t)sample("row", draw, 0, SIDE - edit.height + 1);
    for (uint32_t cell = 0; cell < edit.width * edit.height; cell++) {
        heights_m[cell] = (float)sample("heights", draw * CELLS + cell, 100, 700);
        loose_m[cell] = (float)sample("loose", draw * CELLS + cell, 0, 9);
    }
    return edit;
}

// A load measures and hashes the whole grid anew.
TEST(random_edits_leave_their_values_and_the_summaries_of_a_fresh_load) {
    static float heights_m[CELLS];
    static float loose_m[CELLS];
    static float wanted_m[CELLS];
    wlk_world *world = generated("hills", SIDE, USUAL);
    wlk_world *loaded = default_world();
    memcpy(wanted_m, grid_of(world).heights_m, sizeof wanted_m);
    for (uint64_t draw = 0; draw < 60; draw++) {
        const wlk_terrain_edit edit = random_edit(draw, heights_m, loose_m);
        const uint64_t before = checksum_of(world);
        assert_ok(wlk_world_edit_terrain(world, &edit));
        for (uint32_t cell = 0; cell < edit.width * edit.height; cell++) {
            const uint32_t at = (edit.row + cell / edit.width) * SIDE + edit.column + cell % edit.width;
            wanted_m[at] = edit.heights_m ? heights_m[cell] : wanted_m[at];
            assert_true(!edit.loose_m || loose_of(world)[at] == loose_m[cell]);
        }
        assert_memory_equal(grid_of(world).heights_m, wanted_m, sizeof wanted_m);
        assert_int_not_equal(checksum_of(world), before);
        copy_world(loaded, world);
        assert_same_land(loaded, world);
        assert_int_equal(checksum_of(loaded), checksum_of(world));
        height_grid overviews[2];
        (void)wlk_terrain_overview(world, &overviews[0]);
        (void)wlk_terrain_overview(loaded, &overviews[1]);
        assert_memory_equal(overviews[0].heights_m, overviews[1].heights_m, grid_cells(overviews) * sizeof(float));
    }
    wlk_world_destroy(loaded);
    wlk_world_destroy(world);
}

TEST(a_given_grid_takes_edits_and_saves_them_resampled_or_not) {
    static const char *const RESOLUTIONS[] = {"auto", "40"};
    for (size_t i = 0; i < COUNT_OF(RESOLUTIONS); i++) {
        wlk_world *world = default_world();
        wlk_world *loaded = default_world();
        assert_ok(wlk_world_set(world, "terrain.resolution", RESOLUTIONS[i]));
        assert_ok(give_hill(world, 950));
        assert_ok(level(world, (grid_region){1, 1, 3, 2}, 1000));
        copy_world(loaded, world);
        assert_near(grid_of(loaded).highest_m, 1000, 0);
        assert_same_land(loaded, world);
        assert_int_equal(checksum_of(loaded), checksum_of(world));
        wlk_world_destroy(loaded);
        wlk_world_destroy(world);
    }
}

TEST(what_is_raised_is_loose_and_digging_takes_that_first) {
    wlk_world *world = generated("flat", SIDE, USUAL);
    const grid_region corner = {0, 0, 1, 1};
    const float soil_m = loose_of(world)[0];
    assert_ok(level(world, corner, 3));
    assert_near(loose_of(world)[0], soil_m + 3, 1e-6);
    assert_ok(level(world, corner, -20));
    assert_near(loose_of(world)[0], 0, 0);
    assert_near(grid_of(world).lowest_m, -20, 0);
    assert_ok(level(world, corner, 0));
    assert_near(loose_of(world)[0], 20, 0);
    assert_near(grid_of(world).lowest_m, 0, 0);
    wlk_world_destroy(world);
}

TEST(a_bad_edit_is_refused_and_changes_nothing) {
    static float values[60 * 60];
    wlk_world *world = default_world();
    const wlk_terrain_edit good = {sizeof good, 10, 20, 60, 60, .heights_m = values};
    assert_refused(wlk_world_edit_terrain(world, &good), WLK_INVALID, "no grid");
    set_all(world, SETTINGS("terrain.resolution", "100", "terrain.kind", "dunes"));
    const uint64_t checksum = checksum_of(world);
    const uint64_t revision = revision_of(world);
    assert_refused(level(world, (grid_region){99, 0, 101, 1}, 0), WLK_INVALID, "off the map");
    assert_refused(level(world, (grid_region){0, UINT32_MAX, 1, 1}, 0), WLK_INVALID, "off the map");
    assert_refused(level(world, (grid_region){5, 5, 5, 9}, 0), WLK_INVALID, "empty");
    assert_refused(level(world, (grid_region){0, 0, SIDE, SIDE}, INFINITY), WLK_INVALID, "height");
    values[60 * 60 - 1] = NAN;
    assert_refused(wlk_world_edit_terrain(world, &good), WLK_INVALID, "column 69, row 79");
    values[0] = -1;
    assert_refused(wlk_world_edit_terrain(world, &(wlk_terrain_edit){sizeof good, 0, 0, 1, 1, .loose_m = values}),
                   WLK_INVALID, "loose depth -1");
    assert_refused(wlk_world_edit_terrain(world, &(wlk_terrain_edit){sizeof good, 0, 0, 1, 1, 0, NULL, NULL}),
                   WLK_INVALID, "no values");
    assert_refused(wlk_world_edit_terrain(world, NULL), WLK_INVALID, "null");
    assert_int_equal(checksum_of(world), checksum);
    assert_int_equal(revision_of(world), revision);
    wlk_world_destroy(world);
}

TEST(the_edited_region_bounds_the_edits_since_a_revision) {
    wlk_world *world = generated("flat", SIDE, USUAL);
    const uint64_t start = revision_of(world);
    grid_region region;
    assert_false(wlk_terrain_edited(world, start - 1, &region));
    assert_ok(level(world, (grid_region){10, 40, 45, 70}, 1));
    const uint64_t between = revision_of(world);
    assert_ok(level(world, (grid_region){60, 5, 61, 6}, 1));
    assert_true(wlk_terrain_edited(world, start, &region));
    assert_memory_equal(&region, (&(grid_region){10, 5, 61, 70}), sizeof region);
    assert_true(wlk_terrain_edited(world, between, &region));
    assert_memory_equal(&region, (&(grid_region){60, 5, 61, 6}), sizeof region);
    for (int again = 0; again < 300; again++) {
        assert_ok(level(world, (grid_region){0, 0, 1, 1}, 1));
    }
    assert_false(wlk_terrain_edited(world, between, &region));
    const uint64_t last = revision_of(world);
    copy_world(world, world);
    assert_false(wlk_terrain_edited(world, last, &region));
    wlk_world_destroy(world);
}

TEST(edits_outlast_other_settings_and_the_place_follows_them) {
    wlk_world *world = generated("hills", SIDE, USUAL);
    assert_ok(level(world, (grid_region){45, 45, 55, 55}, 900));
    assert_near(elevation_of(world), 900, 1e-3);
    set_all(world, SETTINGS("terrain.loose", "sand", "terrain.farmland", "0", "place.elevation_m", "1250"));
    assert_near(grid_of(world).heights_m[50 * SIDE + 50], 1900, 1e-3);
    assert_ok(wlk_world_set(world, "seed", "2"));
    assert_near(grid_of(world).heights_m[50 * SIDE + 50], 1250, 30);
    wlk_world_destroy(world);
}

TEST(clients_keep_step_through_edits_under_a_storm_whenever_they_join) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    set_all(server, SETTINGS("terrain.resolution", "100", "terrain.kind", "hills", "storms.resolution", "64",
                             "weather.preset", "thunderstorm"));
    assert_ok(wlk_world_advance(server, 3));
    wlk_world *client = client_of(server);
    assert_refused(level(client, (grid_region){0, 0, 2, 2}, 0), WLK_INVALID, "client");
    for (uint32_t step = 0; step < 12; step++) {
        assert_ok(level(server, (grid_region){7 * step, 45, 7 * step + 20, 65}, 2000));
        assert_ok(wlk_world_advance(server, 0.4));
        assert_in_range(send_packet(server, client), 400 * 4, 400 * 4 + 200);
        assert_in_step(server, client);
        if (step % 3 == 0) {
            copy_world(client, server);
        }
    }
    assert_ok(level(server, (grid_region){0, 0, SIDE, 90}, 50));
    assert_in_step(server, client);
    assert_same_land(server, client);
    wlk_world_destroy(client);
    wlk_world_destroy(server);
}

TEST(the_storms_see_a_new_hill_and_are_spared_a_new_ditch) {
    wlk_world *world = generated("flat", SIDE, SETTINGS("terrain.extent_m", "2000"));
    height_grid overview;
    const uint64_t start = wlk_terrain_overview(world, &overview);
    assert_ok(level(world, (grid_region){10, 10, 40, 12}, -2));
    assert_int_equal(wlk_terrain_overview(world, &overview), start);
    assert_ok(level(world, (grid_region){50, 50, SIDE, SIDE}, 300));
    assert_true(wlk_terrain_overview(world, &overview) > start);
    assert_near(overview.highest_m, 300, 0);
    wlk_world_destroy(world);
}

static wlk_world *breezy_field(void) {
    wlk_world *world = generated("flat", SIDE,
                                 SETTINGS("terrain.extent_m", "800", "storms.enabled", "false", "weather.preset",
                                          "clear", "weather.wind_speed_ms", "8", "wind.cells", "32"));
    assert_ok(level(world, (grid_region){44, 44, 47, 47}, 20));
    assert_ok(wlk_world_set_focus(world, &(wlk_point){0, 2, 0}));
    return world;
}

static uint64_t wind_after_a_second(wlk_world *world) {
    wlk_wind_field field = {.size = sizeof field};
    assert_ok(wlk_world_advance(world, 1));
    assert_ok(wlk_world_wind_field(world, &field));
    return field.checksum;
}

TEST(the_wind_field_feels_an_edit_under_it_and_none_elsewhere) {
    wlk_world *plain = breezy_field();
    wlk_world *edited = breezy_field();
    assert_int_equal(wind_after_a_second(edited), wind_after_a_second(plain));
    assert_ok(level(edited, (grid_region){0, 0, 4, 4}, 9));
    assert_int_equal(wind_after_a_second(edited), wind_after_a_second(plain));
    assert_ok(level(edited, (grid_region){49, 49, 51, 51}, 9));
    assert_int_not_equal(wind_after_a_second(edited), wind_after_a_second(plain));
    wlk_world_destroy(edited);
    wlk_world_destroy(plain);
}

TEST(the_wind_field_flows_round_external_ground_and_feels_its_edits) {
    wlk_world *own = breezy_field();
    wlk_world *external = breezy_field();
    assert_ok(wlk_world_set(own, "terrain.detail", "0"));
    assert_ok(wlk_world_set(external, "terrain.external", "true"));
    assert_int_equal(wind_after_a_second(external), wind_after_a_second(own));
    assert_ok(level(external, (grid_region){49, 49, 51, 51}, 9));
    assert_int_not_equal(wind_after_a_second(external), wind_after_a_second(own));
    wlk_world_destroy(external);
    wlk_world_destroy(own);
}

static wlk_surface surface_at(const wlk_world *world, double x) {
    wlk_surface surface = {.size = sizeof surface};
    assert_ok(wlk_surface_at(world, x, 0, &surface));
    return surface;
}

TEST(ground_that_is_raised_through_a_roof_leaves_its_shelter) {
    wlk_world *world = generated("flat", SIDE,
                                 SETTINGS("terrain.extent_m", "800", "storms.enabled", "false", "weather.preset",
                                          "rain", "weather.wind_speed_ms", "0"));
    const wlk_blocker roof = {sizeof roof, WLK_BLOCKER_BOX, {.position = {200, 5, 0}}, .half_extents_m = {6, 0.1f, 6}};
    const grid_region yard = {70, 45, 80, 55};
    assert_ok(wlk_blocker_add(world, &roof, NULL));
    assert_ok(wlk_world_skip(world, 3600));
    assert_near(surface_at(world, 200).wetness, 0, 0);
    assert_ok(level(world, yard, 8));
    assert_near(surface_at(world, 200).wetness, 1, 0);
    assert_ok(level(world, yard, 2));
    assert_near(surface_at(world, 200).wetness, 0, 0);
    wlk_world_destroy(world);
}

static float beam_lux(const wlk_world *world) {
    wlk_illumination light = {.size = sizeof light};
    assert_ok(wlk_illumination_at(world, (wlk_point){0, 2, 0}, &light));
    return light.beam_lux;
}

TEST(a_new_wall_casts_its_shadow_and_has_its_height) {
    wlk_world *world = generated("flat", SIDE, SETTINGS("terrain.extent_m", "800", "weather.preset", "clear"));
    assert_true(beam_lux(world) > 1e4f);
    assert_ok(level(world, (grid_region){0, 58, SIDE, SIDE}, 600));
    assert_ok(level(world, (grid_region){0, 0, 42, SIDE}, 600));
    assert_near(beam_lux(world), 0, 0);
    double height_m = 0;
    assert_ok(wlk_ground_height_at(world, 4, 204, &height_m));
    assert_near(height_m, 600, 0.3);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_leave_their_values_and_the_summaries_of_a_fresh_load),
        cmocka_unit_test(a_given_grid_takes_edits_and_saves_them_resampled_or_not),
        cmocka_unit_test(what_is_raised_is_loose_and_digging_takes_that_first),
        cmocka_unit_test(a_bad_edit_is_refused_and_changes_nothing),
        cmocka_unit_test(the_edited_region_bounds_the_edits_since_a_revision),
        cmocka_unit_test(edits_outlast_other_settings_and_the_place_follows_them),
        cmocka_unit_test(clients_keep_step_through_edits_under_a_storm_whenever_they_join),
        cmocka_unit_test(the_storms_see_a_new_hill_and_are_spared_a_new_ditch),
        cmocka_unit_test(the_wind_field_feels_an_edit_under_it_and_none_elsewhere),
        cmocka_unit_test(the_wind_field_flows_round_external_ground_and_feels_its_edits),
        cmocka_unit_test(ground_that_is_raised_through_a_roof_leaves_its_shelter),
        cmocka_unit_test(a_new_wall_casts_its_shadow_and_has_its_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
