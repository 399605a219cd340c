#version 450
#extension GL_GOOGLE_include_directive : require
// Lays one patch on the land, which the Earth's curve drops away from the eye.
#include "render/ground/morph.glsl"
#include "render/view.glsl"

layout(std430) readonly buffer ground_rises {
    float rises_m[];
};

layout(location = 0) out vec3 point;

// The patches are listed nearest first. A backward draw reverses the list, and each patch's rows and columns too.
// Gives the place from the anchor, and the height above the lowest land.
vec3 vertex_on_land() {
    uint instance = uint(gl_InstanceIndex);
    bool backward = ground_draw.backward != 0;
    uint index = ground_draw.first + (backward ? ground_draw.count - 1 - instance : instance);
    ground_patch square = patches[index];
    ivec2 vertex = ivec2(gl_VertexIndex % (PATCH_QUADS + 1), gl_VertexIndex / (PATCH_QUADS + 1));
    if (backward) {
        vec2 middle = vec2(square.east_m, square.south_m) + 0.5 * PATCH_QUADS * ground_view.levels[square.level].x;
        vertex = abs(PATCH_QUADS * ivec2(greaterThan(middle, ground_view.viewer_place)) - vertex);
    }
    return vec3(morphed(square, vertex).xy,
                rises_m[index * PATCH_VERTICES + uint(vertex.y * (PATCH_QUADS + 1) + vertex.x)]);
}

void main() {
    vec3 on_land = vertex_on_land();
    point.xz = on_land.xy - ground_view.eye_from_anchor;
    float radius_m = EARTH_RADIUS_M + ground.lowest_m + on_land.z;
    float square = dot(point.xz, point.xz);
    float drop_m = square / (radius_m + sqrt(max(radius_m * radius_m - square, 0.0)));
    point.y = (ground.lowest_m - view.eye_height_m) + on_land.z - drop_m;
    gl_Position = view.clip_from_eye * vec4(point, 1.0);
    gl_Position.z = dot(ground_draw.depth_row, vec4(point, 1.0));
}
