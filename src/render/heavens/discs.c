// Describes the sun's and the moon's discs for each view. The clouds' last shader draws them, through discs.glsl.
#include "render/heavens/discs.h"

#include <welkin/almanac.h>

#include "base/maths.h"
#include "render/air/air_blocks.h"
#include "render/heavens/blocks.h"
#include "world/heavens.h"
#include "world/picture.h"

#define AIR_SCALE_HEIGHT_M 8400.0f
#define FULL_MOON_CD_M2 4000.0f // above the air, in round figures
// A thinner crescent is broken up by the shadows of mountains, and grows no brighter.
#define THINNEST_CRESCENT 0.02
#define CORONA_OBSCURATION 0.97f // the sky hides it until so much of the sun is covered
#define GLARE_CORE 0.012f        // radians
#define BEAD_CORE 0.15f          // radii

typedef struct discs_pass {
    unsigned char smaller[MOON_WIDTH * MOON_HEIGHT / 4];
} discs_pass;

// A body's disc, as the air and the settings show it.
typedef struct seen_disc {
    vec3 axes[3]; // right, up and toward the eye, without refraction
    vec3 direction, right, up;
    float radius;
} seen_disc;

float wlk_refraction_share(const render_view *view) {
    return view->frame->has_key_light ? 0 : wlk_expf(-wlk_maxf(view->block.eye_height_m, 0) / AIR_SCALE_HEIGHT_M);
}

static double lifted(double elevation, double share) {
    return elevation + share * wlk_radians(wlk_refraction_deg(wlk_degrees(elevation)));
}

