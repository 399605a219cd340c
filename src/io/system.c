// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are POSIX's
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static const char SEPARATORS[] = "/\\:";

const wchar_t *wlk_io_widen(const char *text, wide_text *wide) {
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->units, PATH_BYTES)) {
        wide->units[0] = 0;
    }
    return wide->units;
}

// Names such as CON show that they are devices only once they are open.
FILE *wlk_io_open_reading(const char *path) {
    wide_text wide;
    FILE *file = _wfopen(wlk_io_widen(path, &wide), L"rbN");
    if (file && GetFileType((HANDLE)_get_osfhandle(_fileno(file))) != FILE_TYPE_DISK) {
        (void)fclose(file);
        errno = ENODEV;
        return NULL;
    }
    return file;
}

bool wlk_io_await(FILE *file, int milliseconds) {
    (void)file;
    (void)milliseconds;
    return false;
}

int64_t wlk_io_seek(FILE *file, int64_t offset, int whence) {
    return _fseeki64(file, offset, whence) == 0 ? _ftelli64(file) : -1;
}

path_kind wlk_io_path_kind(const char *path) {
    wide_text wide;
    const DWORD attributes = GetFileAttributesW(wlk_io_widen(path, &wide));
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return PATH_ABSENT;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

bool wlk_io_make_absolute(const char *path, char absolute[PATH_BYTES]) {
    wide_text wide, whole;
    const DWORD length = GetFullPathNameW(wlk_io_widen(path, &wide), PATH_BYTES, whole.units, NULL);
    return length > 0 && length < PATH_BYTES &&
           WideCharToMultiByte(CP_UTF8, 0, whole.units, -1, absolute, PATH_BYTES, NULL, NULL) > 0;
}

bool wlk_io_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

#else
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static const char SEPARATORS[] = "/";

FILE *wlk_io_open_reading(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (descriptor >= 0 && !file) {
        (void)close(descriptor);
    }
    return file;
}

// A signal, such as a profiler's, uses up a slice and not the whole time.
bool wlk_io_await(FILE *file, int milliseconds) {
    struct pollfd watched = {.fd = fileno(file), .events = POLLIN};
    for (int waited = 0; waited < milliseconds; waited++) {
        if (poll(&watched, 1, 1) > 0) {
            return true;
        }
    }
    return false;
}

int64_t wlk_io_seek(FILE *file, int64_t offset, int whence) {
    return fseeko(file, (off_t)offset, whence) == 0 ? (int64_t)ftello(file) : -1;
}

path_kind wlk_io_path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return PATH_ABSENT;
    }
    if (S_ISDIR(status.st_mode)) {
        return PATH_FOLDER;
    }
    if (S_ISFIFO(status.st_mode)) {
        return PATH_PIPE;
    }
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

// Links are followed in its folder, where that exists, but not in its name.
bool wlk_io_make_absolute(const char *path, char absolute[PATH_BYTES]) {
    const char *name = wlk_io_file_name(path);
    char given[PATH_BYTES];
    char folder[PATH_BYTES];
    (void)snprintf(given, sizeof given, "%.*s.", (int)(name - path), path);
    if (!realpath(given, folder)) {
        if (wlk_io_is_absolute(path)) {
            return wlk_io_path_beside("", path, absolute);
        }
        name = path;
        if (!getcwd(folder, sizeof folder)) {
            return false;
        }
    }
    return snprintf(absolute, PATH_BYTES, "%s%s%s", folder, folder[1] ? "/" : "", name) < PATH_BYTES;
}

bool wlk_io_is_absolute(const char *path) {
    return path[0] == '/';
}
#endif

const char *wlk_io_file_name(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; c++) {
        if (strchr(SEPARATORS, *c)) {
            name = c + 1;
        }
    }
    return name;
}

bool wlk_io_path_beside(const char *beside, const char *path, char joined[PATH_BYTES]) {
    const int folder_length = wlk_io_is_absolute(path) ? 0 : (int)(wlk_io_file_name(beside) - beside);
    const int length = snprintf(joined, PATH_BYTES, "%.*s%s", folder_length, beside, path);
    return length >= 0 && length < PATH_BYTES;
}
