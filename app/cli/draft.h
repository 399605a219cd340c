// A file that is written beside its target, and replaces that once it is whole.
#ifndef APP_DRAFT_H
#define APP_DRAFT_H

#include "cli/pattern.h"

typedef struct draft {
    char target[PATTERN_PATH_BYTES];
    char path[PATTERN_PATH_BYTES];
} draft;

// False for what must not be replaced, such as a pipe or a device.
bool draft_suits(const char *path);

// Makes an empty file at `path`, whose name ends in `extension`. Commit it, or remove it.
wlk_status draft_create(draft *self, const char *target, const char *extension);
wlk_status draft_commit(const draft *self);

#endif
