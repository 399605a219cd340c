// Gathers what shaders/welkin/water.glsl reads.
#include <welkin/shading.h>

#include "base/sized.h"
#include "render/renderer.h"
#include "render/shading/shading.h"
#include "render/water/water.h"

// Mirrors wlk_water_block there.
typedef struct inputs_block {
    vec4 from_eye[3];
    vec2 eye_uv, uv_per_m;
    float eye_height_m, bulge_per_m, unused[2];
} inputs_block;

_Static_assert(sizeof(inputs_block) <= WLK_WATER_UNIFORM_BYTES, "raise WLK_WATER_UNIFORM_BYTES");

static inputs_block block_of(const render_view *view) {
    const space_map *space = &view->frame->space;
    const wlk_point eye = view->eye;
    const double origin_m[3] = {view->lens.origin.x - eye.x, view->lens.origin.y - eye.y, view->lens.origin.z - eye.z};
    inputs_block block = {.eye_uv = {-1, -1}, .eye_height_m = (float)eye.y, .bulge_per_m = 0.5f / EARTH_RADIUS_M};
    for (int i = 0; i < 3; i++) {
        const double *axis = space->axes[i];
        const double unit_m = space->metres_per_unit;
        block.from_eye[i] =
            (vec4){(float)(axis[0] * unit_m), (float)(axis[1] * unit_m), (float)(axis[2] * unit_m), (float)origin_m[i]};
    }
    if (view->frame->has_water) {
        const vec2 reach_m = wlk_water_basin(view->frame->world)->land.reach_m;
        block.uv_per_m = (vec2){0.5f / reach_m.x, 0.5f / reach_m.y};
        block.eye_uv = (vec2){0.5f + (float)eye.x * block.uv_per_m.x, 0.5f + (float)eye.z * block.uv_per_m.y};
    }
    return block;
}

wlk_status wlk_view_water_inputs(const wlk_view *view, wlk_water_inputs *inputs) {
    const wlk_status status = wlk_view_keeps_inputs(view);
    if (status != WLK_OK) {
        return status;
    }
    const inputs_block block = block_of(&view->now);
    wlk_water_inputs result = {.size = sizeof result,
                               .level = wlk_texture_named(&view->now, "wlk_water_level_map"),
                               .flow = wlk_texture_named(&view->now, "wlk_water_flow_map")};
    memcpy(result.uniforms, &block, sizeof block);
    return WLK_WRITE_SIZED(wlk_water_inputs, inputs, &result);
}
