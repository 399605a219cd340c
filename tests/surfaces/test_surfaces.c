// Tables of several materials, seen from straight above as the weather turns from dry to rain to snow.
#include "check.h"

#include <welkin/air.h>
#include <welkin/light.h>
#include <welkin/shading.h>

#include "gpu/own_pipeline.h"
#include "props/props.h"
#include "render/renderer.h"

GPU_SHADER(ask_coat_comp);

#define SIDE 64
#define PIXEL_M 0.5
#define MIRROR_X 100.0 // where a black table stands alone
#define NOON "2026-06-21T12:00Z"
#define MIDNIGHT "2026-06-14T23:59Z"
#define SCENE_FILE "surfaces_scene.yaml"

enum {
    RED,
    GREEN,
    BLUE
};

// The northern row takes the weather, and its twins in the next row do not.
static const char SCENE[] =
    "place: {latitude_deg: 40, longitude_deg: 0, elevation_m: 0}\n"
    "clock: {start: " NOON "}\n"
    "weather: {preset: clear, cloud_cover: 0, cirrus_cover: 0, wind_speed_ms: 0}\n"
    "storms: {enabled: false}\n"
    "boxes:\n"
    "  - &brick {center: [-12, 0.5, -13], half_extents: [3, 0.5, 2], color: [0.8, 0.6, 0.4], porosity: 1}\n"
    "  - &gold {<<: *brick, center: [-4, 0.5, -13], metallic: 1}\n"
    "  - &plastic {<<: *brick, center: [4, 0.5, -13], color: [0.95, 0.95, 0.95], porosity: 0}\n"
    "  - {<<: *brick, center: [12, 0.5, -13], color: [0.1, 0.2, 0.1], luminance_cd_m2: 10}\n"
    "  - {<<: *brick, center: [-12, 0.5, -8], weathering: 0}\n"
    "  - {<<: *gold, center: [-4, 0.5, -8], weathering: 0}\n"
    "  - {<<: *plastic, center: [4, 0.5, -8], weathering: 0}\n"
    "  - {center: [0, 0.5, 0.25], half_extents: [17, 0.5, 1.5], color: [0.3, 0.3, 0.3], porosity: 0.5}\n"
    "  - {center: [-12, 3, 10], half_extents: [2, 0.1, 3], pitch_deg: 45}\n"
    "  - {center: [-5, 4, 10], half_extents: [2, 0.1, 4], pitch_deg: 72}\n"
    "  - {center: [100, 0.5, 0], half_extents: [17, 0.5, 17], color: [0, 0, 0], roughness: 0, porosity: 0}\n"
    "  - {center: [100, 4, -16.7], half_extents: [1, 3, 0.2], color: [1, 1, 1], luminance_cd_m2: 100}\n"
    "  - {shape: tree, center: [50, 6, 0], half_extents: [5, 6, 5]}\n"
    "blockers: [{center: [10, 5, 10], half_extents: [4, 0.025, 4]}]\n";

typedef struct picture {
    float rgba[SIDE][SIDE][4];
} picture;

// As ask_coat.comp writes it. The optics are for a cosine of (index + 1) / SIDE.
typedef struct answer {
    float wetness, snow, darkening, mirrored;
    float fresnel, lobe, rough_fresnel, furnace;
} answer;

static struct {
    wlk_world *world;
    wlk_scene *scene;
    host *host;
    wlk_view *view;
    props *props;
    gpu_buffer *answers;
} lab;

static int set_up(__attribute__((unused)) void **state) {
    FILE *file = fopen(SCENE_FILE, "w");
    assert_true(file && fputs(SCENE, file) >= 0 && fclose(file) == 0);
    assert_ok(wlk_scene_read(SCENE_FILE, NULL, NULL, &lab.scene));
    assert_ok(wlk_scene_create_world(lab.scene, NULL, &lab.world));
    assert_ok(props_load(lab.scene, lab.world, &lab.props));
    assert_ok(host_create(lab.world, "vulkan", &lab.host));
    assert_ok(wlk_view_create(host_renderer(lab.host), &lab.view));
    assert_ok(props_upload(lab.props, lab.host));
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    props_destroy(lab.props);
    wlk_view_destroy(lab.view);
    host_destroy(lab.host);
    wlk_world_destroy(lab.world);
    wlk_scene_destroy(lab.scene);
    return remove(SCENE_FILE);
}

