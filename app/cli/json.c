#include "cli/json.h"

#include <math.h>
#include <stdio.h>
#include <welkin/text.h>

#define INDENT 2

static void print_string(const char *text) {
    printf("\"");
    while (*text) {
        const int bytes = (int)wlk_character_bytes(text);
        if (bytes == 0) {
            printf("\\ufffd");
        } else if (*text == '"' || *text == '\\') {
            printf("\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            printf("\\u%04x", (unsigned)*text);
        } else {
            printf("%.*s", bytes, text);
        }
        text += bytes ? bytes : 1;
    }
    printf("\"");
}

static void begin_value(json *out, const char *key) {
    if (out->line_depth) {
        printf("%s", out->after_value ? ", " : "");
    } else if (out->depth) {
        printf("%s\n%*s", out->after_value ? "," : "", INDENT * out->depth, "");
    }
    if (key) {
        print_string(key);
        printf(": ");
    }
    out->after_value = true;
}

void json_open(json *out, const char *key, char bracket) {
    begin_value(out, key);
    printf("%c", bracket);
    out->depth++;
    out->after_value = false;
}

void json_open_line(json *out, const char *key, char bracket) {
    json_open(out, key, bracket);
    if (!out->line_depth) {
        out->line_depth = out->depth;
    }
}

void json_close(json *out, char bracket) {
    if (!out->line_depth && out->after_value) {
        printf("\n%*s", INDENT * (out->depth - 1), "");
    }
    if (out->line_depth == out->depth) {
        out->line_depth = 0;
    }
    out->depth--;
    out->after_value = true;
    printf("%c%s", bracket, out->depth ? "" : "\n");
}

void json_number(json *out, const char *key, double value) {
    begin_value(out, key);
    if (isfinite(value)) {
        printf("%.10g", value);
    } else {
        printf("null");
    }
}

void json_text(json *out, const char *key, const char *text) {
    begin_value(out, key);
    if (text && *text) {
        print_string(text);
    } else {
        printf("null");
    }
}

void json_flag(json *out, const char *key, bool value) {
    begin_value(out, key);
    printf("%s", value ? "true" : "false");
}
