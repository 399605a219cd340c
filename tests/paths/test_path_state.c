// Paths as shared state: saves, lockstep, memory and refusals.
#include "core/saves.h"
#include "ground/paths/paths.h"
#include "paths/roads.h"

static const double BEND_M[] = {0, 0, 40, 0, 40, 30};
static const double LANE_M[] = {-100, 5, -100, 90};

TEST(a_loaded_world_has_the_same_paths_and_goes_on_with_the_same_ids) {
    wlk_world *world = default_world();
    wlk_world *loaded = default_world();
    const uint64_t empty = checksum_of(world);
    const wlk_path_id bend = add_path(world, path_through(BEND_M, 3, WLK_PATH_STONE, 2));
    const wlk_path_id gone = add_path(world, path_through(LANE_M, 2, WLK_PATH_EARTH, 1));
    assert_ok(wlk_path_remove(world, gone));
    assert_int_not_equal(checksum_of(world), empty);
    const uint64_t revision = wlk_paths_revision(loaded);
    copy_world(loaded, world);
    assert_true(wlk_paths_revision(loaded) > revision);
    assert_int_equal(checksum_of(loaded), checksum_of(world));
    assert_int_equal(nearest_to(loaded, 45, 20).id, bend);
    assert_near(nearest_to(loaded, 45, 20).edge_m, 3, 1e-12);
    assert_refused(wlk_path_remove(loaded, gone), WLK_NOT_FOUND, "has been removed");
    const wlk_path lane = path_through(LANE_M, 2, WLK_PATH_GRAVEL, 1);
    assert_int_equal(add_path(loaded, lane), add_path(world, lane));
    assert_int_equal(checksum_of(loaded), checksum_of(world));
    wlk_world_destroy(world);
    wlk_world_destroy(loaded);
}

TEST(the_checksum_follows_every_member_of_a_path) {
    wlk_world *world = default_world();
    const wlk_path plain = path_through(BEND_M, 2, WLK_PATH_STONE, 2);
    const wlk_path_id id = add_path(world, plain);
    const uint64_t before = checksum_of(world);
    wlk_path others[] = {plain, plain, plain, plain, plain};
    others[0].kind = WLK_PATH_EARTH;
    others[1].half_width_m = 2.01f;
    others[2].rut_depth_m = 0;
    others[3].point_count = 3;
    others[4].points_m = (const double[]){0, 0, 40, 1e-9};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_ok(wlk_path_change(world, id, &others[i]));
        assert_int_not_equal(checksum_of(world), before);
    }
    assert_ok(wlk_path_change(world, id, &plain));
    assert_int_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

TEST(a_client_follows_short_paths_by_small_packets_and_long_ones_too) {
    static double long_m[127][2];
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    const wlk_path_id id = add_path(server, path_through(BEND_M, 3, WLK_PATH_STONE, 2));
    const wlk_path lane = path_through(LANE_M, 2, WLK_PATH_SNOW_TRACK, 1);
    assert_ok(wlk_path_change(server, id, &lane));
    assert_ok(wlk_world_advance(server, 0.1));
    assert_between(send_packet(server, client), 1, 200);
    assert_in_step(server, client);
    assert_int_equal(path_at(client, -100, 50).kind, WLK_PATH_SNOW_TRACK);
    assert_refused(wlk_path_remove(client, id), WLK_INVALID, "client");
    for (uint32_t count = 124; count <= 127; count++) {
        for (uint32_t i = 0; i < count; i++) {
            long_m[i][0] = 10.0 * i;
            long_m[i][1] = 10.0 * count;
        }
        const wlk_path_id road = add_path(server, path_through(long_m[0], count, WLK_PATH_GRAVEL, 2));
        assert_in_step(server, client);
        assert_int_equal(path_at(client, 10.0 * (count - 1), 10.0 * count).id, road);
    }
    assert_ok(wlk_path_remove(server, id));
    assert_in_step(server, client);
    assert_int_equal(path_at(client, -100, 50).id, 0);
    wlk_world_destroy(server);
    wlk_world_destroy(client);
}

TEST(a_bad_path_is_named_and_changes_nothing) {
    wlk_world *world = default_world();
    const wlk_path good = path_through(BEND_M, 3, WLK_PATH_EARTH, 1);
    const wlk_path_id id = add_path(world, good);
    const uint64_t before = checksum_of(world);
    const uint64_t revision = wlk_paths_revision(world);
    static const char *const NAMED[] = {"this has 1",   "point 1",      "point 2",     "all the same",
                                        "half_width_m", "half_width_m", "rut_depth_m", "kind",
                                        "points_m",     "size",         "km long",     "this has 200000"};
    wlk_path bad[] = {good, good, good, good, good, good, good, good, good, good, good, good};
    bad[0].point_count = 1;
    bad[1].points_m = (const double[]){0, 0, 1, (double)NAN, 2, 2};
    bad[2].points_m = (const double[]){0, 0, 1, 1, -HUGE_VAL, 2};
    bad[3].points_m = (const double[]){3, 4, 3, 4, 3, 4};
    bad[4].half_width_m = 0;
    bad[5].half_width_m = NAN;
    bad[6].rut_depth_m = -0.1f;
    bad[7].kind = 0;
    bad[8].points_m = NULL;
    bad[9].size = 0;
    bad[10].points_m = (const double[]){0, 0, 9e6, 0, 0, 0};
    bad[11].point_count = 200000;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const wlk_status status = i < 10 ? WLK_INVALID : WLK_TOO_LARGE;
        assert_refused(wlk_path_add(world, &bad[i], NULL), status, NAMED[i]);
        assert_refused(wlk_path_change(world, id, &bad[i]), status, NAMED[i]);
    }
    assert_refused(wlk_path_change(world, 0, &good), WLK_NOT_FOUND, "never added");
    assert_refused(wlk_path_change(world, id + 1, &good), WLK_NOT_FOUND, "never added");
    assert_refused(wlk_path_add(NULL, &good, NULL), WLK_INVALID, "world");
    assert_refused(wlk_nearest_path_at(world, 0, 0, NULL), WLK_INVALID, "null");
    assert_refused(wlk_is_on_path(world, (double)NAN, 0, &(bool){false}), WLK_INVALID, "finite");
    assert_int_equal(checksum_of(world), before);
    assert_int_equal(wlk_paths_revision(world), revision);
    wlk_world_destroy(world);
}

TEST(without_memory_a_path_is_refused_or_else_found) {
    ledger book = {.allowed = INT32_MAX};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(
        &(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = allocator_of(&book)}, &world));
    const wlk_path path = path_through(BEND_M, 3, WLK_PATH_EARTH, 1);
    int refused = 0;
    for (int spare = 0; spare < 18; spare++) {
        const uint64_t before = checksum_of(world);
        wlk_path_id id = 0;
        book.allowed = book.given + spare;
        if (wlk_path_add(world, &path, &id) == WLK_OK) {
            assert_near(nearest_to(world, 20, 4).edge_m, 3, 1e-12);
            assert_ok(wlk_path_remove(world, id));
        } else {
            assert_int_equal(checksum_of(world), before);
            refused++;
        }
    }
    assert_between(refused, 1, 3);
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_has_the_same_paths_and_goes_on_with_the_same_ids),
        cmocka_unit_test(the_checksum_follows_every_member_of_a_path),
        cmocka_unit_test(a_client_follows_short_paths_by_small_packets_and_long_ones_too),
        cmocka_unit_test(a_bad_path_is_named_and_changes_nothing),
        cmocka_unit_test(without_memory_a_path_is_refused_or_else_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
