#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the height of every vertex of the mesh. Some devices run compute shaders on many more cores than vertex ones.
#define PICTURE_ONLY
#include "render/ground/heights.glsl"
#include "render/ground/morph.glsl"

layout(local_size_x = 64) in;

layout(std430) writeonly buffer ground_rises {
    float rises_m[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < ground_view.patch_count * PATCH_VERTICES) {
        uint vertex = index % PATCH_VERTICES;
        vec3 at =
            morphed(patches[index / PATCH_VERTICES], ivec2(vertex % (PATCH_QUADS + 1), vertex / (PATCH_QUADS + 1)));
        rises_m[index] = above_lowest_m(ground_view.anchor + at.xy, at.z);
    }
}
