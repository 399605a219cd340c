// A resizable window, and a queue of what the user does to it.
#ifndef APP_VIEWER_WINDOW_H
#define APP_VIEWER_WINDOW_H

#include "host/window.h"
#include "viewer/events.h"

typedef struct window window;

// `backend` is "vulkan" or "opengl". There is one window at a time. Close it after a failure too.
wlk_status window_open(const char *backend, uint32_t width, uint32_t height, window **result);
void window_close(window *self);

const host_window *window_for_host(const window *self);

// Makes a VkSurfaceKHR for a VkInstance, and returns the VkResult.
int window_create_surface(window *self, void *instance, void *surface);
void window_swap(window *self);

// Queues what has happened, after waiting up to so long for anything to.
void window_poll(double wait_s);

// The oldest event, or null; and the same, taken off the queue.
const event *window_peek(const window *self);
const event *window_take(window *self);

void window_ask_to_close(window *self);
bool window_is_closing(const window *self);

// In pixels; 0 while it is minimised.
void window_size(const window *self, uint32_t size_px[2]);

// How much larger than on an ordinary display its text should be.
float window_text_scale(const window *self);

void window_set_title(window *self, const char *title);

// Hides the pointer, and lets it move without bounds.
void window_hold_pointer(window *self, bool is_held);

// Empty if it holds no text. It lasts until the next call.
const char *window_clipboard(window *self);
void window_set_clipboard(window *self, const char *text);

#endif
