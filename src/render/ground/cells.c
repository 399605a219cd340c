#include "render/ground/cells.h"

#include "ground/makeup/traits.h"

GPU_SHADER(ground_halve_traits_comp);

enum {
    TILE_SIDE = 64 // of the squares in which a region goes up, so that an edit allocates nothing
};

void wlk_cells_create(cell_kit *kit, gpu_scope *scope) {
    kit->halve_traits = wlk_compute_pipeline(scope, &wlk_shader_ground_halve_traits_comp);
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

// Makes the coarser levels over a region of the finest.
static void halve(gpu_scope *scope, gpu_pipeline *pipeline, const gpu_image_desc *desc, grid_region region) {
    gpu_image *image = wlk_gpu_image(scope, desc);
    for (uint32_t level = 1; level < desc->levels; level++) {
        region = (grid_region){region.first_column / 2 - (region.first_column > 1), region.first_row / 2 - (region.first_row > 1),
                               region.end_column / 2 + 1, region.end_row / 2 + 1};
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
    traits_job job = {land, {0, 0, grid->width, grid->height},
                      wlk_allocate(frame->allocator, grid_cells(grid), sizeof(cell_traits))};
    if (!job.traits) {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
        return;
    }
    wlk_parallel_for(frame->executor, find_traits, &job, grid->height);
    wlk_gpu_upload_image(image, 0, job.traits);
    wlk_release(frame->allocator, job.traits);
    halve(frame->scope, kit->halve_traits, &desc, job.region);
}
