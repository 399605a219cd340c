// The checks of a host's numbers: that they lie within their ranges, or are finite.
#ifndef WLK_BASE_RANGES_H
#define WLK_BASE_RANGES_H

#include "base/number.h"
#include "base/sized.h"

#include <float.h>
#include <math.h>

// A field, with both ends of its range.
typedef struct wlk_ranged {
    const char *name;
    double value, least, most;
} wlk_ranged;

// A number that was given as a float is shown with a float's digits.
static inline wlk_number_text wlk_format_given(double value) {
    const bool was_float = fabs(value) <= (double)FLT_MAX && (double)(float)value == value;
    return was_float ? wlk_format_float((float)value) : wlk_format_number(value);
}

// Names the first field that is out of its range, or NaN. `owner` leads its name, as "the zone's " does.
static inline wlk_status wlk_check_ranges(const char *owner, const wlk_ranged *fields, size_t count) {
    for (const wlk_ranged *field = fields; field < fields + count; field++) {
        if (!(field->value >= field->least && field->value <= field->most)) {
            wlk_fail(WLK_INVALID, "%s%s cannot be %s: give %s to %s", owner, field->name,
                     wlk_format_given(field->value).text, wlk_format_given(field->least).text,
                     wlk_format_given(field->most).text);
            return WLK_INVALID;
        }
    }
    return WLK_OK;
}

static inline bool wlk_point_is_finite(wlk_point point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

// The arguments of a query for a `thing`, such as "air": a world, and a finite position or place.
static inline wlk_status wlk_check_position(const void *world, wlk_point position, const char *thing) {
    if (world && !wlk_point_is_finite(position)) {
        wlk_fail(WLK_INVALID, "there is no %s at (%g, %g, %g): give a finite position", thing, position.x, position.y,
                 position.z);
        return WLK_INVALID;
    }
    return world ? WLK_OK : wlk_fail_null("world");
}

static inline wlk_status wlk_check_place(const void *world, double x, double z, const char *thing) {
    if (world && !(isfinite(x) && isfinite(z))) {
        wlk_fail(WLK_INVALID, "there is no %s at (%g, %g): give a finite place", thing, x, z);
        return WLK_INVALID;
    }
    return world ? WLK_OK : wlk_fail_null("world");
}

#endif
