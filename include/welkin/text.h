// Numbers and names read as the settings read them, for readers and tools built on Welkin.
#ifndef WELKIN_TEXT_H
#define WELKIN_TEXT_H

#include <welkin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reads a finite decimal number at the start of `text`, with a point whatever the locale.
// Returns how many of the `length` bytes it took: 0 if no number starts there.
WLK_API size_t wlk_number_scan(const char *text, size_t length, double *value);

// Reads a duration of 0 or more: "90s", "15m", "6h" or "365d".
WLK_API wlk_status wlk_duration_parse(const char *text, double *seconds);

// How many bytes the first character has if it is well-formed UTF-8; else 0, as for the end of the text.
WLK_API uint32_t wlk_character_bytes(const char *text);

// The fewest insertions, deletions, changes and swaps that turn one name into another, ignoring letter case.
WLK_API uint32_t wlk_name_distance(const char *a, const char *b);

#ifdef __cplusplus
}
#endif
#endif
