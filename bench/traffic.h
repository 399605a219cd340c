// The bytes that some work moves, counted by the pages that it touches, and the bytes a second that one core can move.
// A byte that is written counts twice in both, since a cache fetches it first.
#ifndef WLK_BENCH_TRAFFIC_H
#define WLK_BENCH_TRAFFIC_H

#include <welkin/base.h>

// Only memory from this allocator is watched. Each call takes back all that the last one's has lent.
wlk_allocator watched_allocator(void);

// Does items 0 to `count` - 1 on this thread.
double bytes_moved_by(wlk_task *task, void *context, uint32_t count);

// Of adding two arrays into a third, with so many bytes in the three.
double bandwidth_gb_s(size_t bytes);

#endif
