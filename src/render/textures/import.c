// Checks a host's maps, and resamples them into planes.
#include "render/textures/texture.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    SMALLEST_SIDE = 4,
    LARGEST_SIDE = 8192,
    LEAST_NORMAL_BLUE = 160, // on average; 128 is a normal that lies in the surface
    LARGEST_NORMAL_LEAN = 40,
};

static const float SMALLEST_TILE_M = 0.05f, LARGEST_TILE_M = 512;

static wlk_status check_map(const wlk_ground_map *map, const char *name, uint32_t least_channels,
                            const wlk_ground_map *color) {
    if (!map->texels) {
        return map == color || map->width || map->height ? wlk_fail(WLK_INVALID, "the %s map has no texels", name)
                                                         : WLK_OK;
    }
    if (map->width < SMALLEST_SIDE || map->height < SMALLEST_SIDE || map->width > LARGEST_SIDE ||
        map->height > LARGEST_SIDE) {
        return wlk_fail(WLK_INVALID, "the %s map is %u by %u texels: give %d to %d a side", name, (unsigned)map->width,
                        (unsigned)map->height, SMALLEST_SIDE, LARGEST_SIDE);
    }
    if (map->width != color->width || map->height != color->height) {
        return wlk_fail(WLK_INVALID, "the %s map is %u by %u texels: give it the color map's size, %u by %u", name,
                        (unsigned)map->width, (unsigned)map->height, (unsigned)color->width, (unsigned)color->height);
    }
    if (map->channels < least_channels || map->channels > 4) {
        return wlk_fail(WLK_INVALID, "the %s map has %u channels: give %u to 4", name, (unsigned)map->channels,
                        (unsigned)least_channels);
    }
    return WLK_OK;
}

static wlk_status check_normals(const wlk_ground_map *map) {
    const size_t count = (size_t)map->width * map->height;
    uint64_t sums[3] = {0};
    for (size_t i = 0; i < 3 * count; i++) {
        sums[i % 3] += map->texels[i / 3 * map->channels + i % 3];
    }
    const int mean[3] = {(int)(sums[0] / count), (int)(sums[1] / count), (int)(sums[2] / count)};
    if (mean[2] < LEAST_NORMAL_BLUE || abs(mean[0] - 128) > LARGEST_NORMAL_LEAN ||
        abs(mean[1] - 128) > LARGEST_NORMAL_LEAN) {
        return wlk_fail(WLK_INVALID,
                        "the normal map's mean color is %d,%d,%d: give one in tangent space, which is near 128,128,255",
                        mean[0], mean[1], mean[2]);
    }
    return WLK_OK;
}

static wlk_status check_numbers(const wlk_ground_maps *maps) {
    if (maps->flags >= 2 * WLK_MAPS_MAKE_TILE) {
        return wlk_fail(WLK_INVALID, "the maps' flags, 0x%x, hold an unknown one", (unsigned)maps->flags);
    }
    if (maps->tile_m != 0 && !(maps->tile_m >= SMALLEST_TILE_M && maps->tile_m <= LARGEST_TILE_M)) {
        return wlk_fail(WLK_INVALID, "the maps' tile_m is %g: give %g to %g", (double)maps->tile_m,
                        (double)SMALLEST_TILE_M, (double)LARGEST_TILE_M);
    }
    if (!(maps->own_color >= 0 && maps->own_color <= 1)) {
        return wlk_fail(WLK_INVALID, "the maps' own_color is %g: give 0 to 1", (double)maps->own_color);
    }
    return WLK_OK;
}

wlk_status wlk_maps_check(const wlk_ground_maps *maps) {
    wlk_status status = check_numbers(maps);
    status = status ? status : check_map(&maps->color, "color", 1, &maps->color);
    status = status ? status : check_map(&maps->normal, "normal", 3, &maps->color);
    status = status ? status : check_map(&maps->roughness, "roughness", 1, &maps->color);
    status = status ? status : check_map(&maps->occlusion, "occlusion", 1, &maps->color);
    status = status ? status : check_map(&maps->height, "height", 1, &maps->color);
    status = status ? status : check_map(&maps->packed, "packed", 3, &maps->color);
    if (status == WLK_OK && maps->packed.texels && (maps->roughness.texels || maps->occlusion.texels)) {
        return wlk_fail(WLK_INVALID, "the packed map holds roughness and occlusion: give it or them, and not both");
    }
    return status == WLK_OK && maps->normal.texels ? check_normals(&maps->normal) : status;
}

// The texels of a map's axis that one of a plane's covers: a box, at least one of theirs wide.
typedef struct cover {
    int first, count;
    float from, to;
} cover;

static cover cover_of(int texel, uint32_t side) {
    const float scale = (float)side / TEXTURE_SIDE;
    const float middle = ((float)texel + 0.5f) * scale;
    const float half = 0.5f * wlk_maxf(scale, 1);
    const float from = wlk_maxf(middle - half, 0);
    const float to = wlk_minf(middle + half, (float)side);
    return (cover){(int)from, (int)ceilf(to) - (int)from, from, to};
}

static float weight_of(const cover *along, int index) {
    return (wlk_minf((float)index + 1, along->to) - wlk_maxf((float)index, along->from)) / (along->to - along->from);
}

// Adds one row of a map, through a table of its bytes' values.
static void add_row(const wlk_ground_map *map, const uint8_t *row, const float values[256], float weight, float *sums) {
    for (int x = 0; x < TEXTURE_SIDE; x++) {
        const cover across = cover_of(x, map->width);
        for (int i = across.first; i < across.first + across.count; i++) {
            sums[x] += weight * weight_of(&across, i) * values[row[(size_t)i * map->channels]];
        }
    }
}

// The plane starts as zeros.
static uint32_t import(const wlk_ground_map *map, uint32_t channel, const float values[256], plane *planes,
                       plane_name name) {
    for (int y = 0; map->texels && y < TEXTURE_SIDE; y++) {
        const cover down = cover_of(y, map->height);
        for (int i = down.first; i < down.first + down.count; i++) {
            add_row(map, map->texels + (size_t)i * map->width * map->channels + channel, values, weight_of(&down, i),
                    planes[name] + plane_index(0, y));
        }
    }
    return map->texels ? 1U << name : 0;
}

uint32_t wlk_maps_import(const wlk_ground_maps *maps, plane *planes) {
    float plain[256];
    float light[256];
    float right[256];
    float down[256];
    for (int byte = 0; byte < 256; byte++) {
        const float value = (float)byte / 255;
        plain[byte] = value;
        light[byte] = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
        right[byte] = 2 * value - 1;
        down[byte] = maps->flags & WLK_MAPS_NORMAL_Y_DOWN ? right[byte] : -right[byte];
    }
    uint32_t given = 0;
    for (uint32_t channel = 0; channel < 3; channel++) {
        given |= import(&maps->color, maps->color.channels < 3 ? 0 : channel, light, planes, (plane_name)channel);
    }
    given |= import(&maps->height, 0, plain, planes, PLANE_HEIGHT);
    given |= import(&maps->normal, 0, right, planes, PLANE_RIGHT);
    given |= import(&maps->normal, 1, down, planes, PLANE_DOWN);
    given |= import(&maps->roughness, 0, plain, planes, PLANE_ROUGHNESS);
    given |= import(&maps->occlusion, 0, plain, planes, PLANE_OCCLUSION);
    given |= import(&maps->packed, 0, plain, planes, PLANE_OCCLUSION);
    return given | import(&maps->packed, 1, plain, planes, PLANE_ROUGHNESS);
}
