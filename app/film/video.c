#include "film/video.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_WORDS 48
#define MOST_CODEC_WORDS 12
#define FILTER_BYTES 512
#define NUMBER_BYTES 32
#define TRIAL_SIDE_PX 16
#define MOST_HELD_BYTES 1e9 // ffmpeg holds every frame of a GIF while it finds one palette for them all

typedef struct video_format {
    const char *extension, *muxer;
    bool has_palette;
    const char *codec[MOST_CODEC_WORDS];
} video_format;

// aq-mode 3 gives dark skies the bits that keep them from banding.
#define H264 "-c:v", "libx264", "-crf", "16", "-aq-mode", "3"

static const video_format FORMATS[] = {
    {".mp4", "mp4", false, {H264, "-movflags", "+faststart"}},
    {".mov", "mov", false, {H264, "-movflags", "+faststart"}},
    {".mkv", "matroska", false, {H264}},
    {".webm", "webm", false, {"-c:v", "libvpx-vp9", "-crf", "22", "-b:v", "0", "-row-mt", "1", "-cpu-used", "3"}},
    {".gif", "gif", true, {"-loop", "0"}},
};

static const video_format *format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof FORMATS / sizeof FORMATS[0]; i++) {
        if (strcasecmp(dot, FORMATS[i].extension) == 0) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

bool video_is_named(const char *path) {
    return format_of(path) != NULL;
}

// An ordered dither stands still from frame to frame, where a diffused error would crawl.
static void write_palette_filter(const video_shape *shape, char filter[FILTER_BYTES]) {
    const bool is_shared = 4.0 * shape->width * shape->height * shape->frames <= MOST_HELD_BYTES;
    (void)snprintf(filter, FILTER_BYTES,
                   "split[a][b];[a]palettegen=stats_mode=%s[p];[b][p]paletteuse=dither=bayer:bayer_scale=3:new=%d",
                   is_shared ? "full" : "single", !is_shared);
}

// Players want 4:2:0, and that wants even sides. The pixels keep sRGB's curve, and are tagged with it.
static void write_yuv_filter(const video_shape *shape, char filter[FILTER_BYTES]) {
    const unsigned right = shape->width % 2;
    const unsigned bottom = shape->height % 2;
    char padding[FILTER_BYTES / 4] = "";
    if (right || bottom) {
        (void)snprintf(padding, sizeof padding, "format=gbrp,pad=iw+%u:ih+%u,fillborders=0:%u:0:%u:smear,", right,
                       bottom, right, bottom);
    }
    (void)snprintf(filter, FILTER_BYTES,
                   "%sscale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
                   "format=yuv420p,setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
                   padding);
}

static wlk_status start_encoder(video *self, const video_format *format, const video_shape *shape) {
    char size[NUMBER_BYTES];
    char rate[NUMBER_BYTES];
    char filter[FILTER_BYTES];
    char output[PATTERN_PATH_BYTES + sizeof "file:"]; // the prefix keeps any name from being an option or a protocol
    (void)snprintf(size, sizeof size, "%ux%u", (unsigned)shape->width, (unsigned)shape->height);
    (void)snprintf(rate, sizeof rate, "%.9g", shape->fps);
    (format->has_palette ? write_palette_filter : write_yuv_filter)(shape, filter);
    (void)snprintf(output, sizeof output, "file:%s", self->file.path);
    const char *words[MOST_WORDS] = {"ffmpeg",   "-v",   "error", "-xerror", "-y",         "-f", "rawvideo",
                                     "-pix_fmt", "rgb0", "-s",    size,      "-framerate", rate, "-i",
                                     "pipe:0",   "-vf",  filter,  "-f",      format->muxer};
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    for (const char *const *word = format->codec; *word; word++) {
        words[count++] = *word;
    }
    words[count] = output;
    return encoder_start(&self->child, words);
}

static wlk_status give_up_if(video *self, wlk_status status) {
    if (status == WLK_OK) {
        return WLK_OK;
    }
    (void)remove(self->file.path);
    return wlk_fail(status, "%s: %s", self->file.target, wlk_error_message());
}

wlk_status video_open(video *self, const char *path, const video_shape *shape) {
    const video_format *format = format_of(path);
    *self = (video){.frame_bytes = (size_t)4 * shape->width * shape->height};
    if (!format) {
        return wlk_fail(WLK_UNSUPPORTED, "%s: is not the name of a video", path);
    }
    const wlk_status status = draft_create(&self->file, path, format->extension);
    return status ? status : give_up_if(self, start_encoder(self, format, shape));
}

wlk_status video_add(video *self, const void *rgba) {
    return give_up_if(self, encoder_feed(&self->child, rgba, self->frame_bytes));
}

static wlk_status finish_draft(video *self) {
    const wlk_status status = encoder_finish(&self->child);
    struct stat written;
    if (status == WLK_OK && (stat(self->file.path, &written) != 0 || written.st_size == 0)) {
        return wlk_fail(WLK_IO_ERROR, "ffmpeg wrote nothing");
    }
    return status;
}

wlk_status video_close(video *self) {
    if (!self->child.process) {
        return WLK_OK;
    }
    const wlk_status status = give_up_if(self, finish_draft(self));
    return status ? status : draft_commit(&self->file);
}

wlk_status video_check(const char *path, double fps) {
    static const uint8_t black[4 * TRIAL_SIDE_PX * TRIAL_SIDE_PX];
    video trial;
    wlk_status status = video_open(&trial, path, &(video_shape){TRIAL_SIDE_PX, TRIAL_SIDE_PX, 1, fps});
    status = status ? status : video_add(&trial, black);
    status = status ? status : give_up_if(&trial, finish_draft(&trial));
    if (status == WLK_OK) {
        (void)remove(trial.file.path);
    }
    return status;
}
