// Puts off the signals that ask the program to stop, until its files are whole.
#ifndef APP_INTERRUPTION_H
#define APP_INTERRUPTION_H

#include <signal.h>
#include <stdbool.h>

// SIGINT, SIGTERM and SIGHUP.
sigset_t interruption_signals(void);

// From now on they are only noted. One that is ignored, as under nohup, stays so.
void interruption_defer(void);

bool interruption_is_pending(void);

// Stops deferring. If a signal has come it ends the program, so that a shell's loop ends too.
void interruption_allow(void);

#endif
