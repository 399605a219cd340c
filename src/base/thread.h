// The little that the pool needs of threads, over POSIX or Win32.
#ifndef WLK_BASE_THREAD_H
#define WLK_BASE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE wlk_thread;
typedef DWORD wlk_thread_result;
#define WLK_THREAD_CALL WINAPI

// A lock, and a signal to wait for while holding it.
typedef struct wlk_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE signal;
} wlk_monitor;

// MSVC has <stdatomic.h> only as an experiment.
typedef volatile LONG wlk_counter;

static inline long wlk_counter_add(wlk_counter *counter, long amount) {
    return InterlockedExchangeAdd(counter, amount);
}

static inline long wlk_counter_get(wlk_counter *counter) {
    return InterlockedCompareExchange(counter, 0, 0);
}

static inline void wlk_counter_set(wlk_counter *counter, long value) {
    InterlockedExchange(counter, value);
}

#else

#include <pthread.h>
#include <stdatomic.h>

typedef pthread_t wlk_thread;
typedef void *wlk_thread_result;
#define WLK_THREAD_CALL

typedef struct wlk_monitor {
    pthread_mutex_t lock;
    pthread_cond_t signal;
} wlk_monitor;

// All threads see the changes of all counters in one order.
typedef atomic_long wlk_counter;

// Returns what it held before.
static inline long wlk_counter_add(wlk_counter *counter, long amount) {
    return atomic_fetch_add(counter, amount);
}

static inline long wlk_counter_get(wlk_counter *counter) {
    return atomic_load(counter);
}

static inline void wlk_counter_set(wlk_counter *counter, long value) {
    atomic_store(counter, value);
}

#endif

typedef wlk_thread_result(WLK_THREAD_CALL *wlk_thread_main)(void *argument);

uint32_t wlk_processor_count(void);

bool wlk_thread_start(wlk_thread *thread, wlk_thread_main run, void *argument);
void wlk_thread_join(wlk_thread thread);
void wlk_thread_pause(void); // in a loop that waits

bool wlk_monitor_init(wlk_monitor *monitor);
void wlk_monitor_finish(wlk_monitor *monitor);
void wlk_monitor_enter(wlk_monitor *monitor);
void wlk_monitor_leave(wlk_monitor *monitor);
void wlk_monitor_wait(wlk_monitor *monitor); // may return for no reason
void wlk_monitor_wake_all(wlk_monitor *monitor);

#endif
