// Decodes text files, as editors and spreadsheets on any system save them.
#include "io/arguments.h"
#include "io/text.h"

enum {
    END_OF_FILE_MARK = 0x1A, // from DOS
    NO_BREAK_SPACE = 0xA0,
    NARROW_NO_BREAK_SPACE = 0x202F,
    MINUS_SIGN = 0x2212,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATES = 0x400, // of each kind
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD,
    SECOND_PLANE = 0x10000,
    NOT_A_CHARACTER = 0x110000,
};

// Line noise leaves a few control codes below the tab in a text. Compressed data has one in 28 bytes.
enum {
    STRAY_CONTROLS = 8,
    BYTES_A_CONTROL = 64,
};

typedef enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG,
    LATIN1,
} encoding;

typedef struct decoder {
    const unsigned char *at, *end;
    encoding encoding;
} decoder;

static bool is_surrogate(uint32_t code) {
    return code >= HIGH_SURROGATE && code < LOW_SURROGATE + SURROGATES;
}

static uint32_t next_utf8(decoder *from) {
    static const uint32_t least_code[] = {0, 0x80, 0x800, SECOND_PLANE};
    uint32_t code = *from->at++;
    if (code < 0x80) {
        return code;
    }
    const int more = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
    if (more == 0 || code >= 0xF8) {
        return NOT_A_CHARACTER;
    }
    code &= 0x3FU >> more;
    for (int i = 0; i < more; i++) {
        if (from->at == from->end || (*from->at & 0xC0U) != 0x80) {
            return NOT_A_CHARACTER;
        }
        code = code << 6 | (*from->at++ & 0x3FU);
    }
    return code < least_code[more] || is_surrogate(code) ? NOT_A_CHARACTER : code;
}

static uint32_t next_utf16_unit(decoder *from) {
    if (from->end - from->at < 2) {
        from->at = from->end;
        return REPLACEMENT;
    }
    const uint32_t first = *from->at++;
    const uint32_t second = *from->at++;
    return from->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t next_utf16(decoder *from) {
    const uint32_t unit = next_utf16_unit(from);
    if (!is_surrogate(unit)) {
        return unit;
    }
    decoder ahead = *from;
    const uint32_t low = next_utf16_unit(&ahead) - LOW_SURROGATE;
    if (unit >= LOW_SURROGATE || low >= SURROGATES) {
        return REPLACEMENT;
    }
    *from = ahead;
    return SECOND_PLANE + (unit - HIGH_SURROGATE) * SURROGATES + low;
}

static uint32_t next_character(decoder *from) {
    if (from->encoding == LATIN1) {
        return *from->at++;
    }
    return from->encoding == UTF8 ? next_utf8(from) : next_utf16(from);
}

// UTF-16 shows in its mark, or in the zero half of a first ASCII character. What is not valid UTF-8 is Latin-1.
static encoding find_encoding(decoder from) {
    if (from.end - from.at >= 2) {
        const unsigned char first = from.at[0];
        const unsigned char second = from.at[1];
        if ((first == 0xFF && second == 0xFE) || second == 0) {
            return UTF16_LITTLE;
        }
        if ((first == 0xFE && second == 0xFF) || first == 0) {
            return UTF16_BIG;
        }
    }
    while (from.at < from.end) {
        if (next_utf8(&from) >= NOT_A_CHARACTER) {
            return LATIN1;
        }
    }
    return UTF8;
}

static char *put_utf8(char *to, uint32_t code) {
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= SECOND_PLANE);
    *to++ = (char)(lead[more] | code >> (6 * more));
    while (more-- > 0) {
        *to++ = (char)(0x80U | (code >> (6 * more) & 0x3FU));
    }
    return to;
}

static uint32_t plain_form(uint32_t code) {
    switch (code) {
    case '\0':
        return '?';
    case '\r':
        return '\n';
    case NO_BREAK_SPACE:
    case NARROW_NO_BREAK_SPACE:
        return ' ';
    case MINUS_SIGN:
        return '-';
    default:
        return code;
    }
}

static wlk_status transcode(decoder from, buffer *to) {
    char *end = to->bytes;
    uint32_t previous = 0;
    size_t controls = 0;
    while (from.at < from.end) {
        const uint32_t code = next_character(&from);
        controls += code < '\t';
        if (code != BYTE_ORDER_MARK && code != END_OF_FILE_MARK && !(code == '\n' && previous == '\r')) {
            end = put_utf8(end, plain_form(code));
        }
        previous = code;
    }
    *end = '\0';
    to->length = (size_t)(end - to->bytes);
    const bool is_binary = controls > STRAY_CONTROLS + to->length / BYTES_A_CONTROL;
    return is_binary ? wlk_fail(WLK_BAD_FORMAT, "is not text") : WLK_OK;
}

wlk_status wlk_io_decode_text(const wlk_allocator *allocator, buffer *text) {
    const unsigned char *bytes = (const unsigned char *)text->bytes;
    decoder from = {bytes, bytes + text->length, UTF8};
    if (text->length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) {
        from.at += 3;
    }
    from.encoding = find_encoding(from);
    if (from.encoding == UTF8) {
        return transcode(from, text); // in place, since it can only shrink
    }
    buffer decoded = {wlk_allocate(allocator, text->length + 2, 2), 0};
    if (!decoded.bytes) {
        return WLK_OUT_OF_MEMORY;
    }
    const wlk_status status = transcode(from, &decoded);
    wlk_release(allocator, text->bytes);
    *text = decoded;
    return status;
}

wlk_status wlk_io_load_text(const char *path, size_t limit, const wlk_allocator *allocator, buffer *text) {
    TRY(wlk_io_load(path, limit, allocator, text));
    const wlk_status status = wlk_io_decode_text(allocator, text);
    if (status != WLK_OK) {
        wlk_release(allocator, text->bytes);
        *text = (buffer){0};
    }
    return status;
}
