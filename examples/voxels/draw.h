// Draws meshes under Welkin's light, with a shadow map of the host's own.
#ifndef EXAMPLES_VOXELS_DRAW_H
#define EXAMPLES_VOXELS_DRAW_H

#include <welkin/shelter_map.h>

#include "context.h"
#include "mesh.h"

typedef struct painter {
    uint32_t width, height, shadow_texels;
    GLuint color, depth, output, shadow;
    GLuint framebuffer, shadow_framebuffer, program, shadow_program;
    GLuint vertices, indices, blocks[2];
    GLsizei index_count;
} painter;

painter painter_create(uint32_t width, uint32_t height);

// Replaces all that is drawn. A game would keep a buffer for each chunk.
void painter_load(painter *self, const mesh *all);

// Clears the colour and the depth, and draws. The view has begun, with that camera.
void painter_draw(const painter *self, const wlk_view *view, const wlk_camera *camera, xyz to_sun);

void painter_save(const painter *self, const char *path);

#endif
