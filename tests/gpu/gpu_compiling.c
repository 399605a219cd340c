// New pipelines reach the driver as one batch.
#include "rig.h"

#include "gpu/vulkan/objects.h"

static const gpu_shader *const SHADERS[] = {&wlk_shader_probe_comp, &wlk_shader_add_comp, &wlk_shader_halve_comp,
                                            &wlk_shader_faces_comp, &wlk_shader_volume_comp};

enum {
    SHADER_COUNT = COUNT_OF(SHADERS),
    REFUSED = 2,
};

// Each entry is written only by the thread that compiles its pipeline.
static struct watched {
    const vulkan_pipeline *pipeline;
    bool refused;
    int attempts;
} watched[SHADER_COUNT];

static VKAPI_ATTR VkResult VKAPI_CALL watched_create(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                     const VkComputePipelineCreateInfo *infos,
                                                     const VkAllocationCallbacks *callbacks, VkPipeline *handles) {
    for (int i = 0; i < SHADER_COUNT; i++) {
        if (watched[i].pipeline && handles == &watched[i].pipeline->handle) {
            watched[i].attempts++;
            if (watched[i].refused) {
                return VK_ERROR_UNKNOWN;
            }
        }
    }
    const PFN_vkVoidFunction real =
        rig.gpu.desc.get_instance_proc_addr(rig.gpu.desc.instance, "vkCreateComputePipelines");
    return ((PFN_vkCreateComputePipelines)real)(device, cache, count, infos, callbacks, handles);
}

// As on a GPU: a software driver's compute pipelines would wait for their use.
static void watch_new_pipelines(void) {
    need_vulkan();
    wlk_gpu_destroy(rig.device);
    rig.create_compute = watched_create;
    assert_ok(rig_create_device(&rig.device));
    rig.scope = wlk_gpu_scope(rig.device, NULL);
    for (int i = 0; i < SHADER_COUNT; i++) {
        watched[i] = (struct watched){.pipeline = (const vulkan_pipeline *)compute(SHADERS[i])};
    }
    rig.device->limits.software = false;
}

static void compile_on_threads(void) {
    wlk_executor executor = wlk_executor_make(NULL, NULL, 3);
    wlk_gpu_compile(rig.device, &executor);
    wlk_executor_finish(&executor);
}

static void assert_each_was_tried_once(void) {
    for (int i = 0; i < SHADER_COUNT; i++) {
        assert_int_equal(watched[i].attempts, 1);
    }
}

static void assert_adding_works(void) {
    begin_frame(false);
    add("add", words("a"), 7, words("b"));
    assert_int_equal(fetch(words("b"))[0], 7);
}

static void backwards(void *user, wlk_task *task, void *context, uint32_t count) {
    *(uint32_t *)user = count;
    for (uint32_t i = count; i > 0; i--) {
        task(context, i - 1, i);
    }
}

TEST(the_hosts_jobs_compile_each_pipeline_once) {
    watch_new_pipelines();
    uint32_t items = 0;
    wlk_executor executor = wlk_executor_make(NULL, &(wlk_jobs){backwards, &items}, 0);
    const int allocations = rig.allocations;
    wlk_gpu_compile(rig.device, &executor);
    assert_int_equal(items, SHADER_COUNT);
    assert_int_equal(rig.allocations, allocations);
    assert_adding_works();
    assert_each_was_tried_once();
}

TEST(the_largest_pipeline_is_first) {
    for (int i = 0; i < SHADER_COUNT; i++) {
        compute(SHADERS[i]);
    }
    const gpu_pipeline *each = rig.device->uncompiled;
    for (int i = 1; i < SHADER_COUNT; i++, each = each->next_uncompiled) {
        assert_true(each->desc.compute->word_count >= each->next_uncompiled->desc.compute->word_count);
    }
}

TEST(a_pipeline_refused_in_mid_batch_is_named_and_spares_the_others) {
    watch_new_pipelines();
    watched[REFUSED].refused = true;
    compile_on_threads();
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_DEVICE_ERROR, "\"halve.comp\"");
    assert_adding_works();
    assert_each_was_tried_once();
}

TEST(glsl_refused_in_mid_batch_is_named_and_spares_the_others) {
    if (rig.api == &RIG_VULKAN) {
        skip();
    }
    gpu_shader broken = wlk_shader_halve_comp;
    broken.glsl = "not a shader";
    for (int i = 0; i < SHADER_COUNT; i++) {
        compute(i == REFUSED ? &broken : SHADERS[i]);
    }
    compile_on_threads();
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_DEVICE_ERROR, "refuses halve.comp");
    (void)rig.api->wait(); // takes the complaint that validation has kept
    assert_adding_works();
}

TEST(a_pipeline_may_go_before_the_batch_or_come_after_it) {
    gpu_scope *brief = wlk_gpu_scope(rig.device, NULL);
    wlk_gpu_pipeline(brief, &(gpu_pipeline_desc){.compute = &wlk_shader_halve_comp});
    compute(&wlk_shader_probe_comp);
    wlk_gpu_scope_destroy(brief);
    begin_frame(false);
    compile_on_threads();
    end_frame();
    assert_adding_works();
}

TEST(a_sealed_device_names_a_pipeline_that_comes_late) {
    assert_adding_works();
    wlk_gpu_seal(rig.scope, true);
    assert_non_null(compute(&wlk_shader_add_comp));
    assert_null(compute(&wlk_shader_halve_comp));
    assert_refused(wlk_gpu_flush(rig.device, NULL), WLK_INVALID, "halve.comp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_hosts_jobs_compile_each_pipeline_once),
        GPU_TEST(the_largest_pipeline_is_first),
        GPU_TEST(a_pipeline_refused_in_mid_batch_is_named_and_spares_the_others),
        GPU_TEST(glsl_refused_in_mid_batch_is_named_and_spares_the_others),
        GPU_TEST(a_pipeline_may_go_before_the_batch_or_come_after_it),
        GPU_TEST(a_sealed_device_names_a_pipeline_that_comes_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
