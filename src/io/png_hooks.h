// Starts libpng with the host's memory, and with errors that become Welkin's message in place of being printed.
#ifndef IO_PNG_HOOKS_H
#define IO_PNG_HOOKS_H

#include <png.h>
#include <welkin/base.h>

typedef struct png_session {
    const wlk_allocator *allocator;
    bool out_of_memory;
    png_structp png;
    png_infop info; // null if libpng could not start; `png` is to be destroyed either way
} png_session;

// The session must stay where it is until libpng's structs are destroyed.
void wlk_io_png_start_reading(png_session *session, const wlk_allocator *allocator);
void wlk_io_png_start_writing(png_session *session, const wlk_allocator *allocator);

#endif
