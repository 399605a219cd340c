// Memory that has never been written. The system takes about half a millisecond to map a megabyte of it, which a job
// that fills whole fields in one tick cannot afford. So its owner touches a little in each frame until then.
#ifndef WLK_BASE_COLD_H
#define WLK_BASE_COLD_H

#include <stddef.h>

typedef struct wlk_cold {
    float *words;
    size_t count;
} wlk_cold;

// Takes the spans in their order, and changes no word. For a `refresh` hook.
static inline void wlk_warm_a_little(wlk_cold *spans, size_t span_count) {
    const size_t page_words = 4096 / sizeof(float);
    int pages = 32;
    for (wlk_cold *cold = spans; cold < spans + span_count; cold++) {
        for (; pages > 0 && cold->count > 0; pages--) {
            volatile unsigned char *last = (volatile unsigned char *)(cold->words + cold->count - 1);
            const unsigned char kept = *last;
            *last = kept;
            cold->count -= cold->count < page_words ? cold->count : page_words;
        }
    }
}

#endif
