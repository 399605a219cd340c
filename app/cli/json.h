// Prints JSON on standard output. `key` is null inside an array, and for the outermost value.
#ifndef APP_JSON_H
#define APP_JSON_H

#include <stdbool.h>

// Starts zeroed.
typedef struct json {
    int depth;
    int line_depth; // where the value that is being kept on one line began; 0 if none is
    bool after_value;
} json;

// `bracket` is '{' or '['.
void json_open(json *out, const char *key, char bracket);
void json_open_line(json *out, const char *key, char bracket);
void json_close(json *out, char bracket);

// A number that is not finite, and a null or empty text, print as null.
void json_number(json *out, const char *key, double value);
void json_text(json *out, const char *key, const char *text);
void json_flag(json *out, const char *key, bool value);

#endif
