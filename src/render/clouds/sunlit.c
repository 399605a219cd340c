// The clouds' shadow at the focus, on the CPU.
#include "render/clouds/clouds.h"
#include "weather/clouds/shadow.h"
#include "weather/volumes/survey.h"

float wlk_clouds_sunlit(const cloud_pass *pass, const render_frame *frame) {
    const struct cloud_shadow_block *map = &pass->shadows.block;
    float passed = wlk_cirrus_beam(&frame->cirrus, (float)frame->focus.y, map->toward_sun);
    for (uint32_t i = 0; i < pass->sky.count; i++) {
        passed *= wlk_cloud_shadow(pass->tables, &pass->sky, i, (float)frame->focus.y, map->toward_sun,
                                   pass->quality->shadow_side_m / map->texels);
    }
    return pass->volumes.count > 0 ? passed * wlk_bodies_shadow(frame->world, frame->focus, map->toward_sun) : passed;
}
