#include "render/ground/horizons.h"

#include "base/maths.h"

GPU_SHADER(ground_horizons_comp);
GPU_SHADER(ground_near_heights_comp);
GPU_SHADER(ground_near_horizons_comp);

static const float CASCADE_GROWTH = 3;
static const float FINEST_CASCADE_M = 16000;              // at most, across; a finer grid has a smaller one
static const float NEAR_WIDTHS[NEAR_CASCADES] = {12, 96}; // in the detail's units
static const float LEAST_UNIT_M = 20;                     // of those widths
static const float SUN_STRAY = 4e-4f;   // radians that the sun may move before a cascade is made again
static const float FOCUS_STRAY = 0.04f; // and the focus, in the cascade's widths
static const float NEAR_SUN_STRAY = 2e-3f;

void wlk_horizons_create(horizon_maps *maps, gpu_scope *scope) {
    maps->far = wlk_compute_pipeline(scope, &wlk_shader_ground_horizons_comp);
    maps->near_heights = wlk_compute_pipeline(scope, &wlk_shader_ground_near_heights_comp);
    maps->near = wlk_compute_pipeline(scope, &wlk_shader_ground_near_horizons_comp);
}

static vec4 *cascade_of(struct ground_block *block, uint32_t index) {
    return index < CASCADES ? &block->cascades[index] : &block->near_cascades[index - CASCADES];
}

static bool has_strayed(const horizon_maps *maps, const render_frame *frame, struct ground_block *block,
                        uint32_t index) {
    const vec4 cascade = *cascade_of(block, index);
    const vec3 then = maps->suns[index];
    const vec3 now = frame->block.light_direction;
    const float turned = fabsf(now.x - then.x) + fabsf(now.y - then.y) + fabsf(now.z - then.z);
    const double moved_m = fmax(fabs(frame->focus.x - (double)cascade.x), fabs(frame->focus.z - (double)cascade.y));
    return turned > (index < CASCADES ? SUN_STRAY : NEAR_SUN_STRAY) ||
           (float)moved_m > FOCUS_STRAY * cascade.z * block->cascade_texels;
}

static float width_m(const struct ground_block *block, uint32_t index) {
    if (index >= CASCADES) {
        return NEAR_WIDTHS[index - CASCADES] * wlk_maxf(block->unit_m, LEAST_UNIT_M);
    }
    return wlk_minf(512 * wlk_maxf(block->map_cell_m, 4), FINEST_CASCADE_M) * powf(CASCADE_GROWTH, (float)index);
}

// Centres a cascade on the focus, in whole texels so that its shadows hold still, and fills it.
static void refresh(horizon_maps *maps, const render_frame *frame, struct ground_block *block, uint32_t index) {
    const uint32_t texels = (uint32_t)block->cascade_texels;
    const double texel_m = (double)(width_m(block, index) / (float)texels);
    *cascade_of(block, index) = (vec4){(float)(round(frame->focus.x / texel_m) * texel_m),
                                       (float)(round(frame->focus.z / texel_m) * texel_m), (float)texel_m, 0};
    maps->suns[index] = frame->block.light_direction;
    maps->outdated &= ~(1U << index);
    maps->next = index + 1;
    const uint32_t job[4] = {index};
    gpu_dispatch fill = {.label = {"ground horizons", "terrain"},
                         .pipeline = maps->far,
                         .threads = {texels, texels},
                         .bindings = {{"horizon_job", .data = job, .bytes = sizeof job},
                                      {"ground_block", .data = block, .bytes = sizeof *block}}};
    if (index >= CASCADES) {
        wlk_gpu_image(frame->scope,
                      &(gpu_image_desc){"ground_near_heights", GPU_R32F, texels, texels, .usage = GPU_STORAGE});
        fill.pipeline = maps->near_heights;
        wlk_gpu_dispatch(frame->scope, &fill);
        fill.pipeline = maps->near;
    }
    wlk_gpu_dispatch(frame->scope, &fill);
}

// A frame that need not settle refreshes one cascade at most.
void wlk_horizons_refresh(horizon_maps *maps, const render_frame *frame, uint32_t texels, struct ground_block *block) {
    texels = block->relief_m > 0 ? texels : 1;
    maps->stale |= block->cascade_texels != (float)texels;
    block->cascade_texels = (float)texels;
    wlk_gpu_image(frame->scope,
                  &(gpu_image_desc){"ground_horizons", GPU_RGBA16F, 2 * texels, 3 * texels, .usage = GPU_STORAGE});
    const uint32_t count = CASCADES + (block->detail > 0 ? NEAR_CASCADES : 0);
    const uint32_t first = maps->next;
    for (uint32_t turn = 0; turn < count && block->relief_m > 0; turn++) {
        const uint32_t index = (first + turn) % count;
        if (maps->stale || maps->outdated >> index & 1 || has_strayed(maps, frame, block, index)) {
            refresh(maps, frame, block, index);
            if (!maps->stale && !frame->settle) {
                return;
            }
        }
    }
    maps->stale = false;
}
