// A Vulkan driver that draws nothing. It keeps track of its objects, complains of their misuse, and fails on request.
#ifndef TESTS_GPU_STAND_IN_H
#define TESTS_GPU_STAND_IN_H

#include <welkin/vulkan.h>

typedef struct stand_in_state {
    uint64_t frame, completed; // that is being recorded, and the latest that the GPU has done with
    int objects, blocks;       // that are alive: the driver's, and the allocator's
    int pipelines;             // ever compiled
    uint64_t commands;         // recorded
    uint64_t most_groups;      // of one dispatch
    uint64_t most_vertices;    // of one draw
    size_t largest_block;      // of the allocator's, or mapped
    // While it is armed, each allocation and each call that can fail is a chance, and that of this number fails.
    bool is_armed;
    int chances, failing;
    VkResult failure;   // a lost device stays lost
    const char *failed; // the call that did
    bool is_lost;
    char complaint[200]; // the first
} stand_in_state;

extern stand_in_state stand_in;

// Both are for one thread.
extern const wlk_allocator STAND_IN_ALLOCATOR;
wlk_vulkan_desc stand_in_desc(void);

// A host's image, which is never destroyed and is not counted.
wlk_image stand_in_image(wlk_format format, uint32_t width, uint32_t height);

// Complains unless the object is alive.
void stand_in_use(uint64_t handle);

// The names of the images and buffers that are alive, and that a command may have put something in.
size_t stand_in_filled(const char **names, size_t room);

#endif
