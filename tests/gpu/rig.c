#include "rig.h"

#include "gpu/vulkan/vulkan.h"

test_rig rig;

static void *counted_allocate(void *user, size_t bytes, size_t alignment) {
    (void)user;
    (void)alignment;
    if (++rig.allocations == rig.refused_allocation) {
        return NULL;
    }
    rig.live_allocations++;
    return wlk_allocate(NULL, 1, bytes);
}

static void counted_release(void *user, void *memory) {
    (void)user;
    rig.live_allocations--;
    wlk_release(NULL, memory);
}

static PFN_vkVoidFunction real(const char *name) {
    return rig.gpu.desc.get_instance_proc_addr(rig.gpu.desc.instance, name);
}

static VKAPI_ATTR void VKAPI_CALL counted_barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                                                  VkPipelineStageFlags to, VkDependencyFlags flags,
                                                  uint32_t memory_count, const VkMemoryBarrier *memory,
                                                  uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                                                  uint32_t image_count, const VkImageMemoryBarrier *images) {
    rig.barriers++;
    if (!rig.drop_barriers) {
        rig.gpu.vk.CmdPipelineBarrier(commands, from, to, flags, memory_count, memory, buffer_count, buffers,
                                      image_count, images);
    }
}

static VKAPI_ATTR void VKAPI_CALL counted_dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    rig.dispatches++;
    ((PFN_vkCmdDispatch)real("vkCmdDispatch"))(commands, x, y, z);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char *name) {
    if (strcmp(name, "vkCmdPipelineBarrier") == 0) {
        return (PFN_vkVoidFunction)counted_barrier;
    }
    if (strcmp(name, "vkCmdDispatch") == 0) {
        return (PFN_vkVoidFunction)counted_dispatch;
    }
    return ((PFN_vkGetDeviceProcAddr)real("vkGetDeviceProcAddr"))(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance, const char *name) {
    (void)instance;
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)device_function : real(name);
}

wlk_status rig_create_device(gpu_device **device) {
    wlk_vulkan_desc desc = rig.gpu.desc;
    desc.get_instance_proc_addr = instance_function;
    return wlk_gpu_create_vulkan(&desc, &(wlk_allocator){counted_allocate, counted_release, NULL}, device);
}

int rig_set_up(void **state) {
    (void)state;
    rig = (test_rig){0};
    assert_ok(graphics_open(&rig.gpu));
    assert_ok(rig_create_device(&rig.device));
    rig.scope = wlk_gpu_scope(rig.device, NULL);
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    assert_ok(graphics_wait(&rig.gpu));
    wlk_gpu_destroy(rig.device);
    assert_ok(graphics_close(&rig.gpu));
    assert_int_equal(rig.live_allocations, 0);
    return 0;
}

void begin_frame(bool timed) {
    assert_ok(graphics_begin(&rig.gpu));
    wlk_gpu_begin_frame(rig.device, rig.gpu.frame, rig.gpu.completed, timed);
}

wlk_status flush(void) {
    return wlk_gpu_flush(rig.device, rig.gpu.commands);
}

void end_frame(void) {
    assert_ok(flush());
    assert_ok(graphics_submit(&rig.gpu));
}

void settle(void) {
    end_frame();
    assert_ok(graphics_wait(&rig.gpu));
    begin_frame(false);
}

gpu_buffer *words(const char *name) {
    return wlk_gpu_buffer(rig.scope, name, WORDS * sizeof(uint32_t));
}

gpu_pipeline *compute(const gpu_shader *shader) {
    return wlk_gpu_pipeline(rig.scope, &(gpu_pipeline_desc){.compute = shader});
}

void add(const char *label, gpu_buffer *source, uint32_t amount, gpu_buffer *target) {
    const uint32_t sum[9] = {[8] = amount};
    wlk_gpu_dispatch(rig.scope, &(gpu_dispatch){.label = {label, "sums"},
                                                .pipeline = compute(&wlk_shader_add_comp),
                                                .threads = {WORDS},
                                                .bindings = {{"sum", .data = sum, .bytes = sizeof sum},
                                                             {"source", .buffer = source},
                                                             {"target", .buffer = target}}});
}

const uint32_t *fetch(gpu_buffer *buffer) {
    wlk_gpu_read_back(buffer);
    settle();
    const uint32_t *copy = wlk_gpu_read(buffer, NULL);
    assert_non_null(copy);
    return copy;
}

float red_at(const gpu_shader *probe, gpu_image *image, const float place[4]) {
    const gpu_dispatch dispatch = {
        .pipeline = compute(probe),
        .bindings = {{"where", .data = place, .bytes = 4 * sizeof(float)}, {image ? "probed" : NULL, .image = image}},
    };
    gpu_buffer *found = words("found");
    wlk_gpu_dispatch(rig.scope, &dispatch);
    float red = 0.0f;
    memcpy(&red, fetch(found), sizeof red);
    return red;
}

gpu_image *borrow(const char *name, const graphics_image *image, gpu_format format, VkImageLayout before,
                  VkImageLayout after) {
    const wlk_image *lent = &image->lent;
    return wlk_gpu_borrow(
        rig.scope, name,
        &(gpu_foreign_image){format, lent->width, lent->height, lent->handle, lent->view, before, after});
}
