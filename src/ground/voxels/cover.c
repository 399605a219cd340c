// The snow and the water on a top: that of the surface at its place, less what it sheds and what stands over it.
#include "astro/clock.h"
#include "base/dialect.h"
#include "base/sized.h"
#include "ground/mantle/mantle.h"
#include "ground/voxels/volume.h"

#define HOLDING_SLOPE 0.7f   // the tangents of 35 degrees,
#define SHEDDING_SLOPE 1.43f // and of 55
#define WIDEST_PILLOW 12.0f  // voxels
#define BRIDGED 0.4f         // the widest crack, over the depth
#define LIFT_M 0.002
#define SKY_M 1e6
#define CREEP 1.25 // voxels: snow lies so far in under a roof, and so meets the foot of a wall

typedef struct look_job {
    const wlk_world *world;
    const voxel_volume *volume;
    grid_region region;
} look_job;

static wlk_point place_of(const voxel_volume *volume, double x, double y, double z) {
    const placed_blocker *own = volume->blocker;
    const wlk_point corner = own->pose.position;
    const double voxel_m = (double)volume->form.place.voxel_m;
    return (wlk_point){corner.x + voxel_m * (x * own->axes[0][0] + z * own->axes[2][0]), corner.y + voxel_m * y,
                       corner.z + voxel_m * (x * own->axes[0][2] + z * own->axes[2][2])};
}

// The gentler side's, so that the edge of a level top is no slope.
static float slope_along(const voxel_volume *volume, int32_t x, int32_t z, int32_t east, int32_t south) {
    const float top = volume->spans[nearest_column(&volume->form, x, z)].high;
    float slope = INFINITY;
    for (int32_t way = -1; way <= 1; way += 2) {
        const float beside = volume->spans[nearest_column(&volume->form, x + way * east, z + way * south)].high;
        const bool is_there = has_column(&volume->form, x + way * east, z + way * south) && beside != NO_TOP;
        slope = is_there ? least(slope, magnitude(beside - top)) : slope;
    }
    return isinf(slope) ? 0 : slope;
}

// The mantle sheds for the ground, and a block's top is level.
static float held_share(const voxel_volume *volume, int32_t x, int32_t z) {
    if (volume->form.is_ground || volume->form.is_blocks) {
        return 1;
    }
    const float east = slope_along(volume, x, z, 1, 0);
    const float south = slope_along(volume, x, z, 0, 1);
    return 1 - wlk_smoothstepf(HOLDING_SLOPE, SHEDDING_SLOPE, sqrtf(east * east + south * south));
}

// Columns from one to the first that lies beyond an edge, or `most_steps` if that is fewer. Snow bridges a crack.
static int32_t steps_to_edge(const voxel_volume *volume, const int32_t from[2], const int32_t way[2],
                             int32_t most_steps, int32_t widest_crack) {
    const volume_form *form = &volume->form;
    float top = volume->spans[nearest_column(form, from[0], from[1])].high;
    int32_t edge = 1;
    for (int32_t steps = 1; edge < most_steps && steps <= edge + widest_crack; steps++) {
        const int32_t x = from[0] + steps * way[0];
        const int32_t z = from[1] + steps * way[1];
        const float beside = volume->spans[nearest_column(form, x, z)].high;
        if (beside != NO_TOP && top - beside <= CLIFF_VOXELS && (form->is_ground || has_column(form, x, z))) {
            top = beside;
            edge = steps + 1;
        }
    }
    return edge < most_steps ? edge : most_steps;
}

// Snow that is deeper than the slab's own rounding falls toward an edge in a quarter circle, as on a wall's top.
static float pillow_share(const voxel_volume *volume, int32_t x, int32_t z, float depth_m) {
    static const int32_t WAYS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const float radius = least(depth_m / volume->form.place.voxel_m, WIDEST_PILLOW);
    const int32_t from[2] = {x, z};
    const int32_t crack = (int32_t)(BRIDGED * radius);
    float square = 1;
    for (int axis = 0; axis < 4 && radius > 1; axis += 2) {
        const int32_t steps = steps_to_edge(volume, from, WAYS[axis], (int32_t)radius + 1, crack);
        const float out = most(1 - (float)steps_to_edge(volume, from, WAYS[axis + 1], steps, crack) / radius, 0);
        square *= 1 - out * out;
    }
    return sqrtf(square);
}

static bool is_roofed(const wlk_world *world, const voxel_volume *volume, wlk_point point) {
    point.y += LIFT_M;
    return wlk_other_blockers_bar(world, point, (wlk_point){point.x, point.y + SKY_M, point.z}, volume->blocker) ||
           (!volume->form.is_ground && wlk_blockers_bury(world, point));
}

static bool is_open(const wlk_world *world, const voxel_volume *volume, double x, double y, double z) {
    static const double ASIDE[][2] = {{0, 0}, {CREEP, 0}, {-CREEP, 0}, {0, CREEP}, {0, -CREEP}};
    for (size_t i = 0; i < WLK_COUNT_OF(ASIDE); i++) {
        if (!is_roofed(world, volume, place_of(volume, x + ASIDE[i][0], y, z + ASIDE[i][1]))) {
            return true;
        }
    }
    return false;
}

