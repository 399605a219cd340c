// The stand-in driver's objects, and its chances to fail.
#ifndef TESTS_GPU_STAND_IN_OBJECTS_H
#define TESTS_GPU_STAND_IN_OBJECTS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/vulkan/functions.h"
#include "stand_in.h"

enum {
    MOST_OBJECTS = 1 << 17,
    MOST_BINDINGS = 40,
};

// What a driver may leave in the result of a call that fails.
#define RUBBISH 0xdeadbeefdeadbeefU

typedef struct binding {
    uint64_t handle, offset, bytes;
    VkDescriptorType type;
} binding;

typedef struct object {
    uint64_t handle;  // its place here, and above that a serial number; 0 once it is destroyed
    uint64_t needs;   // a view's image, or the memory of an image or a buffer
    uint64_t sibling; // the first of a pool's sets, or a set's next; the next free place
    uint64_t used;    // the latest frame
    uint64_t bytes;
    const char *kind, *name;
    unsigned char *mapped;
    bool is_filled;
    uint32_t binding_count;
    binding *bindings; // of a set
} object;

static object objects[MOST_OBJECTS];
static uint64_t serial, places = 1, free_place;
static const char *label; // of the command that is being recorded

static void complain(const char *subject, const char *fault) {
    if (!stand_in.complaint[0]) {
        (void)snprintf(stand_in.complaint, sizeof stand_in.complaint, "%s %s", subject, fault);
    }
}

static VkResult chance(const char *call) {
    const bool is_driver = strcmp(call, "allocate") != 0;
    if (stand_in.is_armed && ++stand_in.chances == stand_in.failing) {
        stand_in.failed = call;
        stand_in.is_lost = is_driver && stand_in.failure == VK_ERROR_DEVICE_LOST;
        return stand_in.failure;
    }
    return is_driver && stand_in.is_lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
}

// After a complaint, it is one that stands for nothing.
static object *find(uint64_t handle) {
    object *found = &objects[handle % MOST_OBJECTS];
    if (handle == 0 || found->handle != handle) {
        complain("an object", handle == RUBBISH ? "was never made" : "is null or has been destroyed");
        objects[0] = (object){.kind = "nothing"};
        return &objects[0];
    }
    return found;
}

static object *add_object(const char *kind) {
    const uint64_t place = free_place ? free_place : places++;
    if (place == MOST_OBJECTS) {
        abort();
    }
    free_place = free_place ? objects[place].sibling : 0;
    objects[place] = (object){++serial * MOST_OBJECTS + place, .kind = kind};
    stand_in.objects++;
    return &objects[place];
}

static VkResult make(const char *kind, void *handle, uint64_t needs, uint64_t bytes) {
    const VkResult result = chance(kind);
    uint64_t made = strstr(kind, "Pipelines") ? 0 : RUBBISH;
    if (result == VK_SUCCESS) {
        object *fresh = add_object(kind);
        fresh->needs = needs;
        fresh->bytes = bytes;
        made = fresh->handle;
    }
    memcpy(handle, &made, sizeof made);
    return result;
}

static void destroy(uint64_t handle) {
    object *doomed = handle ? find(handle) : &objects[0];
    if (doomed == &objects[0]) {
        return;
    }
    if (doomed->used > stand_in.completed) {
        complain(doomed->name ? doomed->name : doomed->kind, "is destroyed while its frame is in flight");
    }
    free(doomed->mapped);
    free(doomed->bindings);
    *doomed = (object){.sibling = free_place};
    free_place = handle % MOST_OBJECTS;
    stand_in.objects--;
}

// Returns the image or the buffer behind a handle, or else its own object.
static object *use(uint64_t handle) {
    object *named = find(handle);
    for (object *part = named; part; part = part->needs ? find(part->needs) : NULL) {
        part->used = stand_in.frame;
        named = part->name ? part : named;
    }
    return named;
}

#endif
