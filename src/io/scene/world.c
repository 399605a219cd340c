// From a scene to a finished world.
#include "io/arguments.h"
#include "io/scene/scene.h"
#include "io/text.h"

#include <math.h>
#include <welkin/climate.h>
#include <welkin/io.h>
#include <welkin/save_file.h>
#include <welkin/text.h>

#define FITTED_CLIMATE "fitted"
#define LONGEST_SPIN_UP_D 36525.0 // a world skips up to a century
#define DAY_S 86400.0
#define HOUR_S 3600.0

// These may name what the scene defines or reads, and so wait for it.
#define LATE_SETTINGS "weather.preset weather.climate weather.biome weather.source"

static bool is_late(const char *name) {
    return wlk_io_is_one_of(span_of(name), LATE_SETTINGS);
}

static wlk_time calendar_of(const wlk_world *world) {
    wlk_clocks clocks = {.size = sizeof clocks};
    return wlk_world_clocks(world, &clocks) == WLK_OK ? clocks.calendar : 0;
}

// Null if the scene leaves the setting alone. No terrain is generated only for a file to replace it.
static const char *setting_text(const wlk_scene *scene, uint32_t index) {
    const bool is_replaced =
        strcmp(scene->values[index].name, "terrain.kind") == 0 && wlk_scene_get(scene, "terrain.file");
    return is_replaced ? "none" : scene->values[index].text;
}

static wlk_status gather_early_settings(const wlk_scene *scene, const wlk_settings *base, wlk_settings *settings) {
    const uint32_t count = wlk_setting_count();
    for (uint32_t i = 0; i < count; i++) {
        const char *name = scene->values[i].name;
        char inherited[WLK_SETTING_TEXT_BYTES];
        TRY(wlk_settings_get(base ? base : settings, name, inherited));
        if (!is_late(name) || !setting_text(scene, i)) {
            TRY(wlk_settings_set(settings, name, setting_text(scene, i) ? setting_text(scene, i) : inherited));
        }
    }
    return WLK_OK;
}

static wlk_status create_bare(const wlk_scene *scene, wlk_world_desc desc, wlk_world **world) {
    wlk_settings *settings = NULL;
    TRY(wlk_settings_create(&scene->allocator, &settings));
    wlk_status status =
        wlk_scene_get(scene, "world.file") ? WLK_OK : gather_early_settings(scene, desc.settings, settings);
    desc.settings = settings;
    status = status == WLK_OK ? wlk_world_create(&desc, world) : status;
    wlk_settings_destroy(settings);
    return status;
}

static wlk_status apply_settings(const wlk_scene *scene, bool late, wlk_world *world) {
    const uint32_t count = wlk_setting_count();
    for (uint32_t i = 0; i < count; i++) {
        const char *name = scene->values[i].name;
        if (is_late(name) == late && setting_text(scene, i)) {
            TRY(wlk_io_value_blame(scene, name, wlk_world_set(world, name, setting_text(scene, i))));
        }
    }
    return WLK_OK;
}

static wlk_status load_save(wlk_scene *scene, const char *path, wlk_world *world) {
    (void)scene;
    return wlk_world_load_file(world, path);
}

static wlk_status load_terrain(wlk_scene *scene, const char *path, wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    TRY(wlk_terrain_read(path, wlk_world_settings(world), &scene->allocator, &terrain));
    const wlk_status status = name_file(wlk_world_set_terrain(world, &terrain), path);
    wlk_terrain_release(&scene->allocator, &terrain);
    return status;
}

static wlk_status force_report(wlk_world *world, const wlk_metar *report) {
    wlk_weather weather = {.size = sizeof weather};
    TRY(wlk_metar_weather(report, &weather));
    return wlk_world_force_weather(world, &weather, 0);
}

static wlk_status force_metar(wlk_scene *scene, const char *text, wlk_world *world) {
    (void)scene;
    wlk_metar report = {.size = sizeof report};
    TRY(wlk_metar_parse(text, &report));
    return force_report(world, &report);
}

