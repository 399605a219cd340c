#include "cli/console.h"

#include "host/host.h"
#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define NOTE_BYTES 1024
#define LABEL_COLUMNS 14
#define LINE_COLUMNS 72 // which a label, a bar, a percentage and the time left fit in
#define REDRAW_S 0.1
#define FIRST_GUESS_S 1.0

// The time left follows from the pace since the bar's first report, which leaves out what it took to start.
typedef struct progress {
    bool is_shown;
    double start_s, start_share;
    double drawn_s, share;
} progress;

static progress bar;

void console_error(const char *message) {
    (void)fputs("welkin: ", stderr);
    for (const char *at = message; *at; at++) {
        (void)fputc((unsigned char)*at < ' ' ? ' ' : *at, stderr);
    }
    (void)fputc('\n', stderr);
}

void console_note(const char *format, ...) {
    char message[NOTE_BYTES];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    console_error(message);
}

wlk_status console_fail_output(int error) {
    return wlk_fail(WLK_IO_ERROR, "standard output could not be written: %s", strerror(error ? error : EIO));
}

wlk_status console_finish_output(void) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return WLK_OK;
    }
    const int error = errno;
    struct pollfd output = {.fd = STDOUT_FILENO};
    const bool reader_has_gone = poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP));
    return reader_has_gone ? WLK_OK : console_fail_output(error);
}

bool console_shows_output(void) {
    return isatty(STDOUT_FILENO);
}

int console_columns(void) {
    struct winsize size = {0};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static void write_time_left(double seconds, char *text, size_t capacity) {
    const double minutes = seconds / 60;
    if (seconds < 90) {
        (void)snprintf(text, capacity, "%.0f s left", seconds + 0.5);
    } else if (minutes < 90) {
        (void)snprintf(text, capacity, "%.0f min left", minutes);
    } else {
        (void)snprintf(text, capacity, "%.1f h left", minutes / 60);
    }
}

void console_progress(const char *label, double share) {
    static const char full[] = "##############################";
    const int length = sizeof full - 1;
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    const double now_s = host_seconds();
    if (!bar.is_shown || share < bar.share) {
        bar = (progress){true, now_s, share, .drawn_s = now_s - 2 * REDRAW_S};
    }
    bar.share = share;
    if (now_s - bar.drawn_s < REDRAW_S) {
        return;
    }
    bar.drawn_s = now_s;
    char left[LINE_COLUMNS] = "";
    if (now_s - bar.start_s >= FIRST_GUESS_S && share > bar.start_share && share < 1) {
        write_time_left((now_s - bar.start_s) * (1 - share) / (share - bar.start_share), left, sizeof left);
    }
    char line[2 * LINE_COLUMNS];
    (void)snprintf(line, sizeof line, "%-*s [%-*.*s] %3.0f%%  %.20s", LABEL_COLUMNS, label, length,
                   (int)(share * length), full, 100 * share, left);
    (void)fprintf(stderr, "\r%-*.*s", LINE_COLUMNS, LINE_COLUMNS, line);
}

void console_progress_end(void) {
    if (bar.is_shown) {
        (void)fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    }
    bar.is_shown = false;
}

wlk_time console_now(void) {
    return (wlk_time)time(NULL) * WLK_SECOND;
}
