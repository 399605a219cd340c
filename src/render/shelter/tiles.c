#include "render/shelter/tiles.h"

#include <string.h>

enum {
    MOST_ROWS = 1 << 23,                       // 128 MiB, which every driver can bind
    HOLE_TEXELS = SHELTER_USED_TEXELS / 2 - 5, // from the middle: there the finer level is read, filter and all
};

static double texel_m_of(int level) {
    return SHELTER_TEXEL_M * (double)(1 << level);
}

static uint32_t wrapped(int64_t place) {
    return (uint32_t)((uint64_t)place % TILES_ACROSS);
}

static void spoil_level(shelter_tiles *tiles, int level, const double low_m[2], const double high_m[2]) {
    const double tile_m = SHELTER_TILE_TEXELS * texel_m_of(level);
    int64_t first[2];
    int64_t last[2];
    for (int i = 0; i < 2; i++) {
        first[i] = (int64_t)floor(low_m[i] / tile_m);
        last[i] = (int64_t)floor(high_m[i] / tile_m);
    }
    for (int64_t z = first[1]; z <= last[1] && z < first[1] + TILES_ACROSS; z++) {
        for (int64_t x = first[0]; x <= last[0] && x < first[0] + TILES_ACROSS; x++) {
            shelter_tile *tile = &tiles->all[level][wrapped(z)][wrapped(x)];
            tile->is_fresh &= tile->place[0] < first[0] || tile->place[0] > last[0] || tile->place[1] < first[1] ||
                              tile->place[1] > last[1];
        }
    }
}

void wlk_tiles_spoil(shelter_tiles *tiles, const aligned_box *bounds) {
    if (!bounds) {
        memset(tiles->all, 0, sizeof tiles->all);
        return;
    }
    double low_m[2];
    double high_m[2];
    for (size_t i = 0; i < 2; i++) {
        const double from_bottom_m = tiles->slant[i] * (bounds->low[1] - tiles->datum_m);
        const double from_top_m = tiles->slant[i] * (bounds->high[1] - tiles->datum_m);
        low_m[i] = bounds->low[2 * i] + fmin(from_bottom_m, from_top_m);
        high_m[i] = bounds->high[2 * i] + fmax(from_bottom_m, from_top_m);
    }
    for (int level = 0; level < SHELTER_LEVELS; level++) {
        spoil_level(tiles, level, low_m, high_m);
    }
}

static wlk_status reserve(row_list *list, uint32_t more, const wlk_allocator *allocator) {
    if (list->count + more <= list->room) {
        return WLK_OK;
    }
    uint32_t room = list->room > 0 ? list->room : 1;
    while (room < list->count + more) {
        room *= 2;
    }
    if (room > MOST_ROWS) {
        return wlk_fail(WLK_TOO_LARGE, "too many large blockers overlap round the focus for the map of shelter");
    }
    vec4 *rows = wlk_allocate(allocator, room, sizeof *rows);
    if (!rows) {
        return WLK_OUT_OF_MEMORY;
    }
    if (list->count > 0) {
        memcpy(rows, list->rows, list->count * sizeof *rows);
    }
    wlk_release(allocator, list->rows);
    *list = (row_list){rows, list->count, room};
    return WLK_OK;
}

// A tile's lines, from the top of the blockers to their bottom.
static shelter_line lines_of(const shelter_tiles *tiles, const blocker_set *blockers, fall_foot first, double texel_m) {
    const aligned_box *all = wlk_blockers_bounds(blockers);
    const double span_m = (SHELTER_TILE_TEXELS - 1) * texel_m;
    wlk_point ends[2];
    for (int i = 0; i < 2; i++) {
        const double y = i ? all->low[1] : all->high[1];
        ends[i] = (wlk_point){first.m[0] + span_m / 2 - tiles->slant[0] * (y - tiles->datum_m), y,
                              first.m[1] + span_m / 2 - tiles->slant[1] * (y - tiles->datum_m)};
    }
    shelter_line lines = wlk_line_between(ends[0], ends[1]);
    lines.half_extents[0] = lines.half_extents[2] = (span_m + texel_m) / 2;
    return lines;
}

static void write_blocker(const shelter_tiles *tiles, const placed_blocker *blocker, fall_foot first, vec4 *rows) {
    const fall_foot foot = wlk_foot_of(tiles, blocker->pose.position);
    const double *turn = blocker->rotation;
    const float *half_m = blocker->half_extents_m;
    const uint32_t end = blocker->mesh.rows ? blocker->first_row + blocker->mesh.row_count : 0;
    rows[0] = (vec4){(float)(foot.m[0] - first.m[0]), (float)(foot.m[1] - first.m[1]),
                     (float)(blocker->pose.position.y - tiles->datum_m), (float)blocker->first_row};
    rows[1] = (vec4){(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]};
    const blocker_relief *relief = &blocker->relief;
    rows[2] = relief->spans
                  ? (vec4){(float)relief->width, (float)relief->height, (float)relief->depth, -relief->voxel_m}
                  : (vec4){half_m[0], half_m[1], half_m[2], (float)end};
}

