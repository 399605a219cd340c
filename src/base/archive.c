#include "base/archive.h"

#include "base/archive_limits.h"
#include "base/number.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

#define FLOAT_NAN_BITS 0x7fc00000U
#define DOUBLE_NAN_BITS 0x7ff8000000000000U

bool wlk_archive_keep(wlk_archive *archive, wlk_status status) {
    archive->status = archive->status == WLK_OK ? status : archive->status;
    return archive->status == WLK_OK;
}

bool wlk_archive_holds(wlk_archive *archive, size_t count, size_t item_bytes) {
    const bool bounded = wlk_reading(archive) || archive->out;
    if (archive->status == WLK_OK && bounded && item_bytes > 0 && count > (archive->end - archive->at) / item_bytes) {
        archive->status = wlk_reading(archive) ? wlk_fail(WLK_BAD_FORMAT, "it ends too soon")
                                               : wlk_fail(WLK_TOO_LARGE, "there is no room for what is written");
    }
    return archive->status == WLK_OK;
}

// The low `bytes` bytes of a number. Returns whether it has been read.
static bool word(wlk_archive *archive, uint64_t *value, size_t bytes) {
    if (!wlk_archive_holds(archive, 1, bytes)) {
        return false;
    }
    if (wlk_reading(archive)) {
        *value = 0;
        for (size_t i = 0; i < bytes; i++) {
            *value |= (uint64_t)archive->in[archive->at + i] << (8 * i);
        }
    } else if (archive->mode == WLK_ARCHIVE_HASH) {
        archive->hash = wlk_random_u64((wlk_random){archive->hash ^ *value}, bytes);
    } else {
        for (size_t i = 0; archive->out && i < bytes; i++) {
            archive->out[archive->at + i] = (uint8_t)(*value >> (8 * i));
        }
    }
    archive->at += bytes;
    return wlk_reading(archive);
}

// LEB128: seven bits a byte, and the eighth says that more follow.
void wlk_archive_u64(wlk_archive *archive, uint64_t *value) {
    uint64_t rest = wlk_reading(archive) ? 0 : *value;
    uint64_t sum = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = (rest & 0x7f) | (rest > 0x7f ? 0x80 : 0);
        const bool read = word(archive, &byte, 1);
        sum |= (byte & 0x7f) << shift;
        rest >>= 7;
        if (byte <= 0x7f) {
            if (read) {
                *value = sum;
            }
            return;
        }
    }
    if (archive->status == WLK_OK) {
        archive->status = wlk_fail(WLK_BAD_FORMAT, "it holds a number of over 64 bits");
    }
}

// Whether a value has been read, and may be kept.
static bool admits(wlk_archive *archive, bool within, double value, double least, double most) {
    if (!wlk_reading(archive) || archive->status != WLK_OK) {
        return false;
    }
    if (!within) {
        archive->status = wlk_fail(WLK_BAD_FORMAT, "it holds %s where %s to %s belongs", wlk_format_number(value).text,
                                   wlk_format_number(least).text, wlk_format_number(most).text);
    }
    return within;
}

void wlk_archive_u32(wlk_archive *archive, uint32_t *value, uint32_t most) {
    uint64_t wide = wlk_reading(archive) ? 0 : *value;
    wlk_archive_u64(archive, &wide);
    if (admits(archive, wide <= most, (double)wide, 0, most)) {
        *value = (uint32_t)wide;
    }
}

// The sign goes in the lowest bit, so that a small negative number is short too.
void wlk_archive_i64(wlk_archive *archive, int64_t *value, int64_t least, int64_t most) {
    const int64_t given = wlk_reading(archive) ? 0 : *value;
    uint64_t folded = given < 0 ? ~((uint64_t)given << 1) : (uint64_t)given << 1;
    wlk_archive_u64(archive, &folded);
    const int64_t number = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
    if (admits(archive, number >= least && number <= most, (double)number, (double)least, (double)most)) {
        *value = number;
    }
}

void wlk_archive_bool(wlk_archive *archive, bool *value) {
    uint32_t number = !wlk_reading(archive) && *value;
    wlk_archive_u32(archive, &number, 1);
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        *value = number != 0;
    }
}

void wlk_archive_floats(wlk_archive *archive, float *values, size_t count) {
    for (size_t i = 0; i < count && archive->status == WLK_OK; i++) {
        uint32_t bits = FLOAT_NAN_BITS;
        if (!wlk_reading(archive) && !isnan(values[i])) {
            memcpy(&bits, &values[i], sizeof bits);
        }
        uint64_t wide = bits;
        if (word(archive, &wide, sizeof bits)) {
            bits = (uint32_t)wide;
            memcpy(&values[i], &bits, sizeof bits);
        }
    }
}

void wlk_archive_doubles(wlk_archive *archive, double *values, size_t count) {
    for (size_t i = 0; i < count && archive->status == WLK_OK; i++) {
        uint64_t bits = DOUBLE_NAN_BITS;
        if (!wlk_reading(archive) && !isnan(values[i])) {
            memcpy(&bits, &values[i], sizeof bits);
        }
        if (word(archive, &bits, sizeof bits)) {
            memcpy(&values[i], &bits, sizeof bits);
        }
    }
}

void wlk_archive_float(wlk_archive *archive, float *value, float least, float most) {
    float number = wlk_reading(archive) ? 0 : wlk_archived_float(archive, *value, least, most);
    wlk_archive_floats(archive, &number, 1);
    if (admits(archive, number >= least && number <= most, (double)number, (double)least, (double)most)) {
        *value = number;
    }
}

void wlk_archive_double(wlk_archive *archive, double *value, double least, double most) {
    double number = wlk_reading(archive) ? 0 : *value;
    if (archive->mode == WLK_ARCHIVE_WRITE) { // as in wlk_archived_float()
        number = isnan(number) ? 0 : number;
        number = number < least ? least : (number > most ? most : number);
    }
    wlk_archive_doubles(archive, &number, 1);
    if (admits(archive, number >= least && number <= most, number, least, most)) {
        *value = number;
    }
}

void wlk_archive_bytes(wlk_archive *archive, void *bytes, size_t count) {
    uint8_t *each = bytes;
    for (size_t i = 0; i < count && archive->status == WLK_OK; i++) {
        uint64_t byte = wlk_reading(archive) ? 0 : each[i];
        if (word(archive, &byte, 1)) {
            each[i] = (uint8_t)byte;
        }
    }
}

void wlk_archive_text(wlk_archive *archive, char *text, size_t capacity) {
    uint32_t length = wlk_reading(archive) ? 0 : (uint32_t)strlen(text);
    wlk_archive_u32(archive, &length, (uint32_t)capacity - 1);
    if (wlk_reading(archive) && wlk_archive_holds(archive, length, 1)) {
        memset(text, 0, capacity);
    }
    wlk_archive_bytes(archive, text, length);
}
