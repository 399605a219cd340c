#include "io/png_hooks.h"

static void on_error(png_structp png, png_const_charp message) {
    wlk_fail(WLK_BAD_FORMAT, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t bytes) {
    png_session *session = png_get_mem_ptr(png);
    void *memory = wlk_allocate(session->allocator, bytes, 1);
    session->out_of_memory |= memory == NULL;
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    const png_session *session = png_get_mem_ptr(png);
    wlk_release(session->allocator, memory);
}

void wlk_io_png_start_reading(png_session *session, const wlk_allocator *allocator) {
    *session = (png_session){.allocator = allocator};
    session->png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning, session, allocate, release);
    session->info = png_create_info_struct(session->png);
}

void wlk_io_png_start_writing(png_session *session, const wlk_allocator *allocator) {
    *session = (png_session){.allocator = allocator};
    session->png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning, session, allocate, release);
    session->info = png_create_info_struct(session->png);
}
