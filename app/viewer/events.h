// What the user does to a window.
#ifndef APP_VIEWER_EVENTS_H
#define APP_VIEWER_EVENTS_H

#include <welkin/base.h>

typedef enum event_kind {
    EVENT_KEY,
    EVENT_LETTER,
    EVENT_BUTTON,
    EVENT_POINTER,
    EVENT_WHEEL,
    EVENT_DROP,
} event_kind;

// Keys, buttons and modifiers have GLFW's codes.
typedef struct event {
    event_kind kind;
    int code; // of a key or a button; or a letter's code point
    int modifiers;
    bool is_down;
    double x, y;      // the pointer, in pixels from the top left; or how far the wheel turned, in y
    const char *path; // of a dropped file, until the next event is taken
} event;

#endif