// How many good reports a file has, if it is a file of reports; and the last of them.
static wlk_status count_reports(const wlk_scene *scene, const char *path, wlk_metar *report, uint32_t *count) {
    wlk_file_kind kind = WLK_FILE_SCENE;
    const wlk_status known = wlk_file_identify(path, &scene->allocator, &kind);
    if (known != WLK_OK || kind != WLK_FILE_METAR) {
        return known == WLK_OUT_OF_MEMORY ? known : WLK_OK; // the record's reader has the better complaint
    }
    wlk_metar_file *file = NULL;
    TRY(wlk_metar_file_read(path, &scene->allocator, &file));
    for (uint32_t i = 0; i < wlk_metar_file_count(file); i++) {
        *count += wlk_metar_file_report(file, i, report) == WLK_OK;
    }
    wlk_metar_file_destroy(file);
    return WLK_OK;
}

static double spin_up_s(const wlk_scene *scene) {
    const char *text = wlk_scene_get(scene, "clock.spin_up");
    double seconds = 0;
    return text && wlk_duration_parse(text, &seconds) == WLK_OK ? seconds : 0;
}

static wlk_time to_time(double seconds) {
    return (wlk_time)llround(seconds * (double)WLK_SECOND);
}

// The spin-up starts at the first row, too.
static wlk_status start_at_first_row(const wlk_scene *scene, const wlk_record *record, wlk_world *world) {
    wlk_place place = {.size = sizeof place};
    TRY(wlk_world_place(world, &place));
    const double offset_s = record->flags & WLK_RECORD_LOCAL_TIMES ? (double)place.utc_offset_h * HOUR_S : 0;
    char start[WLK_TIME_TEXT_BYTES];
    TRY(wlk_time_format(record->times[0] + to_time(spin_up_s(scene) - offset_s), start));
    return wlk_world_set(world, "clock.start", start);
}

static wlk_status hold_lone_report(wlk_scene *scene, const char *path, wlk_world *world) {
    const char *preset = wlk_scene_get(scene, "weather.preset");
    if (scene->weather_record || (preset && strcmp(preset, "auto") != 0)) {
        return WLK_OK;
    }
    wlk_metar report = {.size = sizeof report};
    TRY(count_reports(scene, path, &report, &(uint32_t){0}));
    return force_report(world, &report);
}

// A lone report makes no record.
static wlk_status load_record(wlk_scene *scene, const char *path, wlk_world *world) {
    uint32_t reports = 0;
    TRY(count_reports(scene, path, &(wlk_metar){.size = sizeof(wlk_metar)}, &reports));
    if (reports == 1) {
        return WLK_OK;
    }
    TRY(wlk_record_file_read(path, calendar_of(world), &scene->allocator, &scene->weather_record));
    const wlk_record *record = wlk_record_file_record(scene->weather_record);
    TRY(name_file(wlk_world_set_record(world, record), path));
    const bool has_time = wlk_scene_get(scene, "world.file") || wlk_scene_get(scene, "clock.start");
    return has_time || record->flags & WLK_RECORD_TYPICAL_YEAR ? WLK_OK : start_at_first_row(scene, record, world);
}

static wlk_status load_climate(wlk_scene *scene, const char *path, wlk_world *world) {
    wlk_climate climate = {.size = sizeof climate};
    TRY(wlk_record_file_read(path, calendar_of(world), &scene->allocator, &scene->climate_record));
    TRY(name_file(wlk_climate_fit(wlk_record_file_record(scene->climate_record), &climate), path));
    TRY(name_file(wlk_climate_define(world, FITTED_CLIMATE, &climate), path));
    return wlk_world_set(world, "weather.climate", FITTED_CLIMATE);
}

static wlk_status wind_back(wlk_scene *scene, const char *text, wlk_world *world) {
    (void)text;
    return wlk_world_set_time(world, calendar_of(world) - to_time(spin_up_s(scene)));
}

static wlk_status check_spin_up(wlk_scene *scene, const char *text, wlk_world *world) {
    (void)world;
    return spin_up_s(scene) <= LONGEST_SPIN_UP_D * DAY_S
               ? WLK_OK
               : wlk_fail(WLK_TOO_LARGE, "a spin-up of %s is too long: keep to %.0fd", text, LONGEST_SPIN_UP_D);
}

