#include "cli/pattern.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_DIGITS 10 // of a frame's number

// In "50%done" and "my%20data" the d starts a word. A width such as 04 leaves no doubt.
static bool starts_number(const char *sign, size_t width_length) {
    const char *letter = sign + 1 + width_length;
    return letter[0] == 'd' && (sign[1] == '0' || !isalpha((unsigned char)letter[1]));
}

wlk_status pattern_parse(const char *text, pattern *result) {
    size_t length = strlen(text);
    if (length + MOST_DIGITS >= PATTERN_PATH_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "the path is %zu bytes long; choose a shorter one", length);
    }
    *result = (pattern){.text = text, .number_at = length};
    for (const char *sign = strchr(text, '%'); sign; sign = strchr(sign + 1, '%')) {
        size_t width_length = strspn(sign + 1, "0123456789");
        if (!starts_number(sign, width_length)) {
            continue;
        }
        long digits = strtol(sign + 1, NULL, 10);
        if (result->number_length || digits > MOST_DIGITS) {
            return wlk_fail(WLK_INVALID, "'%s' may hold one number of up to %d digits, as f%%04d.png does", text,
                            MOST_DIGITS);
        }
        *result = (pattern){text, (size_t)(sign - text), width_length + 2, (int)digits};
    }
    return WLK_OK;
}

void pattern_path(const pattern *name, uint32_t frame, char path[PATTERN_PATH_BYTES]) {
    if (!name->number_length) {
        (void)snprintf(path, PATTERN_PATH_BYTES, "%s", name->text);
        return;
    }
    (void)snprintf(path, PATTERN_PATH_BYTES, "%.*s%0*lu%s", (int)name->number_at, name->text, name->digits,
                   (unsigned long)frame, name->text + name->number_at + name->number_length);
}
