// Lightning's pass. It adds its light to the finished sky, after every history but the camera's.
#include "render/lightning/lightning.h"

#include "astro/clock.h"
#include "base/maths.h"
#include "render/clouds/clouds.h"

GPU_SHADER(bolt_draw_comp);
GPU_SHADER(flash_air_comp);
GPU_SHADER(flash_clouds_comp);
GPU_SHADER(flash_draw_comp);

static const double SHUTTER_S = 1.0 / 30;  // of a frame that follows no other
static const float LIT_CLOUD_CD_M2 = 8;    // near a typical channel
static const float BRIGHTEST_CLOUD = 0.4f; // exposed
static const float FAINTEST_CLOUD = 1e-4f; // likewise
static const float BOLT_SHARE = 0.15f;     // of a ground strike's light, from beneath the cloud
static const float LAPSE_SCALE = 300;      // of the calendar, beyond which a flash is ever less of a frame's light
static const float UNREST = 0.6f;
static const uint32_t AIR_TEXEL_PX = 16;

typedef struct lightning_pass {
    gpu_pipeline *air, *clouds, *draw, *bolts;
    double from_s, to_s; // the frame shows all that flashed between these readings of the motion clock
    float gain;
    wlk_flash light;
    uint32_t count;
    shown_strike shown[MOST_FLASHES]; // brightest first
    bolt_lines lines;
} lightning_pass;

static void create(void *state, gpu_scope *scope) {
    lightning_pass *pass = state;
    pass->air = wlk_compute_pipeline(scope, &wlk_shader_flash_air_comp);
    pass->clouds = wlk_compute_pipeline(scope, &wlk_shader_flash_clouds_comp);
    pass->draw = wlk_compute_pipeline(scope, &wlk_shader_flash_draw_comp);
    pass->bolts = wlk_compute_pipeline(scope, &wlk_shader_bolt_draw_comp);
}

// The passes of a still all show the same.
static void open_shutter(lightning_pass *pass, const render_frame *frame) {
    const wlk_clocks clocks = wlk_clocks_of(frame->world);
    const double now_s = ((double)clocks.ticks + (double)clocks.tick_fraction) / WLK_TICKS_PER_SECOND;
    if (frame->settle || frame->lost || now_s < pass->to_s) {
        pass->from_s = now_s - SHUTTER_S;
    } else if (now_s > pass->to_s) {
        pass->from_s = pass->to_s;
    }
    pass->to_s = now_s;
}

static void choose_strikes(lightning_pass *pass, const render_frame *frame) {
    const wlk_strikes strikes = wlk_strikes_of(frame->world);
    float ranks[MOST_FLASHES];
    pass->count = 0;
    for (const wlk_live_strike *strike = strikes.list; strike < strikes.list + strikes.count; strike++) {
        const double start_s = wlk_strike_time_s(strike);
        const wlk_glow glow = wlk_strike_glow(frame->world, strike, pass->from_s - start_s, pass->to_s - start_s);
        const vec3 hub = wlk_seen_from(frame->focus, strike->hub);
        const float rank = glow.channel / sqrtf(hub.x * hub.x + hub.y * hub.y + hub.z * hub.z + 1);
        if (rank <= 0 || (pass->count == MOST_FLASHES && rank <= ranks[MOST_FLASHES - 1])) {
            continue;
        }
        pass->count += pass->count < MOST_FLASHES;
        uint32_t at = pass->count - 1;
        for (; at > 0 && ranks[at - 1] < rank; at--) {
            pass->shown[at] = pass->shown[at - 1];
            ranks[at] = ranks[at - 1];
        }
        pass->shown[at] = (shown_strike){*strike, glow};
        ranks[at] = rank;
    }
}

static float bolt_share(const shown_strike *shown) {
    return shown->strike.kind == WLK_STRIKE_GROUND ? BOLT_SHARE : 0;
}

// The land is lit by the brightest alone, from where its channel leaves the cloud.
static void describe_lamp(const lightning_pass *pass, render_frame *frame) {
    const shown_strike *shown = &pass->shown[0];
    const wlk_point lamp = wlk_strike_lamp(&shown->strike);
    const float cd = WLK_STROKE_CD * pass->gain * shown->glow.channel;
    const float *color = pass->light.color;
    frame->block.flash_from_focus = wlk_seen_from(frame->focus, lamp);
    frame->block.flash_radius_m = (float)(shown->strike.hub.y - lamp.y);
    frame->block.flash_cd = (vec3){cd * color[0], cd * color[1], cd * color[2]};
}

// At night a flash is hundreds of times brighter than the exposure can hold, and the exposure must not pump. So all
// flashes are dimmed alike, as a photographer would stop down for them. By day the gain is 1.
static void describe(void *state, render_frame *frame) {
    lightning_pass *pass = state;
    const bool flashed = pass->count > 0;
    open_shutter(pass, frame);
    choose_strikes(pass, frame);
    pass->gain = 1 / (1 + LIT_CLOUD_CD_M2 * frame->block.exposure / BRIGHTEST_CLOUD);
    pass->gain /= wlk_maxf((float)wlk_calendar_scale(frame->world) / LAPSE_SCALE, 1);
    pass->light = wlk_flash_between(frame->world, frame->focus, pass->from_s, pass->to_s);
    pass->light.lux *= pass->gain;
    frame->block.flash_unrest = flashed || pass->count > 0 ? UNREST : 0;
    if (pass->count > 0) {
        describe_lamp(pass, frame);
    }
}

