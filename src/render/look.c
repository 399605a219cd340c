// A ready-made camera, for hosts that have none of their own.
#include <welkin/render.h>

#include <math.h>
#include <string.h>

#include "base/maths.h"

static const float NEAR_PLANE_M = 0.005f; // reversed float depth loses nothing to a close one

wlk_status wlk_camera_look(wlk_camera *camera, wlk_point eye, double heading_deg, double pitch_deg, double fov_deg,
                           uint32_t width, uint32_t height) {
    if (!camera || width == 0 || height == 0) {
        return wlk_fail(WLK_INVALID, "wlk_camera_look needs a camera, and a size that is not zero");
    }
    if (!isfinite(eye.x + eye.y + eye.z + heading_deg) || !(fabs(pitch_deg) <= 90)) {
        return wlk_fail(WLK_INVALID, "the eye and heading must be finite, and the pitch (%g) from -90 to 90 degrees",
                        pitch_deg);
    }
    if (!(fov_deg > 0 && fov_deg < 180)) {
        return wlk_fail(WLK_INVALID, "a field of view of %g degrees is not between 0 and 180", fov_deg);
    }
    const double radians = WLK_PI / 180;
    const float east = (float)wlk_sin(heading_deg * radians);
    const float north = (float)wlk_cos(heading_deg * radians);
    const float rise = (float)wlk_sin(pitch_deg * radians);
    const float level = (float)wlk_cos(pitch_deg * radians);
    const float zoom = (float)(1 / wlk_tan(fov_deg * radians / 2));
    *camera = (wlk_camera){
        .size = sizeof *camera,
        .depth_range = WLK_DEPTH_ZERO_TO_ONE,
        .depth_order = WLK_DEPTH_REVERSED,
        .image_origin = WLK_ORIGIN_TOP,
        .width = width,
        .height = height,
        .origin = eye,
        // Its rows are right, up and back.
        .view = {north, -east * rise, -east * level, 0, 0, level, -rise, 0, east, north * rise, north * level, 0, 0, 0,
                 0, 1},
        .projection = {[0] = zoom * (float)height / (float)width, [5] = -zoom, [11] = -1, [14] = NEAR_PLANE_M},
    };
    return WLK_OK;
}

wlk_status wlk_camera_orthographic(wlk_camera *camera, double height, double reach) {
    if (!camera || camera->width == 0 || !(height > 0 && height < 1e9) || !(reach > 0 && reach < 1e9)) {
        return wlk_fail(WLK_INVALID, "an orthographic camera needs a size, and a height (%g) and reach (%g) above zero",
                        height, reach);
    }
    const float zoom = (float)(2 / height);
    const float projection[16] = {[0] = zoom * (float)camera->height / (float)camera->width,
                                  [5] = -zoom,
                                  [10] = (float)(0.5 / reach),
                                  [14] = 0.5f,
                                  [15] = 1};
    memcpy(camera->projection, projection, sizeof projection);
    return WLK_OK;
}

// The R2 sequence (Roberts 2018), in fixed point so that it never runs out of precision. Step 0 is the centre.
void wlk_camera_jitter(wlk_camera *camera, uint32_t index) {
    static const uint32_t STEPS[2] = {0xC13FA9A9u, 0x91E10DA5u};
    for (int axis = 0; camera && axis < 2; axis++) {
        const uint32_t turn = (uint32_t)((uint64_t)index * STEPS[axis] + 0x80000000u);
        camera->jitter_px[axis] = (float)turn * 0x1p-32f - 0.5f;
    }
}
