// The table: a row for each public function of the core, by header.
#include "api/row.h"
#include "api/samples.h"

// What the calls that make things have made.
static void keep_bytes(const void *bytes) {
    const wlk_allocator allocator = stage_allocator();
    wlk_release(&allocator, ((const wlk_bytes *)bytes)->data);
}

static void keep_world(const void *world) {
    assert_ok(wlk_world_advance(*(wlk_world *const *)world, 1));
    wlk_world_destroy(*(wlk_world *const *)world);
}

static void keep_settings(const void *settings) {
    wlk_settings_destroy(*(wlk_settings *const *)settings);
}

static void keep_bake(const void *bake) {
    wlk_bake_destroy(stage.bake);
    stage.bake = *(wlk_bake *const *)bake;
}

static void keep_trial(const void *trial) {
    wlk_trial_destroy(stage.trial);
    stage.trial = *(wlk_trial *const *)trial;
}

// The stage's own, made when they are first wanted.
static wlk_settings *settings(void) {
    const wlk_allocator allocator = stage_allocator();
    (void)(stage.settings || wlk_settings_create(&allocator, &stage.settings));
    return OR_NULL(stage.settings);
}

static wlk_bake *bake(void) {
    stage.may_change = true;
    (void)(stage.bake || wlk_bake_create(stage.world, &(wlk_bake_desc){sizeof(wlk_bake_desc), 50, 60}, &stage.bake));
    return OR_NULL(stage.bake);
}

static wlk_trial *trial(void) {
    const wlk_trial_desc desc = {sizeof desc, 0, NULL, 5, 4, 3, 0};
    (void)(stage.trial || wlk_trial_create(stage.world, &desc, &stage.trial));
    return OR_NULL(stage.trial);
}

#define SPENT(thing, drawn) (spent = (drawn), stage.thing = spent ? NULL : stage.thing, spent)
static void *spent;

static wlk_world *spare_world(void) {
    wlk_world *world = NULL;
    (void)(spoiled(1) >= 0 || wlk_world_create(NULL, &world));
    return world;
}

// In a random order the role is left to chance.
static wlk_world *world_in(wlk_role role) {
    if (stage.world && !arguments_are_by_chance()) {
        assert_ok(wlk_world_set_role(stage.world, role));
        stage.fingerprint = 0;
    }
    return WORLD;
}

static double setting_value;
static wlk_setting_info setting;
#define SETTING (setting = some_setting(&setting_value), text(setting.name))
#define ANY_SETTING text(CHOICE("seed", "storms.enabled", "water.start", "fog.depth_m"))
#define TEXT_SETTING text((setting = some_text_setting()).name), text(setting.default_value)

static bool hear_forecast(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    require(isfinite(outlook->progress + weather->temperature_c + weather->visibility_m), "a forecast is not finite");
    return ++*(int *)user < 4;
}

static const char *some_cause(void) {
    const char *cause = text("a cause");
    return cause ? cause : "";
}

static const wlk_allocator *lending;

static wlk_status released(void *memory) {
    wlk_release(lending, memory);
    return WLK_OK;
}

#define ALLOCATOR IN(wlk_allocator, "p2a", stage_allocator())
#define NO_ALLOCATOR ((const wlk_allocator *)NULL)
#define CELLS OUTS(stage_cells(), float, "f"), exactly(stage_cells())
#define STAR OUT(wlk_star, "sf3 d2D")
#define MOON OUT(wlk_moon, "sf3 d11")
#define SUN OUT(wlk_sun, "sf3 d3")
#define WEATHER OUT(wlk_weather, WEATHER_LAYOUT)
#define CLIMATE OUT(wlk_climate, "sf D4 f144")
#define EROSION OUT(wlk_erosion_budget, "su d4")
#define DOUBLE OUT(double, "d")
#define FLOAT OUT(float, "f")
#define WORD OUT(uint32_t, "u")
#define FLAG OUT(bool, "")
#define POINT IN(wlk_point, "d3", over_ground(2))
#define POSE IN(wlk_pose, "d3f4", some_pose())
#define SEGMENT ((wlk_segment){over_ground(2), over_ground(between(0, 9000))})

CALL(wlk_air_at, ASKED, a_point(), OUT(wlk_air, "sf13"));
CALL(wlk_surface_at, ASKED, COORDINATE, COORDINATE, OUT(wlk_surface, "sf9"));
CALL(wlk_surface_copy, ASKED, word(1 + below(3)), CELLS);

