#include "render/surfaces/scene.h"

#include "render/surfaces/surfaces.h"

#include <math.h>

static void name_images(const render_view *view, uint32_t newer, bool needed) {
    static const char *const NAMES[] = {"surface_scene_0", "surface_scene_1"};
    wlk_gpu_alias(view->scope, "surface_scene", wlk_surfaces_image(view, NAMES[newer], GPU_RGBA16F, 2, needed));
    wlk_gpu_alias(view->scope, "next_scene", wlk_surfaces_image(view, NAMES[1 - newer], GPU_RGBA16F, 2, needed));
}

void wlk_mirrored_shrink(const render_view *view) {
    name_images(view, 0, false);
}

// From this frame's eye. `share` is that of the image which the picture fills.
static mat4 scene_from_eye(const mirrored_scene *scene, wlk_point eye, vec2 share) {
    const vec3 corner = scene->view.ray_corner;
    const float forward[3] = {corner.x, corner.y, corner.z};
    const float moved_m[3] = {(float)(eye.x - scene->eye.x), (float)(eye.y - scene->eye.y),
                              (float)(eye.z - scene->eye.z)};
    float columns[4][4];
    memcpy(columns, &scene->view.clip_from_eye, sizeof columns);
    for (int i = 0; i < 4; i++) {
        float *column = columns[i];
        column[0] = 0.5f * share.x * (column[0] + column[3]);
        column[1] = 0.5f * share.y * (column[1] + column[3]);
        column[2] = i == 3 ? 0 : (scene->view.orthographic ? forward[i] : column[3]);
    }
    for (int row = 0; row < 4; row++) {
        columns[3][row] += moved_m[0] * columns[0][row] + moved_m[1] * columns[1][row] + moved_m[2] * columns[2][row];
    }
    mat4 matrix;
    memcpy(&matrix, columns, sizeof matrix);
    return matrix;
}

void wlk_mirrored_turn(mirrored_scene *scene, const render_view *view, struct surfaces_block *block) {
    const vec2 texels = {ceilf(0.5f * (float)view->largest_width), ceilf(0.5f * (float)view->largest_height)};
    block->scene_texels = texels;
    block->scene_share = (vec2){0.5f * scene->view.size.x / texels.x, 0.5f * scene->view.size.y / texels.y};
    block->scene_from_eye = scene_from_eye(scene, view->eye, block->scene_share);
    block->scene_gain = view->block.pre_exposure / scene->view.pre_exposure;
    name_images(view, scene->turn, true);
    *scene = (mirrored_scene){view->block, view->eye, 1 - scene->turn};
}
