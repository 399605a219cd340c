// welkin inspect: what Welkin reads from a file, as JSON.
#include "cli/json.h"
#include "commands/command.h"
#include "setup/world.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <welkin/io.h>

static json begin(wlk_file_kind kind) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "kind", wlk_file_kind_name(kind));
    return out;
}

static wlk_status inspect_terrain(const char *path, wlk_settings *settings) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_terrain_summary summary = {.size = sizeof summary};
    wlk_status status = wlk_terrain_inspect(path, settings, NULL, &terrain, &summary);
    if (status != WLK_OK) {
        return status;
    }
    json out = begin(WLK_FILE_TERRAIN);
    json_number(&out, "width", terrain.width);
    json_number(&out, "height", terrain.height);
    json_number(&out, "cell_x_m", terrain.cell_x_m);
    json_number(&out, "cell_z_m", terrain.cell_z_m);
    json_number(&out, "voids", terrain.voids);
    json_number(&out, "min_m", summary.min_m);
    json_number(&out, "max_m", summary.max_m);
    json_number(&out, "mean_m", summary.mean_m);
    json_number(&out, "latitude_deg", terrain.latitude_deg);
    json_number(&out, "longitude_deg", terrain.longitude_deg);
    json_close(&out, '}');
    wlk_terrain_release(NULL, &terrain);
    return WLK_OK;
}

static void print_ignored(json *out, const char *groups) {
    json_open(out, "ignored", '[');
    while (*groups) {
        char group[WLK_METAR_TEXT_BYTES];
        size_t length = strcspn(groups, " ");
        (void)snprintf(group, sizeof group, "%.*s", (int)length, groups);
        json_text(out, NULL, group);
        groups += length + strspn(groups + length, " ");
    }
    json_close(out, ']');
}

static void print_report(json *out, const wlk_metar *report) {
    json_text(out, "station", report->station);
    json_number(out, "wind_from_deg", report->wind_from_deg);
    json_number(out, "wind_speed_ms", report->wind_speed_ms);
    json_number(out, "gust_ms", report->gust_ms);
    json_number(out, "visibility_m", report->visibility_m);
    json_number(out, "temperature_c", report->temperature_c);
    json_number(out, "dew_point_c", report->dew_point_c);
    json_number(out, "pressure_hpa", report->pressure_hpa);
    json_open(out, "weather", '[');
    for (uint32_t i = 0; i < report->weather_count; i++) {
        json_text(out, NULL, report->weather[i]);
    }
    json_close(out, ']');
    json_open(out, "clouds", '[');
    for (uint32_t i = 0; i < report->cloud_count; i++) {
        json_open(out, NULL, '{');
        json_text(out, "cover", report->clouds[i].cover);
        json_number(out, "base_m", report->clouds[i].base_m);
        json_text(out, "type", report->clouds[i].type);
        json_close(out, '}');
    }
    json_close(out, ']');
    print_ignored(out, report->ignored);
}

static wlk_status inspect_metar(const char *path, wlk_settings *settings) {
    (void)settings;
    wlk_metar_file *file = NULL;
    wlk_status status = wlk_metar_file_read(path, NULL, &file);
    if (status != WLK_OK) {
        return status;
    }
    json out = begin(WLK_FILE_METAR);
    json_open(&out, "reports", '[');
    for (uint32_t i = 0; i < wlk_metar_file_count(file); i++) {
        wlk_metar report = {.size = sizeof report};
        json_open_line(&out, NULL, '{');
        if (wlk_metar_file_report(file, i, &report) == WLK_OK) {
            print_report(&out, &report);
        } else {
            json_text(&out, "error", wlk_error_message());
        }
        json_close(&out, '}');
    }
    json_close(&out, ']');
    json_close(&out, '}');
    wlk_metar_file_destroy(file);
    return WLK_OK;
}

static void print_time(json *out, const char *key, const wlk_record *record, uint32_t row) {
    char text[WLK_TIME_TEXT_BYTES] = "";
    if (wlk_time_format(record->times[row], text) == WLK_OK && (record->flags & WLK_RECORD_LOCAL_TIMES)) {
        text[strlen(text) - 1] = '\0'; // its Z
    }
    json_text(out, key, text + (record->flags & WLK_RECORD_TYPICAL_YEAR ? strlen("2001-") : 0));
}