CALL(wlk_moon_at, TIME, LATITUDE, LONGITUDE, MOON);
CALL(wlk_sun_obscuration_at, TIME, LATITUDE, LONGITUDE, DOUBLE);
CALL(wlk_planet_at, word(1 + below(5)), TIME, LATITUDE, LONGITUDE, OUT(wlk_star, "sf3 d3"));
CALL(wlk_star_at, number(between(0, 360)), LATITUDE, TIME, LATITUDE, LONGITUDE, STAR);
CALL(wlk_sidereal_time_at, TIME, LONGITUDE, DOUBLE);
PLAIN(a_number, wlk_refraction_deg, LATITUDE);
CALL(wlk_rise_and_set_on, word(1 + below(5)), TIME, LATITUDE, LONGITUDE, OUT(wlk_rise_and_set, "suq2"));
CALL(wlk_world_moon, ASKED, MOON);
CALL(wlk_world_is_day, ASKED, FLAG);
CALL(wlk_time_parse, text("2026-07-14T16:00:00.5"), number(2), OUT(wlk_time, "q"));
CALL(wlk_time_format, TIME, OUTS(WLK_TIME_TEXT_BYTES, char, ""));
CALL(wlk_sun_at, TIME, LATITUDE, LONGITUDE, SUN);

BARE(a_name, wlk_version);
BARE(ANYTHING, wlk_error_message);
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
PLAIN(ANYTHING, wlk_fail, (wlk_status)WLK_INVALID, OR_NULL(&"for %s"[0]), some_cause());
PLAIN(released, wlk_allocate, lending = ALLOCATOR, exactly(1), exactly(8));
PLAIN(ANYTHING, wlk_release, NO_ALLOCATOR, spoiled(1) < 0 ? wlk_allocate(NULL, 1, 1) : NULL);

CALL(wlk_biome_define, WORLD, text(CHOICE("swamp", "desert")), some_biome());
CALL(wlk_biome_get, SEEN, text(NAME_OF(wlk_biome_name)), OUT(wlk_biome, BIOME_LAYOUT));
PLAIN(a_name, wlk_biome_name, SEEN, word(below(4)));
CALL(wlk_climate_define, WORLD, text("temperate"), some_climate());
CALL(wlk_climate_get, SEEN, text(NAME_OF(wlk_climate_name)), CLIMATE);
PLAIN(a_name, wlk_climate_name, SEEN, word(below(4)));
CALL(wlk_climate_fit, some_record(730), CLIMATE);

CALL(wlk_cloud_at, ASKED, a_point(), OUT(wlk_cloud_sample, "suf5"));
CALL(wlk_cloud_add, WORLD, some_cloud(1 + (stage.seed + 1) % 3), new_id(CLOUD));
CALL(wlk_cloud_move, WORLD, id_of(CLOUD), a_point());
CALL(wlk_cloud_remove, WORLD, id_of(CLOUD));
CALL(wlk_world_paint_clouds, WORLD, some_area(), OR_NULL(some_floats(6, 0, 1)));

CALL(wlk_world_erosion_budget, ASKED, EROSION);
CALL(wlk_bake_create, WORLD, IN(wlk_bake_desc, "sfd", {0, 50, 60}), KEPT(wlk_bake *, keep_bake));
CALL(wlk_bake_step, bake(), FLOAT);
CALL(wlk_bake_budget, bake(), EROSION);
PLAIN(ANYTHING, wlk_bake_destroy, SPENT(bake, bake()));

CALL(wlk_world_poll, WORLD, OUT(wlk_event, "su q2 t x d3 uf4 uf4"));
CALL(wlk_world_season, ASKED, OUT(wlk_season, "suf4"));
CALL(wlk_world_day, ASKED, word(below(2)), OUT(wlk_day, "sfq F4f2"));
CALL(wlk_world_period, ASKED, word(1 + below(9)), OUT(wlk_period, "sf F4f2u3"));

CALL(wlk_kernel_info_get, word(below(9)), OUT(wlk_kernel_info, "sup"));
PLAIN(a_name, wlk_kernel_variant, word(below(3)));
CALL(wlk_trial_create, WORLD, IN(wlk_trial_desc, "sup u4", {0, below(9), text("scalar"), 5, 4, 3, 0}),
     KEPT(wlk_trial *, keep_trial));
