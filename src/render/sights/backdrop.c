// The sights that lie behind the clouds: a forced halo and the aurora.
#include "astro/clock.h"
#include "base/maths.h"
#include "render/air/lights.h"
#include "render/sights/blocks.h"
#include "render/sights/causes.h"
#include "render/sights/cone.h"

GPU_SHADER(aurora_curtains_comp);
GPU_SHADER(aurora_draw_comp);
GPU_SHADER(halo_draw_comp);

// 1e13 / 4 pi photons a second, square metre and steradian, at 557.7 nm.
static const float CD_M2_PER_KILORAYLEIGH = 1.93e-4f;
static const double PHASE_S = 160;          // of sky time, in which the slowest folds change
static const float STORM_ACTIVITY = 6;      // from here on it is as restless as it gets
static const float HIGHEST_AURORA_M = 4e5f; // its red has faded by here
static const float AURORA_HEIGHT_KM = 130;
static const float CURTAINS_SR = 0.9f; // under the oval, the lux for each cd/m2 of a typical curtain

// The texels of the aurora's table, for a picture of 1920 pixels. A thread fills one row in every AURORA_CELLS.
static const ivec2 TEXELS[] = {[WLK_QUALITY_LOW] = {384, 192},
                               [WLK_QUALITY_MEDIUM] = {512, 256},
                               [WLK_QUALITY_HIGH] = {768, 256},
                               [WLK_QUALITY_ULTRA] = {1536, 512},
                               [WLK_QUALITY_REFERENCE] = {2048, 1024}};

typedef struct backdrop_pass {
    gpu_pipeline *curtains, *draw_aurora, *draw_halo;
    float ice;
    wlk_aurora aurora;
} backdrop_pass;

static void create(void *state, gpu_scope *scope) {
    backdrop_pass *pass = state;
    pass->curtains = wlk_compute_pipeline(scope, &wlk_shader_aurora_curtains_comp);
    pass->draw_aurora = wlk_compute_pipeline(scope, &wlk_shader_aurora_draw_comp);
    pass->draw_halo = wlk_compute_pipeline(scope, &wlk_shader_halo_draw_comp);
}

// On level ground. It falls off as the oval sinks toward the horizon.
static float aurora_lux(const wlk_aurora *aurora) {
    const float aside = aurora->middle_km / (aurora->half_width_km + AURORA_HEIGHT_KM);
    const float spread = 1 + aside * aside;
    return CD_M2_PER_KILORAYLEIGH * aurora->kilorayleighs * aurora->visible * CURTAINS_SR / (spread * spread);
}

static void describe(void *state, render_frame *frame) {
    backdrop_pass *pass = state;
    const wlk_sight_causes causes = wlk_frame_sight_causes(frame);
    pass->ice = frame->omit & (WLK_OMIT_SKY | WLK_OMIT_CLOUDS) ? 0 : causes.forced_ice;
    pass->aurora = causes.aurora;
    if (frame->omit & WLK_OMIT_SKY || frame->has_key_light) {
        pass->aurora.visible = 0;
    }
    if (pass->aurora.visible > 0) {
        frame->block.aurora_light = wlk_air_aurora_light(aurora_lux(&pass->aurora));
    }
    if (pass->ice > 0 || pass->aurora.visible > 0) {
        frame->block.backdrop |= BACKDROP_SIGHTS;
    }
}

static struct halo_block describe_halo(float ice, const render_view *view) {
    const float below_m = view->frame->block.place_m + ICE_HEIGHT_M - view->block.eye_height_m;
    return (struct halo_block){
        .ice = view->block.orthographic ? 0 : ice * wlk_smoothstepf(0, 1000, below_m),
    };
}

static double motion_phase(const wlk_world *world) {
    const wlk_clocks clocks = wlk_clocks_of(world);
    const double tick_us = (double)WLK_TICK_US * wlk_clock_settings_of(world)->sky_scale;
    const double sky_s = ((double)clocks.sky_us + (double)clocks.tick_fraction * tick_us) / (double)WLK_SECOND;
    return wlk_wrap(sky_s / PHASE_S + NOISE_PERIOD * (double)wlk_random_unit(wlk_world_random(world, "curtains"), 0),
                    NOISE_PERIOD);
}

static struct aurora_block describe_aurora(const wlk_aurora *aurora, const render_view *view) {
    const vec2 pole = aurora->poleward;
    const vec3 zenith = aurora->magnetic_zenith;
    const float along_km = (float)(0.001 * (view->eye.z * (double)pole.x - view->eye.x * (double)pole.y));
    const float poleward_km = (float)(0.001 * (view->eye.x * (double)pole.x + view->eye.z * (double)pole.y));
    return (struct aurora_block){
        .zenith = zenith,
        .cd_m2 = CD_M2_PER_KILORAYLEIGH * aurora->kilorayleighs * aurora->visible,
        .poleward = {pole.x * zenith.y, hypotf(zenith.x, zenith.z), pole.y * zenith.y},
        .unrest = wlk_minf(aurora->activity / STORM_ACTIVITY, 1),
        .along = {-pole.y, 0, pole.x},
        .phase = (float)motion_phase(view->frame->world),
        // The conditions are those of the place, so the oval stays with an eye that goes far from it.
        .place_km = {along_km, wlk_clampf(poleward_km, -100, 100) - aurora->middle_km},
        .half_width_km = aurora->half_width_km,
        .curve_per_km = aurora->curve_per_km,
    };
}

