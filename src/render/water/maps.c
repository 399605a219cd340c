// Keeps the images that show the water's grid. They follow its steps smoothly, and rest when it does.
#include "astro/clock.h"
#include "base/maths.h"
#include "render/water/water.h"

GPU_SHADER(water_cells_comp);
GPU_SHADER(water_lie_comp);

enum {
    FRAME_CELLS = 1 << 17, // a larger grid is swept over several frames
    MOST_SWEEP_FRAMES = 12,
    LIE_ROWS = 2,  // from a cell to the farthest that water_lie.comp reads
    EASE_ROWS = 2, // likewise for water_cells.comp, with the grid's ring
};

static const double USUAL_WAVE_MS = 16; // the water takes about one step while this crosses a cell
static const double SLOWEST_S = 2, QUICKEST_S = 0.02;
static const double SWEEPS = 16;  // in an easing time, at most
static const double SETTLED = 12; // easing times

void wlk_water_maps_create(water_maps *maps, gpu_scope *scope) {
    maps->ease = wlk_compute_pipeline(scope, &wlk_shader_water_cells_comp);
    maps->lie = wlk_compute_pipeline(scope, &wlk_shader_water_lie_comp);
}

static void fit_images(gpu_scope *scope, uint32_t width, uint32_t height) {
    static const gpu_image_desc IMAGES[] = {{"water_cells", .format = GPU_RGBA32F},
                                            {"wlk_water_flow_map", .format = GPU_RGBA16F},
                                            {"wlk_water_level_map", .format = GPU_R32F},
                                            {"water_form", .format = GPU_RGBA16F},
                                            {"water_courses", .format = GPU_RGBA16F}};
    for (size_t i = 0; i < WLK_COUNT_OF(IMAGES); i++) {
        wlk_gpu_image(scope, &(gpu_image_desc){IMAGES[i].name, IMAGES[i].format, width, height, .usage = GPU_STORAGE});
    }
}

static struct water_job_block job_of(const water_basin *basin, int offset) {
    const int first = offset + column_index(basin->grid->shape, 1, 1);
    const water_fields *fields = &basin->fields;
    return (struct water_job_block){.bed = first + fields->bed,
                                    .moved = first + fields->moved,
                                    .depth = first + fields->depth,
                                    .east = first + fields->east,
                                    .south = first + fields->south,
                                    .load = first + fields->load,
                                    .row_step = basin->grid->shape.row_step,
                                    .cells = {(int32_t)basin->land.width, (int32_t)basin->land.height},
                                    .cell_m = grid_cell_m(&basin->land)};
}

static void run(gpu_scope *scope, gpu_pipeline *pipeline, const struct water_job_block *job, gpu_buffer *words) {
    wlk_gpu_dispatch(scope,
                     &(gpu_dispatch){.label = {"water maps", WATER_GROUP},
                                     .pipeline = pipeline,
                                     .threads = {(uint32_t)job->cells.x, (uint32_t)(job->end_row - job->first_row)},
                                     .bindings = {{"water_job_block", .data = job, .bytes = sizeof *job},
                                                  {"water_words", .buffer = words}}});
}

static void refresh(const water_maps *maps, gpu_scope *scope, struct water_job_block job, gpu_buffer *words) {
    run(scope, maps->ease, &job, words);
    job.first_row = clamped_int(job.first_row - LIE_ROWS, 0, job.cells.y);
    job.end_row = clamped_int(job.end_row + LIE_ROWS, 0, job.cells.y);
    run(scope, maps->lie, &job, words);
}

static double easing_s(const render_frame *frame, vec2 cell_m) {
    double pace = 1;
    (void)wlk_settings_get_number(wlk_world_settings(frame->world), "water.pace", &pace);
    const double step_s = (double)wlk_minf(cell_m.x, cell_m.y) / USUAL_WAVE_MS;
    return wlk_clamp(step_s / wlk_max(pace, 1e-3), QUICKEST_S, SLOWEST_S);
}