PLAIN(ANYTHING, wlk_trial_destroy, SPENT(trial, trial()));
CALL(wlk_trial_run, trial());
CALL(wlk_trial_get, trial(), OUT(wlk_trial_result, "su x2 u2"));

CALL(wlk_world_strike, WORLD, some_strike());
CALL(wlk_timeline_add_strike, WORLD, text("15:00:04"), some_strike());
PLAIN(ANYTHING, wlk_world_strike_count, SEEN);
CALL(wlk_world_set_listener, WORLD, POINT);
CALL(wlk_flash_at, ASKED, a_point(), OUT(wlk_flash, "sf7"));

CALL(wlk_path_add, WORLD, some_path(), new_id(PATH));
CALL(wlk_path_change, WORLD, id_of(PATH), some_path());
CALL(wlk_path_remove, WORLD, id_of(PATH));
CALL(wlk_path_surface_at, ASKED, COORDINATE, COORDINATE, OUT(wlk_path_surface, "sux f4"));
CALL(wlk_nearest_path_at, ASKED, COORDINATE, COORDINATE, OUT(wlk_nearest_path, "sux d2D"));
CALL(wlk_is_on_path, ASKED, COORDINATE, COORDINATE, FLAG);
CALL(wlk_rare_sights_at, ASKED, COORDINATE, COORDINATE, OUT(wlk_rare_sights, "sf6"));

PLAIN(a_name, wlk_record_column_name, word(below(WLK_RECORD_COLUMN_COUNT)));
CALL(wlk_record_column_range, word(below(WLK_RECORD_COLUMN_COUNT)), FLOAT, FLOAT);
CALL(wlk_world_set_record, WORLD, some_record(3));

CALL(wlk_rocks_list, ASKED, IN(wlk_rock_search, "sfd4", {0, 3, -9, -9, 9, 9}), OUTS(4, wlk_rock, "sux x3 g8"),
     at_most(4), WORD);
CALL(wlk_rock_hull, word(below(WLK_ROCK_SHAPES)), OUTS(3 * 8, float, "g"), at_most(8), WORD);
CALL(wlk_world_sand_budget, ASKED, OUT(wlk_sand_budget, "sux d4"));

PLAIN(ANYTHING, wlk_world_allocator, SEEN);
CALL(wlk_world_fetch, SEEN);
CALL(wlk_world_save, SEEN, KEPT(wlk_bytes, keep_bytes));
CALL(wlk_world_load, WORLD, given_bytes(stage.save.data, stage.save.count), at_most(stage.save.count));
CALL(wlk_world_checksum, SEEN, OUT(uint64_t, "x"));
CALL(wlk_world_set_role, WORLD, word(below(8) ? below(2) : WLK_ROLE_CLIENT));
CALL(wlk_world_take_packet, world_in(WLK_ROLE_SERVER), OUT(const void *, "p"), OUT(size_t, ""));
CALL(wlk_world_give_packet, world_in(WLK_ROLE_CLIENT), given_bytes(stage.packet.data, stage.packet.count),
     at_most(stage.packet.count));
CALL(wlk_world_lockstep, ASKED, OUT(wlk_lockstep, "suxx"));

BARE(ANYTHING, wlk_setting_count);
CALL(wlk_setting_info_get, word(below(wlk_setting_count())), OUT(wlk_setting_info, "su p5 d2"));
CALL(wlk_settings_create, ALLOCATOR, KEPT(wlk_settings *, keep_settings));
PLAIN(ANYTHING, wlk_settings_destroy, SPENT(settings, settings()));
CALL(wlk_settings_set, settings(), TEXT_SETTING);
CALL(wlk_settings_set_number, settings(), ANY_SETTING, number(1));
CALL(wlk_settings_get, settings(), ANY_SETTING, OUTS(WLK_SETTING_TEXT_BYTES, char, ""));
CALL(wlk_settings_get_number, settings(), ANY_SETTING, OUT(double, "D"));

PLAIN(a_pose, wlk_pose_turned, a_point(), LONGITUDE, LATITUDE, LONGITUDE);
CALL(wlk_blocker_add, WORLD, some_blocker(), new_id(BLOCKER));
CALL(wlk_blocker_move, WORLD, id_of(BLOCKER), POSE);
CALL(wlk_blocker_remove, WORLD, id_of(BLOCKER));
CALL(wlk_shelter_at, ASKED, a_point(), OUT(wlk_shelter, "sfFf4"));
CALL(wlk_wetness_follow, ASKED, a_point(), number(2), IN(float, "f", 0.5f));

