// Surface nets (Gibson 1998): a vertex in each voxel that the surface crosses, and a quad across each such edge.
#ifndef EXAMPLES_VOXELS_NETS_H
#define EXAMPLES_VOXELS_NETS_H

#include <welkin/voxels.h>

#include "mesh.h"

enum {
    CHUNK = 16,
    // A chunk's vertices start a voxel before it, and their normals read a corner further each way.
    NET_BEFORE = 2,
    NET_CORNERS = NET_BEFORE + CHUNK + 2,
};

_Static_assert(NET_BEFORE <= WLK_VOXEL_APRON, "a mesh reads no more than Welkin keeps steady");

// From a cube of samples. Positions are in voxels from the chunk's first corner.
void nets_build(const wlk_voxel_sample *samples, mesh *net);

#endif
