// The host's field, with the snow on it.
#include "base/sized.h"
#include "ground/voxels/slab.h"

// Walks up a line of corners.
typedef struct corner_reader {
    const voxel_volume *volume;
    int32_t x, z;
    int solid_beneath; // of the four blocks under the next corner
} corner_reader;

static int solid_in_layer(const corner_reader *reader, int32_t y) {
    const volume_form *form = &reader->volume->form;
    const wlk_voxel_field *field = &reader->volume->view.field;
    int solid = 0;
    for (int i = 0; i < 4 && y >= 0 && (uint32_t)y < form->height; i++) {
        const int32_t x = reader->x - (i & 1);
        const int32_t z = reader->z - (i >> 1);
        solid += has_column(form, x, z) && field->is_solid(field->user, x, y, z);
    }
    return solid;
}

// Among blocks, a corner is on their surface or at least one voxel from it. NaN is air.
static float read_corner(corner_reader *reader, int32_t y) {
    const wlk_voxel_field *field = &reader->volume->view.field;
    if (field->distance) {
        return wlk_minf(field->distance(field->user, (float)reader->x, (float)y, (float)reader->z), 1e9f);
    }
    const int above = solid_in_layer(reader, y);
    const int solid = above + reader->solid_beneath;
    reader->solid_beneath = above;
    return (float)((solid == 0) - (solid == 8));
}

static void sample_line(const voxel_volume *volume, const wlk_voxel_box *box, int32_t x, int32_t z,
                        wlk_voxel_sample *sample) {
    const size_t row = (size_t)(box->end[0] - box->first[0]) + 1;
    const snow_slab slab = wlk_slab_at(volume, x, z);
    corner_reader reader = {volume, x, z, 0};
    reader.solid_beneath = volume->form.is_blocks ? solid_in_layer(&reader, box->first[1] - 2) : 0;
    float beneath = read_corner(&reader, box->first[1] - 1);
    for (int32_t y = box->first[1]; y <= box->end[1]; y++) {
        const float host = read_corner(&reader, y);
        sample[(size_t)(y - box->first[1]) * row] = wlk_slab_sample(&slab, (float)y, host, beneath);
        beneath = host;
    }
}

wlk_status wlk_voxels_sample(const wlk_world *world, wlk_voxels_id id, const wlk_voxel_box *box,
                             wlk_voxel_sample *samples, size_t count) {
    voxel_volume *volume = NULL;
    wlk_status status = wlk_volume_find_attached(world, id, &volume);
    status = status == WLK_OK ? wlk_volume_check_box(box) : status;
    if (status != WLK_OK || !samples) {
        return status == WLK_OK ? wlk_fail_null("samples") : status;
    }
    const uint64_t layer = (uint64_t)(box->end[0] - box->first[0] + 1) * (uint64_t)(box->end[1] - box->first[1] + 1);
    const uint64_t corners = layer * (uint64_t)(box->end[2] - box->first[2] + 1);
    if (corners > count) {
        return wlk_fail(WLK_INVALID, "the box has %llu corners, and `count` is %llu", (unsigned long long)corners,
                        (unsigned long long)count);
    }
    for (int32_t z = box->first[2]; z <= box->end[2]; z++) {
        wlk_voxel_sample *first = samples + (size_t)layer * (size_t)(z - box->first[2]);
        for (int32_t x = box->first[0]; x <= box->end[0]; x++) {
            sample_line(volume, box, x, z, first + (x - box->first[0]));
        }
    }
    return WLK_OK;
}
