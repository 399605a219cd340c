// The one loader of every text format, and the pieces that their readers cut text into. No locale plays a part.
#ifndef IO_TEXT_H
#define IO_TEXT_H

#include "io/files.h"

#include <string.h>

// A stretch of some text, with no zero after it.
typedef struct span {
    const char *start;
    size_t length;
} span;

// Turns UTF-8, UTF-16 or Latin-1 into UTF-8 with no byte-order mark, whose lines end in '\n'. Typographic spaces and
// minus signs become plain ones. The buffer is the caller's to release even after a failure.
wlk_status wlk_io_decode_text(const wlk_allocator *allocator, buffer *text);

// Loads and decodes. After a failure there is nothing to release.
wlk_status wlk_io_load_text(const char *path, size_t limit, const wlk_allocator *allocator, buffer *text);

// Take the next line, or the next run of characters between spaces, off `rest`; false at its end.
bool wlk_io_next_line(span *rest, span *line);
bool wlk_io_next_word(span *rest, span *word);

span wlk_io_trim(span text);

// These ignore letter case. `words` has a space between each two.
bool wlk_io_starts_with(span text, const char *prefix);
bool wlk_io_equals(span text, const char *word);
bool wlk_io_is_one_of(span text, const char *words);

// What follows the first `part` in a text; null if there is none.
const char *wlk_io_find_after(const char *text, const char *part);

// Whether the whole text is one finite number, with a decimal point or comma.
bool wlk_io_number(span text, double *value);

static inline span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static inline span span_after(span text, size_t skipped) {
    return (span){text.start + skipped, text.length - skipped};
}

// The precision for "%.*s" that quotes a span in a message, and leaves room for the rest of it. It cuts between
// characters.
static inline int quoted_length(span text) {
    size_t length = text.length < 48 ? text.length : 48;
    while (length > 0 && length < text.length && ((unsigned char)text.start[length] & 0xC0U) == 0x80) {
        length--;
    }
    return (int)length;
}

static inline bool is_space(char c) {
    return (unsigned char)c <= ' ' && c != '\0';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char upper_case(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline bool is_letter(char c) {
    return upper_case(c) >= 'A' && upper_case(c) <= 'Z';
}

#endif