wlk_flash wlk_lightning_light(const void *state) {
    return ((const lightning_pass *)state)->light;
}

static struct flashes_block flashes_in(const lightning_pass *pass, const render_view *view) {
    const float *color = pass->light.color;
    struct flashes_block block = {.color = {color[0], color[1], color[2]}, .count = pass->count};
    for (uint32_t i = 0; i < pass->count; i++) {
        const shown_strike *shown = &pass->shown[i];
        const wlk_live_strike *strike = &shown->strike;
        const float cd = WLK_STROKE_CD * pass->gain * shown->glow.channel * view->block.pre_exposure;
        const vec3 hub = wlk_seen_from(view->eye, strike->hub);
        const vec3 foot = wlk_seen_from(view->eye, strike->foot);
        block.hubs[i] = (vec4){hub.x, hub.y, hub.z, cd * (1 - bolt_share(shown))};
        block.feet[i] = (vec4){foot.x, foot.y, foot.z, cd * bolt_share(shown)};
        block.arms[i] =
            (vec4){strike->arm_m[0], 0, strike->arm_m[1], wlk_maxf((float)strike->hub.y - strike->base_m, 1)};
    }
    return block;
}

static void run(const render_view *view, const char *name, gpu_pipeline *pipeline, uint32_t x, uint32_t y, uint32_t z) {
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){.label = {name, "lightning"}, .pipeline = pipeline, .threads = {x, y, z}});
}

static void light_sky(const lightning_pass *pass, const render_view *view) {
    const uint32_t width = view->largest_width / AIR_TEXEL_PX + 8;
    const uint32_t height = view->largest_height / AIR_TEXEL_PX + 8;
    const uint32_t block = wlk_clouds_ray_block(view);
    wlk_gpu_image(view->scope,
                  &(gpu_image_desc){"flash_air", GPU_RGBA16F, width, height, FLASH_SLICES, .usage = GPU_STORAGE});
    wlk_gpu_image(view->scope, &(gpu_image_desc){"flash_clouds", GPU_RGBA16F, (view->largest_width + block - 1) / block,
                                                 (view->largest_height + block - 1) / block, .usage = GPU_STORAGE});
    run(view, "flash in the air", pass->air, width, FLASH_SLICES, height);
    run(view, "flash in the clouds", pass->clouds, (view->width + block - 1) / block,
        (view->height + block - 1) / block, 1);
    run(view, "flash", pass->draw, view->width, view->height, 1);
}

static void draw_bolts(lightning_pass *pass, const render_view *view) {
    bolt_lines *lines = &pass->lines;
    lines->count = 0;
    for (uint32_t i = 0; i < pass->count; i++) {
        if (pass->shown[i].strike.kind == WLK_STRIKE_GROUND) {
            const uint32_t left = MOST_BOLT_LINES - lines->count;
            wlk_bolt_trace(&pass->shown[i], view, i + 1 < pass->count ? left / 2 : left, lines);
        }
    }
    vec2 least = view->block.size;
    vec2 most = {0, 0};
    for (const struct bolt_line *line = lines->list; line < lines->list + lines->count; line++) {
        least.x = wlk_minf(least.x, wlk_maxf(wlk_minf(line->from_px.x, line->to_px.x) - line->reach_px, 0));
        least.y = wlk_minf(least.y, wlk_maxf(wlk_minf(line->from_px.y, line->to_px.y) - line->reach_px, 0));
        most.x = wlk_clampf(wlk_maxf(line->from_px.x, line->to_px.x) + line->reach_px, most.x, view->block.size.x);
        most.y = wlk_clampf(wlk_maxf(line->from_px.y, line->to_px.y) + line->reach_px, most.y, view->block.size.y);
    }
    if (most.x <= least.x || most.y <= least.y) {
        return;
    }
    const struct bolts_block block = {{(int32_t)least.x, (int32_t)least.y}, lines->count, BOLT_AIR_SHARE};
    wlk_gpu_block(view->scope, "bolts_block", &block, sizeof block);
    wlk_gpu_upload_buffer(wlk_gpu_buffer(view->scope, "bolt_lines", sizeof lines->list), lines->list,
                          lines->count * sizeof *lines->list);
    run(view, "bolts", pass->bolts, (uint32_t)(most.x - least.x) + 2, (uint32_t)(most.y - least.y) + 2, 1);
}

static void draw(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    lightning_pass *pass = state;
    if (pass->count == 0) {
        return;
    }
    const struct flashes_block block = flashes_in(pass, view);
    wlk_gpu_block(view->scope, "flashes_block", &block, sizeof block);
    if (LIT_CLOUD_CD_M2 * pass->gain * pass->shown[0].glow.channel * view->frame->block.exposure > FAINTEST_CLOUD) {
        light_sky(pass, view);
    }
    draw_bolts(pass, view);
}

const render_pass wlk_lightning_pass = {
    .state_bytes = sizeof(lightning_pass),
    .create = create,
    .describe = describe,
    .stages = {[STAGE_SKY] = draw},
};
