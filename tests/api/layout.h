// A layout has a letter for each field of a struct, which a count may follow: f float, d double, q time, u uint32_t or
// enum, n count of what a pointer leads to, i int32_t, p pointer, t text of 64 bytes, and a pointer a and 8 bytes x
// that are never spoiled. A leading s is the struct's size. In an answer F and D need not be finite, and g is a float
// that need not be written.
#ifndef TESTS_API_LAYOUT_H
#define TESTS_API_LAYOUT_H

#include "check.h"

#include <stdlib.h>
#include <welkin/settings.h>

enum {
    MOST_FIELDS = 160
};

typedef struct field {
    char kind;
    size_t offset, bytes;
} field;

typedef struct shape {
    field fields[MOST_FIELDS];
    size_t count;
} shape;

static inline shape shape_of(const char *layout, size_t bytes) {
    shape made = {.count = 0};
    size_t offset = 0;
    for (const char *c = layout; *c;) {
        const char kind = *c;
        char *after = NULL;
        const long repeats = strtol(c + 1, &after, 10);
        size_t width = strchr("dDqx", kind) ? 8 : 4;
        width = strchr("pa", kind) ? sizeof(void *) : width;
        offset = (offset + width - 1) / width * width;
        width = kind == 't' ? WLK_SETTING_TEXT_BYTES : width;
        for (long i = 0; i < repeats || i == 0; i++, offset += width) {
            assert_true(made.count < MOST_FIELDS);
            made.fields[made.count++] = (field){kind, offset, width};
        }
        c = after + strspn(after, " ");
    }
    if (*layout && (offset > bytes || offset + 4 < bytes)) {
        fail_msg("the layout \"%s\" has %u bytes, and its struct %u", layout, (unsigned)offset, (unsigned)bytes);
    }
    return made;
}

static inline double real_at(const uint8_t *at, size_t bytes) {
    float single = 0;
    double twice = 0;
    memcpy(bytes == sizeof single ? (void *)&single : (void *)&twice, at, bytes);
    return bytes == sizeof single ? (double)single : twice;
}

#endif
