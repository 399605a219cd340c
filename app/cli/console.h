// What the program tells its user on standard error, and the clocks that it reads.
#ifndef APP_CONSOLE_H
#define APP_CONSOLE_H

#include <welkin/astro.h>

// Prints one line, whatever the message holds.
void console_error(const char *message);

// Draws a bar, for a share from 0 to 1, if standard error is a terminal.
void console_progress(const char *label, double share);
void console_progress_end(void);

// The present time, to the second.
wlk_time console_now(void);

#endif
