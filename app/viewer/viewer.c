// Opens the viewer, runs its frames, and closes it.
#include "viewer/viewer.h"

#include "cli/console.h"
#include "cli/values.h"
#include "host/backend.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_STEP_S 0.5     // a slower device slows the world, lest it fall ever further behind
#define SHORTEST_FRAME_S 0.004 // where the display sets no pace
#define IDLE_S 0.1
#define PANEL_S 0.15 // for which the panel has a slow device to itself, after each event

static wlk_status read_choices(viewer *self) {
    const arguments *args = &self->args;
    uint32_t mode = self->choices.mode;
    wlk_status status = value_choice(args, OPTION_MODE, &mode);
    status = status ? status : value_number(args, OPTION_RESOLUTION, 0.02, 1, &self->choices.resolution);
    self->choices.mode = (viewer_mode)mode;
    self->choices.layer = self->set.picture.layer;
    self->choices.quality = args->values[OPTION_QUALITY] ? self->set.picture.quality : 0;
    self->choices.shows_panel = !args->values[OPTION_BARE];
    if (status != WLK_OK || !args->values[OPTION_FOLDER]) {
        return status;
    }
    char trial[VIEWER_TEXT_BYTES];
    (void)snprintf(trial, sizeof trial, "%s/welkin.png", args->values[OPTION_FOLDER]);
    return value_blame(OPTION_FOLDER, wlk_picture_check(trial));
}

static wlk_status light(viewer *self, const char *text) {
    (void)text;
    self->fatal = studio_light(&self->set, self->host);
    if (self->fatal == WLK_OK) {
        viewer_tell(self, "Drawing with %s. H lists the keys.", host_device_name(self->host));
    }
    return self->fatal;
}

static const screen_backend *screen_for(const host *device) {
#ifdef HOST_HAS_OPENGL
    if (host_backend(device) == HOST_OPENGL) {
        return &SCREEN_OPENGL;
    }
#endif
    (void)device;
    return &SCREEN_VULKAN;
}

// The window is opened last, once all input has proved good.
static wlk_status open_viewer(viewer *self) {
    wlk_status status = stage_load_first(self);
    status = status ? status : read_choices(self);
    const char *backend = self->set.device.backend;
    status = status ? status : window_open(backend, self->set.picture.width, self->set.picture.height, &self->window);
    status = status ? status : host_open(backend, window_for_host(self->window), &self->host);
    if (status != WLK_OK) {
        return status;
    }
    screen_atlas atlas = {0};
    self->screen = screen_for(self->host);
    self->panel = panel_create(self->window, &atlas);
    stage_name_window(self);
    viewer_defer(self, "Compiling shaders, which takes a while the first time...", light, "");
    return self->panel ? self->screen->open(self->host, self->window, &atlas, &self->screen_device) : WLK_OUT_OF_MEMORY;
}

static void close_viewer(viewer *self) {
    studio_close(&self->set);
    if (self->screen_device) {
        self->screen->close(self->screen_device);
    }
    panel_destroy(self->panel);
    host_destroy(self->host);
    window_close(self->window);
    wlk_release(NULL, self);
}

static void steer(viewer *self, double seconds) {
    wlk_world *world = self->set.setup.world;
    const pilot_wish wish = viewer_take_wish(self, seconds);
    const bool takes_over = wish.right != 0 || wish.up != 0 || wish.ahead != 0 || wish.turn_deg != 0;
    if (self->pilot.mode == MODE_PATH && takes_over) {
        self->choices.mode = MODE_FLY;
    }
    if (self->choices.mode != self->pilot.mode) {
        pilot_change_mode(&self->pilot, world, self->choices.mode);
        painter_cut(self->set.painter);
    }
    (void)viewer_check(self, pilot_move(&self->pilot, world, self->set.path, &wish, seconds));
}

static void size_picture(viewer *self) {
    const viewer_choices *choices = &self->choices;
    picture_options *picture = &self->set.picture;
    const double rows = choices->resolution > 0 ? ceil(choices->resolution * self->size_px[1])
                                                : governor_rows(&self->governor, self->size_px[1]);
    const bool is_sparing = self->governor.is_sparing && choices->resolution == 0;
    const picture_options before = *picture;
    picture->height = (uint32_t)rows;
    picture->width = (uint32_t)ceil(rows * self->size_px[0] / self->size_px[1]);
    picture->quality = choices->quality || !is_sparing ? choices->quality : WLK_QUALITY_LOW;
    picture->layer = choices->layer;
    picture->ortho_m = self->pilot.ortho_m;
    picture->overlay = choices->shows_grid;
    picture->timed = choices->shows_overlay;
    if (picture->width != before.width || picture->height != before.height || picture->layer != before.layer) {
        painter_cut(self->set.painter);
    }
}

