// What the props ask of a graphics API. The steps and the vertex are tables, which both back ends read.
#ifndef APP_PROPS_DEVICE_H
#define APP_PROPS_DEVICE_H

#include "host/host.h"
#include "props/layout.h"
#include "props/shader.h"
#include <stdbool.h>
#include <welkin/shading.h>

typedef enum step_id {
    STEP_SHADOW, // clears the shadow map first
    STEP_SKY,    // clears the sky's maps first
    STEP_DEPTH,
    STEP_GROUND,
    STEP_OPAQUE,
    STEP_NORMALS,
    STEP_ALBEDO,
    STEP_FINISH,
    STEP_TRANSPARENT,
    STEP_COUNT,
} step_id;

typedef enum blending {
    BLEND_NONE,
    BLEND_MULTIPLY,
    BLEND_OVER, // of premultiplied colour
} blending;

// A step with no fragment shader writes depth alone, and the others write colour alone.
typedef struct step {
    const props_shader *vertex_shader, *fragment_shader;
    bool fills_screen; // with no vertices and no depth test; it may read the depth
    blending blend;
    uint32_t attribute_count; // that its vertex shader reads
} step;

extern const step STEPS[STEP_COUNT];

// The image that a step's fragment shader writes.
const wlk_image *step_target(step_id id, const host_pass *pass);

typedef struct attribute {
    uint32_t floats, offset;
} attribute;

enum {
    ATTRIBUTE_COUNT = 8
};

extern const attribute ATTRIBUTES[ATTRIBUTE_COUNT];

typedef struct vertex_run {
    uint32_t first, count;
} vertex_run;

typedef struct drawing {
    step_id step;
    uint32_t corner_px[2], size_px[2];
    bool is_reversed; // nearer is greater; a tie passes the depth test either way
    const vertex_run *runs;
    uint32_t run_count;
} drawing;

// A drawing is repeated in the viewport of each of its parts: the sky's maps, or else the whole.
uint32_t drawing_part_count(const drawing *job);
drawing drawing_part(const drawing *job, uint32_t index);

typedef struct props_backend {
    // Sets `device` after a failure too, if there is anything to close.
    wlk_status (*open)(host *owner, const layout *scene, void **device);
    void (*close)(void *device);
    // Binds what the view's drawings read.
    wlk_status (*begin_view)(void *device, const host_pass *pass, const uniforms *values,
                             const wlk_shader_inputs *inputs, const wlk_trails_inputs *trails);
    wlk_status (*draw)(void *device, const host_pass *pass, const drawing *job);
} props_backend;

extern const props_backend PROPS_VULKAN, PROPS_OPENGL;

#endif
