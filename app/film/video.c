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
#define MOST_DRAFTS 10000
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
    (void)snprintf(output, sizeof output, "file:%s", self->draft);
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

// A link is followed, and stays a link.
static wlk_status find_target(video *self, const char *path) {
    struct stat found;
    if (stat(path, &found) == 0 && !S_ISREG(found.st_mode)) {
        return wlk_fail(WLK_IO_ERROR, "is not a plain file; name one to write");
    }
    char *resolved = realpath(path, NULL);
    const int length = snprintf(self->target, sizeof self->target, "%s", resolved ? resolved : path);
    const bool is_too_long = length >= PATTERN_PATH_BYTES || (!resolved && errno == ENAMETOOLONG);
    free(resolved);
    return is_too_long ? wlk_fail(WLK_TOO_LARGE, "the name is too long") : WLK_OK;
}

static wlk_status create_draft(video *self, const video_format *format) {
    const char *slash = strrchr(self->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - self->target) : 0;
    errno = EEXIST;
    for (int i = 0; i < MOST_DRAFTS && errno == EEXIST; i++) {
        if (snprintf(self->draft, sizeof self->draft, "%.*swelkin-%d.part%s", folder_length, self->target, i,
                     format->extension) >= PATTERN_PATH_BYTES) {
            return wlk_fail(WLK_TOO_LARGE, "the name is too long");
        }
        FILE *file = fopen(self->draft, "wbx");
        if (file) {
            (void)fclose(file);
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_IO_ERROR, "cannot be written: %s",
                    errno == ENOENT ? "its folder does not exist; create the folder first" : strerror(errno));
}

static wlk_status blame(const char *path, wlk_status status) {
    return status ? wlk_fail(status, "%s: %s", path, wlk_error_message()) : WLK_OK;
}

static wlk_status give_up_if(video *self, wlk_status status) {
    if (status != WLK_OK) {
        (void)remove(self->draft);
    }
    return blame(self->target, status);
}

wlk_status video_open(video *self, const char *path, const video_shape *shape) {
    const video_format *format = format_of(path);
    *self = (video){.frame_bytes = (size_t)4 * shape->width * shape->height};
    wlk_status status = format ? find_target(self, path) : wlk_fail(WLK_UNSUPPORTED, "is not the name of a video");
    if (!format || status != WLK_OK) {
        return blame(path, status);
    }
    status = blame(path, create_draft(self, format));
    return status ? status : give_up_if(self, start_encoder(self, format, shape));
}

wlk_status video_add(video *self, const void *rgba) {
    return give_up_if(self, encoder_feed(&self->child, rgba, self->frame_bytes));
}

static wlk_status finish_draft(video *self) {
    const wlk_status status = encoder_finish(&self->child);
    struct stat written;
    if (status == WLK_OK && (stat(self->draft, &written) != 0 || written.st_size == 0)) {
        return wlk_fail(WLK_IO_ERROR, "ffmpeg wrote nothing");
    }
    return status;
}

wlk_status video_close(video *self) {
    if (!self->child.process) {
        return WLK_OK;
    }
    const wlk_status status = give_up_if(self, finish_draft(self));
    if (status == WLK_OK && rename(self->draft, self->target) != 0) {
        return wlk_fail(WLK_IO_ERROR, "%s: cannot be replaced: %s; the video is in %s", self->target, strerror(errno),
                        self->draft);
    }
    return status;
}

wlk_status video_check(const char *path, double fps) {
    static const uint8_t black[4 * TRIAL_SIDE_PX * TRIAL_SIDE_PX];
    video trial;
    wlk_status status = video_open(&trial, path, &(video_shape){TRIAL_SIDE_PX, TRIAL_SIDE_PX, 1, fps});
    status = status ? status : video_add(&trial, black);
    status = status ? status : give_up_if(&trial, finish_draft(&trial));
    if (status == WLK_OK) {
        (void)remove(trial.draft);
    }
    return status;
}