// Completes the rows of a tile whose texel and size are in place.
static wlk_status list_blockers(const shelter_tiles *tiles, const blocker_set *blockers, fall_foot first, uint32_t row,
                                const wlk_allocator *allocator, row_list *work) {
    const shelter_line lines = lines_of(tiles, blockers, first, (double)work->rows[row + 1].z);
    tree_walk walk;
    wlk_tree_walk(&blockers->tree, &walk);
    work->rows[row].z = (float)work->count;
    for (const placed_blocker *each = wlk_tree_next(&walk, &lines); each; each = wlk_tree_next(&walk, &lines)) {
        const wlk_status status = reserve(work, SHELTER_BLOCKER_ROWS, allocator);
        if (status != WLK_OK) {
            return status;
        }
        write_blocker(tiles, each, first, work->rows + work->count);
        work->count += SHELTER_BLOCKER_ROWS;
    }
    work->rows[row].w = (float)work->count;
    return WLK_OK;
}

static bool is_in_hole(int level, double from_middle_texels) {
    return level > 0 && from_middle_texels > -HOLE_TEXELS && from_middle_texels + SHELTER_TILE_TEXELS < HOLE_TEXELS;
}

// There is room for them all.
static void list_level(shelter_tiles *tiles, int level, fall_foot middle, row_list *work) {
    const double texel_m = texel_m_of(level);
    const double middle_texels[2] = {middle.m[0] / texel_m, middle.m[1] / texel_m};
    const int64_t first_x = llround(middle_texels[0] / SHELTER_TILE_TEXELS) - TILES_ACROSS / 2;
    const int64_t first_z = llround(middle_texels[1] / SHELTER_TILE_TEXELS) - TILES_ACROSS / 2;
    for (int64_t z = first_z; z < first_z + TILES_ACROSS; z++) {
        for (int64_t x = first_x; x < first_x + TILES_ACROSS; x++) {
            shelter_tile *tile = &tiles->all[level][wrapped(z)][wrapped(x)];
            if (tile->is_fresh && tile->place[0] == x && tile->place[1] == z) {
                continue;
            }
            const double east = (double)(x * SHELTER_TILE_TEXELS) - middle_texels[0];
            const double south = (double)(z * SHELTER_TILE_TEXELS) - middle_texels[1];
            if (is_in_hole(level, east) && is_in_hole(level, south)) {
                continue;
            }
            *tile = (shelter_tile){{x, z}, true};
            const uint32_t map_row = (uint32_t)level * (SHELTER_TEXELS + 1) + wrapped(z) * SHELTER_TILE_TEXELS;
            work->rows[work->count++] = (vec4){(float)(wrapped(x) * SHELTER_TILE_TEXELS), (float)map_row, 0, 0};
            work->rows[work->count++] =
                (vec4){(float)((east + 0.5) * texel_m), (float)((south + 0.5) * texel_m), (float)texel_m, 0};
        }
    }
}

// From the tile's own place, and not from a float, so that a tile is the same wherever the focus was.
static fall_foot first_foot_of(const shelter_tiles *tiles, vec4 numbers) {
    const uint32_t level = (uint32_t)numbers.y / (SHELTER_TEXELS + 1);
    const uint32_t z = (uint32_t)numbers.y % (SHELTER_TEXELS + 1) / SHELTER_TILE_TEXELS;
    const int64_t *place = tiles->all[level][z][(uint32_t)numbers.x / SHELTER_TILE_TEXELS].place;
    const double texel_m = texel_m_of((int)level);
    return (fall_foot){{((double)(place[0] * SHELTER_TILE_TEXELS) + 0.5) * texel_m,
                        ((double)(place[1] * SHELTER_TILE_TEXELS) + 0.5) * texel_m}};
}

wlk_status wlk_tiles_list_work(shelter_tiles *tiles, const blocker_set *blockers, fall_foot middle,
                               const wlk_allocator *allocator, row_list *work, uint32_t *tile_count) {
    work->count = 0;
    wlk_status status = reserve(work, TILE_COUNT * SHELTER_TILE_ROWS, allocator);
    for (int level = 0; level < SHELTER_LEVELS && status == WLK_OK; level++) {
        list_level(tiles, level, middle, work);
    }
    *tile_count = work->count / SHELTER_TILE_ROWS;
    for (uint32_t i = 0; i < *tile_count && blockers->count > 0 && status == WLK_OK; i++) {
        const uint32_t row = i * SHELTER_TILE_ROWS;
        status = list_blockers(tiles, blockers, first_foot_of(tiles, work->rows[row]), row, allocator, work);
    }
    return status;
}
