// The GPU interface on a real driver, with counts of what it asks of the driver and of the allocator.
#ifndef TESTS_GPU_RIG_H
#define TESTS_GPU_RIG_H

#include "check.h"
#include "gpu/gpu.h"
#include "host/backend.h"
#include "host/vulkan/graphics.h"

GPU_SHADER(add_comp);
GPU_SHADER(blocks_comp);
GPU_SHADER(faces_comp);
GPU_SHADER(halve_comp);
GPU_SHADER(number_faces_comp);
GPU_SHADER(probe_comp);
GPU_SHADER(volume_comp);
GPU_SHADER(half_vert);
GPU_SHADER(tint_frag);

enum {
    WORDS = 6 // in a test's buffer: not a whole number of groups
};

typedef struct rig_api {
    wlk_status (*open)(void);
    wlk_status (*create)(const wlk_allocator *allocator, gpu_device **device);
    wlk_status (*begin)(void);
    wlk_status (*submit)(void);
    wlk_status (*wait)(void);
    wlk_status (*close)(void);
} rig_api;

// Vulkan, unless the environment has RIG_API=opengl or RIG_API=opengl_plain.
extern const rig_api RIG_VULKAN, RIG_OPENGL;

typedef struct test_rig {
    const rig_api *api;
    bool plain;   // OpenGL has no function from after 4.3
    graphics gpu; // on Vulkan
    host_frame frame;
    gpu_device *device;
    gpu_scope *scope;
    int barriers, dispatches; // that reached the driver
    bool drop_barriers;
    // On Vulkan, if set before the device is made, the back end calls this for vkCreateComputePipelines.
    PFN_vkCreateComputePipelines create_compute;
    int allocations, live_allocations;
    int refused_allocation; // the number of the one that fails; 0 for none
} test_rig;

extern test_rig rig;

// Each test has a device of its own, and fails if it leaks or if validation complains.
int rig_set_up(void **state);
int rig_tear_down(void **state);
#define GPU_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

wlk_status rig_create_device(gpu_device **device);

// Skips the test on another API.
void need_vulkan(void);

void begin_frame(bool timed);
wlk_status flush(void);
void end_frame(void);

// Ends the frame, waits for it, and begins another.
void settle(void);

gpu_buffer *words(const char *name);
gpu_pipeline *compute(const gpu_shader *shader);

// Queues add.comp.
void add(const char *label, gpu_buffer *source, uint32_t amount, gpu_buffer *target);

// These settle.
const uint32_t *fetch(gpu_buffer *buffer);
float red_at(const gpu_shader *probe, gpu_image *image, const float place[4]);

// Queues halve.comp.
void halve(gpu_image *fine, int32_t level, gpu_image *coarse, uint32_t coarse_level);

// Draws over the first half of the rows: all of it with indices, or one triangle of it without.
void draw_sheet(gpu_draw draw, bool reversed, float depth, float red);

#endif
