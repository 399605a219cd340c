#include "io/arguments.h"
#include "io/record/formats.h"
#include "io/scene/scene.h"
#include "io/terrain/grid.h"

#include <welkin/io.h>
#include <welkin/save.h>

const char *wlk_file_kind_name(wlk_file_kind kind) {
    static const char *const names[] = {[WLK_FILE_TERRAIN] = "terrain",
                                        [WLK_FILE_METAR] = "metar",
                                        [WLK_FILE_SCENE] = "scene",
                                        [WLK_FILE_RECORD] = "record",
                                        [WLK_FILE_SAVE] = "save"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : NULL;
}

// How long the name is in a line that starts "name:" or "name.", and has a colon; else 0.
static size_t key_length(span line) {
    size_t length = 0;
    while (length < line.length && (is_letter(line.start[length]) || line.start[length] == '_')) {
        length++;
    }
    return memchr(line.start, ':', line.length) && strchr(":.", line.start[length]) ? length : 0;
}

static bool starts_scene(span line) {
    const size_t length = key_length(line);
    return wlk_io_starts_with(line, "{") || wlk_io_starts_with(line, "%YAML") ||
           (length > 0 && wlk_io_is_scene_section(line.start, length));
}

static bool has_key(span line) {
    return key_length(line) > 0;
}

// The first line that passes a test decides, so a title does no harm. The later tests are the weaker.
static const struct {
    bool (*test)(span line);
    wlk_file_kind kind;
} TEXT_TESTS[] = {
    {wlk_io_starts_epw, WLK_FILE_RECORD},
    {wlk_io_is_record_header, WLK_FILE_RECORD},
    {starts_scene, WLK_FILE_SCENE},
    {wlk_io_is_metar, WLK_FILE_METAR},
    {wlk_io_resembles_record_header, WLK_FILE_RECORD},
    {has_key, WLK_FILE_SCENE},
};

static wlk_status identify_text(const char *path, span text, wlk_file_kind *kind) {
    for (size_t i = 0; i < COUNT_OF(TEXT_TESTS); i++) {
        span rest = text;
        for (span line; wlk_io_next_line(&rest, &line);) {
            if (TEXT_TESTS[i].test(wlk_io_trim(line))) {
                *kind = TEXT_TESTS[i].kind;
                return WLK_OK;
            }
        }
    }
    if (wlk_io_has_extension(path, "yaml yml json")) { // an empty scene is a valid one
        *kind = WLK_FILE_SCENE;
        return WLK_OK;
    }
    return wlk_fail(
        WLK_BAD_FORMAT,
        "is not a terrain (GeoTIFF, PNG, ESRI ASCII, .hgt, .raw), a weather record (EPW, or CSV with a time column), "
        "METAR reports, a scene or a save");
}

static wlk_status identify(const char *path, const wlk_allocator *allocator, buffer *head, wlk_file_kind *kind) {
    if (head->length == 0 && !wlk_io_has_extension(path, "yaml yml")) {
        return wlk_fail(WLK_BAD_FORMAT, "is empty");
    }
    if (strncmp(head->bytes, WLK_SAVE_SIGNATURE, strlen(WLK_SAVE_SIGNATURE)) == 0) {
        *kind = WLK_FILE_SAVE;
        return WLK_OK;
    }
    terrain_reader *reader = NULL;
    TRY(wlk_io_find_terrain_reader(path, allocator, head, &reader));
    if (!reader) {
        return identify_text(path, (span){head->bytes, head->length}, kind);
    }
    *kind = WLK_FILE_TERRAIN;
    return WLK_OK;
}

wlk_status wlk_file_identify(const char *path, const wlk_allocator *allocator, wlk_file_kind *kind) {
    if (!path || !kind) {
        return fail_arguments(__func__);
    }
    buffer head;
    TRY(name_file(wlk_io_load_head(path, allocator, &head), path));
    const wlk_status status = identify(path, allocator, &head, kind);
    wlk_release(allocator, head.bytes);
    return name_file(status, path);
}
