// Finds the public functions in the headers, so that none is left out of a table.
#ifndef TESTS_API_HEADERS_H
#define TESTS_API_HEADERS_H

#include "api/stage.h"

static inline FILE *open_header(const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/include/welkin/%s", SOURCE_DIR, name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    return file;
}

static inline size_t count_rows_of(const char *header) {
    FILE *file = open_header(header);
    size_t count = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "WLK_API ", strlen("WLK_API ")) == 0) {
            line[strcspn(line, "(")] = '\0';
            const char *name = strrchr(line, ' ');
            if (!row_named(name + strspn(name, " *"))) {
                fail_msg("%s is in no row", name);
            }
            count++;
        }
    }
    (void)fclose(file);
    return count;
}

// For a header and those that it includes.
static inline void assert_rows_for(const char *umbrella) {
    FILE *file = open_header(umbrella);
    size_t count = count_rows_of(umbrella);
    for (char line[256], header[64]; fgets(line, sizeof line, file);) {
        count += sscanf(line, "#include <welkin/%63[^>]", header) == 1 ? count_rows_of(header) : 0;
    }
    (void)fclose(file);
    assert_int_equal(count, row_count);
    print_message("%u functions\n", (unsigned)count);
}

#endif
