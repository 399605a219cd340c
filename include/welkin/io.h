// The whole of welkin-io: terrain files, weather reports and records, scenes, saves, tables and pictures.
//
// Paths are UTF-8. An allocator may be null; what a reader returns is released with the allocator that it was given.
// A message about a file starts with its path.
#ifndef WELKIN_IO_H
#define WELKIN_IO_H

#include <welkin/metar.h>
#include <welkin/picture.h>
#include <welkin/record_file.h>
#include <welkin/save_file.h>
#include <welkin/scene.h>
#include <welkin/table.h>
#include <welkin/terrain_file.h>

#ifdef __cplusplus
extern "C" {
#endif

// Later releases add kinds.
typedef enum wlk_file_kind {
    WLK_FILE_TERRAIN = 1,
    WLK_FILE_METAR = 2,
    WLK_FILE_SCENE = 3,
    WLK_FILE_RECORD = 4, // EPW or CSV; METAR reports can be read as a record too
    WLK_FILE_SAVE = 5,
} wlk_file_kind;

// Tells what a file holds from its content, and from its extension only where a format has no signature.
// Fails with WLK_BAD_FORMAT if it is of no known kind.
WLK_API wlk_status wlk_file_identify(const char *path, const wlk_allocator *allocator, wlk_file_kind *kind);

// "terrain", "metar", "scene", "record" or "save"; null for no kind.
WLK_API const char *wlk_file_kind_name(wlk_file_kind kind);

#ifdef __cplusplus
}
#endif
#endif
