#include "picture/path.h"

#include <math.h>
#include <welkin/air.h>
#include <welkin/terrain.h>

#define CLEARANCE_M 2.0

typedef enum channel {
    EAST,
    UP,
    SOUTH,
    HEADING,
    PITCH,
    FOV,
    CHANNELS
} channel;

typedef struct knot {
    double time_s;
    double values[CHANNELS];
} knot;

struct camera_path {
    const wlk_world *world;
    double clearance_m;
    uint32_t count;
    knot knots[];
};

// An eye stands on the snow.
static wlk_status footing_height(const wlk_world *world, double x, double z, double *height_m) {
    wlk_surface lying = {.size = sizeof lying};
    wlk_status status = wlk_ground_height_at(world, x, z, height_m);
    status = status ? status : wlk_surface_at(world, x, z, &lying);
    *height_m += (double)lying.snow_depth_m;
    return status;
}

wlk_status camera_path_create(const wlk_world *world, const wlk_keyframe *keyframes, uint32_t count,
                              camera_path **result) {
    camera_path *path = wlk_allocate(NULL, 1, sizeof *path + count * sizeof(knot));
    if (!path) {
        return WLK_OUT_OF_MEMORY;
    }
    *path = (camera_path){.world = world, .clearance_m = CLEARANCE_M, .count = count};
    double heading_deg = keyframes[0].heading_deg;
    for (uint32_t i = 0; i < count; i++) {
        const wlk_keyframe *key = &keyframes[i];
        double ground_m = 0;
        wlk_status status = footing_height(world, key->eye[0], key->eye[2], &ground_m);
        if (status != WLK_OK) {
            camera_path_destroy(path);
            return status;
        }
        heading_deg += remainder(key->heading_deg - heading_deg, 360); // the short way round
        path->knots[i] = (knot){
            key->time_s, {key->eye[0], ground_m + key->eye[1], key->eye[2], heading_deg, key->pitch_deg, key->fov_deg}};
        path->clearance_m = fmin(path->clearance_m, key->eye[1]);
    }
    *result = path;
    return WLK_OK;
}

void camera_path_destroy(camera_path *path) {
    wlk_release(NULL, path);
}

static double secant(const knot *from, channel which) {
    return (from[1].values[which] - from->values[which]) / (from[1].time_s - from->time_s);
}

// A weighted harmonic mean of the secants on either side, which never overshoots a keyframe (Fritsch and Butland 1984).
static double slope(const camera_path *path, uint32_t index, channel which) {
    const knot *here = &path->knots[index];
    if (index == 0 && here->time_s > 0) {
        return 0; // the camera has stood still until now, and sets off with no jolt
    }
    if (index == 0 || index + 1 == path->count) {
        return secant(index == 0 ? here : here - 1, which);
    }
    double before = secant(here - 1, which);
    double after = secant(here, which);
    if (before * after <= 0) {
        return 0;
    }
    double share_after = (here[1].time_s - here->time_s) / (here[1].time_s - here[-1].time_s);
    double weight_before = (1 + share_after) / 3;
    return 1 / (weight_before / before + (1 - weight_before) / after);
}

// The cubic Hermite curve from knot `index` to the next.
static double interpolate(const camera_path *path, uint32_t index, channel which, double time_s) {
    const knot *from = &path->knots[index];
    if (index + 1 == path->count || time_s <= from->time_s) {
        return from->values[which];
    }
    double elapsed_s = time_s - from->time_s;
    double t = elapsed_s / (from[1].time_s - from->time_s);
    double mean = secant(from, which);
    double bend = (1 - t) * (slope(path, index, which) - mean) - t * (slope(path, index + 1, which) - mean);
    return from->values[which] + elapsed_s * (mean + (1 - t) * bend);
}

wlk_status camera_path_pose(const camera_path *path, double time_s, picture_pose *pose) {
    uint32_t index = 0;
    while (index + 1 < path->count && path->knots[index + 1].time_s <= time_s) {
        index++;
    }
    double values[CHANNELS];
    for (channel which = EAST; which < CHANNELS; which++) {
        values[which] = interpolate(path, index, which, time_s);
    }
    *pose = (picture_pose){{values[EAST], values[UP], values[SOUTH]}, values[HEADING], values[PITCH], values[FOV]};
    return camera_path_clear_ground(path, &pose->eye);
}

wlk_status camera_path_clear_ground(const camera_path *path, wlk_point *eye) {
    double ground_m = 0;
    wlk_status status = footing_height(path->world, eye->x, eye->z, &ground_m);
    if (status == WLK_OK) {
        eye->y = fmax(eye->y, ground_m + path->clearance_m);
    }
    return status;
}
