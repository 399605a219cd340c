// Rainbows and fogbows, which lie in front of the clouds and the land.
#include "base/maths.h"
#include "render/sights/blocks.h"
#include "render/sights/causes.h"
#include "render/sights/cone.h"
#include "render/sights/profiles.h"
#include "weather/fog/extinction.h"

GPU_SHADER(bow_drops_comp);
GPU_SHADER(bow_draw_comp);

static const float FARTHEST_RAIN_M = 12000;
static const float FARTHEST_SHOWER_M = 30000;
static const float FAINTEST_BEAM = 1e-3f; // of the sun, under the clouds
static const uint32_t TEXEL_PX = 16;

typedef struct bows_pass {
    gpu_pipeline *drops, *draw;
    struct bows_block block;
} bows_pass;

static void create(void *state, gpu_scope *scope) {
    bows_pass *pass = state;
    pass->drops = wlk_compute_pipeline(scope, &wlk_shader_bow_drops_comp);
    pass->draw = wlk_compute_pipeline(scope, &wlk_shader_bow_draw_comp);
}

static float lit_per_m(wlk_bow_drops drops, const struct world_block *world) {
    return world->deck_direct > FAINTEST_BEAM && !world->omit_fog ? drops.extinction_per_m : 0;
}

// Hail and snow make no bow. All the shafts count by their mean.
static float liquid_share(const render_frame *frame) {
    float all_per_m = 1e-9f;
    float frozen_per_m = all_per_m * frame->weather.snow_fraction;
    for (const rain_shaft *shaft = frame->shafts.shafts; shaft < frame->shafts.shafts + frame->shafts.count; shaft++) {
        all_per_m += shaft->rain_per_m + shaft->snow_per_m;
        frozen_per_m += (shaft->rain_per_m + shaft->snow_per_m) * shaft->frozen;
    }
    return 1 - frozen_per_m / all_per_m;
}

static void prepare(void *state, const render_frame *frame) {
    bows_pass *pass = state;
    const struct world_block *world = &frame->block;
    const wlk_sight_causes causes = wlk_frame_sight_causes(frame);
    const float all_per_m = KOSCHMIEDER / world->visibility_m;
    const bool showers = causes.showers && world->rain_range_m > 0 && world->deck_direct > FAINTEST_BEAM;
    pass->block = (struct bows_block){
        .extinction_per_m = {lit_per_m(causes.rain, world), lit_per_m(causes.fog, world)},
        .top_m = {world->place_m + causes.rain.top_m, world->place_m + causes.fog.top_m},
        .forced_per_m = {causes.rain.forced_per_m, causes.fog.forced_per_m},
        .range_m = showers ? FARTHEST_SHOWER_M : FARTHEST_RAIN_M,
        .showers = showers ? liquid_share(frame) : 0,
        .other_per_m = wlk_maxf(all_per_m - causes.fog.extinction_per_m, 0),
    };
    if (frame->lost) {
        wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "sight_profiles", sizeof wlk_sight_profiles),
                              wlk_sight_profiles, sizeof wlk_sight_profiles);
    }
}

// Every ray of an orthographic view makes the same angle with the light, so it has no bow.
static bool in_view(const bows_pass *pass, const render_view *view) {
    const vec2 real = pass->block.extinction_per_m;
    const vec2 forced = pass->block.forced_per_m;
    if (real.x + real.y + forced.x + forced.y + pass->block.showers == 0 || view->block.orthographic) {
        return false;
    }
    const view_cone cone = wlk_view_cone(&view->block);
    const float from_opposite = WLK_PI_F - wlk_cone_angle(cone, view->frame->block.light_direction);
    return from_opposite - cone.radius < wlk_radiansf(RAINBOW_TO_DEG);
}

static void draw(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const bows_pass *pass = state;
    if (!in_view(pass, view)) {
        return;
    }
    const uint32_t width = view->largest_width / TEXEL_PX + 8;
    const uint32_t height = view->largest_height / TEXEL_PX + 8;
    wlk_gpu_block(view->scope, "bows_block", &pass->block, sizeof pass->block);
    wlk_gpu_image(view->scope,
                  &(gpu_image_desc){"bow_rain", GPU_RGBA16F, width, height, BOW_SLICES, .usage = GPU_STORAGE});
    wlk_gpu_image(view->scope,
                  &(gpu_image_desc){"bow_fog", GPU_RGBA16F, width, height, BOW_SLICES, .usage = GPU_STORAGE});
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"sunlit drops", "sights"},
                                                  .pipeline = pass->drops,
                                                  .threads = {width, BOW_SLICES, height}});
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"bows", "sights"},
                                                  .pipeline = pass->draw,
                                                  .threads = {(view->width + 1) / 2, (view->height + 1) / 2}});
}

const render_pass wlk_bows_pass = {
    .state_bytes = sizeof(bows_pass),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_SKY] = draw},
};
