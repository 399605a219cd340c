// What a scene may say of a cloud of its own.
#include "io/arguments.h"
#include "io/scene/scene.h"

#include <math.h>
#include <string.h>
#include <welkin/clouds.h>
#include <welkin/terrain.h>

#define FARTHEST_M 1e7
#define MOST_VOXELS 1024 // along an axis
#define LARGEST_GRID_BYTES (256 * MEBIBYTE)

typedef struct cloud_item {
    wlk_cloud cloud;
    double position_m[3], shear_ms[2], voxels[3], extent_m[3];
    const node *blobs, *densities, *file;
} cloud_item;

typedef struct blob_item {
    double center_m[3], radii_m[3], radius_m;
} blob_item;

static const char *const SHAPES[] = {"blobs", "cumulonimbus", "grid", NULL};

#define ITEM(member) offsetof(cloud_item, member)
#define ONLY(shape) .foreign_to = ~VARIANT(shape)
#define NEEDED(shape) .needed_by = VARIANT(shape), ONLY(shape)

static const list_field FIELDS[] = {
    {"shape", ITEM(cloud.shape), .needed_by = ALL_VARIANTS, .kind = FIELD_CHOICE, .choices = SHAPES},
    {"position", ITEM(position_m), 3, -FARTHEST_M, FARTHEST_M, .needed_by = ALL_VARIANTS},
    {"drifts", ITEM(cloud.drifts), OTHER(wlk_io_read_flag)},
    {"extinction_per_m", ITEM(cloud.extinction_per_m), OTHER(wlk_io_read_float)},
    {"blobs", ITEM(blobs), NEEDED(WLK_CLOUD_BLOBS), OTHER(wlk_io_read_node)},
    {"radius_m", ITEM(cloud.radius_m), NEEDED(WLK_CLOUD_CUMULONIMBUS), OTHER(wlk_io_read_float)},
    {"height_m", ITEM(cloud.height_m), NEEDED(WLK_CLOUD_CUMULONIMBUS), OTHER(wlk_io_read_float)},
    {"anvil_m", ITEM(cloud.anvil_m), ONLY(WLK_CLOUD_CUMULONIMBUS), OTHER(wlk_io_read_float)},
    {"shear_ms", ITEM(shear_ms), 2, -FARTHEST_M, FARTHEST_M, ONLY(WLK_CLOUD_CUMULONIMBUS)},
    {"voxels", ITEM(voxels), 3, 1, MOST_VOXELS, NEEDED(WLK_CLOUD_GRID)},
    {"extent_m", ITEM(extent_m), 3, 0, FARTHEST_M, NEEDED(WLK_CLOUD_GRID)},
    {"densities", ITEM(densities), ONLY(WLK_CLOUD_GRID), OTHER(wlk_io_read_node)},
    {"file", ITEM(file), ONLY(WLK_CLOUD_GRID), OTHER(wlk_io_read_node)},
};

static const list_field BLOB_FIELDS[] = {
    {"center", offsetof(blob_item, center_m), 3, -FARTHEST_M, FARTHEST_M, .needed_by = ALL_VARIANTS},
    {"radius_m", offsetof(blob_item, radius_m), 1, 1, .highest = FARTHEST_M},
    {"radii_m", offsetof(blob_item, radii_m), 3, 1, .highest = FARTHEST_M},
};

static wlk_status complete_blob(void *whole) {
    const blob_item *item = whole;
    return (item->radius_m > 0) != (item->radii_m[0] > 0)
               ? WLK_OK
               : wlk_fail(WLK_INVALID, "a blob needs either \"radius_m\" or \"radii_m\"");
}

static const list_form BLOB_FORM = {"blobs", "blob", FORM_FIELDS(BLOB_FIELDS), .complete = complete_blob};

static wlk_status complete(void *whole) {
    cloud_item *item = whole;
    for (int axis = 0; axis < 3; axis++) {
        if (item->voxels[axis] != floor(item->voxels[axis])) {
            return wlk_fail(WLK_INVALID, "write voxels as whole numbers");
        }
        item->cloud.voxels[axis] = (uint32_t)item->voxels[axis];
        item->cloud.extent_m[axis] = (float)item->extent_m[axis];
    }
    item->cloud.shear_ms[0] = (float)item->shear_ms[0];
    item->cloud.shear_ms[1] = (float)item->shear_ms[1];
    if (item->cloud.shape == WLK_CLOUD_GRID && !item->densities == !item->file) {
        return wlk_fail(WLK_INVALID, "a grid cloud needs either \"densities\" or \"file\"");
    }
    if (item->blobs && (item->blobs->kind != NODE_LIST || item->blobs->count > WLK_MOST_CLOUD_BLOBS)) {
        return wlk_fail(WLK_INVALID, "write blobs as a list, of at most %d", WLK_MOST_CLOUD_BLOBS);
    }
    return WLK_OK;
}

static wlk_status read_blobs(const tree *document, const node *list, wlk_cloud_blob *blobs) {
    for (const node *map = list->first; map; map = map->next, blobs++) {
        blob_item item = {0};
        TRY(wlk_io_item_read(document, map, &BLOB_FORM, &item));
        for (int axis = 0; axis < 3; axis++) {
            blobs->center_m[axis] = (float)item.center_m[axis];
            blobs->radii_m[axis] = (float)fmax(item.radius_m, item.radii_m[axis]);
        }
    }
    return WLK_OK;
}

