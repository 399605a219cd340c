#include "base/kernel.h"
#include "base/thread.h"
#include "fixture.h"
#include "stir.h"

#include <time.h>

enum {
    WIDTH = 77, // no multiple of any vector's
    ROWS = 41,
    STRIDE = WIDTH + 2,
    CELLS = STRIDE * (ROWS + 2)
};

typedef struct stir_args {
    const float *from;
    float *to;
    uint key;
} stir_args;

FN void stir_cells(const float *restrict from, float *restrict to, uint key, int row) {
    for (int x = 0; x < WIDTH; x++) {
        const int i = (row + 1) * STRIDE + x + 1;
        LET around = 0.25f * ((from[i - 1] + from[i + 1]) + (from[i - STRIDE] + from[i + STRIDE]));
        to[i] = stirred_cell(from[i], around, key, x, row);
    }
}

FN void stir_row(const stir_args *args, uint32_t row) {
    stir_cells(args->from, args->to, args->key, (int)row);
}

WLK_KERNEL(stir_kernel, "stir", true, stir_args, stir_row);

// Finishes the executor, and returns a digest of the grid after some steps.
static uint64_t stirred(wlk_executor executor) {
    float grids[2][CELLS] = {{0}};
    for (uint step = 0; step < 20; step++) {
        const stir_args args = {grids[step % 2], grids[1 - step % 2], step};
        wlk_kernel_run(&executor, &stir_kernel, &args, ROWS);
    }
    wlk_executor_finish(&executor);
    uint64_t digest = 0;
    for (int i = 0; i < CELLS; i++) {
        digest = wlk_mix64(digest ^ floatBitsToUint(grids[0][i]));
    }
    return digest;
}

#define STIRRED 0x4f20d080dc19df9fU // on every compiler and processor

TEST(every_variant_and_thread_count_gives_the_same_bits) {
    int runs = 0;
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        for (uint32_t threads = 1; threads <= 7; threads += 3) {
            wlk_executor executor = wlk_executor_make(NULL, NULL, threads);
            if (wlk_executor_force(&executor, (wlk_variant)variant)) {
                assert_int_equal(stirred(executor), STIRRED);
                runs++;
            }
        }
    }
    assert_true(runs >= 3);
}

TEST(the_widest_variant_is_the_default_and_a_foreign_one_is_refused) {
    wlk_executor executor = wlk_executor_make(NULL, NULL, 1);
    const wlk_variant chosen = executor.variant;
    for (int wider = (int)chosen + 1; wider <= WLK_VARIANT_COUNT; wider++) {
        assert_false(wlk_executor_force(&executor, (wlk_variant)wider));
    }
    assert_int_equal(executor.variant, chosen);
    assert_string_equal(wlk_variant_name(WLK_VARIANT_AVX2), "avx2");
}

static void one_by_one_backwards(void *user, wlk_task *task, void *context, uint32_t count) {
    ++*(int *)user;
    for (uint32_t end = count; end > 0; end--) {
        task(context, end - 1, end);
    }
}

TEST(the_hosts_jobs_replace_the_pool_and_give_the_same_bits) {
    int jobs_run = 0;
    ledger book = {.allowed = 100};
    const wlk_allocator allocator = allocator_of(&book);
    const wlk_jobs jobs = {one_by_one_backwards, &jobs_run};
    assert_int_equal(stirred(wlk_executor_make(&allocator, &jobs, 4)), STIRRED);
    assert_int_equal(jobs_run, 20);
    assert_int_equal(book.given, 0);
}

TEST(the_pool_allocates_once_and_the_caller_works_alone_without_it) {
    for (int allowed = 0; allowed <= 2; allowed += 2) {
        ledger book = {.allowed = allowed};
        const wlk_allocator allocator = allocator_of(&book);
        assert_int_equal(stirred(wlk_executor_make(&allocator, NULL, 4)), STIRRED);
        assert_int_equal(book.given, allowed / 2);
        assert_int_equal(book.held, 0);
    }
}

static void count_visits(void *context, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        ((uint32_t *)context)[i]++;
    }
}

TEST(the_pool_does_each_item_exactly_once) {
    uint32_t visits[200] = {0};
    wlk_executor executor = wlk_executor_make(NULL, NULL, 5);
    for (uint32_t count = 0; count <= COUNT_OF(visits); count++) {
        wlk_parallel_for(&executor, count_visits, visits, count);
    }
    wlk_executor_finish(&executor);
    for (uint32_t i = 0; i < COUNT_OF(visits); i++) {
        assert_int_equal(visits[i], COUNT_OF(visits) - i);
    }
}

static void outlast_a_spin(void) {
    for (const clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 500;) {
    }
}

// Only two threads can do both items. The second, which is the worker's, ends late.
static void meet(void *context, uint32_t first, uint32_t end) {
    (void)end;
    wlk_counter *arrived = context;
    const time_t deadline = time(NULL) + 20;
    wlk_counter_add(arrived, 1);
    while (wlk_counter_get(arrived) < 2 && time(NULL) < deadline) {
    }
    if (first == 1) {
        outlast_a_spin();
    }
    wlk_counter_add(arrived, time(NULL) < deadline ? 1 : 0);
}

TEST(a_sleeping_worker_and_a_sleeping_caller_are_woken) {
    wlk_executor executor = wlk_executor_make(NULL, NULL, 2);
    for (int job = 0; job < 4; job++) {
        wlk_counter arrived = 0;
        wlk_parallel_for(&executor, meet, (void *)&arrived, 2);
        assert_int_equal(wlk_counter_get(&arrived), 4);
        outlast_a_spin();
    }
    wlk_executor_finish(&executor);
}

TEST(the_dialects_reciprocal_and_roots_are_within_three_parts_in_ten_million) {
    for (uint64_t i = 0; i < 20000; i++) {
        const float x = (float)pow(10.0, sample("x", i, -30, 30));
        assert_near((double)reciprocal(x) * (double)x, 1.0, 3e-7);
        assert_near((double)inverse_square_root(x) * sqrt((double)x), 1.0, 3e-7);
        assert_near((double)square_root(x) / sqrt((double)x), 1.0, 3e-7);
    }
    assert_true(square_root(0.0f) == 0.0f);
}

TEST(the_dialect_rounds_down_and_its_random_unit_stays_below_one) {
    assert_true(floor_to_int(-0.5f) == -1 && floor_to_int(-2.0f) == -2 && floor_to_int(2.9f) == 2);
    assert_true(unit_of_bits(UINT32_MAX) < 1.0f && unit_of_bits(0x80000000U) == 0.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(the_widest_variant_is_the_default_and_a_foreign_one_is_refused),
        cmocka_unit_test(the_hosts_jobs_replace_the_pool_and_give_the_same_bits),
        cmocka_unit_test(the_pool_allocates_once_and_the_caller_works_alone_without_it),
        cmocka_unit_test(the_pool_does_each_item_exactly_once),
        cmocka_unit_test(a_sleeping_worker_and_a_sleeping_caller_are_woken),
        cmocka_unit_test(the_dialects_reciprocal_and_roots_are_within_three_parts_in_ten_million),
        cmocka_unit_test(the_dialect_rounds_down_and_its_random_unit_stays_below_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
