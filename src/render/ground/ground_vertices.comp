#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the height of every vertex of the mesh. Some devices run compute shaders on many more cores than vertex ones.
#define PICTURE_ONLY
#include "render/ground/eaves.glsl"
#include "render/ground/heights.glsl"
#include "render/ground/morph.glsl"

layout(local_size_x = 64) in;

layout(std430) writeonly buffer ground_rises {
    float rises_m[];
};

float snow_rise_m(vec2 from_anchor, float spacing_m) {
    if (weathering.land.deepest_m == 0.0) {
        return 0.0;
    }
    vec3 point = vec3(from_anchor - ground_view.eye_from_anchor, 0.0).xzy;
    return under_eaves(point).x * snow_relief_at(ground_view.anchor + from_anchor, spacing_m).x;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < ground_view.patch_count * PATCH_VERTICES) {
        uint vertex = index % PATCH_VERTICES;
        vec3 at =
            morphed(patches[index / PATCH_VERTICES], ivec2(vertex % (PATCH_QUADS + 1), vertex / (PATCH_QUADS + 1)));
        rises_m[index] = above_lowest_m(ground_view.anchor + at.xy, at.z) + snow_rise_m(at.xy, at.z);
    }
}
