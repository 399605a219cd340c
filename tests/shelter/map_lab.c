#include "map_lab.h"

#include "check.h"
#include "gpu/own_pipeline.h"
#include "render/renderer.h"
#include "render/shelter/shelter.h"

GPU_SHADER(ask_shelter_comp);

static void *device_of(const map_lab *lab) {
    return host_device(lab->host, lab->driver->api);
}

static int open_on(const host_driver *driver, const char *backend, void **state) {
    static map_lab lab;
    lab = (map_lab){.driver = driver};
    *state = &lab;
    return wlk_world_create(NULL, &lab.world) || host_create(lab.world, backend, &lab.host) ||
           wlk_view_create(host_renderer(lab.host), &lab.view) ||
           driver->fit_image(device_of(&lab), HOST_DEPTH, WLK_FORMAT_DEPTH32F, DRAWN_TEXELS, DRAWN_TEXELS) ||
           driver->fit_image(device_of(&lab), HOST_POLE_DEPTH, WLK_FORMAT_DEPTH32F, DRAWN_TEXELS / 2, DRAWN_TEXELS);
}

int map_lab_open_vulkan(void **state) {
    return open_on(&HOST_VULKAN_DRIVER, "vulkan", state);
}

#ifdef HOST_HAS_OPENGL
int map_lab_open_opengl(void **state) {
    return open_on(&HOST_OPENGL_DRIVER, "opengl", state);
}
#endif

int map_lab_close(void **state) {
    map_lab *lab = *state;
    wlk_view_destroy(lab->view);
    host_destroy(lab->host);
    wlk_world_destroy(lab->world);
    return 0;
}

const wlk_image *map_lab_half_depth(map_lab *lab, float clear, float depth) {
    lab->driver->clear(device_of(lab), HOST_DEPTH, clear);
    lab->driver->clear(device_of(lab), HOST_POLE_DEPTH, depth);
    lab->driver->paste(device_of(lab), HOST_POLE_DEPTH, HOST_DEPTH, DRAWN_TEXELS / 2);
    return lab->driver->lend(device_of(lab), HOST_DEPTH);
}

static wlk_point in_host_space(const map_lab *lab, wlk_point point) {
    assert_ok(wlk_space_from_world(&lab->space, point, &point));
    return point;
}

static vec4 row_of(wlk_point v, double scale) {
    return (vec4){(float)(v.x * scale), (float)(v.y * scale), (float)(v.z * scale), 0};
}

static gpu_buffer *inquire(const map_lab *lab, wlk_commands commands) {
    static vec4 rows[QUESTIONS][2];
    for (int i = 0; i < QUESTIONS; i++) {
        const wlk_point at = lab->questions[i].position;
        rows[i][0] =
            row_of(in_host_space(lab, (wlk_point){at.x - lab->eye.x, at.y - lab->eye.y, at.z - lab->eye.z}), 1);
        rows[i][1] = row_of(in_host_space(lab, lab->questions[i].normal), lab->space.metres_per_unit);
    }
    wlk_shelter_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_shelter_inputs(lab->view, &inputs));
    assert_int_not_equal(inputs.texture.handle, 0);
    gpu_scope *scope = lab->view->now.scope;
    gpu_buffer *answers = wlk_gpu_buffer(scope, "answers_block", sizeof lab->answers);
    wlk_gpu_upload_buffer(wlk_gpu_buffer(scope, "questions_block", sizeof rows), rows, sizeof rows);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ask", "host"},
                                            .pipeline = own_pipeline(scope, &wlk_shader_ask_shelter_comp),
                                            .threads = {QUESTIONS},
                                            .bindings = {{"wlk_shelter_block", .data = inputs.uniforms,
                                                          .bytes = sizeof inputs.uniforms}}});
    wlk_gpu_read_back(answers);
    assert_ok(wlk_gpu_flush(lab->view->renderer->frame.device, commands));
    return answers;
}

// Only the pass of shelter runs: a software driver takes seconds to compile the sky's.
static void prepare(map_lab *lab, const host_frame *frame) {
    wlk_renderer *renderer = host_renderer(lab->host);
    assert_ok(wlk_space_read(&lab->space, &renderer->frame.space));
    renderer->frame.focus = lab->focus;
    renderer->number = frame->number;
    wlk_gpu_begin_frame(renderer->frame.device, frame->number, frame->completed, false);
    shelter_pass *pass = wlk_pass_state(renderer, &wlk_shelter_pass);
    wlk_shelter_pass.prepare(pass, &renderer->frame);
    lab->tiles_traced = pass->tiles_traced;
    renderer->frame.lost = false;
    assert_ok(wlk_renderer_flush(renderer, frame->commands));
    renderer->prepared = true;
}

static void begin_view(const map_lab *lab) {
    wlk_renderer *renderer = host_renderer(lab->host);
    wlk_view *view = lab->view;
    view->now.eye = view->now.lens.origin = lab->eye;
    view->now.camera.flags = WLK_CAMERA_SHADER_INPUTS;
    view->begun = renderer->number;
    wlk_shelter_pass.stages[STAGE_BEGIN](wlk_pass_state(renderer, &wlk_shelter_pass),
                                         wlk_pass_view_state(view, &wlk_shelter_pass), &view->now);
}

void map_lab_ask(map_lab *lab) {
    host_frame frame;
    assert_ok(lab->driver->begin(device_of(lab), &frame));
    prepare(lab, &frame);
    if (lab->before_view) {
        lab->before_view(lab, frame.commands);
        lab->before_view = NULL;
    }
    begin_view(lab);
    const gpu_buffer *answers = inquire(lab, frame.commands);
    assert_ok(lab->driver->submit(device_of(lab)));
    const uint64_t asked_in = frame.number;
    while (frame.completed < asked_in) {
        assert_ok(lab->driver->begin(device_of(lab), &frame));
        wlk_gpu_begin_frame(host_renderer(lab->host)->frame.device, frame.number, frame.completed, false);
        assert_ok(lab->driver->submit(device_of(lab)));
    }
    const void *arrived = wlk_gpu_read(answers, NULL);
    assert_non_null(arrived);
    memcpy(lab->answers, arrived, sizeof lab->answers);
}
