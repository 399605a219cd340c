#include "props/movers.h"

#include "picture/angle.h"
#include <math.h>
#include <welkin/water.h>

#define GRAVITY_MS2 9.80665
#define SMALLEST_M 0.002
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
    return fmax(top_m - 0.5 * GRAVITY_MS2 * falling_s * falling_s - braked_m - SINKING_MS * sinking_s,
                given->radii[1] - depth_m);
}

static wlk_status stance_at(const wlk_placed_contact *given, const wlk_world *world, double time_s, stance *found) {
    const double gone_s = seconds_gone(given, time_s) - seconds_gone(given, 0);
    const double half_turn = 0.5 * given->turn_deg_s * DEGREE * gone_s;
    const double chord_m = hypot(given->velocity_ms[0], given->velocity_ms[1]) * gone_s *
                           (half_turn != 0 ? sin(half_turn) / half_turn : 1);
    const double bearing = given->heading_deg * DEGREE + half_turn;
    *found = (stance){{given->position[0] + chord_m * sin(bearing), 0, given->position[2] - chord_m * cos(bearing)},
                      given->heading_deg + given->turn_deg_s * gone_s};
    wlk_water water = {.size = sizeof water};
    const wlk_status status = wlk_water_at(world, found->middle.x, found->middle.z, &water);
    const double since_s = fmax(time_s - given->start_s, 0);
    const double bob_m = given->bob_m * fmin(since_s / GATHERING_S, 1) * sin(2 * PI * since_s / given->bob_s);
    found->middle.y = water.surface_m + bob_m +
                      (given->drop_m > 0 ? dropped_m(given, since_s, (double)water.depth_m) : given->position[1]);
    return status;
}

// `offset_m` is to its right, up and ahead.
static wlk_status move_part(wlk_world *world, wlk_contact_id *id, const stance *now, const double offset_m[3],
                            const double radii[3]) {
    const double cosine = cos(now->heading_deg * DEGREE);
    const double sine = sin(now->heading_deg * DEGREE);
    const wlk_point middle = {now->middle.x + offset_m[0] * cosine + offset_m[2] * sine, now->middle.y + offset_m[1],
                              now->middle.z + offset_m[0] * sine - offset_m[2] * cosine};
    const wlk_contact contact = {
        sizeof contact,
        {(float)fmax(radii[0], SMALLEST_M), (float)fmax(radii[1], SMALLEST_M), (float)fmax(radii[2], SMALLEST_M)},
        wlk_pose_turned(middle, now->heading_deg, 0, 0)};
    return *id ? wlk_contact_move(world, *id, &contact.pose) : wlk_contact_add(world, &contact, id);
}

// A round hull makes a smooth wake. The bow's wave comes of a sharp stem, and the white water of a screw that thrashes
// by fits and starts.
static wlk_status move_stem_and_screw(mover *self, wlk_world *world, const stance *now, double time_s) {
    const wlk_placed_contact *given = &self->given;
    const double beam_m = given->radii[0];
    const double way_m = hypot(given->velocity_ms[0], given->velocity_ms[1]) * seconds_gone(given, time_s);
    const double turns = way_m / beam_m;
    const double stem_m[2][3] = {{0, 0, 0.85 * given->radii[2]},
                                 {0.2 * beam_m, 0.5 * given->radii[1], 0.2 * given->radii[2]}};
    const double screw_m[2][3] = {{0.1 * beam_m * (sin(3.1 * turns) + sin(7.3 * turns)),
                                   0.075 * beam_m * (sin(5.3 * turns) + sin(8.9 * turns)), -1.05 * given->radii[2]},
                                  {0.3 * beam_m, 0.17 * beam_m, 0.22 * beam_m}};
    const wlk_status status = move_part(world, &self->ids[1], now, stem_m[0], stem_m[1]);
    return status ? status : move_part(world, &self->ids[2], now, screw_m[0], screw_m[1]);
}

wlk_status mover_move(mover *self, wlk_world *world, double time_s) {
    stance now;
    wlk_status status = stance_at(&self->given, world, time_s, &now);
    status = status ? status : move_part(world, &self->ids[0], &now, (const double[3]){0}, self->given.radii);
    return status || self->given.kind != WLK_CONTACT_BOAT ? status : move_stem_and_screw(self, world, &now, time_s);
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
        {(float)(now.middle.x - origin.x), (float)(now.middle.y - origin.y) + waves.height_m,
         (float)(now.middle.z - origin.z), 1},
    };
    for (int i = 0; i < 16; i++) {
        matrix[i] = columns[i / 4][i % 4];
    }
    return status;
}