static void rain_for_an_hour(void) {
    assert_ok(wlk_world_set(lab.world, "weather.precipitation_mm_h", "5"));
    assert_ok(wlk_world_skip(lab.world, 3600));
}

static void lay_snow(const char *depth_m) {
    assert_ok(wlk_world_set(lab.world, "snow.initial_depth_m", depth_m));
}

static host_shot shot_over(double x, const char *time, wlk_layer layer) {
    host_shot shot = {.view = lab.view,
                      .camera.size = sizeof shot.camera,
                      .focus = {x, 2, 0},
                      .quality = WLK_QUALITY_LOW,
                      .frame_flags = WLK_FRAME_SETTLE,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                      .layer = layer,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_world_set(lab.world, "clock.start", time));
    assert_ok(wlk_camera_look(&shot.camera, shot.focus, 0, -90, 40, SIDE, SIDE));
    assert_ok(wlk_camera_orthographic(&shot.camera, SIDE * PIXEL_M, 50));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
    props_join(lab.props, &shot);
    return shot;
}

// The picture lasts until the next.
static const picture *draw(host_shot shot) {
    static picture seen;
    assert_ok(host_draw(lab.host, &shot));
    assert_ok(host_read(lab.host, &seen));
    return &seen;
}

// Over two metres by one, about a place from the picture's middle.
static double mean_at(const picture *seen, double x, double z, int channel) {
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        sum += (double)seen->rgba[(int)(SIDE / 2.0 + z / PIXEL_M) - 1 + i / 4]
                                 [(int)(SIDE / 2.0 + x / PIXEL_M) - 2 + i % 4][channel];
    }
    return sum / 8;
}

static double over_twin(const picture *seen, double x, int channel) {
    return mean_at(seen, x, -13, channel) / mean_at(seen, x, -8, channel);
}

// Along the middle of the long table.
static wlk_status ask_include(__attribute__((unused)) void *user, const host_pass *pass) {
    const float row[8] = {(float)(PIXEL_M * (1 - SIDE) / 2), -1, (float)PIXEL_M / 2, (float)PIXEL_M, 0.8f, 0, 0.5f, 1};
    wlk_shader_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_shader_inputs(pass->view, &inputs));
    gpu_scope *scope = pass->view->now.scope;
    lab.answers = wlk_gpu_buffer(scope, "answers_block", SIDE * sizeof(answer));
    wlk_gpu_block(scope, "row_block", row, sizeof row);
    wlk_gpu_block(scope, "wlk_inputs_block", inputs.uniforms, sizeof inputs.uniforms);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ask", "host"},
                                            .pipeline = own_pipeline(scope, &wlk_shader_ask_coat_comp),
                                            .threads = {SIDE}});
    wlk_gpu_read_back(lab.answers);
    return wlk_gpu_flush(pass->view->renderer->frame.device, pass->commands);
}

// The answers arrive with the next frame, whose picture this returns.
static const picture *ask(host_shot shot, answer told[SIDE]) {
    host_shot asking = shot;
    asking.draw_transparent = ask_include;
    draw(asking);
    const picture *seen = draw(shot);
    uint64_t frame = 0;
    const void *arrived = wlk_gpu_read(lab.answers, &frame);
    assert_non_null(arrived);
    memcpy(told, arrived, SIDE * sizeof *told);
    return seen;
}

static wlk_status misuse_before_sky(__attribute__((unused)) void *user, const host_pass *pass) {
    wlk_materials materials = {.size = sizeof materials, .albedo = pass->depth};
    assert_refused(wlk_view_surfaces(pass->view, pass->color, pass->depth, &materials, pass->commands), WLK_INVALID,
                   "`albedo` must be RGBA8 or RGBA16F");
    assert_refused(wlk_view_surfaces(pass->view, pass->color, NULL, NULL, pass->commands), WLK_INVALID, "`depth`");
    assert_refused(wlk_view_surfaces(pass->view, pass->color, pass->depth, &(wlk_materials){0}, pass->commands),
                   WLK_INVALID, "wlk_materials.size");
    // No commands will do, as nothing is recorded.
    return wlk_view_surfaces(pass->view, pass->color, pass->depth, NULL, NULL);
}

