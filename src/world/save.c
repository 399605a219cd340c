// Writes a world, or hashes it: the settings, and then each system's chunk.
#include "world/save.h"

#include "base/float_mode.h"
#include "base/shared_grid.h"
#include "base/sized.h"

#include <math.h>

static bool is_default(const wlk_setting *setting, const wlk_setting_value *value) {
    if (setting->type == WLK_SETTING_TEXT) {
        return strcmp(value->text, setting->default_value) == 0;
    }
    wlk_setting_value usual = {0};
    double number = 0;
    double usual_number = 0;
    (void)wlk_setting_from_text(setting, setting->default_value, &usual);
    (void)wlk_setting_to_number(setting, &usual, &usual_number);
    (void)wlk_setting_to_number(setting, value, &number);
    return number == usual_number || (isnan(number) && isnan(usual_number));
}

// Pairs of a name and a text, so that a release can add settings and choices, and reorder them.
static void write_settings(const wlk_system *system, const void *fields, wlk_archive *archive) {
    for (size_t i = 0; i < system->setting_count; i++) {
        const wlk_setting *setting = &system->settings[i];
        const wlk_setting_value value = wlk_setting_load(setting, fields);
        if (!is_default(setting, &value)) {
            char text[WLK_SETTING_TEXT_BYTES];
            wlk_setting_to_text(setting, &value, text);
            wlk_archive_text(archive, (char *)setting->name, WLK_SETTING_TEXT_BYTES);
            wlk_archive_text(archive, text, sizeof text);
        }
    }
}

static void write_head(wlk_archive *archive) {
    uint8_t head[WLK_SIGNATURE_BYTES + WLK_WORD_BYTES] = WLK_SAVE_SIGNATURE;
    wlk_word_put(head + WLK_SIGNATURE_BYTES, WLK_SAVE_FORMAT);
    wlk_archive_bytes(archive, head, sizeof head);
}

void wlk_save_write(const wlk_world *world, wlk_archive *archive) {
    const wlk_float_mode hosts_mode = wlk_float_mode_make_plain();
    write_head(archive);
    size_t start = wlk_chunk_begin(archive, WLK_SETTINGS_TAG, WLK_SAVE_FORMAT);
    for (size_t i = 0; i < world->system_count; i++) {
        write_settings(world->systems[i], world->settings->values[i], archive);
    }
    wlk_chunk_end(archive, start);

    uint32_t chunks = 1;
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_system *system = world->systems[i];
        if (system->transfer) {
            start = wlk_chunk_begin(archive, system->tag, system->version);
            system->transfer((wlk_world *)world, archive); // only reading changes a world
            wlk_chunk_end(archive, start);
            chunks++;
        }
    }

    start = wlk_chunk_begin(archive, WLK_END_TAG, WLK_SAVE_FORMAT);
    wlk_archive_u32(archive, &chunks, UINT32_MAX);
    wlk_chunk_end(archive, start);
    wlk_float_mode_set(hosts_mode);
}

wlk_status wlk_world_fetch(const wlk_world *world) {
    return world ? wlk_shared_grids_fetch(&world->executor) : wlk_fail_null("world");
}

wlk_status wlk_world_save(const wlk_world *world, wlk_bytes *save) {
    if (!world || !save) {
        return wlk_fail_null(world ? "save" : "world");
    }
    if (wlk_world_fetch(world) != WLK_OK) {
        return WLK_PENDING;
    }
    wlk_archive counter = {.mode = WLK_ARCHIVE_WRITE, .end = SIZE_MAX};
    wlk_save_write(world, &counter);
    if (counter.status != WLK_OK) {
        return counter.status;
    }
    wlk_archive writer = {
        .mode = WLK_ARCHIVE_WRITE, .out = wlk_allocate(&world->allocator, counter.at, 1), .end = counter.at};
    if (!writer.out) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_save_write(world, &writer);
    if (writer.status != WLK_OK) {
        wlk_release(&world->allocator, writer.out);
        return writer.status;
    }
    *save = (wlk_bytes){writer.out, writer.at};
    return WLK_OK;
}

wlk_allocator wlk_world_allocator(const wlk_world *world) {
    return world ? world->allocator : (wlk_allocator){0};
}

wlk_status wlk_world_hash(const wlk_world *world, bool is_brief, uint64_t *checksum) {
    if (!is_brief && wlk_world_fetch(world) != WLK_OK) {
        return WLK_PENDING;
    }
    wlk_archive hasher = {.mode = WLK_ARCHIVE_HASH, .end = SIZE_MAX, .is_brief = is_brief};
    const wlk_float_mode hosts_mode = wlk_float_mode_make_plain();
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_system *system = world->systems[i];
        if (system->local) {
            continue;
        }
        write_settings(system, world->settings->values[i], &hasher);
        if (system->transfer) {
            hasher.version = system->version;
            system->transfer((wlk_world *)world, &hasher);
        }
    }
    wlk_float_mode_set(hosts_mode);
    if (hasher.status == WLK_OK) {
        *checksum = wlk_mix64(hasher.hash);
    }
    return hasher.status;
}

wlk_status wlk_world_checksum(const wlk_world *world, uint64_t *checksum) {
    return world && checksum ? wlk_world_hash(world, false, checksum) : wlk_fail_null(world ? "checksum" : "world");
}