static void note_change(water_maps *maps, wlk_bands bands, int rows, int64_t now_us) {
    const int first = clamped_int(bands.first * TILE_ROWS - EASE_ROWS, 0, rows);
    const int end = clamped_int(bands.end * TILE_ROWS + EASE_ROWS, 0, rows);
    if (maps->first_row == maps->end_row) {
        maps->first_row = maps->next_row = first;
        maps->end_row = end;
    }
    maps->first_row = first < maps->first_row ? first : maps->first_row;
    maps->end_row = end > maps->end_row ? end : maps->end_row;
    maps->changed_us = now_us;
    maps->is_last = false;
}

static bool is_between_sweeps(const water_maps *maps) {
    return maps->next_row <= maps->first_row || maps->next_row >= maps->end_row;
}

// Takes the next slice of the rows that are on their way. Once they have had time to arrive, a last sweep ends it.
static void sweep(water_maps *maps, struct water_job_block *job, int64_t now_us, double ease_s) {
    const int rows = maps->end_row - maps->first_row;
    const int frames = clamped_int(rows * job->cells.x / FRAME_CELLS, 1, MOST_SWEEP_FRAMES);
    if (is_between_sweeps(maps)) {
        maps->next_row = maps->first_row;
        maps->sweep_us = now_us - maps->swept_us;
        maps->swept_us = now_us;
        maps->is_last = maps->sweep_us <= 0 || (double)(now_us - maps->changed_us) > SETTLED * ease_s * WLK_SECOND;
    }
    // In a world that stands still, a change is an edit, and is shown at once.
    job->fresh = maps->sweep_us <= 0 ? 1 : (float)(1 - wlk_exp(-(double)maps->sweep_us / (ease_s * WLK_SECOND)));
    job->first_row = maps->next_row;
    job->end_row = maps->next_row = clamped_int(maps->next_row + (rows + frames - 1) / frames, 0, maps->end_row);
    if (maps->is_last && maps->next_row == maps->end_row) {
        maps->first_row = maps->end_row;
    }
}

void wlk_water_maps_prepare(water_maps *maps, const render_frame *frame) {
    const water_basin *basin = wlk_water_basin(frame->world);
    if (!basin->grid) {
        if (maps->has_water || frame->lost) {
            fit_images(frame->scope, 1, 1);
        }
        *maps = (water_maps){.ease = maps->ease, .lie = maps->lie};
        return;
    }
    const bool is_new = frame->lost || maps->reader.id != basin->grid->id;
    const int64_t now_us = wlk_clocks_of(frame->world).motion_us;
    const shown_fields shown = wlk_shown_fields(frame, basin->grid, &maps->reader);
    struct water_job_block job = job_of(basin, shown.offset);
    maps->has_water = true;
    fit_images(frame->scope, basin->land.width, basin->land.height);
    if (is_new) {
        maps->first_row = maps->end_row = 0;
    }
    if (shown.changed.first < shown.changed.end) {
        note_change(maps, shown.changed, job.cells.y, now_us);
    }
    if (maps->first_row == maps->end_row) {
        maps->swept_us = now_us;
        return;
    }
    const double ease_s = easing_s(frame, job.cell_m);
    const double waited_s = (double)(now_us - maps->swept_us) / WLK_SECOND;
    if (is_new || frame->settle) {
        job.fresh = 1;
        job.first_row = maps->first_row;
        job.end_row = maps->first_row = maps->end_row;
        maps->swept_us = now_us;
    } else if (is_between_sweeps(maps) && now_us != maps->seen_us && waited_s > 0 && waited_s < ease_s / SWEEPS) {
        maps->seen_us = now_us;
        return;
    } else {
        sweep(maps, &job, now_us, ease_s);
    }
    maps->seen_us = now_us;
    refresh(maps, frame->scope, job, shown.buffer);
}
