#version 450
#extension GL_GOOGLE_include_directive : require
// Lays one patch on the land, which the Earth's curve drops away from the eye.
#include "render/ground/heights.glsl"
#include "render/view.glsl"

layout(std430) readonly buffer ground_patches {
    ground_patch patches[];
};

layout(location = 0) out vec3 point;

// Odd vertices slide onto their even neighbours, which are the next level's.
vec2 morphed(vec2 corner, vec4 level, ivec2 vertex) {
    precise vec2 from_anchor = corner + vec2(vertex) * level.x;
    float distance_m = length(vec3(from_anchor - ground_view.finest_place, ground_view.lift_m));
    float morph = saturate((distance_m - level.y) / (level.z - level.y));
    precise vec2 slid = from_anchor - vec2(vertex & 1) * (level.x * morph);
    return slid;
}

// The patches are listed nearest first. A backward draw reverses the list, and each patch's rows and columns too.
vec2 vertex_from_anchor() {
    uint instance = uint(gl_InstanceIndex);
    bool backward = ground_draw.backward != 0;
    ground_patch square = patches[ground_draw.first + (backward ? ground_draw.count - 1 - instance : instance)];
    vec2 corner = vec2(square.east_m, square.south_m);
    vec4 level = ground_view.levels[square.level];
    ivec2 vertex = ivec2(gl_VertexIndex % (PATCH_QUADS + 1), gl_VertexIndex / (PATCH_QUADS + 1));
    if (backward) {
        vec2 middle = corner + 0.5 * PATCH_QUADS * level.x;
        vertex = abs(PATCH_QUADS * ivec2(greaterThan(middle, ground_view.viewer_place)) - vertex);
    }
    return morphed(corner, level, vertex);
}

void main() {
    vec2 from_anchor = vertex_from_anchor();
    float rise_m = above_lowest_m(ground_view.anchor + from_anchor);
    point.xz = from_anchor - ground_view.eye_from_anchor;
    float radius_m = EARTH_RADIUS_M + ground.lowest_m + rise_m;
    float square = dot(point.xz, point.xz);
    float drop_m = square / (radius_m + sqrt(max(radius_m * radius_m - square, 0.0)));
    point.y = (ground.lowest_m - view.eye_height_m) + rise_m - drop_m;
    gl_Position = view.clip_from_eye * vec4(point, 1.0);
    gl_Position.z = dot(ground_draw.depth_row, vec4(point, 1.0));
}
