// What the program tells its user on standard error, and the clocks that it reads.
#ifndef APP_CONSOLE_H
#define APP_CONSOLE_H

#include <welkin/astro.h>

// Prints one line, whatever the message holds.
void console_error(const char *message);

// Likewise, for what is worth knowing and is no failure.
void console_note(const char *format, ...) WLK_PRINTF(1, 2);

// Fails for standard output, with this errno; 0 if the cause is no longer known.
wlk_status console_fail_output(int error);

// Flushes standard output, and fails if any of it was lost, unless to a reader that had seen enough.
wlk_status console_finish_output(void);

// Whether standard output is a terminal.
bool console_shows_output(void);

// The width of that terminal; 0 if it is none.
int console_columns(void);

// Draws a bar and the time left, for a share from 0 to 1, if standard error is a terminal. A lower share starts anew.
void console_progress(const char *label, double share);
void console_progress_end(void);

// The present time, to the second.
wlk_time console_now(void);

#endif
