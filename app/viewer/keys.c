// The keys that do something once, and the list of all that the window shows.
#include "viewer/viewer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define HOUR_S 3600.0

_Static_assert((int)MODE_COUNT == (int)MODE_CHOICE_COUNT, "each mode has a name");

const char *const VIEWER_TOOLS[TOOL_COUNT] = {"nothing", "water", "lightning", "pebble", "cloud"};

static const viewer_key KEYS[] = {
    {"W A S D", "Move; with Shift, faster"},
    {"Q E", "Down and up; or turn an isometric view"},
    {"Right button, arrows", "Look"},
    {"Wheel", "Speed of flight; or zoom an isometric view"},
    {"F G I", "Fly; walk on the ground; isometric"},
    {"Home, Enter", "Back to the scene's camera; follow its path"},
    {"[ ]", "Slower and faster time"},
    {"T", "An hour on; with Shift, an hour back"},
    {"1 2 3 4 5", "Clear, fair, overcast, fog, rain"},
    {"6 7 8 9 0", "Showers, thunderstorm, snow, blizzard, dust storm"},
    {"R", "Release the weather to its source"},
    {"C", "What a click makes: water, lightning, pebble, cloud"},
    {"L", "The next debug layer"},
    {"X, Tab, H", "The overlay; the panel; these keys"},
    {"Ctrl+F", "Search the settings"},
    {"Ctrl+V", "Paste a METAR, or a file's path"},
    {"F2, F3, F4", "Save a screenshot; the world; a scene"},
    {"Ctrl+Q", "Quit"},
};

const viewer_key *viewer_key_at(uint32_t index) {
    return index < COUNT_OF(KEYS) ? &KEYS[index] : NULL;
}

static void change_pace(viewer *self, bool is_faster) {
    static const double PACES[] = {0, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000};
    double pace = 1;
    (void)wlk_settings_get_number(wlk_world_settings(self->set.setup.world), "clock.scale", &pace);
    for (size_t i = 0; i < COUNT_OF(PACES); i++) {
        const double next = PACES[is_faster ? i : COUNT_OF(PACES) - 1 - i];
        if (is_faster ? next > pace : next < pace) {
            viewer_set_pace(self, next);
            return;
        }
    }
}

static void go_home(viewer *self) {
    picture_pose pose;
    if (viewer_check(self, camera_path_pose(self->set.path, 0, &pose))) {
        self->pilot = pilot_start(self->set.setup.world, &pose, self->source.ortho_m);
        self->choices.mode = self->pilot.mode;
        painter_cut(self->set.painter);
    }
}

static void press_with_control(viewer *self, int code) {
    if (code == GLFW_KEY_V) {
        viewer_take(self, window_clipboard(self->window));
    } else if (code == GLFW_KEY_F) {
        self->choices.shows_panel = self->choices.wants_search = true;
    } else if (code == GLFW_KEY_S) {
        viewer_save_scene(self);
    } else if (code == GLFW_KEY_Q) {
        window_ask_to_close(self->window);
    }
}

static void choose(viewer *self, int code) {
    viewer_choices *choices = &self->choices;
    switch (code) {
    case GLFW_KEY_F:
        choices->mode = MODE_FLY;
        break;
    case GLFW_KEY_G:
        choices->mode = MODE_WALK;
        break;
    case GLFW_KEY_I:
        choices->mode = MODE_ISOMETRIC;
        break;
    case GLFW_KEY_ENTER:
        choices->mode = choices->mode == MODE_PATH ? MODE_FLY : MODE_PATH;
        break;
    case GLFW_KEY_C:
        choices->tool = (viewer_tool)((choices->tool + 1) % TOOL_COUNT);
        viewer_hint(self, "A click makes: %s", VIEWER_TOOLS[choices->tool]);
        break;
    case GLFW_KEY_L:
        choices->layer = (wlk_layer)((choices->layer + 1) % LAYER_COUNT);
        viewer_hint(self, "Layer: %s", LAYER_CHOICES[choices->layer]);
        break;
    case GLFW_KEY_X:
        choices->shows_overlay = !choices->shows_overlay;
        break;
    case GLFW_KEY_TAB:
        choices->shows_panel = !choices->shows_panel;
        break;
    case GLFW_KEY_H:
    case GLFW_KEY_F1:
        choices->shows_keys = !choices->shows_keys;
        break;
    case GLFW_KEY_ESCAPE:
        choices->shows_keys = false;
        self->said.error_until_s = self->said.notice_until_s = 0;
        break;
    default:
        break;
    }
}

void viewer_press(viewer *self, const event *key) {
    static const char *const PRESETS[] = {"dust_storm", "clear",      "fair",         "overcast", "fog",
                                          "rain",       "convective", "thunderstorm", "snow",     "blizzard"};
    static const struct {
        int code;
        void (*act)(viewer *self);
    } ACTS[] = {{GLFW_KEY_HOME, go_home},
                {GLFW_KEY_F2, viewer_save_picture},
                {GLFW_KEY_F3, viewer_save_world},
                {GLFW_KEY_F4, viewer_save_scene}};
    const int code = key->code;
    if (key->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) {
        press_with_control(self, code);
    } else if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) {
        viewer_force(self, PRESETS[code - GLFW_KEY_0]);
    } else if (code == GLFW_KEY_R) {
        viewer_force(self, NULL);
    } else if (code == GLFW_KEY_T) {
        viewer_skip(self, key->modifiers & GLFW_MOD_SHIFT ? -HOUR_S : HOUR_S);
    } else if (code == GLFW_KEY_LEFT_BRACKET || code == GLFW_KEY_RIGHT_BRACKET) {
        change_pace(self, code == GLFW_KEY_RIGHT_BRACKET);
    } else if (!(key->modifiers & GLFW_MOD_ALT)) {
        choose(self, code);
    }
    for (size_t i = 0; i < COUNT_OF(ACTS); i++) {
        if (code == ACTS[i].code && !(key->modifiers & GLFW_MOD_ALT)) {
            ACTS[i].act(self);
        }
    }
}
