#include "weather/volumes/recipe.h"

#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"

#include <stdio.h>

#define OWNER "the cloud's "
#define SMALLEST_M 1.0
#define LARGEST_M 1e5
#define DENSEST_PER_M 1.0
#define MOST_VOXELS 1073741824.0 // 1024 cubed

// The sizes for which a tower keeps its proportions.
#define SMALLEST_TOWER_M 200.0
#define WIDEST_TOWER_M 1e4
#define TALLEST_TOWER_M 2e4
#define WIDEST_ANVIL_M 5e4
#define STRONGEST_SHEAR_MS 100.0

static wlk_status check_blob_count(uint32_t count) {
    return wlk_check_ranges(OWNER, &(wlk_ranged){"blob_count", count, 1, WLK_MOST_CLOUD_BLOBS}, 1);
}

static wlk_status check_blob(const wlk_cloud_blob *blob, uint32_t index) {
    const wlk_ranged limits[] = {
        {"center_m[0]", (double)blob->center_m[0], -LARGEST_M, LARGEST_M},
        {"center_m[1]", (double)blob->center_m[1], -LARGEST_M, LARGEST_M},
        {"center_m[2]", (double)blob->center_m[2], -LARGEST_M, LARGEST_M},
        {"radii_m[0]", (double)blob->radii_m[0], SMALLEST_M, LARGEST_M},
        {"radii_m[1]", (double)blob->radii_m[1], SMALLEST_M, LARGEST_M},
        {"radii_m[2]", (double)blob->radii_m[2], SMALLEST_M, LARGEST_M},
    };
    char owner[48];
    (void)snprintf(owner, sizeof owner, OWNER "blobs[%u].", (unsigned)index);
    return wlk_check_ranges(owner, limits, WLK_COUNT_OF(limits));
}

static wlk_status check_blobs(const cloud_recipe *recipe) {
    wlk_status status = check_blob_count(recipe->blob_count);
    for (uint32_t i = 0; i < recipe->blob_count && status == WLK_OK; i++) {
        status = check_blob(&recipe->blobs[i], i);
    }
    if (status == WLK_OK && (double)wlk_cloud_recipe_height_m(recipe) < SMALLEST_M) {
        return wlk_fail(WLK_INVALID, "the cloud's blobs all lie under its floor: raise one to a metre over it or more");
    }
    return status;
}

static wlk_status check_tower(const cloud_recipe *recipe) {
    const wlk_ranged limits[] = {
        {"radius_m", (double)recipe->radius_m, SMALLEST_TOWER_M, WIDEST_TOWER_M},
        {"height_m", (double)recipe->height_m, SMALLEST_TOWER_M, TALLEST_TOWER_M},
        {"anvil_m", (double)recipe->anvil_m, 0, WIDEST_ANVIL_M},
        {"shear_ms[0]", (double)recipe->shear_ms[0], -STRONGEST_SHEAR_MS, STRONGEST_SHEAR_MS},
        {"shear_ms[1]", (double)recipe->shear_ms[1], -STRONGEST_SHEAR_MS, STRONGEST_SHEAR_MS},
    };
    return wlk_check_ranges(OWNER, limits, WLK_COUNT_OF(limits));
}

static wlk_status check_grid(const cloud_recipe *recipe) {
    const wlk_ranged limits[] = {
        {"voxels[0]", recipe->voxels[0], 1, MOST_VOXELS},
        {"voxels[1]", recipe->voxels[1], 1, MOST_VOXELS},
        {"voxels[2]", recipe->voxels[2], 1, MOST_VOXELS},
        {"number of voxels", (double)recipe->voxels[0] * recipe->voxels[1] * recipe->voxels[2], 1, MOST_VOXELS},
        {"extent_m[0]", (double)recipe->extent_m[0], SMALLEST_M, LARGEST_M},
        {"extent_m[1]", (double)recipe->extent_m[1], SMALLEST_M, LARGEST_M},
        {"extent_m[2]", (double)recipe->extent_m[2], SMALLEST_M, LARGEST_M},
    };
    return wlk_check_ranges(OWNER, limits, WLK_COUNT_OF(limits));
}

static wlk_status check_shape(const cloud_recipe *recipe) {
    switch (recipe->shape) {
    case WLK_CLOUD_BLOBS:
        return check_blobs(recipe);
    case WLK_CLOUD_CUMULONIMBUS:
        return check_tower(recipe);
    case WLK_CLOUD_GRID:
        return check_grid(recipe);
    }
    return wlk_fail(WLK_INVALID,
                    "the cloud's shape cannot be %d: give WLK_CLOUD_BLOBS, WLK_CLOUD_CUMULONIMBUS or WLK_CLOUD_GRID",
                    (int)recipe->shape);
}

