// OpenEXR, in full floats: the sun's disc is far brighter than a half can hold. It is written by hand, since the
// libraries for it are C++ and throw when memory runs out.
#include "io/picture/formats.h"

#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE = 20000630,
    FILE_VERSION = 2,
    CHANNELS = 3,
    FLOAT_TYPE = 2,
    ZIP_COMPRESSION = 3,
    BLOCK_ROWS = 16, // as that compression has them
    BLOCK_HEAD_BYTES = 8,
    OFFSET_BYTES = 8,
    CHANNEL_BYTES = 18,
    HEADER_ROOM = 512,
    PREDICTOR_BIAS = 128,
};

static unsigned char *put_word(unsigned char *at, uint32_t word) {
    for (int i = 0; i < 4; i++) {
        *at++ = (unsigned char)(word >> (8 * i));
    }
    return at;
}

static unsigned char *put_float(unsigned char *at, float value) {
    uint32_t word = 0;
    memcpy(&word, &value, sizeof word);
    return put_word(at, word);
}

static unsigned char *put_text(unsigned char *at, const char *text) {
    memcpy(at, text, strlen(text) + 1);
    return at + strlen(text) + 1;
}

static unsigned char *start_attribute(unsigned char *at, const char *name, const char *type, uint32_t bytes) {
    return put_word(put_text(put_text(at, name), type), bytes);
}

static unsigned char *put_window(unsigned char *at, const char *name, const wlk_picture *picture) {
    at = put_word(put_word(start_attribute(at, name, "box2i", 16), 0), 0);
    return put_word(put_word(at, picture->width - 1), picture->height - 1);
}

// The format keeps channels in the order of their names.
static unsigned char *put_header(unsigned char *at, const wlk_picture *picture) {
    static const char *const NAMES[CHANNELS] = {"B", "G", "R"};
    at = put_word(put_word(at, SIGNATURE), FILE_VERSION);
    at = start_attribute(at, "channels", "chlist", CHANNELS * CHANNEL_BYTES + 1);
    for (size_t c = 0; c < CHANNELS; c++) {
        at = put_word(put_word(put_text(at, NAMES[c]), FLOAT_TYPE), 0);
        at = put_word(put_word(at, 1), 1); // a sample in each column and each row
    }
    at = start_attribute(put_text(at, ""), "compression", "compression", 1);
    *at++ = ZIP_COMPRESSION;
    at = put_window(put_window(at, "dataWindow", picture), "displayWindow", picture);
    at = start_attribute(at, "lineOrder", "lineOrder", 1);
    *at++ = 0; // from the top
    at = put_float(start_attribute(at, "pixelAspectRatio", "float", 4), 1);
    at = put_float(put_float(start_attribute(at, "screenWindowCenter", "v2f", 8), 0), 0);
    at = put_float(start_attribute(at, "screenWindowWidth", "float", 4), 1);
    return put_text(at, "");
}

static size_t put_rows(unsigned char *bytes, const wlk_picture *picture, uint32_t top) {
    unsigned char *at = bytes;
    for (uint32_t y = top; y < top + BLOCK_ROWS && y < picture->height; y++) {
        for (size_t c = CHANNELS; c-- > 0;) {
            for (uint32_t x = 0; x < picture->width; x++) {
                at = put_float(at, linear_pixel(picture, x, y)[c]);
            }
        }
    }
    return (size_t)(at - bytes);
}

// The even bytes and then the odd ones, each as its step from the one before.
static void predict(const unsigned char *bytes, size_t count, unsigned char *steps) {
    unsigned char before = PREDICTOR_BIAS;
    for (size_t first = 0; first < 2; first++) {
        for (size_t i = first; i < count; i += 2) {
            *steps++ = (unsigned char)(bytes[i] - before + PREDICTOR_BIAS);
            before = bytes[i];
        }
    }
}

// A block that would not shrink is stored as it is.
static unsigned char *put_block(unsigned char *at, const wlk_picture *picture, uint32_t top, z_stream *zip,
                                unsigned char *steps) {
    unsigned char *data = at + BLOCK_HEAD_BYTES;
    size_t count = put_rows(data, picture, top);
    predict(data, count, steps);
    (void)deflateReset(zip);
    zip->next_in = steps;
    zip->avail_in = (uInt)count;
    zip->next_out = data;
    zip->avail_out = (uInt)count - 1;
    count = deflate(zip, Z_FINISH) == Z_STREAM_END ? zip->total_out : put_rows(data, picture, top);
    return put_word(put_word(at, top), (uint32_t)count) + count;
}

static uint32_t block_count(const wlk_picture *picture) {
    return (picture->height + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

// The blocks' offsets come before the blocks, and a pipe cannot be wound back, so the file is made in memory.
static size_t encode(unsigned char *bytes, const wlk_picture *picture, z_stream *zip, unsigned char *steps) {
    unsigned char *entry = put_header(bytes, picture);
    unsigned char *end = entry + (size_t)block_count(picture) * OFFSET_BYTES;
    for (uint32_t top = 0; top < picture->height; top += BLOCK_ROWS) {
        const uint64_t offset = (uint64_t)(end - bytes);
        entry = put_word(put_word(entry, (uint32_t)offset), (uint32_t)(offset >> 32));
        end = put_block(end, picture, top, zip, steps);
    }
    return (size_t)(end - bytes);
}

static voidpf allocate(voidpf allocator, uInt count, uInt item_bytes) {
    return wlk_allocate(allocator, count, item_bytes);
}

static void release(voidpf allocator, voidpf memory) {
    wlk_release(allocator, memory);
}

wlk_status wlk_io_write_exr(FILE *file, const wlk_picture *picture, const wlk_allocator *allocator) {
    const size_t block_bytes = (size_t)picture->width * BLOCK_ROWS * CHANNELS * sizeof(float);
    unsigned char *bytes = wlk_allocate(allocator, block_count(picture), block_bytes + HEADER_ROOM);
    unsigned char *steps = bytes ? wlk_allocate(allocator, block_bytes, 1) : NULL;
    z_stream zip = {.zalloc = allocate, .zfree = release, .opaque = (voidpf)allocator};
    const bool is_ready = steps && deflateInit(&zip, Z_DEFAULT_COMPRESSION) == Z_OK;
    if (is_ready) {
        (void)fwrite(bytes, 1, encode(bytes, picture, &zip, steps), file);
        (void)deflateEnd(&zip);
    }
    wlk_release(allocator, steps);
    wlk_release(allocator, bytes);
    return is_ready ? WLK_OK : WLK_OUT_OF_MEMORY;
}