CALL(wlk_illumination_at, ASKED, a_point(), OUT(wlk_illumination, "suf6"));
CALL(wlk_transmittance, ASKED, *(wlk_segment *)given_items((wlk_segment[]){SEGMENT}, 1, sizeof(wlk_segment), "d6"),
     FLOAT);
CALL(wlk_transmittances, SEEN, OR_NULL(given_items((wlk_segment[]){SEGMENT, SEGMENT}, 2, sizeof(wlk_segment), "d6")),
     at_most(2), OUTS(2, float, "g"));
CALL(wlk_sound_at, ASKED, a_point(), OUT(wlk_sound, "sf6"));
CALL(wlk_space_to_world, some_space(), a_point(), OUT(wlk_point, "d3"));
CALL(wlk_space_from_world, some_space(), a_point(), OUT(wlk_point, "d3"));

PLAIN(ANYTHING, wlk_storm_cell_count, SEEN);
CALL(wlk_storm_cell_get, ASKED, word(0), OUT(wlk_storm_cell, "sfx d2 f12"));
CALL(wlk_front_add, WORLD, IN(wlk_front, "su d6", {0, 1 + below(2), {ACROSS, ACROSS}, between(0, 360), 20, 1, 4000}),
     new_id(FRONT));
CALL(wlk_front_remove, WORLD, id_of(FRONT));
CALL(wlk_storm_map, ASKED, word(1 + below(10)), some_area(), OUTS(6, float, "g"));

CALL(wlk_world_set_terrain, WORLD, some_terrain());
CALL(wlk_world_terrain, ASKED, OUT(wlk_heightfield, "su3 d2D2 p"));
CALL(wlk_ground_height_at, ASKED, COORDINATE, COORDINATE, DOUBLE);
CALL(wlk_ground_at, ASKED, COORDINATE, COORDINATE, OUT(wlk_ground, "sud f4"));
CALL(wlk_ground_ray, ASKED, a_point(), VALUE(wlk_point, "d3", ACROSS, between(-9, 1), ACROSS), number(1e4),
     OUT(double, "D"));
CALL(wlk_world_edit_terrain, WORLD, some_edit());
CALL(wlk_world_terrain_loose, ASKED, OUT(const float *, "p"));

PLAIN(ANYTHING, wlk_number_scan, given_bytes("-1.5e300", 8), at_most(8), OUT(double, "D"));
CALL(wlk_duration_parse, text("90s"), DOUBLE);
PLAIN(ANYTHING, wlk_character_bytes, text("rain"));
PLAIN(ANYTHING, wlk_name_distance, text("rain"), text("rian"));
CALL(wlk_timeline_add, WORLD, some_cue());
CALL(wlk_timeline_clear, WORLD);

CALL(wlk_imprint_add, WORLD, some_imprint(), new_id(IMPRINT));
CALL(wlk_imprint_remove, WORLD, id_of(IMPRINT));
CALL(wlk_imprint_move, WORLD, id_of(IMPRINT), IN(wlk_imprint_pose, "d3f2", some_step()));
CALL(wlk_imprint_stamp, WORLD, some_imprint());
CALL(wlk_trail_at, ASKED, number(between(-1, 1)), number(between(-1, 1)), OUT(wlk_trail, "suf2"));
CALL(wlk_trails_clear, WORLD, number(0), number(0), number(between(0, 2)));
CALL(wlk_world_set_host_ground, WORLD, some_ground());

CALL(wlk_voxels_add, WORLD, some_volume(), new_id(VOXELS));
CALL(wlk_voxels_move, WORLD, id_of(VOXELS), IN(wlk_voxel_place, "d3f2", {over_ground(0), betweenf(0, 360), 2}));
CALL(wlk_voxels_remove, WORLD, id_of(VOXELS));
CALL(wlk_voxels_attach, WORLD, id_of(VOXELS), IN(wlk_voxel_field, "p3", some_field()));
CALL(wlk_voxels_edited, (host.distance = numberf(-1), WORLD), id_of(VOXELS), some_box());
CALL(wlk_voxels_sample, ASKED, id_of(VOXELS), some_box(), OUTS(72, wlk_voxel_sample, "g2"), at_most(72));
CALL(wlk_voxels_take_stale, WORLD, id_of(VOXELS), OUTS(8, wlk_voxel_box, "i6"), at_most(8), IN(uint32_t, "u", 0));
CALL(wlk_voxels_column, ASKED, id_of(VOXELS), (int32_t)word(below(8)), (int32_t)word(below(6)),
     OUT(wlk_voxel_column, "sFf2"));

