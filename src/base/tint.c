#include "base/tint.h"

#include <string.h>

#include "base/number.h"

#define STRONGEST_TINT 4

static bool read_tint(const char *text, float factors[3]) {
    for (int i = 0; i < 3; i++) {
        text += strspn(text, " ");
        double factor = 0;
        const size_t length = wlk_number_scan(text, strcspn(text, ", "), &factor);
        text += length;
        text += strspn(text, " ");
        if (length == 0 || !(factor >= 0 && factor <= STRONGEST_TINT) || *text != (i < 2 ? ',' : '\0')) {
            return false;
        }
        factors[i] = (float)factor;
        text++;
    }
    return true;
}

wlk_status wlk_check_tint(const char *text) {
    float factors[3];
    if (!read_tint(text, factors)) {
        return wlk_fail(WLK_INVALID, "\"%s\" is no tint: give red, green and blue from 0 to %d, such as \"1,0.8,0.6\"",
                        text, STRONGEST_TINT);
    }
    return WLK_OK;
}

vec3 wlk_tint_of(const char *text) {
    float factors[3] = {1, 1, 1};
    read_tint(text, factors);
    return (vec3){factors[0], factors[1], factors[2]};
}
