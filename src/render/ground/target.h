// An image that triangles are drawn into, which lies under the viewport as the host's depth does.
#ifndef WLK_RENDER_GROUND_TARGET_H
#define WLK_RENDER_GROUND_TARGET_H

#include "render/pass.h"

typedef struct target_size {
    uint32_t largest[2]; // the view's size when `extent` began to grow
    uint32_t extent[2];
} target_size;

// Of floats. It only grows while the largest size holds, so that a viewport which moves soon costs nothing.
static inline gpu_image *wlk_target_image(target_size *size, const render_view *view, const char *name,
                                          uint32_t usage) {
    const uint32_t largest[2] = {view->largest_width, view->largest_height};
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t needed = view->camera.corner_px[axis] + (axis ? view->height : view->width);
        if (largest[axis] != size->largest[axis] || needed > size->extent[axis]) {
            size->largest[axis] = largest[axis];
            size->extent[axis] = view->camera.corner_px[axis] + largest[axis];
        }
    }
    return wlk_gpu_image(view->scope,
                         &(gpu_image_desc){name, GPU_R32F, size->extent[0], size->extent[1], .usage = usage});
}

#endif
