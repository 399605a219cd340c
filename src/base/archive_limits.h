// Limits that several systems' chunks share.
#ifndef WLK_BASE_ARCHIVE_LIMITS_H
#define WLK_BASE_ARCHIVE_LIMITS_H

#include "base/archive.h"

// Of a running total, such as a volume: beyond any world's, and low enough that sums of them are finite.
#define WLK_LARGEST_TOTAL 1e100

// A value that has strayed from its limits is written as the nearer, so whatever a world has come to, its own save
// loads. A checksum takes the true value, and so still shows the fault.
static inline float wlk_archived_float(const wlk_archive *archive, float value, float least, float most) {
    if (archive->mode != WLK_ARCHIVE_WRITE || (value >= least && value <= most)) {
        return value;
    }
    const float number = value < least || value > most ? value : 0; // or else it is NaN
    return number < least ? least : (number > most ? most : number);
}

#endif
