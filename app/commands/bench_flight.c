#include "commands/bench_flight.h"

#include "cli/values.h"
#include "picture/angle.h"
#include <math.h>

#define FRAME_S (1.0 / 60)
#define DEFAULT_SPEED_MS 60.0
#define FASTEST_MS 1000.0
#define TURN_DEG_S 6.0

wlk_status flight_open(const arguments *args, flight *self) {
    static const picture_options defaults = {.width = 1920, .height = 1080};
    *self = (flight){.speed_ms = DEFAULT_SPEED_MS, .advance_s = FRAME_S};
    uint32_t views = 1;
    wlk_status status = value_whole(args, OPTION_VIEWS, 1, PICTURE_MOST_VIEWS, &views);
    status = status ? status : value_number(args, OPTION_SPEED, 0, FASTEST_MS, &self->speed_ms);
    status = status ? status : studio_open(args, &defaults, &self->set);
    self->set.picture.extra_views = views - 1;
    self->set.picture.shader_inputs = args->values[OPTION_SHADER_INPUTS] != NULL;
    self->set.picture.pixels = self->set.picture.layer ? WLK_PIXELS_LINEAR32F : WLK_PIXELS_SRGB8;
    return status ? status : camera_path_pose(self->set.path, 0, &self->pose);
}

wlk_status flight_frame(flight *self, void *pixels) {
    picture_pose *pose = &self->pose;
    pose->heading_deg = fmod(pose->heading_deg + TURN_DEG_S * FRAME_S, 360);
    pose->eye.x += self->speed_ms * FRAME_S * sin(pose->heading_deg * DEGREE);
    pose->eye.z -= self->speed_ms * FRAME_S * cos(pose->heading_deg * DEGREE);
    wlk_status status = camera_path_clear_ground(self->set.path, &pose->eye);
    status = status ? status : studio_focus(&self->set, pose);
    if (status == WLK_OK) {
        status = studio_advance(&self->set, self->advance_s);
    }
    return status ? status : painter_frame(self->set.painter, pose, &self->set.picture, pixels);
}
