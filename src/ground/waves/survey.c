// Sounds the water under each window, on a lattice of its own, and keeps that up to date.
#include "base/maths.h"
#include "ground/makeup/makeup.h"
#include "ground/terrain.h"
#include "ground/water/water.h"
#include "ground/waves/move_kernels.h"
#include "ground/waves/state.h"

// Less than these is no change, and no flow.
static const float NOTED_DEPTH_M = 0.002f, NOTED_DEPTH_SHARE = 0.01f, NOTED_FLOW_MS = 0.01f;
static const float INLAND_DEPTH_M = -1;

sounding wlk_waves_sound(const wlk_world *world, double x, double z) {
    const waves_settings *settings = waves_settings_of(world);
    if (isnan(settings->level_m)) {
        const wlk_water water = wlk_shown_water_at(world, x, z);
        return (sounding){water.depth_m, (float)water.surface_m, {water.velocity_ms[0], water.velocity_ms[1]}};
    }
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    const double bed_m = terrain.heights_m ? wlk_smooth_ground_m(world, x, z) : settings->level_m - settings->depth_m;
    return (sounding){.depth_m = (float)wlk_clamp(settings->level_m - bed_m, 0, settings->depth_m),
                      .surface_m = (float)wlk_max(settings->level_m, bed_m)};
}

// The column and the row are counted from the survey's corner.
static sounding *sounding_at(const wave_survey *survey, int side, int column, int row) {
    const int64_t across = (survey->first[0] + column) % side;
    const int64_t down = (survey->first[1] + row) % side;
    return &survey->soundings[(down < 0 ? down + side : down) * side + (across < 0 ? across + side : across)];
}

static bool differs(const sounding *old, const sounding *found) {
    return fabsf(found->depth_m - old->depth_m) > NOTED_DEPTH_M + NOTED_DEPTH_SHARE * old->depth_m ||
           fabsf(found->flow_ms[0] - old->flow_ms[0]) + fabsf(found->flow_ms[1] - old->flow_ms[1]) > NOTED_FLOW_MS;
}

static sounding sound_node(const wave_sea *sea, const wlk_world *world, int window, int column, int row) {
    const int64_t *first = sea->surveys[window].first;
    const double apart_m = SURVEY_CELLS * wave_cell_m(&sea->windows, window);
    return wlk_waves_sound(world, (double)(first[0] + column) * apart_m, (double)(first[1] + row) * apart_m);
}

static bool follow_corner(wave_sea *sea, const wlk_world *world, int window) {
    wave_survey *survey = &sea->surveys[window];
    const int side = survey_side(sea->windows.grid->shape);
    int64_t moved[2];
    for (int axis = 0; axis < 2; axis++) {
        const int64_t first = sea->windows.corners[window][axis] / SURVEY_CELLS;
        moved[axis] = survey->is_made ? first - survey->first[axis] : side;
        survey->first[axis] = first;
    }
    survey->is_made = true;
    const bool has_moved = moved[0] != 0 || moved[1] != 0;
    for (int row = 0; row < side && has_moved; row++) {
        for (int column = 0; column < side; column++) {
            if (column + moved[0] < 0 || column + moved[0] >= side || row + moved[1] < 0 || row + moved[1] >= side) {
                *sounding_at(survey, side, column, row) = sound_node(sea, world, window, column, row);
            }
        }
    }
    return has_moved;
}

bool wlk_waves_survey(wave_sea *sea, const wlk_world *world, int window) {
    wave_survey *survey = &sea->surveys[window];
    const int side = survey_side(sea->windows.grid->shape);
    const int row =
        (int)((sea->windows.ticks / STEP_TICKS + (uint64_t)(window * side / WAVE_WINDOWS)) % (uint64_t)side);
    const bool has_moved = follow_corner(sea, world, window);
    for (int column = 0; column < side; column++) {
        sounding *old = sounding_at(survey, side, column, row);
        const sounding found = sound_node(sea, world, window, column, row);
        if (differs(old, &found)) {
            *old = found;
            survey->has_changed = true;
        }
    }
    return has_moved || (survey->has_changed && row == side - 1);
}

// How far the water beside a dry place is below it, so that the shore falls between the two where it should.
static float depth_on_bank(const float *depths_m, const float *surfaces_m, int side, int at) {
    const int beside[4] = {at % side > 0 ? at - 1 : at, at % side < side - 1 ? at + 1 : at, at >= side ? at - side : at,
                           at < side * (side - 1) ? at + side : at};
    float depth_m = -INFINITY;
    for (int i = 0; i < 4; i++) {
        if (depths_m[beside[i]] > 0) {
            // A wall may be of any height, and stands halfway on average.
            const float below_m = surfaces_m[beside[i]] - surfaces_m[at];
            depth_m = wlk_maxf(depth_m, wlk_clampf(below_m, -2 * depths_m[beside[i]], 0));
        }
    }
    return isinf(depth_m) ? INLAND_DEPTH_M : depth_m;
}

void wlk_waves_put_survey(wave_sea *sea, int window) {
    wave_survey *survey = &sea->surveys[window];
    const int side = survey_side(sea->windows.grid->shape);
    const int count = side * side;
    float *depths_m = sea->table;
    float *east_ms = depths_m + count;
    float *south_ms = east_ms + count;
    float *surfaces_m = south_ms + count;
    survey->has_changed = survey->flows = false;
    for (int at = 0; at < count; at++) {
        const sounding *found = sounding_at(survey, side, at % side, at / side);
        depths_m[at] = found->depth_m;
        surfaces_m[at] = found->surface_m;
        east_ms[at] = found->flow_ms[0];
        south_ms[at] = found->flow_ms[1];
        survey->flows |= found->depth_m > SHALLOWEST_M && fabsf(east_ms[at]) + fabsf(south_ms[at]) > 2 * NOTED_FLOW_MS;
    }
    for (int at = 0; at < count; at++) {
        depths_m[at] = depths_m[at] > 0 ? depths_m[at] : depth_on_bank(depths_m, surfaces_m, side, at);
    }
    wlk_cell_grid_put(sea->windows.grid, sea->windows.fields.survey + 3 * window * count, sea->table,
                      3 * (size_t)count);
}
