#include "base/catalogue.h"

#include "base/names.h"
#include "base/sized.h"

enum {
    FIRST_CAPACITY = 2,
    MOST_DEFINED = 4096,
    MOST_SUGGESTED = 64, // a miss stays cheap, since callers ask in order to learn whether a name is taken
};

static const wlk_catalogue NONE_DEFINED = {0};

// An entry's address is its name's.
static char *entry_at(const wlk_catalogue_kind *kind, const void *table, uint32_t index) {
    return (char *)table + index * kind->entry_bytes;
}

// `count` if there is none.
static uint32_t index_of(const wlk_catalogue_kind *kind, const void *table, uint32_t count, const char *name) {
    uint32_t index = 0;
    while (index < count && strcmp(entry_at(kind, table, index), name) != 0) {
        index++;
    }
    return index;
}

const char *wlk_catalogue_name(const wlk_catalogue_kind *kind, const wlk_catalogue *catalogue, uint32_t index) {
    if (index < kind->built_in_count) {
        return entry_at(kind, kind->built_in, index);
    }
    uint32_t next = kind->built_in_count;
    for (uint32_t i = 0; catalogue && i < catalogue->count; i++) {
        const char *name = entry_at(kind, catalogue->defined, i);
        if (index_of(kind, kind->built_in, kind->built_in_count, name) == kind->built_in_count && next++ == index) {
            return name;
        }
    }
    return NULL;
}

const void *wlk_catalogue_find(const wlk_catalogue_kind *kind, const wlk_catalogue *catalogue, const char *name) {
    const wlk_catalogue tables[] = {catalogue ? *catalogue : NONE_DEFINED,
                                    {.defined = (void *)kind->built_in, .count = kind->built_in_count}};
    for (int t = 0; t < 2; t++) {
        const uint32_t index = index_of(kind, tables[t].defined, tables[t].count, name);
        if (index < tables[t].count) {
            return entry_at(kind, tables[t].defined, index);
        }
    }
    wlk_nearest nearest = {.given = name};
    for (int t = 1; t >= 0; t--) {
        for (uint32_t i = 0; i < tables[t].count && i < MOST_SUGGESTED; i++) {
            wlk_nearest_offer(&nearest, entry_at(kind, tables[t].defined, i));
        }
    }
    wlk_fail(WLK_NOT_FOUND, "no %s is named \"%.100s\": did you mean \"%s\"?", kind->noun, name, nearest.name);
    return NULL;
}

// A name must fit a setting, and need no quoting in a table or on a command line.
wlk_status wlk_catalogue_take_name(const wlk_catalogue_kind *kind, const char *given,
                                   char name[WLK_SETTING_TEXT_BYTES]) {
    if (!given) {
        return wlk_fail_null("name");
    }
    const size_t length = strspn(given, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (length == 0 || length >= WLK_SETTING_TEXT_BYTES || given[length] != '\0' || strcmp(given, "auto") == 0) {
        return wlk_fail(WLK_INVALID,
                        "a %s cannot be named \"%.100s\": use 1 to %d letters, digits, _ and -, but not auto",
                        kind->noun, given, WLK_SETTING_TEXT_BYTES - 1);
    }
    memcpy(name, given, length + 1);
    return WLK_OK;
}

static wlk_status make_room(const wlk_catalogue_kind *kind, wlk_catalogue *catalogue, const wlk_allocator *allocator) {
    if (catalogue->count < catalogue->capacity) {
        return WLK_OK;
    }
    if (catalogue->capacity >= MOST_DEFINED) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d %ss of its own: reuse a name", MOST_DEFINED,
                        kind->noun);
    }
    const uint32_t capacity = catalogue->capacity > 0 ? 2 * catalogue->capacity : FIRST_CAPACITY;
    void *larger = wlk_allocate(allocator, capacity, kind->entry_bytes);
    if (!larger) {
        return WLK_OUT_OF_MEMORY;
    }
    if (catalogue->count > 0) {
        memcpy(larger, catalogue->defined, catalogue->count * kind->entry_bytes);
    }
    wlk_release(allocator, catalogue->defined);
    *catalogue = (wlk_catalogue){larger, catalogue->count, capacity};
    return WLK_OK;
}

wlk_status wlk_catalogue_put(const wlk_catalogue_kind *kind, wlk_catalogue *catalogue, const wlk_allocator *allocator,
                             const void *entry) {
    char name[WLK_SETTING_TEXT_BYTES];
    wlk_status status = wlk_catalogue_take_name(kind, entry, name);
    const uint32_t index = index_of(kind, catalogue->defined, catalogue->count, entry);
    status = status == WLK_OK && index == catalogue->count ? make_room(kind, catalogue, allocator) : status;
    if (status == WLK_OK) {
        memcpy(entry_at(kind, catalogue->defined, index), entry, kind->entry_bytes);
        catalogue->count += index == catalogue->count ? 1 : 0;
    }
    return status;
}

void wlk_catalogue_transfer(const wlk_catalogue_kind *kind, wlk_catalogue *catalogue, const wlk_allocator *allocator,
                            wlk_archive *archive) {
    uint32_t count = catalogue->count;
    wlk_archive_u32(archive, &count, MOST_DEFINED);
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        if (wlk_reading(archive) && !wlk_archive_keep(archive, make_room(kind, catalogue, allocator))) {
            return;
        }
        char *entry = entry_at(kind, catalogue->defined, i);
        char name[WLK_SETTING_TEXT_BYTES];
        wlk_archive_text(archive, entry, WLK_SETTING_TEXT_BYTES);
        kind->transfer(archive, entry);
        if (wlk_reading(archive) && archive->status == WLK_OK &&
            wlk_archive_keep(archive, wlk_catalogue_take_name(kind, entry, name))) {
            catalogue->count++;
        }
    }
}
