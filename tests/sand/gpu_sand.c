// Sand under the GPU executor against a twin on the CPU.
#include "desert.h"
#include "gpu/water_lab.h"
#include "ground/sand/sand.h"

static const wlk_shared_grid *sand_grid(const wlk_world *world) {
    const wlk_shared_grid *found = world->executor.shared_grids;
    while (strcmp(found->name, "sand") != 0) {
        found = found->next;
    }
    return found;
}

static void load_desert(uint32_t width, uint32_t height, const char *pace) {
    tank desert = desert_of(width, height, 3, heaps, 235);
    wlk_bytes save = {0};
    assert_ok(wlk_world_set(desert.world, "sand.pace", pace));
    assert_ok(wlk_world_save(desert.world, &save));
    IN_BOTH(wlk_world_load, save.data, save.count);
    wlk_release(NULL, save.data);
    tank_free(&desert);
}

static void assert_the_gpu_gave_the_same(void) {
    fetch();
    const wlk_shared_grid *right = sand_grid(lab.twin);
    assert_true(wlk_shared_grid_is_on_gpu(sand_grid(lab.world)));
    assert_int_equal(sand_grid(lab.world)->journal->replayed, 0);
    assert_true(wlk_same_bytes(sand_grid(lab.world)->words, right->words, right->word_count * sizeof(float)));
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
}

TEST(the_gpu_gives_the_cpus_bits_through_turning_winds_edits_and_a_skip) {
    static float moved_m[2][CELLS];
    load_desert(WIDTH, HEIGHT, "1500");
    play(9);
    dig(0);
    IN_BOTH(wlk_world_set, "weather.wind_from_deg", "20");
    play(24);
    assert_refused(wlk_terrain_copy(lab.world, WLK_TERRAIN_LOOSE, moved_m[0], CELLS), WLK_PENDING, "sand");
    assert_the_gpu_gave_the_same();
    assert_ok(wlk_terrain_copy(lab.world, WLK_TERRAIN_LOOSE, moved_m[0], CELLS));
    assert_ok(wlk_terrain_copy(lab.twin, WLK_TERRAIN_LOOSE, moved_m[1], CELLS));
    assert_true(wlk_same_bytes(moved_m[0], moved_m[1], sizeof moved_m[0]));
    assert_true(sand_budget(lab.world).out_m3 > 1);
    play(1);
    IN_BOTH(wlk_world_skip, 10);
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
}

TEST(and_in_the_middle_of_a_sliced_step) {
    load_desert(250, 200, "1");
    play(5);
    assert_the_gpu_gave_the_same();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_gives_the_cpus_bits_through_turning_winds_edits_and_a_skip),
        cmocka_unit_test(and_in_the_middle_of_a_sliced_step),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
