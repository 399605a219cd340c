#include "io/text.h"

#include <welkin/text.h>

enum {
    NUMBER_BYTES = 128
};

bool wlk_io_next_line(span *rest, span *line) {
    if (rest->length == 0) {
        return false;
    }
    const char *end = memchr(rest->start, '\n', rest->length);
    *line = (span){rest->start, end ? (size_t)(end - rest->start) : rest->length};
    *rest = span_after(*rest, line->length + (end != NULL));
    return true;
}

static span skip_spaces(span text) {
    while (text.length > 0 && is_space(text.start[0])) {
        text = span_after(text, 1);
    }
    return text;
}

bool wlk_io_next_word(span *rest, span *word) {
    *rest = skip_spaces(*rest);
    *word = (span){rest->start, 0};
    while (word->length < rest->length && !is_space(word->start[word->length])) {
        word->length++;
    }
    *rest = span_after(*rest, word->length);
    return word->length > 0;
}

span wlk_io_trim(span text) {
    text = skip_spaces(text);
    while (text.length > 0 && is_space(text.start[text.length - 1])) {
        text.length--;
    }
    return text;
}

static bool same_letters(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (upper_case(a[i]) != upper_case(b[i])) {
            return false;
        }
    }
    return true;
}

bool wlk_io_starts_with(span text, const char *prefix) {
    const size_t length = strlen(prefix);
    return text.length >= length && same_letters(text.start, prefix, length);
}

bool wlk_io_equals(span text, const char *word) {
    return text.length == strlen(word) && same_letters(text.start, word, text.length);
}

bool wlk_io_is_one_of(span text, const char *words) {
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        for (length = 0; words[length] && words[length] != ' ';) {
            length++;
        }
        if (length == text.length && same_letters(words, text.start, length)) {
            return true;
        }
    }
    return false;
}

const char *wlk_io_find_after(const char *text, const char *part) {
    const size_t length = strlen(part);
    for (; *text; text++) {
        if (same_letters(text, part, length)) { // the text's end differs from any letter, and stops the comparison
            return text + length;
        }
    }
    return NULL;
}

bool wlk_io_number(span text, double *value) {
    char pointed[NUMBER_BYTES];
    const char *comma = memchr(text.start, ',', text.length);
    if (comma && text.length <= sizeof pointed) {
        memcpy(pointed, text.start, text.length);
        pointed[comma - text.start] = '.';
        text.start = pointed;
    }
    return text.length > 0 && wlk_number_scan(text.start, text.length, value) == text.length;
}
