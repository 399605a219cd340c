// What a scene may say of a blocker.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <welkin/shelter.h>
#include <welkin/terrain.h>

#define FARTHEST_M 1e7
#define SMALLEST_M 1e-4
#define LARGEST_M 1e4

typedef struct blocker_item {
    double center[3], half_extents[3];
    double heading_deg, pitch_deg, roll_deg;
} blocker_item;

#define BLOCKER(member) #member, offsetof(blocker_item, member)

static const list_field FIELDS[] = {
    {BLOCKER(center), 3, -FARTHEST_M, FARTHEST_M, .needed_by = ALL_VARIANTS},
    {BLOCKER(half_extents), 3, SMALLEST_M, LARGEST_M, .needed_by = ALL_VARIANTS},
    {BLOCKER(heading_deg), 1, -360, .highest = 360},
    {BLOCKER(pitch_deg), 1, -360, .highest = 360},
    {BLOCKER(roll_deg), 1, -360, .highest = 360},
};

static wlk_status add(const tree *document, const node *map, wlk_world *world) {
    blocker_item item = {0};
    double ground_m = 0;
    TRY(wlk_io_item_read(document, map, &wlk_io_blocker_form, &item));
    TRY(wlk_ground_height_at(world, item.center[0], item.center[2], &ground_m));
    const wlk_point center = {item.center[0], ground_m + item.center[1], item.center[2]};
    const wlk_blocker box = {
        .size = sizeof box,
        .shape = WLK_BLOCKER_BOX,
        .pose = wlk_pose_turned(center, item.heading_deg, item.pitch_deg, item.roll_deg),
        .half_extents_m = {(float)item.half_extents[0], (float)item.half_extents[1], (float)item.half_extents[2]}};
    return wlk_io_tree_blame(document, map, wlk_blocker_add(world, &box, NULL));
}

const list_form wlk_io_blocker_form = {"blockers", "blocker", FORM_FIELDS(FIELDS), .add = add};
