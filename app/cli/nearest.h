// Finds the right name that is nearest to a misspelt one.
#ifndef APP_NEAREST_H
#define APP_NEAREST_H

#include <welkin/text.h>

typedef struct nearest {
    const char *given;
    const char *best; // of the names offered so far
    uint32_t distance;
} nearest;

static inline nearest nearest_to(const char *given) {
    return (nearest){given, "", UINT32_MAX};
}

static inline void nearest_offer(nearest *search, const char *name) {
    uint32_t distance = wlk_name_distance(search->given, name);
    if (distance < search->distance) {
        *search = (nearest){search->given, name, distance};
    }
}

#endif