static size_t voxel_count(const wlk_cloud *cloud) {
    return (size_t)cloud->voxels[0] * cloud->voxels[1] * cloud->voxels[2];
}

// Lists may be nested in any way. With null `densities` this only counts.
// NOLINTNEXTLINE(misc-no-recursion): a tree's height is bounded
static wlk_status flatten(const tree *document, const node *value, float *densities, size_t *count) {
    if (value->kind == NODE_LIST) {
        for (const node *child = value->first; child; child = child->next) {
            TRY(flatten(document, child, densities, count));
        }
        return WLK_OK;
    }
    double number = 0;
    if (!wlk_io_scan_numbers(value, 1, &number) || !(number >= 0 && number <= 1)) {
        return wlk_io_tree_blame(document, value, wlk_fail(WLK_INVALID, "write densities as numbers from 0 to 1"));
    }
    if (densities) {
        densities[*count] = (float)number;
    }
    ++*count;
    return WLK_OK;
}

static wlk_status read_inline_grid(const tree *document, const cloud_item *item, float **densities) {
    size_t count = 0;
    TRY(flatten(document, item->densities, NULL, &count));
    if (count != voxel_count(&item->cloud)) {
        return wlk_io_tree_blame(
            document, item->densities,
            wlk_fail(WLK_INVALID, "there are %zu densities for %zu voxels", count, voxel_count(&item->cloud)));
    }
    *densities = wlk_allocate(document->allocator, count, sizeof **densities);
    return *densities ? flatten(document, item->densities, *densities, &(size_t){0}) : WLK_OUT_OF_MEMORY;
}

static float little_endian_float(const uint8_t *bytes) {
    const uint32_t bits = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The length tells bytes from floats.
static wlk_status check_length(uint64_t bytes, size_t count) {
    if (bytes != count && bytes != (uint64_t)count * sizeof(float)) {
        return wlk_fail(WLK_BAD_FORMAT, "it has %.0f bytes: give 1 or 4 for each of the %zu voxels", (double)bytes,
                        count);
    }
    return WLK_OK;
}

static wlk_status decode_grid(const wlk_allocator *allocator, const buffer *content, size_t count, float **densities) {
    TRY(check_length(content->length, count));
    *densities = wlk_allocate(allocator, count, sizeof **densities);
    if (!*densities) {
        return WLK_OUT_OF_MEMORY;
    }
    const uint8_t *bytes = (const uint8_t *)content->bytes;
    for (size_t i = 0; i < count; i++) {
        (*densities)[i] =
            content->length == count ? (float)bytes[i] / UINT8_MAX : little_endian_float(bytes + i * sizeof(float));
    }
    return WLK_OK;
}

static wlk_status read_grid_file(const tree *document, const cloud_item *item, float **densities) {
    const char *name = item->file->text;
    char path[PATH_BYTES];
    if (!name[0] || !wlk_io_path_beside(document->path, name, path)) {
        return wlk_fail(WLK_INVALID, "file needs one path, of under %zu bytes", sizeof path);
    }
    uint64_t bytes = 0;
    TRY(name_file(wlk_io_length(path, &bytes), path));
    TRY(name_file(check_length(bytes, voxel_count(&item->cloud)), path));
    buffer content = {0};
    wlk_status status = wlk_io_load(path, LARGEST_GRID_BYTES, document->allocator, &content);
    if (status == WLK_OK) {
        status = decode_grid(document->allocator, &content, voxel_count(&item->cloud), densities);
        wlk_release(document->allocator, content.bytes);
    }
    return name_file(status, path);
}

static wlk_status read_grid(const tree *document, const cloud_item *item, float **densities) {
    if (item->file) {
        return wlk_io_tree_blame(document, item->file, read_grid_file(document, item, densities));
    }
    return item->densities ? read_inline_grid(document, item, densities) : WLK_OK;
}

static wlk_status add_over(const tree *document, const node *map, float transition_s, wlk_world *world) {
    cloud_item item = {.cloud = {.size = sizeof item.cloud, .transition_s = transition_s}};
    TRY(wlk_io_item_read(document, map, &wlk_io_cloud_form, &item));
    wlk_cloud_blob blobs[WLK_MOST_CLOUD_BLOBS];
    if (item.blobs) {
        TRY(read_blobs(document, item.blobs, blobs));
        item.cloud.blobs = blobs;
        item.cloud.blob_count = item.blobs->count;
    }
    double ground_m = 0;
    TRY(wlk_ground_height_at(world, item.position_m[0], item.position_m[2], &ground_m));
    item.cloud.position = (wlk_point){item.position_m[0], ground_m + item.position_m[1], item.position_m[2]};
    float *densities = NULL;
    wlk_status status = read_grid(document, &item, &densities);
    item.cloud.densities = densities;
    status = status == WLK_OK ? wlk_io_tree_blame(document, map, wlk_cloud_add(world, &item.cloud, NULL)) : status;
    wlk_release(document->allocator, densities);
    return status;
}

static wlk_status add(const tree *document, const node *map, wlk_world *world) {
    return add_over(document, map, 0, world);
}

// A cloud that fades in is not baked until time passes.
static wlk_status try_out(const tree *document, const node *map, wlk_world *world) {
    static const float UNHURRIED_S = 600;
    return add_over(document, map, UNHURRIED_S, world);
}

const list_form wlk_io_cloud_form = {"clouds",   "cloud",           FORM_FIELDS(FIELDS), .complete = complete,
                                     .add = add, .try_out = try_out};
