#include "base/names.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 127 // letters beyond it are only compared place by place
};

static bool same_letter(char a, char b) {
    const int lower = a | ('a' - 'A');
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | ('a' - 'A')));
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// The optimal string alignment distance, keeping the last three rows of its table.
static size_t edits_between(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *last = rows[(i + 2) % 3];
        const size_t *before_last = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t changed = last[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
            row[j] = smaller(changed, smaller(last[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                row[j] = smaller(row[j], before_last[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

uint32_t wlk_name_distance(const char *a, const char *b) {
    const size_t a_length = a ? strlen(a) : 0;
    const size_t b_length = b ? strlen(b) : 0;
    const size_t a_head = smaller(a_length, LONGEST_NAME);
    const size_t b_head = smaller(b_length, LONGEST_NAME);
    size_t edits = edits_between(a, a_head, b, b_head);
    for (size_t i = LONGEST_NAME; i < a_length || i < b_length; i++) {
        edits += i < a_length && i < b_length && same_letter(a[i], b[i]) ? 0 : 1;
    }
    return (uint32_t)smaller(edits, UINT32_MAX);
}

// How far `given` is from the candidate. Leaving out its section ("weather.") or its unit ("_ms") is one slip.
static uint32_t slips_between(const char *given, const char *candidate) {
    size_t slips = wlk_name_distance(given, candidate);
    const char *dot = strchr(candidate, '.');
    if (dot) {
        slips = smaller(slips, (size_t)wlk_name_distance(given, dot + 1) + 1);
    }
    const char *found = *given ? strstr(candidate, given) : NULL;
    if (found && found[strlen(given)] == '_') {
        slips = smaller(slips, 1);
    }
    return (uint32_t)slips;
}

void wlk_nearest_offer(wlk_nearest *nearest, const char *candidate) {
    const uint32_t distance = slips_between(nearest->given, candidate);
    if (!nearest->name[0] || distance < nearest->distance) {
        nearest->distance = distance;
        (void)snprintf(nearest->name, sizeof nearest->name, "%s", candidate);
    }
}
