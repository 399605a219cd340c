// What a volume may be.
#include "ground/voxels/volume.h"

#include "base/sized.h"
#include "base/things.h"

#define SMALLEST_VOXEL_M 0.001f
#define LARGEST_VOXEL_M 1000.0f
#define FARTHEST_M 1e8
#define HIGHEST_GROUND_M 9e4 // within what a terrain may be
#define OFF_CENTRE 0.001     // voxels

enum {
    SMALLEST_CHUNK = 8, // a column then reaches two chunks along each level axis
    FARTHEST_VOXEL = 1 << 20,
};

static wlk_status check_ground_place(const volume_form *form) {
    const wlk_point at = form->place.corner;
    const double voxel_m = (double)form->place.voxel_m;
    const double west_m = -0.5 * form->width * voxel_m;
    const double north_m = -0.5 * form->depth * voxel_m;
    if (wlk_max(fabs(at.x - west_m), fabs(at.z - north_m)) > OFF_CENTRE * voxel_m || form->place.heading_deg != 0) {
        return wlk_fail(WLK_INVALID,
                        "the ground is centred on the origin and not turned: give its corner an x of %.9g and a z of "
                        "%.9g, and a heading_deg of 0",
                        west_m, north_m);
    }
    if (at.y < -HIGHEST_GROUND_M || at.y + form->height * voxel_m > HIGHEST_GROUND_M) {
        return wlk_fail(WLK_INVALID, "the ground's voxels reach from %g to %g m: keep within %g m of sea level", at.y,
                        at.y + form->height * voxel_m, HIGHEST_GROUND_M);
    }
    return WLK_OK;
}

wlk_status wlk_volume_check_place(const volume_form *form) {
    const wlk_voxel_place *place = &form->place;
    const wlk_point at = place->corner;
    if (!(fabs(at.x) <= FARTHEST_M && fabs(at.y) <= FARTHEST_M && fabs(at.z) <= FARTHEST_M)) {
        return wlk_fail(WLK_INVALID, "a volume's corner is (%g, %g, %g): keep within %g m of the origin", at.x, at.y,
                        at.z, FARTHEST_M);
    }
    if (!isfinite(place->heading_deg)) {
        return wlk_fail(WLK_INVALID, "a volume's heading_deg is %g: give a finite angle", (double)place->heading_deg);
    }
    if (!(place->voxel_m >= SMALLEST_VOXEL_M && place->voxel_m <= LARGEST_VOXEL_M)) {
        return wlk_fail(WLK_INVALID, "a volume's voxel_m is %g: give %g to %g", (double)place->voxel_m,
                        (double)SMALLEST_VOXEL_M, (double)LARGEST_VOXEL_M);
    }
    return form->is_ground ? check_ground_place(form) : WLK_OK;
}

static wlk_status check_size(const volume_form *form) {
    const uint32_t sides[3] = {form->width, form->height, form->depth};
    const uint32_t fewest = form->is_ground ? 2 : 1;
    for (int i = 0; i < 3; i++) {
        if (sides[i] < fewest || sides[i] > WLK_MOST_VOXELS) {
            return wlk_fail(sides[i] < fewest ? WLK_INVALID : WLK_TOO_LARGE,
                            "a volume cannot have %u voxels along %c: give %u to %d", (unsigned)sides[i], "xyz"[i],
                            (unsigned)fewest, WLK_MOST_VOXELS);
        }
    }
    if (form->chunk_voxels < SMALLEST_CHUNK || form->chunk_voxels > WLK_MOST_VOXELS) {
        return wlk_fail(WLK_INVALID, "a volume's chunk_voxels is %u: give %d to %d", (unsigned)form->chunk_voxels,
                        SMALLEST_CHUNK, WLK_MOST_VOXELS);
    }
    return WLK_OK;
}

wlk_status wlk_volume_check(const voxels_state *state, const volume_form *form) {
    const wlk_status status = check_size(form);
    if (status != WLK_OK) {
        return status;
    }
    if (form->width * form->depth > WLK_MOST_VOXEL_COLUMNS - state->columns) {
        return wlk_fail(WLK_TOO_LARGE, "the volumes have %u columns, and %u more would pass the limit of %d",
                        (unsigned)state->columns, (unsigned)(form->width * form->depth), WLK_MOST_VOXEL_COLUMNS);
    }
    for (uint32_t i = 0; i < state->count && form->is_ground; i++) {
        if (state->volumes[i].form.is_ground) {
            return wlk_fail(WLK_INVALID, "volume %llu is the ground already: remove it first",
                            (unsigned long long)state->volumes[i].id);
        }
    }
    return wlk_volume_check_place(form);
}

wlk_status wlk_volume_check_field(const wlk_voxel_field *field) {
    if (!field) {
        return wlk_fail_null("field");
    }
    if (!field->distance == !field->is_solid) {
        return wlk_fail(WLK_INVALID, "a field has %s `distance` %s `is_solid`: give one of them",
                        field->distance ? "both" : "neither", field->distance ? "and" : "nor");
    }
    return WLK_OK;
}

wlk_status wlk_volume_check_box(const wlk_voxel_box *box) {
    if (!box) {
        return wlk_fail_null("box");
    }
    for (int i = 0; i < 3; i++) {
        if (box->first[i] > box->end[i] || box->first[i] < -FARTHEST_VOXEL || box->end[i] > FARTHEST_VOXEL) {
            return wlk_fail(WLK_INVALID, "a box runs from %d to %d along %c: give rising bounds, within %d of 0",
                            (int)box->first[i], (int)box->end[i], "xyz"[i], FARTHEST_VOXEL);
        }
    }
    return WLK_OK;
}

wlk_status wlk_volume_check_spans(const volume_form *form, const span_patch *patch) {
    const grid_region region = patch->region;
    if (region.first_column > region.end_column || region.first_row > region.end_row ||
        region.end_column > form->width || region.end_row > form->depth) {
        return wlk_fail(WLK_INVALID, "an edit's columns lie outside the volume");
    }
    for (uint32_t i = 0; i < columns_in(region); i++) {
        const column_span span = patch->spans[i];
        const bool is_solid = span.low >= 0 && span.low <= span.high && span.high <= (float)form->height;
        if (!is_solid && !(span.low == 0 && span.high == NO_TOP)) {
            return wlk_fail(WLK_INVALID, "a column cannot be solid from %g to %g of %u voxels", (double)span.low,
                            (double)span.high, (unsigned)form->height);
        }
    }
    return WLK_OK;
}

wlk_status wlk_volume_find(const wlk_world *world, wlk_voxels_id id, voxel_volume **volume) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const voxels_state *state = voxels_of(world);
    for (uint32_t first = 0, end = state->count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        *volume = &state->volumes[middle];
        if ((*volume)->id == id) {
            return WLK_OK;
        }
        first = (*volume)->id < id ? middle + 1 : first;
        end = (*volume)->id < id ? end : middle;
    }
    wlk_fail_missing("volume", id, state->last_id);
    return WLK_NOT_FOUND;
}

wlk_status wlk_volume_find_attached(const wlk_world *world, wlk_voxels_id id, voxel_volume **volume) {
    const wlk_status status = wlk_volume_find(world, id, volume);
    if (status == WLK_OK && !(*volume)->view.columns) {
        wlk_fail(WLK_INVALID, "volume %llu came from a save, and has no callbacks: call wlk_voxels_attach()",
                 (unsigned long long)id);
        return WLK_INVALID;
    }
    return status;
}
