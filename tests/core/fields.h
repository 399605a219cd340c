// Finds the fields of a chunk, and gives them the values that are most likely to do harm.
#ifndef TESTS_CORE_FIELDS_H
#define TESTS_CORE_FIELDS_H

#include "base/system.h"
#include "core/forgery.h"

#include <float.h>

enum {
    EXTREMES = 12,
    LONGEST_FIELD = 10
};

// A float, a double, or else a whole number or a byte of a text.
typedef struct field {
    size_t at, bytes;
    bool is_real;
} field;

// A writer that runs out of room stops before the word that does not fit, which tells where words end.
static inline size_t written_within(wlk_world *world, const wlk_system *system, size_t room) {
    static uint8_t out[LONGEST_RECIPE];
    wlk_archive archive = {WLK_ARCHIVE_WRITE, system->version, out, .end = room};
    system->transfer(world, &archive);
    return archive.at;
}

static inline field field_at(wlk_world *world, const piece *chunk, size_t at) {
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_system *system = world->systems[i];
        if (has_tag(chunk, system->tag) && written_within(world, system, at + 1) == at) {
            return (field){at, written_within(world, system, at + 4) > at ? 4 : 8, true};
        }
    }
    field whole = {at, 1, false};
    while (at + whole.bytes < chunk->bytes && whole.bytes < LONGEST_FIELD &&
           chunk->contents[at + whole.bytes - 1] > 0x7f) {
        whole.bytes++;
    }
    return whole;
}

static inline size_t put_real(uint8_t *out, field place, double value) {
    wlk_archive archive = {WLK_ARCHIVE_WRITE, .end = LONGEST_FIELD};
    archive.out = out;
    float single = (float)(fabs(value) > (double)FLT_MAX && isfinite(value) ? copysign((double)FLT_MAX, value) : value);
    place.bytes == 4 ? wlk_archive_floats(&archive, &single, 1) : wlk_archive_doubles(&archive, &value, 1);
    return archive.at;
}

static inline size_t put_whole(uint8_t *out, uint64_t value) {
    wlk_archive archive = {WLK_ARCHIVE_WRITE, .end = LONGEST_FIELD};
    archive.out = out;
    wlk_archive_u64(&archive, &value);
    return archive.at;
}

// Returns the bytes that it takes.
static inline size_t put_extreme(uint8_t *out, field place, int extreme) {
    static const double REALS[EXTREMES] = {DBL_MAX, -DBL_MAX, 0,    1e-44, DBL_TRUE_MIN,     -1,
                                           1,       1e4,      -1e5, 1e8,   (double)INFINITY, (double)NAN};
    static const uint64_t WHOLES[EXTREMES] = {
        UINT64_MAX - 1, UINT64_MAX, 0, 1, 2, 3, 16, 127, 4096, UINT32_MAX, (uint64_t)1 << 45, (uint64_t)1 << 58};
    return place.is_real ? put_real(out, place, REALS[extreme]) : put_whole(out, WHOLES[extreme]);
}

// The limit that the latest refusal named, as in "it holds 9 where 0 to 4 belongs". Returns 0 if it named none.
static inline size_t put_limit(uint8_t *out, field place, bool is_upper) {
    const char *where = strstr(wlk_error_message(), " where ");
    if (!where || !strstr(where, " belongs")) {
        return 0;
    }
    char *rest = NULL;
    const double least = strtod(where + strlen(" where "), &rest);
    const double limit = is_upper ? strtod(rest + strlen(" to "), NULL) : least;
    if (place.is_real) {
        return put_real(out, place, limit);
    }
    // The first of the wholes is the greatest signed number, or nearly twice that. A large limit has been rounded.
    const bool is_signed = strtod(strstr(wlk_error_message(), "holds ") + strlen("holds "), NULL) < 1e19;
    const uint64_t size = (uint64_t)(fabs(limit) < 0x1p53 ? fabs(limit) : fabs(limit) * (1 - 0x1p-52));
    return put_whole(out, is_signed ? 2 * size - (limit < 0) : size);
}

#endif
