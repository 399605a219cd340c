// A hillside that rises to the east, seen from straight above, against what wlk_surface_at() says of it.
#include "check.h"

#include <welkin/shading.h>
#include <welkin/shelter.h>
#include <welkin/simulate.h>

#include "gpu/device.h"
#include "gpu/own_pipeline.h"
#include "ground/mantle/mantle.h"
#include "host/host.h"
#include "render/renderer.h"
#include "water/tank.h"

GPU_SHADER(ask_mantle_comp);

enum {
    SIDE = 64, // of a picture, and of the grid
    MIDDLE = SIDE / 2
};

#define EYE_M 2000.0

typedef struct picture {
    float rgba[SIDE][SIDE][4];
} picture;

// As ask_mantle.comp writes it.
typedef struct answer {
    float depth_m, wetness, coat_snow, coat_wetness;
} answer;

static struct {
    tank tank;
    host *host;
    wlk_view *view;
    double middle_x, width_m; // of the picture
    gpu_buffer *answers;
} lab;

static void set(const char *name, const char *value) {
    assert_ok(wlk_world_set(lab.tank.world, name, value));
}

static int set_up(__attribute__((unused)) void **state) {
    static const char *const BARE[][2] = {
        {"plants.forest", "0"},         {"plants.shrubs", "0"},       {"rocks.cover", "0"},
        {"terrain.detail", "0"},        {"terrain.farmland", "0"},    {"water.enabled", "false"},
        {"weather.wind_speed_ms", "0"}, {"place.elevation_m", "0"},   {"wind.field", "false"},
        {"precipitation.amount", "0"},  {"weather.cloud_cover", "0"}, {"weather.cirrus_cover", "0"},
    };
    lab.tank = tank_of(SIDE, SIDE, 1);
    for (size_t i = 0; i < COUNT_OF(BARE); i++) {
        set(BARE[i][0], BARE[i][1]);
    }
    assert_ok(host_create(lab.tank.world, "vulkan", &lab.host));
    assert_ok(wlk_view_create(host_renderer(lab.host), &lab.view));
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    wlk_view_destroy(lab.view);
    host_destroy(lab.host);
    tank_free(&lab.tank);
    return 0;
}

// Bare and dry, and just filling the picture.
static void lay_hillside(double cell_m, double slope) {
    set("weather.preset", "clear");
    set("weather.temperature_c", "35");
    set("snow.initial_depth_m", "0.001");
    set("snow.initial_depth_m", "0");
    lab.tank.cell_m = cell_m;
    for (uint32_t cell = 0; cell < lab.tank.cells; cell++) {
        lab.tank.bed_m[cell] = (float)(slope * cell_m * (cell % SIDE));
    }
    tank_lay_bed(&lab.tank);
    assert_ok(wlk_world_skip(lab.tank.world, 86400));
    set("clock.start", "2026-01-20T00:00Z");
    lab.middle_x = 0;
    lab.width_m = SIDE * cell_m;
}

// Rain at the foot, and snow on the top.
static void lay_snow_line(void) {
    lay_hillside(100, 0.18);
    set("weather.preset", "rain");
    set("weather.temperature_c", "4.5");
    assert_ok(wlk_world_skip(lab.tank.world, 4 * 3600));
}

static double x_of(int column) {
    return lab.middle_x + lab.width_m * ((column + 0.5) / SIDE - 0.5);
}

static wlk_surface lying_at(int column, int row) {
    wlk_surface lying = {.size = sizeof lying};
    assert_ok(wlk_surface_at(lab.tank.world, x_of(column), x_of(row) - lab.middle_x, &lying));
    return lying;
}

// With `has_table`, a level mesh of the host's hides all the ground.
static host_shot shot_of(wlk_layer layer, bool has_table) {
    host_shot shot = {.view = lab.view,
                      .camera.size = sizeof shot.camera,
                      .focus = {lab.middle_x, 2, 0},
                      .quality = WLK_QUALITY_LOW,
                      .frame_flags = WLK_FRAME_SETTLE,
                      .omit = WLK_OMIT_SKY | WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                      .layer = layer,
                      .output = WLK_FORMAT_RGBA32F,
                      .pole_columns = {0, has_table ? SIDE : 0}};
    assert_ok(wlk_camera_look(&shot.camera, (wlk_point){lab.middle_x, EYE_M, 0}, 0, -90, 40, SIDE, SIDE));
    assert_ok(wlk_camera_orthographic(&shot.camera, lab.width_m, 2 * EYE_M));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL | WLK_CAMERA_SHADER_INPUTS;
    shot.pole_depth = shot.camera.projection[14] - 100 * shot.camera.projection[10];
    return shot;
}

