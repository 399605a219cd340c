// A designer's scene file becomes a world, through welkin-io. This prints its next day, as its camera feels it.
// Usage: scene FILE [KEY VALUE]..., such as: scene scenes/valley_day.yaml seed 7
#include "check.h"
#include <math.h>
#include <welkin/io.h>
#include <welkin/welkin.h>

enum {
    HOUR_S = 3600,
    EVERY_H = 3,
};

// A scene's heights are above the ground, and a query's are above sea level.
static wlk_point eye_of(const wlk_scene *scene, const wlk_world *world) {
    wlk_keyframe camera = {.size = sizeof camera};
    const bool has_eye = wlk_scene_keyframe(scene, 0, &camera) == WLK_OK && !isnan(camera.eye[0]);
    wlk_point eye = has_eye ? (wlk_point){camera.eye[0], camera.eye[1], camera.eye[2]} : (wlk_point){0, 2, 0};
    double ground_m = 0;
    check(wlk_ground_height_at(world, eye.x, eye.z, &ground_m));
    eye.y += ground_m;
    return eye;
}

static void report(const wlk_world *world, wlk_point eye) {
    wlk_outlook outlook = {.size = sizeof outlook};
    wlk_air air = {.size = sizeof air};
    char time[WLK_TIME_TEXT_BYTES];
    check(wlk_world_outlook(world, &outlook));
    check(wlk_air_at(world, eye, &air));
    check(wlk_time_format(outlook.time, time));
    printf("%s  %-12s %5.1f C  %5.1f mm/h\n", time, outlook.preset, (double)air.temperature_c,
           (double)air.precipitation_mm_h);
}

int main(int count, char **arguments) {
    if (count % 2 != 0) {
        (void)fputs("Usage: scene FILE [KEY VALUE]...\n", stderr);
        return EXIT_FAILURE;
    }
    wlk_scene *scene = NULL;
    check(wlk_scene_read(arguments[1], NULL, NULL, &scene)); // a mistake is named with its line
    for (int i = 2; i + 1 < count; i += 2) {
        check(wlk_scene_set(scene, arguments[i], arguments[i + 1]));
    }

    wlk_world *world = NULL;
    check(wlk_scene_create_world(scene, NULL, &world));
    const wlk_point eye = eye_of(scene, world);
    wlk_scene_destroy(scene); // the world does not need it

    for (int hour = 0; hour < 24; hour += EVERY_H) {
        report(world, eye);
        check(wlk_world_skip(world, EVERY_H * HOUR_S));
    }
    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
