// The water as shared state: the same bits however it is run, saves, lockstep, any input, and no memory.
#include "core/antics.h"
#include "water/pools.h"

// Rivers, a source and a downpour, with erosion, on a grid that is cut into slices.
static tank stormy_land(uint32_t side) {
    tank land = land_of("hills", side, 16.0 * side);
    SET(land.world, "erosion.enabled", "true");
    SET(land.world, "water.infiltration_mm_h", "6");
    SET(land.world, "water.runoff_mm_h", "30");
    SET(land.world, "water.start", "rivers");
    (void)add_source(land.world, source_at(100, -200, 40, 50));
    tank_rain(&land, 200);
    return land;
}

// A checksum may leave out what the grid has done since its last checkpoint. A save has every word.
static uint64_t digest_of(const wlk_world *world) {
    const wlk_bytes save = save_of(world);
    uint64_t digest = checksum_of(world);
    for (size_t i = 0; i < save.count; i++) {
        digest = (digest ^ ((const uint8_t *)save.data)[i]) * 0x100000001b3U;
    }
    wlk_release(NULL, save.data);
    return digest;
}

static uint64_t digest_after(const wlk_world *start, wlk_variant variant, uint32_t threads, int frames) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = threads}, &world));
    copy_world(world, start);
    (void)wlk_executor_force(&world->executor, variant);
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(wlk_world_advance(world, 28.0 / frames));
        (void)water_at(world, 100, -200);
    }
    const uint64_t digest = digest_of(world);
    wlk_world_destroy(world);
    return digest;
}

TEST(every_variant_thread_count_and_frame_rate_gives_the_same_bits) {
    tank land = stormy_land(100);
    const uint64_t wanted = digest_after(land.world, WLK_VARIANT_COUNT, 1, 1);
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        assert_int_equal(digest_after(land.world, (wlk_variant)variant, 1, 1), wanted);
    }
    assert_int_equal(digest_after(land.world, WLK_VARIANT_COUNT, 3, 7), wanted);
    assert_int_equal(digest_after(land.world, WLK_VARIANT_COUNT, 1, 256), wanted);
    assert_int_equal(digest_after(land.world, WLK_VARIANT_COUNT, 2, 1792), wanted);
    SET(land.world, "water.manning_n", "0.036");
    assert_int_not_equal(digest_after(land.world, WLK_VARIANT_COUNT, 1, 1), wanted);
    tank_free(&land);
}

// The second world is replaced by its own save again and again, in the middle of steps and trades.
TEST(a_save_at_any_tick_changes_nothing) {
    tank land = tank_of(640, 320, 4);
    for (uint32_t cell = 0; cell < land.cells; cell++) {
        const bool is_wet = cell % 640 - 20 < 24; // in every slice, and yet a small save
        land.depths_m[cell] = is_wet ? (float)sample("slices", cell, 20, 30) : 0;
    }
    SET(land.world, "erosion.enabled", "true");
    tank_fill(&land, NULL);
    (void)add_source(land.world, source_at(900, 0, 10, 5));
    wlk_world *saved = default_world();
    copy_world(saved, land.world);
    int ticks = 0;
    for (; ticks < 72; ticks += 1 + ticks % 5) {
        assert_ok(wlk_world_advance(saved, (1 + ticks % 5) / 64.0));
        copy_world(saved, saved);
    }
    assert_ok(wlk_world_advance(saved, 2 - ticks / 64.0));
    assert_ok(wlk_world_advance(land.world, 2));
    assert_int_equal(digest_of(saved), digest_of(land.world));
    wlk_world_destroy(saved);
    tank_free(&land);
}

TEST(a_save_keeps_a_skip_that_the_water_has_yet_to_follow) {
    tank land = stormy_land(48);
    wlk_world *loaded = default_world();
    assert_ok(wlk_world_skip(land.world, 7200));
    copy_world(loaded, land.world);
    assert_ok(wlk_world_advance(land.world, 5));
    assert_ok(wlk_world_advance(loaded, 5));
    assert_int_equal(digest_of(loaded), digest_of(land.world));
    wlk_world_destroy(loaded);
    tank_free(&land);
}

