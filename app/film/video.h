// A video file, which ffmpeg encodes: .mp4, .mov, .mkv, .webm or .gif.
#ifndef APP_VIDEO_H
#define APP_VIDEO_H

#include "cli/draft.h"
#include "film/encoder.h"

typedef struct video_shape {
    uint32_t width, height, frames;
    double fps;
} video_shape;

typedef struct video {
    encoder child;
    size_t frame_bytes;
    draft file;
} video;

// By the path's extension.
bool video_is_named(const char *path);

// Encodes one tiny frame there, so that a long run does not end in a failure. Leaves nothing behind.
wlk_status video_check(const char *path, double fps);

wlk_status video_open(video *self, const char *path, const video_shape *shape);

// Takes rows of sRGB RGBA bytes, from the top. After a failure the video is closed, and its draft is gone.
wlk_status video_add(video *self, const void *rgba);

// Puts the frames so far in place. Does nothing if it is closed, or all zero.
wlk_status video_close(video *self);

#endif
