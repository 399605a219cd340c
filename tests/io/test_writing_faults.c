// Whatever goes wrong while a file is written, the old one stays whole and nothing else is left.
#include "files.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define ORIGINAL SCRATCH "original.asc"

enum {
    ROOM = 1 << 16,
    SIDE = 5,
    MOST_CUTS = 48, // of one file, unless WELKIN_EFFORT asks for more
    WRITERS = 3,
};

typedef struct content {
    size_t length;
    unsigned char bytes[ROOM];
} content;

static wlk_world *worlds[2];
static float numbers[2][SIDE * SIDE * 4];

// Each writes one of two versions of its file.
typedef wlk_status file_writer(const char *path, int version, const wlk_allocator *allocator);

static wlk_status write_save(const char *path, int version, const wlk_allocator *allocator) {
    if (!allocator) {
        return wlk_world_save_file(worlds[version], path);
    }
    wlk_world *world = NULL;
    wlk_status status =
        wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = *allocator}, &world);
    status = status ? status : wlk_world_advance(world, version);
    status = status ? status : wlk_world_save_file(world, path);
    wlk_world_destroy(world);
    return status;
}

static wlk_status write_scene(const char *path, int version, const wlk_allocator *allocator) {
    static const char TEXT[] = "camera: {fov: 50}\nboxes: [{center: [0, 1, 0], half_extents: [1, 1, 1]}]";
    wlk_scene *scene = NULL;
    wlk_status status = wlk_scene_parse(TEXT, strlen(TEXT), path, allocator, &scene);
    status = status ? status : wlk_scene_set(scene, "terrain.file", version ? SCRATCH "a\xC2\xA0.tif" : "b.tif");
    status = status ? status : wlk_scene_add(scene, WLK_SCENE_BOXES, "{center: [5, 1, 0], half_extents: [2, 1, 1]}");
    status = status ? status : wlk_scene_write(scene, path);
    wlk_scene_destroy(scene);
    return status;
}

static wlk_heightfield grid_of(int version) {
    return (wlk_heightfield){sizeof(wlk_heightfield), SIDE, SIDE, 0, 10, 10, 46, 8, numbers[version]};
}

static wlk_status write_terrain(const char *path, int version, const wlk_allocator *allocator) {
    const wlk_heightfield grid = grid_of(version);
    return wlk_terrain_write(path, &grid, allocator);
}

static wlk_status write_like(const char *path, int version, const wlk_allocator *allocator) {
    const wlk_heightfield grid = grid_of(version);
    return wlk_terrain_write_like(path, &grid, ORIGINAL, NULL, allocator);
}

static wlk_status write_picture(const char *path, int version, const wlk_allocator *allocator) {
    wlk_picture picture = {sizeof picture, 0, SIDE, SIDE, numbers[version]};
    const wlk_status status = wlk_picture_pixels(path, &picture.pixels);
    return status ? status : wlk_picture_write(path, &picture, allocator);
}

typedef struct file_kind {
    const char *path;
    file_writer *write;
} file_kind;

static const file_kind KINDS[] = {
    {SCRATCH "world.wlk", write_save},      {SCRATCH "scene.yaml", write_scene},
    {SCRATCH "grid.asc", write_terrain},    {SCRATCH "grid.tif", write_terrain},
    {SCRATCH "grid.png", write_terrain},    {SCRATCH "like.asc", write_like},
    {SCRATCH "like.tif", write_like},       {SCRATCH "picture.png", write_picture},
    {SCRATCH "picture.exr", write_picture}, {SCRATCH "picture.hdr", write_picture},
    {SCRATCH "picture.pfm", write_picture},
};

static content old, new;

static bool holds(const char *path, const content *wanted) {
    static content found;
    found.length = read_bytes(path, found.bytes, ROOM);
    return found.length == wanted->length && memcmp(found.bytes, wanted->bytes, found.length) == 0;
}

// Leaves the old version in place.
static void learn_versions(const file_kind *kind) {
    assert_ok(kind->write(kind->path, 1, NULL));
    new.length = read_bytes(kind->path, new.bytes, ROOM);
    assert_ok(kind->write(kind->path, 0, NULL));
    old.length = read_bytes(kind->path, old.bytes, ROOM);
    assert_true(new.length < ROOM && !holds(kind->path, &new));
}

static int count_temporary_files(void) {
    DIR *folder = opendir(SCRATCH);
    assert_non_null(folder);
    int count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        count += strstr(entry->d_name, ".part") != NULL;
    }
    assert_int_equal(closedir(folder), 0);
    return count;
}

static int outcome_of(pid_t child) {
    int outcome = -1;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    return outcome;
}

