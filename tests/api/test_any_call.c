// Every public function of the core, with each argument spoiled in turn, and in a random order.
#include "api/headers.h"

enum {
    STEPS = 300,
    MOST_WORLDS = 512,
};

TEST(every_function_has_a_row) {
    assert_rows_for("welkin.h");
}

TEST(every_system_is_awake_in_some_scenery) {
    wlk_water_budget water = {.size = sizeof water};
    wlk_erosion_budget erosion = {.size = sizeof erosion};
    wlk_waves waves = {.size = sizeof waves};
    wlk_wind_field wind = {.size = sizeof wind};
    stage.has_focus = true;
    stage_set(STORM);
    assert_ok(stage_do("wlk_contact_move") || stage_do("+0.02"));
    assert_ok(wlk_world_water_budget(stage.world, &water) || wlk_world_erosion_budget(stage.world, &erosion));
    assert_ok(wlk_waves_at(stage.world, 0, 0, &waves) || wlk_world_wind_field(stage.world, &wind));
    assert_true(water.moving_cells > 0 && erosion.lifted_m3 > 0 && waves.awake);
    assert_true(wind.state == WLK_WIND_FIELD_READY && wlk_storm_cell_count(stage.world) > 0);

    wlk_surface surface = {.size = sizeof surface};
    wlk_sand_budget sand = {.size = sizeof sand};
    stage.has_focus = false;
    stage_set(WINTER);
    assert_ok(wlk_surface_at(stage.world, 40, 40, &surface));
    stage_set(DESERT);
    assert_ok(wlk_world_sand_budget(stage.world, &sand));
    assert_true(surface.snow_depth_m > 0 && sand.moving_cells > 0);
    stage_end();
}

static bool mentions(const char *text, const char *const *words) {
    while (*words && !strstr(text, *words)) {
        words++;
    }
    return *words != NULL;
}

#define MENTIONS(text, ...) mentions(text, (const char *const[]){__VA_ARGS__, NULL})

// Many spoiled calls leave the same world as another did, but what is local does not show in a save.
static bool is_new(const row *played, uint64_t *seen, size_t *count) {
    if (MENTIONS(played->name, "contact", "focus", "listener", "_ground", "attach")) {
        return true;
    }
    seen[*count] = stage_fingerprint();
    size_t at = 0;
    while (seen[at] != seen[*count]) {
        at++;
    }
    const bool is_first = at == *count;
    *count += is_first && at + 1 < MOST_WORLDS;
    return is_first;
}

// The world is a server from here on, and a client is to start from this snapshot.
static wlk_bytes snapshot;

static void drop_snapshot(void) {
    wlk_release(NULL, snapshot.data);
    snapshot = (wlk_bytes){0};
}

static void start_serving(void) {
    drop_snapshot();
    assert_ok(wlk_world_set_role(stage.world, WLK_ROLE_SERVER));
    snapshot = stage_save();
    stage.fingerprint = 0;
}

static void prove_a_client_follows(void) {
    const void *packet = NULL;
    size_t bytes = 0;
    if (snapshot.data && wlk_world_take_packet(stage.world, &packet, &bytes) == WLK_OK) {
        wlk_world *client = NULL;
        assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &client));
        assert_ok(wlk_world_set_role(client, WLK_ROLE_CLIENT) || wlk_world_load(client, snapshot.data, snapshot.count));
        require(wlk_world_give_packet(client, packet, bytes) == WLK_OK, "a client refuses the packet");
        catch_up(client);
        for (int i = 0; i < 20 && checksum_of(client) != checksum_of(stage.world); i++) {
            catch_up(client); // one advance runs only so many long commands
        }
        require(!lockstep_of(client).diverged && checksum_of(client) == checksum_of(stage.world), "a client differs");
        wlk_world_destroy(client);
    }
    drop_snapshot();
}

static wlk_status play(const row *played, int spoil) {
    if (MENTIONS(played->name, "packet", "role")) {
        drop_snapshot();
    }
    return stage_play(played, spoil);
}

static void follow_up(const row *played) {
    prove_a_client_follows();
    const bool had_focus = stage.has_focus;
    if (MENTIONS(arguments_story(), "waves.", "wind.") || MENTIONS(played->name, "blocker_move")) {
        wlk_point focus = {0};
        assert_ok(wlk_ground_height_at(stage.world, 0, 0, &focus.y));
        assert_ok(wlk_world_set_focus(stage.world, &focus));
        stage.has_focus = true;
    }
    stage_prove_alive();
    stage.has_focus = had_focus;
}

