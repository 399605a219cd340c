// What a scene may say of a path.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <welkin/paths.h>

enum {
    BEND_LEGS = 8 // take the place of a rounded corner
};

typedef struct path_item {
    wlk_path path;
    const node *points;
    uint32_t rounded;
} path_item;

static const char *const KINDS[] = {"earth", "gravel", "stone", "snow_track", NULL};

static const list_field FIELDS[] = {
    {"points", offsetof(path_item, points), .needed_by = ALL_VARIANTS, OTHER(wlk_io_read_node)},
    {"kind", offsetof(path_item, path.kind), .kind = FIELD_CHOICE, .choices = KINDS},
    {"half_width_m", offsetof(path_item, path.half_width_m), OTHER(wlk_io_read_float)},
    {"rut_depth_m", offsetof(path_item, path.rut_depth_m), OTHER(wlk_io_read_float)},
    {"rounded", offsetof(path_item, rounded), OTHER(wlk_io_read_flag)},
};

static wlk_status read_points(const tree *document, const node *list, double *points_m) {
    const node *wrong = list->kind == NODE_LIST ? NULL : list;
    for (const node *point = list->first; point && !wrong; point = point->next, points_m += 2) {
        wrong = wlk_io_scan_numbers(point, 2, points_m) ? NULL : point;
    }
    return wrong ? wlk_io_tree_blame(document, wrong,
                                     wlk_fail(WLK_INVALID, "write points as pairs: [[east, south], [east, south]]"))
                 : WLK_OK;
}

// Each corner becomes a parabola between the middles of its two legs. Returns how many points that makes.
static uint32_t round_corners(const double *corners_m, uint32_t count, double *points_m) {
    double *next = points_m;
    *next++ = corners_m[0];
    *next++ = corners_m[1];
    for (size_t corner = 1; corner + 1 < count; corner++) {
        for (int step = corner > 1; step <= BEND_LEGS; step++) {
            const double share = (double)step / BEND_LEGS;
            for (const double *at = corners_m + 2 * corner; at < corners_m + 2 * corner + 2; at++) {
                *next++ = *at + 0.5 * ((1 - share) * (1 - share) * (at[-2] - *at) + share * share * (at[2] - *at));
            }
        }
    }
    *next++ = corners_m[(size_t)2 * count - 2];
    *next++ = corners_m[(size_t)2 * count - 1];
    return (uint32_t)(next - points_m) / 2;
}

static wlk_status add(const tree *document, const node *map, wlk_world *world) {
    path_item item = {.path = {sizeof item.path, WLK_PATH_EARTH, .half_width_m = 1.3f, .rut_depth_m = 0.04f}};
    TRY(wlk_io_item_read(document, map, &wlk_io_path_form, &item));
    const uint32_t count = item.points->count;
    double *given_m =
        wlk_allocate(document->allocator, (size_t)count * (item.rounded ? 1 + BEND_LEGS : 1), 2 * sizeof *given_m);
    wlk_status status = given_m ? read_points(document, item.points, given_m) : WLK_OUT_OF_MEMORY;
    if (status == WLK_OK) {
        item.path.points_m = given_m;
        item.path.point_count = count;
        if (item.rounded && count > 2) {
            item.path.points_m = given_m + (size_t)2 * count;
            item.path.point_count = round_corners(given_m, count, given_m + (size_t)2 * count);
        }
        status = wlk_io_tree_blame(document, map, wlk_path_add(world, &item.path, NULL));
    }
    wlk_release(document->allocator, given_m);
    return status;
}

const list_form wlk_io_path_form = {"paths", "path", FORM_FIELDS(FIELDS), .add = add};