// The angle from the zenith beyond which the Earth hides all.
static float horizon_angle(const render_view *view) {
    const float altitude_m = wlk_maxf(view->block.eye_height_m - view->frame->block.floor_m, 0);
    return WLK_PI_F - wlk_asinf(EARTH_RADIUS_M / (EARTH_RADIUS_M + altitude_m));
}

static bool aurora_in_view(const wlk_aurora *aurora, const render_view *view, view_cone cone) {
    if (aurora->visible == 0 || view->block.orthographic) {
        return false;
    }
    // From well outside the oval, it is all in the poleward half of the sky.
    const bool outside = aurora->middle_km > 3 * aurora->half_width_km;
    const float from_pole = wlk_cone_angle(cone, (vec3){aurora->poleward.x, 0, aurora->poleward.y});
    return view->block.eye_height_m > HIGHEST_AURORA_M || (wlk_acosf(cone.axis.y) - cone.radius < horizon_angle(view) &&
                                                           !(outside && from_pole - cone.radius > 0.5f * WLK_PI_F));
}

// Spends the table's texels on what the view takes in.
static void fit_table(struct aurora_block *block, const render_view *view, view_cone cone) {
    const float angle = wlk_cone_angle(cone, block->zenith);
    const float least = wlk_maxf(angle - cone.radius, 0);
    const float hidden = horizon_angle(view) + wlk_acosf(block->zenith.y);
    const float most = wlk_maxf(wlk_minf(angle + cone.radius, wlk_minf(hidden, WLK_PI_F)), least + 1e-3f);
    const bool all_round = least == 0 || angle + cone.radius >= WLK_PI_F;
    block->middle =
        (vec2){wlk_atan2f(wlk_cone_dot(cone, block->along), wlk_cone_dot(cone, block->poleward)), (least + most) / 2};
    block->span = (vec2){2 * (all_round ? WLK_PI_F : wlk_asinf(wlk_sinf(cone.radius) / wlk_sinf(angle))), most - least};
}

static ivec2 table_texels(uint32_t width, uint32_t height, wlk_quality quality) {
    const float scale = wlk_minf(sqrtf((float)(width > height ? width : height) / 1920), 2);
    return (ivec2){(int32_t)ceilf(scale * (float)TEXELS[quality].x), (int32_t)ceilf(scale * (float)TEXELS[quality].y)};
}

static void draw_aurora(const backdrop_pass *pass, const render_view *view, view_cone cone, bool over_halo) {
    const ivec2 room = table_texels(view->largest_width, view->largest_height, view->frame->quality);
    struct aurora_block block = describe_aurora(&pass->aurora, view);
    block.texels = table_texels(view->width, view->height, view->frame->quality);
    block.backdrop_bit = over_halo ? 2 * BACKDROP_SIGHTS : BACKDROP_SIGHTS;
    fit_table(&block, view, cone);
    wlk_gpu_block(view->scope, "aurora_block", &block, sizeof block);
    wlk_gpu_image(view->scope, &(gpu_image_desc){"aurora_table", GPU_RGBA16F, (uint32_t)room.x, (uint32_t)room.y,
                                                 .usage = GPU_STORAGE});
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"aurora curtains", "night sky"},
                                                  .pipeline = pass->curtains,
                                                  .threads = {AURORA_CELLS, (uint32_t)block.texels.x}});
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"aurora", "night sky"},
                                                  .pipeline = pass->draw_aurora,
                                                  .threads = {view->width, view->height}});
}

static void draw(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const backdrop_pass *pass = state;
    const uint32_t backdrop = view->frame->block.backdrop;
    if (!(backdrop & BACKDROP_SIGHTS)) {
        return;
    }
    const view_cone cone = wlk_view_cone(&view->block);
    const struct halo_block halo = describe_halo(pass->ice, view);
    const bool aurora = aurora_in_view(&pass->aurora, view, cone);
    // Where no pass would draw the backdrop, an empty halo clears it.
    const bool with_halo = halo.ice > 0 || (!aurora && !(backdrop & (BACKDROP_SIGHTS - 1)));
    if (with_halo) {
        wlk_gpu_dispatch(view->scope,
                         &(gpu_dispatch){.label = {"halo", "sights"},
                                         .pipeline = pass->draw_halo,
                                         .threads = {view->width, view->height},
                                         .bindings = {{"halo_block", .data = &halo, .bytes = sizeof halo}}});
    }
    if (aurora) {
        draw_aurora(pass, view, cone, with_halo);
    }
}

const render_pass wlk_sights_backdrop_pass = {
    .state_bytes = sizeof(backdrop_pass),
    .create = create,
    .describe = describe,
    .stages = {[STAGE_SKY] = draw},
};
