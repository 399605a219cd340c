// Hands each event to the panel, or else to the keys, the pilot and the tools.
#include "viewer/viewer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define ARROW_DEG_S 70.0

// A text field takes frames to gain or lose the keyboard, and what was typed ahead must wait for that.
#define CLICK_FRAMES 2U
#define SEARCH_FRAMES 5U

ray viewer_pointer_ray(const viewer *self) {
    const double half_px = self->size_px[1] > 0 ? self->size_px[1] / 2.0 : 1;
    const double *at = self->input.pointer_px;
    return pilot_ray(&self->pilot, (at[0] - self->size_px[0] / 2.0) / half_px, 1 - at[1] / half_px);
}

// The view turns by one and a half of its own height for a move across the window's.
static void move_pointer(viewer *self, const event *move) {
    user_input *input = &self->input;
    if (input->is_looking && self->size_px[1] > 0) {
        const double deg_px = 1.5 * self->pilot.pose.fov_deg / self->size_px[1];
        input->wish.turn_deg += deg_px * (move->x - input->pointer_px[0]);
        input->wish.tilt_deg -= deg_px * (move->y - input->pointer_px[1]);
    }
    input->pointer_px[0] = move->x;
    input->pointer_px[1] = move->y;
}

static void press_button(viewer *self, const event *button, bool is_for_panel) {
    user_input *input = &self->input;
    const bool is_down = button->is_down && !is_for_panel;
    if (button->code == GLFW_MOUSE_BUTTON_RIGHT && is_down != input->is_looking) {
        input->is_looking = is_down;
        window_hold_pointer(self->window, is_down);
    } else if (button->code == GLFW_MOUSE_BUTTON_LEFT) {
        input->is_clicking = is_down;
        if (is_down && self->choices.tool != TOOL_NONE) {
            const ray aimed = viewer_pointer_ray(self);
            const world_setup *setup = &self->set.setup;
            const wlk_status status = tools_click(&self->tools, self->choices.tool, &aimed, setup->world, setup->scene);
            if (viewer_check(self, status) && self->choices.tool == TOOL_WATER) {
                viewer_hint(self, "Pouring: it lands within a few seconds");
            }
        }
    }
}

static void press_key(viewer *self, const event *key, bool is_for_panel) {
    const bool is_down = key->is_down && !is_for_panel;
    if (key->code >= 0 && key->code < KEY_CODES) {
        self->input.is_held[key->code] = is_down && !(key->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER));
    }
    if (is_down) {
        viewer_press(self, key);
    }
}

static bool take_event(viewer *self, const event *next) {
    const bool is_hidden = self->input.is_looking && (next->kind == EVENT_POINTER || next->kind == EVENT_WHEEL);
    const bool is_for_panel = !is_hidden && panel_take(self->panel, next);
    switch (next->kind) {
    case EVENT_KEY:
        press_key(self, next, is_for_panel);
        break;
    case EVENT_BUTTON:
        press_button(self, next, is_for_panel);
        break;
    case EVENT_POINTER:
        move_pointer(self, next);
        break;
    case EVENT_WHEEL:
        self->input.wish.wheel += is_for_panel ? 0 : next->y;
        break;
    case EVENT_DROP:
        viewer_take(self, next->path);
        break;
    case EVENT_LETTER:
        break;
    }
    return is_for_panel;
}

// However slow the frames, a tap or a click lasts for one, and happens where the pointer then was.
bool viewer_take_events(viewer *self) {
    bool has_panel_had_any = false;
    bool has_moved = false;
    if (self->input.waiting_frames > 0) {
        self->input.waiting_frames--;
        return true;
    }
    for (const event *next = window_peek(self->window); next && self->chore_count == 0;
         next = window_peek(self->window)) {
        const bool is_press = next->kind == EVENT_KEY || next->kind == EVENT_BUTTON;
        if (is_press && has_moved) {
            break;
        }
        has_moved = has_moved || next->kind == EVENT_POINTER;
        const bool ends_editing =
            next->kind == EVENT_BUTTON || next->code == GLFW_KEY_ENTER || next->code == GLFW_KEY_ESCAPE;
        const bool is_for_panel = take_event(self, window_take(self->window));
        has_panel_had_any = has_panel_had_any || is_for_panel;
        if (is_press) {
            self->input.waiting_frames = is_for_panel && ends_editing ? CLICK_FRAMES : 0;
            self->input.waiting_frames += self->choices.wants_search ? SEARCH_FRAMES : 0;
            break;
        }
    }
    return has_panel_had_any;
}

static double axis(const user_input *input, int less, int more) {
    return (double)input->is_held[more] - (double)input->is_held[less];
}

pilot_wish viewer_take_wish(viewer *self, double seconds) {
    user_input *input = &self->input;
    pilot_wish wish = input->wish;
    input->wish = (pilot_wish){0};
    wish.right = axis(input, GLFW_KEY_A, GLFW_KEY_D);
    wish.up = axis(input, GLFW_KEY_Q, GLFW_KEY_E);
    wish.ahead = axis(input, GLFW_KEY_S, GLFW_KEY_W);
    wish.turn_deg += ARROW_DEG_S * seconds * axis(input, GLFW_KEY_LEFT, GLFW_KEY_RIGHT);
    wish.tilt_deg += ARROW_DEG_S * seconds * axis(input, GLFW_KEY_DOWN, GLFW_KEY_UP);
    wish.is_hurried = input->is_held[GLFW_KEY_LEFT_SHIFT] || input->is_held[GLFW_KEY_RIGHT_SHIFT];
    return wish;
}
