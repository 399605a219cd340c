#include "picture/painter.h"

#include "picture/aim.h"
#include "picture/panorama.h"
#include "picture/pixels.h"
#include <string.h>
#include <welkin/sight.h>

// Opacity has no sharp edges to smooth, only the march's noise.
#define MOST_OPACITY_PASSES 4u
#define EYES_APART_M 0.064f

_Static_assert(PANORAMA_FACES <= PICTURE_MOST_VIEWS, "a view for each face");

struct painter {
    host *host;
    bool is_host_lent;
    props *props;
    const wlk_world *world;
    wlk_view *views[PICTURE_MOST_VIEWS]; // made when first used: a real-time panorama takes one for each face
    uint32_t frames_since_cut;
    void (*report)(void *user, double share);
    void *report_user;
};

// One picture in the making.
typedef struct job {
    painter *painter;
    const picture_options *options;
    bool still;
    uint32_t passes;     // of each camera
    uint32_t first_pass; // of these, in a still that is drawn an instant at a time
    uint32_t frames_due; // of all cameras
    uint32_t frames_done;
} job;

// What one camera of a job sees: the picture itself, or a face of its panorama.
typedef struct exposure {
    picture_pose pose;
    uint32_t width, height;
    uint32_t view;
} exposure;

size_t picture_bytes(const picture_options *options) {
    size_t channel_bytes = options->pixels == WLK_PIXELS_SRGB8 ? 1 : sizeof(float);
    return (size_t)options->width * options->height * PIXEL_CHANNELS * channel_bytes;
}

wlk_status painter_create(wlk_world *world, const char *backend, painter **result) {
    painter *self = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_status status = host_create(world, backend, &self->host);
    if (status != WLK_OK) {
        wlk_release(NULL, self);
        return status;
    }
    self->world = world;
    *result = self;
    return WLK_OK;
}

wlk_status painter_create_on(wlk_world *world, host *lent, painter **result) {
    painter *self = wlk_allocate(NULL, 1, sizeof *self);
    const wlk_status status = self ? host_attach(lent, world) : WLK_OUT_OF_MEMORY;
    if (status != WLK_OK) {
        wlk_release(NULL, self);
        return status;
    }
    *self = (painter){.host = lent, .is_host_lent = true, .world = world};
    *result = self;
    return WLK_OK;
}

void painter_destroy(painter *self) {
    if (!self) {
        return;
    }
    for (uint32_t i = 0; i < PICTURE_MOST_VIEWS; i++) {
        if (self->views[i]) {
            wlk_view_destroy(self->views[i]);
        }
    }
    (self->is_host_lent ? host_detach : host_destroy)(self->host);
    wlk_release(NULL, self);
}

host *painter_host(painter *self) {
    return self->host;
}

wlk_status painter_show(painter *self, props *shown) {
    self->props = shown;
    return props_upload(shown, self->host);
}

void painter_watch(painter *self, void (*report)(void *user, double share), void *user) {
    self->report = report;
    self->report_user = user;
}

void painter_cut(painter *self) {
    self->frames_since_cut = 0;
}

// An average across a silhouette would be a value that no surface has.
static bool takes_one_sample(wlk_layer layer) {
    return layer == WLK_LAYER_DEPTH || layer == WLK_LAYER_CLOUD_SHADOW;
}

uint32_t picture_passes(const picture_options *options) {
    static const uint32_t by_quality[] = {
        [WLK_QUALITY_LOW] = 2,    [WLK_QUALITY_MEDIUM] = 4,     [WLK_QUALITY_HIGH] = 12,
        [WLK_QUALITY_ULTRA] = 24, [WLK_QUALITY_REFERENCE] = 64,
    };
    if (takes_one_sample(options->layer)) {
        return 1;
    }
    if (options->passes) {
        return options->passes;
    }
    uint32_t passes = by_quality[options->quality ? options->quality : WLK_QUALITY_HIGH];
    return options->layer && passes > MOST_OPACITY_PASSES ? MOST_OPACITY_PASSES : passes;
}

static bool is_tone_mapped(const picture_options *options) {
    return !options->layer && options->pixels == WLK_PIXELS_SRGB8;
}

