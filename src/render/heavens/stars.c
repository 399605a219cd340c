// The stars, the planets and the Milky Way. One dispatch lists the stars by tiles of the picture, and one draws
// them and leaves the lists empty again.
#include <welkin/almanac.h>

#include "astro/clock.h"
#include "astro/daylight.h"
#include "astro/place.h"
#include "base/maths.h"
#include "render/heavens/blocks.h"
#include "render/heavens/discs.h"
#include "world/heavens.h"

GPU_SHADER(stars_draw_comp);
GPU_SHADER(stars_place_comp);

#define GROUP "night sky"

// They fade in while the sky still hides all but Venus.
#define FIRST_STAR_DEG (-0.5f)
#define ALL_STARS_DEG (-3.0f)
#define FIRST_STAR_OBSCURATION 0.98f

#define BRIGHTEST_GALAXY_CD_M2 1.5e-3f // the Sagittarius star cloud, in round figures

// A star's image is the same share of any picture, unless the pixels are too coarse to hold it steady.
#define LEAST_CORE_PX 1.35f
#define CORES_A_PICTURE 800.0f // along its shorter side

enum {
    MOST_TILES_LONG = 128,
    MOST_TILES_SHORT = 72,
};

// In J2000's equatorial axes.
static const vec3 GALACTIC_CENTRE = {-0.054876f, -0.873437f, -0.483835f};
static const vec3 GALACTIC_POLE = {-0.867666f, -0.198076f, 0.455984f};

typedef struct stars_pass {
    gpu_pipeline *place, *draw;
    bool uploaded;
    struct stars_block block; // but for what depends on the view
} stars_pass;

static void create(void *state, gpu_scope *scope) {
    stars_pass *pass = state;
    pass->place = wlk_compute_pipeline(scope, &wlk_shader_stars_place_comp);
    pass->draw = wlk_compute_pipeline(scope, &wlk_shader_stars_draw_comp);
}

static vec3 along(const vec3 axes[3], vec3 parts) {
    return wlk_combined(wlk_combined(axes[0], parts.x, axes[1], parts.y), 1, axes[2], parts.z);
}

static void describe_planets(struct stars_block *block, const wlk_world *world) {
    const wlk_place place = wlk_place_of(world);
    const double into_tick_us = (double)wlk_clocks_of(world).tick_fraction * (double)WLK_TICK_US;
    const wlk_time now = wlk_moment_of(world).calendar + (wlk_time)(into_tick_us * wlk_calendar_scale(world));
    for (int i = 0; i < PLANETS; i++) {
        wlk_star planet = {.size = sizeof planet};
        if (wlk_planet_at((wlk_planet)(WLK_PLANET_MERCURY + i), now, place.latitude_deg, place.longitude_deg,
                          &planet) == WLK_OK) {
            const float *toward = planet.direction;
            block->planets[i] = (vec4){toward[0], toward[1], toward[2], (float)planet.magnitude};
        }
    }
}

static void describe(void *state, render_frame *frame) {
    stars_pass *pass = state;
    const wlk_luminaries *lights = &frame->luminaries;
    const wlk_heavens_settings *settings = wlk_heavens_settings_of(frame->world);
    const float night = 1 - wlk_smoothstepf(ALL_STARS_DEG, FIRST_STAR_DEG, wlk_elevation_deg(lights->sun.direction));
    const float dark = wlk_maxf(night, wlk_smoothstepf(FIRST_STAR_OBSCURATION, 1, lights->obscuration));
    if (dark == 0 || settings->stars + settings->milky_way == 0 || frame->has_key_light || frame->omit & WLK_OMIT_SKY) {
        return;
    }
    pass->block = (struct stars_block){
        .equinox = lights->star_axes[0],
        .brightness = dark * (float)settings->stars,
        .pole = lights->star_axes[2],
        .galaxy_cd_m2 = dark * (float)settings->milky_way * BRIGHTEST_GALAXY_CD_M2,
        .galactic_centre = along(lights->star_axes, GALACTIC_CENTRE),
        .galactic_pole = along(lights->star_axes, GALACTIC_POLE),
    };
    describe_planets(&pass->block, frame->world);
    frame->block.backdrop |= BACKDROP_HEAVENS;
}

static void prepare(void *state, const render_frame *frame) {
    stars_pass *pass = state;
    pass->uploaded = pass->uploaded && !frame->lost;
    if (pass->uploaded || !(frame->block.backdrop & BACKDROP_HEAVENS)) {
        return;
    }
    const gpu_image_desc galaxy = {"galaxy_map", GPU_R8, GALAXY_WIDTH, GALAXY_HEIGHT, .wrap = GPU_REPEAT};
    wlk_gpu_upload_image(wlk_gpu_image(frame->scope, &galaxy), 0, wlk_table_milky_way);
    wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "star_catalogue", sizeof wlk_table_stars), wlk_table_stars,
                          sizeof wlk_table_stars);
    pass->uploaded = true;
}

static void fit_to_view(struct stars_block *block, const render_view *view) {
    const float width = (float)view->width;
    const float height = (float)view->height;
    const float shorter = wlk_minf(width, height);
    const float tile_px = wlk_maxf(wlk_maxf(width, height) / MOST_TILES_LONG, shorter / MOST_TILES_SHORT);
    block->tile_px = LEAST_TILE_PX * (int32_t)ceilf(tile_px / LEAST_TILE_PX);
    block->tiles =
        (ivec2){((int32_t)view->width - 1) / block->tile_px + 1, ((int32_t)view->height - 1) / block->tile_px + 1};
    block->core_px = wlk_maxf(shorter / CORES_A_PICTURE, LEAST_CORE_PX);
    block->refraction = wlk_refraction_share(view);
}

static void draw(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const stars_pass *pass = state;
    if (!(view->frame->block.backdrop & BACKDROP_HEAVENS)) {
        return;
    }
    struct stars_block block = pass->block;
    fit_to_view(&block, view);
    wlk_gpu_block(view->scope, "stars_block", &block, sizeof block);
    wlk_gpu_buffer(view->scope, "star_images", STAR_IMAGES_BYTES);
    wlk_gpu_buffer(view->scope, "star_links", STAR_LINKS_BYTES);
    wlk_gpu_buffer(view->scope, "star_tiles", sizeof(uint32_t) * LISTS_A_TILE * MOST_TILES_LONG * MOST_TILES_SHORT);
    if (!view->block.orthographic) {
        wlk_gpu_dispatch(
            view->scope,
            &(gpu_dispatch){.label = {"place stars", GROUP}, .pipeline = pass->place, .threads = {ALL_STARS}});
    }
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"draw stars", GROUP},
                                                  .pipeline = pass->draw,
                                                  .threads = {(uint32_t)block.tiles.x * LEAST_TILE_PX,
                                                              (uint32_t)block.tiles.y * LEAST_TILE_PX / STAR_ROWS}});
}

const render_pass wlk_stars_pass = {
    .state_bytes = sizeof(stars_pass),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_SKY] = draw},
};
