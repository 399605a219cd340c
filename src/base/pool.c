#include "base/pool.h"

#include "base/thread.h"

enum {
    SHARES_PER_THREAD = 4, // evens out items of unequal cost
    SPINS = 1000,          // before a thread sleeps: some tens of microseconds, which is what waking it would take
    CACHE_LINE_BYTES = 64,
};

// Each thread has its own part of every job, so that it finds those rows of a grid in its cache.
typedef struct lane {
    _Alignas(CACHE_LINE_BYTES) wlk_counter untaken; // shares
    wlk_pool *pool;
    wlk_thread thread; // the first lane is the caller's, and has none
} lane;

struct wlk_pool {
    // The job. A worker may read it only while it holds a share.
    wlk_task *task;
    void *context;
    uint32_t count, threads;

    _Alignas(CACHE_LINE_BYTES) wlk_counter unfinished; // shares
    _Alignas(CACHE_LINE_BYTES) wlk_counter sleeping_workers;
    wlk_counter sleeping_callers, lane_count, closing;
    wlk_monitor monitor;
    lane lanes[];
};

static void wake(wlk_pool *pool, wlk_counter *sleepers) {
    if (wlk_counter_get(sleepers) > 0) {
        wlk_monitor_enter(&pool->monitor);
        wlk_monitor_wake_all(&pool->monitor);
        wlk_monitor_leave(&pool->monitor);
    }
}

// May return early. A sleeper is counted before it looks, and a waker looks after its change, so no waking is lost.
static void await(lane *own, bool (*is_ready)(lane *own), wlk_counter *sleepers) {
    for (int spin = 0; spin < SPINS; spin++) {
        if (is_ready(own)) {
            return;
        }
        wlk_thread_pause();
    }
    wlk_monitor_enter(&own->pool->monitor);
    wlk_counter_add(sleepers, 1);
    if (!is_ready(own)) {
        wlk_monitor_wait(&own->pool->monitor);
    }
    wlk_counter_add(sleepers, -1);
    wlk_monitor_leave(&own->pool->monitor);
}

// Returns how many shares it did.
static long empty_lane(wlk_pool *pool, long index) {
    wlk_counter *untaken = &pool->lanes[index].untaken;
    for (long done = 0;; done++) {
        const long left = wlk_counter_get(untaken) > 0 ? wlk_counter_add(untaken, -1) : 0;
        if (left <= 0) {
            return done;
        }
        const uint64_t share = (uint64_t)((index + 1) * SHARES_PER_THREAD - left);
        const uint64_t shares = (uint64_t)pool->threads * SHARES_PER_THREAD;
        const uint32_t first = (uint32_t)(pool->count * share / shares);
        const uint32_t end = (uint32_t)(pool->count * (share + 1) / shares);
        if (first < end) {
            pool->task(pool->context, first, end);
        }
    }
}

static void help_with_job(lane *own) {
    wlk_pool *pool = own->pool;
    const long lanes = wlk_counter_get(&pool->lane_count);
    long done = 0;
    for (long i = 0; i < lanes; i++) {
        done += empty_lane(pool, ((long)(own - pool->lanes) + i) % lanes);
    }
    if (done > 0 && wlk_counter_add(&pool->unfinished, -done) == done) {
        wake(pool, &pool->sleeping_callers);
    }
}

static bool is_called(lane *own) {
    return wlk_counter_get(&own->untaken) > 0 || wlk_counter_get(&own->pool->closing);
}

static bool is_finished(lane *own) {
    return wlk_counter_get(&own->pool->unfinished) == 0;
}

static wlk_thread_result WLK_THREAD_CALL work(void *argument) {
    lane *own = argument;
    while (!wlk_counter_get(&own->pool->closing)) {
        await(own, is_called, &own->pool->sleeping_workers);
        help_with_job(own);
    }
    return 0;
}

wlk_pool *wlk_pool_create(const wlk_allocator *allocator, uint32_t threads) {
    const uint32_t wanted = threads < WLK_MOST_THREADS ? threads : WLK_MOST_THREADS;
    wlk_pool *pool = wlk_allocate(allocator, 1, sizeof *pool + wanted * sizeof(lane));
    if (!pool || !wlk_monitor_init(&pool->monitor)) {
        wlk_release(allocator, pool);
        return NULL;
    }
    pool->lanes[0].pool = pool;
    for (pool->threads = 1; pool->threads < wanted; pool->threads++) {
        lane *next = &pool->lanes[pool->threads];
        next->pool = pool;
        if (!wlk_thread_start(&next->thread, work, next)) {
            break;
        }
    }
    wlk_counter_set(&pool->lane_count, (long)pool->threads);
    return pool;
}

void wlk_pool_destroy(const wlk_allocator *allocator, wlk_pool *pool) {
    if (!pool) {
        return;
    }
    wlk_counter_set(&pool->closing, 1);
    wake(pool, &pool->sleeping_workers);
    for (uint32_t i = 1; i < pool->threads; i++) {
        wlk_thread_join(pool->lanes[i].thread);
    }
    wlk_monitor_finish(&pool->monitor);
    wlk_release(allocator, pool);
}

void wlk_pool_run(wlk_pool *pool, wlk_task *task, void *context, uint32_t count) {
    pool->task = task;
    pool->context = context;
    pool->count = count;
    wlk_counter_set(&pool->unfinished, (long)pool->threads * SHARES_PER_THREAD);
    for (uint32_t i = pool->threads; i-- > 0;) {
        wlk_counter_set(&pool->lanes[i].untaken, SHARES_PER_THREAD);
    }
    wake(pool, &pool->sleeping_workers);
    help_with_job(pool->lanes);
    while (!is_finished(pool->lanes)) {
        await(pool->lanes, is_finished, &pool->sleeping_callers);
    }
}
