#include "ground/shelter/blocker.h"
#include "base/things.h"

#include <string.h>

#define FARTHEST_M 1e8
#define LONGEST_ROTATION 1e6f

wlk_status wlk_pose_check_of(const wlk_pose *pose, const char *thing) {
    const wlk_point at = pose->position;
    if (!(fabs(at.x) <= FARTHEST_M && fabs(at.y) <= FARTHEST_M && fabs(at.z) <= FARTHEST_M)) {
        return wlk_fail(WLK_INVALID, "a %s's position is (%g, %g, %g): keep within %g m of the origin", thing, at.x,
                        at.y, at.z, FARTHEST_M);
    }
    for (int i = 0; i < 4; i++) {
        if (!(fabsf(pose->rotation[i]) <= LONGEST_ROTATION)) {
            return wlk_fail(WLK_INVALID, "a %s's rotation holds %g: give a unit quaternion", thing,
                            (double)pose->rotation[i]);
        }
    }
    return WLK_OK;
}

wlk_status wlk_pose_check(const wlk_pose *pose) {
    return wlk_pose_check_of(pose, "blocker");
}

void wlk_pose_transfer(wlk_archive *archive, wlk_pose *pose) {
    wlk_archive_point(archive, &pose->position);
    wlk_archive_floats(archive, pose->rotation, 4);
}

wlk_pose wlk_pose_turned(wlk_point position, double heading_deg, double pitch_deg, double roll_deg) {
    const double halves[3] = {wlk_radians(pitch_deg) / 2, wlk_radians(-heading_deg) / 2, wlk_radians(-roll_deg) / 2};
    double s[3];
    double c[3];
    for (int i = 0; i < 3; i++) {
        s[i] = wlk_sin(halves[i]);
        c[i] = wlk_cos(halves[i]);
    }
    return (wlk_pose){
        position,
        {(float)(c[1] * s[0] * c[2] + s[1] * c[0] * s[2]), (float)(s[1] * c[0] * c[2] - c[1] * s[0] * s[2]),
         (float)(c[1] * c[0] * s[2] - s[1] * s[0] * c[2]), (float)(c[1] * c[0] * c[2] + s[1] * s[0] * s[2])}};
}

wlk_status wlk_half_extents_check(const float half_extents_m[3]) {
    for (int i = 0; i < 3; i++) {
        if (!(half_extents_m[i] > 0 && half_extents_m[i] <= LARGEST_BLOCKER_M)) {
            return wlk_fail(WLK_INVALID, "a blocker's half_extents_m hold %g: give over 0, and up to %g",
                            (double)half_extents_m[i], (double)LARGEST_BLOCKER_M);
        }
    }
    return WLK_OK;
}

void wlk_pose_axes(const wlk_pose *pose, double rotation[4], double axes[3][3]) {
    double square = 0;
    for (int i = 0; i < 4; i++) {
        square += (double)pose->rotation[i] * (double)pose->rotation[i];
    }
    for (int i = 0; i < 4; i++) {
        rotation[i] = square > 0 ? (double)pose->rotation[i] / sqrt(square) : (double)(i == 3);
    }
    const double x = rotation[0];
    const double y = rotation[1];
    const double z = rotation[2];
    const double w = rotation[3];
    const double turned[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                                 {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                                 {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    memcpy(axes, turned, sizeof turned);
}

static aligned_box own_bounds(const placed_blocker *blocker) {
    if (blocker->relief.spans) {
        return wlk_relief_bounds(&blocker->relief);
    }
    const float *half = blocker->half_extents_m;
    return blocker->mesh.rows ? wlk_mesh_bounds(&blocker->mesh)
                              : (aligned_box){{-(double)half[0], -(double)half[1], -(double)half[2]},
                                              {(double)half[0], (double)half[1], (double)half[2]}};
}

aligned_box wlk_blocker_bounds_of(const placed_blocker *blocker, const aligned_box *own) {
    const wlk_point at = blocker->pose.position;
    aligned_box bounds = {{at.x, at.y, at.z}, {at.x, at.y, at.z}};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            const double one_end = blocker->axes[axis][i] * own->low[axis];
            const double other_end = blocker->axes[axis][i] * own->high[axis];
            bounds.low[i] += wlk_min(one_end, other_end);
            bounds.high[i] += wlk_max(one_end, other_end);
        }
    }
    return bounds;
}

void wlk_blocker_place(placed_blocker *blocker, const wlk_pose *pose) {
    blocker->pose = *pose;
    wlk_pose_axes(pose, blocker->rotation, blocker->axes);
    const aligned_box own = own_bounds(blocker);
    blocker->bounds = wlk_blocker_bounds_of(blocker, &own);
}

double wlk_blocker_hit(const placed_blocker *blocker, const shelter_line *line) {
    const wlk_point at = blocker->pose.position;
    const double from[3] = {line->from[0] - at.x, line->from[1] - at.y, line->from[2] - at.z};
    shelter_line own = {.end = line->end};
    for (int i = 0; i < 3; i++) {
        const double *axis = blocker->axes[i];
        own.from[i] = axis[0] * from[0] + axis[1] * from[1] + axis[2] * from[2];
        own.way[i] = axis[0] * line->way[0] + axis[1] * line->way[1] + axis[2] * line->way[2];
    }
    wlk_line_invert(&own);
    if (blocker->relief.spans) {
        return wlk_relief_hit(&blocker->relief, own);
    }
    if (blocker->mesh.rows) {
        return wlk_mesh_hit(&blocker->mesh, own);
    }
    const aligned_box box = own_bounds(blocker);
    return wlk_line_enters(&own, &box);
}
