// A game's changes to a rectangle of the terrain.
#include "ground/terrain_state.h"

#include "base/dialect.h"
#include "base/sized.h"

#include <math.h>

enum {
    PIECE_CELLS = 240,            // with both layers, they fill a command
    LARGEST_SENT_CELLS = 64 * 64, // a larger edit reaches clients as a snapshot
    SPLINE_REACH_CELLS = 2,
};

// A part of an edit that is small enough to send.
typedef struct edit_piece {
    uint32_t column, row, width, height;
    bool has_heights, has_loose;
    float heights_m[PIECE_CELLS], loose_m[PIECE_CELLS];
} edit_piece;

_Static_assert(sizeof(edit_piece) <= WLK_LARGEST_COMMAND_BYTES, "a piece fits in a command");

static wlk_status check_values(const wlk_terrain_edit *edit, const float *values, float lowest, const char *what) {
    for (uint32_t cell = 0; values && cell < edit->width * edit->height; cell++) {
        if (!(values[cell] >= lowest && values[cell] <= LARGEST_HEIGHT_M)) {
            return wlk_fail(WLK_INVALID, "an edit cannot make the %s %g m at column %u, row %u: give %g to %g", what,
                            (double)values[cell], (unsigned)(edit->column + cell % edit->width),
                            (unsigned)(edit->row + cell / edit->width), (double)lowest, (double)LARGEST_HEIGHT_M);
        }
    }
    return WLK_OK;
}

static wlk_status check(const height_grid *grid, const wlk_terrain_edit *edit) {
    if (!grid->heights_m) {
        return wlk_fail(WLK_INVALID, "level ground has no grid to edit: set terrain.kind to flat, or give a terrain");
    }
    if (edit->width == 0 || edit->height == 0) {
        return wlk_fail(WLK_INVALID, "an edit of %u by %u cells is empty", (unsigned)edit->width,
                        (unsigned)edit->height);
    }
    if ((uint64_t)edit->column + edit->width > grid->width || (uint64_t)edit->row + edit->height > grid->height) {
        return wlk_fail(WLK_INVALID,
                        "an edit of %u by %u cells at column %u, row %u is off the map, which has %u by %u",
                        (unsigned)edit->width, (unsigned)edit->height, (unsigned)edit->column, (unsigned)edit->row,
                        (unsigned)grid->width, (unsigned)grid->height);
    }
    if (edit->reserved != 0) {
        return wlk_fail(WLK_INVALID, "an edit's member \"reserved\" is %u: leave it 0", (unsigned)edit->reserved);
    }
    if (!edit->heights_m && !edit->loose_m) {
        return wlk_fail(WLK_INVALID, "an edit has no values: give heights_m, loose_m or both");
    }
    const wlk_status status = check_values(edit, edit->heights_m, -LARGEST_HEIGHT_M, "height");
    return status == WLK_OK ? check_values(edit, edit->loose_m, 0, "loose depth") : status;
}

void wlk_terrain_write_cells(terrain_state *state, grid_region region, const float *heights_m, const float *loose_m,
                             size_t row_step) {
    state->hash -= wlk_layers_hash(state, region);
    for (size_t row = region.first_row; row < region.end_row; row++) {
        for (size_t column = region.first_column; column < region.end_column; column++) {
            const size_t from = (row - region.first_row) * row_step + (column - region.first_column);
            const size_t to = row * state->grid.width + column;
            const float height_m = heights_m ? heights_m[from] : state->grid.heights_m[to];
            const float left_m = state->loose_m[to] + (height_m - state->grid.heights_m[to]);
            state->loose_m[to] = loose_m ? loose_m[from] : clamped(left_m, 0, LARGEST_HEIGHT_M);
            state->grid.heights_m[to] = height_m;
        }
    }
    state->hash += wlk_layers_hash(state, region);
    state->is_edited = true;
    state->edits[++state->revision % REMEMBERED_EDITS] = region;
    wlk_layers_measure(state, region);
}

static bool shapes_the_origin(const height_grid *grid, grid_region region) {
    return region.first_column <= grid->width / 2 + SPLINE_REACH_CELLS &&
           region.end_column + SPLINE_REACH_CELLS > grid->width / 2 &&
           region.first_row <= grid->height / 2 + SPLINE_REACH_CELLS &&
           region.end_row + SPLINE_REACH_CELLS > grid->height / 2;
}

static wlk_status apply_edit(wlk_world *world, const void *arguments) {
    const wlk_terrain_edit *edit = arguments;
    terrain_state *state = terrain_of(world);
    const wlk_status status = check(&state->grid, edit);
    if (status != WLK_OK) {
        return status;
    }
    const grid_region region = {edit->column, edit->row, edit->column + edit->width, edit->row + edit->height};
    wlk_terrain_write_cells(state, region, edit->heights_m, edit->loose_m, edit->width);
    if (shapes_the_origin(&state->grid, region)) {
        wlk_terrain_suggest_place(world);
    }
    return WLK_OK;
}

