// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are the C libraries'
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "io/system_output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

enum {
    ABANDONED_S = 60
};

bool wlk_io_resolve(const char *path, char resolved[PATH_BYTES]) {
    return wlk_io_path_beside("", path, resolved);
}

bool wlk_io_is_read_only(const char *path) {
    wide_text wide;
    struct _stat64 status;
    return _wstat64(wlk_io_widen(path, &wide), &status) == 0 && !(status.st_mode & _S_IWRITE);
}

// An open file cannot be removed. Its age covers the moment between closing and renaming.
FILE *wlk_io_create_temporary(const char *path, const char *target, int *claim) {
    (void)target;
    *claim = -1;
    wide_text wide;
    struct _stat64 status;
    if (_wstat64(wlk_io_widen(path, &wide), &status) == 0 &&
        (time(NULL) - status.st_mtime < ABANDONED_S || _wremove(wide.units) != 0)) {
        errno = EEXIST;
        return NULL;
    }
    const int made =
        _wopen(wide.units, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    FILE *file = made < 0 ? NULL : _fdopen(made, "wb");
    if (made >= 0 && !file) {
        (void)_close(made);
        (void)_wremove(wide.units);
    }
    return file;
}

void wlk_io_end_claim(int claim) {
    (void)claim;
}

FILE *wlk_io_open_device(const char *path) {
    wide_text wide;
    return _wfopen(wlk_io_widen(path, &wide), L"wb");
}

bool wlk_io_sync(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool wlk_io_replace(const char *from, const char *to) {
    wide_text wide_from, wide_to;
    errno = EACCES;
    return MoveFileExW(wlk_io_widen(from, &wide_from), wlk_io_widen(to, &wide_to), MOVEFILE_REPLACE_EXISTING);
}

void wlk_io_remove(const char *path) {
    wide_text wide;
    (void)_wremove(wlk_io_widen(path, &wide));
}

#else
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    PERMISSIONS = 0777,
    NEW_PERMISSIONS = 0666, // less the process's mask
    WRITE_PERMISSIONS = 0222,
};

bool wlk_io_resolve(const char *path, char resolved[PATH_BYTES]) {
    bool fits = wlk_io_path_beside("", path, resolved);
    for (int links = 0; fits && links < MOST_LINKS; links++) {
        char link[PATH_BYTES];
        char onward[PATH_BYTES];
        const ssize_t length = readlink(resolved, onward, sizeof onward - 1);
        if (length < 0) {
            return true;
        }
        onward[length] = '\0';
        memcpy(link, resolved, sizeof link);
        fits = wlk_io_path_beside(link, onward, resolved);
    }
    errno = fits ? ELOOP : ENAMETOOLONG;
    return false;
}

bool wlk_io_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & WRITE_PERMISSIONS) || (access(path, W_OK) != 0 && errno == EACCES));
}

static bool is_named(int descriptor, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

// A writer holds a lock on its file, which the system lifts when the writer dies.
static void remove_if_abandoned(const char *path) {
    const int old = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (old < 0) {
        return;
    }
    if (flock(old, LOCK_EX | LOCK_NB) == 0 && is_named(old, path)) {
        (void)unlink(path);
    }
    (void)close(old);
}

// Takes the descriptor, even after a failure.
static FILE *stream_on(int descriptor) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (descriptor >= 0 && !file) {
        (void)close(descriptor);
    }
    return file;
}

FILE *wlk_io_create_temporary(const char *path, const char *target, int *claim) {
    struct stat old;
    const bool replaces = stat(target, &old) == 0;
    const mode_t permissions = replaces ? old.st_mode & PERMISSIONS : NEW_PERMISSIONS;
    remove_if_abandoned(path);
    *claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
    if (*claim < 0) {
        return NULL;
    }
    // Until it is locked, another writer may take it for abandoned. Where there are no locks, none does.
    if ((flock(*claim, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !is_named(*claim, path)) {
        (void)close(*claim);
        errno = EEXIST;
        return NULL;
    }
    if (replaces) {
        (void)fchmod(*claim, permissions);
    }
    FILE *file = stream_on(fcntl(*claim, F_DUPFD_CLOEXEC, 0)); // the lock must outlast the stream
    if (!file) {
        (void)unlink(path);
        (void)close(*claim);
    }
    return file;
}

void wlk_io_end_claim(int claim) {
    (void)close(claim);
}

FILE *wlk_io_open_device(const char *path) {
    const int flags = O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const int pause_ms = 10;
    int device = open(path, flags);
    for (int waited_ms = 0; device < 0 && errno == ENXIO && waited_ms < PIPE_START_MS; waited_ms += pause_ms) {
        (void)nanosleep(&(struct timespec){.tv_nsec = pause_ms * 1000000L}, NULL);
        device = open(path, flags);
    }
    if (device >= 0) {
        (void)fcntl(device, F_SETFL, fcntl(device, F_GETFL) & ~O_NONBLOCK);
    }
    return stream_on(device);
}

bool wlk_io_sync(FILE *file) {
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL); // some file systems have no such call
}

bool wlk_io_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void wlk_io_remove(const char *path) {
    (void)remove(path);
}
#endif

#ifdef __linux__ // which sends both to the thread that wrote
static const int SIGNALS[] = {SIGPIPE, SIGXFSZ};

// A signal that the host has blocked itself is left to the host.
unsigned wlk_io_hold_signals(void) {
    unsigned held = 0;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        sigset_t one;
        sigset_t before;
        (void)sigemptyset(&one);
        (void)sigaddset(&one, SIGNALS[i]);
        if (pthread_sigmask(SIG_BLOCK, &one, &before) == 0 && !sigismember(&before, SIGNALS[i])) {
            held |= 1U << i;
        }
    }
    return held;
}

void wlk_io_drop_signals(unsigned held) {
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        if (held >> i & 1U) {
            sigset_t one;
            (void)sigemptyset(&one);
            (void)sigaddset(&one, SIGNALS[i]);
            (void)sigtimedwait(&one, NULL, &(struct timespec){0});
            (void)pthread_sigmask(SIG_UNBLOCK, &one, NULL);
        }
    }
}
#else
unsigned wlk_io_hold_signals(void) {
    return 0;
}

void wlk_io_drop_signals(unsigned held) {
    (void)held;
}
#endif
