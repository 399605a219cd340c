// What shaders/welkin/shelter.glsl makes of volumes.
#include "shapes.h"
#include "shelter/map_lab.h"

static const wlk_point UP = {0, 1, 0};

static map_lab *lab_in(void **state, double wind_ms) {
    map_lab *lab = *state;
    wlk_world *world = still_world("heavy_rain", "10");
    assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", wind_ms));
    assert_ok(wlk_world_set(world, "weather.wind_from_deg", "20"));
    copy_world(lab->world, world);
    wlk_world_destroy(world);
    lab->space = (wlk_space){sizeof lab->space, WLK_AXES_Y_UP_RIGHT_HANDED, 1};
    lab->focus = lab->eye = (wlk_point){1, GROUND_M + 5, 2};
    return lab;
}

// Odd questions are on the tunnel's floor, and even ones on the hill.
static void ask_of_the_hill(map_lab *lab) {
    for (uint64_t i = 0; i < QUESTIONS; i++) {
        const double z = sample("z", i, -5, 5);
        const double slope = -0.24 * z;
        const double up = 1 / sqrt(1 + slope * slope);
        lab->questions[i] = i % 2 ? (map_question){{0.5 * sample("x", i, -3, 3), GROUND_M + 3, 0.5 * z}, UP}
                                  : (map_question){{0.5 * sample("x", i, -15, 15),
                                                    GROUND_M + 0.5 * (double)ridge_top((float)z + 16), 0.5 * z},
                                                   {0, up, -slope * up}};
    }
    map_lab_ask(lab);
}

TEST(a_tunnel_is_clear_in_calm_and_in_a_gale_until_its_roof_is_dug_away) {
    static hill land;
    for (int is_calm = 0; is_calm < 2; is_calm++) {
        map_lab *lab = lab_in(state, is_calm ? 0 : 25);
        land = (hill){0};
        const wlk_voxels_id id =
            add_volume(lab->world, ground_of((wlk_voxel_field){hill_distance, .user = &land}, 0.5f));
        ask_of_the_hill(lab);
        for (int i = 0; i < QUESTIONS; i++) {
            const bool is_in_lee = !is_calm && lab->questions[i].position.z > 0;
            if (i % 2 || !is_in_lee) {
                assert_near(lab->answers[i].open, i % 2 == 0, 0.02);
            }
        }
        if (is_calm) {
            dig(lab->world, id, &land, 0, (const float[]){16, 16, 16, 9});
            ask_of_the_hill(lab);
            for (int i = 1; i < QUESTIONS; i += 2) {
                const bool is_by_a_wall = fabs(lab->questions[i].position.x) > 1;
                assert_true(lab->answers[i].open > 0.98f || is_by_a_wall);
            }
        }
    }
}

TEST(the_map_and_the_query_agree_on_a_turned_gate_after_another_has_gone) {
    map_lab *lab = lab_in(state, 6);
    const wlk_voxel_field gate = {.distance = gate_distance};
    const wlk_voxels_id other = add_volume(
        lab->world, volume_of((wlk_voxel_field){.distance = hill_distance}, (wlk_voxel_place){.voxel_m = 1}));
    add_volume(lab->world, volume_of(gate, (wlk_voxel_place){{6, GROUND_M, -5}, 70, 0.4f}));
    assert_ok(wlk_voxels_remove(lab->world, other));
    for (uint64_t i = 0; i < QUESTIONS; i++) {
        lab->questions[i] =
            (map_question){{sample("x", i, -6, 8), GROUND_M + sample("y", i, 0, 6), sample("z", i, -4, 14)}, UP};
    }
    map_lab_ask(lab);
    int sheltered = 0;
    int differing = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        wlk_shelter shelter = {.size = sizeof shelter};
        assert_ok(wlk_shelter_at(lab->world, lab->questions[i].position, &shelter));
        sheltered += isfinite(shelter.roof_m);
        differing += isfinite(shelter.roof_m) != (lab->answers[i].sheltered > 0);
    }
    assert_between(sheltered, 100, 600);
    assert_between(differing, 0, 50); // within a texel of an edge
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tunnel_is_clear_in_calm_and_in_a_gale_until_its_roof_is_dug_away),
        cmocka_unit_test(the_map_and_the_query_agree_on_a_turned_gate_after_another_has_gone),
    };
    return cmocka_run_group_tests(tests, map_lab_open_vulkan, map_lab_close);
}
