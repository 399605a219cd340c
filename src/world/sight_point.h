// What the queries of sight.h share: the points that they take, and the air that they see.
#ifndef WLK_WORLD_SIGHT_POINT_H
#define WLK_WORLD_SIGHT_POINT_H

#include "base/maths.h"
#include "weather/clouds/clouds.h"
#include "weather/fog/extinction.h"

static inline wlk_point point_in_sight(wlk_point point) {
    return (wlk_point){wlk_clamp(point.x, -LONGEST_SIGHT_M, LONGEST_SIGHT_M),
                       wlk_clamp(point.y, -LONGEST_SIGHT_M, LONGEST_SIGHT_M),
                       wlk_clamp(point.z, -LONGEST_SIGHT_M, LONGEST_SIGHT_M)};
}

// Its wisps stand where the latest tick left them.
static inline wlk_extinction extinction_at_tick(const wlk_world *world, const wlk_weather *weather) {
    wlk_extinction extinction = wlk_extinction_of(world, weather);
    extinction.drift = wlk_clouds_drift_at_tick(world);
    return extinction;
}

#endif
