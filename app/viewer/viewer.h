// The viewer's state, and what its files share.
#ifndef APP_VIEWER_VIEWER_H
#define APP_VIEWER_VIEWER_H

#include "setup/studio.h"
#include "viewer/governor.h"
#include "viewer/panel/panel.h"
#include "viewer/screen/screen.h"
#include "viewer/tools.h"

enum {
    VIEWER_TEXT_BYTES = 4096,
    MOST_CHORES = 16,
    KEY_CODES = 512,
};

// Work that may take seconds. It waits until the window has said what is going on.
typedef wlk_status chore_work(viewer *self, const char *text);

typedef struct chore {
    chore_work *work;
    const char *label;
    char text[VIEWER_TEXT_BYTES];
} chore;

typedef struct messages {
    char notice[VIEWER_TEXT_BYTES], error[VIEWER_TEXT_BYTES];
    char scene_error[VIEWER_TEXT_BYTES]; // stays until the file is good again
    double notice_until_s, error_until_s;
} messages;

typedef struct file_stamp {
    int64_t seconds, nanoseconds, bytes, number;
} file_stamp;

typedef struct scene_source {
    char path[VIEWER_TEXT_BYTES]; // empty for none
    file_stamp read, seen;        // as it was when it was last read, and at the last look
    double next_look_s;
    wlk_keyframe camera; // its first, as it was last read
    double ortho_m;      // of its first view
} scene_source;

typedef struct user_input {
    bool is_held[KEY_CODES];
    double pointer_px[2];
    bool is_looking, is_clicking;
    pilot_wish wish;
    uint32_t waiting_frames; // in which no event is taken
} user_input;

struct viewer {
    arguments args; // those that still apply to a scene that is read again
    window *window;
    host *host;
    const screen_backend *screen;
    void *screen_device;
    panel *panel;
    uint32_t size_px[2];

    studio set;
    scene_source source;
    pilot pilot;
    toolbox tools;
    governor governor;
    user_input input;
    viewer_choices choices;
    uint64_t changes;
    bool has_forced; // or released the weather, since the world was made

    screen_content content; // of the host's output; SCREEN_ATLAS while there is none to show
    double moved_s;         // on the host's clock: when the pilot last moved,
    double painted_s;       // when the world last advanced,
    double finished_s;      // and when its picture was ready
    double cost_s, frame_s;

    chore chores[MOST_CHORES];
    uint32_t chore_count;
    messages said;
    wlk_status fatal; // a failure that has left nothing to draw with
};

// Runs until the window is closed.
wlk_status viewer_run(const arguments *args);

// notices.c. Errors, and what viewer_tell() says, go to standard error too.
void viewer_hint(viewer *self, const char *format, ...) WLK_PRINTF(2, 3);
void viewer_tell(viewer *self, const char *format, ...) WLK_PRINTF(2, 3);
bool viewer_check(viewer *self, wlk_status status);
void viewer_defer(viewer *self, const char *label, chore_work *work, const char *text);

// input.c. Takes as many events as one frame can tell apart, and returns whether the panel had any of them.
bool viewer_take_events(viewer *self);
pilot_wish viewer_take_wish(viewer *self, double seconds);
ray viewer_pointer_ray(const viewer *self);

// keys.c
void viewer_press(viewer *self, const event *key);

// stage.c. The first needs no window.
wlk_status stage_load_first(viewer *self);
void stage_watch(viewer *self);
void stage_name_window(viewer *self);

// Makes the world of a scene, which it takes over, and shows it in the place of the last. After a failure the last is
// still there.
wlk_status stage_replace(viewer *self, wlk_scene *scene, bool keeps_camera);
chore_work stage_open_scene;

// snapshot.c. A copy of the scene with the present time, settings and weather. Destroy it after a failure too.
wlk_status snapshot_scene(const viewer *self, wlk_scene **scene);

#endif
