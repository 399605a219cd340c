#include "shader_lab.h"

#include "check.h"

#include <welkin/weather.h>

#include "gpu/own_pipeline.h"
#include "render/renderer.h"

GPU_SHADER(ask_comp);

typedef struct inquiry {
    shader_lab *lab;
    const questions *asked;
    gpu_buffer *answers;
} inquiry;

int shader_lab_open(void **state) {
    static shader_lab lab;
    *state = &lab;
    return wlk_world_create(NULL, &lab.world) || host_create(lab.world, "vulkan", &lab.host) ||
           wlk_view_create(host_renderer(lab.host), &lab.view);
}

int shader_lab_close(void **state) {
    shader_lab *lab = *state;
    wlk_view_destroy(lab->view);
    host_destroy(lab->host);
    wlk_world_destroy(lab->world);
    return 0;
}

shader_lab *shader_lab_under(void **state, float cover) {
    shader_lab *lab = *state;
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_preset_get(NULL, "fair", &weather));
    memset(weather.layers, 0, sizeof weather.layers);
    weather.layers[0] = (wlk_cloud_layer){cover, 1000, 1200, WLK_CUMULUS};
    weather.wind_speed_ms = 10;
    weather.wind_from_deg = 270;
    assert_ok(wlk_world_force_weather(lab->world, &weather, 0));
    const wlk_space own = {sizeof own, WLK_AXES_Y_UP_RIGHT_HANDED, 1};
    assert_ok(wlk_renderer_set_space(host_renderer(lab->host), &own));
    return lab;
}

host_shot shader_lab_shot(const shader_lab *lab, wlk_point eye, double heading_deg, double pitch_deg) {
    host_shot shot = {.view = lab->view, .focus = eye, .quality = WLK_QUALITY_LOW, .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, eye, heading_deg, pitch_deg, 40, WIDTH, HEIGHT));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL | WLK_CAMERA_SHADER_INPUTS;
    shot.camera.pre_exposure = 1e-5f;
    return shot;
}

void shader_lab_point(const wlk_camera *camera, int pixel, double distance, bool forward, float point[3]) {
    const int row = pixel / WIDTH;
    const double x = ((pixel % WIDTH + 0.5) * 2 / WIDTH - 1) / (double)camera->projection[0];
    const double y = ((row + 0.5) * 2 / HEIGHT - 1) / (double)camera->projection[5];
    const bool orthographic = camera->projection[15] != 0;
    const double ahead = forward || orthographic ? distance : distance / sqrt(x * x + y * y + 1);
    const double spread = orthographic ? 1 : ahead;
    for (size_t i = 0; i < 3; i++) {
        const float *column = &camera->view[4 * i];
        point[i] = (float)(spread * (x * (double)column[0] + y * (double)column[1]) - ahead * (double)column[2]);
    }
}

static float from_half(uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const float size = ldexpf((float)((bits & 1023) + (exponent ? 1024 : 0)), (exponent ? exponent : 1) - 25);
    return bits >> 15 ? -size : size;
}

void shader_lab_draw(shader_lab *lab, const host_shot *shot, picture *result) {
    static uint16_t halves[PIXELS][4];
    const bool half = shot->output == WLK_FORMAT_RGBA16F;
    assert_ok(host_draw(lab->host, shot));
    assert_ok(host_read(lab->host, half ? (void *)halves : result));
    for (int i = 0; half && i < 4 * PIXELS; i++) {
        result->rgba[i / 4][i % 4] = from_half(halves[i / 4][i % 4]);
    }
}

// The lab borrows the renderer's own device, which finds the textures by name.
static wlk_status inquire(void *user, const host_pass *pass) {
    inquiry *now = user;
    wlk_shader_inputs *inputs = &now->lab->inputs;
    inputs->size = sizeof *inputs;
    const wlk_status status = wlk_view_shader_inputs(pass->view, inputs);
    if (status != WLK_OK) {
        return status;
    }
    gpu_scope *scope = pass->view->now.scope;
    now->answers = wlk_gpu_buffer(scope, "answers_block", sizeof(answers));
    wlk_gpu_upload_buffer(wlk_gpu_buffer(scope, "questions_block", sizeof(questions)), now->asked, sizeof(questions));
    wlk_gpu_block(scope, "wlk_inputs_block", inputs->uniforms, sizeof inputs->uniforms);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ask", "host"},
                                            .pipeline = own_pipeline(scope, &wlk_shader_ask_comp),
                                            .threads = {PIXELS}});
    wlk_gpu_read_back(now->answers);
    return wlk_gpu_flush(pass->view->renderer->frame.device, pass->commands);
}

void shader_lab_ask(shader_lab *lab, host_shot shot, const questions *asked, answers *told, picture *result) {
    static picture unwanted;
    inquiry now = {lab, asked, NULL};
    host_shot asking = shot;
    asking.draw_transparent = inquire;
    asking.user = &now;
    shader_lab_draw(lab, &asking, result ? result : &unwanted);
    // The answers arrive when the next frame begins.
    shot.frame_flags = 0;
    shot.camera.flags &= ~WLK_CAMERA_CUT;
    assert_ok(host_draw(lab->host, &shot));
    uint64_t frame = 0;
    const void *arrived = wlk_gpu_read(now.answers, &frame);
    assert_non_null(arrived);
    assert_int_equal(frame + 1, host_renderer(lab->host)->number);
    memcpy(told, arrived, sizeof *told);
}
