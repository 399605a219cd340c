// What the keys and the panel can see of the viewer, and ask of it. A failure is shown in the window, and changes
// nothing.
#ifndef APP_VIEWER_CONTROLS_H
#define APP_VIEWER_CONTROLS_H

#include "cli/choices.h"
#include <welkin/render.h>
#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C's header too
typedef struct viewer viewer;

typedef enum viewer_mode {
    MODE_FLY,
    MODE_WALK,
    MODE_ISOMETRIC,
    MODE_PATH, // follows the scene's keyframes
    MODE_COUNT,
} viewer_mode;

// What a click does.
typedef enum viewer_tool {
    TOOL_NONE,
    TOOL_WATER,
    TOOL_LIGHTNING,
    TOOL_PEBBLE,
    TOOL_CLOUD,
    TOOL_COUNT,
} viewer_tool;

extern const char *const VIEWER_TOOLS[TOOL_COUNT];

// Change these freely: the next frame follows them.
typedef struct viewer_choices {
    viewer_mode mode;
    viewer_tool tool;
    wlk_layer layer;     // 0 for colour
    wlk_quality quality; // 0 for high, or low if the device needs it
    double resolution;   // a share of the window's; 0 for as much as the device keeps up with
    bool shows_panel, shows_overlay, shows_keys, shows_grid;
    bool wants_search; // until the panel has taken the keyboard there
} viewer_choices;

typedef struct viewer_sight {
    const wlk_world *world;
    const wlk_renderer *renderer; // null while there is none
    const char *device;
    wlk_point eye;
    double heading_deg, above_ground_m;
    uint32_t picture_px[2];
    double frame_s;                           // between pictures
    uint64_t changes;                         // rises whenever the user has changed the world
    const char *notice, *error, *scene_error; // each empty for none
} viewer_sight;

typedef struct viewer_key {
    const char *keys, *effect;
} viewer_key;
// NOLINTEND(modernize-use-using)

viewer_choices *viewer_choose(viewer *self);
viewer_sight viewer_look(const viewer *self);

// Null past the last.
const viewer_key *viewer_key_at(uint32_t index);

void viewer_set(viewer *self, const char *name, const char *value);

// Such a setting makes the world anew.
bool viewer_shapes_ground(const char *name);

// With a null preset, releases the weather.
void viewer_force(viewer *self, const char *preset);

// Hands the weather to a source. `name` is that of a climate or a biome, and null for the record.
void viewer_choose_source(viewer *self, wlk_source source, const char *name);

// Sets the pace of the calendar, and of the sky as far as it can follow.
void viewer_set_pace(viewer *self, double scale);

// For a slider: storms and rivers stay away until viewer_settle().
void viewer_set_time(viewer *self, wlk_time time);
void viewer_settle(viewer *self);

// Forward, the time between passes, so that snow falls and puddles dry.
void viewer_skip(viewer *self, double seconds);

// Moves the camera over a place, at the same height above the ground.
void viewer_go_to(viewer *self, double x, double z);

// Each writes a new, numbered file.
void viewer_save_picture(viewer *self);
void viewer_save_world(viewer *self);
void viewer_save_scene(viewer *self);

// Takes a METAR, or the path of any file that may be dropped on the window.
void viewer_take(viewer *self, const char *text);

#ifdef __cplusplus
}
#endif
#endif
