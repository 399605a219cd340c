#include "film/encoder.h"

#include "film/interruption.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMPLAINT_BYTES 400

extern char **environ;

static int spawn_with(posix_spawn_file_actions_t *files, const char *const *words, pid_t *child) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error) {
        return error;
    }
    const sigset_t stops = interruption_signals();
    char *const *arguments = NULL; // which are not written to, whatever their type says
    memcpy((void *)&arguments, (const void *)&words, sizeof arguments);
    error = posix_spawnattr_setsigmask(&attributes, &stops);
    error = error ? error : posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    error = error ? error : posix_spawnp(child, words[0], files, &attributes, arguments, environ);
    (void)posix_spawnattr_destroy(&attributes);
    return error;
}

static int spawn(const char *const *words, int input, int complaints, pid_t *child) {
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error) {
        return error;
    }
    error = posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
    error = error ? error : spawn_with(&files, words, child);
    (void)posix_spawn_file_actions_destroy(&files);
    return error;
}

static int start_on_pipe(encoder *self, const char *const *words) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    pid_t child = 0;
    const int error =
        fcntl(ends[1], F_SETFD, FD_CLOEXEC) != 0 ? errno : spawn(words, ends[0], fileno(self->complaints), &child);
    (void)close(ends[0]);
    if (error) {
        (void)close(ends[1]);
        return error;
    }
    self->process = child;
    self->input = ends[1];
    return 0;
}

wlk_status encoder_start(encoder *self, const char *const *words) {
    *self = (encoder){.complaints = tmpfile()};
    if (!self->complaints) {
        return wlk_fail(WLK_IO_ERROR, "no temporary file can be made for ffmpeg's messages: %s", strerror(errno));
    }
    (void)signal(SIGPIPE, SIG_IGN); // so that a child that dies is a failure with a message...
    (void)signal(SIGCHLD, SIG_DFL); // ...and with a status, whatever the program's own parent left
    const int error = start_on_pipe(self, words);
    if (!error) {
        return WLK_OK;
    }
    (void)fclose(self->complaints);
    return error == ENOENT ? wlk_fail(WLK_NOT_FOUND, "a video needs ffmpeg, which is not on the PATH; install it, or "
                                                     "write numbered pictures such as f%%04d.png")
                           : wlk_fail(WLK_IO_ERROR, "ffmpeg cannot be started: %s", strerror(error));
}

// The first line names the cause, and the others what followed from it.
static wlk_status fail_as_child(FILE *complaints, int ending) {
    char line[COMPLAINT_BYTES];
    if (fseek(complaints, 0, SEEK_SET) == 0 && fgets(line, sizeof line, complaints)) {
        return wlk_fail(WLK_IO_ERROR, "ffmpeg failed: %.*s", (int)strcspn(line, "\r\n"), line);
    }
    return WIFSIGNALED(ending) ? wlk_fail(WLK_IO_ERROR, "ffmpeg was ended by signal %d", WTERMSIG(ending))
                               : wlk_fail(WLK_IO_ERROR, "ffmpeg failed with status %d", WEXITSTATUS(ending));
}

wlk_status encoder_finish(encoder *self) {
    if (!self->process) {
        return WLK_OK;
    }
    (void)close(self->input);
    int ending = 0;
    while (waitpid((pid_t)self->process, &ending, 0) < 0 && errno == EINTR) {
    }
    const wlk_status status = ending == 0 ? WLK_OK : fail_as_child(self->complaints, ending);
    (void)fclose(self->complaints);
    self->process = 0;
    return status;
}

wlk_status encoder_feed(encoder *self, const void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        const ssize_t written = write(self->input, (const char *)bytes + done, count - done);
        if (written < 0 && errno != EINTR) {
            const wlk_status status = encoder_finish(self);
            return status ? status : wlk_fail(WLK_IO_ERROR, "ffmpeg ended before it had read all the frames");
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return WLK_OK;
}
