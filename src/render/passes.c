#include "render/renderer.h"

extern const render_pass wlk_air_pass, wlk_camera_pass, wlk_clouds_pass, wlk_distance_pass, wlk_ground_pass,
    wlk_motion_pass, wlk_overlay_pass, wlk_shading_pass;
extern const render_pass wlk_growth_pass, wlk_paths_pass, wlk_rocks_pass, wlk_stone_pass, wlk_textures_pass;
extern const render_pass wlk_cirrus_pass;
extern const render_pass wlk_fog_pass, wlk_local_maps_pass, wlk_probe_pass;
extern const render_pass wlk_discs_pass, wlk_stars_pass;
extern const render_pass wlk_lightning_pass;
extern const render_pass wlk_bows_pass, wlk_sights_backdrop_pass;
extern const render_pass wlk_lens_effects_pass, wlk_precipitation_pass, wlk_shelter_pass, wlk_surfaces_pass,
    wlk_wind_pass;
extern const render_pass wlk_water_pass;
extern const render_pass wlk_trails_pass, wlk_waves_pass;
extern const render_pass wlk_mantle_pass;

const render_pass *const wlk_passes[] = {
    &wlk_mantle_pass,

    &wlk_distance_pass,   &wlk_stone_pass,         &wlk_growth_pass,
    &wlk_textures_pass,   &wlk_paths_pass,         &wlk_ground_pass,
    &wlk_rocks_pass,

    &wlk_discs_pass,      &wlk_stars_pass,         &wlk_sights_backdrop_pass,
    &wlk_local_maps_pass, &wlk_cirrus_pass,        &wlk_clouds_pass,
    &wlk_air_pass,        &wlk_fog_pass,           &wlk_bows_pass,
    &wlk_probe_pass,      &wlk_camera_pass,        &wlk_lightning_pass,
    &wlk_wind_pass,       &wlk_shelter_pass,       &wlk_surfaces_pass,
    &wlk_water_pass,      &wlk_precipitation_pass, &wlk_lens_effects_pass,
    &wlk_shading_pass,    &wlk_motion_pass,        &wlk_overlay_pass,
    &wlk_waves_pass,      &wlk_trails_pass,
};

const uint32_t wlk_pass_count = sizeof wlk_passes / sizeof wlk_passes[0];

_Static_assert(sizeof wlk_passes / sizeof wlk_passes[0] <= MAX_PASSES, "raise MAX_PASSES");

static uint32_t index_of(const render_pass *pass) {
    uint32_t index = 0;
    while (index + 1 < wlk_pass_count && wlk_passes[index] != pass) {
        index++;
    }
    return index;
}

void *wlk_pass_state(const wlk_renderer *renderer, const render_pass *pass) {
    return renderer->states[index_of(pass)];
}

void *wlk_pass_view_state(const wlk_view *view, const render_pass *pass) {
    return view->states[index_of(pass)];
}
