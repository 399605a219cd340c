// The built-in job system: threads that spin for a moment after a job, in case another follows, and then sleep.
#ifndef WLK_BASE_POOL_H
#define WLK_BASE_POOL_H

#include <welkin/base.h>

enum {
    WLK_MOST_THREADS = 256
};

typedef struct wlk_pool wlk_pool;

// `threads` counts the caller's, so is 1 or more. The pool has fewer if the system refuses some, and is null if memory
// is short.
wlk_pool *wlk_pool_create(const wlk_allocator *allocator, uint32_t threads);
void wlk_pool_destroy(const wlk_allocator *allocator, wlk_pool *pool);

// As wlk_jobs.parallel_for. One job at a time: a task may not start another.
void wlk_pool_run(wlk_pool *pool, wlk_task *task, void *context, uint32_t count);

#endif