static void print_missing(json *out, const wlk_record_file *file) {
    json_open(out, "missing", '{');
    for (wlk_record_column column = 0; wlk_record_column_name(column); column++) {
        const uint32_t missing = wlk_record_file_missing(file, column);
        if (missing > 0 || wlk_record_file_record(file)->columns[column]) {
            json_number(out, wlk_record_column_name(column), missing);
        }
    }
    json_close(out, '}');
}

static void print_means(json *out, const wlk_record *record) {
    json_open(out, "means", '{');
    for (wlk_record_column column = 0; wlk_record_column_name(column); column++) {
        const float *values = record->columns[column];
        double sum = 0;
        uint32_t count = 0;
        for (uint32_t row = 0; values && row < record->rows; row++) {
            sum += isnan(values[row]) ? 0 : (double)values[row];
            count += isnan(values[row]) ? 0 : 1;
        }
        if (count > 0 && column != WLK_RECORD_WIND_FROM_DEG) {
            json_number(out, wlk_record_column_name(column), sum / count);
        }
    }
    json_close(out, '}');
}

static wlk_status inspect_record(const char *path, wlk_settings *settings) {
    (void)settings;
    wlk_record_file *file = NULL;
    wlk_status status = wlk_record_file_read(path, 0, NULL, &file);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_record *record = wlk_record_file_record(file);
    json out = begin(WLK_FILE_RECORD);
    json_number(&out, "rows", record->rows);
    json_number(&out, "latitude_deg", record->station.latitude_deg);
    json_number(&out, "longitude_deg", record->station.longitude_deg);
    json_number(&out, "elevation_m", record->station.elevation_m);
    json_number(&out, "utc_offset_h", record->station.utc_offset_h);
    json_flag(&out, "typical_year", record->flags & WLK_RECORD_TYPICAL_YEAR);
    print_time(&out, "first", record, 0);
    print_time(&out, "last", record, record->rows - 1);
    print_missing(&out, file);
    print_means(&out, record);
    json_open(&out, "notes", '[');
    for (uint32_t i = 0; wlk_record_file_note(file, i); i++) {
        json_text(&out, NULL, wlk_record_file_note(file, i));
    }
    json_close(&out, ']');
    json_close(&out, '}');
    wlk_record_file_destroy(file);
    return WLK_OK;
}

static void print_if_changed(json *out, const wlk_setting_info *info, const wlk_settings *settings,
                             const wlk_settings *defaults) {
    char value[WLK_SETTING_TEXT_BYTES];
    char usual[WLK_SETTING_TEXT_BYTES];
    if (wlk_settings_get(settings, info->name, value) != WLK_OK ||
        wlk_settings_get(defaults, info->name, usual) != WLK_OK || strcmp(value, usual) == 0) {
        return;
    }
    double number = 0;
    if (info->type == WLK_SETTING_CHOICE || wlk_settings_get_number(settings, info->name, &number) != WLK_OK) {
        json_text(out, info->name, value);
    } else if (info->type == WLK_SETTING_FLAG) {
        json_flag(out, info->name, number != 0);
    } else {
        json_number(out, info->name, number);
    }
}

static void print_keyframes(json *out, const wlk_scene *scene) {
    json_open(out, "keyframes", '[');
    wlk_keyframe key = {.size = sizeof key};
    for (uint32_t i = 0; wlk_scene_keyframe(scene, i, &key) == WLK_OK; i++) {
        json_open_line(out, NULL, '{');
        json_number(out, "time_s", key.time_s);
        json_open(out, "eye", '[');
        for (size_t axis = 0; axis < COUNT_OF(key.eye); axis++) {
            json_number(out, NULL, key.eye[axis]);
        }
        json_close(out, ']');
        json_number(out, "heading_deg", key.heading_deg);
        json_number(out, "pitch_deg", key.pitch_deg);
        json_number(out, "fov_deg", key.fov_deg);
        json_close(out, '}');
    }
    json_close(out, ']');
}

