// What the lists of a host's things share, such as its zones and its paths: room to grow, and ids that count from 1.
#ifndef WLK_BASE_THINGS_H
#define WLK_BASE_THINGS_H

#include "base/archive.h"

#include <string.h>

// An array that holds `count` items, with room for `wanted`. Null, and the array as it was, if there is no memory.
static inline void *wlk_with_room(const wlk_allocator *allocator, void *items, size_t item_bytes, uint32_t count,
                                  uint32_t wanted, uint32_t *room) {
    if (wanted <= *room) {
        return items;
    }
    void *larger = wlk_allocate(allocator, (size_t)2 * wanted, item_bytes);
    if (larger) {
        if (count > 0) {
            memcpy(larger, items, count * item_bytes);
        }
        wlk_release(allocator, items);
        *room = 2 * wanted;
    }
    return larger;
}

// Fails if no id follows the last. `thing` is such as "zone".
static inline wlk_status wlk_check_next_id(const char *thing, uint64_t last_id) {
    return last_id < UINT64_MAX ? WLK_OK : wlk_fail(WLK_TOO_LARGE, "every id of a %s has been given out", thing);
}

// For an id that is not in its list.
static inline wlk_status wlk_fail_missing(const char *thing, uint64_t id, uint64_t last_id) {
    wlk_fail(WLK_NOT_FOUND, "%s %llu %s", thing, (unsigned long long)id,
             id > 0 && id <= last_id ? "has been removed" : "was never added");
    return WLK_NOT_FOUND;
}

// A command's `transfer`, for one that takes an id alone, or nothing.
static inline void wlk_transfer_id(wlk_archive *archive, void *id) {
    wlk_archive_u64(archive, id);
}

static inline void wlk_transfer_nothing(wlk_archive *archive, void *arguments) {
    (void)archive;
    (void)arguments;
}

// It takes any value, which the caller checks.
static inline void wlk_archive_point(wlk_archive *archive, wlk_point *point) {
    wlk_archive_doubles(archive, &point->x, 1);
    wlk_archive_doubles(archive, &point->y, 1);
    wlk_archive_doubles(archive, &point->z, 1);
}

#endif
