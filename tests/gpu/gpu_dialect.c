// One source, compiled as C and as GLSL.
#include "core/stir.h"
#include "rig.h"

GPU_SHADER(stir_comp);

enum {
    CELLS = 4096
};

TEST(the_dialect_gives_the_same_bits_on_the_cpu_and_the_device) {
    float before[CELLS + 1];
    float after[CELLS];
    for (int i = 0; i <= CELLS; i++) {
        before[i] = 2.0f * unit_of_bits(hash_bits((uint)i)) - 0.75f;
    }
    for (int i = 0; i < CELLS; i++) {
        after[i] = stirred_cell(before[i], before[i + 1], 7U, i, -i);
    }
    gpu_buffer *source = wlk_gpu_buffer(rig.scope, "source", sizeof before);
    gpu_buffer *target = wlk_gpu_buffer(rig.scope, "target", sizeof after);
    begin_frame(false);
    wlk_gpu_upload_buffer(source, before, sizeof before);
    wlk_gpu_dispatch(rig.scope, &(gpu_dispatch){
                                    .label = {"stir", "test"},
                                    .pipeline = compute(&wlk_shader_stir_comp),
                                    .threads = {CELLS},
                                    .bindings = {{"source", .buffer = source}, {"target", .buffer = target}},
                                });
    assert_memory_equal(fetch(target), after, sizeof after);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(the_dialect_gives_the_same_bits_on_the_cpu_and_the_device)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
