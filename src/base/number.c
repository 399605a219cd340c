// The C library converts exactly, but its decimal point follows the locale. So it is only ever given, or asked for,
// digits and an exponent.
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 64,         // later ones only count as zero or not
    MOST_QUICK_DIGITS = 19,   // fit 64 bits
    LARGEST_EXACT_POWER = 22, // of ten, in a double
    EXPONENT_LIMIT = 100000000,
    FEWEST_PLAIN_PLACES = -5, // outside these, a number is written with an exponent
    MOST_PLAIN_PLACES = 16,
};

// The value digits x 10^exponent.
typedef struct decimal {
    char digits[MOST_DIGITS + 1];
    int count; // with no leading zeros
    int64_t exponent;
} decimal;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static void append_digit(decimal *number, char digit) {
    if (number->count >= MOST_DIGITS) {
        number->exponent++;
        if (digit != '0') {
            number->digits[MOST_DIGITS - 1] |= 1; // odd, so that it lies off any tie
        }
    } else if (number->count > 0 || digit != '0') {
        number->digits[number->count++] = digit;
    }
}

static void drop_trailing_zeros(decimal *number) {
    while (number->count > 0 && number->digits[number->count - 1] == '0') {
        number->count--;
        number->exponent++;
    }
}

static size_t scan_sign(const char *text, size_t length) {
    return length > 0 && (text[0] == '-' || text[0] == '+') ? 1 : 0;
}

static size_t scan_digits(const char *text, size_t length, decimal *number) {
    size_t at = 0;
    for (; at < length && is_digit(text[at]); at++) {
        append_digit(number, text[at]);
    }
    return at;
}

static size_t scan_mantissa(const char *text, size_t length, decimal *number) {
    const size_t whole = scan_digits(text, length, number);
    if (whole == length || text[whole] != '.') {
        return whole;
    }
    const size_t places = scan_digits(text + whole + 1, length - whole - 1, number);
    number->exponent -= (int64_t)places;
    return whole + places > 0 ? whole + 1 + places : 0;
}

static size_t scan_exponent(const char *text, size_t length, decimal *number) {
    if (length < 2 || (text[0] != 'e' && text[0] != 'E')) {
        return 0;
    }
    const size_t first = 1 + scan_sign(text + 1, length - 1);
    size_t at = first;
    int64_t exponent = 0;
    for (; at < length && is_digit(text[at]); at++) {
        exponent = exponent < EXPONENT_LIMIT ? exponent * 10 + (text[at] - '0') : exponent;
    }
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return at > first ? at : 0;
}

// Where the digits and the power of ten are both exact doubles, one operation rounds correctly (Clinger 1990).
static bool convert_quickly(const decimal *number, double *value) {
    static const double powers[LARGEST_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                           1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                           1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->count > MOST_QUICK_DIGITS || llabs(number->exponent) > LARGEST_EXACT_POWER) {
        return false;
    }
    uint64_t whole = 0;
    for (int i = 0; i < number->count; i++) {
        whole = whole * 10 + (uint64_t)(number->digits[i] - '0');
    }
    const double power = powers[llabs(number->exponent)];
    *value = number->exponent < 0 ? (double)whole / power : (double)whole * power;
    return whole >> DBL_MANT_DIG == 0;
}

static double value_of(const decimal *number) {
    double value = 0.0;
    if (convert_quickly(number, &value)) {
        return value;
    }
    char text[MOST_DIGITS + 32];
    (void)snprintf(text, sizeof text, "0%.*se%lld", number->count, number->digits, (long long)number->exponent);
    return strtod(text, NULL);
}

size_t wlk_number_scan(const char *text, size_t length, double *value) {
    if (!text || !value) {
        return 0;
    }
    decimal number = {0};
    size_t at = scan_sign(text, length);
    const size_t mantissa_bytes = scan_mantissa(text + at, length - at, &number);
    if (mantissa_bytes == 0) {
        return 0;
    }
    at += mantissa_bytes;
    at += scan_exponent(text + at, length - at, &number);
    drop_trailing_zeros(&number);
    const double size = value_of(&number);
    if (!isfinite(size)) {
        return 0;
    }
    *value = text[0] == '-' ? -size : size;
    return at;
}

static decimal rounded_to_digits(double size, int digits) {
    char text[MOST_DIGITS];
    (void)snprintf(text, sizeof text, "%.*e", digits - 1, size);
    decimal number = {.exponent = 1 - digits};
    const char *c = text;
    for (; *c && *c != 'e'; c++) {
        if (is_digit(*c)) {
            append_digit(&number, *c);
        }
    }
    scan_exponent(c, strlen(c), &number);
    drop_trailing_zeros(&number);
    return number;
}

static wlk_number_text written(const char *sign, const decimal *number) {
    static const char zeros[] = "0000000000000000";
    const char *digits = number->digits;
    const int count = number->count;
    const int places = count + (int)number->exponent; // before the point
    wlk_number_text result;
    char *text = result.text;
    const size_t room = sizeof result.text;
    if (count == 0) {
        (void)snprintf(text, room, "0");
    } else if (places < FEWEST_PLAIN_PLACES || places > MOST_PLAIN_PLACES) {
        (void)snprintf(text, room, "%s%c%s%.*se%d", sign, digits[0], count > 1 ? "." : "", count - 1, digits + 1,
                       places - 1);
    } else if (places <= 0) {
        (void)snprintf(text, room, "%s0.%.*s%.*s", sign, -places, zeros, count, digits);
    } else if (places >= count) {
        (void)snprintf(text, room, "%s%.*s%.*s", sign, count, digits, places - count, zeros);
    } else {
        (void)snprintf(text, room, "%s%.*s.%.*s", sign, places, digits, count - places, digits + places);
    }
    return result;
}

static wlk_number_text format(double value, bool single) {
    if (isnan(value)) {
        return (wlk_number_text){"nan"};
    }
    if (isinf(value)) {
        return value < 0.0 ? (wlk_number_text){"-inf"} : (wlk_number_text){"inf"};
    }
    const double size = fabs(value);
    decimal number = {0};
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        number = rounded_to_digits(size, digits);
        if (single ? (float)value_of(&number) == (float)size : value_of(&number) == size) {
            break;
        }
    }
    return written(value < 0.0 ? "-" : "", &number);
}

wlk_number_text wlk_format_number(double value) {
    return format(value, false);
}

wlk_number_text wlk_format_float(float value) {
    return format((double)value, true);
}
