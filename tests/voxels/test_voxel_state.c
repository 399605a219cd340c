// Volumes in saves and in lockstep, and what is refused.
#include "shapes.h"

static const wlk_voxel_field HILL = {.distance = hill_distance};
static const wlk_voxel_field GATE = {.distance = gate_distance};
static const wlk_voxel_place ON_THE_PLAIN = {{-3, GROUND_M + 3, -9}, 10, 0.125f};
static const wlk_voxel_box ALL = {{0, 0, 0}, {SIDE, SIDE, SIDE}};

TEST(a_save_keeps_the_tops_and_another_world_attaches_the_callbacks) {
    wlk_world *world = still_world("snow", "-5");
    const wlk_voxels_id ground = add_volume(world, ground_of(HILL, 0.5f));
    const wlk_blocker box = {sizeof box, WLK_BLOCKER_BOX, {.position = {5, 520, 5}}, .half_extents_m = {1, 1, 1}};
    wlk_blocker_id box_id = 0;
    assert_ok(wlk_blocker_add(world, &box, &box_id));
    const wlk_voxels_id gate = add_volume(world, volume_of(GATE, ON_THE_PLAIN));
    lay_snow(world, 0.4);
    assert_a_copy_keeps_step(world, 10);

    wlk_world *copy = default_world();
    copy_world(copy, world);
    assert_near(column_of(copy, gate, 16, 16).top, 20, 0.001);
    assert_near(exposure_at(copy, (wlk_point){0, GROUND_M + 4, 0}), 0, 0);
    wlk_voxel_sample found;
    assert_refused(wlk_voxels_sample(copy, gate, &(wlk_voxel_box){0}, &found, 1), WLK_INVALID, "wlk_voxels_attach");
    assert_refused(wlk_voxels_edited(copy, gate, &ALL), WLK_INVALID, "wlk_voxels_attach");
    assert_refused(wlk_voxels_attach(copy, gate, &(wlk_voxel_field){.is_solid = hill_is_solid}), WLK_INVALID,
                   "distance");
    assert_ok(wlk_voxels_attach(copy, gate, &GATE));
    assert_near(sample_at(copy, gate, 16, 21, 16).snow, 1, 0);
    assert_int_equal(checksum_of(copy), checksum_of(world));
    assert_refused(wlk_blocker_remove(copy, 0), WLK_NOT_FOUND, "never");
    assert_ok(wlk_blocker_remove(copy, box_id));

    copy_world(world, copy);
    assert_ok(wlk_voxels_edited(world, ground, &ALL));
    assert_int_equal(checksum_of(copy), checksum_of(world));
    wlk_world_destroy(copy);
    wlk_world_destroy(world);
}

TEST(a_client_with_no_callbacks_keeps_step_with_random_changes) {
    wlk_world *server = still_world("snow", "-5");
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    wlk_world *client = client_of(server);
    hill land = {0};
    const wlk_voxels_id ground = add_volume(server, ground_of((wlk_voxel_field){hill_distance, .user = &land}, 1));
    wlk_voxels_id gate = add_volume(server, volume_of(GATE, ON_THE_PLAIN));
    assert_in_step(server, client);
    for (uint64_t turn = 0; turn < PITS; turn++) {
        const uint64_t before = checksum_of(server);
        const float radius = (float)sample("radius", turn, 2, 12);
        dig(server, ground, &land, (int)turn,
            (const float[]){(float)sample("x", turn, 0, SIDE), 4 + radius, (float)sample("z", turn, 0, SIDE), radius});
        const wlk_voxel_place place = {
            {sample("x", turn, -9, 9), 520, 0}, (float)sample("heading", turn, -900, 900), 0.3f};
        assert_ok(wlk_voxels_move(server, gate, &place));
        assert_int_not_equal(checksum_of(server), before);
        assert_ok(wlk_world_advance(server, sample("seconds", turn, 0, 3)));
        assert_between(send_packet(server, client), 1, 6000); // and so no snapshot
        assert_in_step(server, client);
    }
    assert_ok(wlk_voxels_remove(server, gate));
    assert_in_step(server, client);
    assert_refused(wlk_voxels_remove(client, ground), WLK_INVALID, "client");
    const wlk_voxels another = volume_of(GATE, ON_THE_PLAIN);
    assert_refused(wlk_voxels_add(client, &another, &gate), WLK_INVALID, "client");

    const wlk_voxels_id fresh =
        add_volume(server, volume_of((wlk_voxel_field){hill_distance, .user = &land}, ON_THE_PLAIN));
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_near(column_of(client, ground, i % SIDE, i / SIDE).top, column_of(server, fresh, i % SIDE, i / SIDE).top,
                    0.001);
    }
    wlk_world_destroy(client);
    wlk_world_destroy(server);
}

