// The GPU interface on a real driver, with counts of what it asks of the driver and of the allocator.
#ifndef TESTS_GPU_RIG_H
#define TESTS_GPU_RIG_H

#include "check.h"
#include "gpu/gpu.h"
#include "host/vulkan/graphics.h"

GPU_SHADER(add_comp);
GPU_SHADER(blocks_comp);
GPU_SHADER(halve_comp);
GPU_SHADER(probe_comp);
GPU_SHADER(volume_comp);
GPU_SHADER(half_vert);
GPU_SHADER(tint_frag);

enum {
    WORDS = 6 // in a test's buffer: not a whole number of groups
};

typedef struct test_rig {
    graphics gpu;
    gpu_device *device;
    gpu_scope *scope;
    int barriers, dispatches; // that reached the driver
    bool drop_barriers;
    int allocations, live_allocations;
    int refused_allocation; // the number of the one that fails; 0 for none
} test_rig;

extern test_rig rig;

// Each test has a device of its own, and fails if it leaks or if validation complains.
int rig_set_up(void **state);
int rig_tear_down(void **state);
#define GPU_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

wlk_status rig_create_device(gpu_device **device);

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

gpu_image *borrow(const char *name, const graphics_image *image, gpu_format format, VkImageLayout before,
                  VkImageLayout after);

#endif
