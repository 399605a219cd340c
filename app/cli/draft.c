#include "cli/draft.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MOST_DRAFTS 10000

bool draft_suits(const char *path) {
    struct stat found;
    return stat(path, &found) != 0 || S_ISREG(found.st_mode);
}

// A link is followed, and stays a link.
static wlk_status find_target(draft *self, const char *path) {
    if (!draft_suits(path)) {
        return wlk_fail(WLK_IO_ERROR, "is not a plain file; name one to write");
    }
    char *resolved = realpath(path, NULL);
    const int length = snprintf(self->target, sizeof self->target, "%s", resolved ? resolved : path);
    const bool is_too_long = length >= PATTERN_PATH_BYTES || (!resolved && errno == ENAMETOOLONG);
    free(resolved);
    return is_too_long ? wlk_fail(WLK_TOO_LARGE, "the name is too long") : WLK_OK;
}

static wlk_status create_beside_target(draft *self, const char *extension) {
    const char *slash = strrchr(self->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - self->target) : 0;
    errno = EEXIST;
    for (int i = 0; i < MOST_DRAFTS && errno == EEXIST; i++) {
        if (snprintf(self->path, sizeof self->path, "%.*swelkin-%d.part%s", folder_length, self->target, i,
                     extension) >= PATTERN_PATH_BYTES) {
            return wlk_fail(WLK_TOO_LARGE, "the name is too long");
        }
        FILE *file = fopen(self->path, "wbx");
        if (file) {
            (void)fclose(file);
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_IO_ERROR, "cannot be written: %s",
                    errno == ENOENT ? "its folder does not exist; create the folder first" : strerror(errno));
}

wlk_status draft_create(draft *self, const char *target, const char *extension) {
    wlk_status status = find_target(self, target);
    status = status ? status : create_beside_target(self, extension);
    return status ? wlk_fail(status, "%s: %s", target, wlk_error_message()) : WLK_OK;
}

wlk_status draft_commit(const draft *self) {
    if (rename(self->path, self->target) != 0) {
        return wlk_fail(WLK_IO_ERROR, "%s: cannot be replaced: %s; the new one is %s", self->target, strerror(errno),
                        self->path);
    }
    return WLK_OK;
}
