// SRTM tiles: one degree square, in big-endian 16-bit metres, with samples on the edges. The name gives the place.
#include "io/arguments.h"
#include "io/terrain/grid.h"
#include "io/text.h"

static const uint32_t SIDES[] = {3601, 1801, 1201, 601, 401, 121}; // for 1, 2, 3, 6, 9 and 30 seconds of arc

// Reads a hemisphere's letter and whole degrees; NaN for anything else.
static double read_angle(const char *text, const char hemispheres[2], int digits) {
    const char letter = upper_case(text[0]);
    double degrees = letter == hemispheres[0] || letter == hemispheres[1] ? 0 : (double)NAN;
    for (int i = 1; i <= digits && !isnan(degrees); i++) {
        degrees = is_digit(text[i]) ? 10 * degrees + (text[i] - '0') : (double)NAN;
    }
    return letter == hemispheres[1] ? -degrees : degrees;
}

// Finds the south-west corner, as in N44W072, anywhere in the name.
static wlk_status find_middle(const char *path, grid_frame *frame) {
    for (const char *at = wlk_io_file_name(path); *at; at++) {
        const double south_deg = read_angle(at, "NS", 2);
        const double west_deg = isnan(south_deg) ? south_deg : read_angle(at + 3 + (at[3] == '_'), "EW", 3);
        if (fabs(south_deg + 0.5) < 90 && fabs(west_deg + 0.5) < 180) {
            frame->middle_x = west_deg + 0.5;
            frame->middle_y = south_deg + 0.5;
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_BAD_FORMAT, "an SRTM tile's name must give its south-west corner; rename it like N44W072.hgt");
}

// Beyond 50 degrees of latitude, some tiles have every second column only.
static wlk_status find_shape(size_t bytes, height_grid *grid) {
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        const size_t columns = bytes / sizeof(int16_t) / SIDES[i];
        if (columns * SIDES[i] * sizeof(int16_t) == bytes && (columns == SIDES[i] || 2 * columns == SIDES[i] + 1)) {
            return wlk_io_grid_shape(grid, (double)columns, SIDES[i]);
        }
    }
    return wlk_fail(WLK_BAD_FORMAT,
                    "has %zu bytes, but an SRTM tile has 1201 x 1201 or 3601 x 3601 samples of two; "
                    "it is cut short, or still zipped",
                    bytes);
}

static wlk_status parse(const terrain_source *source, const buffer *content, height_grid *grid) {
    grid_frame frame = {0};
    TRY(find_shape(content->length, grid));
    TRY(find_middle(source->path, &frame));
    TRY(wlk_io_grid_allocate(grid, source->allocator));
    const unsigned char *bytes = (const unsigned char *)content->bytes;
    for (size_t i = 0; i < cell_count(grid); i++) {
        grid->heights_m[i] = to_height((int16_t)(bytes[2 * i] << 8 | bytes[2 * i + 1]), METRES);
    }
    frame.step_x = 1.0 / (grid->width - 1);
    frame.step_y = -1.0 / (grid->height - 1);
    return wlk_io_grid_place(grid, frame, &(projection){.method = GEOGRAPHIC});
}

wlk_status wlk_io_read_hgt(const terrain_source *source, height_grid *grid) {
    buffer content;
    TRY(wlk_io_load(source->path, 32 * MEBIBYTE, source->allocator, &content));
    const wlk_status status = parse(source, &content, grid);
    wlk_release(source->allocator, content.bytes);
    return status;
}
