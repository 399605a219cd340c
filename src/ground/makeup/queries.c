#include <welkin/terrain.h>

#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/makeup/land_model.h"
#include "ground/makeup/makeup.h"

wlk_status wlk_ground_height_at(const wlk_world *world, double x, double z, double *height_m) {
    const wlk_status status = height_m ? wlk_check_place(world, x, z, "ground") : wlk_fail_null("height_m");
    if (status == WLK_OK) {
        const land_model land = wlk_land_model(world);
        *height_m = (double)wlk_model_height(&land, place_on_land(x, z));
    }
    return status;
}

static wlk_ground_kind kind_of(const ground_makeup *makeup) {
    if (makeup->rock > 0.5f) {
        return WLK_GROUND_ROCK;
    }
    if (makeup->sand > 0.5f) {
        return WLK_GROUND_SAND;
    }
    return makeup->scree > 0.5f ? WLK_GROUND_SCREE : WLK_GROUND_SOIL;
}

wlk_status wlk_ground_at(const wlk_world *world, double x, double z, wlk_ground *ground) {
    const wlk_status status = wlk_check_place(world, x, z, "ground");
    if (status != WLK_OK) {
        return status;
    }
    const ground_makeup makeup = wlk_makeup_at(world, x, z);
    const vec2 slope = makeup.slope;
    const float up = 1 / sqrtf(1 + slope.x * slope.x + slope.y * slope.y);
    const wlk_ground found = {.kind = kind_of(&makeup),
                              .height_m = (double)makeup.height_m,
                              .normal = {-slope.x * up, up, -slope.y * up},
                              .loose_m = makeup.loose_m};
    return WLK_WRITE_SIZED(wlk_ground, ground, &found);
}