static void spoil_in_turn(const row *played, scenery where) {
    bool has_succeeded = false;
    stage.has_focus = MENTIONS(played->name, "contact", "focus", "wind_", "waves_");
    stage_set(where);
    if (stage.has_focus) {
        assert_ok(stage_do("+0.02"));
    }
    start_serving();
    uint64_t seen[MOST_WORLDS] = {stage.fingerprint = stage_fingerprint()};
    size_t seen_count = 1;
    uint64_t waiting = 0; // changes that are yet to be followed up
    for (int spoil = SPOIL_NONE, ways = 0; spoil < ways; spoil++) {
        stage.step = (uint64_t)spoil + 1;
        const bool is_done = play(played, spoil) == WLK_OK;
        ways = arguments_ways();
        has_succeeded |= is_done;
        waiting += is_done && stage.may_change;
        const bool cannot_wait = spoil + 1 >= ways || MENTIONS(played->name, "remove", "packet");
        if (waiting >= (cannot_wait ? 1 : thinning())) {
            waiting = 0;
            if (is_new(played, seen, &seen_count)) {
                follow_up(played);
            }
            stage_set(where);
            start_serving();
            stage.fingerprint = stage.has_focus ? 0 : seen[0];
        }
    }
    require(stage.fingerprint == 0 || stage.fingerprint == stage_fingerprint(), "a query changed the world");
    require(has_succeeded || where != STORM, "the row has no sound call");
}

TEST(each_spoiled_argument_is_refused_or_harmless) {
    for (stage.seed = 0; stage.seed < rounds(); stage.seed++) {
        for (size_t i = 0; i < row_count; i++) {
            spoil_in_turn(&rows[i], scenery_for(i));
        }
    }
    print_message("%ld calls\n", stage.calls);
    stage_end();
}

TEST(lists_fill_up_and_the_world_lives_on) {
    stage.has_focus = false;
    stage.seed = 0;
    for (size_t i = 0; i < row_count; i++) {
        if (thinning() > 4 ? MENTIONS(rows[i].name, "front_add")
                           : MENTIONS(rows[i].name, "_add", "_strike", "_stamp")) {
            stage_set(i % 2 ? STORM : WINTER);
            start_serving();
            for (stage.step = 0; stage.step < 300 / thinning(); stage.step++) {
                (void)stage_play(&rows[i], SPOIL_SOME);
            }
            follow_up(&rows[i]);
        }
    }
    stage_end();
}

TEST(calls_in_any_order_leave_a_sound_world) {
    stage.calls = 0;
    for (stage.seed = 0; stage.seed < 2 * effort(); stage.seed++) {
        stage.has_focus = false;
        stage_set((scenery)(stage.seed % SCENERY_COUNT));
        start_serving();
        dice order = {wlk_random_for(stage.seed, "order"), 0};
        for (stage.step = 0; stage.step < STEPS; stage.step++) {
            static const char *const OFTEN[] = {"wlk_world_advance", "wlk_world_set_number", "wlk_world_set_number"};
            const row *played = pick(&order, 3) ? &rows[pick(&order, row_count)] : row_named(OFTEN[pick(&order, 3)]);
            if (strcmp(played->name, "wlk_world_settle") == 0 && stage.seed % 16 != 15) {
                continue; // the clouds' tables take long
            }
            (void)play(played, SPOIL_SOME);
            if (strcmp(played->name, "wlk_world_set_focus") == 0) { // waves are too slow to keep
                (void)wlk_world_advance(stage.world, 0.05);
                (void)wlk_world_set_focus(stage.world, NULL);
                stage.fingerprint = 0;
            }
            if (stage.step % 50 == 49) {
                prove_a_client_follows();
                stage_prove_alive();
                start_serving();
            }
        }
    }
    print_message("%ld calls\n", stage.calls);
    stage_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_has_a_row),
        cmocka_unit_test_teardown(every_system_is_awake_in_some_scenery, stage_clear),
        cmocka_unit_test_teardown(each_spoiled_argument_is_refused_or_harmless, stage_clear),
        cmocka_unit_test_teardown(lists_fill_up_and_the_world_lives_on, stage_clear),
        cmocka_unit_test_teardown(calls_in_any_order_leave_a_sound_world, stage_clear),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    drop_snapshot();
    return failures;
}
