// The clouds' shadow at the focus, on the CPU: the shadow map's own march, through the coarse shapes.
#include "render/clouds/clouds.h"
#include "render/shared.h"
#include "weather/clouds/field.h"

// The fine noise is only on the GPU, and its mean is zero.
FN vec2 sample_noise(FIELD field, int lookup, float u, float v, float w) {
    (void)field, (void)lookup, (void)u, (void)v, (void)w;
    return (vec2){0, 0};
}

#include "render/clouds/shadow_ray.h"

float wlk_clouds_sunlit(const cloud_pass *pass, const render_frame *frame) {
    const struct cloud_shadow_block *map = &pass->shadows.block;
    const vec3 focus = {0, (float)frame->focus.y, 0};
    float passed = 1;
    for (uint32_t i = 0; i < pass->sky.count; i++) {
        const cloud_field field = {pass->tables, pass->sky.layers[i]};
        const cloud_ray ray = shadow_ray(&field, focus, focus.y, map->toward_sun, SHADOW_FINEST_M / map->texels);
        if (ray.length_m > 0) {
            passed *= 1 - cloud_march(&field, ray).opacity;
        }
    }
    return passed;
}
