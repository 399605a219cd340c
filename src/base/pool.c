#include "base/pool.h"

#include "base/thread.h"

enum {
    SHARES_PER_THREAD = 4 // evens out items of unequal cost
};

typedef struct job {
    wlk_task *task;
    void *context;
    uint32_t count;
    uint32_t share; // items taken at a time
    uint32_t taken;
    uint32_t done;
} job;

struct wlk_pool {
    wlk_monitor monitor; // guards `job` and `closing`
    job job;
    bool closing;
    uint32_t worker_count;
    wlk_thread workers[WLK_MOST_THREADS - 1];
};

// Takes shares of the job until none is left. Called, and returns, inside the monitor.
static void help_with_job(wlk_pool *pool) {
    job *shared = &pool->job;
    while (shared->taken < shared->count) {
        const job mine = *shared;
        const uint32_t left = mine.count - mine.taken;
        const uint32_t items = left < mine.share ? left : mine.share;
        shared->taken += items;

        wlk_monitor_leave(&pool->monitor);
        mine.task(mine.context, mine.taken, mine.taken + items);
        wlk_monitor_enter(&pool->monitor);

        shared->done += items;
        if (shared->done == shared->count) {
            wlk_monitor_wake_all(&pool->monitor);
        }
    }
}

static wlk_thread_result WLK_THREAD_CALL work(void *argument) {
    wlk_pool *pool = argument;
    wlk_monitor_enter(&pool->monitor);
    for (help_with_job(pool); !pool->closing; help_with_job(pool)) {
        wlk_monitor_wait(&pool->monitor);
    }
    wlk_monitor_leave(&pool->monitor);
    return 0;
}

wlk_pool *wlk_pool_create(const wlk_allocator *allocator, uint32_t threads) {
    wlk_pool *pool = wlk_allocate(allocator, 1, sizeof *pool);
    if (!pool || !wlk_monitor_init(&pool->monitor)) {
        wlk_release(allocator, pool);
        return NULL;
    }
    const uint32_t wanted = threads < WLK_MOST_THREADS ? threads : WLK_MOST_THREADS;
    while (pool->worker_count + 1 < wanted && wlk_thread_start(&pool->workers[pool->worker_count], work, pool)) {
        pool->worker_count++;
    }
    return pool;
}

void wlk_pool_destroy(const wlk_allocator *allocator, wlk_pool *pool) {
    if (!pool) {
        return;
    }
    wlk_monitor_enter(&pool->monitor);
    pool->closing = true;
    wlk_monitor_wake_all(&pool->monitor);
    wlk_monitor_leave(&pool->monitor);
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        wlk_thread_join(pool->workers[i]);
    }
    wlk_monitor_finish(&pool->monitor);
    wlk_release(allocator, pool);
}

void wlk_pool_run(wlk_pool *pool, wlk_task *task, void *context, uint32_t count) {
    const uint32_t share = count / ((pool->worker_count + 1) * SHARES_PER_THREAD);
    wlk_monitor_enter(&pool->monitor);
    pool->job = (job){.task = task, .context = context, .count = count, .share = share > 0 ? share : 1};
    wlk_monitor_wake_all(&pool->monitor);
    help_with_job(pool);
    while (pool->job.done < count) {
        wlk_monitor_wait(&pool->monitor);
    }
    wlk_monitor_leave(&pool->monitor);
}
