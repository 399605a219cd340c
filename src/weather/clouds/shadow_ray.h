// The ray toward the sun by which a layer's shadow is found. For C and GLSL.
#ifndef WLK_WEATHER_CLOUDS_SHADOW_RAY_H
#define WLK_WEATHER_CLOUDS_SHADOW_RAY_H

#include "weather/clouds/march.h"
#include "weather/clouds/phase.h"

// Along the line through `point`, from a height in the layer, or from its bottom, to its top.
FN cloud_ray shadow_ray(FIELD field, vec3 point, float from_height_m, vec3 sun, float texel_m) {
    const float start_m = most(from_height_m, underside_m(field));
    cloud_ray ray;
    ray.start = point_along(point, sun, 0.0f, (start_m - point.y) / sun.y);
    ray.direction = sun;
    ray.length_m = (LAYER.base_m + LAYER.ceiling_m + CLOUD_BULGE_M - start_m) / sun.y;
    ray.step_m = 35.0f + 0.4f * texel_m + 6.0f / sun.y;
    ray.step_growth = 0.02f;
    ray.longest_step_m = 100.0f / sun.y;
    ray.patience = 45.0f;
    ray.footprint = 0.7f;
    ray.jitter = 0.5f;
    ray.gain = STOPPED_SHARE;
    ray.curve = ray.near_m = 0.0f;
    ray.thresholds.x = ray.thresholds.y = ray.thresholds.z = NO_THRESHOLD;
    return ray;
}

#endif
