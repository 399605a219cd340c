// Snow on voxel worlds. The host keeps its voxels and meshes them; Welkin finds their tops, and says where snow lies.
#ifndef WELKIN_VOXELS_H
#define WELKIN_VOXELS_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// A volume's own space counts voxels from its corner: x and z are level, and y is up.

#define WLK_MOST_VOXELS 4096           // along each axis of a volume
#define WLK_MOST_VOXEL_COLUMNS 4194304 // of all a world's volumes together

// Give one of the two. They may be called on several threads at once, and only during calls of this header.
typedef struct wlk_voxel_field {
    // In voxels, and negative inside. It need only be roughly a distance. It is also asked a little outside the volume.
    float (*distance)(void *user, float x, float y, float z);
    bool (*is_solid)(void *user, int32_t x, int32_t y, int32_t z); // asked only within the volume
    void *user;
} wlk_voxel_field;

typedef struct wlk_voxel_place {
    wlk_point corner;
    float heading_deg; // turns it clockwise about that, as seen from above
    float voxel_m;
} wlk_voxel_place;

typedef struct wlk_voxels {
    uint32_t size;
    uint32_t voxels[3];    // leave room above the tops for the snow
    uint32_t chunk_voxels; // the side of what the host meshes at once, from 8; 0 for 16
    uint32_t is_ground;    // 1 for the volume whose tops become the terrain: centre it on the origin, with no heading
    wlk_voxel_place place;
    wlk_voxel_field field;
} wlk_voxels;

// Never 0. An id that was removed is refused ever after.
typedef uint64_t wlk_voxels_id;

// Scans every column. `id` may be null. A server's clients learn of a new volume by a snapshot.
WLK_API wlk_status wlk_voxels_add(wlk_world *world, const wlk_voxels *volume, wlk_voxels_id *id);

// The ground cannot be moved. Once it is removed, its tops stay as an ordinary terrain.
WLK_API wlk_status wlk_voxels_move(wlk_world *world, wlk_voxels_id id, const wlk_voxel_place *place);
WLK_API wlk_status wlk_voxels_remove(wlk_world *world, wlk_voxels_id id);

// A save keeps the tops, and cannot keep callbacks: give them again after a load into another world, or on a client.
// Like a new volume, it starts with the snow that lies now, so mesh all of it.
WLK_API wlk_status wlk_voxels_attach(wlk_world *world, wlk_voxels_id id, const wlk_voxel_field *field);

// Voxels from the first to before the end.
typedef struct wlk_voxel_box {
    int32_t first[3], end[3];
} wlk_voxel_box;

// The host has changed these. Only their columns are scanned again. Clients get the new tops from their server.
WLK_API wlk_status wlk_voxels_edited(wlk_world *world, wlk_voxels_id id, const wlk_voxel_box *box);

#define WLK_VOXEL_REACH 3 // a sample's distance is at most this, either way

typedef struct wlk_voxel_sample {
    float distance; // of the host's field together with the snow, in voxels. Count 0 as inside: it is so on blocks.
    float snow;     // 1 where the nearest surface is snow, and 0 where it is the host's
} wlk_voxel_sample;

// The field at the corners of a box's voxels, x fastest, then y, then z: one more than the box along each axis.
// Its snow changes only in wlk_voxels_take_stale(). Safe from many threads between other calls.
WLK_API wlk_status wlk_voxels_sample(const wlk_world *world, wlk_voxels_id id, const wlk_voxel_box *box,
                                     wlk_voxel_sample *samples, size_t count);

#define WLK_VOXEL_APRON 2 // how far beyond its box a chunk's mesh may read

// Gives up to `capacity` chunks to mesh again: where the snow has moved by half a voxel, has gone, or lies on tops that
// were edited. No other chunk's samples change, so seams stay closed if these are replaced together. For that, chunks
// come in small groups. If the next is larger than `capacity`, this fails with WLK_TOO_LARGE and `count` is its size,
// which is at most that of four stacks of chunks.
WLK_API wlk_status wlk_voxels_take_stale(wlk_world *world, wlk_voxels_id id, wlk_voxel_box *chunks, uint32_t capacity,
                                         uint32_t *count);

typedef struct wlk_voxel_column {
    uint32_t size;
    float top; // at the column's middle, in voxels; NaN where there is nothing
    float snow_depth_m;
    float wetness;
} wlk_voxel_column;

// As it is now, whatever has been meshed. It needs no callbacks.
WLK_API wlk_status wlk_voxels_column(const wlk_world *world, wlk_voxels_id id, int32_t x, int32_t z,
                                     wlk_voxel_column *column);

#ifdef __cplusplus
}
#endif
#endif
