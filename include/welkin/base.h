// What every part of Welkin shares: statuses, messages, positions and the host's hooks.
//
// The frame is in metres, with x east, y up (height above sea level) and z south.
// A struct that starts with `size` may grow in a later release: set it to the struct's sizeof, whether the struct goes
// in or comes out.
#ifndef WELKIN_BASE_H
#define WELKIN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WLK_VERSION_MAJOR 0
#define WLK_VERSION_MINOR 1
#define WLK_VERSION_PATCH 0

// Windows imports functions through the import library, so only a DLL's own build needs a declaration.
#if defined(_WIN32) && defined(WLK_BUILDING_SHARED)
#define WLK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WLK_API __attribute__((visibility("default")))
#else
#define WLK_API
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define WLK_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define WLK_PRINTF(string, first)
#endif

#ifdef __cplusplus
extern "C" {
#endif

// After any status but WLK_OK nothing has changed, and wlk_error_message() names the cause.
typedef enum wlk_status {
    WLK_OK = 0,
    WLK_INVALID = 1,       // an argument or a value is wrong
    WLK_NOT_FOUND = 2,     // no setting, preset or file has that name
    WLK_OUT_OF_MEMORY = 3, // on the host or the GPU
    WLK_IO_ERROR = 4,      // the system could not read or write a file
    WLK_BAD_FORMAT = 5,    // a file or a report is damaged, or of another kind
    WLK_UNSUPPORTED = 6,   // valid, but beyond this build or this device
    WLK_TOO_LARGE = 7,     // past one of the stated limits
    WLK_DEVICE_ERROR = 8,  // the graphics driver failed
    WLK_PENDING = 9,       // the answer is still on the GPU: record frames without advancing, and ask again
} wlk_status;

// The library's version, such as "0.1.0".
WLK_API const char *wlk_version(void);

// One line of UTF-8 on this thread's latest failure, naming the value at fault. Valid until the thread's next failure.
WLK_API const char *wlk_error_message(void);

// Sets this thread's message and returns `status`: for readers and tools built on Welkin.
// An argument may be wlk_error_message() itself, to add context to it.
WLK_API wlk_status wlk_fail(wlk_status status, const char *format, ...) WLK_PRINTF(2, 3);

typedef struct wlk_point {
    double x, y, z;
} wlk_point;

// The host's memory. Leave both functions null for the C library's.
typedef struct wlk_allocator {
    // Returns memory aligned to `alignment`, a power of two of at most 64, or null.
    void *(*allocate)(void *user, size_t bytes, size_t alignment);
    void (*release)(void *user, void *memory);
    void *user;
} wlk_allocator;

// Zeroed memory for `count` items, aligned to 64 bytes; null, with a message, if there is none.
// `allocator` may be null.
WLK_API void *wlk_allocate(const wlk_allocator *allocator, size_t count, size_t item_bytes);

// Releases memory from wlk_allocate(). Null is ignored.
WLK_API void wlk_release(const wlk_allocator *allocator, void *memory);

// Does items `first` to `end` - 1 of a job.
typedef void wlk_task(void *context, uint32_t first, uint32_t end);

// The host's job system. Leave `parallel_for` null for Welkin's own pool.
typedef struct wlk_jobs {
    // Calls `task` on ranges that cover 0 to `count` - 1 once, on any threads, and returns when all have ended.
    // Results do not depend on how the range is cut.
    void (*parallel_for)(void *user, wlk_task *task, void *context, uint32_t count);
    void *user;
} wlk_jobs;

#ifdef __cplusplus
}
#endif
#endif
