// The slab of snow in a volume's field, and the chunks that go stale.
#include "shapes.h"

enum {
    CHUNK = 8,
    ACROSS = SIDE / CHUNK,
    CHUNKS = ACROSS * ACROSS * ACROSS,
    READ = CHUNK + 2 * WLK_VOXEL_APRON + 1,
    CORNERS = READ * READ * READ,
};

// Where a mesher would put the highest surface on a line of corners; -1 if there is none.
static float surface_of(const wlk_world *world, wlk_voxels_id id, int32_t x, int32_t z) {
    wlk_voxel_sample line[SIDE + 1];
    assert_ok(wlk_voxels_sample(world, id, &(wlk_voxel_box){{x, 0, z}, {x, SIDE, z}}, line, COUNT_OF(line)));
    for (int y = SIDE - 1; y >= 0; y--) {
        if (line[y].distance <= 0) {
            return (float)y + line[y].distance / (line[y].distance - line[y + 1].distance);
        }
    }
    return -1;
}

// Solid from a voxel over the floor; its slope is at `user`.
static float ramp_distance(void *user, float x, float y, float z) {
    const float slope = *(const float *)user;
    return (y - 12.3f - slope * (0.6f * (x - 16) + 0.8f * (z - 16))) / sqrtf(1 + slope * slope);
}

static wlk_voxels_id add_gate(wlk_world *world, double above_m) {
    wlk_voxel_place place = {{3, 0, -9}, 35, 0.1f};
    assert_ok(wlk_ground_height_at(world, 0, 0, &place.corner.y));
    place.corner.y += above_m;
    return add_volume(world, volume_of((wlk_voxel_field){.distance = gate_distance}, place));
}

TEST(the_slab_is_as_deep_as_the_snow_less_what_a_steep_top_sheds) {
    static const float SLOPES_AND_SHARES[][2] = {{0, 1}, {0.6f, 1}, {1.065f, 0.5f}, {1.5f, 0}};
    wlk_world *world = still_world("overcast", "-10");
    lay_snow(world, 0.3);
    for (int i = 0; i < 12; i++) {
        float slope = SLOPES_AND_SHARES[i % 4][0];
        const float depth_m = 0.3f * SLOPES_AND_SHARES[i % 4][1];
        const float voxel_m = i < 4 ? 0.05f : (i < 8 ? 0.25f : 1);
        const wlk_voxels_id id = add_volume(world, volume_of((wlk_voxel_field){ramp_distance, .user = &slope},
                                                             (wlk_voxel_place){{7, 900, 7}, 50, voxel_m}));
        assert_near(column_of(world, id, 16, 16).snow_depth_m, depth_m, 0.002);
        const float surface = surface_of(world, id, 16, 16);
        assert_near(surface, 12.3f + depth_m / voxel_m, i % 4 == 0 ? 0.01 : 0.1);
        assert_near(sample_at(world, id, 16, (int32_t)surface, 16).snow, depth_m > 0, 0.01);
        assert_ok(wlk_voxels_remove(world, id));
    }
    wlk_world_destroy(world);
}

TEST(a_walls_cap_is_rounded_and_its_faces_and_its_gate_are_bare) {
    wlk_world *world = still_world("overcast", "-10");
    lay_snow(world, 0.3);
    const wlk_voxels_id id = add_gate(world, 0);
    assert_near(surface_of(world, id, 16, 16), 23, 0.05);
    assert_between(surface_of(world, id, 16, 18), 22.2, 22.8);
    assert_between(surface_of(world, id, 16, 19), 21, 22);
    assert_near(surface_of(world, id, 16, 13), surface_of(world, id, 16, 19), 0.001);
    assert_near(surface_of(world, id, 16, 20), -1, 0);
    for (int32_t y = 0; y < 17; y++) {
        for (int32_t z = 10; z < 22; z++) {
            assert_near(sample_at(world, id, 16, y, z).snow + sample_at(world, id, 5, y, z).snow, 0, 0);
        }
    }
    wlk_world_destroy(world);
}