TEST(a_client_has_the_servers_water_from_small_packets) {
    tank land = stormy_land(48);
    wlk_world *server = land.world;
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    assert_ok(wlk_world_advance(server, 1.3));
    wlk_world *client = client_of(server);
    for (int turn = 0; turn < 6; turn++) {
        const wlk_water_source_id id = add_source(server, source_at(10 * turn, 0, 20, 3));
        assert_refused(wlk_water_source_remove(client, id), WLK_INVALID, "client");
        assert_ok(wlk_world_skip(server, turn % 2 * 5000));
        assert_ok(turn == 3 ? wlk_world_settle_shared(server) : WLK_OK);
        SET(server, "water.runoff_mm_h", turn == 4 ? "3" : "30");
        assert_ok(wlk_world_advance(server, 9.7));
        assert_between(send_packet(server, client), 1, 400);
        assert_in_step(server, client);
    }
    assert_ok(
        wlk_world_set_water(server, &(wlk_water_depths){sizeof(wlk_water_depths), 48, 48, .depths_m = land.depths_m}));
    assert_ok(wlk_world_advance(server, 3));
    assert_in_step(server, client);
    assert_near(budget_of(client).stored_m3, budget_of(server).stored_m3, 0);
    wlk_world_destroy(client);
    tank_free(&land);
}

static double any_size(dice *d, double least_power, double greatest_power) {
    return pick(d, 5) == 0 ? 0 : pow(10, roll(d, least_power, greatest_power));
}

static void lay_any_water(tank *land, dice *d) {
    float velocities_ms[2 * 24 * 24];
    const double deepest_m = any_size(d, -7, 4.3);
    for (size_t cell = 0; cell < land->cells; cell++) {
        land->depths_m[cell] = pick(d, 3) ? (float)roll(d, 0, deepest_m) : 0;
        velocities_ms[2 * cell] = (float)roll(d, -30, 30);
        velocities_ms[2 * cell + 1] = (float)roll(d, -30, 30);
    }
    assert_ok(
        wlk_world_set_water(land->world, &(wlk_water_depths){sizeof(wlk_water_depths), land->width, land->height, 0,
                                                             land->depths_m, pick(d, 2) ? velocities_ms : NULL}));
}

static void do_anything(tank *land, dice *d) {
    wlk_water_source source = source_at(land->cell_m * roll(d, -1, 1), 0, (float)any_size(d, -2, 4), 0);
    source.rate_m3_s = (float)any_size(d, -9, 6);
    source.kind = pick(d, 2) ? WLK_WATER_SOURCE : WLK_WATER_SINK;
    const float height_m = (float)roll(d, -1e4, 1e4);
    switch (pick(d, 9)) {
    case 0:
        lay_any_water(land, d);
        break;
    case 1:
        (void)add_source(land->world, source);
        break;
    case 2:
        tank_rain(land, any_size(d, -3, 2.3));
        break;
    case 3:
        SET(land->world, "water.start", ONE_OF(d, "lakes", "rivers"));
        break;
    case 4:
        SET(land->world, "water.level_m", ONE_OF(d, "auto", "0", "1e5", "-1e5", "3.7"));
        break;
    case 5:
        SET(land->world, "water.boundary", ONE_OF(d, "open", "closed"));
        break;
    case 6:
        SET(land->world, "water.manning_n", ONE_OF(d, "0", "1", "0.001"));
        break;
    case 7:
        assert_ok(wlk_world_skip(land->world, any_size(d, 2, 6)));
        break;
    default:
        assert_ok(wlk_world_edit_terrain(
            land->world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 1, 0, 1, 1, .heights_m = &height_m}));
    }
}