// SIGXFSZ keeps its default, which is to end the process.
static bool fails_at_each_cut(const file_kind *kind) {
    const char *effort = getenv("WELKIN_EFFORT");
    const long times = effort ? strtol(effort, NULL, 10) : 1;
    const size_t step = times > 1 ? 1 : 1 + new.length / MOST_CUTS;
    for (size_t cut = (new.length - 1) % step; cut < new.length; cut += step) {
        if (setrlimit(RLIMIT_FSIZE, &(struct rlimit){cut, new.length}) != 0 ||
            kind->write(kind->path, 1, NULL) != WLK_IO_ERROR || !strstr(wlk_error_message(), "cannot be written") ||
            !holds(kind->path, &old)) {
            return false;
        }
    }
    return true;
}

TEST(a_full_disk_leaves_the_old_file_wherever_it_cuts) {
    for (const file_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        learn_versions(kind);
        const pid_t child = fork();
        if (child == 0) {
            _exit(!fails_at_each_cut(kind));
        }
        assert_int_equal(outcome_of(child), 0);
        assert_int_equal(count_temporary_files(), 0);
    }
}

// The child is killed once it is seen to have a file open; if it has just finished that one, the round is repeated.
static void kill_while_writing(const file_kind *kind) {
    do {
        const pid_t parent = getpid();
        const pid_t child = fork();
        while (child == 0) {
            if (getppid() != parent || kind->write(kind->path, 1, NULL) != WLK_OK ||
                kind->write(kind->path, 0, NULL) != WLK_OK) {
                _exit(1);
            }
        }
        while (access(SCRATCH ".welkin-0.part", F_OK) != 0) {
            assert_int_equal(waitpid(child, NULL, WNOHANG), 0);
        }
        assert_int_equal(kill(child, SIGKILL), 0);
        assert_true(WIFSIGNALED(outcome_of(child)));
        assert_true(holds(kind->path, &old) || holds(kind->path, &new));
    } while (count_temporary_files() == 0);
}

TEST(a_kill_leaves_a_whole_file_and_the_next_write_clears_up) {
    for (const file_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        learn_versions(kind);
        kill_while_writing(kind);
        assert_ok(kind->write(kind->path, 1, NULL));
        assert_true(holds(kind->path, &new));
        assert_int_equal(count_temporary_files(), 0);
    }
    wlk_world *loaded = default_world();
    assert_ok(wlk_world_load_file(loaded, KINDS[0].path));
    wlk_world_destroy(loaded);
}

// Only one block is refused, so that a failure that is passed over shows in the file.
static void *allocate_all_but_one(void *user, size_t bytes, size_t alignment) {
    ledger *book = user;
    void *memory = ledger_allocate(book, bytes, alignment);
    book->allowed = memory ? book->allowed : INT_MAX;
    return memory;
}

TEST(each_failed_allocation_leaves_the_old_file) {
    for (const file_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        learn_versions(kind);
        ledger book = {.allowed = INT_MAX};
        for (int turn = 0; book.allowed == INT_MAX; turn++) {
            book = (ledger){.allowed = turn};
            const wlk_status status =
                kind->write(kind->path, 1, &(wlk_allocator){allocate_all_but_one, ledger_release, &book});
            assert_int_equal(book.held, 0);
            if (status == WLK_OK) {
                assert_true(holds(kind->path, &new));
                (void)write_bytes(kind->path, old.bytes, old.length);
            } else {
                assert_refused(status, WLK_OUT_OF_MEMORY, "memory");
                assert_true(holds(kind->path, &old));
            }
        }
        assert_int_equal(count_temporary_files(), 0);
    }
}

static void *save_repeatedly(void *world) {
    for (int i = 0; i < 12; i++) {
        wlk_world *loaded = NULL;
        const bool is_done = wlk_world_save_file(world, KINDS[0].path) == WLK_OK &&
                             wlk_world_create(NULL, &loaded) == WLK_OK &&
                             wlk_world_load_file(loaded, KINDS[0].path) == WLK_OK;
        wlk_world_destroy(loaded);
        if (!is_done) {
            return NULL;
        }
    }
    return world;
}

TEST(threads_that_save_to_one_path_always_leave_a_whole_save) {
    pthread_t threads[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        wlk_world *world = default_world();
        assert_ok(wlk_world_advance(world, i));
        assert_int_equal(pthread_create(&threads[i], NULL, save_repeatedly, world), 0);
    }
    for (int i = 0; i < WRITERS; i++) {
        void *world = NULL;
        assert_int_equal(pthread_join(threads[i], &world), 0);
        assert_non_null(world);
        wlk_world_destroy(world);
    }
    assert_int_equal(count_temporary_files(), 0);
}

