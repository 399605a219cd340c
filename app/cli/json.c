#include "cli/json.h"

#include <math.h>
#include <stdio.h>

#define INDENT 2

// The length of the well-formed UTF-8 character at `text`, or 0 (RFC 3629, section 4).
static int character_bytes(const unsigned char *text) {
    static const struct {
        unsigned char last_lead, second_min, second_max;
        int bytes;
    } forms[] = {
        {0x7f, 0, 0, 1},       {0xc1, 0, 0, 0},       {0xdf, 0x80, 0xbf, 2}, {0xe0, 0xa0, 0xbf, 3},
        {0xec, 0x80, 0xbf, 3}, {0xed, 0x80, 0x9f, 3}, {0xef, 0x80, 0xbf, 3}, {0xf0, 0x90, 0xbf, 4},
        {0xf3, 0x80, 0xbf, 4}, {0xf4, 0x80, 0x8f, 4}, {0xff, 0, 0, 0},
    };
    size_t form = 0;
    while (text[0] > forms[form].last_lead) {
        form++;
    }
    for (int i = 1; i < forms[form].bytes; i++) {
        if (text[i] < (i == 1 ? forms[form].second_min : 0x80) || text[i] > (i == 1 ? forms[form].second_max : 0xbf)) {
            return 0;
        }
    }
    return forms[form].bytes;
}

static void print_string(const char *text) {
    printf("\"");
    while (*text) {
        int bytes = character_bytes((const unsigned char *)text);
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
