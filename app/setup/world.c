#include "setup/world.h"

#include "cli/console.h"
#include "cli/values.h"
#include "setup/notes.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <welkin/climate.h>
#include <welkin/io.h>
#include <welkin/save.h>
#include <welkin/save_file.h>

#define KEY_BYTES 128
#define MESSAGE_BYTES 1024

// A name such as "rain" has neither a folder nor an extension, so a misspelt one is not taken for a missing file.
static bool is_path(const char *text) {
    return strpbrk(text, "./\\") || access(text, F_OK) == 0;
}

// Another kind of file is easily given in a scene's place, and the scene reader's complaint would not help.
static wlk_status explain_bad_scene(const char *path, wlk_status status) {
    static const option_id takes[] = {[WLK_FILE_TERRAIN] = OPTION_TERRAIN,
                                      [WLK_FILE_METAR] = OPTION_WEATHER,
                                      [WLK_FILE_RECORD] = OPTION_WEATHER,
                                      [WLK_FILE_SAVE] = OPTION_LOAD};
    char complaint[MESSAGE_BYTES];
    (void)snprintf(complaint, sizeof complaint, "%s", wlk_error_message());
    wlk_file_kind kind = WLK_FILE_SCENE;
    if (wlk_file_identify(path, NULL, &kind) != WLK_OK || kind >= COUNT_OF(takes) || !takes[kind]) {
        return wlk_fail(status, "%s", complaint);
    }
    return wlk_fail(status, "%s: is a %s file, not a scene; give it with %s", path, wlk_file_kind_name(kind),
                    option_at(takes[kind])->name);
}

wlk_status world_setup_read(const char *path, wlk_scene **scene) {
    if (!path) {
        return wlk_scene_create(NULL, scene);
    }
    wlk_status status = wlk_scene_read(path, NULL, NULL, scene);
    return status == WLK_OK ? WLK_OK : explain_bad_scene(path, status);
}

static wlk_status take_time(wlk_scene *scene, const char *text) {
    char now[WLK_TIME_TEXT_BYTES];
    if (strcmp(text, "now") != 0) {
        return wlk_scene_set(scene, "clock.start", text);
    }
    wlk_status status = wlk_time_format(console_now(), now);
    return status == WLK_OK ? wlk_scene_set(scene, "clock.start", now) : status;
}

static wlk_status take_seed(wlk_scene *scene, const char *text) {
    return wlk_scene_set(scene, "seed", text);
}

// A source replaces whatever chose the weather in the scene or the save, forced weather included.
static wlk_status take_source(wlk_scene *scene, const char *source, const char *key, const char *text) {
    const char *const changes[][2] = {
        {"weather.preset", "auto"},
        {"weather.source", source},
        {"weather.file", NULL},
        {"weather.climate_file", NULL},
        {key, text},
    };
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < COUNT_OF(changes) && status == WLK_OK; i++) {
        status = wlk_scene_set(scene, changes[i][0], changes[i][1]);
    }
    return status;
}

// A built-in name wins over a file that happens to have it.
static bool is_file(const char *text, const char *(*name_at)(const wlk_world *world, uint32_t index)) {
    for (uint32_t i = 0; name_at(NULL, i); i++) {
        if (strcmp(text, name_at(NULL, i)) == 0) {
            return false;
        }
    }
    return is_path(text);
}

static wlk_status take_weather(wlk_scene *scene, const char *text) {
    if (wlk_metar_looks_like(text) && access(text, F_OK) != 0) {
        return wlk_scene_set(scene, "weather.metar", text);
    }
    return is_file(text, wlk_preset_name) ? take_source(scene, "auto", "weather.file", text)
                                          : wlk_scene_set(scene, "weather.preset", text);
}

static wlk_status take_climate(wlk_scene *scene, const char *text) {
    const char *key = is_file(text, wlk_climate_name) ? "weather.climate_file" : "weather.climate";
    return take_source(scene, "climate", key, text);
}

static wlk_status take_biome(wlk_scene *scene, const char *text) {
    return take_source(scene, "biome", "weather.biome", text);
}

static wlk_status take_terrain(wlk_scene *scene, const char *text) {
    wlk_status status = wlk_scene_set(scene, "terrain.kind", text);
    return status != WLK_OK && is_path(text) ? wlk_scene_set(scene, "terrain.file", text) : status;
}

static wlk_status take_spin_up(wlk_scene *scene, const char *text) {
    return wlk_scene_set(scene, "clock.spin_up", text);
}

