#include "rig.h"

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

wlk_status rig_create_device(gpu_device **device) {
    return rig.api->create(&(wlk_allocator){counted_allocate, counted_release, NULL}, device);
}

int rig_set_up(void **state) {
    (void)state;
    rig = (test_rig){.api = &RIG_VULKAN};
#ifdef HOST_HAS_OPENGL
    const char *api = getenv("RIG_API");
    rig.api = api ? &RIG_OPENGL : rig.api;
    rig.plain = api && strcmp(api, "opengl_plain") == 0;
#endif
    assert_ok(rig.api->open());
    assert_ok(rig_create_device(&rig.device));
    rig.scope = wlk_gpu_scope(rig.device, NULL);
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    assert_ok(rig.api->wait());
    wlk_gpu_destroy(rig.device);
    assert_ok(rig.api->close());
    assert_int_equal(rig.live_allocations, 0);
    return 0;
}

void need_vulkan(void) {
    if (rig.api != &RIG_VULKAN) {
        skip();
    }
}

void begin_frame(bool timed) {
    assert_ok(rig.api->begin());
    wlk_gpu_begin_frame(rig.device, rig.frame.number, rig.frame.completed, timed);
}

wlk_status flush(void) {
    return wlk_gpu_flush(rig.device, rig.frame.commands);
}

void end_frame(void) {
    assert_ok(flush());
    assert_ok(rig.api->submit());
}

void settle(void) {
    end_frame();
    assert_ok(rig.api->wait());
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

void halve(gpu_image *fine, int32_t level, gpu_image *coarse, uint32_t coarse_level) {
    wlk_gpu_dispatch(rig.scope, &(gpu_dispatch){.pipeline = compute(&wlk_shader_halve_comp),
                                                .threads = {2, 2},
                                                .bindings = {{"halving", .data = &level, .bytes = sizeof level},
                                                             {"fine", .image = fine},
                                                             {"coarse", .image = coarse, .level = coarse_level}}});
}

void draw_sheet(gpu_draw draw, bool reversed, float depth, float red) {
    const gpu_pipeline_desc desc = {.vertex = &wlk_shader_half_vert,
                                    .fragment = &wlk_shader_tint_frag,
                                    .color_format = GPU_RGBA16F,
                                    .reversed_depth = reversed};
    const uint16_t corners[] = {0, 1, 2, 2, 1, 3};
    wlk_gpu_upload_buffer(draw.indices, corners, sizeof corners);
    wlk_gpu_block(rig.scope, "sheet", &depth, sizeof depth);
    wlk_gpu_block(rig.scope, "paint", (float[4]){red}, 4 * sizeof(float));
    draw.pipeline = wlk_gpu_pipeline(rig.scope, &desc);
    draw.count = draw.indices ? 6 : 3;
    draw.instances = 1;
    wlk_gpu_draw(rig.scope, &draw);
}
