// The built-in job system: threads that sleep between jobs.
#ifndef WLK_BASE_POOL_H
#define WLK_BASE_POOL_H

#include <welkin/base.h>

enum {
    WLK_MOST_THREADS = 256
};

typedef struct wlk_pool wlk_pool;

// `threads` counts the caller's. The pool has fewer if the system refuses some, and is null if memory is short.
wlk_pool *wlk_pool_create(const wlk_allocator *allocator, uint32_t threads);
void wlk_pool_destroy(const wlk_allocator *allocator, wlk_pool *pool);

// As wlk_jobs.parallel_for. One job at a time: a task may not start another.
void wlk_pool_run(wlk_pool *pool, wlk_task *task, void *context, uint32_t count);

#endif
