// Finding the name that a misspelt one was meant to be.
#ifndef WLK_BASE_NAMES_H
#define WLK_BASE_NAMES_H

#include <welkin/text.h>

// Start with `{.given = name}`, and offer each right name in turn.
typedef struct wlk_nearest {
    const char *given;
    char name[64]; // the nearest so far; empty before the first
    uint32_t distance;
} wlk_nearest;

void wlk_nearest_offer(wlk_nearest *nearest, const char *candidate);

#endif