static wlk_status take_place(wlk_scene *scene, const arguments *args) {
    static const value_part parts[] = {{"the latitude", -90, 90, false}, {"the longitude", -180, 180, false}};
    static const char *const keys[] = {"place.latitude_deg", "place.longitude_deg"};
    double degrees[COUNT_OF(parts)] = {0};
    wlk_status status = value_numbers(args, OPTION_AT, ',', parts, COUNT_OF(parts), degrees);
    for (size_t i = 0; i < COUNT_OF(keys) && status == WLK_OK; i++) {
        char text[WLK_SETTING_TEXT_BYTES];
        (void)snprintf(text, sizeof text, "%.17g", degrees[i]);
        status = wlk_scene_set(scene, keys[i], text);
    }
    return status;
}

static wlk_status take_options(wlk_scene *scene, const arguments *args) {
    static const struct {
        option_id id;
        wlk_status (*take)(wlk_scene *scene, const char *text);
    } takers[] = {
        {OPTION_LOAD, wlk_scene_resume}, // first, for the rest apply on top of it
        {OPTION_TIME, take_time},        {OPTION_SEED, take_seed},   {OPTION_WEATHER, take_weather},
        {OPTION_CLIMATE, take_climate},  {OPTION_BIOME, take_biome}, {OPTION_TERRAIN, take_terrain},
        {OPTION_SPIN_UP, take_spin_up},
    };
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < COUNT_OF(takers) && status == WLK_OK; i++) {
        const char *text = args->values[takers[i].id];
        status = text ? value_blame(takers[i].id, takers[i].take(scene, text)) : WLK_OK;
    }
    return status == WLK_OK && args->values[OPTION_AT] ? take_place(scene, args) : status;
}

// Gives each --set to the scene, or if that is null to the settings.
static wlk_status take_sets(const arguments *args, wlk_scene *scene, wlk_settings *settings) {
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < args->set_count && status == WLK_OK; i++) {
        const char *text = args->sets[i];
        size_t length = strcspn(text, "=");
        if (!text[length]) {
            return wlk_fail(WLK_INVALID, "--set: '%s' has no value; write KEY=VALUE", text);
        }
        char key[KEY_BYTES];
        (void)snprintf(key, sizeof key, "%.*s", (int)length, text);
        const char *value = text + length + 1;
        status = scene ? wlk_scene_set(scene, key, value) : wlk_settings_set(settings, key, value);
    }
    return value_blame(OPTION_SET, status);
}

wlk_status world_setup_apply_sets(const arguments *args, wlk_settings *settings) {
    return take_sets(args, NULL, settings);
}

wlk_status world_setup_take_options(const arguments *args, wlk_scene *scene) {
    const wlk_status status = take_options(scene, args);
    return status == WLK_OK ? take_sets(args, scene, NULL) : status;
}

wlk_status world_check_whole(wlk_status status, const wlk_world *world) {
    wlk_lockstep lockstep = {.size = sizeof lockstep};
    status = status == WLK_OK ? wlk_world_lockstep(world, &lockstep) : status;
    if (status == WLK_OK && lockstep.diverged) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory for the storms, water, snow or sand: lower a resolution");
    }
    return status;
}

wlk_status world_setup_build(const arguments *args, double duration_s, wlk_scene_builder *builder, void *user,
                             world_setup *setup) {
    wlk_world_desc desc = {.size = sizeof desc};
    wlk_status status = value_whole(args, OPTION_THREADS, 1, MOST_THREADS, &desc.threads);
    status = status == WLK_OK ? value_output(OPTION_SAVE, args->values[OPTION_SAVE], NULL) : status;
    status = status == WLK_OK ? wlk_scene_set_builder(setup->scene, builder, user) : status;
    status = status == WLK_OK ? wlk_scene_create_world(setup->scene, &desc, &setup->world) : status;
    status = status == WLK_OK ? traffic_start(setup->scene, setup->world, &setup->tracks) : status;
    status = world_check_whole(status, setup->world);
    return status == WLK_OK ? notes_print(setup->scene, setup->world, duration_s) : status;
}

wlk_status world_setup_create(const arguments *args, double duration_s, world_setup *setup) {
    *setup = (world_setup){0};
    wlk_status status = world_setup_read(args->operand, &setup->scene);
    status = status == WLK_OK ? world_setup_take_options(args, setup->scene) : status;
    return status == WLK_OK ? world_setup_build(args, duration_s, NULL, NULL, setup) : status;
}

wlk_status world_setup_save(const arguments *args, const world_setup *setup) {
    return args->values[OPTION_SAVE] ? wlk_world_save_file(setup->world, args->values[OPTION_SAVE]) : WLK_OK;
}

void world_setup_destroy(world_setup *setup) {
    traffic_destroy(setup->tracks);
    wlk_world_destroy(setup->world);
    wlk_scene_destroy(setup->scene);
}
