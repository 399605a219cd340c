#include "desk.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LINE_BYTES = 4096,
    NAP_NS = 20000000,
    MOST_NAPS = 15000, // only a viewer that hangs takes so long
    PATCH_PX = 8,
    DRAG_VERSION = 5,
};

extern char **environ;

static struct {
    pid_t server, viewer;
    Display *display;
    Window own, shown;
    char offered[LINE_BYTES]; // to whoever asks for a selection
    char log[PROGRAM_TEXT_BYTES];
    size_t heard;
} desk;

static pid_t spawn(char *script) {
    char shell[] = "sh";
    char flag[] = "-c";
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, shell, NULL, NULL, (char *[]){shell, flag, script, NULL}, environ), 0);
    return child;
}

static Atom atom(const char *name) {
    return XInternAtom(desk.display, name, False);
}

static void answer(const XSelectionRequestEvent *asked) {
    XEvent reply = {.xselection = {SelectionNotify, .requestor = asked->requestor, asked->selection, asked->target,
                                   asked->property, asked->time}};
    XChangeProperty(desk.display, asked->requestor, asked->property, asked->target, 8, PropModeReplace,
                    (const unsigned char *)desk.offered, (int)strlen(desk.offered));
    XSendEvent(desk.display, asked->requestor, False, 0, &reply);
}

static void nap(int naps, const char *awaited) {
    while (desk.display && XPending(desk.display)) {
        XEvent next;
        XNextEvent(desk.display, &next);
        if (next.type == SelectionRequest) {
            answer(&next.xselectionrequest);
        }
    }
    const bool has_ended = desk.viewer && waitpid(desk.viewer, NULL, WNOHANG) != 0;
    if (has_ended || naps == MOST_NAPS) {
        desk.viewer = has_ended ? 0 : desk.viewer;
        (void)read_file("log", desk.log, sizeof desk.log);
        fail_msg("%s did not come, after:\n%s", awaited, desk.log);
    }
    (void)nanosleep(&(struct timespec){0, NAP_NS}, NULL);
}

int desk_open(void **state) {
    if (program_enter_folder(state) != 0) {
        return -1;
    }
    char script[] = "exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 900x600x24 3>display 2>log";
    char name[32] = ":";
    write_text("display", "");
    desk.server = spawn(script);
    for (int naps = 0; !strchr(name, '\n'); naps++) {
        nap(naps, "a display");
        (void)read_file("display", name + 1, sizeof name - 1);
    }
    *strchr(name, '\n') = '\0';
    desk.display = XOpenDisplay(name);
    if (!desk.display || setenv("DISPLAY", name, 1) != 0 || unsetenv("WAYLAND_DISPLAY") != 0) {
        return -1;
    }
    desk.own = XCreateSimpleWindow(desk.display, DefaultRootWindow(desk.display), 0, 0, 1, 1, 0, 0, 0);
    return 0;
}

static void stop(pid_t *child) {
    if (*child) {
        (void)kill(*child, SIGTERM);
        (void)waitpid(*child, NULL, 0);
        *child = 0;
    }
}

int desk_close(void **state) {
    stop(&desk.viewer);
    XCloseDisplay(desk.display);
    desk.display = NULL;
    stop(&desk.server);
    return program_leave_folder(state);
}

const char *desk_await(const char *words) {
    for (int naps = 0;; naps++) {
        (void)read_file("log", desk.log, sizeof desk.log);
        char *found = strstr(desk.log + desk.heard, words);
        char *end = found ? strchr(found, '\n') : NULL;
        if (end) {
            desk.heard = (size_t)(end - desk.log);
            *end = '\0';
            return found;
        }
        nap(naps, words);
    }
}

