// The commands that press and erase.
#include "base/maths.h"
#include "base/things.h"
#include "ground/trails/state.h"

#include <string.h>

static const int64_t FARTHEST_STEPS = (int64_t)TRAIL_FARTHEST_M * STEPS_PER_M;

kept_imprint *wlk_imprint_find(const trails_state *state, wlk_imprint_id id) {
    uint32_t first = 0;
    for (uint32_t end = state->imprint_count; first < end;) {
        const uint32_t middle = (first + end) / 2;
        if (state->imprints[middle].id < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    if (first < state->imprint_count && state->imprints[first].id == id) {
        return &state->imprints[first];
    }
    wlk_fail_missing("imprint", id, state->last_id);
    return NULL;
}

wlk_status wlk_imprints_reserve(wlk_world *world, uint32_t count) {
    trails_state *state = trails_of(world);
    kept_imprint *imprints = wlk_with_room(&world->allocator, state->imprints, sizeof *imprints, state->imprint_count,
                                           count, &state->imprint_room);
    state->imprints = imprints ? imprints : state->imprints;
    return count <= state->imprint_room ? WLK_OK : WLK_OUT_OF_MEMORY;
}

wlk_status wlk_trail_place_check(double x, double z) {
    if (!(fabs(x) <= TRAIL_FARTHEST_M && fabs(z) <= TRAIL_FARTHEST_M)) {
        return wlk_fail(WLK_INVALID, "the place (%g, %g) must be finite, and within %g m", x, z, TRAIL_FARTHEST_M);
    }
    return WLK_OK;
}

// What comes from a host has been checked by its call, and what comes from a server by its transfer.
static wlk_status add(wlk_world *world, const void *arguments) {
    const imprint_order *order = arguments;
    trails_state *state = trails_of(world);
    if (state->imprint_count == WLK_MOST_IMPRINTS || state->last_id == UINT64_MAX) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d imprints", WLK_MOST_IMPRINTS);
    }
    kept_imprint imprint = {state->last_id + 1, .shape = order->shape};
    wlk_status status = wlk_imprints_reserve(world, state->imprint_count + 1);
    status = status == WLK_OK ? wlk_imprint_sweep(world, &imprint, &order->at, true) : status;
    if (status == WLK_OK) {
        state->imprints[state->imprint_count++] = imprint;
        state->last_id++;
    }
    return status;
}

static wlk_status stamp(wlk_world *world, const void *arguments) {
    const imprint_order *order = arguments;
    return wlk_imprint_sweep(world, &(kept_imprint){.shape = order->shape}, &order->at, false);
}

static wlk_status move(wlk_world *world, const void *arguments) {
    const move_order *order = arguments;
    kept_imprint *imprint = wlk_imprint_find(trails_of(world), order->id);
    if (!imprint) {
        return WLK_NOT_FOUND;
    }
    stance to = order->by;
    to.x += imprint->at.x;
    to.z += imprint->at.z;
    const wlk_status status = wlk_trail_place_check((double)to.x / STEPS_PER_M, (double)to.z / STEPS_PER_M);
    return status == WLK_OK ? wlk_imprint_sweep(world, imprint, &to, true) : status;
}

static wlk_status take_out(wlk_world *world, const void *arguments) {
    trails_state *state = trails_of(world);
    kept_imprint *imprint = wlk_imprint_find(state, *(const wlk_imprint_id *)arguments);
    if (!imprint) {
        return WLK_NOT_FOUND;
    }
    (void)wlk_imprint_sweep(world, imprint, &(stance){0}, false); // lifting needs no memory
    state->imprint_count--;
    memmove(imprint, imprint + 1, (size_t)(state->imprints + state->imprint_count - imprint) * sizeof *imprint);
    return WLK_OK;
}

// The circle is in texels, from the middle of the tile's first.
static void clear_tile(tile_store *store, kept_tile *tile, double x, double z, double radius) {
    const double last = TRAIL_TILE_SIDE - 1;
    const double out_x = x - wlk_clamp(x, 0, last);
    const double out_z = z - wlk_clamp(z, 0, last);
    if (out_x * out_x + out_z * out_z > radius * radius) {
        return;
    }
    trail_texels *texels = &tile->shown.texels;
    for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
        const int row = i / TRAIL_TILE_SIDE;
        const double east = i % TRAIL_TILE_SIDE - x;
        if (east * east + (row - z) * (row - z) <= radius * radius) {
            texels->snow[i] = texels->ground[i] = 0;
            texels->edge[i] = texels->cover[i] = 0;
            texels->marks[i] = 0;
        }
    }
    tile_changed(store, tile);
    if (wlk_tile_is_blank(tile)) {
        wlk_tile_drop(store, tile);
    }
}

static wlk_status clear(wlk_world *world, const void *arguments) {
    const clear_order *order = arguments;
    const wlk_status status = wlk_trail_place_check(order->x, order->z);
    if (status != WLK_OK || !(order->radius_m >= 0)) {
        return status != WLK_OK ? status : wlk_fail(WLK_INVALID, "radius_m is %g: give 0 or more", order->radius_m);
    }
    tile_store *store = &trails_of(world)->tiles;
    const double texel_m = trail_settings_of(world)->texel_m;
    for (kept_tile *tile = store->front[BY_AGE]; tile;) {
        kept_tile *next = tile->after[BY_AGE];
        clear_tile(store, tile, order->x / texel_m - (double)(tile->shown.column * TRAIL_TILE_SIDE) - 0.5,
                   order->z / texel_m - (double)(tile->shown.row * TRAIL_TILE_SIDE) - 0.5, order->radius_m / texel_m);
        tile = next;
    }
    if (store->count == 0) {
        wlk_tiles_release(store, &world->allocator);
    }
    trim_spares(world);
    return WLK_OK;
}

static void transfer_imprint(wlk_archive *archive, void *arguments) {
    imprint_order *order = arguments;
    wlk_sole_transfer(archive, &order->shape);
    wlk_stance_transfer(archive, &order->at, FARTHEST_STEPS);
}

static void transfer_move(wlk_archive *archive, void *arguments) {
    move_order *order = arguments;
    wlk_archive_u64(archive, &order->id);
    wlk_stance_transfer(archive, &order->by, 2 * FARTHEST_STEPS);
}

static void transfer_circle(wlk_archive *archive, void *arguments) {
    clear_order *order = arguments;
    wlk_archive_doubles(archive, &order->x, 1);
    wlk_archive_doubles(archive, &order->z, 1);
    wlk_archive_doubles(archive, &order->radius_m, 1);
}

// Those of every frame have short names, which travel with them.
const wlk_command wlk_imprint_move_command = {"tread", sizeof(move_order), transfer_move, .apply = move};
const wlk_command wlk_imprint_stamp_command = {"stamp", sizeof(imprint_order), transfer_imprint, .apply = stamp};
const wlk_command wlk_imprint_add_command = {"imprint_add", sizeof(imprint_order), transfer_imprint, .apply = add};
const wlk_command wlk_imprint_remove_command = {"imprint_remove", sizeof(wlk_imprint_id), wlk_transfer_id,
                                                .apply = take_out};
const wlk_command wlk_trails_clear_command = {"trails_clear", sizeof(clear_order), transfer_circle, .apply = clear};
