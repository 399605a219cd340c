#include "props/movers.h"

#include "picture/angle.h"
#include <math.h>
#include <welkin/water.h>

#define GRAVITY_MS2 9.80665
#define GATHERING_S 2.0 // in which a contact gains its speed and its bob
#define SINKING_MS 0.8  // a pebble's terminal speed
#define BRAKING_S 0.04  // in which it slows to that

typedef struct stance {
    wlk_point middle;
    double heading_deg;
} stance;

// The seconds at full speed that would take it as far as it has come.
static double seconds_gone(const wlk_placed_contact *given, double time_s) {
    const double since_s = fmax(time_s - given->start_s, 0);
    return since_s < GATHERING_S ? 0.5 * since_s * since_s / GATHERING_S : since_s - 0.5 * GATHERING_S;
}

// Of its middle above the water, as it falls, sinks and comes to lie on the bed.
static double dropped_m(const wlk_placed_contact *given, double since_s, double depth_m) {
    const double top_m = given->position[1] + given->drop_m;
    const double falling_s = fmin(since_s, sqrt(2 * fmax(top_m + given->radii[1], 0) / GRAVITY_MS2));
    const double sinking_s = since_s - falling_s;
    const double braked_m = (GRAVITY_MS2 * falling_s - SINKING_MS) * BRAKING_S * (1 - exp(-sinking_s / BRAKING_S));
    return fmax(top_m - 0.5 * GRAVITY_MS2 * falling_s * falling_s - braked_m - SINKING_MS * sinking_s, given->radii[1] - depth_m);
}

static wlk_status stance_at(const wlk_placed_contact *given, const wlk_world *world, double time_s, stance *found) {
    const double gone_s = seconds_gone(given, time_s) - seconds_gone(given, 0);
    const double half_turn = 0.5 * given->turn_deg_s * DEGREE * gone_s;
    const double chord_m = hypot(given->velocity_ms[0], given->velocity_ms[1]) * gone_s * (half_turn != 0 ? sin(half_turn) / half_turn : 1);
    const double bearing = given->heading_deg * DEGREE + half_turn;
    *found = (stance){{given->position[0] + chord_m * sin(bearing), 0, given->position[2] - chord_m * cos(bearing)},
                      given->heading_deg + given->turn_deg_s * gone_s};
    wlk_water water = {.size = sizeof water};
    const wlk_status status = wlk_water_at(world, found->middle.x, found->middle.z, &water);
    const double since_s = fmax(time_s - given->start_s, 0);
    const double bob_m = given->bob_m * fmin(since_s / GATHERING_S, 1) * sin(2 * PI * since_s / given->bob_s);
    found->middle.y = water.surface_m + bob_m + (given->drop_m > 0 ? dropped_m(given, since_s, (double)water.depth_m) : given->position[1]);
    return status;
}

wlk_status mover_move(mover *self, wlk_world *world, double time_s) {
    stance now;
    const wlk_status status = stance_at(&self->given, world, time_s, &now);
    if (status != WLK_OK) {
        return status;
    }
    const double *radii = self->given.radii;
    const wlk_contact contact = {sizeof contact, {(float)radii[0], (float)radii[1], (float)radii[2]},
                                 wlk_pose_turned(now.middle, now.heading_deg, 0, 0)};
    return self->id ? wlk_contact_move(world, self->id, &contact.pose) : wlk_contact_add(world, &contact, &self->id);
}

wlk_status mover_matrix(const mover *self, const wlk_world *world, double time_s, wlk_point origin, float matrix[16]) {
    stance now;
    wlk_waves waves = {.size = sizeof waves};
    wlk_status status = stance_at(&self->given, world, time_s, &now);
    if (status == WLK_OK && self->given.kind == WLK_CONTACT_FLOAT) {
        status = wlk_waves_at(world, now.middle.x, now.middle.z, &waves);
    }
    // The tilt is taken as slight.
    const float shown = self->given.drop_m > 0 && time_s < self->given.start_s ? 0 : 1;
    const float cosine = shown * (float)cos(now.heading_deg * DEGREE);
    const float sine = shown * (float)sin(now.heading_deg * DEGREE);
    const float columns[4][4] = {
        {cosine, cosine * waves.slope[0] + sine * waves.slope[1], sine, 0},
        {-waves.slope[0], shown, -waves.slope[1], 0},
        {-sine, cosine * waves.slope[1] - sine * waves.slope[0], cosine, 0},
        {(float)(now.middle.x - origin.x), (float)(now.middle.y - origin.y) + waves.height_m, (float)(now.middle.z - origin.z), 1},
    };
    for (int i = 0; i < 16; i++) {
        matrix[i] = columns[i / 4][i % 4];
    }
    return status;
}
