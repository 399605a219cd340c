// Heights with no header. What the settings leave open is found by trying each usual layout: land is smooth, and a
// wrong byte order or row length turns it into noise.
#include "io/arguments.h"
#include "io/terrain/grid.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_RAW_FILE (sizeof(float) * LONGEST_SIDE * LONGEST_SIDE)

enum {
    PROBES = 16384, // cells that a layout is judged on
    MOST_LAYOUTS = 96,
};

static const double NOISE_ROUGHNESS = 1;   // white noise has 2.7, and real land under 0.3
static const double CLEAR_ADVANTAGE = 1.5; // how much rougher a rival must be
static const double TINIEST_FLOAT = 1e-20; // below it, a float is really some other bytes

typedef struct raw_format {
    const char *name;
    size_t bytes;
    bool big_endian;
    bool is_signed;         // integers only: nothing in a file tells, so these are never guessed
    const char *extensions; // that rule out other sizes
    double low, high;       // the values that stand for terrain.file_min_m and terrain.file_max_m
} raw_format;

static const raw_format FORMATS[] = {
    {"u16le", 2, false, false, "r16", 0, UINT16_MAX},
    {"u16be", 2, true, false, "r16", 0, UINT16_MAX},
    {"i16le", 2, false, true, "r16", INT16_MIN, INT16_MAX},
    {"i16be", 2, true, true, "r16", INT16_MIN, INT16_MAX},
    {"f32le", 4, false, false, "r32 f32", 0, 1},
    {"f32be", 4, true, false, "r32 f32", 0, 1},
    {"u8", 1, false, false, "r8", 0, UINT8_MAX},
};

typedef struct raw_layout {
    const raw_format *format;
    size_t width, height;
    double roughness;
} raw_layout;

static bool is_float(const raw_format *format) {
    return format->bytes == sizeof(float);
}

static double value_at(const buffer *content, const raw_format *format, size_t index) {
    const unsigned char *bytes = (const unsigned char *)content->bytes + index * format->bytes;
    uint32_t bits = 0;
    for (size_t i = 0; i < format->bytes; i++) {
        bits = bits << 8 | bytes[format->big_endian ? i : format->bytes - 1 - i];
    }
    if (is_float(format)) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return (double)value;
    }
    return format->is_signed ? (double)(int16_t)bits : (double)bits;
}

static double probe(const buffer *content, const raw_format *format, size_t index) {
    const double value = value_at(content, format, index);
    return is_float(format) ? (double)to_height(value, METRES) : value;
}

// The mean step to the next column plus that to the next row, over the mean distance from the mean.
static double measure_roughness(const buffer *content, const raw_layout *layout) {
    const size_t count = layout->width * (layout->height - 1);
    const size_t stride = count / PROBES | 1U;
    double sum = 0;
    double steps = 0;
    double probes = 0;
    for (size_t i = 0; i < count; i += stride) {
        const double here = probe(content, layout->format, i);
        const double east = (i + 1) % layout->width == 0 ? here : probe(content, layout->format, i + 1);
        const double step = fabs(east - here) + fabs(probe(content, layout->format, i + layout->width) - here);
        if (here != 0 && fabs(here) < TINIEST_FLOAT) {
            return INFINITY;
        }
        if (!isnan(step)) {
            sum += here;
            steps += step;
            probes++;
        }
    }
    if (probes == 0 || steps == 0) {
        return probes == 0 ? (double)INFINITY : 0;
    }
    double spread = 0;
    for (size_t i = 0; i < count; i += stride) {
        spread += fmax(fabs(probe(content, layout->format, i) - sum / probes), 0); // fmax drops a void's NaN
    }
    return steps / spread;
}

static bool is_allowed(const terrain_source *source, const raw_format *format) {
    if (source->options.format[0]) {
        return strcmp(source->options.format, format->name) == 0;
    }
    return !format->is_signed &&
           (wlk_io_has_extension(source->path, "raw bin") || wlk_io_has_extension(source->path, format->extensions));
}

static bool is_power_of_two_plus_one(size_t side) {
    return side > 2 && ((side - 1) & (side - 2)) == 0;
}

static bool is_usual_shape(size_t width, size_t height) {
    return width == height || (is_power_of_two_plus_one(width) && is_power_of_two_plus_one(height));
}