TEST(a_private_file_stays_private_and_a_read_only_one_stays) {
    const char *path = SCRATCH "guarded.wlk";
    struct stat status;
    (void)remove(path);
    assert_int_equal(chmod(write_text(path, "old"), 0400), 0);
    assert_refused(write_save(path, 0, NULL), WLK_IO_ERROR, "read-only");
    assert_true(stat(path, &status) == 0 && status.st_size == 3);
    assert_int_equal(chmod(path, 0600), 0);
    assert_ok(write_save(path, 0, NULL));
    assert_true(stat(path, &status) == 0 && status.st_size > 3 && (status.st_mode & 0777) == 0600);
}

TEST(a_link_to_nothing_yet_is_followed_and_a_loop_is_refused) {
    struct stat status;
    (void)remove(SCRATCH "link.wlk");
    (void)remove(SCRATCH "later.wlk");
    (void)remove(SCRATCH "loop.wlk");
    assert_true(symlink("later.wlk", SCRATCH "link.wlk") == 0 && symlink("loop.wlk", SCRATCH "loop.wlk") == 0);
    assert_ok(write_save(SCRATCH "link.wlk", 0, NULL));
    assert_true(lstat(SCRATCH "link.wlk", &status) == 0 && S_ISLNK(status.st_mode));
    assert_kind(SCRATCH "later.wlk", WLK_FILE_SAVE);
    assert_refused(write_save(SCRATCH "loop.wlk", 0, NULL), WLK_IO_ERROR, "loop.wlk: cannot be written");
}

// A writer first allocates once its file is open.
static void *close_and_allocate(void *user, size_t bytes, size_t alignment) {
    (void)close(*(int *)user);
    *(int *)user = -1;
    return ledger_allocate(&(ledger){.allowed = 1}, bytes, alignment);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(a_pipe_with_no_reader_is_refused_and_one_that_breaks_only_fails) {
    const char *path = SCRATCH "pipe.pfm";
    (void)remove(path);
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_refused(write_picture(path, 0, NULL), WLK_IO_ERROR, "nothing reads");
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_refused(write_picture(path, 0, &(wlk_allocator){close_and_allocate, release, &reader}), WLK_IO_ERROR,
                   "pipe");
    sigset_t blocked;
    assert_true(pthread_sigmask(SIG_BLOCK, NULL, &blocked) == 0 && !sigismember(&blocked, SIGPIPE));
}

TEST(a_grid_is_not_replaced_if_its_prj_file_cannot_be) {
    (void)mkdir(SCRATCH "pair.prj", 0700);
    assert_refused(write_like(write_text(SCRATCH "pair.asc", "old"), 0, NULL), WLK_IO_ERROR, "pair.prj");
    assert_true(holds(SCRATCH "pair.asc", &(content){3, "old"}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_leaves_the_old_file_wherever_it_cuts),
        cmocka_unit_test(a_kill_leaves_a_whole_file_and_the_next_write_clears_up),
        cmocka_unit_test(each_failed_allocation_leaves_the_old_file),
        cmocka_unit_test(threads_that_save_to_one_path_always_leave_a_whole_save),
        cmocka_unit_test(a_private_file_stays_private_and_a_read_only_one_stays),
        cmocka_unit_test(a_link_to_nothing_yet_is_followed_and_a_loop_is_refused),
        cmocka_unit_test(a_pipe_with_no_reader_is_refused_and_one_that_breaks_only_fails),
        cmocka_unit_test(a_grid_is_not_replaced_if_its_prj_file_cannot_be),
    };
    for (int i = 0; i <= WRITERS; i++) { // from a run that was interrupted
        char path[sizeof SCRATCH + 32];
        (void)snprintf(path, sizeof path, SCRATCH ".welkin-%d.part", i);
        (void)remove(path);
    }
    (void)write_text(ORIGINAL, "ncols 2 nrows 2 xllcorner 10 yllcorner 50 cellsize 0.01 1 2 nan 4");
    (void)write_text(SCRATCH "original.prj", "GEOGCS[\"WGS 84\"]");
    for (int version = 0; version < 2; version++) {
        assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &worlds[version]));
        assert_ok(wlk_world_advance(worlds[version], version));
        for (size_t i = 0; i < COUNT_OF(numbers[0]); i++) {
            numbers[version][i] = (float)sample(version ? "new" : "old", i, 0, 100);
        }
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wlk_world_destroy(worlds[0]);
    wlk_world_destroy(worlds[1]);
    return failures;
}