static wlk_status advance(viewer *self, double seconds) {
    const ray aimed = viewer_pointer_ray(self);
    (void)viewer_check(
        self, tools_advance(&self->tools, self->input.is_clicking ? &aimed : NULL, self->set.setup.world, seconds));
    const wlk_status status = studio_focus(&self->set, &self->pilot.pose);
    return status ? status : studio_advance(&self->set, seconds);
}

// It waits for the GPU, which makes the delay behind the mouse as short as it can be, and tells what the frame cost.
static wlk_status paint(viewer *self) {
    const double now_s = host_seconds();
    const double step_s = fmin(now_s - self->painted_s, LONGEST_STEP_S);
    self->frame_s += 0.1 * (fmin(now_s - self->painted_s, 5) - self->frame_s);
    self->painted_s = now_s;
    size_picture(self);
    wlk_status status = advance(self, step_s);
    status = status ? status : host_wait(self->host);
    const double start_s = host_seconds();
    status = status ? status : painter_frame(self->set.painter, &self->pilot.pose, &self->set.picture, NULL);
    status = status ? status : host_wait(self->host);
    self->finished_s = host_seconds();
    self->cost_s = self->finished_s - start_s;
    if (self->choices.resolution == 0) {
        governor_note(&self->governor, self->cost_s, self->size_px[1]);
    }
    const screen_content data = self->choices.layer == WLK_LAYER_DEPTH ? SCREEN_DISTANCE : SCREEN_SHARE;
    self->content = self->choices.layer ? data : SCREEN_COLOR;
    return status;
}

static void do_chore(viewer *self) {
    const chore next = self->chores[0];
    memmove(self->chores, self->chores + 1, --self->chore_count * sizeof(chore));
    (void)viewer_check(self, next.work(self, next.text));
    self->moved_s = self->painted_s = host_seconds();
    self->finished_s = 0;
}

// Where pictures are slow, the panel's frames go on without them for up to as long as one takes.
static bool is_picture_due(const viewer *self, double panel_until_s) {
    const double now_s = host_seconds();
    const bool is_user_busy = window_peek(self->window) || now_s < panel_until_s;
    return self->chore_count == 0 && (!is_user_busy || now_s - self->finished_s >= self->cost_s - SHORTEST_FRAME_S);
}

static wlk_status run_frame(viewer *self, double *panel_until_s) {
    const double now_s = host_seconds();
    const double seconds = fmin(now_s - self->moved_s, LONGEST_STEP_S);
    const bool has_chore = self->chore_count > 0;
    self->moved_s = now_s;
    if (viewer_take_events(self)) {
        *panel_until_s = now_s + PANEL_S;
    }
    screen_frame frame = {.size_px = {self->size_px[0], self->size_px[1]}};
    frame.drawing = panel_frame(self->panel, self, self->size_px, seconds);
    wlk_status status = WLK_OK;
    if (self->set.painter) {
        steer(self, seconds);
        status = is_picture_due(self, *panel_until_s) ? paint(self) : WLK_OK;
    }
    if (status != WLK_OK && status != WLK_DEVICE_ERROR) { // the user may yet move away, or ask for less
        (void)viewer_check(self, status);
        status = WLK_OK;
    }
    frame.content = self->content;
    frame.picture = self->content != SCREEN_ATLAS && host_output(self->host)->handle ? host_output(self->host) : NULL;
    status = status ? status : self->screen->show(self->screen_device, &frame);
    if (status == WLK_OK && has_chore) {
        do_chore(self);
    }
    return status ? status : self->fatal;
}

static wlk_status run_frames(viewer *self) {
    wlk_status status = WLK_OK;
    double panel_until_s = 0;
    self->moved_s = self->painted_s = host_seconds();
    bool has_work = true; // which closing the window must not lose
    while (status == WLK_OK && (has_work || !window_is_closing(self->window))) {
        const double wait_s = has_work ? 0 : self->moved_s + SHORTEST_FRAME_S - host_seconds();
        window_poll(self->size_px[0] > 0 ? wait_s : IDLE_S);
        window_size(self->window, self->size_px);
        if (self->size_px[0] > 0) {
            stage_watch(self);
            status = run_frame(self, &panel_until_s);
        }
        has_work = self->size_px[0] > 0 && (self->chore_count > 0 || window_peek(self->window));
    }
    return status;
}

static wlk_status save_at_the_end(viewer *self) {
    tools_pause(&self->tools, self->set.setup.world);
    const wlk_status status =
        self->set.painter && self->set.device.simulates ? studio_await_kernels(&self->set) : WLK_OK;
    return status ? status : world_setup_save(&self->args, &self->set.setup);
}

wlk_status viewer_run(const arguments *args) {
    viewer *self = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    self->args = *args;
    wlk_status status = open_viewer(self);
    status = status ? status : run_frames(self);
    if (self->screen_device && args->values[OPTION_SAVE]) {
        if (status != WLK_OK) {
            console_error(wlk_error_message());
        }
        const wlk_status saved = save_at_the_end(self);
        status = status && !saved ? wlk_fail(status, "the world is saved, after that failure") : saved;
    }
    close_viewer(self);
    return status;
}
