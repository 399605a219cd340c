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

// A spreadsheet may have saved the grid.
static span first_cell(span word) {
    static const char CELL_MARKS[] = ",;\"";
    span rest = word;
    while (rest.length > 0 && strchr(CELL_MARKS, rest.start[0])) {
        rest = span_after(rest, 1);
    }
    span cell = {rest.start, 0};
    while (cell.length < rest.length && !strchr(CELL_MARKS, rest.start[cell.length])) {
        cell.length++;
    }
    return cell;
}

// The text from its first line that starts with a key; empty if there is none.
static span skip_titles(span text) {
    span rest = text;
    for (span line, word; wlk_io_next_line(&rest, &line); text = rest) {
        if (wlk_io_next_word(&line, &word) && find_key(first_cell(word)) != KEY_COUNT) {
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

static wlk_status fail_word(const char *text, span word, const char *complaint) {
    size_t line = 1;
    for (const char *c = text; c < word.start; c++) {
        line += *c == '\n';
    }
    return wlk_fail(WLK_BAD_FORMAT, "line %zu: \"%.*s\" %s", line, quoted_length(word), word.start, complaint);
}

static wlk_status fail_value(const char *text, span word) {
    return fail_word(text, word, "is not a number");
}

// No number has a comma at either end, or two, and no key has one.
static bool has_commas_between(span rest) {
    bool has_parting = false;
    for (span word; !has_parting && wlk_io_next_word(&rest, &word);) {
        const char *comma = memchr(word.start, ',', word.length);
        const size_t after = comma ? word.length - (size_t)(comma + 1 - word.start) : 0;
        has_parting =
            comma && (after == 0 || comma == word.start || is_letter(word.start[0]) || memchr(comma + 1, ',', after));
    }
    return has_parting;
}

static void blank_out(char *text, const char *marks) {
    for (char *mark = strpbrk(text, marks); mark; mark = strpbrk(mark, marks)) {
        *mark = ' ';
    }
}

// As a height, "1,234" or "12.345" might be in thousands. "0,234" and "123,456" could not.
static bool could_be_thousands(span word, char mark) {
    word = span_after(word, word.start[0] == '-' || word.start[0] == '+');
    const size_t lead = strspn(word.start, "0123456789");
    return (lead == 1 || lead == 2) && word.start[0] != '0' && word.start[lead] == mark && word.length == lead + 4 &&
           strspn(word.start + lead + 1, "0123456789") == 3;
}

// Such a comma needs another that is surely decimal, and no point that is. Such a point needs no comma that is.
static wlk_status check_marks(const char *text, span header, span heights) {
    static const char MARKS[] = {',', '.'};
    span doubtful[2] = {{0}};
    bool is_decimal[2] = {false, false};
    for (span word; wlk_io_next_word(&heights, &word);) {
        for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
            const bool is_doubtful = could_be_thousands(word, MARKS[i]);
            doubtful[i] = is_doubtful && !doubtful[i].start ? word : doubtful[i];
            is_decimal[i] |= !is_doubtful && memchr(word.start, MARKS[i], word.length);
        }
    }
    const bool has_decimal_comma = is_decimal[0] || memchr(header.start, ',', header.length);
    const span wrong = doubtful[0].start && (!has_decimal_comma || is_decimal[1]) ? doubtful[0] : doubtful[1];
    return wrong.start && (wrong.start == doubtful[0].start || is_decimal[0])
               ? fail_word(text, wrong, "may have decimals or thousands; use decimal points, and no other marks")
               : WLK_OK;
}

// Takes the header off `rest`. A key that it lacks is NaN.
static wlk_status read_header(const char *text, span *rest, double header[KEY_COUNT]) {
    for (size_t key = 0; key < KEY_COUNT; key++) {
        header[key] = NAN;
    }
    span ahead = *rest;
    for (span word; wlk_io_next_word(&ahead, &word) && find_key(word) != KEY_COUNT; *rest = ahead) {
        span value;
        const double earlier = header[find_key(word)];
        if (!wlk_io_next_word(&ahead, &value) || !read_value(value, &header[find_key(word)])) {
            return fail_value(text, value);
        }
        if (!isnan(earlier) && earlier != header[find_key(word)]) {
            return fail_word(text, word, "is given twice");
        }
    }
    header[CELL_X] = isnan(header[CELL_X]) ? header[CELL] : header[CELL_X];
    header[CELL_Y] = isnan(header[CELL_Y]) ? header[CELL] : header[CELL_Y];
    if (isnan(header[COLUMNS]) || isnan(header[ROWS]) || !(header[CELL_X] > 0 && header[CELL_Y] > 0)) {
        return wlk_fail(WLK_BAD_FORMAT, "its header needs ncols, nrows and a cellsize above 0");
    }
    return WLK_OK;
}

static wlk_status check_count(const char *text, span heights, const height_grid *grid) {
    size_t count = 0;
    for (span rest = heights, word; wlk_io_next_word(&rest, &word);) {
        count++;
    }
    if (count != cell_count(grid)) {
        for (span word; wlk_io_next_word(&heights, &word);) { // such as an unknown key, or a note at the end
            TRY(read_value(word, &(double){0}) ? WLK_OK : fail_value(text, word));
        }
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

static wlk_status parse(const terrain_source *source, char *text, height_grid *grid) {
    span rest = skip_titles(span_of(text));
    char *start = text + (rest.start - text);
    blank_out(start, ";\"");
    if (strchr(start, ',') && has_commas_between(rest)) {
        blank_out(start, ",");
    }
    double header[KEY_COUNT];
    TRY(read_header(text, &rest, header));
    TRY(wlk_io_grid_shape(grid, header[COLUMNS], header[ROWS]));
    TRY(check_count(text, rest, grid));
    TRY(strchr(rest.start, ',') ? check_marks(text, (span){start, (size_t)(rest.start - start)}, rest) : WLK_OK);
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
