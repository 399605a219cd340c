// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are POSIX's
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool copy_path(const char *path, char copy[PATH_BYTES]) {
    if (snprintf(copy, PATH_BYTES, "%s", path) >= PATH_BYTES) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static const char SEPARATORS[] = "/\\:";

typedef struct wide_text {
    wchar_t units[PATH_BYTES];
} wide_text;

// A text that does not fit comes out empty, and so names no file.
static const wchar_t *widen(const char *text, wide_text *wide) {
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->units, PATH_BYTES)) {
        wide->units[0] = 0;
    }
    return wide->units;
}

FILE *wlk_io_fopen(const char *path, const char *mode) {
    wide_text wide_path, wide_mode;
    return _wfopen(widen(path, &wide_path), widen(mode, &wide_mode));
}

int64_t wlk_io_seek(FILE *file, int64_t offset, int whence) {
    return _fseeki64(file, offset, whence) == 0 ? _ftelli64(file) : -1;
}

path_kind wlk_io_path_kind(const char *path) {
    wide_text wide;
    const DWORD attributes = GetFileAttributesW(widen(path, &wide));
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return PATH_ABSENT;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

bool wlk_io_resolve(const char *path, char resolved[PATH_BYTES]) {
    return copy_path(path, resolved);
}

bool wlk_io_make_absolute(const char *path, char absolute[PATH_BYTES]) {
    wide_text wide, whole;
    const DWORD length = GetFullPathNameW(widen(path, &wide), PATH_BYTES, whole.units, NULL);
    return length > 0 && length < PATH_BYTES &&
           WideCharToMultiByte(CP_UTF8, 0, whole.units, -1, absolute, PATH_BYTES, NULL, NULL) > 0;
}

bool wlk_io_sync(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool wlk_io_replace(const char *from, const char *to) {
    wide_text wide_from, wide_to;
    errno = EACCES;
    return MoveFileExW(widen(from, &wide_from), widen(to, &wide_to), MOVEFILE_REPLACE_EXISTING);
}

void wlk_io_remove(const char *path) {
    wide_text wide;
    (void)_wremove(widen(path, &wide));
}

bool wlk_io_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

#else
#include <sys/stat.h>
#include <unistd.h>

static const char SEPARATORS[] = "/";

FILE *wlk_io_fopen(const char *path, const char *mode) {
    return fopen(path, mode);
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
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

bool wlk_io_resolve(const char *path, char resolved[PATH_BYTES]) {
    return realpath(path, resolved) || copy_path(path, resolved);
}

// Links are followed in its folder, where that exists, but not in its name.
bool wlk_io_make_absolute(const char *path, char absolute[PATH_BYTES]) {
    const char *name = wlk_io_file_name(path);
    char given[PATH_BYTES];
    char folder[PATH_BYTES];
    (void)snprintf(given, sizeof given, "%.*s.", (int)(name - path), path);
    if (!realpath(given, folder)) {
        if (wlk_io_is_absolute(path)) {
            return copy_path(path, absolute);
        }
        name = path;
        if (!getcwd(folder, sizeof folder)) {
            return false;
        }
    }
    return snprintf(absolute, PATH_BYTES, "%s%s%s", folder, folder[1] ? "/" : "", name) < PATH_BYTES;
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
