// File names with a frame's number in them, such as "f%04d.png".
#ifndef APP_PATTERN_H
#define APP_PATTERN_H

#include <welkin/base.h>

#define PATTERN_PATH_BYTES 4096

typedef struct pattern {
    const char *text;
    size_t number_at;     // where "%d" or "%04d" starts; any other percent sign is itself
    size_t number_length; // 0 if there is no number
    int digits;           // the fewest to write
} pattern;

// The text must outlive the pattern.
wlk_status pattern_parse(const char *text, pattern *result);

void pattern_path(const pattern *name, uint32_t frame, char path[PATTERN_PATH_BYTES]);

#endif
