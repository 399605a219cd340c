// Writes pictures: .png, .exr, .hdr and .pfm. Part of welkin-io.
#ifndef WELKIN_PICTURE_H
#define WELKIN_PICTURE_H

#include <welkin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_pixels {
    WLK_PIXELS_SRGB8 = 1,     // four bytes a pixel, for .png
    WLK_PIXELS_LINEAR32F = 2, // four floats a pixel, Rec. 709, for .exr, .hdr and .pfm
} wlk_pixels;

typedef struct wlk_picture {
    uint32_t size;
    wlk_pixels pixels;
    uint32_t width, height; // 1 to 32,767
    const void *rgba;       // row by row from the top, with no padding; alpha is not written
} wlk_picture;

// The pixels that a path's extension calls for. Fails with WLK_UNSUPPORTED for another extension.
WLK_API wlk_status wlk_picture_pixels(const char *path, wlk_pixels *pixels);

// Tells whether a picture could be written there, before the work of drawing it. Leaves nothing behind.
WLK_API wlk_status wlk_picture_check(const char *path);

// Writes the whole file or nothing: after a failure, a file that was there before is untouched.
WLK_API wlk_status wlk_picture_write(const char *path, const wlk_picture *picture, const wlk_allocator *allocator);

#ifdef __cplusplus
}
#endif
#endif
