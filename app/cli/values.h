// Reads an option's value. Where the option was not given, the result is left as it is, and so may hold the default.
#ifndef APP_VALUES_H
#define APP_VALUES_H

#include "cli/options.h"

// One number of a value.
typedef struct value_part {
    const char *name; // for messages
    double min, max;
    bool whole;
} value_part;

wlk_status value_check(const value_part *part, double number);

// The numbers of a value such as "45,7" or "640x360".
wlk_status value_numbers(const arguments *args, option_id id, char separator, const value_part *parts, size_t count,
                         double *numbers);

wlk_status value_number(const arguments *args, option_id id, double min, double max, double *number);
wlk_status value_whole(const arguments *args, option_id id, uint32_t min, uint32_t max, uint32_t *number);

// "90s", "15m", "6h" or "365d".
wlk_status value_duration(const arguments *args, option_id id, double *seconds);

// The index of one of the option's choices.
wlk_status value_choice(const arguments *args, option_id id, uint32_t *index);

// Fails unless an option's file can be written, so that a long run does not end in that failure. The path may be null,
// and so may the extension that it must have.
wlk_status value_output(option_id id, const char *path, const char *extension);

// Passes a status on, with the option's name before a failure's message.
wlk_status value_blame(option_id id, wlk_status status);

#endif
