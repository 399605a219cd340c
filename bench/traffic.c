#include "traffic.h"

#include "base/kernel.h"
#include "measure.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ARENA_BYTES = 1 << 30,
    SMALLEST_PAGE_BYTES = 4096,
    ROW_FLOATS = 1040, // no power of two, or the three arrays would share the sets of a cache
    TIMING_MS = 300,
};

static struct {
    char *start;
    size_t lent, page_bytes;
    uint8_t faults[ARENA_BYTES / SMALLEST_PAGE_BYTES];
} arena;

static void *lend(void *user, size_t bytes, size_t alignment) {
    (void)user;
    const size_t first = (arena.lent + alignment - 1) / alignment * alignment;
    if (bytes > ARENA_BYTES - first) {
        return NULL;
    }
    arena.lent = first + bytes;
    return arena.start + first;
}

static void keep(void *user, void *memory) {
    (void)user, (void)memory;
}

wlk_allocator watched_allocator(void) {
    arena.page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    arena.start = arena.start ? arena.start : aligned_alloc(arena.page_bytes, ARENA_BYTES);
    check(arena.start ? WLK_OK : wlk_fail(WLK_OUT_OF_MEMORY, "no memory for the arena"));
    arena.lent = 0;
    return (wlk_allocator){lend, keep, NULL};
}

// A page's first fault lets it be read, and its second written. Any other fault then ends the program, as usual.
static void open_page(int number, siginfo_t *info, void *context) {
    (void)context;
    const size_t page = ((uintptr_t)info->si_addr - (uintptr_t)arena.start) / arena.page_bytes;
    if (page >= ARENA_BYTES / arena.page_bytes ||
        mprotect(arena.start + page * arena.page_bytes, arena.page_bytes,
                 arena.faults[page]++ ? PROT_READ | PROT_WRITE : PROT_READ) != 0) {
        (void)signal(number, SIG_DFL);
    }
}

double bytes_moved_by(wlk_task *task, void *context, uint32_t count) {
    const struct sigaction action = {.sa_sigaction = open_page, .sa_flags = SA_SIGINFO};
    memset(arena.faults, 0, sizeof arena.faults);
    if (sigaction(SIGSEGV, &action, NULL) != 0 || mprotect(arena.start, ARENA_BYTES, PROT_NONE) != 0) {
        check(wlk_fail(WLK_UNSUPPORTED, "pages cannot be watched here"));
    }
    task(context, 0, count);
    (void)mprotect(arena.start, ARENA_BYTES, PROT_READ | PROT_WRITE);
    double pages = 0;
    for (size_t page = 0; page < sizeof arena.faults; page++) {
        pages += arena.faults[page];
    }
    return pages * (double)arena.page_bytes;
}

typedef struct sum_args {
    float *arrays;
    size_t floats; // in each of the three
} sum_args;

WLK_ALWAYS_INLINE void sum_cells(const float *restrict one, const float *restrict other, float *restrict sums) {
    for (size_t i = 0; i < ROW_FLOATS; i++) {
        sums[i] = one[i] + other[i];
    }
}

WLK_ALWAYS_INLINE void sum_row(const sum_args *args, uint32_t row) {
    float *first = args->arrays + (size_t)row * ROW_FLOATS;
    sum_cells(first, first + args->floats, first + 2 * args->floats);
}

WLK_KERNEL(sum_kernel, "sum", false, sum_args, sum_row);

double bandwidth_gb_s(size_t bytes) {
    const wlk_allocator allocator = watched_allocator();
    const size_t rows = bytes / (3 * sizeof(float) * ROW_FLOATS);
    const sum_args args = {wlk_allocate(&allocator, 1, bytes), rows * ROW_FLOATS};
    check(args.arrays ? WLK_OK : WLK_OUT_OF_MEMORY);
    wlk_executor executor = wlk_executor_make(NULL, NULL, 1);
    double least_ms = HUGE_VAL;
    for (const double end_ms = processor_ms() + TIMING_MS; processor_ms() < end_ms;) {
        const double start_ms = wall_ms();
        wlk_kernel_run(&executor, &sum_kernel, &args, (uint32_t)rows);
        least_ms = fmin(least_ms, wall_ms() - start_ms);
    }
    return 4e-6 * sizeof(float) * (double)args.floats / least_ms;
}