static wlk_status misuse_after_sky(__attribute__((unused)) void *user, const host_pass *pass) {
    assert_refused(wlk_view_surfaces(pass->view, pass->color, pass->depth, NULL, pass->commands), WLK_INVALID,
                   "before wlk_view_sky()");
    return WLK_OK;
}

TEST(a_dry_world_records_nothing_and_misuse_is_named) {
    host_shot shot = shot_over(0, NOON, WLK_LAYER_WETNESS);
    shot.draw_on_ground = misuse_before_sky;
    shot.draw_transparent = misuse_after_sky;
    assert_near(mean_at(draw(shot), -12, -13, RED), 0, 0);
    assert_false(wlk_renderer_is_weathered(host_renderer(lab.host)));

    const struct {
        wlk_lamp lamp;
        const char *naming;
    } cases[] = {
        {{sizeof(wlk_lamp), .kind = WLK_LAMP_DISTANT}, "direction is zero"},
        {{sizeof(wlk_lamp), .falloff = 5}, "falloff"},
        {{sizeof(wlk_lamp), .range = NAN}, "range"},
        {{sizeof(wlk_lamp), .direction = {0, 1, 0}, .kind = WLK_LAMP_RECTANGLE, .half_side = {0, 1, 0}, 1},
         "half_side"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shot.lamps = &cases[i].lamp;
        shot.lamp_count = 1;
        assert_refused(host_draw(lab.host, &shot), WLK_INVALID, cases[i].naming);
    }
}

// The first minute of rain leaves patches, which the two must place alike.
TEST(the_include_wets_what_the_pass_wets) {
    answer told[SIDE];
    assert_ok(wlk_world_set(lab.world, "weather.precipitation_mm_h", "5"));
    assert_ok(wlk_world_skip(lab.world, 75));
    const picture *seen = ask(shot_over(0, NOON, WLK_LAYER_WETNESS), told);
    float least = 1;
    float most = 0;
    for (int i = 0; i < SIDE; i++) {
        assert_near(seen->rgba[SIDE / 2][i][RED], told[i].wetness, 0.01);
        least = fminf(least, told[i].wetness);
        most = fmaxf(most, told[i].wetness);
    }
    assert_between(most - least, 0.3, 1);
}

TEST(a_film_follows_fresnel_and_adds_no_light) {
    answer told[SIDE];
    ask(shot_over(0, NOON, WLK_LAYER_WETNESS), told);
    for (int i = 0; i < SIDE; i++) {
        const double in = fmax(acos((i + 1.0) / SIDE), 1e-4);
        const double out = asin(sin(in) / 1.333);
        const double fresnel = 0.5 * (pow(sin(in - out) / sin(in + out), 2) + pow(tan(in - out) / tan(in + out), 2));
        assert_near(told[i].fresnel, fresnel, 1e-4);
        assert_near(told[i].furnace, 1, 1e-6);
        assert_between(told[i].lobe, 0, 1);
        assert_near(told[i].lobe / told[i].rough_fresnel, 1, i < 4 ? 0.5 : 0.25);
    }
}

TEST(brick_loses_half_its_albedo_and_metal_and_plastic_none) {
    rain_for_an_hour();
    // Under an even light the white table is nearly a furnace.
    const wlk_key_light even = {sizeof even, {1, 1, 0}, {0, 0, 0}, {1000, 1000, 1000}};
    host_shot shot = shot_over(0, NOON, 0);
    shot.key_light = &even;
    const picture *seen = draw(shot);
    for (int channel = RED; channel <= BLUE; channel++) {
        assert_between(over_twin(seen, -12, channel), 0.49, 0.56);
        assert_between(over_twin(seen, -4, channel), 0.98, 1.09); // 2% of the sky is much to its weakest channel
        assert_near(over_twin(seen, 4, channel), 1, 0.015);
    }
}

TEST(a_roof_and_a_mask_keep_things_dry) {
    rain_for_an_hour();
    host_shot shot = shot_over(0, NOON, WLK_LAYER_WETNESS);
    const picture *seen = draw(shot);
    assert_near(mean_at(seen, 10, 10, RED), 0, 0);
    assert_near(mean_at(seen, 2, 10, RED), 1, 0.01);
    assert_near(mean_at(seen, -12, -13, RED), 1, 0.01);
    assert_near(mean_at(seen, -12, -8, RED), 0, 0);
    const double steep = mean_at(seen, -5, 10, RED);
    assert_between(steep, 0.2, 0.8);
    shot.draws_materials = false;
    seen = draw(shot);
    assert_near(mean_at(seen, -12, -8, RED), 1, 0.01);
    assert_near(mean_at(seen, -5, 10, RED), steep, 0.02);
}

// The candela that the black table sends straight up. The props do not know of the lamp, so all of it is the film's.
static double mirrored_cd(wlk_lamp lamp) {
    host_shot shot = shot_over(MIRROR_X, MIDNIGHT, 0);
    shot.camera.pre_exposure = 1;
    shot.lamps = &lamp;
    shot.lamp_count = 1;
    const picture *seen = draw(shot);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += (double)seen->rgba[i / SIDE][i % SIDE][GREEN] * PIXEL_M * PIXEL_M;
    }
    return sum;
}

