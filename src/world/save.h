// What writing a save, loading one and lockstep share. docs/saves.md gives the format.
#ifndef WLK_WORLD_SAVE_H
#define WLK_WORLD_SAVE_H

#include "base/system.h"
#include "world/save_chunk.h"

#include <welkin/save.h>

// The chunks that are no system's: the first and the last. They change with the format, and have its version.
#define WLK_SETTINGS_TAG "SETS"
#define WLK_END_TAG "END "

enum {
    WLK_SAVE_FORMAT = 1,
    WLK_SIGNATURE_BYTES = sizeof WLK_SAVE_SIGNATURE - 1,
};

// Appends a whole save to an archive that writes.
void wlk_save_write(const wlk_world *world, wlk_archive *archive);

// wlk_world_checksum(), or the brief one that lockstep compares: see wlk_archive.
wlk_status wlk_world_hash(const wlk_world *world, bool is_brief, uint64_t *checksum);

#endif
