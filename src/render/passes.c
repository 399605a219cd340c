#include "render/renderer.h"

extern const render_pass wlk_air_pass, wlk_camera_pass, wlk_clouds_pass, wlk_distance_pass, wlk_ground_pass;

const render_pass *const wlk_passes[] = {
    &wlk_ground_pass, &wlk_distance_pass, &wlk_clouds_pass, &wlk_air_pass, &wlk_camera_pass,
};

const uint32_t wlk_pass_count = sizeof wlk_passes / sizeof wlk_passes[0];

_Static_assert(sizeof wlk_passes / sizeof wlk_passes[0] <= MAX_PASSES, "raise MAX_PASSES");
