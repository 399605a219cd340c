// Scenes: settings, a terrain file, a weather report, a camera and lists of things, in YAML or JSON.
// Part of welkin-io.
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

// The lists of things that a scene places. Welkin only reads them: a host draws them.
// Positions are metres east, above the ground there, and south. Colours are linear Rec. 709.
typedef enum wlk_scene_list {
    WLK_SCENE_MESHES = 0,
    WLK_SCENE_BOXES = 1,
    WLK_SCENE_LIGHTS = 2,
} wlk_scene_list;

// The list's key, such as "meshes"; null past the last list.
WLK_API const char *wlk_scene_list_name(wlk_scene_list list);
WLK_API uint32_t wlk_scene_count(const wlk_scene *scene, wlk_scene_list list);

typedef struct wlk_placed_mesh {
    uint32_t size;
    uint32_t reserved;
    const char *file; // with the scene's folder before it; it lasts as long as the scene
    double position[3];
    double heading_deg; // turns it clockwise, seen from above
    double scale;       // metres in the file's unit
} wlk_placed_mesh;

typedef struct wlk_placed_box {
    uint32_t size;
    uint32_t reserved;
    double center[3];
    double half_extents[3]; // metres, before it is turned
    double heading_deg;
    double color[3];
    double roughness, metallic, opacity; // 0 to 1
} wlk_placed_box;

typedef enum wlk_lamp_kind {
    WLK_LAMP_POINT = 1,
    WLK_LAMP_SPOT = 2,
    WLK_LAMP_RECTANGLE = 3,
    WLK_LAMP_DISTANT = 4,
} wlk_lamp_kind;

typedef struct wlk_placed_light {
    uint32_t size;
    wlk_lamp_kind kind;
    double position[3];                    // 0 for a distant light
    double direction[3];                   // the way that it shines; a unit vector
    double color[3];                       // with a luminance of 1
    double lumens;                         // all that it gives out; 0 for a distant light
    double lux;                            // of a distant light, normal to its beam; 0 for the others
    double inner_cone_deg, outer_cone_deg; // from a spot's axis, to where it starts to fade and where it ends
    double size_m[2];                      // a rectangle's level side, and its other side
} wlk_placed_light;

// WLK_NOT_FOUND past the end of the list.
WLK_API wlk_status wlk_scene_mesh(const wlk_scene *scene, uint32_t index, wlk_placed_mesh *mesh);
WLK_API wlk_status wlk_scene_box(const wlk_scene *scene, uint32_t index, wlk_placed_box *box);
WLK_API wlk_status wlk_scene_light(const wlk_scene *scene, uint32_t index, wlk_placed_light *light);

#ifdef __cplusplus
}
#endif
#endif