CALL(wlk_water_at, ASKED, COORDINATE, COORDINATE, OUT(wlk_water, "sfd f4"));
CALL(wlk_water_source_add, WORLD, some_source(), new_id(SOURCE));
CALL(wlk_water_source_change, WORLD, id_of(SOURCE), some_source());
CALL(wlk_water_source_remove, WORLD, id_of(SOURCE));
CALL(wlk_world_set_water, WORLD, some_depths());
CALL(wlk_terrain_copy, ASKED, word(1 + below(2)), CELLS);
CALL(wlk_water_copy, ASKED, word(1 + below(2)), CELLS);
CALL(wlk_world_water_budget, ASKED, OUT(wlk_water_budget, "su d3"));

CALL(wlk_contact_add, WORLD, IN(wlk_contact, "sf3 d3f4", {0, {0.5f, 0.3f, 1}, some_float()}), new_id(CONTACT));
CALL(wlk_contact_remove, WORLD, id_of(CONTACT));
CALL(wlk_contact_move, WORLD, id_of(CONTACT), IN(wlk_pose, "d3f4", some_float()));
CALL(wlk_waves_at, ASKED, number(between(-1, 1)), number(between(-1, 1)), OUT(wlk_waves, "suf7u"));

CALL(wlk_world_weather, ASKED, WEATHER);
CALL(wlk_preset_define, WORLD, text(CHOICE("thunderstorm", "blizzard", "clear", "gale")), some_weather());
CALL(wlk_preset_get, SEEN, text(NAME_OF(wlk_preset_name)), WEATHER);
PLAIN(a_name, wlk_preset_name, SEEN, word(below(9)));
CALL(wlk_world_force_preset, WORLD, text(NAME_OF(wlk_preset_name)), TRANSITION);
CALL(wlk_world_force_weather, WORLD, some_weather(), TRANSITION);
CALL(wlk_world_release_weather, WORLD, TRANSITION);
CALL(wlk_world_outlook, ASKED, OUT(wlk_outlook, "suq t uf"));
CALL(wlk_world_next_change, ASKED, OUT(double, "D"));
CALL(wlk_world_forecast, SEEN, duration(3600), word(3), OR_NULL(&hear_forecast), given_items(&(int){0}, 1, 4, ""));
PLAIN(A_FLOAT, wlk_humidity, numberf(20), numberf(9));
PLAIN(A_FLOAT, wlk_haze_visibility_m, numberf(0.7f));

CALL(wlk_wind_at, ASKED, a_point(), OUT(wlk_wind, "sf7"));
CALL(wlk_gust_get, ASKED, word(below(WLK_GUSTS)), OUT(wlk_gust, "sf d3 f6"));
CALL(wlk_world_wind_field, ASKED, OUT(wlk_wind_field, "su d3 f2 dx"));

CALL(wlk_world_create, IN(wlk_world_desc, "su p p2a p2", {0, 1, settings(), stage_allocator(), {NULL, NULL}}),
     KEPT(wlk_world *, keep_world));
PLAIN(ANYTHING, wlk_world_destroy, spare_world());
CALL(wlk_world_set, WORLD, TEXT_SETTING);
CALL(wlk_world_set_number, WORLD, SETTING, number(setting_value));
PLAIN(ANYTHING, wlk_world_settings, SEEN);
CALL(wlk_world_advance, WORLD, duration(between(0, 2)));
CALL(wlk_world_settle, WORLD);
CALL(wlk_world_settle_shared, WORLD);
CALL(wlk_world_set_focus, WORLD, IN(wlk_point, "d3", some_float().position));
CALL(wlk_world_clocks, ASKED, OUT(wlk_clocks, "sf x4"));
CALL(wlk_world_set_time, WORLD, TIME);
CALL(wlk_world_skip, WORLD, duration(pow(10, between(0, 5))));
CALL(wlk_world_place, ASKED, OUT(wlk_place, "sf d3"));
CALL(wlk_world_sun, ASKED, SUN);

CALL(wlk_zone_add, WORLD, some_zone(), new_id(ZONE));
CALL(wlk_zone_change, WORLD, id_of(ZONE), some_zone());
CALL(wlk_zone_remove, WORLD, id_of(ZONE));
CALL(wlk_weather_at, ASKED, COORDINATE, COORDINATE, WEATHER);
