// Every call that can fail returns a status, and leaves a message that names the cause. These examples just stop.
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <welkin/base.h>

static inline void check(wlk_status status) {
    if (status != WLK_OK) {
        (void)fprintf(stderr, "%s\n", wlk_error_message());
        exit(EXIT_FAILURE);
    }
}

#endif
