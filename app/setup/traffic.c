#include "setup/traffic.h"

#include "picture/angle.h"
#include "setup/way.h"
#include <math.h>

#define LONGEST_ROLL_M 0.25 // in one move, so that bends are round

typedef struct traveller {
    wlk_placed_track given;
    way line;
    double gone_m;  // by a vehicle's rear axle
    uint32_t steps; // that a walker has taken
    bool has_ended;
    wlk_imprint_id wheels[2 * WLK_MOST_AXLES]; // 0 before they first press
} traveller;

struct traffic {
    double time_s;
    uint32_t count;
    traveller all[];
};

static wlk_imprint imprint_of(const wlk_placed_track *given, double x, double z, double heading_deg) {
    return (wlk_imprint){sizeof(wlk_imprint),
                         given->sole,
                         {(float)given->half_extents[0], (float)given->half_extents[1]},
                         {{x, (double)NAN, z}, (float)heading_deg, (float)given->load_n}};
}

static double heading_of(way_place place) {
    return atan2(place.east, -place.south) / DEGREE;
}

static wlk_status print(traveller *self, wlk_world *world) {
    const wlk_placed_track *given = &self->given;
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < given->point_count && status == WLK_OK; i++) {
        const wlk_imprint sole = imprint_of(given, given->points[i][0], given->points[i][1], given->heading_deg);
        status = wlk_imprint_stamp(world, &sole);
    }
    self->has_ended = true;
    return status;
}

// From -1 to 1: no two steps are alike.
static double waver(const traveller *self, uint32_t respect) {
    uint32_t hash = (self->steps * 4 + respect + 1) * 0x9e3779b9U + (uint32_t)(self->line.length_m * 100);
    hash = (hash ^ hash >> 15) * 0x85ebca6bU;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
    return (hash >> 8) * 0x1p-23 - 1;
}

static wlk_status walk(traveller *self, wlk_world *world, double reach_m) {
    const wlk_placed_track *given = &self->given;
    wlk_status status = WLK_OK;
    for (; self->steps * given->step_m <= fmin(reach_m, self->line.length_m) && status == WLK_OK; self->steps++) {
        const way_place at = way_at(&self->line, (self->steps + 0.06 * waver(self, 0)) * given->step_m);
        const double side = self->steps % 2 ? 1 : -1;
        const double right_m = given->gauge_m * (0.5 * side + 0.1 * waver(self, 1));
        wlk_imprint sole = imprint_of(given, at.x - right_m * at.south, at.z + right_m * at.east,
                                      heading_of(at) + side * given->splay_deg + 3 * waver(self, 2));
        sole.pose.load_n *= (float)(0.9 + 0.1 * waver(self, 3));
        status = wlk_imprint_stamp(world, &sole);
    }
    self->has_ended = reach_m >= self->line.length_m;
    return status;
}

// The rear axle follows the line, and those ahead of it swing wide in a bend, as steered wheels do.
static wlk_status place_wheels(traveller *self, wlk_world *world) {
    const wlk_placed_track *given = &self->given;
    const way_place rear = way_at(&self->line, self->gone_m);
    const way_place next = way_at(&self->line, self->gone_m + LONGEST_ROLL_M);
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < 2 * given->axles && status == WLK_OK; i += given->gauge_m > 0 ? 1 : 2) {
        const uint32_t axle = given->axles - 1 - i / 2;
        const double ahead_m = axle > 0 ? given->wheelbase_m * axle / (given->axles - 1) : 0;
        const double right_m = given->gauge_m * (i % 2 ? 0.5 : -0.5);
        const way_place steered = {.east = rear.east + (next.east - rear.east) * ahead_m / LONGEST_ROLL_M,
                                   .south = rear.south + (next.south - rear.south) * ahead_m / LONGEST_ROLL_M};
        const wlk_imprint wheel = imprint_of(given, rear.x + ahead_m * rear.east - right_m * rear.south,
                                             rear.z + ahead_m * rear.south + right_m * rear.east, heading_of(steered));
        status = self->wheels[i] ? wlk_imprint_move(world, self->wheels[i], &wheel.pose)
                                 : wlk_imprint_add(world, &wheel, &self->wheels[i]);
    }
    return status;
}

static wlk_status drive(traveller *self, wlk_world *world, double reach_m) {
    wlk_status status = self->wheels[0] ? WLK_OK : place_wheels(self, world);
    while (self->gone_m < fmin(reach_m, self->line.length_m) && status == WLK_OK) {
        self->gone_m = fmin(self->gone_m + LONGEST_ROLL_M, fmin(reach_m, self->line.length_m));
        status = place_wheels(self, world);
    }
    self->has_ended = reach_m >= self->line.length_m;
    for (uint32_t i = 0; i < 2 * self->given.axles && self->has_ended && status == WLK_OK; i++) {
        status = self->wheels[i] ? wlk_imprint_remove(world, self->wheels[i]) : WLK_OK;
    }
    return status;
}

// One with no start has gone all the way before time 0.
static wlk_status travel(traveller *self, wlk_world *world, double time_s) {
    const wlk_placed_track *given = &self->given;
    if (self->has_ended || time_s < given->start_s) {
        return WLK_OK;
    }
    if (given->kind == WLK_TRACK_PRINT) {
        return print(self, world);
    }
    const double reach_m = isnan(given->start_s) ? HUGE_VAL : given->speed_ms * (time_s - given->start_s);
    return given->kind == WLK_TRACK_WALKER ? walk(self, world, reach_m) : drive(self, world, reach_m);
}

wlk_status traffic_advance(traffic *self, wlk_world *world, double seconds) {
    if (!self) {
        return WLK_OK;
    }
    self->time_s += seconds;
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < self->count && status == WLK_OK; i++) {
        status = travel(&self->all[i], world, self->time_s);
    }
    return status;
}

double traffic_rest_s(const traffic *self) {
    double rest_s = HUGE_VAL;
    for (uint32_t i = 0; self && i < self->count; i++) {
        rest_s = self->all[i].has_ended ? rest_s : fmin(rest_s, fmax(self->all[i].given.start_s - self->time_s, 0));
    }
    return rest_s;
}

wlk_status traffic_start(const wlk_scene *scene, wlk_world *world, traffic **result) {
    const uint32_t count = wlk_scene_count(scene, WLK_SCENE_TRACKS);
    traffic *self = *result = count > 0 ? wlk_allocate(NULL, 1, sizeof *self + count * sizeof(traveller)) : NULL;
    if (!self) {
        return count > 0 ? WLK_OUT_OF_MEMORY : WLK_OK;
    }
    wlk_status status = WLK_OK;
    for (; self->count < count && status == WLK_OK; self->count++) {
        traveller *each = &self->all[self->count];
        each->given.size = sizeof each->given;
        status = wlk_scene_track(scene, self->count, &each->given);
        if (status == WLK_OK && each->given.kind != WLK_TRACK_PRINT) {
            way_measure(&each->line, &each->given);
        }
    }
    return status ? status : traffic_advance(self, world, 0);
}

void traffic_destroy(traffic *self) {
    wlk_release(NULL, self);
}