void desk_start(const char *line) {
    char script[LINE_BYTES];
    stop(&desk.viewer);
    (void)snprintf(script, sizeof script, "exec '" PROGRAM "' view %s 2>log", line);
    write_text("log", "");
    desk.heard = 0;
    desk.viewer = spawn(script);
    (void)desk_await("Drawing with");
    desk_do("windowmove %%1 0 0 windowfocus %%1 mousemove 200 200 getwindowfocus -f >window");
    (void)read_file("window", script, sizeof script);
    desk.shown = strtoul(script, NULL, 10);
}

void desk_quit(void) {
    int code = -1;
    char script[] = "xdotool keydown ctrl key q keyup ctrl";
    (void)waitpid(spawn(script), NULL, 0);
    (void)waitpid(desk.viewer, &code, 0);
    desk.viewer = 0;
    (void)read_file("log", desk.log, sizeof desk.log);
    if (code != 0 || strstr(desk.log, "validation") || strstr(desk.log, "debug output")) {
        fail_msg("the viewer ended with %d, after:\n%s", code, desk.log);
    }
}

// Keys and buttons must seem to be the user's own, and so are not sent to a window by name.
void desk_do(const char *format, ...) {
    char script[LINE_BYTES];
    const int length =
        snprintf(script, sizeof script, "xdotool %s", strstr(format, "%%1") ? "search --classname welkin " : "");
    va_list values;
    va_start(values, format);
    (void)vsnprintf(script + length, sizeof script - (size_t)length, format, values);
    va_end(values);
    int code = -1;
    (void)waitpid(spawn(script), &code, 0);
    assert_int_equal(code, 0);
}

static void tell(const char *message, long second, long third) {
    XEvent sent = {
        .xclient = {ClientMessage, .window = desk.shown, atom(message), 32, .data.l = {(long)desk.own, second, third}}};
    XSendEvent(desk.display, desk.shown, False, 0, &sent);
}

// The source's side of the XDND protocol.
void desk_drop(const char *name) {
    char folder[LINE_BYTES / 2];
    assert_non_null(getcwd(folder, sizeof folder));
    (void)snprintf(desk.offered, sizeof desk.offered, "file://%s/%s\r\n", folder, name);
    XSetSelectionOwner(desk.display, atom("XdndSelection"), desk.own, CurrentTime);
    tell("XdndEnter", (long)DRAG_VERSION << 24, (long)atom("text/uri-list"));
    tell("XdndPosition", 0, 200L << 16 | 400);
    tell("XdndDrop", 0, CurrentTime);
    XSync(desk.display, False);
}

void desk_paste(const char *text) {
    (void)snprintf(desk.offered, sizeof desk.offered, "%s", text);
    XSetSelectionOwner(desk.display, atom("CLIPBOARD"), desk.own, CurrentTime);
    XSync(desk.display, False);
    desk_do("key ctrl+v");
}

static shade shade_at(int x, int y) {
    XImage *patch =
        XGetImage(desk.display, DefaultRootWindow(desk.display), x, y, PATCH_PX, PATCH_PX, AllPlanes, ZPixmap);
    const double share = 1.0 / (PATCH_PX * PATCH_PX);
    shade mean = {0};
    for (int i = 0; i < PATCH_PX * PATCH_PX; i++) {
        const unsigned long pixel = XGetPixel(patch, i % PATCH_PX, i / PATCH_PX);
        mean.red += share * (double)(pixel >> 16 & 255);
        mean.green += share * (double)(pixel >> 8 & 255);
        mean.blue += share * (double)(pixel & 255);
    }
    XDestroyImage(patch);
    return mean;
}

shade desk_await_shade(int x, int y, shade_test *passes) {
    for (int naps = 0;; naps++) {
        const shade seen = shade_at(x, y);
        char awaited[128];
        if (passes(seen)) {
            return seen;
        }
        (void)snprintf(awaited, sizeof awaited, "another shade than %.0f, %.0f, %.0f at %d, %d", seen.red, seen.green,
                       seen.blue, x, y);
        nap(naps, awaited);
    }
}
