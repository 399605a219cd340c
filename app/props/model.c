// Assimp trusts the counts and the nesting in its files, so it runs in a child process with bounds on its memory and
// time. The child sends back what it made.
#include "props/model.h"

#include "props/import.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_MEMORY_GIB = 3,
    MOST_PROCESSOR_S = 60,
    MESSAGE_BYTES = 768,
};

// The vertices follow it, and then each new texture's sides and texels.
typedef struct verdict {
    wlk_status status;
    uint32_t vertex_count, texture_count;
    char message[MESSAGE_BYTES];
} verdict;

static bool pass(int pipe_end, void *bytes, size_t count, bool sends) {
    for (char *at = bytes; count > 0;) {
        const ssize_t passed = sends ? write(pipe_end, at, count) : read(pipe_end, at, count);
        if (passed == 0 || (passed < 0 && errno != EINTR)) {
            return false;
        }
        at += passed > 0 ? passed : 0;
        count -= passed > 0 ? (size_t)passed : 0;
    }
    return true;
}

static size_t bytes_of(const int sides[2]) {
    return (size_t)sides[0] * (size_t)sides[1] * TEXEL_BYTES;
}

// The bound on memory counts from what a graphics driver has mapped already, which only Linux tells.
static void confine(void) {
    static const int FATAL[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPIPE, SIGINT, SIGTERM, SIGALRM};
    for (size_t i = 0; i < sizeof FATAL / sizeof *FATAL; i++) {
        (void)signal(FATAL[i], SIG_DFL);
    }
    sigset_t none;
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    (void)alarm(2 * MOST_PROCESSOR_S); // it would sleep for ever on a lock that another thread held at the fork
    (void)dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_PROCESSOR_S, MOST_PROCESSOR_S + 1});
    char pages[32] = "";
    if (read(open("/proc/self/statm", O_RDONLY), pages, sizeof pages - 1) > 0) {
        const rlim_t bytes =
            strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + ((rlim_t)MOST_MEMORY_GIB << 30);
        (void)setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
    }
}

static bool import_and_send(const char *path, textures *all, int pipe_end) {
    const uint32_t first = all->source_count;
    geometry shape = {0};
    verdict found = {.status = import_model(path, &shape, all)};
    found.vertex_count = shape.count;
    found.texture_count = all->source_count - first;
    (void)snprintf(found.message, sizeof found.message, "%s", wlk_error_message());
    bool is_sent = pass(pipe_end, &found, sizeof found, true) && found.status == WLK_OK &&
                   pass(pipe_end, shape.vertices, shape.count * sizeof *shape.vertices, true);
    for (uint32_t i = first; is_sent && i < all->source_count; i++) {
        int sides[] = {all->sources[i].width, all->sources[i].height};
        is_sent =
            pass(pipe_end, sides, sizeof sides, true) && pass(pipe_end, all->sources[i].texels, bytes_of(sides), true);
    }
    return is_sent;
}

static wlk_status fail_silence(void) {
    return wlk_fail(WLK_BAD_FORMAT,
                    "is damaged or too large: its reader crashed, or passed the limit of %d GiB or of %d s",
                    MOST_MEMORY_GIB, MOST_PROCESSOR_S);
}

static wlk_status receive_texture(int pipe_end, textures *all) {
    int sides[2];
    if (!pass(pipe_end, sides, sizeof sides, false) || sides[0] <= 0 || sides[1] <= 0) {
        return fail_silence();
    }
    uint8_t *texels = malloc(bytes_of(sides));
    if (!texels) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory for a texture");
    }
    if (!pass(pipe_end, texels, bytes_of(sides), false)) {
        free(texels);
        return fail_silence();
    }
    return textures_add(all, (texture_source){texels, sides[0], sides[1]});
}

static wlk_status receive(int pipe_end, geometry *shape, textures *all) {
    verdict found;
    if (!pass(pipe_end, &found, sizeof found, false)) {
        return fail_silence();
    }
    if (found.status != WLK_OK) {
        return wlk_fail(found.status, "%.*s", MESSAGE_BYTES, found.message);
    }
    vertex *added = NULL;
    wlk_status status = geometry_extend(shape, found.vertex_count, &added);
    if (status == WLK_OK && !pass(pipe_end, added, found.vertex_count * sizeof *added, false)) {
        return fail_silence();
    }
    for (uint32_t i = 0; i < found.texture_count && status == WLK_OK; i++) {
        status = receive_texture(pipe_end, all);
    }
    return status;
}

static wlk_status read_apart(const char *path, geometry *shape, textures *all) {
    int ends[2];
    if (pipe(ends) != 0) {
        return wlk_fail(WLK_IO_ERROR, "its reader cannot be started: %s", strerror(errno));
    }
    const pid_t child = fork();
    if (child == 0) {
        (void)close(ends[0]);
        confine();
        _exit(import_and_send(path, all, ends[1]) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    wlk_status status =
        child < 0 ? wlk_fail(WLK_IO_ERROR, "its reader cannot be started: %s", strerror(errno)) : WLK_OK;
    (void)close(ends[1]);
    status = status == WLK_OK ? receive(ends[0], shape, all) : status;
    (void)close(ends[0]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    return status;
}

wlk_status model_read(const char *path, geometry *shape, textures *all) {
    const wlk_status status = read_apart(path, shape, all);
    return status == WLK_OK ? WLK_OK : wlk_fail(status, "%s: %s", path, wlk_error_message());
}