static wlk_status draw_views(painter *self, const host_shot *shot, uint32_t first, uint32_t count) {
    host_shot shots[PICTURE_MOST_VIEWS];
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < count && status == WLK_OK; i++) {
        wlk_view **view = &self->views[first + i];
        status = *view ? WLK_OK : wlk_view_create(host_renderer(self->host), view);
        shots[i] = *shot;
        shots[i].view = *view;
        props_join(self->props, &shots[i]);
        shots[i].camera.view[12] -= EYES_APART_M * (float)i;
    }
    return status ? status : host_draw_views(self->host, shots, count);
}

static wlk_status draw_pass(job *work, const exposure *seen, uint32_t pass) {
    painter *self = work->painter;
    const picture_options *options = work->options;
    host_shot shot = {
        .overlay = options->overlay,
        .quality = options->quality,
        .layer = options->layer,
        .output = is_tone_mapped(options) ? WLK_FORMAT_RGBA8 : WLK_FORMAT_RGBA32F,
    };
    wlk_status status = aim_shot(self->world, &seen->pose, options->ortho_m, seen->width, seen->height, &shot);
    if (status != WLK_OK) {
        return status;
    }
    uint32_t since_cut = work->still ? work->first_pass + pass : self->frames_since_cut;
    shot.camera.flags = (since_cut == 0 ? WLK_CAMERA_CUT : 0) | (work->still ? WLK_CAMERA_STILL : 0);
    shot.camera.flags |= options->shader_inputs ? WLK_CAMERA_SHADER_INPUTS : 0;
    shot.frame_flags = (since_cut == work->first_pass ? WLK_FRAME_SETTLE : 0) | (options->timed ? WLK_FRAME_TIMED : 0);
    // Only wlk_view_finish() takes the jitter out again, and a layer does not go through it.
    if (!options->layer || work->passes > 1) {
        wlk_camera_jitter(&shot.camera, since_cut);
    }
    status = draw_views(self, &shot, seen->view, 1 + options->extra_views);
    work->frames_done++;
    if (work->still && self->report) {
        self->report(self->report_user, (double)work->frames_done / work->frames_due);
    }
    return status;
}

// The renderer averages colour by itself, but gives a layer one pass at a time.
static wlk_status average_passes(job *work, const exposure *seen, float *mean) {
    size_t count = (size_t)seen->width * seen->height * PIXEL_CHANNELS;
    float *sample = wlk_allocate(NULL, count, sizeof *sample);
    wlk_status status = sample ? WLK_OK : WLK_OUT_OF_MEMORY;
    for (uint32_t pass = 0; pass < work->passes && status == WLK_OK; pass++) {
        status = draw_pass(work, seen, pass);
        if (status == WLK_OK) {
            status = host_read(work->painter->host, pass == 0 ? mean : sample);
        }
        for (size_t i = 0; pass > 0 && i < count; i++) {
            mean[i] += (sample[i] - mean[i]) / (float)(pass + 1);
        }
    }
    wlk_release(NULL, sample);
    return status;
}

// Leaves the renderer's own output in `pixels`: bytes if the picture is tone-mapped, else floats.
static wlk_status expose(job *work, const exposure *seen, void *pixels) {
    if (work->options->layer && work->passes > 1 && pixels) {
        return average_passes(work, seen, pixels);
    }
    wlk_status status = WLK_OK;
    for (uint32_t pass = 0; pass < work->passes && status == WLK_OK; pass++) {
        status = draw_pass(work, seen, pass);
    }
    return status == WLK_OK && pixels ? host_read(work->painter->host, pixels) : status;
}

static bool draws_disc(const wlk_world *world, bool of_moon) {
    char value[WLK_SETTING_TEXT_BYTES];
    return wlk_settings_get(wlk_world_settings(world), of_moon ? "sky.moon_disc" : "sky.sun_disc", value) == WLK_OK &&
           strcmp(value, "true") == 0;
}

