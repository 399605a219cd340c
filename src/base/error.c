#include <welkin/text.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

#define TEXT_OF(x) #x
#define TEXT(x) TEXT_OF(x)

enum {
    MESSAGE_BYTES = 1024
};

static const char DIGITS[] = "0123456789";

static THREAD_LOCAL char message[MESSAGE_BYTES];

const char *wlk_version(void) {
    return TEXT(WLK_VERSION_MAJOR) "." TEXT(WLK_VERSION_MINOR) "." TEXT(WLK_VERSION_PATCH);
}

const char *wlk_error_message(void) {
    return message;
}

#ifdef __clang__
#pragma clang diagnostic ignored "-Wformat-nonliteral" // the whole format was checked at the call of wlk_fail()
#endif

// How many bytes the first `length` of a format give.
static size_t printed_bytes(char *format, size_t length, va_list arguments) {
    const char cut = format[length];
    va_list copy;
    va_copy(copy, arguments);
    format[length] = '\0';
    const int bytes = vsnprintf(NULL, 0, format, copy);
    format[length] = cut;
    va_end(copy);
    return bytes > 0 ? (size_t)bytes : 0;
}

// Puts a point for the locale's mark, which may be of several bytes, in the number from `start` to `end`.
static void restore_point(char *line, size_t start, size_t end) {
    const size_t length = strlen(line);
    const size_t first_digit = start < length ? start + strcspn(line + start, DIGITS) : length;
    const size_t mark = first_digit + strspn(line + first_digit, DIGITS);
    const size_t fraction = mark + strcspn(line + mark, DIGITS);
    if (fraction < end && mark < length && line[mark] != 'e' && line[mark] != 'E') {
        line[mark] = '.';
        memmove(line + mark + 1, line + fraction, length - fraction + 1);
    }
}

// C has no portable way to print in another locale than the host's. So each real number is found in the line by
// printing the format up to it, last first, and the text that the line quotes is left alone.
static void restore_points(char *line, const char *format, va_list arguments) {
    char part[MESSAGE_BYTES];
    const size_t length = strlen(format);
    if (length >= sizeof part) {
        return;
    }
    memcpy(part, format, length + 1);
    for (size_t at = length; at-- > 0;) {
        size_t signs = 0; // in a row, of which each pair is a plain one
        while (signs <= at && part[at - signs] == '%') {
            signs++;
        }
        const size_t letter = signs % 2 == 1 ? at + 1 + strspn(part + at + 1, "+-# .*lL0123456789") : length;
        if (letter < length && strchr("eEfFgG", part[letter])) {
            restore_point(line, printed_bytes(part, at, arguments), printed_bytes(part, letter + 1, arguments));
        }
    }
}

// The forms are those of RFC 3629, section 4.
uint32_t wlk_character_bytes(const char *text) {
    static const struct {
        unsigned char last_lead, least_second, most_second, bytes;
    } FORMS[] = {
        {0x00, 0, 0, 0},       {0x7F, 0, 0, 1},       {0xC1, 0, 0, 0},       {0xDF, 0x80, 0xBF, 2},
        {0xE0, 0xA0, 0xBF, 3}, {0xEC, 0x80, 0xBF, 3}, {0xED, 0x80, 0x9F, 3}, {0xEF, 0x80, 0xBF, 3},
        {0xF0, 0x90, 0xBF, 4}, {0xF3, 0x80, 0xBF, 4}, {0xF4, 0x80, 0x8F, 4}, {0xFF, 0, 0, 0},
    };
    const unsigned char *bytes = (const unsigned char *)(text ? text : "");
    size_t form = 0;
    while (bytes[0] > FORMS[form].last_lead) {
        form++;
    }
    for (int i = 1; i < FORMS[form].bytes; i++) {
        if (bytes[i] < (i == 1 ? FORMS[form].least_second : 0x80) ||
            bytes[i] > (i == 1 ? FORMS[form].most_second : 0xBF)) {
            return 0;
        }
    }
    return FORMS[form].bytes;
}

static bool starts_with_control_code(const unsigned char *text) {
    return text[0] < ' ' || text[0] == 0x7F || (text[0] == 0xC2 && text[1] < 0xA0);
}

// Quoted input must not break the line, drive a terminal, or trip a host that decodes UTF-8 strictly.
static void make_printable(char *line) {
    while (*line) {
        const uint32_t bytes = starts_with_control_code((const unsigned char *)line) ? 0 : wlk_character_bytes(line);
        if (bytes == 0) {
            *line = (unsigned char)*line < ' ' ? ' ' : '?';
        }
        line += bytes > 0 ? bytes : 1;
    }
}

wlk_status wlk_fail(wlk_status status, const char *format, ...) {
    char line[MESSAGE_BYTES] = ""; // apart from `message`, which may be one of the arguments
    if (format) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        va_start(arguments, format);
        restore_points(line, format, arguments);
        va_end(arguments);
    }
    make_printable(line);
    memcpy(message, line, sizeof message);
    return status;
}
