#include "io/arguments.h"
#include "io/terrain/grid.h"
#include "io/text.h"

#include <welkin/terrain_file.h>

static const double DEFAULT_CELL_M = 10;

typedef struct signature {
    char bytes[4];
    terrain_reader *read;
} signature;

static const signature SIGNATURES[] = {
    {{'I', 'I', 42, 0}, wlk_io_read_geotiff},   {{'M', 'M', 0, 42}, wlk_io_read_geotiff},
    {{'I', 'I', 43, 0}, wlk_io_read_geotiff},   {{'M', 'M', 0, 43}, wlk_io_read_geotiff}, // BigTIFF
    {{'\x89', 'P', 'N', 'G'}, wlk_io_read_png},
};

static terrain_reader *find_binary_reader(const char *path, const buffer *head) {
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        const signature *known = &SIGNATURES[i];
        if (head->length >= sizeof known->bytes && memcmp(head->bytes, known->bytes, sizeof known->bytes) == 0) {
            return known->read;
        }
    }
    if (wlk_io_has_extension(path, "hgt")) {
        return wlk_io_read_hgt;
    }
    return wlk_io_has_extension(path, "raw r8 r16 r32 f32 bin") ? wlk_io_read_raw : NULL;
}

wlk_status wlk_io_find_terrain_reader(const char *path, const wlk_allocator *allocator, buffer *head,
                                      terrain_reader **reader) {
    *reader = find_binary_reader(path, head);
    if (*reader) {
        return WLK_OK;
    }
    const wlk_status status = wlk_io_decode_text(allocator, head);
    if (status != WLK_OK) {
        head->length = 0;
        head->bytes[0] = '\0';
    }
    *reader = wlk_io_is_esri(head->bytes) ? wlk_io_read_esri : NULL;
    return status == WLK_OUT_OF_MEMORY ? status : WLK_OK;
}

static wlk_status read_options(const wlk_settings *settings, terrain_options *options) {
    *options = (terrain_options){NAN, NAN, NAN, NAN, ""};
    if (!settings) {
        return WLK_OK;
    }
    TRY(wlk_settings_get_number(settings, "terrain.file_cell_m", &options->cell_m));
    TRY(wlk_settings_get_number(settings, "terrain.file_min_m", &options->min_m));
    TRY(wlk_settings_get_number(settings, "terrain.file_max_m", &options->max_m));
    TRY(wlk_settings_get_number(settings, "terrain.file_width", &options->width));
    TRY(wlk_settings_get(settings, "terrain.file_format", options->format));
    if (strcmp(options->format, "auto") == 0) {
        options->format[0] = '\0';
    }
    return WLK_OK;
}

static wlk_status choose_reader(const terrain_source *source, terrain_reader **read) {
    buffer head;
    TRY(wlk_io_load_head(source->path, source->allocator, &head));
    const wlk_status status = wlk_io_find_terrain_reader(source->path, source->allocator, &head, read);
    wlk_release(source->allocator, head.bytes);
    return status;
}

static wlk_status read_grid(const terrain_source *source, height_grid *grid) {
    terrain_reader *read = NULL;
    TRY(choose_reader(source, &read));
    if (!read && !source->options.format[0]) {
        return wlk_fail(WLK_BAD_FORMAT, "is not a GeoTIFF, PNG, ESRI ASCII or .hgt terrain; if it holds raw heights, "
                                        "set terrain.file_format");
    }
    const double cell_m = isnan(source->options.cell_m) ? DEFAULT_CELL_M : source->options.cell_m;
    *grid = (height_grid){.cell_x_m = cell_m, .cell_z_m = cell_m, .latitude_deg = NAN, .longitude_deg = NAN};
    return read ? read(source, grid) : wlk_io_read_raw(source, grid);
}

