// ESRI ASCII grids: a few lines of keys and values, then the heights from the north-west corner.
#include "io/arguments.h"
#include "io/terrain/grid.h"
#include "io/text.h"

// With no .prj file, a cell smaller than this among plausible angles is taken to be in degrees.
static const double COARSEST_CELL_DEG = 0.1;

typedef enum header_key {
    COLUMNS,
    ROWS,
    WEST_EDGE,
    SOUTH_EDGE,
    WEST_CENTRE,
    SOUTH_CENTRE,
    CELL,
    CELL_X,
    CELL_Y,
    NO_DATA,
    KEY_COUNT,
} header_key;

static const char *const SPELLINGS[KEY_COUNT] = {
    [COLUMNS] = "ncols",
    [ROWS] = "nrows",
    [WEST_EDGE] = "xllcorner",
    [SOUTH_EDGE] = "yllcorner",
    [WEST_CENTRE] = "xllcenter xllcentre",
    [SOUTH_CENTRE] = "yllcenter yllcentre",
    [CELL] = "cellsize",
    [CELL_X] = "dx xdim",
    [CELL_Y] = "dy ydim",
    [NO_DATA] = "nodata_value nodata",
};

static header_key find_key(span word) {
    header_key key = COLUMNS;
    while (key < KEY_COUNT && !wlk_io_is_one_of(word, SPELLINGS[key])) {
        key++;
    }
    return key;
}

// The text from its first line that starts with a key; empty if there is none.
static span skip_titles(span text) {
    span rest = text;
    for (span line, word; wlk_io_next_line(&rest, &line); text = rest) {
        if (wlk_io_next_word(&line, &word) && find_key(word) != KEY_COUNT) {
            break;
        }
    }
    return text;
}

bool wlk_io_is_esri(const char *text) {
    return wlk_io_find_after(skip_titles(span_of(text)).start, SPELLINGS[COLUMNS]) != NULL;
}

static bool read_value(span word, double *value) {
    if (wlk_io_number(word, value)) {
        return true;
    }
    *value = NAN;
    return wlk_io_is_one_of(word, "nan -nan na null * inf -inf 1.#QNAN -1.#IND -1.#INF");
}

static wlk_status fail_value(const char *text, span word) {
    size_t line = 1;
    for (const char *c = text; c < word.start; c++) {
        line += *c == '\n';
    }
    return wlk_fail(WLK_BAD_FORMAT, "line %zu: \"%.*s\" is not a number", line, quoted_length(word), word.start);
}

// Takes the header off `rest`. A key that it lacks is NaN.
static wlk_status read_header(const char *text, span *rest, double header[KEY_COUNT]) {
    for (size_t key = 0; key < KEY_COUNT; key++) {
        header[key] = NAN;
    }
    span ahead = *rest;
    for (span word; wlk_io_next_word(&ahead, &word) && find_key(word) != KEY_COUNT; *rest = ahead) {
        span value;
        if (!wlk_io_next_word(&ahead, &value) || !read_value(value, &header[find_key(word)])) {
            return fail_value(text, value);
        }
    }
    header[CELL_X] = isnan(header[CELL_X]) ? header[CELL] : header[CELL_X];
    header[CELL_Y] = isnan(header[CELL_Y]) ? header[CELL] : header[CELL_Y];
    if (isnan(header[COLUMNS]) || isnan(header[ROWS]) || !(header[CELL_X] > 0 && header[CELL_Y] > 0)) {
        return wlk_fail(WLK_BAD_FORMAT, "its header needs ncols, nrows and a cellsize above 0");
    }
    return WLK_OK;
}

static wlk_status check_count(span rest, const height_grid *grid) {
    size_t count = 0;
    for (span word; wlk_io_next_word(&rest, &word);) {
        count++;
    }
    if (count != cell_count(grid)) {
        return wlk_fail(WLK_BAD_FORMAT, "has %zu values for %u x %u cells; %s", count, grid->width, grid->height,
                        count < cell_count(grid) ? "it is cut short" : "check ncols and nrows");
    }
    return WLK_OK;
}

static wlk_status read_heights(const char *text, span rest, double no_data, height_grid *grid) {
    float *height_m = grid->heights_m;
    for (span word; wlk_io_next_word(&rest, &word); height_m++) {
        double value = 0;
        if (!read_value(word, &value)) {
            return fail_value(text, word);
        }
        *height_m = value == no_data ? NAN : to_height(value, METRES);
    }
    return WLK_OK;
}

static grid_frame find_frame(const double header[KEY_COUNT]) {
    const double west = isnan(header[WEST_EDGE]) ? header[WEST_CENTRE] - header[CELL_X] / 2 : header[WEST_EDGE];
    const double south = isnan(header[SOUTH_EDGE]) ? header[SOUTH_CENTRE] - header[CELL_Y] / 2 : header[SOUTH_EDGE];
    return (grid_frame){west + header[COLUMNS] * header[CELL_X] / 2, south + header[ROWS] * header[CELL_Y] / 2,
                        header[CELL_X], -header[CELL_Y]};
}

// A grid that touches 0, 0 is a local survey or a laboratory's flume: on Earth that point is open sea.
static bool looks_geographic(grid_frame frame, const height_grid *grid) {
    const bool touches_origin = fabs(frame.middle_x) <= (grid->width / 2.0 + 1) * frame.step_x &&
                                fabs(frame.middle_y) <= (grid->height / 2.0 + 1) * -frame.step_y;
    return frame.step_x < COARSEST_CELL_DEG && fabs(frame.middle_x) <= 360 && fabs(frame.middle_y) <= 90 &&
           !touches_origin;
}

static wlk_status parse(const terrain_source *source, const char *text, height_grid *grid) {
    span rest = skip_titles(span_of(text));
    double header[KEY_COUNT];
    TRY(read_header(text, &rest, header));
    TRY(wlk_io_grid_shape(grid, header[COLUMNS], header[ROWS]));
    TRY(check_count(rest, grid));
    TRY(wlk_io_grid_allocate(grid, source->allocator));
    TRY(read_heights(text, rest, header[NO_DATA], grid));

    const grid_frame frame = find_frame(header);
    projection crs = {.method = looks_geographic(frame, grid) ? GEOGRAPHIC : UNKNOWN_PROJECTION, .unit_m = 1};
    TRY(wlk_io_read_prj(source->path, source->allocator, &crs));
    return wlk_io_grid_place(grid, frame, &crs);
}

wlk_status wlk_io_read_esri(const terrain_source *source, height_grid *grid) {
    buffer text;
    TRY(wlk_io_load_text(source->path, LARGEST_TERRAIN_FILE, source->allocator, &text));
    const wlk_status status = parse(source, text.bytes, grid);
    wlk_release(source->allocator, text.bytes);
    return status;
}
