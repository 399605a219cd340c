// Limits that several systems' chunks share.
#ifndef WLK_BASE_ARCHIVE_LIMITS_H
#define WLK_BASE_ARCHIVE_LIMITS_H

// Of a running total, such as a volume: beyond any world's, and low enough that sums of them are finite.
#define WLK_LARGEST_TOTAL 1e100

// What stands in a save, and in a checksum, for a value that may have strayed from its limits. So whatever a world has
// come to, its own save loads.
static inline float wlk_archived_float(float value, float least, float most) {
    if (value >= least && value <= most) {
        return value;
    }
    const float number = value < least || value > most ? value : 0; // or else it is NaN
    return number < least ? least : (number > most ? most : number);
}

#endif
