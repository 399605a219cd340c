// Elevation models: GeoTIFF, SRTM, ESRI ASCII, PNG and raw. Part of welkin-io.
#ifndef WELKIN_TERRAIN_FILE_H
#define WELKIN_TERRAIN_FILE_H

#include <welkin/terrain.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reads a grid and fills its voids. The settings terrain.file_* give PNG and raw files their scale and shape;
// `settings` may be null. Release the result with wlk_terrain_release().
WLK_API wlk_status wlk_terrain_read(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                                    wlk_heightfield *terrain);

// The cells that had data in the file, before the voids were filled.
typedef struct wlk_terrain_summary {
    uint32_t size;
    uint32_t valid_cells;
    double min_m, max_m, mean_m;
} wlk_terrain_summary;

// As wlk_terrain_read(), and summarises the file as well.
WLK_API wlk_status wlk_terrain_inspect(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                                       wlk_heightfield *terrain, wlk_terrain_summary *summary);

// Writes a grid, whole or not at all, in the format that the name ends with: .asc, .tif (floats), or .png (16 bits,
// from the lowest value to the highest).
WLK_API wlk_status wlk_terrain_write(const char *path, const wlk_heightfield *terrain, const wlk_allocator *allocator);

// As wlk_terrain_write(), for a grid over the same ground as the file `original`, which is read again with `settings`.
// A .tif or an .asc gets its place in its own coordinates, and its voids. An .asc gets a copy of its .prj file.
WLK_API wlk_status wlk_terrain_write_like(const char *path, const wlk_heightfield *terrain, const char *original,
                                          const wlk_settings *settings, const wlk_allocator *allocator);

// Fails unless a grid can be written under such a name. It does not touch the file.
WLK_API wlk_status wlk_terrain_check_name(const char *path);

// Releases the heights of a grid that was read. Null, or a zeroed grid, is ignored.
WLK_API void wlk_terrain_release(const wlk_allocator *allocator, wlk_heightfield *terrain);

#ifdef __cplusplus
}
#endif
#endif