// The terrain's snow slides from one cell to the next, which is nothing to what stands above them.
static float even_depth_m(const wlk_world *world, wlk_point place, float own_m) {
    const height_grid *land = &wlk_mantle_of(world)->land;
    if (land->width == 0) {
        return own_m;
    }
    const vec2 cell_m = grid_cell_m(land);
    float sum_m = own_m;
    for (int i = 0; i < 4; i++) {
        sum_m += wlk_exposed_surface_at(world, place.x + (double)(i & 1 ? cell_m.x : -cell_m.x),
                                        place.z + (double)(i & 2 ? cell_m.y : -cell_m.y), 1)
                     .snow_depth_m;
    }
    return 0.2f * sum_m;
}

static wlk_voxel_column cover_of(const wlk_world *world, const voxel_volume *volume, int32_t x, int32_t z) {
    const float top = volume->spans[nearest_column(&volume->form, x, z)].high;
    if (top == NO_TOP) {
        return (wlk_voxel_column){.top = NAN};
    }
    const wlk_point place = place_of(volume, x + 0.5, (double)top, z + 0.5);
    const wlk_surface open = wlk_exposed_surface_at(world, place.x, place.z, 1);
    const float depth_m = volume->form.is_ground ? open.snow_depth_m : even_depth_m(world, place, open.snow_depth_m);
    const bool is_covered = depth_m > 0 || open.wetness > 0;
    if (!is_covered || !is_open(world, volume, x + 0.5, (double)top, z + 0.5)) {
        return (wlk_voxel_column){.top = top};
    }
    const float share = held_share(volume, x, z) * pillow_share(volume, x, z, depth_m);
    return (wlk_voxel_column){0, top, share * depth_m, open.wetness};
}

wlk_status wlk_voxels_column(const wlk_world *world, wlk_voxels_id id, int32_t x, int32_t z, wlk_voxel_column *column) {
    voxel_volume *volume = NULL;
    const wlk_status status = wlk_volume_find(world, id, &volume);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_voxel_column found =
        has_column(&volume->form, x, z) ? cover_of(world, volume, x, z) : (wlk_voxel_column){.top = NAN};
    return WLK_WRITE_SIZED(wlk_voxel_column, column, &found);
}

static void look_at_rows(void *context, uint32_t first, uint32_t end) {
    const look_job *job = context;
    const volume_form *form = &job->volume->form;
    for (uint32_t z = job->region.first_row + first; z < job->region.first_row + end; z++) {
        for (uint32_t x = job->region.first_column; x < job->region.end_column; x++) {
            const float depth_m = cover_of(job->world, job->volume, (int32_t)x, (int32_t)z).snow_depth_m;
            job->volume->view.columns[z * form->width + x].due_snow = depth_m / form->place.voxel_m;
        }
    }
}

// The columns whose cover a blocker within these bounds may bear on.
static grid_region columns_under(const voxel_volume *volume, const aligned_box *bounds) {
    const placed_blocker *own = volume->blocker;
    const double middle[2] = {(bounds->low[0] + bounds->high[0]) / 2 - own->pose.position.x,
                              (bounds->low[2] + bounds->high[2]) / 2 - own->pose.position.z};
    const double half[2] = {(bounds->high[0] - bounds->low[0]) / 2, (bounds->high[2] - bounds->low[2]) / 2};
    const double voxel_m = (double)volume->form.place.voxel_m;
    const uint32_t counts[2] = {volume->form.width, volume->form.depth};
    uint32_t first[2];
    uint32_t end[2];
    for (size_t i = 0; i < 2; i++) {
        const double *axis = own->axes[2 * i];
        const double along = (middle[0] * axis[0] + middle[1] * axis[2]) / voxel_m;
        const double reach =
            (half[0] * fabs(axis[0]) + half[1] * fabs(axis[2])) / voxel_m + (double)((1 + BRIDGED) * WIDEST_PILLOW) + 2;
        first[i] = (uint32_t)wlk_clamp(along - reach, 0, counts[i]);
        end[i] = (uint32_t)wlk_clamp(along + reach, 0, counts[i]);
    }
    return (grid_region){first[0], first[1], end[0], end[1]};
}

// The volume's own moves and edits are among the blockers' changes.
static grid_region columns_disturbed(const wlk_world *world, const voxel_volume *volume) {
    grid_region all = {0};
    for (uint64_t revision = volume->view.blockers_revision; revision != wlk_blockers_revision(world); revision++) {
        const aligned_box *changed = wlk_blockers_change(world, revision);
        if (!changed) {
            return all_columns(&volume->form);
        }
        const grid_region under = columns_under(volume, changed);
        all = columns_in(under) == 0 ? all : (columns_in(all) == 0 ? under : region_round(all, under));
    }
    return all;
}

// The snow changes with each slow step, unless the mantle knows that there is none.
void wlk_cover_look(wlk_world *world, voxel_volume *volume) {
    volume_view *view = &volume->view;
    const mantle_grid *mantle = wlk_mantle_of(world);
    const bool is_bare = mantle->land.width > 0 && !mantle->has_snow;
    const int64_t lived_us = is_bare ? -1 : wlk_clock_stepped_to(world)->lived_us;
    const uint64_t cover_revision = is_bare ? 0 : wlk_known_cover(world).revision;
    const bool is_current = view->is_current && view->lived_us == lived_us && view->cover_revision == cover_revision;
    look_job job = {world, volume, is_current ? columns_disturbed(world, volume) : all_columns(&volume->form)};
    if (columns_in(job.region) > 0) {
        wlk_parallel_for(&world->executor, look_at_rows, &job, job.region.end_row - job.region.first_row);
        view->may_be_stale = true;
    }
    view->is_current = true;
    view->lived_us = lived_us;
    view->cover_revision = cover_revision;
    view->blockers_revision = wlk_blockers_revision(world);
}