// Every value must be finite, and not negative.
static const picture *draw(host_shot shot) {
    static picture seen;
    assert_ok(host_draw(lab.host, &shot));
    assert_ok(host_read(lab.host, &seen));
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_between(seen.rgba[i / SIDE][i % SIDE][0], 0, 2 * EYE_M);
    }
    return &seen;
}

static double column_mean(const picture *seen, int column) {
    double sum = 0;
    for (int row = 0; row < SIDE; row++) {
        sum += (double)seen->rgba[row][column][0];
    }
    return sum / SIDE;
}

// What lies must vary from none to all across the picture. The layer may differ from it only where it changes.
static void check_layer(wlk_layer layer, bool has_table) {
    const picture *seen = draw(shot_of(layer, has_table));
    double least = 1;
    double most = 0;
    double apart = 0;
    for (int column = 0; column < SIDE; column++) {
        const wlk_surface lying = lying_at(column, MIDDLE);
        const double asked = (double)(layer == WLK_LAYER_SNOW ? lying.snow_cover : lying.wetness);
        assert_near(column_mean(seen, column), asked, 0.3);
        apart += fabs(column_mean(seen, column) - asked) / SIDE;
        least = fmin(least, asked);
        most = fmax(most, asked);
    }
    print_message("%.4f apart\n", apart);
    assert_between(most - least, 0.99, 1);
    assert_between(apart, 0, 0.03);
}

static wlk_status ask_include(__attribute__((unused)) void *user, const host_pass *pass) {
    static const char MAP[] = "mantle_map";
    wlk_shader_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_shader_inputs(pass->view, &inputs));
    gpu_scope *scope = pass->view->now.scope;
    assert_true(inputs.mantle.handle != 0 && inputs.mantle.handle == wlk_gpu_export(scope, MAP).handle);
    const gpu_slot map = {.name = MAP, .hash = wlk_gpu_hash(MAP)};
    const float row[4] = {(float)(x_of(0) - lab.middle_x), -100, (float)(x_of(MIDDLE) - lab.middle_x),
                          (float)(lab.width_m / SIDE)};
    lab.answers = wlk_gpu_buffer(scope, "answers_block", SIDE * sizeof(answer));
    wlk_gpu_block(scope, "row_block", row, sizeof row);
    wlk_gpu_block(scope, "wlk_inputs_block", inputs.uniforms, sizeof inputs.uniforms);
    wlk_gpu_dispatch(
        scope,
        &(gpu_dispatch){.label = {"ask", "host"},
                        .pipeline = own_pipeline(scope, &wlk_shader_ask_mantle_comp),
                        .threads = {SIDE},
                        .bindings = {{"wlk_mantle_map", .image = (gpu_image *)wlk_gpu_look_up(scope, &map).resource}}});
    wlk_gpu_read_back(lab.answers);
    return wlk_gpu_flush(pass->view->renderer->frame.device, pass->commands);
}

static void check_include(void) {
    host_shot asking = shot_of(WLK_LAYER_SNOW, true);
    asking.draw_transparent = ask_include;
    draw(asking);
    const picture *table = draw(shot_of(WLK_LAYER_SNOW, true));
    const answer *told = wlk_gpu_read(lab.answers, NULL);
    assert_non_null(told);
    double deepest_m = 0;
    for (int column = 0; column < SIDE; column++) {
        const wlk_surface lying = lying_at(column, MIDDLE);
        assert_near(told[column].depth_m, lying.snow_depth_m, 0.001);
        assert_near(told[column].wetness, lying.wetness, 0.02);
        assert_near(told[column].coat_snow, table->rgba[MIDDLE][column][0], 0.02);
        deepest_m = fmax(deepest_m, (double)lying.snow_depth_m);
    }
    assert_between(deepest_m, 0.1, 1);
}

TEST(the_ground_and_a_mesh_show_the_snow_line_that_queries_find) {
    lay_snow_line();
    check_layer(WLK_LAYER_SNOW, false);
    check_layer(WLK_LAYER_SNOW, true);
}