TEST(water_mirrors_a_fiftieth_of_each_kind_of_lamp) {
    rain_for_an_hour();
    assert_ok(wlk_world_set(lab.world, "weather.precipitation_mm_h", "0"));
    const wlk_lamp point = {sizeof point, {1e5f, 1e5f, 1e5f}, {MIRROR_X, 9, 0}, .radius = 1};
    const double whole = mirrored_cd(point);
    assert_near(whole / 1e5, 0.02, 0.002);

    wlk_lamp lamp = point;
    lamp.falloff = 1;
    assert_near(mirrored_cd(lamp) / whole, 8, 0.6);
    lamp = point;
    lamp.range = 16;
    assert_between(mirrored_cd(lamp) / whole, 0.87, 1 - pow(8.0 / 16, 4));
    lamp = point;
    lamp.inner_cone_deg = 45;
    lamp.outer_cone_deg = 60;
    lamp.direction[1] = -1;
    assert_near(mirrored_cd(lamp) / whole, 1, 0.03);
    lamp.direction[1] = 1;
    assert_near(mirrored_cd(lamp) / whole, 0, 0.001);

    lamp.kind = WLK_LAMP_RECTANGLE;
    lamp.half_side[0] = 2;
    lamp.other_half_side = 1;
    assert_near(mirrored_cd(lamp) / whole, 0, 0.001);
    lamp.direction[1] = -1;
    assert_near(mirrored_cd(lamp) / 1e5, 0.02, 0.004);

    lamp.kind = WLK_LAMP_DISTANT;
    const double overhead = mirrored_cd(lamp);
    lamp.direction[0] = 1;
    assert_true(overhead > whole && mirrored_cd(lamp) < 1e-4 * overhead);
}

// Over the black table, toward the glowing post at its end.
static const picture *draw_post(double aside_m, float heading_deg, uint32_t flags) {
    host_shot shot = {.view = lab.view,
                      .camera.size = sizeof shot.camera,
                      .focus = {MIRROR_X + aside_m, 2.5, 0},
                      .quality = WLK_QUALITY_HIGH,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, shot.focus, heading_deg, 0, 60, SIDE, SIDE));
    shot.camera.flags = flags;
    props_join(lab.props, &shot);
    return draw(shot);
}

TEST(a_mirrored_post_stays_under_its_foot_as_the_eye_moves) {
    enum {
        FIRST_ROW = SIDE / 2 + 8 // below the foot
    };
    static picture moved;
    rain_for_an_hour();
    assert_ok(wlk_world_set(lab.world, "weather.precipitation_mm_h", "0"));
    assert_ok(wlk_world_set(lab.world, "clock.start", MIDNIGHT));
    draw_post(0, 0, WLK_CAMERA_CUT);
    moved = *draw_post(3, 8, 0);
    const picture *cut = draw_post(3, 8, WLK_CAMERA_CUT);
    double whole = 0;
    double kept = 0;
    for (int i = FIRST_ROW * SIDE; i < SIDE * SIDE; i++) {
        whole += (double)cut->rgba[i / SIDE][i % SIDE][GREEN];
        kept += (double)fminf(cut->rgba[i / SIDE][i % SIDE][GREEN], moved.rgba[i / SIDE][i % SIDE][GREEN]);
    }
    assert_true(whole > 1000 && kept > 0.3 * whole);
}