// Opens the output, and prints the settings that differ from their defaults.
static wlk_status begin_settings(wlk_file_kind kind, const wlk_settings *settings, json *out) {
    wlk_settings *defaults = NULL;
    wlk_status status = wlk_settings_create(NULL, &defaults);
    if (status != WLK_OK) {
        return status;
    }
    *out = begin(kind);
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        print_if_changed(out, &info, settings, defaults);
    }
    wlk_settings_destroy(defaults);
    return WLK_OK;
}

static void print_scene(json *out, const wlk_scene *scene) {
    for (uint32_t i = 0; wlk_scene_key_name(i); i++) {
        if (wlk_scene_get(scene, wlk_scene_key_name(i))) {
            json_text(out, wlk_scene_key_name(i), wlk_scene_get(scene, wlk_scene_key_name(i)));
        }
    }
    if (wlk_scene_keyframe_count(scene)) {
        print_keyframes(out, scene);
    }
    for (wlk_scene_list list = 0; wlk_scene_list_name(list); list++) {
        if (wlk_scene_count(scene, list)) {
            json_number(out, wlk_scene_list_name(list), wlk_scene_count(scene, list));
        }
    }
    json_close(out, '}');
}

static wlk_status inspect_scene(const char *path, wlk_settings *settings) {
    wlk_scene *scene = NULL;
    json out = {0};
    wlk_status status = wlk_scene_read(path, settings, NULL, &scene);
    status = status == WLK_OK ? begin_settings(WLK_FILE_SCENE, settings, &out) : status;
    if (status == WLK_OK) {
        print_scene(&out, scene);
    }
    wlk_scene_destroy(scene);
    return status;
}

static wlk_status inspect_save(const char *path, wlk_settings *settings) {
    (void)settings;
    wlk_world *world = NULL;
    wlk_clocks clocks = {.size = sizeof clocks};
    char time[WLK_TIME_TEXT_BYTES];
    json out = {0};
    wlk_status status = wlk_world_create(NULL, &world);
    status = status == WLK_OK ? wlk_world_load_file(world, path) : status;
    status = status == WLK_OK ? wlk_world_clocks(world, &clocks) : status;
    status = status == WLK_OK ? wlk_time_format(clocks.calendar, time) : status;
    status = status == WLK_OK ? begin_settings(WLK_FILE_SAVE, wlk_world_settings(world), &out) : status;
    if (status == WLK_OK) {
        json_text(&out, "time", time);
        json_close(&out, '}');
    }
    wlk_world_destroy(world);
    return status;
}

static wlk_status run(const arguments *args) {
    static wlk_status (*const inspectors[])(const char *path, wlk_settings *settings) = {
        [WLK_FILE_TERRAIN] = inspect_terrain, [WLK_FILE_METAR] = inspect_metar, [WLK_FILE_SCENE] = inspect_scene,
        [WLK_FILE_RECORD] = inspect_record,   [WLK_FILE_SAVE] = inspect_save,
    };
    wlk_settings *settings = NULL;
    wlk_file_kind kind = WLK_FILE_SCENE;
    wlk_status status = wlk_settings_create(NULL, &settings);
    if (status == WLK_OK) {
        status = world_setup_apply_sets(args, settings);
    }
    if (status == WLK_OK) {
        status = wlk_file_identify(args->operand, NULL, &kind);
    }
    if (status == WLK_OK) {
        status = (size_t)kind < COUNT_OF(inspectors)
                     ? inspectors[kind](args->operand, settings)
                     : wlk_fail(WLK_UNSUPPORTED, "%s: is a %s, which cannot be inspected", args->operand,
                                wlk_file_kind_name(kind));
    }
    wlk_settings_destroy(settings);
    return status;
}

const command inspect_command = {
    .name = "inspect",
    .usage = "FILE",
    .summary = "Prints what Welkin reads from a terrain, METAR, record, scene or save file, as JSON",
    .required_operand = "FILE",
    .groups = GROUP_SET,
    .examples = {"dem.tif", "reports.txt", "scenes/demo.yaml"},
    .run = run,
};
