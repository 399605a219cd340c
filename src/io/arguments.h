// The checks that public calls make on their arguments.
#ifndef IO_ARGUMENTS_H
#define IO_ARGUMENTS_H

#include <welkin/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Whether a struct that starts with its size is there, and is large enough. Once a struct has grown, its calls must
// take the shorter one of an earlier release too, as those of the core do.
#define IS_SIZED(pointer) ((pointer) != NULL && (pointer)->size >= sizeof *(pointer))

// Returns a failure to the caller. For functions that hold nothing to release.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const wlk_status tried = (call);                                                                               \
        if (tried != WLK_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

static inline wlk_status fail_arguments(const char *function) {
    wlk_fail(WLK_INVALID, "%s: an argument is null, or a struct's size is not set to its sizeof", function);
    return WLK_INVALID;
}

// Puts a file's path before the message of a failure. Readers leave this to the public call.
static inline wlk_status name_file(wlk_status status, const char *path) {
    if (status != WLK_OK) {
        wlk_fail(status, "%s: %s", path, wlk_error_message());
    }
    return status;
}

static inline wlk_allocator allocator_or_default(const wlk_allocator *allocator) {
    return allocator ? *allocator : (wlk_allocator){0};
}

#endif
