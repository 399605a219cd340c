#include "io/table/marks.h"

enum {
    GROUPED_BYTES = 32
};

static size_t sign_length(span number) {
    return number.length > 0 && strchr("+-", number.start[0]);
}

// Whether the mark may be either, as in 1,013 and -12.500, but not in 0.125.
static bool may_group(span number, char mark) {
    number = span_after(number, sign_length(number));
    return number.length >= 5 && number.length <= 7 && number.start[0] != '0' &&
           number.start[number.length - 4] == mark && is_digit(number.start[number.length - 1]);
}

static size_t digits_from(span text, size_t start) {
    size_t end = start;
    while (end < text.length && is_digit(text.start[end])) {
        end++;
    }
    return end - start;
}

// Reads "1,013.2", "1.013,2", "12 000" or "12'000". Returns the mark between its thousands, or 0 if it is not such.
static char read_grouped(span text, double *value) {
    const size_t sign = sign_length(text);
    const size_t first = digits_from(text, sign);
    size_t at = sign + first;
    if (first == 0 || first > 3 || text.start[sign] == '0' || at == text.length || text.length > GROUPED_BYTES ||
        !strchr(",. '", text.start[at])) {
        return 0;
    }
    const char mark = text.start[at];
    char plain[GROUPED_BYTES];
    size_t used = at;
    memcpy(plain, text.start, at);
    for (; at < text.length && text.start[at] == mark; at += 4, used += 3) {
        if (digits_from(text, at + 1) != 3) {
            return 0;
        }
        memcpy(plain + used, text.start + at + 1, 3);
    }
    if (at < text.length && (!strchr(",.", text.start[at]) || at + 1 + digits_from(text, at + 1) != text.length)) {
        return 0;
    }
    memcpy(plain + used, text.start + at, text.length - at);
    return (char)(wlk_io_number((span){plain, used + text.length - at}, value) ? mark : 0);
}

static size_t count_of(span text, char mark) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.start[i] == mark;
    }
    return count;
}

void wlk_io_marks_note(number_marks *marks, span cell) {
    const size_t points = count_of(cell, '.');
    const size_t commas = count_of(cell, ',');
    const bool point = points > 0;
    const bool comma = commas > 0;
    double number = 0;
    if (points + commas > 1) { // the first is then between thousands, and the other kind is the decimal one
        const char mark = read_grouped(cell, &number);
        marks->group_point |= mark == '.';
        marks->group_comma |= mark == ',';
        marks->decimal_point |= mark == ',';
        marks->has_points |= mark == ',';
        marks->decimal_comma |= mark == '.';
    } else if (((point && !marks->decimal_point) || (comma && !marks->decimal_comma)) && wlk_io_number(cell, &number)) {
        marks->has_points |= point;
        marks->decimal_point |= point && !may_group(cell, '.');
        marks->decimal_comma |= comma && !may_group(cell, ',');
    }
}

bool wlk_io_marks_in_doubt(const number_marks *marks, span cell) {
    return (!marks->decimal_point && !marks->group_point && may_group(cell, '.')) ||
           (!marks->decimal_comma && !marks->group_comma && may_group(cell, ','));
}

bool wlk_io_marks_read(const number_marks *marks, span cell, double *value) {
    if (marks->has_points && may_group(cell, ',')) {
        return marks->group_comma && !marks->decimal_comma && read_grouped(cell, value);
    }
    if (marks->decimal_comma && may_group(cell, '.')) {
        return marks->group_point && !marks->decimal_point && read_grouped(cell, value);
    }
    return wlk_io_number(cell, value) || read_grouped(cell, value);
}
