// The user's changes to the running world: its settings, its weather and its time.
#include "viewer/viewer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLEND_S 2.0
#define FASTEST_SKY 300.0 // beyond which clouds only flicker, and storms cost more than a frame
#define STORMY 0.2f

// The camera stays as high above the ground, should that move. The scene hears of it too, for even a default must
// overrule the save that it may start from.
static wlk_status set_in_world(viewer *self, const char *name, const char *value) {
    wlk_world *world = self->set.setup.world;
    const wlk_point eye = self->pilot.pose.eye;
    const double height_m = pilot_height_m(&self->pilot, world);
    const wlk_status status = wlk_world_set(world, name, value);
    pilot_place(&self->pilot, world, eye.x, height_m, eye.z);
    self->changes++;
    return status ? status : wlk_scene_set(self->set.setup.scene, name, value);
}

// Props, tracks and the camera's path stand on the ground, so new ground makes a new world.
static wlk_status reshape(viewer *self, const char *text) {
    char name[WLK_SETTING_TEXT_BYTES];
    const size_t length = strcspn(text, "=");
    (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
    wlk_scene *scene = NULL;
    wlk_status status = snapshot_scene(self, &scene);
    status = status ? status : wlk_scene_set(scene, name, text + length + 1);
    if (status != WLK_OK) {
        wlk_scene_destroy(scene);
        return status;
    }
    return stage_replace(self, scene, true);
}

bool viewer_shapes_ground(const char *name) {
    static const char *const LOOKS[] = {"terrain.aridity", "terrain.farmland"};
    for (size_t i = 0; i < COUNT_OF(LOOKS); i++) {
        if (strcmp(name, LOOKS[i]) == 0) {
            return false;
        }
    }
    return strncmp(name, "terrain.", strlen("terrain.")) == 0 || strcmp(name, "seed") == 0 ||
           strcmp(name, "place.elevation_m") == 0;
}

void viewer_set(viewer *self, const char *name, const char *value) {
    char before[WLK_SETTING_TEXT_BYTES] = "";
    (void)wlk_settings_get(wlk_world_settings(self->set.setup.world), name, before);
    if (strcmp(before, value) == 0) {
        return;
    }
    if (!viewer_shapes_ground(name)) {
        (void)viewer_check(self, set_in_world(self, name, value));
        return;
    }
    char text[2 * WLK_SETTING_TEXT_BYTES];
    (void)snprintf(text, sizeof text, "%s=%s", name, value);
    viewer_defer(self, "Making the ground...", reshape, text);
}

static wlk_status settle(viewer *self, const char *text) {
    (void)text;
    const wlk_status status = studio_await_kernels(&self->set);
    self->changes++;
    return status ? status : wlk_world_settle(self->set.setup.world);
}

void viewer_settle(viewer *self) {
    viewer_defer(self, "Growing storms and rivers...", settle, "");
}

// A pin overrules any preset, which would puzzle whoever has just chosen one.
static const char *first_pin(const wlk_world *world) {
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        double value = 0;
        const bool is_pin = strncmp(info.name, "weather.", strlen("weather.")) == 0 &&
                            info.type == WLK_SETTING_NUMBER && strcmp(info.default_value, "auto") == 0;
        if (is_pin && wlk_settings_get_number(wlk_world_settings(world), info.name, &value) == WLK_OK &&
            !isnan(value)) {
            return info.name;
        }
    }
    return NULL;
}

// Storms would take an hour to grow, so their weather comes at once, and they with it.
void viewer_force(viewer *self, const char *preset) {
    wlk_world *world = self->set.setup.world;
    wlk_weather weather = {.size = sizeof weather};
    wlk_status status = preset ? wlk_preset_get(world, preset, &weather) : wlk_world_release_weather(world, BLEND_S);
    const bool is_stormy = weather.storminess >= STORMY;
    if (status == WLK_OK && preset) {
        status =
            is_stormy ? wlk_world_set(world, "weather.preset", preset) : wlk_world_force_preset(world, preset, BLEND_S);
    }
    if (!viewer_check(self, status)) {
        return;
    }
    const char *pin = first_pin(world);
    self->has_forced = true;
    viewer_hint(self, "Weather: %s%s%s", preset ? preset : "released", pin ? ", under the pin " : "", pin ? pin : "");
    self->changes++;
    if (is_stormy) {
        viewer_settle(self);
    }
}

void viewer_choose_source(viewer *self, wlk_source source, const char *name) {
    static const char *const SOURCES[][2] = {[WLK_SOURCE_CLIMATE] = {"climate", "weather.climate"},
                                             [WLK_SOURCE_BIOME] = {"biome", "weather.biome"},
                                             [WLK_SOURCE_RECORD] = {"record", NULL}};
    wlk_status status = name ? set_in_world(self, SOURCES[source][1], name) : WLK_OK;
    status = status ? status : set_in_world(self, "weather.source", SOURCES[source][0]);
    if (viewer_check(self, status)) {
        viewer_force(self, NULL);
    }
}

void viewer_set_pace(viewer *self, double scale) {
    char paces[2][WLK_SETTING_TEXT_BYTES];
    (void)snprintf(paces[0], sizeof paces[0], "%g", scale);
    (void)snprintf(paces[1], sizeof paces[1], "%g", fmin(scale, FASTEST_SKY));
    wlk_status status = set_in_world(self, "clock.scale", paces[0]);
    status = status ? status : set_in_world(self, "clock.sky_scale", paces[1]);
    if (viewer_check(self, status)) {
        viewer_hint(self, scale > 0 ? "Time runs at x%g" : "Time stands still", scale);
    }
}

void viewer_set_time(viewer *self, wlk_time time) {
    (void)viewer_check(self, wlk_world_set_time(self->set.setup.world, time));
    self->changes++;
}

static wlk_status skip(viewer *self, const char *text) {
    wlk_world *world = self->set.setup.world;
    const double seconds = strtod(text, NULL);
    wlk_clocks clocks = {.size = sizeof clocks};
    wlk_status status = studio_await_kernels(&self->set);
    status = status ? status : wlk_world_clocks(world, &clocks);
    if (status == WLK_OK) {
        status = seconds > 0 ? wlk_world_skip(world, seconds)
                             : wlk_world_set_time(world, clocks.calendar + (wlk_time)seconds * WLK_SECOND);
    }
    painter_cut(self->set.painter);
    return status ? status : settle(self, "");
}

void viewer_skip(viewer *self, double seconds) {
    char text[WLK_SETTING_TEXT_BYTES];
    (void)snprintf(text, sizeof text, "%.0f", seconds);
    viewer_defer(self, "Passing the time...", skip, text);
}

void viewer_go_to(viewer *self, double x, double z) {
    const wlk_world *world = self->set.setup.world;
    pilot_place(&self->pilot, world, x, pilot_height_m(&self->pilot, world), z);
    painter_cut(self->set.painter);
}
