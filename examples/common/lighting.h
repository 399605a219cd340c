// What both hosts do with Welkin's answers: stop at a failure, and light their scene.
#ifndef EXAMPLES_LIGHTING_H
#define EXAMPLES_LIGHTING_H

#include <welkin/light.h>

#include "run.h"
#include "scene.h"

static inline void check(wlk_status status) {
    require(status == WLK_OK, wlk_error_message());
}

// Matte faces under the prepared frame's sun and sky. They are flat, so the CPU can do it; an engine would hand the
// same numbers to its shaders.
static inline void light_faces(const wlk_renderer *renderer, scene_face faces[SCENE_FACES]) {
    wlk_light light = {.size = sizeof light};
    check(wlk_renderer_light(renderer, &light));
    for (scene_face *face = faces; face < faces + SCENE_FACES; face++) {
        const float *to_sun = light.sun_direction;
        const float facing = face->normal[0] * to_sun[0] + face->normal[1] * to_sun[1] + face->normal[2] * to_sun[2];
        const float sun_lux = facing > 0 ? facing * light.sun_lux_after_clouds : 0;
        float ambient_lux[3];
        wlk_light_ambient_lux(&light, face->normal, ambient_lux);
        for (int i = 0; i < 3; i++) {
            const float cd_m2 = face->albedo[i] / 3.14159265f * (sun_lux * light.sun_color[i] + ambient_lux[i]);
            face->color[i] = cd_m2 * light.exposure; // the pre-exposure of a camera that names none
        }
    }
}

#endif
