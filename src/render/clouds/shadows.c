// The map of the clouds' shadows: cascades round the focus, refreshed a share at a time.
//
// The map wraps, and its texels drift with the clouds. So neither wind nor a moving focus outdates what it holds.
#include "base/maths.h"
#include "render/clouds/clouds.h"
#include "render/clouds/drift.h"
#include "weather/clouds/shadow.h"

enum {
    SHADOW_TURNS = 16
}; // over which the whole map is refreshed

static const double WIDEST_M = 448000; // the side of the last cascade

static const double STALE_SHIFT = 0.003; // of the first cascade in a frame: the unused rim then lasts a cycle
static const double STALE_AGE_S = 4.0;
static const float STALE_SLIDE_M = 1.7f; // of one layer past another: a texel in a cycle
static const float STALE_BODY_M = 8.0f;  // of a body past the lowest layer: its shadow's edge is soft
static const float STALE_HEIGHT_M = 20.0f;
static const float STALE_COVER = 0.005f;
static const float STALE_TURN = 0.001f; // of the sun, in radians

static cloud_shadow_state lay_out(const cloud_pass *pass, const render_frame *frame) {
    cloud_shadow_state now = {.pipeline = pass->shadows.pipeline,
                              .turn = pass->shadows.turn,
                              .slices = pass->volumes.count > 0 ? 2 * SHADOW_CASCADES : SHADOW_CASCADES,
                              .age_s = pass->drift.age_s,
                              .cirrus_cover = frame->cirrus.cover,
                              .sky = pass->sky};
    struct cloud_shadow_block *block = &now.block;
    block->toward_sun = wlk_cloud_shadow_direction(frame->block.light_direction);
    block->texels = (float)pass->quality->shadow_texels;
    block->plane_m = block->top_m = pass->sky.layers[0].base_m;
    for (uint32_t i = 0; i < pass->sky.count; i++) {
        block->top_m = wlk_maxf(block->top_m, pass->sky.layers[i].base_m + pass->sky.layers[i].ceiling_m);
    }
    if (pass->sky.count == 0 && frame->cirrus.cover > 0) {
        block->plane_m = frame->block.place_m;
        block->top_m = block->plane_m + 1;
    }
    if (pass->volumes.count > 0) {
        const vec2 heights_m = wlk_volumes_heights_m(&pass->volumes);
        block->plane_m = pass->sky.count > 0 ? wlk_minf(block->plane_m, heights_m.x) : heights_m.x;
        block->top_m = wlk_maxf(block->top_m, heights_m.y);
    }
    // The middle is the cloud that shades the ground below the focus.
    const float reach_m = (block->plane_m - frame->block.place_m) / block->toward_sun.y;
    block->middle_from_focus_m = (vec2){reach_m * block->toward_sun.x, reach_m * block->toward_sun.z};
    now.middle_m[0] = frame->focus.x + (double)block->middle_from_focus_m.x - pass->drift.east_m;
    now.middle_m[1] = frame->focus.z + (double)block->middle_from_focus_m.y - pass->drift.south_m;
    double side_m = (double)pass->quality->shadow_side_m;
    for (int i = 0; i < SHADOW_CASCADES; i++) {
        block->cascades[i] = (vec4){(float)wlk_wrap(now.middle_m[0] / side_m, 1),
                                    (float)wlk_wrap(now.middle_m[1] / side_m, 1), (float)(1 / side_m), 0};
        side_m = i + 2 < SHADOW_CASCADES ? side_m * (double)SHADOW_CASCADE_RATIO : WIDEST_M;
    }
    return now;
}

// Whether so much has changed in one frame that fresh rows would show beside the others.
static bool outdated(const cloud_shadow_state *last, const cloud_shadow_state *now) {
    const vec3 a = last->block.toward_sun;
    const vec3 b = now->block.toward_sun;
    return last->slices != now->slices || last->block.texels != now->block.texels ||
           fabsf(now->cirrus_cover - last->cirrus_cover) > STALE_COVER ||
           (now->cirrus_cover > 0) != (last->cirrus_cover > 0) || fabs(now->age_s - last->age_s) > STALE_AGE_S ||
           wlk_max(fabs(now->middle_m[0] - last->middle_m[0]), fabs(now->middle_m[1] - last->middle_m[1])) >
               STALE_SHIFT / (double)now->block.cascades[0].z ||
           fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) > STALE_TURN ||
           wlk_cloud_layers_slid_m(&last->sky, &now->sky) > STALE_SLIDE_M ||
           fabsf(last->block.top_m - now->block.top_m) + fabsf(last->block.plane_m - now->block.plane_m) >
               STALE_HEIGHT_M ||
           wlk_clouds_change(&last->sky, &now->sky) > 0.1f;
}

// One of every `stride` bands of rows.
static void refresh_rows(const cloud_shadow_state *map, const render_frame *frame, uint32_t stride, const char *label) {
    const struct cloud_shadow_rows_block rows = {.first = map->turn * 7 % stride, .stride = stride};
    const uint32_t side = (uint32_t)map->block.texels;
    if (map->block.top_m > map->block.plane_m) {
        wlk_gpu_dispatch(frame->scope, &(gpu_dispatch){.label = {label, "clouds"},
                                                       .pipeline = map->pipeline,
                                                       .threads = {side, side / stride, map->slices},
                                                       .bindings = {{"cloud_shadow_rows_block", .data = &rows,
                                                                     .bytes = sizeof rows}}});
    }
}

void wlk_clouds_shade_share(cloud_pass *pass, const render_frame *frame, const char *label) {
    pass->shadows.turn++;
    refresh_rows(&pass->shadows, frame, SHADOW_TURNS, label);
}

bool wlk_clouds_shade(cloud_pass *pass, const render_frame *frame, bool renewed) {
    const cloud_shadow_state now = lay_out(pass, frame);
    const vec3 drift_m = wlk_cloud_layer_moved_m(&pass->shadows.sky, &now.sky, 0);
    const bool left_behind = wlk_volumes_shift_m(&pass->volumes, (vec2){drift_m.x, drift_m.z}) > STALE_BODY_M;
    const bool whole = renewed || left_behind || frame->settle || outdated(&pass->shadows, &now);
    const uint32_t side = pass->quality->shadow_texels;
    pass->shadows = now;
    wlk_gpu_block(frame->scope, "cloud_shadow_block", &now.block, sizeof now.block);
    wlk_gpu_image(frame->scope, &(gpu_image_desc){"cloud_shadow_map", GPU_RGBA8, side, side, now.slices,
                                                  .usage = GPU_STORAGE, .wrap = GPU_REPEAT_XY});
    if (whole) {
        refresh_rows(&now, frame, 1, "cloud shadows");
    }
    return whole;
}
