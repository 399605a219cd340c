// Scenes: a world, a camera and lists of things, in YAML or JSON. Part of welkin-io.
//
// wlk_scene_read() and then wlk_scene_create_world() lead from a file to a world that is ready to advance.
#ifndef WELKIN_SCENE_H
#define WELKIN_SCENE_H

#include <welkin/lamp.h>
#include <welkin/record_file.h>
#include <welkin/terrain.h>
#include <welkin/trails.h>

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

typedef struct wlk_scene wlk_scene;

// A message starts "path:line: ". Unless `settings` is null, it gets all of the scene's, or after a failure none.
WLK_API wlk_status wlk_scene_read(const char *path, wlk_settings *settings, const wlk_allocator *allocator,
                                  wlk_scene **scene);

// Likewise from `bytes` of text. `name` stands for the path, in messages and as the place of the files that it names.
WLK_API wlk_status wlk_scene_parse(const char *text, size_t bytes, const char *name, const wlk_allocator *allocator,
                                   wlk_scene **scene);

// Writes all that the scene now says as YAML, whole or not at all. Comments are not kept. The files that it names are
// given from the new folder if they lie within it, and else by their absolute paths.
WLK_API wlk_status wlk_scene_write(const wlk_scene *scene, const char *path);

// With the same allocator, and no builder.
WLK_API wlk_status wlk_scene_copy(const wlk_scene *scene, wlk_scene **copy);

// Makes a scene that says nothing yet.
WLK_API wlk_status wlk_scene_create(const wlk_allocator *allocator, wlk_scene **scene);
WLK_API void wlk_scene_destroy(wlk_scene *scene);

// The keys that take one value and are not settings, such as "terrain.file" and "weather.file"; null past the last.
WLK_API const char *wlk_scene_key_name(uint32_t index);

// What the scene gives a setting or one of those keys, or null. A path has the scene's folder before it.
// The text lasts until the scene next changes.
WLK_API const char *wlk_scene_get(const wlk_scene *scene, const char *name);

// Overrides a setting or one of those keys, or with a null value leaves it unsaid. terrain.kind, weather.preset and
// weather.climate drop the file or the report that would stand in their place.
WLK_API wlk_status wlk_scene_set(wlk_scene *scene, const char *name, const char *value);

// Puts a save file in the place of all that the scene has said of the world, as the key "world.file". What is set later
// applies on top.
WLK_API wlk_status wlk_scene_resume(wlk_scene *scene, const char *path);

// Makes the scene's world: defines its presets, climates and biomes, applies its settings over those of `desc`, which
// may be null, reads its files, adds its other lists, and spins it up. The world does not need the scene.
WLK_API wlk_status wlk_scene_create_world(wlk_scene *scene, const wlk_world_desc *desc, wlk_world **world);

// Has wlk_scene_create_world() call this once the ground is in place, and before the spin-up: for a host to add its own
// blockers, so that snow drifts round them. A failure is that call's. Null for none.
typedef wlk_status wlk_scene_builder(void *user, const wlk_scene *scene, wlk_world *world);
WLK_API wlk_status wlk_scene_set_builder(wlk_scene *scene, wlk_scene_builder *builder, void *user);

// What the latest world read from weather.file and from weather.climate_file, for their notes and gaps; or null.
WLK_API const wlk_record_file *wlk_scene_weather_record(const wlk_scene *scene);
WLK_API const wlk_record_file *wlk_scene_climate_record(const wlk_scene *scene);

// 0 for a scene with no camera, and 1 for a camera that stands still.
WLK_API uint32_t wlk_scene_keyframe_count(const wlk_scene *scene);
WLK_API wlk_status wlk_scene_keyframe(const wlk_scene *scene, uint32_t index, wlk_keyframe *keyframe);

// Replaces the keyframes with a camera that stands still. Its time is ignored.
WLK_API wlk_status wlk_scene_set_camera(wlk_scene *scene, const wlk_keyframe *camera);

// Welkin only reads meshes, boxes, lights, contacts, tracks and the ground's maps, and a host draws or moves them. The
// rest go into the world. Positions are metres east, above the ground there, and south. Colours are linear Rec. 709.
typedef enum wlk_scene_list {
    WLK_SCENE_MESHES = 0,
    WLK_SCENE_BOXES = 1,
    WLK_SCENE_LIGHTS = 2,
    WLK_SCENE_PRESETS = 3,
    WLK_SCENE_CLIMATES = 4,
    WLK_SCENE_BIOMES = 5,
    WLK_SCENE_ZONES = 6,
    WLK_SCENE_TIMELINE = 7,
    WLK_SCENE_CLOUDS = 8,
    WLK_SCENE_CLOUD_PAINT = 9, // one map, written with no "- "
    WLK_SCENE_FRONTS = 10,
    WLK_SCENE_BLOCKERS = 11,
    WLK_SCENE_GROUND_MAPS = 12,
    WLK_SCENE_PATHS = 13,
    WLK_SCENE_WATER_SOURCES = 14,
    WLK_SCENE_CONTACTS = 15,
    WLK_SCENE_TRACKS = 16,
} wlk_scene_list;

// The list's key, such as "meshes"; null past the last list.
WLK_API const char *wlk_scene_list_name(wlk_scene_list list);
WLK_API uint32_t wlk_scene_count(const wlk_scene *scene, wlk_scene_list list);

