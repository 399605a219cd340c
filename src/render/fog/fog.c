// Fog, dust and precipitation as a lit volume, which air.glsl reads; and the glow of the host's lamps in them.
#include "render/fog/rain.h"

#include <math.h>

GPU_SHADER(fog_lamps_comp);
GPU_SHADER(fog_volume_comp);

#define GROUP "fog"
#define MARGIN_TEXELS 8      // so that a tiny picture still has some
#define FAINTEST_GLOW 2e-4f  // of white
#define FORWARD_SCATTER 2.0f // per steradian: a generous figure for the phase function near a lamp
#define GLOW_DEPTHS 8.0f     // no glow is left after fading by this many times e

typedef struct fog_pass {
    gpu_pipeline *volume, *lamps;
} fog_pass;

static void create(void *state, gpu_scope *scope) {
    fog_pass *pass = state;
    pass->volume = wlk_compute_pipeline(scope, &wlk_shader_fog_volume_comp);
    pass->lamps = wlk_compute_pipeline(scope, &wlk_shader_fog_lamps_comp);
    wlk_rain_create(scope);
}

static bool has_fog(const render_view *view) {
    const fog_model *fog = &view->frame->block.fog;
    return fog->ground.per_m + fog->falling.per_m > 0;
}

// In most rain and snow, neither billows nor patches show.
static bool is_even_veil(const fog_model *fog) {
    const float wisps_m = fog->billow_m + fog->patchiness * fog->ground.ramp_m;
    return fog->falling.per_m > 0 && fog->ground.per_m * wisps_m < FOG_SURFACE_DEPTH;
}

// A texel is wider than it is tall, as wisps are in perspective.
static ivec2 texel_px(const render_view *view) {
    const wlk_quality quality = view->frame->quality + (view->block.still ? 1 : 0); // a still fills it only once
    if (quality >= WLK_QUALITY_ULTRA) {
        return (ivec2){7, 4};
    }
    if (!view->block.still && is_even_veil(&view->frame->block.fog)) {
        return (ivec2){32, 24};
    }
    return quality == WLK_QUALITY_HIGH ? (ivec2){16, 9} : (ivec2){26, 15};
}

static void fill_volume(const fog_pass *pass, const render_view *view) {
    const ivec2 texel = texel_px(view);
    const uint32_t width = view->largest_width / (uint32_t)texel.x + MARGIN_TEXELS;
    const uint32_t height = view->largest_height / (uint32_t)texel.y + MARGIN_TEXELS;
    gpu_image *volume = wlk_gpu_image(
        view->scope, &(gpu_image_desc){"fog_volume", GPU_RGBA16F, width, height, FOG_SLICES, .usage = GPU_STORAGE});
    const fog_wisps wisps = wlk_fog_wisps(view->frame->extinction.drift, view->eye.x, view->eye.z);
    wlk_gpu_block(view->scope, "fog_noise_block", &wisps, sizeof wisps);
    if (!has_fog(view) || view->block.orthographic || wlk_view_repeats(view)) {
        return;
    }
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"fog volume", GROUP},
                                                  .pipeline = pass->volume,
                                                  .threads = {width, FOG_SLICES, height},
                                                  .bindings = {{.name = "result", .image = volume}}});
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    wlk_rain_publish(view);
    fill_volume(state, view);
    wlk_rain_fill(view, (gpu_label){"rain volume", GROUP});
}

// What scatters at a lamp, the mean extinction between it and the eye, and how far from it a ray may pass and still
// show its glow: 0 if none does.
static vec4 medium_at(const render_view *view, const fog_lamp *lamp, float distance_m) {
    const wlk_extinction *extinction = &view->frame->extinction;
    const float here_per_m = wlk_extinction_at(extinction, lamp->position);
    const float scattering_per_m = fmaxf(here_per_m - extinction->shares.clean - extinction->shares.haze, 0);
    const float depth = view->block.orthographic ? 0 : wlk_optical_depth(extinction, view->eye, lamp->position);
    const float per_m = depth > 0 && distance_m > 0 ? depth / distance_m : here_per_m;
    const float white_at_m = wlk_luminance(lamp->candela) * view->frame->block.exposure * scattering_per_m *
                             FORWARD_SCATTER * expf(-LAMP_GLOW_FADE * depth);
    const float reach_m = fminf(white_at_m / FAINTEST_GLOW, GLOW_DEPTHS / (LAMP_GLOW_FADE * fmaxf(per_m, 1e-6f)));
    return (vec4){scattering_per_m, per_m, reach_m > lamp->radius_m ? reach_m : 0, 0};
}

static void draw_lamps(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const fog_pass *pass = state;
    const fog_lamp_list *list = &view->frame->lamps;
    if (list->count == 0 || !(has_fog(view) || view->frame->block.rain_range_m > 0)) {
        return;
    }
    const float gain = view->block.pre_exposure;
    struct fog_lamps_block block = {0};
    for (const fog_lamp *lamp = list->lamps; lamp < list->lamps + list->count; lamp++) {
        const vec3 at = {(float)(lamp->position.x - view->eye.x), (float)(lamp->position.y - view->eye.y),
                         (float)(lamp->position.z - view->eye.z)};
        const uint32_t i = block.count;
        block.places[i] = (vec4){at.x, at.y, at.z, lamp->radius_m};
        block.lights[i] =
            (vec4){gain * lamp->candela.x, gain * lamp->candela.y, gain * lamp->candela.z, lamp->inner_cosine};
        block.axes[i] = (vec4){lamp->axis.x, lamp->axis.y, lamp->axis.z, lamp->outer_cosine};
        block.media[i] = medium_at(view, lamp, sqrtf(at.x * at.x + at.y * at.y + at.z * at.z));
        block.count += block.media[i].z > 0;
    }
    if (block.count > 0) {
        wlk_gpu_dispatch(
            view->scope,
            &(gpu_dispatch){.label = {"fog lamps", GROUP},
                            .pipeline = pass->lamps,
                            .threads = {view->width, view->height},
                            .bindings = {{.name = "fog_lamps_block", .data = &block, .bytes = sizeof block}}});
    }
}

const render_pass wlk_fog_pass = {
    .state_bytes = sizeof(fog_pass),
    .create = create,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_SKY] = draw_lamps},
};
