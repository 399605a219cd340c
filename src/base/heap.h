// A binary heap of keys, in its owner's memory, which gives up the least first.
#ifndef WLK_BASE_HEAP_H
#define WLK_BASE_HEAP_H

#include <stdint.h>

typedef struct key_heap {
    uint64_t *keys;
    uint32_t count;
} key_heap;

static inline void heap_sift_up(key_heap *heap, uint32_t slot, uint64_t key) {
    for (; slot > 0 && heap->keys[(slot - 1) / 2] > key; slot = (slot - 1) / 2) {
        heap->keys[slot] = heap->keys[(slot - 1) / 2];
    }
    heap->keys[slot] = key;
}

static inline void heap_add(key_heap *heap, uint64_t key) {
    heap_sift_up(heap, heap->count++, key);
}

// The gap sinks to a leaf with no branch to mispredict, and the last key rises from there.
static inline uint64_t heap_take(key_heap *heap) {
    const uint64_t least_key = heap->keys[0];
    const uint64_t last = heap->keys[--heap->count];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < heap->count; child = 2 * slot + 1) {
        child += heap->keys[child + 1] < heap->keys[child];
        heap->keys[slot] = heap->keys[child];
        slot = child;
    }
    heap_sift_up(heap, slot, last);
    return least_key;
}

#endif
