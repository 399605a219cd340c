#include "world/settings.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "base/sized.h"
#include "world/systems.h"

// Row `index` of the whole table, and the system that owns it. Null past the last.
static const wlk_setting *row_at(size_t index, size_t *system) {
    for (*system = 0; *system < wlk_system_count; ++*system) {
        if (index < wlk_systems[*system]->setting_count) {
            return &wlk_systems[*system]->settings[index];
        }
        index -= wlk_systems[*system]->setting_count;
    }
    return NULL;
}

uint32_t wlk_setting_count(void) {
    size_t count = 0;
    for (size_t system = 0; system < wlk_system_count; system++) {
        count += wlk_systems[system]->setting_count;
    }
    return (uint32_t)count;
}

wlk_status wlk_setting_info_get(uint32_t index, wlk_setting_info *info) {
    size_t system = 0;
    const wlk_setting *setting = row_at(index, &system);
    if (!setting) {
        return wlk_fail(WLK_NOT_FOUND, "there is no setting %u: give an index below %u", (unsigned)index,
                        (unsigned)wlk_setting_count());
    }
    const wlk_setting_info described = wlk_setting_describe(setting);
    return WLK_WRITE_SIZED(wlk_setting_info, info, &described);
}

static wlk_nearest nearest_setting(const char *name) {
    wlk_nearest nearest = {.given = name};
    size_t system = 0;
    for (size_t i = 0; row_at(i, &system); i++) {
        wlk_nearest_offer(&nearest, row_at(i, &system)->name);
    }
    return nearest;
}

// Null, with a message, if there is none.
static const wlk_setting *row_named(const char *name, size_t *system) {
    const wlk_setting *setting = NULL;
    for (size_t i = 0; (setting = row_at(i, system)) != NULL; i++) {
        if (strcmp(setting->name, name) == 0) {
            return setting;
        }
    }
    wlk_fail(WLK_NOT_FOUND, "no setting is named \"%.100s\": did you mean \"%s\"?", name, nearest_setting(name).name);
    return NULL;
}

const wlk_setting *wlk_setting_named(const char *name) {
    size_t system = 0;
    return row_named(name, &system);
}

// Finds a setting, and gives its present value.
static wlk_status find(const wlk_settings *settings, const char *name, wlk_assignment *found) {
    if (!settings || !name) {
        return wlk_fail_null(settings ? "name" : "settings");
    }
    size_t system = 0;
    const wlk_setting *setting = row_named(name, &system);
    if (!setting) {
        return WLK_NOT_FOUND;
    }
    void *fields = settings->values[system];
    *found = (wlk_assignment){wlk_systems[system], setting, fields, wlk_setting_load(setting, fields)};
    return WLK_OK;
}

wlk_status wlk_assignment_from_text(const wlk_settings *settings, const char *name, const char *text,
                                    wlk_assignment *assignment) {
    wlk_status status = text ? find(settings, name, assignment) : wlk_fail_null("value");
    if (status == WLK_OK) {
        WLK_WITH_PLAIN_FLOATS(status = wlk_setting_from_text(assignment->setting, text, &assignment->value));
    }
    return status;
}

wlk_status wlk_assignment_from_number(const wlk_settings *settings, const char *name, double number,
                                      wlk_assignment *assignment) {
    wlk_status status = find(settings, name, assignment);
    if (status == WLK_OK) {
        WLK_WITH_PLAIN_FLOATS(status = wlk_setting_from_number(assignment->setting, number, &assignment->value));
    }
    return status;
}

void wlk_assignment_swap(wlk_assignment *assignment) {
    const wlk_setting_value before = wlk_setting_load(assignment->setting, assignment->fields);
    wlk_setting_store(assignment->setting, assignment->fields, &assignment->value);
    assignment->value = before;
}

wlk_status wlk_settings_set(wlk_settings *settings, const char *name, const char *value) {
    wlk_assignment assignment;
    const wlk_status status = wlk_assignment_from_text(settings, name, value, &assignment);
    if (status == WLK_OK) {
        wlk_assignment_swap(&assignment);
    }
    return status;
}

wlk_status wlk_settings_set_number(wlk_settings *settings, const char *name, double value) {
    wlk_assignment assignment;
    const wlk_status status = wlk_assignment_from_number(settings, name, value, &assignment);
    if (status == WLK_OK) {
        wlk_assignment_swap(&assignment);
    }
    return status;
}

wlk_status wlk_settings_get(const wlk_settings *settings, const char *name, char value[WLK_SETTING_TEXT_BYTES]) {
    wlk_assignment found;
    const wlk_status status = value ? find(settings, name, &found) : wlk_fail_null("value");
    if (status == WLK_OK) {
        wlk_setting_to_text(found.setting, &found.value, value);
    }
    return status;
}

wlk_status wlk_settings_get_number(const wlk_settings *settings, const char *name, double *value) {
    wlk_assignment found;
    const wlk_status status = value ? find(settings, name, &found) : wlk_fail_null("value");
    return status == WLK_OK ? wlk_setting_to_number(found.setting, &found.value, value) : status;
}

static wlk_status create_defaults(wlk_settings *settings, size_t index) {
    const wlk_system *system = wlk_systems[index];
    settings->values[index] = wlk_allocate(&settings->allocator, 1, system->settings_bytes);
    wlk_status status = settings->values[index] ? WLK_OK : WLK_OUT_OF_MEMORY;
    for (size_t i = 0; i < system->setting_count && status == WLK_OK; i++) {
        wlk_setting_value value = {.text = ""};
        status = wlk_setting_from_text(&system->settings[i], system->settings[i].default_value, &value);
        wlk_setting_store(&system->settings[i], settings->values[index], &value);
    }
    return status;
}

wlk_status wlk_settings_create(const wlk_allocator *allocator, wlk_settings **settings) {
    if (!settings) {
        return wlk_fail_null("settings");
    }
    if (allocator && !allocator->allocate != !allocator->release) {
        return wlk_fail(WLK_INVALID, "the allocator has only one of `allocate` and `release`: give both, or neither");
    }
    wlk_settings *made = wlk_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator ? *allocator : (wlk_allocator){0};
    for (size_t system = 0; system < wlk_system_count; system++) {
        const wlk_status status = create_defaults(made, system);
        if (status != WLK_OK) {
            wlk_settings_destroy(made);
            return status;
        }
    }
    *settings = made;
    return WLK_OK;
}

void wlk_settings_destroy(wlk_settings *settings) {
    if (!settings) {
        return;
    }
    const wlk_allocator allocator = settings->allocator;
    for (size_t system = 0; system < wlk_system_count; system++) {
        wlk_release(&allocator, settings->values[system]);
    }
    wlk_release(&allocator, settings);
}

void wlk_settings_copy(wlk_settings *to, const wlk_settings *from) {
    for (size_t system = 0; system < wlk_system_count; system++) {
        memcpy(to->values[system], from->values[system], wlk_systems[system]->settings_bytes);
    }
}