TEST(snow_takes_steeper_slopes_as_it_deepens) {
    lay_snow("0.02");
    answer told[SIDE];
    const picture *seen = ask(shot_over(0, NOON, WLK_LAYER_SNOW), told);
    for (int i = 0; i < SIDE; i++) {
        assert_near(seen->rgba[SIDE / 2][i][RED], told[i].snow, 0.02);
    }
    assert_between(mean_at(seen, -12, 10, RED), 0, 0.1);
    lay_snow("0.4");
    seen = draw(shot_over(0, NOON, WLK_LAYER_SNOW));
    assert_near(mean_at(seen, -12, 10, RED), 1, 0.01);
    assert_near(mean_at(seen, -5, 10, RED), 0, 0.01);
    assert_between(mean_at(seen, 2, 10, RED), 0.8, 1);
    assert_near(mean_at(seen, 10, 10, RED), 0, 0);
}

TEST(a_wind_moves_the_dry_patch_but_not_the_bare_one) {
    assert_ok(wlk_world_set(lab.world, "weather.wind_from_deg", "90"));
    assert_ok(wlk_world_set(lab.world, "weather.wind_speed_ms", "10"));
    lay_snow("0");
    rain_for_an_hour();
    const picture *seen = draw(shot_over(0, NOON, WLK_LAYER_WETNESS));
    assert_near(mean_at(seen, 2, 10, RED), 0, 0);
    assert_near(mean_at(seen, 12, 10, RED), 1, 0.01);
    lay_snow("0.4");
    seen = draw(shot_over(0, NOON, WLK_LAYER_SNOW));
    assert_between(mean_at(seen, 2, 10, RED), 0.8, 1);
    assert_near(mean_at(seen, 12, 10, RED), 0, 0);
}

TEST(snow_is_as_bright_as_the_light_on_it_by_day_and_by_night) {
    lay_snow("0.4");
    wlk_surface lying = {.size = sizeof lying};
    assert_ok(wlk_surface_at(lab.world, 50, 0, &lying));
    for (int i = 0; i < 4; i++) {
        host_shot shot = shot_over(0, i & 1 ? MIDNIGHT : NOON, 0);
        shot.draws_materials = i < 2;
        draw(shot); // after which the props are lit by the probe, and not by an estimate of it
        const picture *seen = draw(shot);
        // The white twin tells the light, until with no mask it is under snow too.
        const double white = mean_at(seen, 4, -8, GREEN) / (shot.draws_materials ? 0.95 : (double)lying.snow_albedo);
        wlk_light light = {.size = sizeof light};
        assert_ok(wlk_renderer_light(host_renderer(lab.host), &light));
        assert_near(white * 3.14159 / (double)light.illuminance_lux, 1, 0.2);
        assert_near(mean_at(seen, -12, -13, GREEN) / white, lying.snow_albedo, 0.06);
        assert_near(mean_at(seen, -4, -13, GREEN) / white, lying.snow_albedo, 0.1);
        assert_between(mean_at(seen, 12, -13, GREEN) / white, 0.6, 1.05); // a glowing table does not shine through
    }
}