static size_t list_layouts(const terrain_source *source, const buffer *content, raw_layout layouts[MOST_LAYOUTS]) {
    const double given_width = source->options.width;
    size_t count = 0;
    for (const raw_format *format = FORMATS; format < FORMATS + COUNT_OF(FORMATS); format++) {
        const size_t fitting = content->length / format->bytes / SHORTEST_SIDE;
        const size_t widest = is_allowed(source, format) ? fitting : 0;
        for (size_t width = SHORTEST_SIDE; width <= widest && width <= LONGEST_SIDE && count < MOST_LAYOUTS; width++) {
            const size_t height = content->length / (width * format->bytes);
            if (height >= SHORTEST_SIDE && height * width * format->bytes == content->length &&
                (isnan(given_width) ? is_usual_shape(width, height) : (double)width == given_width)) {
                layouts[count] = (raw_layout){format, width, height, 0};
                layouts[count].roughness = measure_roughness(content, &layouts[count]);
                count++;
            }
        }
    }
    return count;
}

static wlk_status fail_layout(const terrain_source *source, const buffer *content) {
    const terrain_options *options = &source->options;
    if (!isnan(options->width) && options->format[0]) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "its %zu bytes are not two or more whole rows of %g %s values; it is cut short, "
                        "or terrain.file_width is wrong",
                        content->length, options->width, options->format);
    }
    return wlk_fail(
        WLK_BAD_FORMAT, "its %zu bytes do not tell the raw grid's layout; unless it is cut short, set %s%s%s",
        content->length, isnan(options->width) ? "terrain.file_width" : "",
        isnan(options->width) && !options->format[0] ? " and " : "", options->format[0] ? "" : "terrain.file_format");
}

// Two 8-bit cells also make a smooth 16-bit one. They give themselves away by bytes that differ, but less than the
// cells do.
static bool is_paired_bytes(const buffer *content) {
    const unsigned char *bytes = (const unsigned char *)content->bytes;
    uint64_t within = 0;
    uint64_t between = 0;
    for (size_t i = 0; i + 3 < content->length; i += 2) {
        within += (uint64_t)abs(bytes[i + 1] - bytes[i]);
        between += (uint64_t)(abs(bytes[i + 2] - bytes[i]) + abs(bytes[i + 3] - bytes[i + 1])) / 2;
    }
    return within > 0 && within < between;
}

// A doubtful byte order is no rival: little-endian, the custom, has then been chosen.
static bool is_clear_winner(const terrain_source *source, const buffer *content, const raw_layout *best,
                            const raw_layout *layouts, size_t count) {
    for (const raw_layout *rival = layouts; rival < layouts + count; rival++) {
        const bool same_shape = rival->width == best->width && rival->height == best->height;
        if (!same_shape && rival->roughness <= CLEAR_ADVANTAGE * best->roughness) {
            return false;
        }
    }
    const bool size_is_known =
        source->options.format[0] || wlk_io_has_extension(source->path, best->format->extensions);
    return size_is_known ||
           (best->roughness < NOISE_ROUGHNESS && !(best->format->bytes == 2 && is_paired_bytes(content)));
}

static const raw_layout *choose_layout(const terrain_source *source, const buffer *content, const raw_layout *layouts,
                                       size_t count) {
    const raw_layout *best = NULL;
    for (const raw_layout *layout = layouts; layout < layouts + count; layout++) {
        const double handicap = layout->format->big_endian ? CLEAR_ADVANTAGE : 1;
        if (!best || handicap * layout->roughness < best->roughness) {
            best = layout;
        }
    }
    return best && is_clear_winner(source, content, best, layouts, count) ? best : NULL;
}

static wlk_status parse(const terrain_source *source, const buffer *content, height_grid *grid) {
    raw_layout layouts[MOST_LAYOUTS];
    const raw_layout *layout = choose_layout(source, content, layouts, list_layouts(source, content, layouts));
    if (!layout) {
        return fail_layout(source, content);
    }
    const raw_format *format = layout->format;
    height_scale scale = METRES;
    if (has_height_range(&source->options) || !(format->is_signed || is_float(format))) {
        TRY(wlk_io_scale_levels(&source->options, format->low, format->high, &scale));
    }
    TRY(wlk_io_grid_shape(grid, (double)layout->width, (double)layout->height));
    TRY(wlk_io_grid_allocate(grid, source->allocator));
    for (size_t i = 0; i < cell_count(grid); i++) {
        grid->heights_m[i] = to_height(value_at(content, format, i), scale);
    }
    return WLK_OK;
}

wlk_status wlk_io_read_raw(const terrain_source *source, height_grid *grid) {
    buffer content;
    TRY(wlk_io_load(source->path, LARGEST_RAW_FILE, source->allocator, &content));
    const wlk_status status = parse(source, &content, grid);
    wlk_release(source->allocator, content.bytes);
    return status;
}
