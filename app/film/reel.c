#include "film/reel.h"

#include <pthread.h>

#define MOST_WRITERS 8         // a PNG takes several times as long to pack as a GPU does to draw it
#define MOST_WAITING_BYTES 5e8 // of pixels
#define MESSAGE_BYTES 1024

typedef struct slot {
    reel *owner;
    void *pixels;
    uint32_t frame;
    bool is_busy;
    pthread_t writer;
    wlk_status status;
    char message[MESSAGE_BYTES]; // the library keeps one for each thread
} slot;

struct reel {
    const pattern *name;
    wlk_pixels pixels;
    video_shape shape;
    bool is_video;
    video movie;
    uint32_t added, slot_count;
    slot slots[MOST_WRITERS + 1]; // a ring, in which all but the canvas may be busy
};

static uint32_t count_slots(const reel *self, size_t frame_bytes) {
    uint32_t writers = self->is_video ? 1 : MOST_WRITERS; // a video takes its frames in order
    while (writers > 0 && (writers >= self->shape.frames || (double)frame_bytes * writers > MOST_WAITING_BYTES)) {
        writers--;
    }
    return writers + 1;
}

wlk_status reel_create(const pattern *name, wlk_pixels pixels, const video_shape *shape, reel **result) {
    reel *self = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    *self = (reel){.name = name, .pixels = pixels, .shape = *shape, .is_video = video_is_named(name->text)};
    const size_t frame_bytes =
        (size_t)shape->width * shape->height * 4 * (pixels == WLK_PIXELS_SRGB8 ? 1 : sizeof(float));
    self->slot_count = count_slots(self, frame_bytes);
    for (uint32_t i = 0; i < self->slot_count; i++) {
        self->slots[i] = (slot){.owner = self, .pixels = wlk_allocate(NULL, 1, frame_bytes)};
        if (!self->slots[i].pixels) {
            reel_destroy(self);
            return WLK_OUT_OF_MEMORY;
        }
    }
    *result = self;
    return WLK_OK;
}

void reel_destroy(reel *self) {
    for (uint32_t i = 0; self && i < self->slot_count; i++) {
        wlk_release(NULL, self->slots[i].pixels);
    }
    wlk_release(NULL, self);
}

static slot *slot_after(reel *self, uint32_t steps) {
    return &self->slots[(self->added + steps) % self->slot_count];
}

void *reel_canvas(reel *self) {
    return slot_after(self, 0)->pixels;
}

static void *write_slot(void *argument) {
    slot *job = argument;
    reel *self = job->owner;
    if (self->is_video) {
        job->status = video_add(&self->movie, job->pixels);
    } else {
        char path[PATTERN_PATH_BYTES];
        pattern_path(self->name, job->frame, path);
        const wlk_picture picture = {sizeof picture, self->pixels, self->shape.width, self->shape.height, job->pixels};
        job->status = wlk_picture_write(path, &picture, NULL);
    }
    (void)snprintf(job->message, sizeof job->message, "%s", job->status ? wlk_error_message() : "");
    return NULL;
}

// Passes on an earlier failure in place of the slot's own.
static wlk_status await_slot(slot *job, wlk_status status) {
    if (job->is_busy) {
        (void)pthread_join(job->writer, NULL);
        job->is_busy = false;
    }
    return status || !job->status ? status : wlk_fail(job->status, "%s", job->message);
}

wlk_status reel_add(reel *self, uint32_t frame) {
    wlk_status status = await_slot(slot_after(self, 1), WLK_OK);
    if (status == WLK_OK && self->is_video && self->added == 0) {
        status = video_open(&self->movie, self->name->text, &self->shape);
    }
    if (status != WLK_OK) {
        return status;
    }
    slot *job = slot_after(self, 0);
    self->added++;
    job->frame = frame;
    job->is_busy = self->slot_count > 1 && pthread_create(&job->writer, NULL, write_slot, job) == 0;
    if (job->is_busy) {
        return WLK_OK;
    }
    (void)write_slot(job);
    return await_slot(job, WLK_OK);
}

wlk_status reel_finish(reel *self, wlk_status status) {
    for (uint32_t i = 0; i < self->slot_count; i++) {
        status = await_slot(slot_after(self, i), status);
    }
    char message[MESSAGE_BYTES];
    (void)snprintf(message, sizeof message, "%s", wlk_error_message());
    const wlk_status closed = video_close(&self->movie);
    return status ? wlk_fail(status, "%s", message) : closed;
}
