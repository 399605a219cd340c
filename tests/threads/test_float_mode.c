// The host's floating-point mode, on its own thread and on those of its jobs.
#include "base/float_mode.h"
#include "core/busy.h"
#include "threads/crew.h"

#include <float.h>

#if defined(__x86_64__)
#define FLUSHING 0x9fc0U // flush to zero, and denormals are zero
#define TRAPPING 0x1900U // on an invalid operation, a division by zero and an overflow
#define TRUNCATING 0x7f80U
#elif defined(__aarch64__)
#define FLUSHING (1U << 24)
#define TRAPPING FLUSHING // few of these processors can trap
#define TRUNCATING (3U << 22)
#else
#define FLUSHING 0U
#define TRAPPING 0U
#define TRUNCATING 0U
#endif

static wlk_float_mode present_mode(void) {
    const wlk_float_mode mode = wlk_float_mode_make_plain();
    wlk_float_mode_set(mode);
    return mode;
}

typedef struct share {
    wlk_task *task;
    void *context;
    uint32_t first, end;
    wlk_float_mode mode;
} share;

static void *do_share(void *item) {
    const share *own = item;
    wlk_float_mode_set(own->mode);
    own->task(own->context, own->first, own->end);
    if (present_mode() != own->mode) {
        abort();
    }
    return NULL;
}

// Like a fibre that goes on on another thread, it returns in the host's mode.
static void run_jobs(void *user, wlk_task *task, void *context, uint32_t count) {
    const wlk_float_mode mode = *(const wlk_float_mode *)user;
    share shares[] = {{task, context, 0, count / 2, mode}, {task, context, count / 2, count, mode}};
    run_crew(do_share, &shares[0], sizeof shares[0], count > 1);
    do_share(&shares[1]);
}

// With a shelf of subnormal heights, and a subnormal setting, which flushing would take for zeros.
static uint64_t checksum_in(wlk_float_mode mode, const wlk_bytes *start) {
    static const float SHELF_M[] = {FLT_TRUE_MIN, 3 * FLT_TRUE_MIN, 1e-39f, -1e-40f};
    static const wlk_terrain_edit SHELF = {sizeof SHELF, 5, 5, 2, 2, 0, SHELF_M, NULL};
    const wlk_float_mode before = present_mode();
    wlk_world *world = NULL;
    wlk_bake *bake = NULL;
    wlk_float_mode_set(mode);
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .jobs = {run_jobs, &mode}}, &world));
    assert_ok(wlk_world_load(world, start->data, start->count));
    assert_ok(wlk_world_set(world, "weather.dust", "1e-310"));
    assert_ok(wlk_world_advance(world, 5));
    assert_ok(wlk_world_skip(world, 5 * HOUR_S));
    assert_ok(wlk_bake_create(world, &(wlk_bake_desc){sizeof(wlk_bake_desc), 50, 60}, &bake));
    for (float done = 0; done < 1;) {
        assert_ok(wlk_bake_step(bake, &done));
    }
    wlk_bake_destroy(bake);
    assert_ok(wlk_world_edit_terrain(world, &SHELF));
    assert_ok(wlk_world_settle_shared(world));
    assert_ok(wlk_world_advance(world, 5));
    copy_world(world, world);
    const uint64_t checksum = checksum_of(world);
    wlk_world_destroy(world);
    assert_int_equal(present_mode(), mode);
    wlk_float_mode_set(before);
    return checksum;
}

TEST(the_modes_of_this_test_do_change_arithmetic) {
    if (!FLUSHING) {
        skip();
    }
    volatile float tiny = FLT_MIN;
    volatile float three = 3;
    const wlk_float_mode plain = present_mode();
    wlk_float_mode_set(FLUSHING);
    volatile float flushed = tiny / three;
    wlk_float_mode_set(TRUNCATING);
    volatile float truncated = 1 / three;
    wlk_float_mode_set(plain);
    assert_true(flushed == 0 && tiny / three > 0);
    assert_true(truncated < 1 / three);
}

TEST(the_hosts_mode_changes_no_checksum_and_is_left_as_it_was) {
    wlk_world *world = default_world();
    make_busy(world, "16");
    const wlk_bytes start = save_of(world);
    const uint64_t plain = checksum_in(present_mode(), &start);
    assert_int_equal(checksum_in(FLUSHING, &start), plain);
    assert_int_equal(checksum_in(TRAPPING, &start), plain);
    assert_int_equal(checksum_in(TRUNCATING, &start), plain);
    wlk_release(NULL, start.data);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_modes_of_this_test_do_change_arithmetic),
        cmocka_unit_test(the_hosts_mode_changes_no_checksum_and_is_left_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