static wlk_status apply_piece(wlk_world *world, const void *arguments) {
    const edit_piece *piece = arguments;
    const wlk_terrain_edit edit = {.column = piece->column,
                                   .row = piece->row,
                                   .width = piece->width,
                                   .height = piece->height,
                                   .heights_m = piece->has_heights ? piece->heights_m : NULL,
                                   .loose_m = piece->has_loose ? piece->loose_m : NULL};
    return apply_edit(world, &edit);
}

static void transfer_piece(wlk_archive *archive, void *arguments) {
    edit_piece *piece = arguments;
    wlk_archive_u32(archive, &piece->column, LARGEST_SIDE);
    wlk_archive_u32(archive, &piece->row, LARGEST_SIDE);
    wlk_archive_u32(archive, &piece->width, PIECE_CELLS);
    wlk_archive_u32(archive, &piece->height, piece->width ? PIECE_CELLS / piece->width : 0);
    wlk_archive_bool(archive, &piece->has_heights);
    wlk_archive_bool(archive, &piece->has_loose);
    const size_t cells = (size_t)piece->width * piece->height;
    wlk_archive_floats(archive, piece->heights_m, piece->has_heights ? cells : 0);
    wlk_archive_floats(archive, piece->loose_m, piece->has_loose ? cells : 0);
}

static const wlk_command LARGE_EDIT = {"edit_much_terrain", sizeof(wlk_terrain_edit), .apply = apply_edit};
const wlk_command wlk_terrain_edit_command = {"edit_terrain", sizeof(edit_piece), transfer_piece, .apply = apply_piece};

static uint32_t fewer(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// The piece that starts so many columns and rows into an edit.
static edit_piece piece_of(const wlk_terrain_edit *edit, uint32_t column, uint32_t row, uint32_t rows) {
    edit_piece piece = {.column = edit->column + column,
                        .row = edit->row + row,
                        .width = fewer(edit->width - column, PIECE_CELLS),
                        .height = fewer(edit->height - row, rows),
                        .has_heights = edit->heights_m != NULL,
                        .has_loose = edit->loose_m != NULL};
    for (uint32_t cell = 0; cell < piece.width * piece.height; cell++) {
        const uint32_t from = (row + cell / piece.width) * edit->width + column + cell % piece.width;
        piece.heights_m[cell] = edit->heights_m ? edit->heights_m[from] : 0;
        piece.loose_m[cell] = edit->loose_m ? edit->loose_m[from] : 0;
    }
    return piece;
}

// The whole is checked first, so that either every piece is taken or none is.
static wlk_status run_in_pieces(wlk_world *world, const wlk_terrain_edit *edit) {
    wlk_status status = check(&terrain_of(world)->grid, edit);
    const uint32_t rows = edit->width > 0 && edit->width < PIECE_CELLS ? PIECE_CELLS / edit->width : 1;
    for (uint32_t row = 0; row < edit->height && status == WLK_OK; row += rows) {
        for (uint32_t column = 0; column < edit->width && status == WLK_OK; column += PIECE_CELLS) {
            const edit_piece piece = piece_of(edit, column, row, rows);
            status = wlk_command_run(world, &wlk_terrain_edit_command, &piece);
        }
    }
    return status;
}

wlk_status wlk_world_edit_terrain(wlk_world *world, const wlk_terrain_edit *edit) {
    if (!world) {
        return wlk_fail_null("world");
    }
    wlk_terrain_edit own = {0};
    const wlk_status status = WLK_READ_SIZED(wlk_terrain_edit, &own, edit);
    if (status != WLK_OK) {
        return status;
    }
    return (uint64_t)own.width * own.height <= LARGEST_SENT_CELLS ? run_in_pieces(world, &own)
                                                                  : wlk_command_run(world, &LARGE_EDIT, &own);
}

bool wlk_terrain_edited(const wlk_world *world, uint64_t since, grid_region *region) {
    const terrain_state *state = terrain_of(world);
    *region = (grid_region){0};
    if (since < state->made_revision || since > state->revision || state->revision - since > REMEMBERED_EDITS) {
        return false;
    }
    for (uint64_t revision = since + 1; revision <= state->revision; revision++) {
        const grid_region edit = state->edits[revision % REMEMBERED_EDITS];
        *region = revision == since + 1 ? edit : region_round(*region, edit);
    }
    return true;
}

terrain_news wlk_terrain_news(const wlk_world *world, uint64_t *revision, grid_region *edited) {
    const terrain_state *state = terrain_of(world);
    const uint64_t since = *revision;
    *revision = state->revision;
    if (since == state->revision) {
        return TERRAIN_AS_IT_WAS;
    }
    if (!wlk_terrain_edited(world, since, edited)) {
        *edited = (grid_region){0, 0, state->grid.width, state->grid.height};
    }
    return since >= state->made_revision ? TERRAIN_EDITED : TERRAIN_REPLACED;
}
