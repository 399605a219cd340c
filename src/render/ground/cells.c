#include "render/ground/cells.h"

#include "ground/makeup/traits.h"
#include "render/ground/survey.h"

GPU_SHADER(ground_halve_relief_comp);
GPU_SHADER(ground_halve_traits_comp);
GPU_SHADER(ground_mend_comp);

enum {
    SKY_MARGIN = 28, // texels round an edit whose share of the sky is found again
    TILE_SIDE = 64,  // of the squares in which a region goes up, so that an edit allocates nothing
};

void wlk_cells_create(cell_kit *kit, gpu_scope *scope) {
    kit->halve_traits = wlk_compute_pipeline(scope, &wlk_shader_ground_halve_traits_comp);
    kit->halve_relief = wlk_compute_pipeline(scope, &wlk_shader_ground_halve_relief_comp);
    kit->mend_relief = wlk_compute_pipeline(scope, &wlk_shader_ground_mend_comp);
}

static gpu_image_desc traits_desc(const height_grid *grid) {
    gpu_image_desc desc = {.name = "ground_traits_map",
                           .format = GPU_RGBA8,
                           .width = grid->heights_m ? grid->width : 1,
                           .height = grid->heights_m ? grid->height : 1,
                           .usage = GPU_STORAGE};
    desc.levels = gpu_full_levels(&desc);
    return desc;
}

static gpu_image *heights_image(gpu_scope *scope, const height_grid *grid) {
    const bool level = grid->highest_m == grid->lowest_m;
    return wlk_gpu_image(scope, &(gpu_image_desc){.name = "ground_heights",
                                                  .format = GPU_R32F,
                                                  .width = level ? 1 : grid->width,
                                                  .height = level ? 1 : grid->height});
}

void wlk_halve_levels(gpu_scope *scope, gpu_pipeline *pipeline, const gpu_image_desc *desc, grid_region region) {
    gpu_image *image = wlk_gpu_image(scope, desc);
    for (uint32_t level = 1; level < desc->levels; level++) {
        region = (grid_region){region.first_column / 2 - (region.first_column > 1),
                               region.first_row / 2 - (region.first_row > 1), region.end_column / 2 + 1,
                               region.end_row / 2 + 1};
        wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ground maps", "terrain"},
                                                .pipeline = pipeline,
                                                .threads = {region.end_column - region.first_column,
                                                            region.end_row - region.first_row},
                                                .bindings = {{"finer", .image = image, .level = level - 1},
                                                             {"coarser", .image = image, .level = level},
                                                             {"region_job", .data = &region, .bytes = sizeof region}}});
    }
}

typedef struct traits_job {
    const land_model *land;
    grid_region region;
    cell_traits *traits; // of the region, row by row
} traits_job;

static void find_traits(void *context, uint32_t first, uint32_t end) {
    const traits_job *job = context;
    const grid_region region = job->region;
    const uint32_t width = region.end_column - region.first_column;
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t column = 0; column < width; column++) {
            job->traits[(size_t)row * width + column] =
                wlk_cell_traits(&job->land->grid, job->land->layers, (int32_t)(region.first_column + column),
                                (int32_t)(region.first_row + row));
        }
    }
}

void wlk_cells_upload(const cell_kit *kit, const render_frame *frame, const land_model *land) {
    const height_grid *grid = &land->grid;
    wlk_gpu_upload_image(heights_image(frame->scope, grid), 0,
                         grid->highest_m == grid->lowest_m ? &grid->lowest_m : grid->heights_m);
    const gpu_image_desc desc = traits_desc(grid);
    gpu_image *image = wlk_gpu_image(frame->scope, &desc);
    if (!grid->heights_m) {
        return;
    }
    traits_job job = {
        land, {0, 0, grid->width, grid->height}, wlk_allocate(frame->allocator, grid_cells(grid), sizeof(cell_traits))};
    if (!job.traits) {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
        return;
    }
    wlk_parallel_for(frame->executor, find_traits, &job, grid->height);
    wlk_gpu_upload_image(image, 0, job.traits);
    wlk_release(frame->allocator, job.traits);
    wlk_halve_levels(frame->scope, kit->halve_traits, &desc, job.region);
}

static uint32_t fewer(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static grid_region widened(grid_region region, uint32_t margin, uint32_t width, uint32_t height) {
    return (grid_region){region.first_column - fewer(margin, region.first_column),
                         region.first_row - fewer(margin, region.first_row), fewer(region.end_column + margin, width),
                         fewer(region.end_row + margin, height)};
}

static void send_tile(const render_frame *frame, const land_model *land, grid_region tile) {
    const height_grid *grid = &land->grid;
    const gpu_area area = {tile.first_column, tile.first_row, tile.end_column - tile.first_column,
                           tile.end_row - tile.first_row};
    float heights_m[TILE_SIDE * TILE_SIDE];
    for (size_t row = 0; row < area.height; row++) {
        memcpy(heights_m + row * area.width, grid->heights_m + (area.y + row) * grid->width + area.x,
               area.width * sizeof(float));
    }
    wlk_gpu_upload_area(heights_image(frame->scope, grid), 0, area, heights_m);
    cell_traits traits[TILE_SIDE * TILE_SIDE];
    find_traits(&(traits_job){land, tile, traits}, 0, area.height);
    const gpu_image_desc desc = traits_desc(grid);
    wlk_gpu_upload_area(wlk_gpu_image(frame->scope, &desc), 0, area, traits);
}

static void mend_relief(const cell_kit *kit, gpu_scope *scope, const height_grid *grid, grid_region cells,
                        const struct ground_block *block) {
    const gpu_image_desc desc = wlk_survey_map_desc("ground_relief", grid);
    // NOLINTBEGIN(clang-analyzer-core.DivideZero): land with relief has cells
    const grid_region texels = {
        cells.first_column * desc.width / grid->width, cells.first_row * desc.height / grid->height,
        cells.end_column * desc.width / grid->width, cells.end_row * desc.height / grid->height};
    // NOLINTEND(clang-analyzer-core.DivideZero)
    const grid_region region = widened(texels, SKY_MARGIN, desc.width, desc.height);
    wlk_gpu_dispatch(
        scope, &(gpu_dispatch){.label = {"ground maps", "terrain"},
                               .pipeline = kit->mend_relief,
                               .threads = {region.end_column - region.first_column, region.end_row - region.first_row},
                               .bindings = {{"region_job", .data = &region, .bytes = sizeof region},
                                            {"ground_block", .data = block, .bytes = sizeof *block}}});
    wlk_halve_levels(scope, kit->halve_relief, &desc, region);
}

void wlk_cells_mend(const cell_kit *kit, const render_frame *frame, const land_model *land, grid_region edited,
                    const struct ground_block *block) {
    const height_grid *grid = &land->grid;
    const uint32_t margin = (uint32_t)least(TALUS_REACH_M / block->cell_m, (float)(grid->width + grid->height)) + 3;
    const grid_region region = widened(edited, margin, grid->width, grid->height);
    for (uint32_t row = region.first_row; row < region.end_row; row += TILE_SIDE) {
        for (uint32_t column = region.first_column; column < region.end_column; column += TILE_SIDE) {
            send_tile(frame, land,
                      (grid_region){column, row, fewer(column + TILE_SIDE, region.end_column),
                                    fewer(row + TILE_SIDE, region.end_row)});
        }
    }
    const gpu_image_desc desc = traits_desc(grid);
    wlk_halve_levels(frame->scope, kit->halve_traits, &desc, region);
    mend_relief(kit, frame->scope, grid, edited, block);
}