static vec3 scaled(vec3 a, float factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

static float dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// A disc smaller than a pixel is spread over one.
static seen_disc seen_from(const render_view *view, wlk_luminary body, double scale) {
    const vec3 toward = body.direction;
    const float level = hypotf(toward.x, toward.z);
    const vec3 right = level > 0 ? (vec3){-toward.z / level, 0, toward.x / level} : (vec3){1, 0, 0};
    const vec3 up = {-right.z * toward.y, level, right.x * toward.y};
    const double share = (double)wlk_refraction_share(view);
    const double elevation = wlk_atan2((double)toward.y, (double)level);
    const double limb = (double)body.radius;
    const float lift = (float)(lifted(elevation, share) - elevation);
    const float flattened = (float)((lifted(elevation + limb, share) - lifted(elevation - limb, share)) / (2 * limb));
    const float radius = wlk_maxf((float)(limb * scale), view->block.pixel_angle);
    return (seen_disc){
        .axes = {right, up, scaled(toward, -1)},
        .direction = wlk_combined(toward, cosf(lift), up, sinf(lift)),
        .right = scaled(right, 1 / radius),
        .up = scaled(wlk_combined(up, cosf(lift), toward, -sinf(lift)), 1 / (radius * flattened)),
        .radius = radius,
    };
}

static vec3 within(const seen_disc *disc, vec3 direction) {
    return (vec3){dot(disc->axes[0], direction), dot(disc->axes[1], direction), dot(disc->axes[2], direction)};
}

// As the last of the sun shrinks to a bead on its limb, so does the glare: the diamond ring.
static void gather_glare(struct discs_block *block, const seen_disc *disc, float obscuration) {
    const float apart = hypotf(block->cover.x, block->cover.y);
    if (obscuration < 1 && apart > 0) {
        const vec3 to_moon = wlk_combined(disc->axes[0], block->cover.x / apart, disc->axes[1], block->cover.y / apart);
        block->glare_direction = wlk_combined(disc->direction, 1, to_moon, -block->corona * disc->radius);
        block->glare_core = wlk_lerpf(GLARE_CORE, BEAD_CORE * disc->radius, block->corona);
    }
}

// An eclipse is laid out in the disc's true radii, so that it covers the same share at any scale.
static void describe_sun(struct discs_block *block, const render_view *view) {
    const render_frame *frame = view->frame;
    const wlk_luminaries *lights = &frame->luminaries;
    wlk_luminary sun = lights->sun;
    sun.direction = frame->has_key_light ? frame->block.light_direction : sun.direction;
    const seen_disc disc = seen_from(view, sun, wlk_heavens_settings_of(frame->world)->sun_scale);
    const float distance_au = frame->has_key_light ? 1 : frame->block.sun_distance_au;
    block->sun_direction = disc.direction;
    block->sun_radius = disc.radius;
    block->sun_right = disc.right;
    block->sun_up = disc.up;
    block->glare_direction = disc.direction;
    block->sun_strength = 1 / (distance_au * distance_au);
    if (!frame->has_key_light && lights->obscuration > 0) {
        const vec3 moon = within(&disc, lights->moon.direction);
        block->cover = (vec2){moon.x / sun.radius, moon.y / sun.radius};
        block->cover_radius = lights->moon.radius / sun.radius;
        block->corona = wlk_smoothstepf(CORONA_OBSCURATION, 1, lights->obscuration);
        gather_glare(block, &disc, lights->obscuration);
    }
}

// The light of a Lommel-Seeliger globe, over that at full.
static double lit_share(double phase_angle) {
    const double half = wlk_clamp(phase_angle, 1e-3, WLK_PI - 1e-3) / 2;
    return 1 + wlk_sin(half) * wlk_tan(half) * wlk_log(wlk_tan(half / 2));
}

static void describe_moon(struct discs_block *block, const render_view *view) {
    const wlk_luminaries *lights = &view->frame->luminaries;
    const wlk_luminary moon = lights->moon;
    const double scale = wlk_heavens_settings_of(view->frame->world)->moon_scale;
    const seen_disc disc = seen_from(view, moon, scale);
    const float spread = (float)scale * moon.radius / disc.radius;
    const float mean_cd_m2 = SUN_LUX * moon.strength / lights->moon_uneclipsed / (WLK_PI_F * moon.radius * moon.radius);
    block->moon_direction = disc.direction;
    block->moon_radius = disc.radius;
    block->moon_right = disc.right;
    block->moon_up = disc.up;
    block->moon_to_sun = within(&disc, lights->moon_to_sun);
    block->moon_meridian = within(&disc, lights->moon_axes[0]);
    block->moon_north = within(&disc, lights->moon_axes[2]);
    block->moon_lit = (float)wlk_max(lit_share(wlk_acos((double)block->moon_to_sun.z)), THINNEST_CRESCENT);
    block->moon_cd_m2 = spread * spread * mean_cd_m2 / block->moon_lit;
    block->earthshine_cd_m2 = spread * spread * FULL_MOON_CD_M2 * lights->earthshine;
    block->moon_glare =
        wlk_smoothstepf(1, 8, wlk_logf(1 + mean_cd_m2 * lights->moon_uneclipsed * view->frame->block.exposure));
    if (lights->moon_uneclipsed < 1) {
        const vec3 shadow = within(&disc, lights->shadow_direction);
        block->shadow = (vec2){shadow.x / moon.radius, shadow.y / moon.radius};
        block->umbra_radius = lights->umbra_radius / moon.radius;
        block->penumbra_radius = lights->penumbra_radius / moon.radius;
    }
}

static void prepare(void *state, const render_frame *frame) {
    discs_pass *pass = state;
    gpu_image *map = wlk_gpu_image(
        frame->scope, &(gpu_image_desc){"moon_map", GPU_R8, MOON_WIDTH, MOON_HEIGHT, .levels = MOON_LEVELS});
    if (!frame->lost) {
        return;
    }
    wlk_gpu_upload_image(map, 0, wlk_table_moon);
    const unsigned char *larger = wlk_table_moon;
    for (uint32_t level = 1; level < MOON_LEVELS; level++) {
        const size_t width = (size_t)MOON_WIDTH >> level;
        for (size_t i = 0; i < width * ((size_t)MOON_HEIGHT >> level); i++) {
            const unsigned char *four = &larger[i / width * 4 * width + i % width * 2];
            pass->smaller[i] = (unsigned char)((four[0] + four[1] + four[2 * width] + four[2 * width + 1] + 2) / 4);
        }
        wlk_gpu_upload_image(map, level, pass->smaller);
        larger = pass->smaller;
    }
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)state;
    (void)view_state;
    const render_frame *frame = view->frame;
    struct discs_block block = {.glare_core = GLARE_CORE,
                                .true_moon = (view->camera.flags & WLK_CAMERA_TRUE_MOON) != 0};
    if (!view->block.orthographic && !frame->block.omit_sky) {
        if (wlk_picture_settings_of(frame->world)->sun_disc && !frame->block.by_moon) {
            describe_sun(&block, view);
        }
        if (wlk_heavens_settings_of(frame->world)->moon_disc && !frame->has_key_light) {
            describe_moon(&block, view);
        }
    }
    wlk_gpu_block(view->scope, "discs_block", &block, sizeof block);
}

const render_pass wlk_discs_pass = {
    .state_bytes = sizeof(discs_pass),
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};
