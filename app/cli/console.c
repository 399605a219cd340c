#include "cli/console.h"

#include <stdio.h>
#include <time.h>

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#define STDERR_FILENO 2
#else
#include <unistd.h>
#endif

#define LABEL_COLUMNS 12
#define PROGRESS_COLUMNS 60 // the whole line, which a label, a bar and a percentage fit in

void console_error(const char *message) {
    (void)fputs("welkin: ", stderr);
    for (const char *at = message; *at; at++) {
        (void)fputc((unsigned char)*at < ' ' ? ' ' : *at, stderr);
    }
    (void)fputc('\n', stderr);
}

void console_progress(const char *label, double share) {
    static const char bar[] = "########################################";
    const int length = sizeof bar - 1;
    if (isatty(STDERR_FILENO)) {
        (void)fprintf(stderr, "\r%-*s[%-*.*s] %3.0f%%", LABEL_COLUMNS, label, length, (int)(share * length), bar,
                      100 * share);
    }
}

void console_progress_end(void) {
    if (isatty(STDERR_FILENO)) {
        (void)fprintf(stderr, "\r%*s\r", PROGRESS_COLUMNS, "");
    }
}

wlk_time console_now(void) {
    return (wlk_time)time(NULL) * WLK_SECOND;
}