// The cells of a column all hold the same.
TEST(a_snow_line_is_ragged_and_a_mesh_shares_its_rags) {
    lay_snow_line();
    const picture ground = *draw(shot_of(WLK_LAYER_SNOW, false));
    const picture *table = draw(shot_of(WLK_LAYER_SNOW, true));
    double ground_squares = 0;
    double table_squares = 0;
    double products = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const double on_ground = (double)ground.rgba[i / SIDE][i % SIDE][0] - column_mean(&ground, i % SIDE);
        const double on_table = (double)table->rgba[i / SIDE][i % SIDE][0] - column_mean(table, i % SIDE);
        ground_squares += on_ground * on_ground;
        table_squares += on_table * on_table;
        products += on_ground * on_table;
    }
    print_message("%.2f, alike by %.2f\n", ground_squares / SIDE, products / sqrt(ground_squares * table_squares));
    assert_between(ground_squares / SIDE, 0.01, 2);
    assert_between(products / sqrt(ground_squares * table_squares), 0.5, 1);
}

TEST(a_shader_is_told_what_queries_are_on_the_grid_and_beyond_it) {
    lay_snow_line();
    check_include();
    lab.middle_x = 9000;
    check_include();
}

TEST(a_shower_leaves_a_swath_on_the_ground_and_on_a_mesh) {
    lay_hillside(100, 0.01);
    set("weather.temperature_c", "auto");
    const wlk_zone track = {sizeof track, WLK_ZONE_RECTANGLE, "rain", {-3200, 0}, {100, 9000}, .edge_m = 100};
    wlk_zone_id id = 0;
    assert_ok(wlk_zone_add(lab.tank.world, &track, &id));
    assert_ok(wlk_world_skip(lab.tank.world, 300));
    assert_ok(wlk_zone_remove(lab.tank.world, id));
    check_layer(WLK_LAYER_WETNESS, false);
    check_layer(WLK_LAYER_WETNESS, true);
}

// Each pixel of the depth's layer must have risen by the snow that a query finds there. Returns the deepest.
static double check_thickness(const picture *bare, int column, double within_m) {
    const picture *snowy = draw(shot_of(WLK_LAYER_DEPTH, false));
    double deepest_m = 0;
    for (int i = 0; i < SIDE; i++) {
        const int row = column < 0 ? MIDDLE : i;
        const int at = column < 0 ? i : column;
        const double depth_m = (double)lying_at(at, row).snow_depth_m;
        assert_near(bare->rgba[row][at][0] - snowy->rgba[row][at][0], depth_m, within_m);
        deepest_m = fmax(deepest_m, depth_m);
    }
    return deepest_m;
}

TEST(the_drawn_ground_rises_by_the_snow_under_either_executor) {
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        lay_hillside(100, 0.18);
        const picture bare = *draw(shot_of(WLK_LAYER_DEPTH, false));
        assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), on_gpu ? WLK_EXECUTOR_GPU : WLK_EXECUTOR_CPU));
        lay_snow_line();
        assert_ok(wlk_world_advance(lab.tank.world, 2));
        assert_between(check_thickness(&bare, -1, 0.01), 0.1, 1);
        assert_int_equal(wlk_shared_grid_is_on_gpu(wlk_mantle_of(lab.tank.world)->grid), on_gpu);
        check_layer(WLK_LAYER_SNOW, false);
    }
    assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_CPU));
}

TEST(snow_runs_out_under_a_roof_in_a_round_shoulder) {
    lay_hillside(0.25, 0);
    const picture bare = *draw(shot_of(WLK_LAYER_DEPTH, false));
    const wlk_blocker roof = {.size = sizeof roof,
                              .shape = WLK_BLOCKER_BOX,
                              .pose = wlk_pose_turned((wlk_point){10, 3, 0}, 0, 0, 0),
                              .half_extents_m = {10, 0.1f, 20}};
    assert_ok(wlk_blocker_add(lab.tank.world, &roof, NULL));
    set("weather.temperature_c", "-5");
    set("snow.initial_depth_m", "0.5");
    assert_near(check_thickness(&bare, MIDDLE - 6, 0.01), 0.5, 0.01);
    assert_near(check_thickness(&bare, MIDDLE + 4, 0.01), 0, 0);
    const picture *snowy = draw(shot_of(WLK_LAYER_DEPTH, false));
    for (int column = 1; column < SIDE; column++) {
        assert_between(column_mean(snowy, column) - column_mean(snowy, column - 1), -0.002, 0.35);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_and_a_mesh_show_the_snow_line_that_queries_find),
        cmocka_unit_test(a_snow_line_is_ragged_and_a_mesh_shares_its_rags),
        cmocka_unit_test(a_shader_is_told_what_queries_are_on_the_grid_and_beyond_it),
        cmocka_unit_test(a_shower_leaves_a_swath_on_the_ground_and_on_a_mesh),
        cmocka_unit_test(the_drawn_ground_rises_by_the_snow_under_either_executor),
        cmocka_unit_test(snow_runs_out_under_a_roof_in_a_round_shoulder),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
