// Reads a caller's struct that holds pointers. No release's size ends within one, and half of one leads anywhere.
#ifndef WLK_RENDER_WHOLE_POINTERS_H
#define WLK_RENDER_WHOLE_POINTERS_H

#include "base/sized.h"

static inline wlk_status wlk_check_whole_pointers(wlk_status of_reading, const void *theirs, const char *type) {
    const uint32_t size = of_reading == WLK_OK ? *(const uint32_t *)theirs : 0;
    return size % sizeof(void *) == 0
               ? of_reading
               : wlk_fail(WLK_INVALID, "%s.size is %u: set it to sizeof(%s)", type, (unsigned)size, type);
}

#define WLK_READ_WITH_POINTERS(type, ours, theirs)                                                                     \
    wlk_check_whole_pointers(WLK_READ_SIZED(type, ours, theirs), theirs, #type)

#endif