// The props are lit by an estimate in the first frame, and by the probe in the last.
TEST(snow_on_a_prop_is_as_bright_as_that_beside_it_under_any_sky) {
    static const char *const PRESETS[] = {"clear", "overcast", "snow", "blizzard"};
    assert_ok(wlk_world_set(lab.world, "weather.cloud_cover", "auto"));
    assert_ok(wlk_world_set(lab.world, "weather.precipitation_mm_h", "auto"));
    assert_ok(wlk_world_set(lab.world, "precipitation.amount", "0"));
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        assert_ok(wlk_world_set(lab.world, "weather.preset", PRESETS[i]));
        lay_snow("0.4");
        host_shot shot = shot_over(0, NOON, 0);
        shot.omit = 0;
        for (int frame = 0; frame < 3; frame++) {
            const picture *seen = draw(shot);
            const double ratio = mean_at(seen, -12, -13, GREEN) / mean_at(seen, -8, -4, GREEN);
            print_message("%s: %.2f\n", PRESETS[i], ratio);
            assert_near(ratio, 1, frame < 2 ? 0.2 : 0.1);
        }
    }
}

// The twin beside the table takes no snow.
TEST(snow_raises_a_table_by_about_its_depth) {
    lay_snow("0.2");
    const picture *seen = draw(shot_over(0, NOON, WLK_LAYER_DEPTH));
    assert_near(mean_at(seen, -12, -8, RED) - mean_at(seen, -12, -13, RED), 0.2, 0.05);
    lay_snow("0");
    seen = draw(shot_over(0, NOON, WLK_LAYER_DEPTH));
    assert_near(mean_at(seen, -12, -8, RED) - mean_at(seen, -12, -13, RED), 0, 0.01);
}

static int pixels_of_crown(const char *time) {
    const picture *seen = draw(shot_over(50, time, WLK_LAYER_DEPTH));
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += seen->rgba[i / SIDE][i % SIDE][RED] < seen->rgba[0][0][RED] - 1;
    }
    return count;
}

TEST(a_tree_is_bare_in_winter) {
    assert_between(pixels_of_crown("2026-01-15T12:00Z"), 1, 0.6 * pixels_of_crown(NOON));
}

TEST(hail_whitens_open_ground_and_more_in_the_cold) {
    static const char *const SETTINGS[][2] = {{"0", "20"}, {"0.5", "20"}, {"0.5", "4"}};
    const wlk_key_light even = {sizeof even, {1, 1, 0}, {0, 0, 0}, {1000, 1000, 1000}};
    double table[3];
    assert_ok(wlk_world_set(lab.world, "precipitation.amount", "0"));
    rain_for_an_hour();
    assert_ok(wlk_world_set(lab.world, "weather.precipitation_mm_h", "40"));
    for (int i = 0; i < 3; i++) {
        assert_ok(wlk_world_set(lab.world, "weather.hail_fraction", SETTINGS[i][0]));
        assert_ok(wlk_world_set(lab.world, "weather.temperature_c", SETTINGS[i][1]));
        host_shot shot = shot_over(0, NOON, 0);
        shot.key_light = &even;
        table[i] = over_twin(draw(shot), -12, BLUE);
    }
    assert_between(table[1] / table[0], 1.1, 2);
    assert_between(table[2] / table[1], 1.1, 2);
    assert_ok(wlk_world_set(lab.world, "weather.hail_fraction", "auto"));
    assert_ok(wlk_world_set(lab.world, "weather.temperature_c", "auto"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dry_world_records_nothing_and_misuse_is_named),
        cmocka_unit_test(the_include_wets_what_the_pass_wets),
        cmocka_unit_test(a_film_follows_fresnel_and_adds_no_light),
        cmocka_unit_test(brick_loses_half_its_albedo_and_metal_and_plastic_none),
        cmocka_unit_test(a_roof_and_a_mask_keep_things_dry),
        cmocka_unit_test(water_mirrors_a_fiftieth_of_each_kind_of_lamp),
        cmocka_unit_test(a_mirrored_post_stays_under_its_foot_as_the_eye_moves),
        cmocka_unit_test(hail_whitens_open_ground_and_more_in_the_cold),
        cmocka_unit_test(snow_takes_steeper_slopes_as_it_deepens),
        cmocka_unit_test(snow_is_as_bright_as_the_light_on_it_by_day_and_by_night),
        cmocka_unit_test(a_wind_moves_the_dry_patch_but_not_the_bare_one),
        cmocka_unit_test(snow_on_a_prop_is_as_bright_as_that_beside_it_under_any_sky),
        cmocka_unit_test(snow_raises_a_table_by_about_its_depth),
        cmocka_unit_test(a_tree_is_bare_in_winter),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
