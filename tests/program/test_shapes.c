// The props' generated shapes, with no GPU.
#include "check.h"

#include "props/caps.h"
#include "props/plants.h"
#include "props/vector.h"

static const double ORIGIN[3] = {0};

static wlk_placed_box box_of(wlk_box_shape shape, double east_m, double up_m, double south_m) {
    return (wlk_placed_box){.shape = shape,
                            .center = {0, 3, 0},
                            .half_extents = {east_m, up_m, south_m},
                            .color = {0.1, 0.1, 0.1},
                            .weathering = 1,
                            .top = {1, 1}};
}

static uint32_t cap_vertices(const wlk_placed_box *box) {
    geometry caps = {0};
    assert_ok(caps_add(&caps, box, ORIGIN));
    const uint32_t count = caps.count;
    geometry_release(&caps);
    return count;
}

TEST(snow_caps_only_what_is_flat_enough_wide_enough_and_off_the_ground) {
    wlk_placed_box box = box_of(WLK_BOX_PLAIN, 2, 0.02, 2);
    box.pitch_deg = 45;
    assert_true(cap_vertices(&box) > 0);
    box.pitch_deg = 70;
    assert_int_equal(cap_vertices(&box), 0);
    box.pitch_deg = 0;
    box.weathering = 0;
    assert_int_equal(cap_vertices(&box), 0);
    box.weathering = 1;
    box.center[1] = 0;
    assert_int_equal(cap_vertices(&box), 0);
}

TEST(a_roof_keeps_its_part_of_a_table_bare) {
    const wlk_placed_box table = box_of(WLK_BOX_PLAIN, 3, 0.5, 3);
    const wlk_placed_box roof = box_of(WLK_BOX_PLAIN, 2, 0.1, 4);
    geometry caps = {0};
    geometry solids = {0};
    assert_ok(caps_add(&caps, &table, ORIGIN));
    assert_ok(geometry_add_box(&solids, &table, ORIGIN));
    assert_ok(geometry_add_box(&solids, &roof, (double[]){2.1, 3, 0}));
    assert_ok(caps_shelter(&caps, &solids));
    float deepest[2] = {0};
    for (const vertex *own = caps.vertices; own < caps.vertices + caps.count; own++) {
        deepest[own->position[0] > 0.1f] = fmaxf(deepest[own->position[0] > 0.1f], own->change[1]);
    }
    assert_between(deepest[0], 1, 1.3);
    assert_near(deepest[1], 0, 0);
    geometry_release(&caps);
    geometry_release(&solids);
}

TEST(a_cylinder_touches_its_box_and_faces_outward) {
    const wlk_placed_box box = box_of(WLK_BOX_ROUND, 2, 1, 2);
    geometry made = {0};
    assert_ok(geometry_add_round(&made, &box, ORIGIN));
    for (const vertex *own = made.vertices; own < made.vertices + made.count; own++) {
        const vector at = vector_of(own->position);
        const float outward = at.x * own->normal[0] + at.y * own->normal[1] + at.z * own->normal[2];
        assert_near(outward, own->normal[1] == 0 ? 2 : 1, 1e-5);
    }
    geometry_release(&made);
}

// From a tenth of a millimetre to ten kilometres, as a scene allows.
TEST(a_plant_of_any_size_is_finite_and_keeps_to_its_box_and_its_budget) {
    uint32_t dice = 11;
    for (int i = 0; i < 48; i++) {
        const vector powers = vector_times(dice_vector(&dice), i < 16 ? 0.7f : 4);
        const wlk_placed_box box = box_of((wlk_box_shape)(WLK_BOX_TREE + i % 4), pow(10, (double)powers.x),
                                          pow(10, (double)powers.y), pow(10, (double)powers.z));
        geometry made = {0};
        geometry shade = {0};
        assert_ok(plants_add(&made, &shade, &box, ORIGIN));
        assert_between(made.count, box.shape == WLK_BOX_LITTER ? 0 : 3, 3 * 25000);
        const double slack_m = 0.1 + 0.4 * fmax(box.half_extents[1], fmax(box.half_extents[0], box.half_extents[2]));
        for (uint32_t j = 0; j < 3 * made.count; j++) {
            const double reach_m = box.half_extents[j % 3] + slack_m;
            const double height_m = box.shape == WLK_BOX_BUSH || j % 3 != 1 ? 0 : 2 * box.half_extents[1];
            assert_between(made.vertices[j / 3].position[j % 3], -reach_m - height_m, reach_m);
        }
        geometry_release(&made);
        geometry_release(&shade);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snow_caps_only_what_is_flat_enough_wide_enough_and_off_the_ground),
        cmocka_unit_test(a_roof_keeps_its_part_of_a_table_bare),
        cmocka_unit_test(a_cylinder_touches_its_box_and_faces_outward),
        cmocka_unit_test(a_plant_of_any_size_is_finite_and_keeps_to_its_box_and_its_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
