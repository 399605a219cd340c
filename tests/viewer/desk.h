// A display of the test's own, with the viewer's window on it, and a user's hands and eyes.
#ifndef TESTS_VIEWER_DESK_H
#define TESTS_VIEWER_DESK_H

#include "program/program.h"

// Starts Xvfb, in an empty folder; and stops it, with any viewer.
int desk_open(void **state);
int desk_close(void **state);

// `line` is what follows "welkin view" in a shell. It waits until the viewer draws.
void desk_start(const char *line);

// Presses Ctrl+Q, and asserts that it ends well.
void desk_quit(void);

// Runs xdotool with these words. The window is %1.
void desk_do(const char *format, ...) WLK_PRINTF(1, 2);

// Waits for a new line on its standard error that holds this, and returns the line from there.
const char *desk_await(const char *words);

// Drags a file of the folder onto the window.
void desk_drop(const char *name);
void desk_paste(const char *text);

// The mean red, green and blue, from 0 to 255.
typedef struct shade {
    double red, green, blue;
} shade;

typedef bool shade_test(shade seen);

// Waits until the square of 8 pixels from there, as the display shows it, passes the test.
shade desk_await_shade(int x, int y, shade_test *passes);

#endif