TEST(no_snow_lies_on_a_top_under_a_blocker_or_another_volume) {
    wlk_world *world = still_world("overcast", "-10");
    lay_snow(world, 0.3);
    const wlk_voxels_id lower = add_gate(world, 0);
    const wlk_voxels_id upper = add_gate(world, 5);
    assert_near(column_of(world, lower, 16, 16).snow_depth_m, 0, 0);
    assert_near(column_of(world, upper, 16, 16).snow_depth_m, 0.3, 0.001);
    const wlk_blocker roof = {sizeof roof, WLK_BLOCKER_BOX, {.position = {0, 5000, 0}}, .half_extents_m = {20, 1, 20}};
    assert_ok(wlk_blocker_add(world, &roof, NULL));
    wlk_voxel_box chunks[CHUNKS];
    uint32_t count = 0;
    assert_ok(wlk_voxels_take_stale(world, upper, chunks, CHUNKS, &count));
    assert_near(surface_of(world, upper, 16, 16), 20, 0.001);
    wlk_world_destroy(world);
}

TEST(a_tunnel_stays_clear_under_a_snowfall) {
    for (int is_blocks = 0; is_blocks < 2; is_blocks++) {
        wlk_world *world = still_world("snow", "-8");
        const wlk_voxel_field field =
            is_blocks ? (wlk_voxel_field){.is_solid = hill_is_solid} : (wlk_voxel_field){.distance = hill_distance};
        const wlk_voxels_id id = add_volume(world, ground_of(field, 0.25f));
        assert_ok(wlk_world_set(world, "weather.precipitation_mm_h", "5"));
        assert_ok(wlk_world_skip(world, 10 * HOUR_S));
        wlk_voxel_box chunks[CHUNKS];
        uint32_t count = 0;
        assert_ok(wlk_voxels_take_stale(world, id, chunks, CHUNKS, &count));
        assert_between(surface_of(world, id, 16, 2), 7.2, 9);
        assert_between(surface_of(world, id, 16, 16), 19, 21);
        for (int32_t i = 0; i < 7 * 7 * 11; i++) {
            const int32_t at[3] = {13 + i % 7, 6 + i / 7 % 7, 11 + i / 49};
            const wlk_voxel_sample found = sample_at(world, id, at[0], at[1], at[2]);
            const float bare = hill_distance(NULL, (float)at[0], (float)at[1], (float)at[2]);
            assert_near(found.snow, 0, 0);
            assert_near(found.distance, fminf(bare, is_blocks ? 1 : 3), 0);
        }
        wlk_world_destroy(world);
    }
}

static uint32_t count_stale(wlk_world *world, wlk_voxels_id id, wlk_voxel_box chunks[CHUNKS]) {
    uint32_t count = 0;
    assert_ok(wlk_voxels_take_stale(world, id, chunks, CHUNKS, &count));
    return count;
}

TEST(chunks_go_stale_only_where_the_snow_has_moved_by_half_a_voxel_or_has_gone) {
    wlk_world *world = still_world("overcast", "-10");
    const wlk_voxels_id id = add_gate(world, 0);
    wlk_voxel_box chunks[CHUNKS];
    lay_snow(world, 0.049);
    assert_int_equal(count_stale(world, id, chunks), 0);
    assert_near(surface_of(world, id, 16, 16), 20, 0.001);
    lay_snow(world, 0.051);
    assert_near(surface_of(world, id, 16, 16), 20, 0.001);
    const uint32_t count = count_stale(world, id, chunks);
    assert_between(count, 8, 24);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(chunks[i].first[1] >= 8 && chunks[i].first[2] >= 8 && chunks[i].end[2] <= 24);
    }
    assert_near(surface_of(world, id, 16, 16), 20.51, 0.01);
    assert_int_equal(count_stale(world, id, chunks), 0);
    lay_snow(world, 0.1);
    assert_int_equal(count_stale(world, id, chunks), 0);
    lay_snow(world, 0.2);
    uint32_t needed = 0;
    assert_refused(wlk_voxels_take_stale(world, id, chunks, 1, &needed), WLK_TOO_LARGE, "capacity");
    assert_near(surface_of(world, id, 4, 14), 20.51, 0.1);
    assert_ok(wlk_voxels_take_stale(world, id, chunks, needed, &needed));
    assert_true(count_stale(world, id, chunks) > 0);
    lay_snow(world, 0.03);
    assert_true(count_stale(world, id, chunks) > 0);
    lay_snow(world, 0);
    assert_true(count_stale(world, id, chunks) > 0);
    assert_near(surface_of(world, id, 16, 16), 20, 0.001);
    wlk_world_destroy(world);
}

// What each chunk's mesh was made from.
typedef struct meshes {
    wlk_voxel_sample read[CHUNKS][CORNERS];
} meshes;

