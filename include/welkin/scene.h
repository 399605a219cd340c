// Scenes: settings, a terrain file, a weather report and a camera, in YAML or JSON. Part of welkin-io.
#ifndef WELKIN_SCENE_H
#define WELKIN_SCENE_H

#include <welkin/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

// A camera at one moment. What a keyframe leaves out comes from the one before it, and for the first from the
// camera's own keys; what none of them gives is NaN.
typedef struct wlk_keyframe {
    uint32_t size;
    uint32_t reserved;
    double time_s; // of motion time, and larger with each keyframe
    double eye[3]; // metres east, above the ground there, and south
    double heading_deg, pitch_deg;
    double fov_deg;
} wlk_keyframe;

// What a scene holds besides settings.
typedef struct wlk_scene wlk_scene;

// Applies the scene's settings to `settings`: all of them, or after a failure none. A message starts "path:line: ".
WLK_API wlk_status wlk_scene_read(const char *path, wlk_settings *settings, const wlk_allocator *allocator,
                                  wlk_scene **scene);
WLK_API void wlk_scene_destroy(wlk_scene *scene);

// terrain.file, with the scene's folder before it; or null. It lasts as long as the scene.
WLK_API const char *wlk_scene_terrain_file(const wlk_scene *scene);

// weather.metar, which is a valid report; or null. It lasts as long as the scene.
WLK_API const char *wlk_scene_metar(const wlk_scene *scene);

// 0 for a scene with no camera, and 1 for a camera that stands still.
WLK_API uint32_t wlk_scene_keyframe_count(const wlk_scene *scene);
WLK_API wlk_status wlk_scene_keyframe(const wlk_scene *scene, uint32_t index, wlk_keyframe *keyframe);

#ifdef __cplusplus
}
#endif
#endif
