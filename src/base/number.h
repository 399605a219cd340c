// Numbers as text, with a point whatever the locale.
#ifndef WLK_BASE_NUMBER_H
#define WLK_BASE_NUMBER_H

#include <welkin/text.h>

// Returned by value, so that `wlk_format_number(x).text` can be an argument.
typedef struct wlk_number_text {
    char text[64];
} wlk_number_text;

// Just enough digits for wlk_number_scan() to read the same value back.
WLK_API wlk_number_text wlk_format_number(double value);
WLK_API wlk_number_text wlk_format_float(float value);

#endif