TEST(the_checksum_tells_tops_apart_and_forgets_how_they_came_about) {
    wlk_world *worlds[2] = {still_world("clear", "5"), still_world("clear", "5")};
    hill lands[2] = {{.pits = {{4, 6, 4, 3}}}, {.calls = 0}};
    wlk_voxels_id id = 0;
    for (int i = 0; i < 2; i++) {
        id = add_volume(worlds[i], volume_of((wlk_voxel_field){hill_distance, .user = &lands[i]}, ON_THE_PLAIN));
    }
    assert_int_not_equal(checksum_of(worlds[0]), checksum_of(worlds[1]));
    lands[1] = lands[0];
    assert_ok(wlk_voxels_edited(worlds[1], id, &ALL));
    assert_int_equal(checksum_of(worlds[0]), checksum_of(worlds[1]));
    wlk_world_destroy(worlds[0]);
    wlk_world_destroy(worlds[1]);
}

TEST(another_terrain_makes_the_ground_an_ordinary_volume) {
    wlk_world *world = still_world("rain", "5");
    const wlk_voxels_id id = add_volume(world, ground_of(HILL, 1));
    assert_ok(wlk_world_set(world, "terrain.kind", "none"));
    assert_a_copy_keeps_step(world, 1);
    assert_ok(wlk_voxels_move(world, id, &ON_THE_PLAIN));
    const wlk_voxels_id next = add_volume(world, ground_of(HILL, 2));
    assert_ok(wlk_voxels_remove(world, next));
    double height_m = 0;
    assert_ok(wlk_ground_height_at(world, -31, -31, &height_m));
    assert_near(height_m, GROUND_M + 12, 0.001);
    wlk_world_destroy(world);
}

#define assert_volume_refused(from, change, status, naming)                                                            \
    do {                                                                                                               \
        wlk_voxels volume = from;                                                                                      \
        volume.change;                                                                                                 \
        assert_refused(wlk_voxels_add(world, &volume, NULL), status, naming);                                          \
    } while (0)