// Appends an item, written as in a file: "{file: hut.glb, position: [4, 0, -9]}". Texts that the list has given out
// before are no longer valid.
WLK_API wlk_status wlk_scene_add(wlk_scene *scene, wlk_scene_list list, const char *item);

typedef struct wlk_placed_mesh {
    uint32_t size;
    uint32_t reserved;
    const char *file; // with the scene's folder before it; it lasts as long as the scene
    double position[3];
    double heading_deg;          // turns it clockwise, seen from above
    double scale;                // metres in the file's unit
    double porosity, weathering; // 0 to 1
} wlk_placed_mesh;

// What fills a box. A plant takes only its place, its size, its heading and the colour of its leaves.
typedef enum wlk_box_shape {
    WLK_BOX_PLAIN = 1,
    WLK_BOX_ROUND = 2, // an upright cylinder, or with a smaller top a cone
    WLK_BOX_TREE = 3,
    WLK_BOX_SPRUCE = 4,
    WLK_BOX_BUSH = 5,
    WLK_BOX_LITTER = 6, // fallen leaves, on its top
} wlk_box_shape;

typedef struct wlk_placed_box {
    uint32_t size;
    wlk_box_shape shape;
    double center[3];
    double half_extents[3]; // metres, before it is turned
    double heading_deg;
    double color[3];
    double roughness, metallic, opacity; // 0 to 1
    double porosity, weathering;         // likewise
    double pitch_deg;                    // lifts its north end, before the heading turns it
    double top[2];                       // the size of its top over its base's, east and south: 1 and 0 make a gable
    double tile_m[2];       // the length and the width of the tiles, bricks or setts on its faces; 0 for none
    double luminance_cd_m2; // with which it glows in its own colour
    double wear;            // mottling, grain and stains, from 0 to 1
} wlk_placed_box;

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

// The files for a wlk_ground_maps. Each is null, or as a mesh's.
typedef struct wlk_placed_maps {
    uint32_t size;
    wlk_ground_layer layer;
    const char *color, *normal, *roughness, *occlusion, *height, *packed;
    double tile_m, own_color;
    uint32_t normal_y_down, delight, make_tile; // 0 or 1
    uint32_t reserved;
} wlk_placed_maps;

typedef enum wlk_contact_kind {
    WLK_CONTACT_BOAT = 1,
    WLK_CONTACT_FLOAT = 2,
    WLK_CONTACT_PEBBLE = 3,
} wlk_contact_kind;

// A wlk_contact with a simple motion, for a host to move and draw. Time is 0 at the first picture.
typedef struct wlk_placed_contact {
    uint32_t size;
    wlk_contact_kind kind;
    double position[3];    // of its middle at time 0, with its height above the water; before its bob and its drop
    double radii[3];       // metres across, up and along
    double heading_deg;    // at time 0: that of its velocity, if it has one
    double velocity_ms[2]; // toward the east and the south, at time 0
    double turn_deg_s;     // clockwise
    double bob_m, bob_s;   // the amplitude and the period with which it rises and falls
    double drop_m;         // if over 0, it appears this much higher, falls and sinks
    double start_s;        // when all of its motion begins
    double color[3];
} wlk_placed_contact;

enum {
    WLK_MOST_TRACK_POINTS = 64,
    WLK_MOST_AXLES = 8,
};

typedef enum wlk_track_kind {
    WLK_TRACK_PRINT = 1, // one at each point
    WLK_TRACK_WALKER = 2,
    WLK_TRACK_VEHICLE = 3,
} wlk_track_kind;

// What leaves a trail, for a host to press with wlk_imprint. Time is 0 at the first picture.
typedef struct wlk_placed_track {
    uint32_t size;
    wlk_track_kind kind;
    wlk_sole sole;
    uint32_t axles;
    double half_extents[2]; // of each sole: metres across and along
    double load_n;          // on each
    double heading_deg;     // of a print
    double speed_ms;
    double gauge_m;           // between the left soles and the right
    double step_m, splay_deg; // of a walker: from one foot to the other, and how far its toes turn out
    double wheelbase_m;       // from the first axle to the last
    double start_s;           // when it sets out; NaN if it has gone all the way by time 0
    uint32_t point_count;
    uint32_t reserved;
    double points[WLK_MOST_TRACK_POINTS][2]; // east and south
} wlk_placed_track;

// WLK_NOT_FOUND past the end of the list.
WLK_API wlk_status wlk_scene_mesh(const wlk_scene *scene, uint32_t index, wlk_placed_mesh *mesh);
WLK_API wlk_status wlk_scene_box(const wlk_scene *scene, uint32_t index, wlk_placed_box *box);
WLK_API wlk_status wlk_scene_light(const wlk_scene *scene, uint32_t index, wlk_placed_light *light);
WLK_API wlk_status wlk_scene_ground_maps(const wlk_scene *scene, uint32_t index, wlk_placed_maps *maps);
WLK_API wlk_status wlk_scene_contact(const wlk_scene *scene, uint32_t index, wlk_placed_contact *contact);
WLK_API wlk_status wlk_scene_track(const wlk_scene *scene, uint32_t index, wlk_placed_track *track);

#ifdef __cplusplus
}
#endif
#endif
