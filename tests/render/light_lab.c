#include "light_lab.h"

#include "check.h"

host_shot light_lab_shot(wlk_point eye, double pitch_deg, double fov_deg) {
    host_shot shot = {.focus = eye, .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, eye, 0, pitch_deg, fov_deg, SHOT_SIDE, SHOT_SIDE));
    shot.camera.flags = WLK_CAMERA_STILL;
    return shot;
}

void light_lab_draw(sky_lab *lab, host_shot shot, void *pixels) {
    host *device = painter_host(lab->painter);
    assert_ok(wlk_view_create(host_renderer(device), &shot.view));
    const wlk_status status = host_draw(device, &shot);
    wlk_view_destroy(shot.view);
    assert_ok(status);
    if (pixels) {
        assert_ok(host_read(device, pixels));
    }
}

rgb light_lab_mean(sky_lab *lab, host_shot shot) {
    float pixels[SHOT_PIXELS][4];
    light_lab_draw(lab, shot, pixels);
    rgb sum = {0, 0, 0};
    for (size_t i = 0; i < SHOT_PIXELS; i++) {
        sum = (rgb){sum.r + (double)pixels[i][0], sum.g + (double)pixels[i][1], sum.b + (double)pixels[i][2]};
    }
    return (rgb){sum.r / SHOT_PIXELS, sum.g / SHOT_PIXELS, sum.b / SHOT_PIXELS};
}

wlk_light light_lab_light(sky_lab *lab, host_shot shot, int frames) {
    wlk_light light = {.size = sizeof light};
    for (int i = 0; i < frames; i++) {
        light_lab_draw(lab, shot, NULL);
        assert_ok(wlk_renderer_light(host_renderer(painter_host(lab->painter)), &light));
    }
    return light;
}

rgb light_lab_ambient(const wlk_light *light, float x, float y, float z) {
    float lux[3];
    wlk_light_ambient_lux(light, (float[]){x, y, z}, lux);
    return (rgb){(double)lux[0], (double)lux[1], (double)lux[2]};
}