// Acts on one of the scene's own keys, if it is given.
static wlk_status use_key(wlk_scene *scene, const char *name,
                          wlk_status (*use)(wlk_scene *scene, const char *text, wlk_world *world), wlk_world *world) {
    const uint32_t index = wlk_io_value_index(scene, name);
    const scene_value *value = &scene->values[index];
    if (!value->text) {
        return WLK_OK;
    }
    if (wlk_io_value_is_path(index) && value->line > 0) { // only the host may name a pipe
        TRY(wlk_io_value_blame(scene, name, name_file(wlk_io_check_ordinary(value->text), value->text)));
    }
    return wlk_io_value_blame(scene, name, use(scene, value->text, world));
}

static wlk_status furnish(wlk_scene *scene, wlk_world *world) {
    TRY(use_key(scene, "clock.spin_up", check_spin_up, world));
    TRY(use_key(scene, "world.file", load_save, world));
    TRY(wlk_scene_get(scene, "world.file") ? apply_settings(scene, false, world) : WLK_OK);
    TRY(use_key(scene, "terrain.file", load_terrain, world));
    TRY(wlk_io_lists_add(scene, WLK_SCENE_PRESETS, WLK_SCENE_BIOMES, world));
    TRY(wlk_io_lists_add(scene, WLK_SCENE_CLOUD_PAINT, WLK_SCENE_CLOUD_PAINT, world));
    TRY(use_key(scene, "weather.file", load_record, world));
    TRY(apply_settings(scene, true, world));
    TRY(use_key(scene, "weather.climate_file", load_climate, world));
    TRY(use_key(scene, "weather.file", hold_lone_report, world));
    TRY(use_key(scene, "weather.metar", force_metar, world));
    TRY(wlk_io_lists_add(scene, WLK_SCENE_BLOCKERS, WLK_SCENE_BLOCKERS, world)); // a station may move the ground
    TRY(wlk_io_lists_add(scene, WLK_SCENE_PATHS, WLK_SCENE_PATHS, world));
    TRY(wlk_io_lists_add(scene, WLK_SCENE_WATER_SOURCES, WLK_SCENE_WATER_SOURCES, world));
    TRY(scene->builder ? scene->builder(scene->builder_user, scene, world) : WLK_OK);
    TRY(use_key(scene, "clock.spin_up", wind_back, world)); // first, or cues would act before their time
    TRY(wlk_io_lists_add(scene, WLK_SCENE_ZONES, WLK_SCENE_TIMELINE, world));
    TRY(spin_up_s(scene) > 0 ? wlk_world_skip(world, spin_up_s(scene)) : WLK_OK);
    // These come last, or they would have moved on.
    TRY(use_key(scene, "water.initial_depth", wlk_io_scene_lay_water, world));
    TRY(wlk_io_lists_add(scene, WLK_SCENE_FRONTS, WLK_SCENE_FRONTS, world));
    return wlk_io_lists_add(scene, WLK_SCENE_CLOUDS, WLK_SCENE_CLOUDS, world);
}

wlk_status wlk_scene_create_world(wlk_scene *scene, const wlk_world_desc *desc, wlk_world **world) {
    if (!scene || !world || (desc && !IS_SIZED(desc))) {
        return fail_arguments(__func__);
    }
    wlk_record_file_destroy(scene->weather_record);
    wlk_record_file_destroy(scene->climate_record);
    scene->weather_record = scene->climate_record = NULL;
    wlk_world_desc wanted = desc ? *desc : (wlk_world_desc){0};
    wanted.size = sizeof wanted;
    wlk_world *made = NULL;
    TRY(create_bare(scene, wanted, &made));
    const wlk_status status = furnish(scene, made);
    if (status != WLK_OK) {
        wlk_world_destroy(made);
        return status;
    }
    *world = made;
    return WLK_OK;
}

wlk_status wlk_scene_set_builder(wlk_scene *scene, wlk_scene_builder *builder, void *user) {
    if (!scene) {
        return fail_arguments(__func__);
    }
    scene->builder = builder;
    scene->builder_user = user;
    return WLK_OK;
}

const wlk_record_file *wlk_scene_weather_record(const wlk_scene *scene) {
    return scene ? scene->weather_record : NULL;
}

const wlk_record_file *wlk_scene_climate_record(const wlk_scene *scene) {
    return scene ? scene->climate_record : NULL;
}
