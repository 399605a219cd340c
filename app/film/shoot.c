#include "film/shoot.h"

#include "cli/console.h"
#include "cli/values.h"
#include "film/interruption.h"
#include "film/reel.h"
#include <math.h>
#include <welkin/settings.h>

#define LAPSE_SCALE 100   // of either clock, from which a sequence is a time-lapse
#define LAPSE_SHUTTER 0.5 // as a photographer drags it, behind a dark filter
#define MOST_INSTANTS 4u  // that an open shutter sees; the renderer settles anew at each
#define LABEL_BYTES 32

typedef struct shoot {
    studio *set;
    const sequence *frames;
    reel *reel;
    uint32_t at;     // the frame under way
    double opened_s; // how far into it the world has moved
} shoot;

static void stop_if_asked(shoot *self) {
    if (!interruption_is_pending()) {
        return;
    }
    const sequence *frames = self->frames;
    console_progress_end();
    if (reel_finish(self->reel, WLK_OK) != WLK_OK) {
        console_error(wlk_error_message());
    } else if (self->at <= frames->last) {
        console_note("stopped, with frames %u to %u kept; the rest are %u:%u", (unsigned)frames->first,
                     (unsigned)self->at - 1, (unsigned)self->at, (unsigned)frames->last);
    }
    interruption_allow();
}

static void report(void *user, double share_of_frame) {
    shoot *self = user;
    const sequence *frames = self->frames;
    const uint32_t count = frames->last - frames->first + 1;
    const uint32_t done = self->at - frames->first;
    char label[LABEL_BYTES] = "Drawing";
    stop_if_asked(self);
    if (count > 1) {
        (void)snprintf(label, sizeof label, "%u of %u", (unsigned)done + 1, (unsigned)count);
    }
    console_progress(label, (done + share_of_frame) / count);
}

static bool is_fast(const wlk_world *world, const char *scale_name) {
    double scale = 0;
    return wlk_settings_get_number(wlk_world_settings(world), scale_name, &scale) == WLK_OK && scale >= LAPSE_SCALE;
}

static double shutter_now(const shoot *self) {
    const studio *set = self->set;
    if (self->frames->lead || set->picture.layer || set->picture.panorama) {
        return 0;
    }
    if (!isnan(self->frames->shutter)) {
        return self->frames->shutter;
    }
    const bool is_lapse = is_fast(set->setup.world, "clock.scale") || is_fast(set->setup.world, "clock.sky_scale");
    return is_lapse ? LAPSE_SHUTTER : 0;
}

static wlk_status find_pose(const shoot *self, picture_pose *pose) {
    return camera_path_pose(self->set->path, self->at / self->frames->fps + self->opened_s, pose);
}

// Brings the world up to the shoot's time, which has just moved on by this much.
static wlk_status catch_up(const shoot *self, double seconds) {
    picture_pose pose;
    wlk_status status = find_pose(self, &pose);
    status = status ? status : studio_focus(self->set, &pose);
    return status ? status : studio_advance(self->set, seconds);
}

// Also for a frame that is not drawn, lest the queue run over.
static wlk_status await_kernels(const shoot *self) {
    return self->frames->lead ? WLK_OK : studio_await_kernels(self->set);
}

// With no pixels it draws nothing, but takes the same steps: so a range of frames equals the whole.
static wlk_status drag_shutter(shoot *self, double shutter, void *pixels) {
    const studio *set = self->set;
    const uint32_t passes = picture_passes(&set->picture);
    const uint32_t instants = passes < MOST_INSTANTS ? passes : MOST_INSTANTS;
    const double step_s = shutter / self->frames->fps / instants;
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < instants && status == WLK_OK; i++) {
        if (i > 0) {
            self->opened_s += step_s;
            status = catch_up(self, step_s);
            status = status ? status : await_kernels(self);
        }
        picture_pose pose;
        status = status ? status : find_pose(self, &pose);
        if (status == WLK_OK && pixels) {
            status = painter_instant(set->painter, &pose, &set->picture, i, instants, pixels);
        }
    }
    return status;
}

static wlk_status draw_instant(shoot *self, void *pixels) {
    const studio *set = self->set;
    const uint32_t lead = self->frames->lead;
    picture_pose pose;
    wlk_status status = find_pose(self, &pose);
    if (status == WLK_OK && !lead) {
        return painter_still(set->painter, &pose, &set->picture, pixels);
    }
    for (uint32_t i = 1; i <= lead && status == WLK_OK; i++) {
        status = painter_frame(set->painter, &pose, &set->picture, i == lead ? pixels : NULL);
        report(self, (double)i / lead);
    }
    return status;
}

static wlk_status take_frame(shoot *self) {
    const double left_s = 1 / self->frames->fps - self->opened_s;
    self->opened_s = 0;
    wlk_status status = self->at > 0 ? catch_up(self, left_s) : WLK_OK;
    status = status ? status : await_kernels(self);
    if (status != WLK_OK) {
        return status;
    }
    const double shutter = shutter_now(self);
    if (self->at < self->frames->first) {
        console_progress("Skipping", (self->at + 1.0) / self->frames->first);
        return shutter > 0 ? drag_shutter(self, shutter, NULL) : WLK_OK;
    }
    void *pixels = reel_canvas(self->reel);
    status = shutter > 0 ? drag_shutter(self, shutter, pixels) : draw_instant(self, pixels);
    if (status == WLK_OK && self->at == self->frames->first) {
        interruption_defer(); // until now there was nothing to lose
    }
    return status ? status : reel_add(self->reel, self->at);
}

wlk_status shoot_sequence(studio *set, const sequence *frames) {
    shoot self = {.set = set, .frames = frames};
    const video_shape shape = {set->picture.width, set->picture.height, frames->last - frames->first + 1, frames->fps};
    wlk_status status = value_blame(OPTION_SIZE, reel_create(&frames->name, set->picture.pixels, &shape, &self.reel));
    if (status != WLK_OK) {
        return status;
    }
    painter_watch(set->painter, report, &self);
    for (; self.at <= frames->last && status == WLK_OK; self.at++) {
        stop_if_asked(&self);
        status = take_frame(&self);
    }
    painter_watch(set->painter, NULL, NULL);
    status = reel_finish(self.reel, status);
    console_progress_end();
    reel_destroy(self.reel);
    interruption_allow();
    return status;
}
