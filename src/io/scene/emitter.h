// Makes YAML text in memory. After a failure every further call does nothing.
#ifndef IO_SCENE_EMITTER_H
#define IO_SCENE_EMITTER_H

#include "io/files.h"

#include <yaml.h>

// Must not move between its start and its finish.
typedef struct emitter {
    const wlk_allocator *allocator;
    yaml_emitter_t yaml;
    buffer text; // the caller's to release, after a failure too
    size_t capacity;
    wlk_status status;
} emitter;

// With `as_ascii`, every other character is written as an escape.
void wlk_io_emit_start(emitter *out, const wlk_allocator *allocator, bool as_ascii);
wlk_status wlk_io_emit_finish(emitter *out);

void wlk_io_emit_text(emitter *out, const char *text);

// With digits enough to read back exactly, and with a point whatever the locale.
void wlk_io_emit_number(emitter *out, double value);

void wlk_io_emit_map(emitter *out, bool on_one_line);
void wlk_io_emit_map_end(emitter *out);
void wlk_io_emit_list(emitter *out, bool on_one_line);
void wlk_io_emit_list_end(emitter *out);

#endif
