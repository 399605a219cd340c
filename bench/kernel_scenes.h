// Worlds that keep each family of kernels busy, for bench_kernels.
#ifndef WLK_BENCH_KERNEL_SCENES_H
#define WLK_BENCH_KERNEL_SCENES_H

#include <welkin/world.h>

typedef struct kernel_scene {
    const char *name;
    bool fits_in_cache; // its grid has under 6 MB
    void (*prepare)(wlk_world *world);
    void (*play)(wlk_world *world); // does much the same work each time
} kernel_scene;

// Ends with one that has no name.
extern const kernel_scene KERNEL_SCENES[];

// Of a row kernel in these scenes; 0 for one that is not timed.
double cells_in_rows(const char *kernel, uint32_t rows);

#endif
