#include "base/space.h"

#include "base/sized.h"

#include <math.h>

static const space_map AXES[] = {
    [WLK_AXES_Y_UP_RIGHT_HANDED] = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    [WLK_AXES_Y_UP_LEFT_HANDED] = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}},
    [WLK_AXES_Z_UP_RIGHT_HANDED] = {.axes = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    [WLK_AXES_Z_UP_LEFT_HANDED] = {.axes = {{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}}},
};

wlk_status wlk_space_read(const wlk_space *space, space_map *map) {
    wlk_space asked;
    const wlk_status status = WLK_READ_SIZED(wlk_space, &asked, space);
    if (status != WLK_OK) {
        return status;
    }
    if (asked.axes < WLK_AXES_Y_UP_RIGHT_HANDED || asked.axes > WLK_AXES_Z_UP_LEFT_HANDED) {
        return wlk_fail(WLK_INVALID, "the space's axes are not set to a wlk_axes");
    }
    if (!(asked.metres_per_unit >= 1e-6 && asked.metres_per_unit <= 1e6)) {
        return wlk_fail(WLK_INVALID, "the space's metres_per_unit, %g, is not from 1e-6 to 1e6", asked.metres_per_unit);
    }
    *map = AXES[asked.axes];
    map->metres_per_unit = asked.metres_per_unit;
    return WLK_OK;
}

static wlk_status hand_over(wlk_point given, wlk_point converted, wlk_point *result) {
    if (!isfinite(converted.x) || !isfinite(converted.y) || !isfinite(converted.z)) {
        return wlk_fail(WLK_INVALID, "(%g, %g, %g) cannot be converted: give a point that is finite in both spaces",
                        given.x, given.y, given.z);
    }
    *result = converted;
    return WLK_OK;
}

wlk_status wlk_space_to_world(const wlk_space *space, wlk_point host, wlk_point *world) {
    space_map map = {0};
    const wlk_status status = world ? wlk_space_read(space, &map) : wlk_fail_null("world");
    return status == WLK_OK ? hand_over(host, wlk_point_to_world(&map, host), world) : status;
}

wlk_status wlk_space_from_world(const wlk_space *space, wlk_point world, wlk_point *host) {
    space_map map = {0};
    const wlk_status status = host ? wlk_space_read(space, &map) : wlk_fail_null("host");
    return status == WLK_OK ? hand_over(world, wlk_turn_to_host(&map, world, 1 / map.metres_per_unit), host) : status;
}
