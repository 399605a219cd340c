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

// The entries' indices in the order of their names. They follow the entries, in the same block.
static uint16_t *order_of(const wlk_catalogue_kind *kind, const wlk_catalogue *catalogue) {
    return (uint16_t *)(void *)entry_at(kind, catalogue->defined, catalogue->capacity);
}

// How many names come before this one.
static uint32_t rank_of(const wlk_catalogue_kind *kind, const wlk_catalogue *catalogue, const char *name) {
    uint32_t low = 0;
    for (uint32_t high = catalogue->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (strcmp(entry_at(kind, catalogue->defined, order_of(kind, catalogue)[middle]), name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Null if there is none.
static char *find_defined(const wlk_catalogue_kind *kind, const wlk_catalogue *catalogue, const char *name) {
    const uint32_t rank = rank_of(kind, catalogue, name);
    char *entry = rank < catalogue->count ? entry_at(kind, catalogue->defined, order_of(kind, catalogue)[rank]) : NULL;
    return entry && strcmp(entry, name) == 0 ? entry : NULL;
}

// Counts the entry that has been written after the last.
static void admit(const wlk_catalogue_kind *kind, wlk_catalogue *catalogue) {
    const uint32_t rank = rank_of(kind, catalogue, entry_at(kind, catalogue->defined, catalogue->count));
    uint16_t *place = order_of(kind, catalogue) + rank;
    memmove(place + 1, place, (catalogue->count - rank) * sizeof *place);
    *place = (uint16_t)catalogue->count++;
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
    const char *own = find_defined(kind, &tables[0], name);
    if (own) {
        return own;
    }
    const uint32_t index = index_of(kind, kind->built_in, kind->built_in_count, name);
    if (index < kind->built_in_count) {
        return entry_at(kind, kind->built_in, index);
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
    void *larger = wlk_allocate(allocator, capacity, kind->entry_bytes + sizeof(uint16_t));
    if (!larger) {
        return WLK_OUT_OF_MEMORY;
    }
    if (catalogue->count > 0) {
        memcpy(larger, catalogue->defined, catalogue->count * kind->entry_bytes);
        memcpy(entry_at(kind, larger, capacity), order_of(kind, catalogue), catalogue->count * sizeof(uint16_t));
    }
    wlk_release(allocator, catalogue->defined);
    *catalogue = (wlk_catalogue){larger, catalogue->count, capacity};
    return WLK_OK;
}

wlk_status wlk_catalogue_put(const wlk_catalogue_kind *kind, wlk_catalogue *catalogue, const wlk_allocator *allocator,
                             const void *entry) {
    char name[WLK_SETTING_TEXT_BYTES];
    wlk_status status = wlk_catalogue_take_name(kind, entry, name);
    char *old = status == WLK_OK ? find_defined(kind, catalogue, name) : NULL;
    status = status == WLK_OK && !old ? make_room(kind, catalogue, allocator) : status;
    if (status == WLK_OK) {
        memcpy(old ? old : entry_at(kind, catalogue->defined, catalogue->count), entry, kind->entry_bytes);
    }
    if (status == WLK_OK && !old) {
        admit(kind, catalogue);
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
            admit(kind, catalogue);
        }
    }
}