// Only a settled, linear picture is held to the sun's energy.
static panorama_cube measure_cube(const job *work, wlk_point eye) {
    const wlk_world *world = work->painter->world;
    const uint32_t side = panorama_face_side(work->options->width, work->options->height);
    wlk_illumination light = {.size = sizeof light};
    const bool is_lit = work->still && !work->options->layer && !is_tone_mapped(work->options) &&
                        wlk_illumination_at(world, eye, &light) == WLK_OK && draws_disc(world, light.by_moon);
    panorama_cube faces = {0};
    for (uint32_t i = 0; i < PANORAMA_FACES; i++) {
        faces.sides[i] = is_lit ? panorama_lit_side(i, side, light.direction) : side;
    }
    return faces;
}

static wlk_status expose_panorama(job *work, wlk_point eye, float *pixels) {
    const picture_options *options = work->options;
    panorama_cube faces = measure_cube(work, eye);
    faces.pixels = pixels ? wlk_allocate(NULL, panorama_face_start(&faces, PANORAMA_FACES), sizeof(float)) : NULL;
    wlk_status status = pixels && !faces.pixels ? WLK_OUT_OF_MEMORY : WLK_OK;
    for (uint32_t i = 0; i < PANORAMA_FACES && status == WLK_OK; i++) {
        const uint32_t side = faces.sides[i];
        panorama_face face = panorama_face_at(i, side);
        exposure seen = {{eye, face.heading_deg, face.pitch_deg, face.fov_deg}, side, side, work->still ? 0 : i};
        float *face_values = faces.pixels ? faces.pixels + panorama_face_start(&faces, i) : NULL;
        status = expose(work, &seen, face_values);
        if (face_values && is_tone_mapped(options)) {
            pixels_decode_in_place(face_values, (size_t)side * side);
        }
    }
    if (status == WLK_OK && pixels) {
        panorama_filter filter = options->layer == WLK_LAYER_DEPTH ? PANORAMA_NEAREST : PANORAMA_AREA;
        panorama_resample(&faces, filter, options->width, options->height, pixels);
    }
    wlk_release(NULL, faces.pixels);
    return status;
}

static wlk_status expose_picture(job *work, const picture_pose *pose, void *pixels) {
    const picture_options *options = work->options;
    if (options->panorama) {
        return expose_panorama(work, pose->eye, pixels);
    }
    return expose(work, &(exposure){*pose, options->width, options->height, 0}, pixels);
}

static wlk_status paint(job *work, const picture_pose *pose, void *pixels) {
    const picture_options *options = work->options;
    work->frames_due = work->passes * (options->panorama ? PANORAMA_FACES : 1);
    bool through_floats = pixels && options->pixels == WLK_PIXELS_SRGB8 && (options->layer || options->panorama);
    if (!through_floats) {
        return expose_picture(work, pose, pixels);
    }
    size_t count = (size_t)options->width * options->height;
    float *values = wlk_allocate(NULL, count, PIXEL_CHANNELS * sizeof *values);
    wlk_status status = values ? expose_picture(work, pose, values) : WLK_OUT_OF_MEMORY;
    if (status == WLK_OK) {
        pixels_encode(values, count, options->layer, pixels);
    }
    wlk_release(NULL, values);
    return status;
}

wlk_status painter_still(painter *self, const picture_pose *pose, const picture_options *options, void *pixels) {
    painter_cut(self);
    job work = {.painter = self, .options = options, .still = true, .passes = picture_passes(options)};
    return paint(&work, pose, pixels);
}

wlk_status painter_instant(painter *self, const picture_pose *pose, const picture_options *options, uint32_t instant,
                           uint32_t count, void *pixels) {
    painter_cut(self);
    const uint32_t all = picture_passes(options);
    const uint32_t first = all * instant / count;
    job work = {.painter = self,
                .options = options,
                .still = true,
                .passes = all * (instant + 1) / count - first,
                .first_pass = first,
                .frames_due = all,
                .frames_done = first};
    return expose_picture(&work, pose, instant + 1 == count ? pixels : NULL);
}

wlk_status painter_frame(painter *self, const picture_pose *pose, const picture_options *options, void *pixels) {
    job work = {.painter = self, .options = options, .passes = 1};
    wlk_status status = paint(&work, pose, pixels);
    if (status == WLK_OK) {
        self->frames_since_cut++;
    }
    return status;
}