wlk_status wlk_io_read_depths(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                              height_grid *grid) {
    terrain_source source = {.path = path, .allocator = allocator};
    terrain_reader *read = NULL;
    TRY(read_options(settings, &source.options));
    TRY(wlk_settings_get_number(settings, "water.file_max_m", &source.options.max_m));
    TRY(choose_reader(&source, &read));
    if (!read) {
        return wlk_fail(WLK_BAD_FORMAT, "is not a GeoTIFF, PNG, ESRI ASCII or raw grid of depths");
    }
    const bool has_levels =
        read == wlk_io_read_png || (read == wlk_io_read_raw && !wlk_io_has_extension(path, "r32 f32"));
    if (has_levels && isnan(source.options.max_m)) {
        return wlk_fail(WLK_INVALID, "does not say how deep its highest level is: set water.file_max_m");
    }
    source.options.min_m = isnan(source.options.max_m) ? (double)NAN : 0;
    source.options.format[0] = '\0';
    TRY(read_grid(&source, grid));
    for (size_t i = 0; i < cell_count(grid); i++) {
        grid->heights_m[i] = isnan(grid->heights_m[i]) ? 0 : grid->heights_m[i];
    }
    return WLK_OK;
}

static wlk_status summarise(const height_grid *grid, wlk_terrain_summary *summary) {
    double sum_m = 0;
    summary->valid_cells = 0;
    summary->min_m = HUGE_VAL;
    summary->max_m = -HUGE_VAL;
    for (size_t i = 0; i < cell_count(grid); i++) {
        const double height_m = (double)grid->heights_m[i];
        if (!isnan(height_m)) {
            summary->valid_cells++;
            summary->min_m = height_m < summary->min_m ? height_m : summary->min_m;
            summary->max_m = height_m > summary->max_m ? height_m : summary->max_m;
            sum_m += height_m;
        }
    }
    if (summary->valid_cells == 0) {
        return wlk_fail(WLK_BAD_FORMAT, "has no heights: every cell is a void");
    }
    summary->mean_m = sum_m / summary->valid_cells;
    return WLK_OK;
}

wlk_status wlk_io_read_terrain(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                               height_grid *grid) {
    terrain_source source = {.path = path, .allocator = allocator};
    TRY(read_options(settings, &source.options));
    return read_grid(&source, grid);
}

wlk_status wlk_terrain_inspect(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                               wlk_heightfield *terrain, wlk_terrain_summary *summary) {
    if (!path || !IS_SIZED(terrain) || !IS_SIZED(summary)) {
        return fail_arguments(__func__);
    }
    height_grid grid = {0};
    wlk_terrain_summary found = {.size = summary->size};
    wlk_status status = wlk_io_read_terrain(path, settings, allocator, &grid);
    status = status == WLK_OK ? summarise(&grid, &found) : status;
    status = status == WLK_OK ? wlk_io_fill_voids(&grid, allocator) : status;
    if (status != WLK_OK) {
        wlk_release(allocator, grid.heights_m);
        return name_file(status, path);
    }
    *summary = found;
    *terrain = (wlk_heightfield){.size = terrain->size,
                                 .width = grid.width,
                                 .height = grid.height,
                                 .voids = (uint32_t)cell_count(&grid) - found.valid_cells,
                                 .cell_x_m = grid.cell_x_m,
                                 .cell_z_m = grid.cell_z_m,
                                 .latitude_deg = grid.latitude_deg,
                                 .longitude_deg = grid.longitude_deg,
                                 .heights_m = grid.heights_m};
    return WLK_OK;
}

wlk_status wlk_terrain_read(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                            wlk_heightfield *terrain) {
    if (!path || !IS_SIZED(terrain)) {
        return fail_arguments(__func__);
    }
    wlk_terrain_summary summary = {.size = sizeof summary};
    return wlk_terrain_inspect(path, settings, allocator, terrain, &summary);
}

void wlk_terrain_release(const wlk_allocator *allocator, wlk_heightfield *terrain) {
    if (IS_SIZED(terrain)) {
        wlk_release(allocator, (void *)terrain->heights_m);
        *terrain = (wlk_heightfield){.size = terrain->size};
    }
}
