#include <welkin/base.h>

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64
};

// Aligns by hand, since C's aligned_alloc is missing on Windows. The byte before the block holds its offset.
static void *allocate_from_libc(size_t bytes) {
    unsigned char *raw = calloc(1, bytes + ALIGNMENT);
    if (!raw) {
        return NULL;
    }
    const size_t offset = ALIGNMENT - (uintptr_t)raw % ALIGNMENT;
    raw[offset - 1] = (unsigned char)offset;
    return raw + offset;
}

void *wlk_allocate(const wlk_allocator *allocator, size_t count, size_t item_bytes) {
    if (allocator && allocator->allocate && !allocator->release) {
        wlk_fail(WLK_INVALID, "the allocator has `allocate` and no `release`: give both, or neither");
        return NULL;
    }
    void *memory = NULL;
    if (item_bytes == 0 || count <= (SIZE_MAX / 2) / item_bytes) {
        const size_t bytes = count * item_bytes > 0 ? count * item_bytes : 1;
        if (allocator && allocator->allocate) {
            memory = allocator->allocate(allocator->user, bytes, ALIGNMENT);
            if (memory) {
                memset(memory, 0, bytes);
            }
        } else {
            memory = allocate_from_libc(bytes);
        }
    }
    if (!memory) {
        wlk_fail(WLK_OUT_OF_MEMORY, "out of memory, asking for %.0f bytes", (double)count * (double)item_bytes);
    }
    return memory;
}

void wlk_release(const wlk_allocator *allocator, void *memory) {
    if (!memory) {
        return;
    }
    if (allocator && allocator->allocate) {
        allocator->release(allocator->user, memory);
    } else {
        unsigned char *block = memory;
        free(block - block[-1]);
    }
}
