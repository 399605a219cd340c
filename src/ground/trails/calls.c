// A host's calls: each checks what it is given, finds whether the sole touches, and runs a command.
#include "base/maths.h"
#include "base/sized.h"
#include "ground/trails/state.h"

static wlk_status check_sole(const wlk_imprint *imprint) {
    if (imprint->sole < WLK_SOLE_FLAT || imprint->sole > WLK_SOLE_TYRE) {
        return wlk_fail(WLK_INVALID, "an imprint's sole is %d: give a wlk_sole", (int)imprint->sole);
    }
    for (int i = 0; i < 2; i++) {
        const float half_m = imprint->half_extents_m[i];
        if (!(half_m >= TRAIL_SMALLEST_SOLE_M && half_m <= TRAIL_LARGEST_SOLE_M)) {
            return wlk_fail(WLK_INVALID, "an imprint's half_extents_m[%d] is %g: give %g to %g", i, (double)half_m,
                            (double)TRAIL_SMALLEST_SOLE_M, (double)TRAIL_LARGEST_SOLE_M);
        }
    }
    return WLK_OK;
}

static wlk_status check_pose(const wlk_imprint_pose *pose) {
    if (isinf(pose->position.y)) {
        return wlk_fail(WLK_INVALID, "an imprint's y is %g: give a height, or NaN for the surface", pose->position.y);
    }
    if (!isfinite(pose->heading_deg)) {
        return wlk_fail(WLK_INVALID, "an imprint's heading_deg is %g: give a finite one", (double)pose->heading_deg);
    }
    if (!(pose->load_n >= 0 && pose->load_n <= TRAIL_HEAVIEST_N)) {
        return wlk_fail(WLK_INVALID, "an imprint's load_n is %g: give 0 to %g", (double)pose->load_n,
                        (double)TRAIL_HEAVIEST_N);
    }
    return wlk_trail_place_check(pose->position.x, pose->position.z);
}

static wlk_status ask_host(const wlk_host_ground *host, wlk_point place, stance *at) {
    double height_m = 0;
    bool is_sand = false;
    host->at(host->user, place.x, place.z, &height_m, &is_sand);
    if (!(fabs(height_m) <= (double)TRAIL_HIGHEST_M)) {
        return wlk_fail(WLK_INVALID, "the host's ground has a height of %g at (%g, %g): give one within %g m", height_m,
                        place.x, place.z, (double)TRAIL_HIGHEST_M);
    }
    at->on = is_sand ? ON_HOST_SAND : ON_HOST_SOIL;
    at->height_m = (float)height_m;
    return WLK_OK;
}

static wlk_status stance_of(const wlk_world *world, const wlk_imprint_pose *pose, stance *at) {
    wlk_status status = check_pose(pose);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_point place = pose->position;
    const double turns = wlk_wrap((double)pose->heading_deg, 360) / 360;
    *at = (stance){(int64_t)floor(place.x * STEPS_PER_M + 0.5), (int64_t)floor(place.z * STEPS_PER_M + 0.5),
                   .heading = (uint32_t)(turns * STEPS_PER_TURN + 0.5) % STEPS_PER_TURN};
    const wlk_host_ground *host = &trails_of(world)->host;
    status = pose->load_n > 0 && host->at ? ask_host(host, place, at) : WLK_OK;
    if (status == WLK_OK && pose->load_n > 0 && (isnan(place.y) || wlk_trail_is_touched(world, place, at))) {
        at->load_n = pose->load_n;
    }
    return status;
}

static wlk_status submit(wlk_world *world, const wlk_command *command, const wlk_imprint *given) {
    if (!world) {
        return wlk_fail_null("world");
    }
    wlk_imprint imprint = {0};
    wlk_status status = WLK_READ_SIZED(wlk_imprint, &imprint, given);
    imprint_order order = {.shape = {imprint.sole, {imprint.half_extents_m[0], imprint.half_extents_m[1]}}};
    status = status == WLK_OK ? check_sole(&imprint) : status;
    status = status == WLK_OK ? stance_of(world, &imprint.pose, &order.at) : status;
    return status == WLK_OK ? wlk_command_run(world, command, &order) : status;
}

wlk_status wlk_imprint_add(wlk_world *world, const wlk_imprint *imprint, wlk_imprint_id *id) {
    const wlk_status status = submit(world, &wlk_imprint_add_command, imprint);
    if (status == WLK_OK && id) {
        *id = trails_of(world)->last_id;
    }
    return status;
}

wlk_status wlk_imprint_stamp(wlk_world *world, const wlk_imprint *imprint) {
    return submit(world, &wlk_imprint_stamp_command, imprint);
}

wlk_status wlk_imprint_move(wlk_world *world, wlk_imprint_id id, const wlk_imprint_pose *pose) {
    if (!world || !pose) {
        return wlk_fail_null(world ? "pose" : "world");
    }
    const kept_imprint *imprint = wlk_imprint_find(trails_of(world), id);
    move_order order = {.id = id};
    const wlk_status status = imprint ? stance_of(world, pose, &order.by) : WLK_NOT_FOUND;
    if (status != WLK_OK) {
        return status;
    }
    order.by.x -= imprint->at.x;
    order.by.z -= imprint->at.z;
    return wlk_command_run(world, &wlk_imprint_move_command, &order);
}

wlk_status wlk_imprint_remove(wlk_world *world, wlk_imprint_id id) {
    return wlk_command_run(world, &wlk_imprint_remove_command, &id);
}

wlk_status wlk_trails_clear(wlk_world *world, double x, double z, double radius_m) {
    return wlk_command_run(world, &wlk_trails_clear_command, &(clear_order){x, z, radius_m});
}

wlk_status wlk_world_set_host_ground(wlk_world *world, const wlk_host_ground *ground) {
    if (!world) {
        return wlk_fail_null("world");
    }
    wlk_host_ground host = {0};
    const wlk_status status = ground ? WLK_READ_SIZED(wlk_host_ground, &host, ground) : WLK_OK;
    if (status != WLK_OK) {
        return status;
    }
    if (ground && (!host.at || host.reserved != 0)) {
        return wlk_fail(WLK_INVALID, "wlk_host_ground.%s", host.at ? "reserved must be 0" : "at is null");
    }
    trails_of(world)->host = host;
    return WLK_OK;
}
