// From a host's maps to the mip levels of a texture.
#include "render/textures/texture.h"
#include "base/sized.h"

#include "base/maths.h"

static const float DEFAULT_TILE_M = 2;
static const float DARKEST_MEAN = 0.002f;

static uint32_t packed(float x, float y, float z, float w) {
    const float channels[] = {w, z, y, x};
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 8 | (uint32_t)lrintf(255 * wlk_clampf(channels[i], 0, 1));
    }
    return bits;
}

static float root(float value) {
    return sqrtf(wlk_maxf(value, 0));
}

static void pack_level(plane *planes, int side, uint32_t *texels) {
    for (int y = 0; y < side; y++, texels += 2 * (size_t)side) {
        for (int x = 0; x < side; x++) {
            const size_t i = plane_index(x, y);
            texels[x] = packed(root(planes[PLANE_RED][i]), root(planes[PLANE_GREEN][i]), root(planes[PLANE_BLUE][i]),
                               planes[PLANE_HEIGHT][i]);
            texels[side + x] = packed(0.5f + 0.5f * planes[PLANE_RIGHT][i], 0.5f + 0.5f * planes[PLANE_DOWN][i],
                                      planes[PLANE_ROUGHNESS][i], planes[PLANE_OCCLUSION][i]);
        }
    }
}

// In place, toward the first row and column.
static void halve(plane values, int side) {
    for (int y = 0; y < side / 2; y++) {
        for (int x = 0; x < side / 2; x++) {
            const float *first = values + plane_index(2 * x, 2 * y);
            values[plane_index(x, y)] = 0.25f * (first[0] + first[1] + first[TEXTURE_SIDE] + first[TEXTURE_SIDE + 1]);
        }
    }
}

static void fill(wlk_ground_texture *texture, const wlk_ground_maps *maps, plane *planes) {
    const uint32_t given = wlk_maps_import(maps, planes);
    if (maps->flags & WLK_MAPS_DELIGHT) {
        wlk_maps_delight(planes);
    }
    for (int name = 0; name < PLANE_SCRATCH && maps->flags & WLK_MAPS_MAKE_TILE; name++) {
        if (given >> name & 1) {
            wlk_plane_make_tile(planes[name], planes[PLANE_SCRATCH]);
        }
    }
    wlk_maps_derive(planes, given);
    for (uint32_t level = 0; level < TEXTURE_LEVELS; level++) {
        pack_level(planes, TEXTURE_SIDE >> level, texture->texels + texture_level_start(level));
        for (int name = 0; name < PLANE_SCRATCH; name++) {
            halve(planes[name], TEXTURE_SIDE >> level);
        }
    }
    const float width_m = maps->tile_m > 0 ? maps->tile_m : DEFAULT_TILE_M;
    texture->tile_m = (vec2){width_m, width_m * (float)maps->color.height / (float)maps->color.width};
    texture->own_color = maps->own_color;
    texture->mean_color =
        (vec3){wlk_maxf(planes[PLANE_RED][0], DARKEST_MEAN), wlk_maxf(planes[PLANE_GREEN][0], DARKEST_MEAN),
               wlk_maxf(planes[PLANE_BLUE][0], DARKEST_MEAN)};
}

wlk_status wlk_ground_texture_create(const wlk_ground_maps *maps, const wlk_allocator *allocator,
                                     wlk_ground_texture **texture) {
    wlk_ground_maps own;
    wlk_status status = texture ? WLK_READ_SIZED(wlk_ground_maps, &own, maps) : wlk_fail_null("texture");
    status = status ? status : wlk_maps_check(&own);
    if (status != WLK_OK) {
        return status;
    }
    wlk_ground_texture *made =
        wlk_allocate(allocator, 1, sizeof *made + texture_level_start(TEXTURE_LEVELS) * sizeof made->texels[0]);
    plane *planes = made ? wlk_allocate(allocator, PLANE_COUNT, sizeof(plane)) : NULL;
    if (!planes) {
        wlk_release(allocator, made);
        return WLK_OUT_OF_MEMORY;
    }
    made->allocator = allocator ? *allocator : (wlk_allocator){0};
    fill(made, &own, planes);
    wlk_release(allocator, planes);
    *texture = made;
    return WLK_OK;
}

void wlk_ground_texture_destroy(wlk_ground_texture *texture) {
    if (texture) {
        const wlk_allocator allocator = texture->allocator;
        wlk_release(&allocator, texture);
    }
}
