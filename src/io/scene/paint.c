// What a scene may say of where cloud may be.
#include "io/arguments.h"
#include "io/scene/list.h"
#include "io/terrain/grid.h"

#include <stdio.h>
#include <welkin/clouds.h>

#define FARTHEST_M 1e7
#define LARGEST_M 1e6

typedef struct paint_item {
    wlk_map_area area;
    const node *rows, *file;
} paint_item;

static const list_field FIELDS[] = {
    {"center", offsetof(paint_item, area.center_m), 2, -FARTHEST_M, .highest = FARTHEST_M},
    {"extent", offsetof(paint_item, area.extent_m), 2, 1, LARGEST_M, .needed_by = ALL_VARIANTS},
    {"rows", offsetof(paint_item, rows), OTHER(wlk_io_read_node)},
    {"file", offsetof(paint_item, file), OTHER(wlk_io_read_node)},
};

static wlk_status complete(void *whole) {
    const paint_item *item = whole;
    return !item->rows == !item->file ? wlk_fail(WLK_INVALID, "a painting needs either \"rows\" or \"file\"") : WLK_OK;
}

static wlk_status read_row(const node *row, uint32_t columns, float *values) {
    if (row->kind != NODE_LIST || row->count != columns) {
        return wlk_fail(WLK_INVALID, "write each row as a list of %u numbers, like the first", columns);
    }
    for (const node *value = row->first; value; value = value->next) {
        double number = 0;
        if (!wlk_io_scan_numbers(value, 1, &number) || !(number >= 0 && number <= 1)) {
            return wlk_fail(WLK_INVALID, "a row has \"%.32s\": give numbers from 0 to 1", value->text);
        }
        *values++ = (float)number;
    }
    return WLK_OK;
}

static wlk_status read_rows(const tree *document, const node *rows, height_grid *grid) {
    const bool is_table = rows->kind == NODE_LIST && rows->count > 0 && rows->first->count > 0;
    if (!is_table || (uint64_t)rows->count * rows->first->count > rows->weight) {
        return wlk_io_tree_blame(document, rows,
                                 wlk_fail(WLK_INVALID, "write rows as lists of one length, such as [[1, 0], [0, 1]]"));
    }
    *grid = (height_grid){.width = rows->first->count, .height = rows->count};
    TRY(wlk_io_grid_allocate(grid, document->allocator));
    float *values = grid->heights_m;
    for (const node *row = rows->first; row; row = row->next, values += grid->width) {
        TRY(wlk_io_tree_blame(document, row, read_row(row, grid->width, values)));
    }
    return WLK_OK;
}

// As a height map from 0 to 1. Transparent pixels are not painted.
static wlk_status read_picture(const tree *document, const char *name, height_grid *grid) {
    char path[PATH_BYTES];
    if (!name[0] || !wlk_io_path_beside(document->path, name, path)) {
        return wlk_fail(WLK_INVALID, "file needs one path, of under %zu bytes", sizeof path);
    }
    const terrain_source source = {path, document->allocator, {.min_m = 0, .max_m = 1}};
    TRY(name_file(wlk_io_read_png(&source, grid), path));
    for (size_t i = 0; i < cell_count(grid); i++) {
        grid->heights_m[i] = isnan(grid->heights_m[i]) ? 1 : fminf(grid->heights_m[i], 1);
    }
    return WLK_OK;
}

static wlk_status add(const tree *document, const node *map, wlk_world *world) {
    paint_item item = {.area = {.size = sizeof item.area}};
    TRY(wlk_io_item_read(document, map, &wlk_io_paint_form, &item));
    height_grid grid = {0};
    wlk_status status = item.rows ? read_rows(document, item.rows, &grid)
                                  : wlk_io_tree_blame(document, map, read_picture(document, item.file->text, &grid));
    item.area.columns = grid.width;
    item.area.rows = grid.height;
    if (status == WLK_OK) {
        status = wlk_io_tree_blame(document, map, wlk_world_paint_clouds(world, &item.area, grid.heights_m));
    }
    wlk_release(document->allocator, grid.heights_m);
    return status;
}

const list_form wlk_io_paint_form = {"cloud_paint",        "painting", FORM_FIELDS(FIELDS),
                                     .complete = complete, .add = add, .single = true};
