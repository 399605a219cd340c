// One description of some state serves to write it, to read it and to hash it. Bytes are little-endian.
//
// The first failure stays in `status`, and every later call then does nothing. Only reading changes a value, and it
// never leaves one outside the limits given, so that a save from a stranger is harmless.
#ifndef WLK_BASE_ARCHIVE_H
#define WLK_BASE_ARCHIVE_H

#include <welkin/base.h>

typedef enum wlk_archive_mode {
    WLK_ARCHIVE_WRITE,
    WLK_ARCHIVE_READ,
    WLK_ARCHIVE_HASH,
} wlk_archive_mode;

typedef struct wlk_archive {
    wlk_archive_mode mode;
    uint32_t version; // of the chunk, for migrations
    uint8_t *out;     // null to count the bytes only
    const uint8_t *in;
    size_t at, end; // `end` bounds `in`, or `out`
    uint64_t hash;
    bool is_brief; // a hash that must be quick, and never pending: a digest of some seconds ago stands for a large grid
    wlk_status status;
} wlk_archive;

static inline bool wlk_reading(const wlk_archive *archive) {
    return archive->mode == WLK_ARCHIVE_READ;
}

// Whole numbers take as few bytes as they need.
void wlk_archive_u32(wlk_archive *archive, uint32_t *value, uint32_t most);
void wlk_archive_u64(wlk_archive *archive, uint64_t *value);
void wlk_archive_i64(wlk_archive *archive, int64_t *value, int64_t least, int64_t most);
void wlk_archive_bool(wlk_archive *archive, bool *value);

// These refuse NaN...
void wlk_archive_float(wlk_archive *archive, float *value, float least, float most);
void wlk_archive_double(wlk_archive *archive, double *value, double least, double most);

// ...and these take any value, which the caller checks. Every NaN is written as the same one.
void wlk_archive_floats(wlk_archive *archive, float *values, size_t count);
void wlk_archive_doubles(wlk_archive *archive, double *values, size_t count);

// `capacity` counts the terminator.
void wlk_archive_text(wlk_archive *archive, char *text, size_t capacity);
void wlk_archive_bytes(wlk_archive *archive, void *bytes, size_t count);

// For what is read: whether so many items, of at least so many bytes each, can follow. Ask before allocating.
bool wlk_archive_holds(wlk_archive *archive, size_t count, size_t item_bytes);

// Keeps `status` if it is the first failure. Returns whether all is still well.
bool wlk_archive_keep(wlk_archive *archive, wlk_status status);

#endif
