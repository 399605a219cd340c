// A host in the weather: its grass sways in the wind and follows the season, and its boxes get wet and give shelter.
// Usage: grass [PICTURE.ppm [FRAMES [WIDTH HEIGHT]]]. It is examples/opengl, with more of Welkin's stages.
#include <welkin/opengl.h>
#include <welkin/surfaces.h>
#include <welkin/welkin.h>

#include "../opengl/host.h"
#include "lighting.h"
#include "meadow.h"

typedef struct game {
    opengl_host host;
    scene_face faces[SCENE_FACES];
    meadow grass;
    wlk_world *world;
    wlk_renderer *renderer;
    wlk_view *view;
} game;

static wlk_image lend(const opengl_host *host, GLuint texture, wlk_format format) {
    return (wlk_image){sizeof(wlk_image), format, host->width, host->height, .handle = texture};
}

// A box's first face lies at its least x, and its fourth at its greatest.
static void add_blockers(wlk_world *world, const scene_face *faces) {
    for (const scene_face *face = faces; face < faces + SCENE_BOX_FACES; face += 6) {
        const float *low = face->corner;
        const float half[3] = {(face[3].corner[0] - low[0]) / 2, face->edge_u[1] / 2, face->edge_v[2] / 2};
        const wlk_point middle = {(double)(low[0] + half[0]), (double)(low[1] + half[1]), (double)(low[2] + half[2])};
        const wlk_blocker box = {
            sizeof box, WLK_BLOCKER_BOX, {.position = middle}, .half_extents_m = {half[0], half[1], half[2]}};
        check(wlk_blocker_add(world, &box, NULL));
    }
}

static void draw_grass(const game *self, const wlk_camera *camera, const float eye[3]) {
    wlk_wind_inputs wind = {.size = sizeof wind};
    wlk_season season = {.size = sizeof season};
    wlk_surface surface = {.size = sizeof surface};
    check(wlk_view_wind_inputs(self->view, &wind));
    check(wlk_world_season(self->world, &season));
    check(wlk_surface_at(self->world, (double)eye[0], (double)eye[2], &surface));
    meadow_look look = {.withered = season.leaf_fall > season.autumn_color ? season.leaf_fall : season.autumn_color,
                        .center = {0.5f * eye[0], 0.5f * eye[2]},
                        .wetness = surface.wetness,
                        .snow_depth_m = surface.snow_depth_m};
    const scene_face *lawn = &self->faces[SCENE_BOX_FACES];
    for (int i = 0; i < 3; i++) {
        look.light[i] = lawn->color[i] / lawn->albedo[i];
    }
    scene_clip_from_world(camera->projection, camera->view, 2 * camera->jitter_px[0] / (float)camera->width,
                          2 * camera->jitter_px[1] / (float)camera->height, look.clip_from_world);
    meadow_draw(&self->grass, &wind, &look);
}

static void play_frame(game *self) {
    const opengl_host *host = &self->host;
    wlk_camera camera = {sizeof camera,
                         0,
                         WLK_DEPTH_MINUS_ONE_TO_ONE,
                         WLK_DEPTH_NEAR_IS_LESS,
                         WLK_ORIGIN_BOTTOM,
                         .width = host->width,
                         .height = host->height};
    float eye[3];
    scene_look(host->seconds, eye, camera.view);
    host_projection(host, camera.projection);
    wlk_camera_jitter(&camera, (uint32_t)host->frame);
    const wlk_frame frame = {.size = sizeof frame,
                             .number = host->frame,
                             .completed = host->completed,
                             .focus = {(double)eye[0], (double)eye[1], (double)eye[2]}};

    check(wlk_world_set_focus(self->world, &frame.focus)); // the wind flows round the boxes near it
    check(wlk_world_advance(self->world, host->step_seconds));
    check(wlk_renderer_prepare(self->renderer, &frame, NULL));
    check(wlk_view_begin(self->view, &camera, NULL));

    const wlk_image color = lend(host, host->color, WLK_FORMAT_RGBA16F);
    const wlk_image depth = lend(host, host->depth, WLK_FORMAT_DEPTH32F);
    const wlk_image output = lend(host, host->output, WLK_FORMAT_RGBA8);
    light_faces(self->renderer, self->faces);
    host_draw_faces(host, camera.projection, camera.view, camera.jitter_px, self->faces, SCENE_FACES);
    check(wlk_view_surfaces(self->view, &color, &depth, NULL, NULL));
    check(wlk_view_water(self->view, &color, &depth, NULL));
    draw_grass(self, &camera, eye); // after that, since it sees to its own wetness
    check(wlk_view_sky(self->view, &color, &depth, NULL));
    check(wlk_view_precipitation(self->view, &color, NULL));
    check(wlk_view_finish(self->view, &color, &output, NULL));
}

int main(int count, char **arguments) {
    game self = {.host = host_create(read_options(count, arguments))};
    self.grass = meadow_create();
    scene_build(self.faces);

    // A windy autumn afternoon, with a shower on its way.
    wlk_time autumn = 0;
    check(wlk_time_parse("2026-10-02T14:00Z", 0, &autumn));
    check(wlk_world_create(NULL, &self.world));
    check(wlk_world_set_time(self.world, autumn));
    check(wlk_world_set(self.world, "weather.preset", "fair"));
    check(wlk_world_set_number(self.world, "weather.wind_speed_ms", 9));
    check(wlk_world_force_preset(self.world, "rain", 90));
    add_blockers(self.world, self.faces);

    const wlk_opengl_desc desc = {.size = sizeof desc, .get_proc_address = glfwGetProcAddress};
    check(wlk_renderer_create_opengl(self.world, &desc, &self.renderer));
    check(wlk_view_create(self.renderer, &self.view));
    while (host_begin_frame(&self.host)) {
        play_frame(&self);
        host_present(&self.host);
    }
    wlk_view_destroy(self.view);
    wlk_renderer_destroy(self.renderer);
    wlk_world_destroy(self.world);
    glfwTerminate();
    return 0;
}
