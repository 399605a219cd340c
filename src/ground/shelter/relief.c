#include "ground/shelter/relief.h"

aligned_box wlk_relief_bounds(const blocker_relief *relief) {
    const double voxel_m = (double)relief->voxel_m;
    return (aligned_box){{0, 0, 0}, {relief->width * voxel_m, relief->height * voxel_m, relief->depth * voxel_m}};
}

// Of the stretch of a line from `first` to `last`, which lies over one column.
static double span_hit(column_span span, const shelter_line *line, double voxel_m, double first, double last) {
    const double at_low = ((double)span.low * voxel_m - line->from[1]) * line->per_way[1];
    const double at_high = ((double)span.high * voxel_m - line->from[1]) * line->per_way[1];
    const double enters = wlk_max(first, wlk_min(at_low, at_high));
    return span.low <= span.high && enters <= wlk_min(last, wlk_max(at_low, at_high)) ? enters : NO_HIT;
}

// Amanatides and Woo (1987), over the level axes.
double wlk_relief_hit(const blocker_relief *relief, shelter_line line) {
    const aligned_box bounds = wlk_relief_bounds(relief);
    const double voxel_m = (double)relief->voxel_m;
    double share = wlk_line_enters(&line, &bounds);
    if (share > 1) {
        return NO_HIT;
    }
    const double out_y = line.per_way[1] > 0 ? bounds.high[1] : 0;
    const double end = wlk_min(line.end, (out_y - line.from[1]) * line.per_way[1]);
    const int32_t counts[2] = {(int32_t)relief->width, (int32_t)relief->depth};
    int32_t cell[2];
    for (size_t i = 0; i < 2; i++) {
        cell[i] = (int32_t)wlk_clamp((line.from[2 * i] + share * line.way[2 * i]) / voxel_m, 0, counts[i] - 1);
    }
    while (share <= end && cell[0] >= 0 && cell[0] < counts[0] && cell[1] >= 0 && cell[1] < counts[1]) {
        double leaves[2];
        for (size_t i = 0; i < 2; i++) {
            const double side_m = (cell[i] + (line.per_way[2 * i] > 0)) * voxel_m;
            leaves[i] = line.way[2 * i] == 0 ? NO_HIT : (side_m - line.from[2 * i]) * line.per_way[2 * i];
        }
        const size_t axis = leaves[1] < leaves[0];
        const double next = wlk_max(share, leaves[axis]);
        const double hit =
            span_hit(relief->spans[cell[1] * counts[0] + cell[0]], &line, voxel_m, share, wlk_min(next, end));
        if (hit <= 1) {
            return hit;
        }
        share = next;
        cell[axis] += line.per_way[2 * axis] > 0 ? 1 : -1;
    }
    return NO_HIT;
}
