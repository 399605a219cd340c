// Each kernel at work in a world: its speed as scalar code, as vectors and on two threads, and the bytes that it moves.
// A trial's noise defeats the scalar code's branch prediction, and its fields stay in the cache; these are the true
// ones. Usage: bench_kernels [SCENE]. Prints JSON.
#include "base/cell.h"
#include "kernel_scenes.h"
#include "measure.h"
#include "traffic.h"

#include <welkin/kernels.h>

enum {
    MOST_KERNELS = 32, // in a scene
    MOST_CALLS = 1024, // that are timed of each, in each way
    COUNTED_CALLS = 3,
    CACHED_BYTES = 6 << 20,
    UNCACHED_BYTES = 384 << 20,
};

typedef enum way {
    WAY_SCALAR,
    WAY_VECTORS,
    WAY_TWO_THREADS,
    WAY_COUNTING,
    WAY_UNWATCHED,
} way;

typedef struct kernel_record {
    const wlk_kernel *kernel;
    size_t calls[WAY_UNWATCHED];
    double million_cells_s[WAY_COUNTING][MOST_CALLS];
    double counted_bytes, counted_cells;
} kernel_record;

// It is the world's job system.
typedef struct watcher {
    way way;
    wlk_executor one, two; // by their threads
    size_t record_count, printed;
    kernel_record records[MOST_KERNELS];
} watcher;

static double cells_of_job(const wlk_cell_job *job, uint32_t lines) {
    if (!has_tiles(job->call.kernel->traits)) {
        return (double)lines * job->grid.columns;
    }
    double tiles = 0;
    for (int band = 0; band < (int)lines; band++) {
        for (int across = 0; across < tiles_across(job->grid); across++) {
            tiles += is_admitted(job, tile_index(job->grid, across, job->call.first_row / TILE_ROWS + band));
        }
    }
    return tiles * TILE_COLUMNS * TILE_ROWS;
}

static double cells_of(const wlk_errand *errand, uint32_t count) {
    wlk_kernel_info listed = {.size = sizeof listed};
    for (uint32_t index = 0; wlk_kernel_info_get(index, &listed) == WLK_OK; index++) {
        if (listed.name == errand->kernel->name) {
            return cells_of_job(errand->context, count);
        }
    }
    return cells_in_rows(errand->kernel->name, count);
}

static kernel_record *record_of(watcher *watch, const wlk_kernel *kernel) {
    for (size_t i = 0; i < MOST_KERNELS; i++) {
        if (i == watch->record_count) {
            watch->records[watch->record_count++] = (kernel_record){.kernel = kernel};
        }
        if (watch->records[i].kernel == kernel) {
            return &watch->records[i];
        }
    }
    return NULL;
}

// Every variant gives the same bits, so the world does not notice.
static void watch_job(void *user, wlk_task *task, void *context, uint32_t count) {
    watcher *watch = user;
    const wlk_errand *errand = context;
    const double cells = errand->kernel && watch->way != WAY_UNWATCHED ? cells_of(errand, count) : 0;
    kernel_record *record = cells > 0 ? record_of(watch, errand->kernel) : NULL;
    if (!record || record->calls[watch->way] == (watch->way == WAY_COUNTING ? COUNTED_CALLS : MOST_CALLS)) {
        wlk_parallel_for(watch->way == WAY_TWO_THREADS ? &watch->two : &watch->one, task, context, count);
    } else if (watch->way == WAY_COUNTING) {
        record->counted_bytes += bytes_moved_by(task, context, count);
        record->counted_cells += cells;
        record->calls[WAY_COUNTING]++;
    } else {
        const double start_ms = wall_ms();
        wlk_variant_run(watch->way == WAY_TWO_THREADS ? &watch->two : &watch->one, errand->kernel,
                        watch->way == WAY_SCALAR ? WLK_VARIANT_SCALAR : watch->one.variant, errand->context, count);
        record->million_cells_s[watch->way][record->calls[watch->way]++] = 1e-3 * cells / (wall_ms() - start_ms);
    }
}

static double median(kernel_record *record, way which) {
    qsort(record->million_cells_s[which], record->calls[which], sizeof(double), by_size);
    return record->million_cells_s[which][record->calls[which] / 2];
}

static void measure(watcher *watch, const kernel_scene *scene) {
    const wlk_world_desc desc = {sizeof desc, .allocator = watched_allocator(), .jobs = {watch_job, watch}};
    wlk_world *world = NULL;
    watch->way = WAY_UNWATCHED;
    watch->record_count = 0;
    check(wlk_world_create(&desc, &world));
    scene->prepare(world);
    for (way each = WAY_SCALAR; each < WAY_UNWATCHED; each++) {
        watch->way = each;
        scene->play(world);
    }
    wlk_world_destroy(world);
    for (kernel_record *record = watch->records; record < watch->records + watch->record_count; record++) {
        if (record->calls[WAY_SCALAR] && record->calls[WAY_VECTORS] && record->calls[WAY_TWO_THREADS] &&
            record->calls[WAY_COUNTING]) {
            printf("%s\n{\"name\": \"%s\", \"scene\": \"%s\", \"stencil\": %d, \"cached\": %d, \"scalar\": %.1f, "
                   "\"vectors\": %.1f, \"two_threads\": %.1f, \"bytes\": %.1f}",
                   watch->printed++ > 0 ? "," : "", record->kernel->name, scene->name, record->kernel->stencil,
                   scene->fits_in_cache, median(record, WAY_SCALAR), median(record, WAY_VECTORS),
                   median(record, WAY_TWO_THREADS), record->counted_bytes / record->counted_cells);
        }
    }
}

int main(int count, char **words) {
    static watcher watch;
    watch.one = wlk_executor_make(NULL, NULL, 1);
    watch.two = wlk_executor_make(NULL, NULL, 2);
    const double cache_gb_s = bandwidth_gb_s(CACHED_BYTES);
    printf("{\"variant\": \"%s\", \"cache_gb_s\": %.1f, \"memory_gb_s\": %.1f, \"kernels\": [",
           wlk_variant_name(watch.one.variant), cache_gb_s, bandwidth_gb_s(UNCACHED_BYTES));
    for (const kernel_scene *scene = KERNEL_SCENES; scene->name; scene++) {
        if (count < 2 || strcmp(scene->name, words[1]) == 0) {
            measure(&watch, scene);
        }
    }
    puts("]}");
    wlk_executor_finish(&watch.two);
    return EXIT_SUCCESS;
}
