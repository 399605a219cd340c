#include "film/interruption.h"

#include <stdatomic.h>
#include <stddef.h>

static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
#define STOP_COUNT (sizeof STOPS / sizeof STOPS[0])

static atomic_int pending; // any thread may get the signal

static void note(int number) {
    pending = number;
}

sigset_t interruption_signals(void) {
    sigset_t set;
    (void)sigemptyset(&set);
    for (size_t i = 0; i < STOP_COUNT; i++) {
        (void)sigaddset(&set, STOPS[i]);
    }
    return set;
}

static void handle_with(void (*handler)(int)) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = handler;
    (void)sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < STOP_COUNT; i++) {
        struct sigaction before;
        if (sigaction(STOPS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            (void)sigaction(STOPS[i], &action, NULL);
        }
    }
}

void interruption_defer(void) {
    handle_with(note);
}

bool interruption_is_pending(void) {
    return pending != 0;
}

void interruption_allow(void) {
    handle_with(SIG_DFL);
    if (pending) {
        (void)raise(pending);
    }
}