wlk_status wlk_cloud_recipe_check(const cloud_recipe *recipe) {
    const wlk_ranged limits[] = {
        {"transition_s", recipe->transition_s, 0, LONGEST_CLOUD_TRANSITION_S},
        {"extinction_per_m", (double)recipe->extinction_per_m, 0, DENSEST_PER_M},
    };
    const wlk_status status = check_shape(recipe);
    return status == WLK_OK ? wlk_check_ranges(OWNER, limits, WLK_COUNT_OF(limits)) : status;
}

wlk_status wlk_cloud_position_check(wlk_point position) {
    const wlk_ranged limits[] = {
        {"x", position.x, -FARTHEST_CLOUD_M, FARTHEST_CLOUD_M},
        {"y", position.y, -LARGEST_M, LARGEST_M},
        {"z", position.z, -FARTHEST_CLOUD_M, FARTHEST_CLOUD_M},
    };
    return wlk_check_ranges(OWNER "position.", limits, WLK_COUNT_OF(limits));
}

static wlk_status copy_blobs(const wlk_cloud *cloud, cloud_recipe *recipe) {
    if (!cloud->blobs) {
        return wlk_fail_null("cloud->blobs");
    }
    const wlk_status status = check_blob_count(cloud->blob_count);
    if (status == WLK_OK) {
        recipe->blob_count = cloud->blob_count;
        memcpy(recipe->blobs, cloud->blobs, cloud->blob_count * sizeof *cloud->blobs);
    }
    return status;
}

wlk_status wlk_cloud_recipe_of(const wlk_cloud *cloud, cloud_recipe *recipe) {
    *recipe = (cloud_recipe){.shape = cloud->shape,
                             .drifts = cloud->drifts == 1,
                             .transition_s = cloud->transition_s,
                             .extinction_per_m = cloud->extinction_per_m};
    if (cloud->drifts > 1) {
        return wlk_fail(WLK_INVALID, "the cloud's drifts cannot be %u: give 0 or 1", (unsigned)cloud->drifts);
    }
    if (cloud->shape == WLK_CLOUD_BLOBS) {
        return copy_blobs(cloud, recipe);
    }
    if (cloud->shape == WLK_CLOUD_GRID) {
        memcpy(recipe->voxels, cloud->voxels, sizeof recipe->voxels);
        memcpy(recipe->extent_m, cloud->extent_m, sizeof recipe->extent_m);
        return WLK_OK;
    }
    recipe->radius_m = cloud->radius_m;
    recipe->height_m = cloud->height_m;
    recipe->anvil_m = cloud->anvil_m;
    memcpy(recipe->shear_ms, cloud->shear_ms, sizeof recipe->shear_ms);
    return WLK_OK;
}

void wlk_cloud_recipe_transfer(wlk_archive *archive, cloud_recipe *recipe) {
    uint32_t shape = (uint32_t)recipe->shape;
    wlk_archive_u32(archive, &shape, WLK_CLOUD_GRID);
    if (wlk_reading(archive)) {
        *recipe = (cloud_recipe){.shape = (wlk_cloud_shape)shape};
    }
    wlk_archive_bool(archive, &recipe->drifts);
    wlk_archive_doubles(archive, &recipe->transition_s, 1);
    wlk_archive_floats(archive, &recipe->extinction_per_m, 1);
    if (shape == WLK_CLOUD_BLOBS) {
        wlk_archive_u32(archive, &recipe->blob_count, WLK_MOST_CLOUD_BLOBS);
        for (uint32_t i = 0; i < recipe->blob_count; i++) {
            wlk_archive_floats(archive, recipe->blobs[i].center_m, 3);
            wlk_archive_floats(archive, recipe->blobs[i].radii_m, 3);
        }
    } else if (shape == WLK_CLOUD_GRID) {
        for (int axis = 0; axis < 3; axis++) {
            wlk_archive_u32(archive, &recipe->voxels[axis], UINT32_MAX);
        }
        wlk_archive_floats(archive, recipe->extent_m, 3);
    } else {
        wlk_archive_floats(archive, &recipe->radius_m, 1);
        wlk_archive_floats(archive, &recipe->height_m, 1);
        wlk_archive_floats(archive, &recipe->anvil_m, 1);
        wlk_archive_floats(archive, recipe->shear_ms, 2);
    }
}

float wlk_cloud_recipe_height_m(const cloud_recipe *recipe) {
    float height_m = wlk_maxf(recipe->height_m, recipe->extent_m[1]);
    for (uint32_t i = 0; i < recipe->blob_count; i++) {
        height_m = wlk_maxf(height_m, recipe->blobs[i].center_m[1] + recipe->blobs[i].radii_m[1]);
    }
    return height_m;
}
