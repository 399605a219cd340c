#include "base/maths.h"
#include "fixture.h"

#include <float.h>

enum {
    SAMPLES = 20000
};

static const struct {
    const char *name;
    double (*ours)(double);
    double (*theirs)(double);
    double low, high;
} FUNCTIONS[] = {
    {"sin", wlk_sin, sin, -7, 7},     {"sin, far", wlk_sin, sin, -1e6, 1e6},   {"cos", wlk_cos, cos, -7, 7},
    {"tan", wlk_tan, tan, -7, 7},     {"asin", wlk_asin, asin, -1, 1},         {"acos", wlk_acos, acos, -1, 1},
    {"exp", wlk_exp, exp, -700, 700}, {"log, near 1", wlk_log, log, 0.5, 2.0}, {"log", wlk_log, log, 0, 1e30},
};

// In units of 2^-52.
static double relative_error(double ours, double theirs) {
    return fabs(ours - theirs) / (fabs(theirs) * DBL_EPSILON);
}

TEST(functions_agree_with_libm_to_the_last_few_bits) {
    for (size_t f = 0; f < COUNT_OF(FUNCTIONS); f++) {
        double worst = 0.0;
        for (uint64_t i = 0; i < SAMPLES; i++) {
            const double x = sample("x", i, FUNCTIONS[f].low, FUNCTIONS[f].high);
            const double error = relative_error(FUNCTIONS[f].ours(x), FUNCTIONS[f].theirs(x));
            assert_between(error, 0, 5);
            worst = fmax(worst, error);
        }
        print_message("%s: %.1f x 2^-52\n", FUNCTIONS[f].name, worst);
    }
}

TEST(functions_of_two_arguments_agree_with_libm) {
    for (uint64_t i = 0; i < SAMPLES; i++) {
        const double x = sample("x", i, -10, 10);
        const double y = sample("y", i, -10, 10);
        assert_between(relative_error(wlk_atan2(y, x), atan2(y, x)), 0, 5);
        assert_between(relative_error(wlk_pow(fabs(x), y), pow(fabs(x), y)), 0, 5 + 3 * fabs(y * log(fabs(x))));
    }
}

TEST(the_ends_of_each_domain_are_right) {
    const double infinity = (double)INFINITY;
    assert_true(wlk_sin(0.0) == 0.0 && wlk_cos(0.0) == 1.0 && wlk_exp(0.0) == 1.0 && wlk_log(1.0) == 0.0);
    assert_true(wlk_exp(-infinity) == 0.0 && wlk_exp(1000.0) == infinity && wlk_log(0.0) == -infinity);
    assert_true(wlk_pow(0.0, 2.0) == 0.0 && wlk_pow(0.0, 0.0) == 1.0);
    assert_true(wlk_atan2(0.0, 0.0) == 0.0 && wlk_atan2(0.0, -1.0) == WLK_PI && wlk_atan2(-1.0, 0.0) == -WLK_PI / 2);
    assert_true(wlk_acos(1.0000001) == 0.0 && wlk_asin(-1.0000001) == -WLK_PI / 2);
    assert_true(isnan(wlk_sin(infinity)) && isnan(wlk_log(-1.0)) && isnan(wlk_exp((double)NAN)));
    assert_true(wlk_wrap(-1e-30, 360.0) == 0.0 && wlk_wrap(-90.0, 360.0) == 270.0);
    assert_between(wlk_sin(1e300), -1, 1);
}

// Fails on a build that fuses or reorders arithmetic, where a seed would give another sky.
TEST(every_build_computes_the_same_bits) {
    uint64_t digest = 0;
    for (size_t f = 0; f < COUNT_OF(FUNCTIONS); f++) {
        for (uint64_t i = 0; i < 1000; i++) {
            const double value = FUNCTIONS[f].ours(sample("x", i, FUNCTIONS[f].low, FUNCTIONS[f].high));
            uint64_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            digest = wlk_mix64(digest ^ bits);
        }
    }
    assert_int_equal(digest, 0x5a63959a32240320U);
}

TEST(random_numbers_are_those_of_splitmix64) {
    assert_int_equal(wlk_random_u64((wlk_random){0}, 0), 0xe220a8397b1dcdafU);
    assert_int_equal(wlk_random_u64((wlk_random){0}, 1), 0x6e789e6aa1b965f4U);
}

TEST(seeds_systems_and_branches_are_uniform_and_uncorrelated) {
    const wlk_random base = wlk_random_for(1, "clouds");
    const wlk_random others[] = {wlk_random_for(2, "clouds"), wlk_random_for(1, "cloudz"), wlk_random_branch(base, 0)};
    for (size_t other = 0; other < COUNT_OF(others); other++) {
        double sum = 0.0;
        double products = 0.0;
        for (uint64_t i = 0; i < SAMPLES; i++) {
            const double value = (double)wlk_random_unit(others[other], i);
            sum += value;
            products += (value - 0.5) * ((double)wlk_random_unit(base, i) - 0.5);
        }
        assert_near(sum / SAMPLES, 0.5, 0.01);
        assert_near(12.0 * products / SAMPLES, 0.0, 0.03);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_libm_to_the_last_few_bits),
        cmocka_unit_test(functions_of_two_arguments_agree_with_libm),
        cmocka_unit_test(the_ends_of_each_domain_are_right),
        cmocka_unit_test(every_build_computes_the_same_bits),
        cmocka_unit_test(random_numbers_are_those_of_splitmix64),
        cmocka_unit_test(seeds_systems_and_branches_are_uniform_and_uncorrelated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
