#include "rig.h"

#include <dirent.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_HELD = 256 << 20
};

static char folder[256];
static atomic_size_t held;

void fuzz_fail(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: %s does not hold. The latest message: %s\n", file, line, condition,
                  wlk_error_message());
    abort();
}

static void remove_folder(void) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        (void)unlinkat(dirfd(listing), entry->d_name, 0);
    }
    (void)closedir(listing);
    (void)rmdir(folder);
}

const char *fuzz_file(const char *name, const void *data, size_t bytes) {
    static char path[512];
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        (void)snprintf(folder, sizeof folder, "%s/welkin-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    }
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    (void)remove(path); // some file systems flush a file that is rewritten in place
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    REQUIRE(fwrite(data, 1, bytes, file) == bytes && fclose(file) == 0);
    return path;
}

static void *allocate(void *user, size_t bytes, size_t alignment) {
    (void)user;
    void *memory;
    if (bytes > MOST_HELD || held + bytes > MOST_HELD ||
        posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, bytes) != 0) {
        return NULL;
    }
    held += malloc_usable_size(memory);
    return memory;
}

static void release(void *user, void *memory) {
    (void)user;
    held -= malloc_usable_size(memory);
    free(memory);
}

wlk_allocator fuzz_allocator(void) {
    return (wlk_allocator){.allocate = allocate, .release = release};
}

size_t fuzz_bytes_held(void) {
    return held;
}
