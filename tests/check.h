// cmocka, and the assertions that it lacks.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <welkin/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Declares a test, whose name states a fact.
#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline void check_between(double value, double low, double high, const char *text, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
        _fail(file, line);
    }
}

static inline void check_status(wlk_status status, wlk_status wanted, const char *naming, const char *file, int line) {
    if (status != wanted || !strstr(wlk_error_message(), naming)) {
        print_error("status %d, not %d naming \"%s\": %s\n", status, wanted, naming, wlk_error_message());
        _fail(file, line);
    }
}

#define assert_between(value, low, high)                                                                               \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_near(value, wanted, within)                                                                             \
    assert_between(value, (double)(wanted) - (double)(within), (double)(wanted) + (double)(within))
#define assert_ok(call) check_status(call, WLK_OK, "", __FILE__, __LINE__)
#define assert_refused(call, status, naming) check_status(call, status, naming, __FILE__, __LINE__)

// Skips the test, saying so, unless this file of real data is present.
static inline void need_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("skipped: %s is absent\n", path);
        skip();
        return;
    }
    (void)fclose(file);
}

#endif
