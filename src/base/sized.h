// The checks at the edge of a public call: null pointers, and structs that start with their size.
//
// A caller built against another release may have a shorter or a longer struct. Only the part that both know is copied.
#ifndef WLK_BASE_SIZED_H
#define WLK_BASE_SIZED_H

#include <string.h>
#include <welkin/base.h>

// Fails for a null argument, named as in the header: `if (!world) { return wlk_fail_null("world"); }`.
static inline wlk_status wlk_fail_null(const char *argument) {
    wlk_fail(WLK_INVALID, "the argument `%s` is null", argument);
    return WLK_INVALID;
}

enum {
    WLK_LARGEST_STRUCT_BYTES = 4096 // a size beyond it was never set
};

static inline wlk_status wlk_sized_check(const void *theirs, size_t our_bytes, const char *type, size_t *common_bytes) {
    if (!theirs) {
        wlk_fail(WLK_INVALID, "the pointer to a %s is null", type);
        return WLK_INVALID;
    }
    uint32_t size = 0;
    memcpy(&size, theirs, sizeof size);
    if (size <= sizeof size || size % sizeof size != 0 || size > WLK_LARGEST_STRUCT_BYTES) {
        wlk_fail(WLK_INVALID, "%s.size is %u: set it to sizeof(%s)", type, (unsigned)size, type);
        return WLK_INVALID;
    }
    *common_bytes = size < our_bytes ? size : our_bytes;
    return WLK_OK;
}

static inline wlk_status wlk_sized_read(void *ours, const void *theirs, size_t our_bytes, const char *type) {
    size_t common_bytes = 0;
    const wlk_status status = wlk_sized_check(theirs, our_bytes, type, &common_bytes);
    if (status == WLK_OK) {
        const uint32_t size = (uint32_t)our_bytes;
        memset(ours, 0, our_bytes);
        memcpy(ours, theirs, common_bytes);
        memcpy(ours, &size, sizeof size);
    }
    return status;
}

// No release's struct ends within a member, and half of a pointer leads anywhere.
static inline wlk_status wlk_sized_read_whole(void *ours, const void *theirs, size_t our_bytes, size_t alignment,
                                              const char *type) {
    size_t common_bytes = 0;
    if (wlk_sized_check(theirs, our_bytes, type, &common_bytes) == WLK_OK && common_bytes % alignment != 0) {
        wlk_fail(WLK_INVALID, "%s.size is %u: set it to sizeof(%s)", type, (unsigned)common_bytes, type);
        return WLK_INVALID;
    }
    return wlk_sized_read(ours, theirs, our_bytes, type);
}

static inline wlk_status wlk_sized_write(void *theirs, const void *ours, size_t our_bytes, const char *type) {
    size_t common_bytes = 0;
    const wlk_status status = wlk_sized_check(theirs, our_bytes, type, &common_bytes);
    if (status == WLK_OK) {
        const size_t skip = sizeof(uint32_t);
        memcpy((char *)theirs + skip, (const char *)ours + skip, common_bytes - skip);
    }
    return status;
}

// Copies the caller's struct into ours, with zero in the fields that it lacks. Both are pointers to `type`.
#define WLK_READ_SIZED(type, ours, theirs)                                                                             \
    wlk_sized_read_whole((type *){ours}, (const type *){theirs}, sizeof(type), _Alignof(type), #type)

// Copies our struct into the caller's, whose size stays.
#define WLK_WRITE_SIZED(type, theirs, ours) wlk_sized_write((type *){theirs}, (const type *){ours}, sizeof(type), #type)

#endif
