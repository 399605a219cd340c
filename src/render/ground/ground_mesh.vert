#version 450
#extension GL_GOOGLE_include_directive : require
// Lays one patch on the land, which the Earth's curve drops away from the eye.
#include "ground/land.h"
#include "render/ground/ground_blocks.h"
#include "render/view.glsl"

layout(std430) readonly buffer ground_patches {
    ground_patch patches[];
};

uniform sampler2D ground_heights;

layout(location = 0) out vec3 point;

// The same surface as the core's queries.
float surface_m(vec2 source) {
    vec2 size = vec2(textureSize(ground_heights, 0));
    vec2 at = source / (2.0 * ground.reach_m) * size + 0.5 * (size - 1.0);
    vec2 first = floor(at);
    vec2 t = at - first;
    vec4 rows;
    for (int pair = 0; pair < 2; pair++) {
        vec4 west = textureGather(ground_heights, (first + vec2(0, 2 * pair)) / size);
        vec4 east = textureGather(ground_heights, (first + vec2(2, 2 * pair)) / size);
        rows[2 * pair] = land_spline(west.w, west.z, east.w, east.z, t.x);
        rows[2 * pair + 1] = land_spline(west.x, west.y, east.x, east.y, t.x);
    }
    return land_spline(rows.x, rows.y, rows.z, rows.w, t.y);
}

float above_lowest_m(vec2 place) {
    if (ground.relief_m == 0.0 || land_beyond_m(place, ground.reach_m) >= LAND_FADE_END_M) {
        return 0.0;
    }
    return max(surface_m(land_source(place, ground.reach_m)) - ground.lowest_m, 0.0) * land_gain(place, ground.reach_m);
}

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
