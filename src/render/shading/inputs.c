// Gathers what shaders/welkin/welkin.glsl reads.
#include <welkin/light.h>
#include <welkin/shading.h>

#include "base/maths.h"
#include "base/sized.h"
#include "render/clouds/clouds.h"
#include "render/ground/ground.h"
#include "render/renderer.h"
#include "render/shading/shading.h"
#include "render/surfaces/surfaces.h"

extern const render_pass wlk_clouds_pass, wlk_ground_pass;

// These two mirror wlk_cloud_cascades and wlk_inputs_block there.
typedef struct cloud_cascades {
    float middle_u[SHADOW_CASCADES], middle_v[SHADOW_CASCADES], uv_per_m[SHADOW_CASCADES];
    vec3 toward_sun;
    float plane_m;
    vec2 middle_from_eye_m;
    float top_m;
    float mean_direct;
} cloud_cascades;

typedef struct inputs_block {
    mat4 clip_from_eye;
    vec4 axes[3];
    vec4 ambient[9];
    vec4 land_cascades[CASCADES];
    cloud_cascades cloud_cascades;
    vec3 eye;
    float metres_per_unit;
    vec3 sun_direction;
    float eye_height_m;
    vec3 sun_lux;
    float sky_gain;
    vec3 along_ray;
    float air_scale_m;
    vec2 size_px;
    float land_texels;
    float lowest_m;
    vec4 flash_direction, flash_lux;
    vec4 water, snow, pattern_place, fall;
    vec2 eye_place, mantle_reach_m;
} inputs_block;

_Static_assert(sizeof(inputs_block) <= WLK_SHADER_UNIFORM_BYTES, "raise WLK_SHADER_UNIFORM_BYTES");
_Static_assert(CASCADES == 4 && SHADOW_CASCADES == 4, "welkin.glsl reads four cascades");

static const char *const TEXTURE_NAMES[WLK_TEXTURE_COUNT] = {
    [WLK_TEXTURE_SKY] = "sky_probe",
    [WLK_TEXTURE_CLOUD_SHADOW] = "cloud_shadow_map",
    [WLK_TEXTURE_LAND_SHADOW] = "ground_horizons",
    [WLK_TEXTURE_NOISE] = "cloud_noise",
    [WLK_TEXTURE_AIR] = "veil_air",
    [WLK_TEXTURE_CLOUDS] = "veil_clouds",
    [WLK_TEXTURE_CLOUD_DISTANCES] = "veil_cloud_distances",
};

// An orthographic view's rays start on one plane through the eye.
static vec3 along_ray(const struct view_block *view) {
    if (!view->orthographic) {
        return (vec3){0};
    }
    const vec3 u = view->start_u;
    const vec3 v = view->start_v;
    const vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    const float slant = normal.x * view->ray_corner.x + normal.y * view->ray_corner.y + normal.z * view->ray_corner.z;
    return (vec3){normal.x / slant, normal.y / slant, normal.z / slant};
}

static void describe_camera(const render_view *view, inputs_block *block) {
    const space_map *space = &view->frame->space;
    const wlk_point origin = view->lens.origin;
    const wlk_point eye =
        wlk_turn_to_host(space, (wlk_point){view->eye.x - origin.x, view->eye.y - origin.y, view->eye.z - origin.z},
                         1 / space->metres_per_unit);
    for (int i = 0; i < 3; i++) {
        block->axes[i] = (vec4){(float)space->axes[i][0], (float)space->axes[i][1], (float)space->axes[i][2], 0};
    }
    block->eye = (vec3){(float)eye.x, (float)eye.y, (float)eye.z};
    block->metres_per_unit = (float)space->metres_per_unit;
    block->eye_height_m = view->block.eye_height_m;
    block->clip_from_eye = view->block.clip_from_eye;
    block->along_ray = along_ray(&view->block);
    block->air_scale_m = wlk_veil_scale_m(view);
    block->size_px = view->block.size;
}

