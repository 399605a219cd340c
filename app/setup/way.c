#include "setup/way.h"

#include <math.h>

// Not hypot(), whose last bit differs between C libraries.
static double length_of(double east, double south) {
    return sqrt(east * east + south * south);
}

// The mean of the directions of the legs that meet at a point.
static double bearing(const wlk_placed_track *track, uint32_t point, int axis) {
    double sum = 0;
    int legs = 0;
    for (uint32_t to = point > 0 ? point : 1; to <= point + 1 && to < track->point_count; to++, legs++) {
        const double *start = track->points[to - 1];
        const double *end = track->points[to];
        sum += (end[axis] - start[axis]) / length_of(end[0] - start[0], end[1] - start[1]);
    }
    return sum / legs;
}

// Each leg is a Hermite curve. `along` counts legs.
static way_place curve_at(const wlk_placed_track *track, double along) {
    const uint32_t leg = (uint32_t)fmin(along, track->point_count - 2);
    const double t = along - leg;
    const double *start = track->points[leg];
    const double *end = track->points[leg + 1];
    const double leg_m = length_of(end[0] - start[0], end[1] - start[1]);
    double place[2];
    double pace[2];
    for (int axis = 0; axis < 2; axis++) {
        const double run = end[axis] - start[axis];
        const double first = leg_m * bearing(track, leg, axis);
        const double last = leg_m * bearing(track, leg + 1, axis);
        const double square = 3 * run - 2 * first - last;
        const double cube = first + last - 2 * run;
        place[axis] = start[axis] + t * (first + t * (square + t * cube));
        pace[axis] = first + t * (2 * square + 3 * t * cube) + 1e-6 * run; // not 0 where the way turns back
    }
    const double speed = length_of(pace[0], pace[1]);
    return (way_place){place[0], place[1], speed > 0 ? pace[0] / speed : 1, speed > 0 ? pace[1] / speed : 0};
}

void way_measure(way *self, const wlk_placed_track *track) {
    self->track = track;
    self->length_m = self->gone_m[0] = 0;
    way_place last = curve_at(track, 0);
    for (uint32_t i = 1; i <= (track->point_count - 1) * WAY_PIECES; i++) {
        const way_place next = curve_at(track, (double)i / WAY_PIECES);
        self->length_m = self->gone_m[i] = self->length_m + length_of(next.x - last.x, next.z - last.z);
        last = next;
    }
}

way_place way_at(const way *self, double gone_m) {
    const double within_m = fmin(fmax(gone_m, 0), self->length_m);
    uint32_t first = 0;
    for (uint32_t end = (self->track->point_count - 1) * WAY_PIECES; end - first > 1;) {
        const uint32_t middle = (first + end) / 2;
        *(self->gone_m[middle] <= within_m ? &first : &end) = middle;
    }
    const double piece_m = self->gone_m[first + 1] - self->gone_m[first];
    const double share = piece_m > 0 ? (within_m - self->gone_m[first]) / piece_m : 0;
    way_place found = curve_at(self->track, (first + share) / WAY_PIECES);
    found.x += found.east * (gone_m - within_m);
    found.z += found.south * (gone_m - within_m);
    return found;
}
