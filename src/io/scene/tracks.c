// What a scene may say of a track.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#define FARTHEST_M 1e7
#define LONGEST_M 2e4

#define TRACK(member) #member, offsetof(wlk_placed_track, member)
#define PRINT VARIANT(WLK_TRACK_PRINT)
#define WALKER VARIANT(WLK_TRACK_WALKER)
#define VEHICLE VARIANT(WLK_TRACK_VEHICLE)

// What is NaN or 0 follows from the kind.
static const wlk_placed_track DEFAULT_TRACK = {.size = sizeof DEFAULT_TRACK,
                                               .load_n = (double)NAN,
                                               .gauge_m = (double)NAN,
                                               .splay_deg = 7,
                                               .wheelbase_m = 2.7,
                                               .start_s = (double)NAN};

static const struct {
    wlk_sole sole;
    double half_extents[2], load_n, speed_ms, gauge_m;
} USUAL[] = {
    [WLK_TRACK_PRINT] = {WLK_SOLE_BOOT, {0.05, 0.13}, 760, 0, 0},
    [WLK_TRACK_WALKER] = {WLK_SOLE_BOOT, {0.055, 0.15}, 760, 1.3, 0.2},
    [WLK_TRACK_VEHICLE] = {WLK_SOLE_TYRE, {0.12, 0.15}, 4000, 5, 1.6},
};

static const char *const KINDS[] = {"print", "walker", "vehicle", NULL};

static wlk_status read_sole(const list_field *field, const node *value, void *target) {
    static const char *const SOLES[] = {"flat", "oval", "boot", "tyre"};
    const char *name = strcmp(value->text, "tire") == 0 ? "tyre" : value->text;
    for (uint32_t i = 0; i < COUNT_OF(SOLES); i++) {
        if (strcmp(name, SOLES[i]) == 0) {
            *(wlk_sole *)target = (wlk_sole)(i + 1);
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_INVALID, "%s is \"%.64s\": write flat, oval, boot or tyre", field->name, value->text);
}

static wlk_status read_axles(const list_field *field, const node *value, void *target) {
    double count = 0;
    if (!wlk_io_scan_numbers(value, 1, &count) || !(count >= 1 && count <= WLK_MOST_AXLES) || count != floor(count)) {
        return wlk_fail(WLK_INVALID, "write %s as a whole number from 1 to %d", field->name, WLK_MOST_AXLES);
    }
    *(uint32_t *)target = (uint32_t)count;
    return WLK_OK;
}

// The target is the whole track.
static wlk_status read_points(const list_field *field, const node *list, void *target) {
    wlk_placed_track *track = target;
    if (list->count > WLK_MOST_TRACK_POINTS) {
        return wlk_fail(WLK_TOO_LARGE, "a track has %u points: keep to %d", list->count, WLK_MOST_TRACK_POINTS);
    }
    bool is_right = list->kind == NODE_LIST && list->count > 0;
    track->point_count = 0;
    for (const node *point = list->first; point && is_right; point = point->next) {
        double *place = track->points[track->point_count++];
        is_right = wlk_io_scan_numbers(point, 2, place) && fabs(place[0]) <= FARTHEST_M && fabs(place[1]) <= FARTHEST_M;
    }
    return is_right ? WLK_OK
                    : wlk_fail(WLK_INVALID, "write %s as pairs, within %g m: [[east, south], [east, south]]",
                               field->name, FARTHEST_M);
}

static const list_field FIELDS[] = {
    {TRACK(kind), .needed_by = ALL_VARIANTS, .kind = FIELD_CHOICE, .choices = KINDS},
    {"points", 0, .needed_by = ALL_VARIANTS, OTHER(read_points)},
    {TRACK(sole), OTHER(read_sole)},
    {TRACK(half_extents), 2, 0.001, .highest = 4},
    {TRACK(load_n), 1, .highest = 1e9},
    {TRACK(heading_deg), 1, -360, 360, .foreign_to = WALKER | VEHICLE},
    {TRACK(speed_ms), 1, 0.01, 100, .foreign_to = PRINT},
    {TRACK(gauge_m), 1, 0, 20, .foreign_to = PRINT},
    {TRACK(step_m), 1, 0.05, 20, .foreign_to = PRINT | VEHICLE},
    {TRACK(splay_deg), 1, -90, 90, .foreign_to = PRINT | VEHICLE},
    {TRACK(wheelbase_m), 1, 0, 50, .foreign_to = PRINT | WALKER},
    {TRACK(axles), .foreign_to = PRINT | WALKER, OTHER(read_axles)},
    {TRACK(start_s), 1, -1e6, .highest = 1e6},
};

static wlk_status check_way(const wlk_placed_track *track) {
    double length_m = 0;
    for (uint32_t i = 1; i < track->point_count; i++) {
        const double *to = track->points[i];
        const double leg_m = hypot(to[0] - track->points[i - 1][0], to[1] - track->points[i - 1][1]);
        if (leg_m < 0.001) {
            return wlk_fail(WLK_INVALID, "a track has the point [%g, %g] twice running", to[0], to[1]);
        }
        length_m += leg_m;
    }
    if (track->point_count < 2) {
        return wlk_fail(WLK_INVALID, "a %s needs at least two points", KINDS[track->kind - 1]);
    }
    return length_m <= LONGEST_M
               ? WLK_OK
               : wlk_fail(WLK_TOO_LARGE, "a track is %.0f m long: keep to %.0f m", length_m, LONGEST_M);
}

static wlk_status complete(void *item) {
    static const double USUAL_STEP_M = 0.68;
    wlk_placed_track *track = item;
    if (track->half_extents[0] == 0) {
        memcpy(track->half_extents, USUAL[track->kind].half_extents, sizeof track->half_extents);
    }
    track->sole = track->sole ? track->sole : USUAL[track->kind].sole;
    track->load_n = isnan(track->load_n) ? USUAL[track->kind].load_n : track->load_n;
    track->speed_ms = track->speed_ms > 0 ? track->speed_ms : USUAL[track->kind].speed_ms;
    track->gauge_m = isnan(track->gauge_m) ? USUAL[track->kind].gauge_m : track->gauge_m;
    track->step_m = track->step_m > 0 ? track->step_m : USUAL_STEP_M;
    track->axles = track->axles > 0 ? track->axles : 2;
    return track->kind == WLK_TRACK_PRINT ? WLK_OK : check_way(track);
}

const list_form wlk_io_track_form = {"tracks", "track", &DEFAULT_TRACK, FORM_FIELDS(FIELDS), .complete = complete};

wlk_status wlk_scene_track(const wlk_scene *scene, uint32_t index, wlk_placed_track *track) {
    return scene && IS_SIZED(track) ? wlk_io_list_item(scene, WLK_SCENE_TRACKS, index, track)
                                    : fail_arguments(__func__);
}
