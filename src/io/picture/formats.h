// The picture formats. A writer need not check its writes: the stream's error flag is read when it is closed.
#ifndef IO_PICTURE_FORMATS_H
#define IO_PICTURE_FORMATS_H

#include <stdio.h>
#include <welkin/picture.h>

typedef wlk_status picture_writer(FILE *file, const wlk_picture *picture, const wlk_allocator *allocator);

picture_writer wlk_io_write_png, wlk_io_write_exr, wlk_io_write_hdr, wlk_io_write_pfm;

static inline const float *linear_pixel(const wlk_picture *picture, uint32_t x, uint32_t y) {
    return (const float *)picture->rgba + 4 * ((size_t)y * picture->width + x);
}

#endif
