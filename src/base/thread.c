#include "base/thread.h"

#ifdef _WIN32

uint32_t wlk_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

bool wlk_thread_start(wlk_thread *thread, wlk_thread_main run, void *argument) {
    *thread = CreateThread(NULL, 0, run, argument, 0, NULL);
    return *thread != NULL;
}

void wlk_thread_join(wlk_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void wlk_thread_pause(void) {
    YieldProcessor();
}

bool wlk_monitor_init(wlk_monitor *monitor) {
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->signal);
    return true;
}

void wlk_monitor_finish(wlk_monitor *monitor) {
    (void)monitor;
}

void wlk_monitor_enter(wlk_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void wlk_monitor_leave(wlk_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void wlk_monitor_wait(wlk_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->signal, &monitor->lock, INFINITE, 0);
}

void wlk_monitor_wake_all(wlk_monitor *monitor) {
    WakeAllConditionVariable(&monitor->signal);
}

#else

#include <unistd.h>

uint32_t wlk_processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

bool wlk_thread_start(wlk_thread *thread, wlk_thread_main run, void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

void wlk_thread_join(wlk_thread thread) {
    pthread_join(thread, NULL);
}

void wlk_thread_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

bool wlk_monitor_init(wlk_monitor *monitor) {
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->signal, NULL) != 0) {
        pthread_mutex_destroy(&monitor->lock);
        return false;
    }
    return true;
}

void wlk_monitor_finish(wlk_monitor *monitor) {
    pthread_cond_destroy(&monitor->signal);
    pthread_mutex_destroy(&monitor->lock);
}

void wlk_monitor_enter(wlk_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void wlk_monitor_leave(wlk_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void wlk_monitor_wait(wlk_monitor *monitor) {
    pthread_cond_wait(&monitor->signal, &monitor->lock);
}

void wlk_monitor_wake_all(wlk_monitor *monitor) {
    pthread_cond_broadcast(&monitor->signal);
}

#endif