static void describe_light(const render_view *view, const wlk_light *light, inputs_block *block) {
    // Each harmonic's constant, times what a cosine lobe passes of its band: pi, 2 pi / 3 and pi / 4 (Ramamoorthi and
    // Hanrahan 2001).
    static const float TO_LUX[9] = {0.886227f, 1.023327f, 1.023327f, 1.023327f, 0.858086f,
                                    0.858086f, 0.247708f, 0.858086f, 0.429043f};
    const float pre_exposure = view->block.pre_exposure;
    for (int i = 0; i < 9; i++) {
        const float gain = TO_LUX[i] * pre_exposure;
        block->ambient[i] =
            (vec4){gain * light->ambient[i][0], gain * light->ambient[i][1], gain * light->ambient[i][2], 0};
    }
    const float lux = light->sun_lux_before_clouds * pre_exposure;
    block->sun_lux = (vec3){lux * light->sun_color[0], lux * light->sun_color[1], lux * light->sun_color[2]};
    block->sun_direction = (vec3){light->sun_direction[0], light->sun_direction[1], light->sun_direction[2]};
    const float flash = light->flash_lux * pre_exposure;
    const float *toward = light->flash_direction;
    block->flash_lux =
        (vec4){flash * light->flash_color[0], flash * light->flash_color[1], flash * light->flash_color[2], 0};
    block->flash_direction = (vec4){toward[0], toward[1], toward[2], 0};
    block->sky_gain = pre_exposure / view->frame->block.exposure;
}

static cloud_cascades describe_cloud_shadow(const render_view *view, const struct cloud_shadow_block *map) {
    const vec3 eye = view->block.eye_from_focus;
    cloud_cascades result = {
        .toward_sun = map->toward_sun,
        .plane_m = map->plane_m,
        .middle_from_eye_m = {map->middle_from_focus_m.x - eye.x, map->middle_from_focus_m.y - eye.z},
        .top_m = map->top_m,
        .mean_direct = view->frame->block.deck_direct};
    for (int i = 0; i < SHADOW_CASCADES; i++) {
        result.middle_u[i] = map->cascades[i].x;
        result.middle_v[i] = map->cascades[i].y;
        result.uv_per_m[i] = map->cascades[i].z;
    }
    return result;
}

static void describe_land_shadow(const render_view *view, const struct ground_block *ground, inputs_block *block) {
    for (int i = 0; i < CASCADES; i++) {
        const vec4 cascade = ground->cascades[i];
        block->land_cascades[i] =
            (vec4){(float)((double)cascade.x - view->eye.x), (float)((double)cascade.y - view->eye.z), cascade.z, 0};
    }
    block->land_texels = ground->relief_m > 0 ? ground->cascade_texels : 0;
    block->lowest_m = ground->lowest_m;
}

wlk_texture wlk_texture_named(const render_view *view, const char *name) {
    const gpu_exported image = wlk_gpu_export(view->scope, name);
    return (wlk_texture){image.handle, image.view, image.sampler, image.layout, 0};
}

wlk_status wlk_view_shader_inputs(const wlk_view *view, wlk_shader_inputs *inputs) {
    wlk_light light = {.size = sizeof light};
    wlk_status status = wlk_view_keeps_inputs(view);
    status = status ? status : wlk_renderer_light(view->renderer, &light);
    if (status != WLK_OK) {
        return status;
    }
    const render_view *now = &view->now;
    const cloud_pass *clouds = wlk_pass_state(view->renderer, &wlk_clouds_pass);
    const struct weathering_block lying = wlk_surfaces_weathering(now);
    inputs_block block = {.cloud_cascades = describe_cloud_shadow(now, &clouds->shadows.block),
                          .water = lying.water,
                          .snow = lying.snow,
                          .pattern_place = lying.pattern_place,
                          .fall = lying.fall,
                          .eye_place = {(float)now->eye.x, (float)now->eye.z},
                          .mantle_reach_m = lying.land.reach_m};
    describe_camera(now, &block);
    describe_light(now, &light, &block);
    describe_land_shadow(now, wlk_ground_block_of(wlk_pass_state(view->renderer, &wlk_ground_pass)), &block);

    wlk_shader_inputs result = {.size = sizeof result, .mantle = wlk_texture_named(now, "mantle_map")};
    memcpy(result.uniforms, &block, sizeof block);
    for (int i = 0; i < WLK_TEXTURE_COUNT; i++) {
        result.textures[i] = wlk_texture_named(now, TEXTURE_NAMES[i]);
    }
    return WLK_WRITE_SIZED(wlk_shader_inputs, inputs, &result);
}