TEST(a_bad_volume_is_refused_by_name_and_changes_nothing) {
    wlk_world *world = still_world("clear", "5");
    const uint64_t before = checksum_of(world);
    const wlk_voxels gate = volume_of(GATE, ON_THE_PLAIN);
    const wlk_voxels ground = ground_of(HILL, 1);
    assert_volume_refused(gate, size = 0, WLK_INVALID, "size");
    assert_volume_refused(gate, voxels[1] = 0, WLK_INVALID, "along y");
    assert_volume_refused(gate, voxels[2] = UINT32_MAX, WLK_TOO_LARGE, "along z");
    assert_volume_refused(gate, voxels[0] = volume.voxels[2] = 4096, WLK_TOO_LARGE, "columns");
    assert_volume_refused(gate, chunk_voxels = 7, WLK_INVALID, "chunk_voxels");
    assert_volume_refused(gate, is_ground = 2, WLK_INVALID, "is_ground");
    assert_volume_refused(gate, place.voxel_m = NAN, WLK_INVALID, "voxel_m");
    assert_volume_refused(gate, place.heading_deg = INFINITY, WLK_INVALID, "heading_deg");
    assert_volume_refused(gate, place.corner.z = 1e300, WLK_INVALID, "corner");
    assert_volume_refused(gate, field.distance = NULL, WLK_INVALID, "neither");
    assert_volume_refused(gate, field.is_solid = hill_is_solid, WLK_INVALID, "both");
    assert_volume_refused(ground, place.corner.x = 0, WLK_INVALID, "an x of -16");
    assert_volume_refused(ground, place.heading_deg = 90, WLK_INVALID, "not turned");
    assert_volume_refused(ground, place.corner.y = 1e6, WLK_INVALID, "sea level");
    assert_refused(wlk_voxels_add(NULL, &gate, NULL), WLK_INVALID, "world");
    assert_refused(wlk_voxels_add(world, NULL, NULL), WLK_INVALID, "null");
    assert_int_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

TEST(a_bad_call_is_refused_by_name_and_changes_nothing) {
    wlk_world *world = still_world("clear", "5");
    const wlk_voxels hill_again = ground_of(HILL, 1);
    const wlk_voxels_id ground = add_volume(world, hill_again);
    const wlk_voxels_id gone = add_volume(world, volume_of(GATE, ON_THE_PLAIN));
    const wlk_voxels_id gate = add_volume(world, volume_of(GATE, ON_THE_PLAIN));
    assert_ok(wlk_voxels_remove(world, gone));
    const uint64_t before = checksum_of(world);
    wlk_voxel_sample found;
    wlk_voxel_box box;
    assert_refused(wlk_voxels_add(world, &hill_again, NULL), WLK_INVALID, "already");
    assert_refused(wlk_voxels_move(world, ground, &hill_again.place), WLK_INVALID, "ground");
    assert_refused(wlk_voxels_move(world, gate, &(wlk_voxel_place){.voxel_m = -1}), WLK_INVALID, "voxel_m");
    assert_refused(wlk_voxels_move(world, gate, NULL), WLK_INVALID, "place");
    assert_refused(wlk_voxels_remove(world, gone), WLK_NOT_FOUND, "removed");
    assert_refused(wlk_voxels_attach(world, 0, &GATE), WLK_NOT_FOUND, "never");
    assert_refused(wlk_voxels_attach(world, gate, NULL), WLK_INVALID, "field");
    assert_refused(wlk_voxels_edited(world, gate, &(wlk_voxel_box){{0, 5, 0}, {1, 4, 1}}), WLK_INVALID, "along y");
    assert_refused(wlk_voxels_sample(world, gate, &(wlk_voxel_box){{INT32_MIN}, {INT32_MAX}}, &found, 1), WLK_INVALID,
                   "along x");
    assert_refused(wlk_voxels_sample(world, gate, &ALL, &found, 1), WLK_INVALID, "35937 corners");
    assert_refused(wlk_voxels_sample(world, gate, &ALL, NULL, 1), WLK_INVALID, "samples");
    assert_refused(wlk_voxels_take_stale(world, gate, &box, 1, NULL), WLK_INVALID, "count");
    assert_refused(wlk_voxels_column(world, gate, 0, 0, NULL), WLK_INVALID, "null");
    assert_ok(wlk_voxels_edited(world, gate, &(wlk_voxel_box){{-9, 0, 40}, {-1, 4, 50}}));
    assert_int_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

TEST(a_ground_that_finds_no_memory_changes_nothing_and_leaks_nothing) {
    ledger book = {.allowed = INT32_MAX};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(
        &(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = allocator_of(&book)}, &world));
    const uint64_t before = checksum_of(world);
    const wlk_voxels ground = ground_of(HILL, 1);
    for (int blocks = 0;; blocks++) {
        book.allowed = book.given + blocks;
        const wlk_status status = wlk_voxels_add(world, &ground, NULL);
        book.allowed = INT32_MAX;
        if (status == WLK_OK) {
            break;
        }
        assert_int_equal(status, WLK_OUT_OF_MEMORY);
        assert_int_equal(checksum_of(world), before);
        assert_near(exposure_at(world, (wlk_point){0, GROUND_M + 8, 0}), 1, 0);
    }
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

TEST(a_save_with_any_byte_of_its_volumes_spoiled_is_harmless) {
    wlk_world *world = still_world("rain", "5");
    wlk_voxels small = volume_of(HILL, (wlk_voxel_place){{-1, 0, -1}, 0, 1});
    small.voxels[0] = small.voxels[2] = 2;
    add_volume(world, small);
    small.is_ground = 1;
    add_volume(world, small);
    const wlk_bytes save = save_of(world);
    uint8_t *chunk = (uint8_t *)save.data + SAVE_HEAD_BYTES;
    while (memcmp(chunk, "VOXL", 4) != 0) {
        chunk += chunk_bytes(chunk);
    }
    int refused = 0;
    for (size_t at = WLK_CHUNK_HEAD_BYTES; at < chunk_bytes(chunk) - WLK_WORD_BYTES; at++) {
        const uint8_t kept = chunk[at];
        chunk[at] = (uint8_t)sample("byte", at, 0, 256);
        reseal(chunk);
        refused += wlk_world_load(world, save.data, save.count) != WLK_OK;
        assert_between(exposure_at(world, (wlk_point){0, 1, 0}), 0, 1);
        chunk[at] = kept;
    }
    assert_true(refused > 20);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_keeps_the_tops_and_another_world_attaches_the_callbacks),
        cmocka_unit_test(a_client_with_no_callbacks_keeps_step_with_random_changes),
        cmocka_unit_test(the_checksum_tells_tops_apart_and_forgets_how_they_came_about),
        cmocka_unit_test(another_terrain_makes_the_ground_an_ordinary_volume),
        cmocka_unit_test(a_bad_volume_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_bad_call_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_ground_that_finds_no_memory_changes_nothing_and_leaks_nothing),
        cmocka_unit_test(a_save_with_any_byte_of_its_volumes_spoiled_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