static void read_chunk(const wlk_world *world, wlk_voxels_id id, int chunk, wlk_voxel_sample read[CORNERS]) {
    const int32_t places[3] = {chunk % ACROSS, chunk / ACROSS % ACROSS, chunk / (ACROSS * ACROSS)};
    wlk_voxel_box box;
    for (int i = 0; i < 3; i++) {
        box.first[i] = CHUNK * places[i] - WLK_VOXEL_APRON;
        box.end[i] = box.first[i] + READ - 1;
    }
    assert_ok(wlk_voxels_sample(world, id, &box, read, CORNERS));
}

// Takes a few stale chunks. Every mesh must then be as a new one would be, so all agree on their seams.
static uint32_t remesh_some(wlk_world *world, wlk_voxels_id id, meshes *made, uint32_t capacity) {
    wlk_voxel_box chunks[CHUNKS];
    uint32_t count = 0;
    if (wlk_voxels_take_stale(world, id, chunks, capacity, &count) == WLK_TOO_LARGE) {
        assert_between(count, capacity + 1, 4 * ACROSS);
        assert_ok(wlk_voxels_take_stale(world, id, chunks, count, &count));
    }
    bool is_given[CHUNKS] = {false};
    for (const wlk_voxel_box *box = chunks; box < chunks + count; box++) {
        const int chunk = (box->first[0] + ACROSS * (box->first[1] + ACROSS * box->first[2])) / CHUNK;
        assert_false(is_given[chunk]);
        is_given[chunk] = true;
    }
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        static wlk_voxel_sample now[CORNERS];
        read_chunk(world, id, chunk, is_given[chunk] ? made->read[chunk] : now);
        assert_true(is_given[chunk] || memcmp((const void *)now, (const void *)made->read[chunk], sizeof now) == 0);
    }
    return count;
}

TEST(seams_stay_closed_through_snow_digging_and_roofs_with_few_chunks_a_frame) {
    static meshes made;
    for (uint64_t seed = 0; seed < 2; seed++) {
        wlk_world *world = still_world("overcast", "-10");
        hill land = {0};
        const wlk_voxel_field field = {seed ? NULL : hill_distance, seed ? hill_is_solid : NULL, &land};
        const wlk_voxels_id id = add_volume(world, seed ? volume_of(field, (wlk_voxel_place){{0, 900, -6}, 40, 0.25f})
                                                        : ground_of(field, 0.25f));
        uint32_t given = 0;
        for (uint64_t turn = 100 * seed; turn < 100 * seed + 4; turn++) {
            const float ball[4] = {(float)sample("x", turn, 0, SIDE), (float)sample("y", turn, 6, 16),
                                   (float)sample("z", turn, 0, SIDE), (float)sample("radius", turn, 2, 7)};
            dig(world, id, &land, (int)(turn % PITS), ball);
            for (int chunk = 0; chunk < CHUNKS; chunk++) {
                read_chunk(world, id, chunk, made.read[chunk]);
            }
            const wlk_blocker roof = {sizeof roof, WLK_BLOCKER_BOX,
                                      wlk_pose_turned((wlk_point){sample("roof", turn, -3, 3), 2000, 0}, 30, 0, 0),
                                      .half_extents_m = {0.7f, 0.1f, 1}};
            assert_ok(wlk_blocker_add(world, &roof, NULL));
            if (turn % 2 == 0) {
                lay_snow(world, sample("depth", turn, 0.2, 1.2));
            }
            for (int frame = 0; frame < 3; frame++) {
                given += remesh_some(world, id, &made, (uint32_t)sample("capacity", 3 * turn + (uint64_t)frame, 1, 30));
            }
        }
        assert_true(given > 50);
        wlk_voxel_box chunks[CHUNKS];
        (void)count_stale(world, id, chunks);
        assert_int_equal(count_stale(world, id, chunks), 0);
        wlk_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slab_is_as_deep_as_the_snow_less_what_a_steep_top_sheds),
        cmocka_unit_test(a_walls_cap_is_rounded_and_its_faces_and_its_gate_are_bare),
        cmocka_unit_test(no_snow_lies_on_a_top_under_a_blocker_or_another_volume),
        cmocka_unit_test(a_tunnel_stays_clear_under_a_snowfall),
        cmocka_unit_test(chunks_go_stale_only_where_the_snow_has_moved_by_half_a_voxel_or_has_gone),
        cmocka_unit_test(seams_stay_closed_through_snow_digging_and_roofs_with_few_chunks_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