TEST(no_input_makes_a_nan_or_a_negative_depth) {
    wlk_world *loaded = default_world();
    for (uint64_t seed = 0; seed < 150; seed++) {
        dice d = {wlk_random_for(seed, "water"), 0};
        const uint32_t width = 2 + pick(&d, 23);
        const uint32_t height = 2 + pick(&d, 23);
        tank land = tank_of(width, height, pow(10, roll(&d, -3, 5)));
        const double relief_m = any_size(&d, -3, 4.9);
        for (uint32_t cell = 0; cell < land.cells; cell++) {
            land.bed_m[cell] = (float)roll(&d, -relief_m, relief_m);
        }
        SET(land.world, "erosion.enabled", ONE_OF(&d, "true", "false"));
        SET(land.world, "water.runoff_mm_h", ONE_OF(&d, "0", "1e-9", "1", "1000"));
        SET(land.world, "water.pace", land.cell_m < 3 ? "0.01" : ONE_OF(&d, "1", "1", "60"));
        tank_lay_bed(&land);
        for (int turn = 0; turn < 10; turn++) {
            do_anything(&land, &d);
            assert_ok(wlk_world_advance(land.world, roll(&d, 0, 2)));
            assert_ok(wlk_water_copy(land.world, WLK_WATER_DEPTH, land.depths_m, land.cells));
            for (uint32_t cell = 0; cell < land.cells; cell++) {
                assert_between(land.depths_m[cell], 0, 1e7);
            }
            const wlk_water water = water_at(land.world, land.cell_m * roll(&d, -1, 1), 0);
            const wlk_water_budget budget = budget_of(land.world);
            assert_between(water.velocity_ms[0], -31, 31);
            assert_true(isfinite(water.surface_m + (double)water.silt_kg_m3));
            assert_near(budget.in_m3 - budget.out_m3, budget.stored_m3, 1e-4 * budget.in_m3);
        }
        copy_world(loaded, land.world);
        tank_free(&land);
    }
    wlk_world_destroy(loaded);
}

static wlk_status ask_for_water(wlk_world *world, int way) {
    static const float DEPTHS_M[16 * 16] = {1};
    const wlk_water_source source = source_at(0, 0, 0, 1);
    switch (way) {
    case 0:
        return wlk_water_source_add(world, &source, NULL);
    case 1:
        return wlk_world_set_water(world, &(wlk_water_depths){sizeof(wlk_water_depths), 16, 16, .depths_m = DEPTHS_M});
    case 2:
        return wlk_world_set(world, "water.start", "rivers");
    case 3:
        return wlk_world_set(world, "water.level_m", "3000");
    default:
        return wlk_world_settle_shared(world);
    }
}

TEST(without_memory_water_is_refused_and_nothing_changes) {
    for (int way = 0; way < 5; way++) {
        ledger book = {.allowed = INT32_MAX};
        wlk_world *world = NULL;
        assert_ok(wlk_world_create(
            &(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = allocator_of(&book)}, &world));
        SET(world, "storms.enabled", "false");
        SET(world, "terrain.resolution", "16");
        SET(world, "terrain.kind", "hills");
        SET(world, "weather.precipitation_mm_h", "90");
        book.allowed = book.given;
        assert_ok(wlk_world_advance(world, 3)); // the rain finds no grid, and soaks in
        book.allowed = INT32_MAX;
        assert_ok(wlk_world_skip(world, 7200));
        const uint64_t before = checksum_of(world);
        int spare = 0;
        for (book.allowed = book.given; ask_for_water(world, way) == WLK_OUT_OF_MEMORY;
             book.allowed = book.given + ++spare) {
            assert_false(has_grid(world));
            assert_int_equal(checksum_of(world), before);
        }
        assert_true(spare > 1 && has_grid(world));
        book.allowed = INT32_MAX;
        assert_ok(wlk_world_advance(world, 20));
        const int given = book.given;
        assert_ok(wlk_world_advance(world, 40));
        assert_int_equal(book.given, given);
        wlk_world_destroy(world);
        assert_int_equal(book.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_thread_count_and_frame_rate_gives_the_same_bits),
        cmocka_unit_test(a_save_at_any_tick_changes_nothing),
        cmocka_unit_test(a_save_keeps_a_skip_that_the_water_has_yet_to_follow),
        cmocka_unit_test(a_client_has_the_servers_water_from_small_packets),
        cmocka_unit_test(no_input_makes_a_nan_or_a_negative_depth),
        cmocka_unit_test(without_memory_water_is_refused_and_nothing_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
