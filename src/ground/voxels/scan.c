// Finds the top and the lowest underside of each column in the host's field.
#include "ground/voxels/volume.h"

// In voxels.
#define SHORTEST_STEP 0.5f
#define LONGEST_STEP 16.0f
#define PRECISION 0.0005f

#define PRECISION_M 0.0005f
#define TRUSTED 0.5f // the share of a distance that is stepped, in case it is too large

enum {
    MOST_REFINEMENTS = 48
};

typedef struct scan_job {
    const volume_form *form;
    const wlk_voxel_field *field;
    grid_region region;
    column_span *spans;
    float precision;
} scan_job;

typedef struct scan_line {
    const wlk_voxel_field *field;
    float x, z;
} scan_line;

typedef struct reading {
    float y, distance;
} reading;

// NaN is air.
static reading read_at(scan_line line, float y) {
    const float distance = line.field->distance(line.field->user, line.x, y, line.z);
    return (reading){y, wlk_maxf(wlk_minf(distance, 1e9f), -1e9f)};
}

static float crossing(reading air, reading solid) {
    return air.y + (solid.y - air.y) * (air.distance / (air.distance - solid.distance));
}

// False position, with each guess kept off the ends so that the bracket closes from both. A field that makes that
// crawl is bisected in every third step.
static float refine(scan_line line, reading air, reading solid, float precision) {
    for (int step = 1; step <= MOST_REFINEMENTS && fabsf(air.y - solid.y) > precision; step++) {
        const float low = wlk_minf(air.y, solid.y);
        const float high = wlk_maxf(air.y, solid.y);
        const float guess = step % 3 == 0 ? 0.5f * (low + high) : crossing(air, solid);
        const reading found = read_at(line, wlk_clampf(guess, low + 0.5f * precision, high - 0.5f * precision));
        *(found.distance > 0 ? &air : &solid) = found;
    }
    return crossing(air, solid);
}

// Sphere tracing (Hart 1996), scaled by the steepest change met so far. A value that does not change, as in a field
// that is clamped or gives only a sign, tells nothing of the distance.
static float first_solid(scan_line line, float from, float to, float precision) {
    reading air = read_at(line, from);
    if (air.distance <= 0) {
        return from;
    }
    float steepest = 1;
    float step = SHORTEST_STEP;
    while (air.y != to) {
        const reading next = read_at(line, to < from ? wlk_maxf(air.y - step, to) : wlk_minf(air.y + step, to));
        if (next.distance <= 0) {
            return refine(line, air, next, precision);
        }
        const float change = fabsf(next.distance - air.distance);
        steepest = change > steepest * step ? change / step : steepest;
        step = wlk_clampf(change > 0 ? TRUSTED * next.distance / steepest : 0, SHORTEST_STEP, LONGEST_STEP);
        air = next;
    }
    return NO_TOP;
}

// All that is under the ground's tops is sheltered, so it needs no undersides.
static column_span scan_distances(const scan_job *job, uint32_t x, uint32_t z) {
    const scan_line line = {job->field, (float)x + 0.5f, (float)z + 0.5f};
    const float height = (float)job->form->height;
    const float top = first_solid(line, height, 0, job->precision);
    if (top == NO_TOP || job->form->is_ground) {
        return (column_span){0, top == NO_TOP ? top : wlk_clampf(top, 0, height)};
    }
    const float high = wlk_clampf(top, 0, height);
    const float low = first_solid(line, 0, high, job->precision);
    return (column_span){low == NO_TOP ? high : wlk_clampf(low, 0, high), high};
}

static column_span scan_blocks(const scan_job *job, uint32_t x, uint32_t z) {
    const wlk_voxel_field *field = job->field;
    int32_t high = (int32_t)job->form->height;
    while (high > 0 && !field->is_solid(field->user, (int32_t)x, high - 1, (int32_t)z)) {
        high--;
    }
    int32_t low = 0;
    while (!job->form->is_ground && low < high - 1 && !field->is_solid(field->user, (int32_t)x, low, (int32_t)z)) {
        low++;
    }
    return (column_span){(float)low, high > 0 ? (float)high : NO_TOP};
}

static void scan_rows(void *context, uint32_t first, uint32_t end) {
    const scan_job *job = context;
    const grid_region region = job->region;
    column_span *span = job->spans + (size_t)first * (region.end_column - region.first_column);
    for (uint32_t z = region.first_row + first; z < region.first_row + end; z++) {
        for (uint32_t x = region.first_column; x < region.end_column; x++) {
            *span++ = job->field->distance ? scan_distances(job, x, z) : scan_blocks(job, x, z);
        }
    }
}

void wlk_volume_scan(wlk_executor *executor, const volume_form *form, const wlk_voxel_field *field, grid_region region,
                     column_span *spans) {
    scan_job job = {form, field, region, .precision = wlk_minf(PRECISION, PRECISION_M / form->place.voxel_m)};
    job.spans = spans;
    wlk_parallel_for(executor, scan_rows, &job, region.end_row - region.first_row);
}
