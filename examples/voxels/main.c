// Snow on a host's voxels: a hill with a tunnel, and ruined walls. It meshes them again as the snow falls, and then
// takes a picture. model.c has the calls of <welkin/voxels.h>, and options.c the usage.
#include <welkin/opengl.h>
#include <welkin/welkin.h>

#include <stdio.h>
#include <stdlib.h>

#include "draw.h"
#include "lighting.h"
#include "model.h"
#include "options.h"
#include "scenery.h"

#define HOUR_S 3600.0
#define SUN_WIDTH 0.0093f // in radians

static wlk_world *snowing_world(double hours) {
    static const char *const SETTINGS[][2] = {
        {"weather.preset", "snow"},     {"weather.precipitation_mm_h", "3"}, {"weather.temperature_c", "-7"},
        {"weather.wind_speed_ms", "1"}, {"storms.enabled", "false"},
    };
    wlk_world *world = NULL;
    wlk_time afternoon = 0;
    check(wlk_world_create(NULL, &world));
    check(wlk_time_parse("2026-03-01T15:50Z", 0, &afternoon));
    check(wlk_world_set_time(world, afternoon - (wlk_time)(hours * HOUR_S * 1e6)));
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        check(wlk_world_set(world, SETTINGS[i][0], SETTINGS[i][1]));
    }
    return world;
}

static void let_it_snow(wlk_world *world, model models[BODIES], double hours) {
    for (int hour = 0; hour < hours; hour += 2) {
        check(wlk_world_skip(world, HOUR_S * fmin(hours - hour, 2)));
        uint32_t stale = 0;
        for (int i = 0; i < BODIES; i++) {
            stale += model_follow_snow(&models[i], world);
        }
        printf("After %g hours, %u chunks were meshed again\n", fmin(hour + 2, hours), (unsigned)stale);
    }
}

static void load_meshes(painter *canvas, const wlk_world *world, const model models[BODIES], float detail) {
    wlk_voxel_column edge = {.size = sizeof edge};
    check(wlk_voxels_column(world, models[0].id, 0, 0, &edge));
    mesh all = scenery_build(edge.snow_depth_m, detail);
    for (const model *each = models; each < models + BODIES; each++) {
        for (int32_t i = 0; i < each->chunk_count; i++) {
            mesh_append(&all, &each->chunks[i]);
        }
    }
    painter_load(canvas, &all);
    mesh_release(&all);
}

// Welkin's own camera, but with OpenGL's classic depth, and with positions that are the scene's.
static wlk_camera camera_for(const voxel_options *options, const painter *canvas) {
    const float near_m = 0.5f;
    const double *eye = options->eye;
    wlk_camera camera;
    check(wlk_camera_look(&camera, (wlk_point){0, FLOOR_M, 0}, options->look[0], options->look[1], options->look[2],
                          canvas->width, canvas->height));
    for (int i = 0; i < 9; i++) {
        camera.view[12 + i % 3] -= camera.view[4 * (i / 3) + i % 3] * (float)eye[i / 3];
    }
    camera.depth_range = WLK_DEPTH_MINUS_ONE_TO_ONE;
    camera.depth_order = WLK_DEPTH_NEAR_IS_LESS;
    camera.projection[10] = -1;
    camera.projection[14] = -2 * near_m;
    return camera;
}

static wlk_image lend(const painter *canvas, GLuint texture, wlk_format format) {
    return (wlk_image){sizeof(wlk_image), format, canvas->width, canvas->height, .handle = texture};
}

// Frames are averaged, so each casts its shadows from another part of the sun.
static void draw_frame(const painter *canvas, wlk_renderer *renderer, wlk_view *view, const voxel_options *options,
                       int index) {
    const wlk_frame frame = {.size = sizeof frame,
                             .number = (uint64_t)index + 1,
                             .completed = (uint64_t)index,
                             .quality = options->detail < 1 ? WLK_QUALITY_LOW : WLK_QUALITY_HIGH,
                             .focus = {options->eye[0], FLOOR_M + options->eye[1], options->eye[2]},
                             .flags = index == 0 ? WLK_FRAME_SETTLE : 0};
    wlk_camera camera = camera_for(options, canvas);
    camera.flags = WLK_CAMERA_SHADER_INPUTS | WLK_CAMERA_STILL | (index == 0 ? WLK_CAMERA_CUT : 0);
    wlk_camera_jitter(&camera, (uint32_t)index);
    wlk_light light = {.size = sizeof light};
    check(wlk_renderer_prepare(renderer, &frame, NULL));
    check(wlk_renderer_light(renderer, &light));
    check(wlk_view_begin(view, &camera, NULL));

    const xyz sun = {light.sun_direction[0], light.sun_direction[1], light.sun_direction[2]};
    const xyz aside = {dice(index, 0, 0) - 0.5f, dice(index, 0, 1) - 0.5f, dice(index, 0, 2) - 0.5f};
    painter_draw(canvas, view, &camera, unit(along(sun, aside, SUN_WIDTH)));

    const wlk_image color = lend(canvas, canvas->color, WLK_FORMAT_RGBA16F);
    const wlk_image depth = lend(canvas, canvas->depth, WLK_FORMAT_DEPTH32F);
    const wlk_image output = lend(canvas, canvas->output, WLK_FORMAT_RGBA8);
    check(wlk_view_sky(view, &color, &depth, NULL));
    check(wlk_view_precipitation(view, &color, NULL));
    check(wlk_view_finish(view, &color, &output, NULL));
    glFinish();
}

int main(int count, char **arguments) {
    const voxel_options options = read_voxel_options(count, arguments);
    context_open();
    wlk_world *world = snowing_world(options.hours);
    model models[BODIES];
    for (int i = 0; i < BODIES; i++) {
        model_create(&models[i], world, &SCENE_BODIES[i], (float)options.detail);
    }
    let_it_snow(world, models, options.hours);
    check(wlk_world_set(world, "weather.precipitation_mm_h", "auto"));
    check(wlk_world_set(world, "weather.preset", options.weather));
    check(wlk_world_set_number(world, "camera.exposure_ev", options.exposure_ev));

    const wlk_opengl_desc desc = {.size = sizeof desc, .get_proc_address = eglGetProcAddress};
    wlk_renderer *renderer = NULL;
    wlk_view *view = NULL;
    check(wlk_renderer_create_opengl(world, &desc, &renderer));
    check(wlk_view_create(renderer, &view));
    painter canvas = painter_create((uint32_t)options.size[0], (uint32_t)options.size[1]);
    load_meshes(&canvas, world, models, (float)options.detail);
    for (int i = 0; i < (int)options.frames; i++) {
        draw_frame(&canvas, renderer, view, &options, i);
    }
    painter_save(&canvas, options.picture);

    wlk_view_destroy(view);
    wlk_renderer_destroy(renderer);
    wlk_world_destroy(world);
    for (int i = 0; i < BODIES; i++) {
        model_destroy(&models[i]);
    }
    return 0;
}
