#include "program.h"

#include <dirent.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define LINE_BYTES 4096
#define OUT_FILE ".out"
#define ERR_FILE ".err"

extern char **environ;

static char folder[LINE_BYTES];
static outcome latest;

static size_t visit_files(bool removing) {
    size_t count = 0;
    DIR *listing = opendir(".");
    for (const struct dirent *file = NULL; listing && (file = readdir(listing));) {
        if (strcmp(file->d_name, ".") != 0 && strcmp(file->d_name, "..") != 0) {
            count++;
            assert_true(!removing || remove(file->d_name) == 0);
        }
    }
    assert_true(listing && closedir(listing) == 0);
    return count;
}

size_t files_in_folder(void) {
    return visit_files(false);
}

int program_enter_folder(void **state) {
    (void)state;
    (void)snprintf(folder, sizeof folder, "%s/scratch-XXXXXX", SCRATCH_DIR);
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int program_leave_folder(void **state) {
    (void)state;
    (void)visit_files(true);
    return chdir(SCRATCH_DIR) == 0 ? rmdir(folder) : -1;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    bool written = file && fputs(text, file) >= 0;
    assert_true(file && fclose(file) == 0 && written);
}

size_t read_file(const char *path, char *content, size_t capacity) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("%s is missing", path);
        return 0;
    }
    size_t length = fread(content, 1, capacity - 1, file);
    content[length] = '\0';
    bool whole = feof(file);
    assert_true(fclose(file) == 0 && whole);
    return length;
}

const outcome *shell_run(const char *lines) {
    char shell[] = "sh";
    char flag[] = "-c";
    char script[LINE_BYTES];
    (void)snprintf(script, sizeof script, "exec >" OUT_FILE " 2>" ERR_FILE "\n%s", lines);
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, shell, NULL, NULL, (char *[]){shell, flag, script, NULL}, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    latest.code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    (void)read_file(OUT_FILE, latest.out, sizeof latest.out);
    (void)read_file(ERR_FILE, latest.err, sizeof latest.err);
    assert_true(remove(OUT_FILE) == 0 && remove(ERR_FILE) == 0);
    return &latest;
}

static const outcome *run_with(const char *environment, const char *line) {
    char script[LINE_BYTES / 2];
    (void)snprintf(script, sizeof script, "%s '%s' %s", environment, PROGRAM, line);
    return shell_run(script);
}

const outcome *program_run(const char *line) {
    return run_with("", line);
}

const char *program_output(const char *line) {
    const outcome *done = program_run(line);
    if (done->code != 0 || strstr(done->err, "welkin") || strchr(done->err, '\r')) {
        fail_msg("welkin %s: exit %d: %s", line, done->code, done->err);
    }
    return done->out;
}

void assert_program_refuses(const char *line, int code, const char *naming) {
    size_t files = files_in_folder();
    const outcome *done = run_with("VK_DRIVER_FILES=none.json VK_ICD_FILENAMES=none.json", line);
    const char *line_end = strchr(done->err, '\n');
    if (done->code != code || !strstr(done->err, naming) || !line_end || line_end[1]) {
        fail_msg("welkin %s: exit %d, not %d with one line naming \"%s\": %s", line, done->code, code, naming,
                 done->err);
    }
    assert_string_equal(done->out, "");
    assert_int_equal(files_in_folder(), files);
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in: %s", part, text);
    }
}

double number_after(const char *text, const char *label) {
    assert_holds(text, label);
    const char *at = strstr(text, label);
    return at ? strtod(at + strlen(label), NULL) : (double)NAN;
}
