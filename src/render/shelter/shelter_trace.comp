// Follows each line of fall of some tiles down to the first thing in its way.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/shelter/blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430) readonly buffer shelter_work {
    vec4 work[];
};

// See ground/shelter/mesh.h and relief.h.
layout(std430) readonly buffer shelter_meshes {
    vec4 meshes[];
};

uniform sampler2D shelter_drawn;
layout(r32f) uniform writeonly image2D wlk_shelter_map;

// The points `from` + height * `way`.
struct line {
    vec3 from, way, per_way;
};

line line_of(vec3 from, vec3 way) {
    return line(from, way, 1.0 / mix(way, vec3(1e-12), lessThan(abs(way), vec3(1e-12))));
}

// The lowest and the highest height within a box. They are out of order if the line misses it.
vec2 heights_in(line fall, vec3 low, vec3 high) {
    vec3 at_low = (low - fall.from) * fall.per_way, at_high = (high - fall.from) * fall.per_way;
    vec3 lower = min(at_low, at_high), higher = max(at_low, at_high);
    return vec2(max(max(lower.x, lower.y), lower.z), min(min(higher.x, higher.y), higher.z));
}

// Moller and Trumbore (1997).
float triangle_height(line fall, int row) {
    const float OVERLAP = 2e-4; // so that no line slips between two
    vec3 corner = meshes[row].xyz;
    vec3 first = meshes[row + 1].xyz - corner, second = meshes[row + 2].xyz - corner, from = fall.from - corner;
    vec3 across_second = cross(fall.way, second), across_first = cross(from, first);
    float volume = dot(first, across_second);
    vec3 found = vec3(dot(from, across_second), dot(fall.way, across_first), dot(second, across_first)) / volume;
    bool is_edge_on = abs(volume) <= 1e-5 * length(first) * length(second);
    return !is_edge_on && min(found.x, found.y) >= -OVERLAP && found.x + found.y <= 1.0 + OVERLAP ? found.z
                                                                                                  : NO_SHELTER_M;
}

float mesh_height(line fall, int row, int end, float highest_m) {
    while (row < end) {
        vec4 low = meshes[row], high = meshes[row + 1];
        vec2 within_m = heights_in(fall, low.xyz, high.xyz);
        bool enters = within_m.y >= max(within_m.x, highest_m);
        int triangles = enters ? int(high.w) : 0;
        for (int i = 0; i < triangles; i++) {
            highest_m = max(highest_m, triangle_height(fall, row + 2 + 3 * i));
        }
        row += enters ? 2 + 3 * triangles : int(low.w);
    }
    return highest_m;
}

// From the top down, column by column. The line is in voxels.
float relief_height(line fall, int row, vec3 voxels, float highest_m) {
    vec2 within_m = heights_in(fall, vec3(0.0), voxels);
    float height_m = within_m.y, lowest_m = max(within_m.x, highest_m);
    vec2 cell = clamp(floor(fall.from.xz + height_m * fall.way.xz), vec2(0.0), voxels.xz - 1.0);
    vec2 onward = step(fall.per_way.xz, vec2(0.0));
    while (height_m >= lowest_m && all(greaterThanEqual(cell, vec2(0.0))) && all(lessThan(cell, voxels.xz))) {
        int column = int(cell.y) * int(voxels.x) + int(cell.x);
        vec4 pair = meshes[row + (column >> 1)];
        vec2 span_m = (((column & 1) == 0 ? pair.xy : pair.zw) - fall.from.y) * fall.per_way.y;
        vec2 leaves_m = mix((cell + onward - fall.from.xz) * fall.per_way.xz, vec2(NO_SHELTER_M),
                            lessThan(abs(fall.way.xz), vec2(1e-6)));
        float next_m = min(height_m, max(leaves_m.x, leaves_m.y));
        if (min(height_m, span_m.y) >= max(next_m, span_m.x)) {
            return min(height_m, span_m.y);
        }
        cell += (2.0 * onward - 1.0) * (leaves_m.x > leaves_m.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
        height_m = next_m;
    }
    return NO_SHELTER_M;
}

vec3 turned_back(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) - rotation.w * v);
}

// The higher of the blocker and `highest_m`.
float blocker_height(int row, vec2 foot_m, float highest_m) {
    vec4 origin = work[row], rotation = work[row + 1], shape = work[row + 2];
    line fall = line_of(turned_back(rotation, vec3(foot_m.x - origin.x, 0.0, foot_m.y - origin.y)),
                        turned_back(rotation, vec3(-trace.slant.x, 1.0, -trace.slant.y)));
    if (shape.w != 0.0) {
        float height_m = shape.w > 0.0 ? mesh_height(fall, int(origin.w), int(shape.w), highest_m - origin.z)
                                       : relief_height(line_of(fall.from / -shape.w, fall.way / -shape.w),
                                                       int(origin.w), shape.xyz, highest_m - origin.z);
        return height_m > highest_m - origin.z && height_m > NO_SHELTER_M ? origin.z + height_m : highest_m;
    }
    vec2 within_m = heights_in(fall, -shape.xyz, shape.xyz);
    return within_m.x <= within_m.y ? max(highest_m, origin.z + within_m.y) : highest_m;
}

// Filtered on a slope, and else the nearest of four.
float drawn_depth(vec2 at, float steepest) {
    vec2 first = floor(at - 0.5), share = at - 0.5 - first;
    vec4 four = textureGather(shelter_drawn, (first + 1.0) / trace.drawn_size);
    vec2 low = min(four.xy, four.zw), high = max(four.xy, four.zw);
    vec2 rows = mix(four.wx, four.zy, share.x);
    return max(high.x, high.y) - min(low.x, low.y) < steepest ? mix(rows.x, rows.y, share.y) : min(low.x, low.y);
}

// A drawing that was made along the fall takes one step.
float drawn_height(vec2 foot_m, float texel_m) {
    const float MOST_STEPS = 256.0;
    const float STEEPEST = 8.0; // depth over width, of what is no edge
    mat3x4 rows = mat3x4(trace.drawn_from_foot[0], trace.drawn_from_foot[1], trace.drawn_from_foot[2]);
    line fall = line_of(vec4(foot_m.x, 0.0, foot_m.y, 1.0) * rows, vec4(0.0, 1.0, 0.0, 0.0) * rows);
    vec2 within_m = heights_in(fall, vec3(0.0), vec3(trace.drawn_size, 1.0));
    if (within_m.x >= within_m.y) {
        return NO_SHELTER_M;
    }
    float texels_per_m = max(length(rows[0].xz), length(rows[1].xz));
    float steepest = STEEPEST * length(rows[2].xyz) / texels_per_m;
    float drift = length(fall.way.xy) * (within_m.y - within_m.x) / max(texel_m * texels_per_m, 1.0);
    int steps = int(clamp(ceil(drift), 1.0, MOST_STEPS));
    vec2 last = vec2(within_m.y, -1.0); // a height, and how far it is behind the drawing
    for (int i = 0; i <= steps; i++) {
        float height_m = mix(within_m.y, within_m.x, float(i) / float(steps));
        vec3 at = fall.from + height_m * fall.way;
        float behind = at.z - drawn_depth(at.xy, steepest);
        if (behind >= 0.0) {
            return mix(height_m, last.x, behind / (behind - last.y));
        }
        last = vec2(height_m, behind);
    }
    return NO_SHELTER_M;
}

// On a plane, however steep, opposite corners have the middle's height as their mean.
float texel_of(float middle_m, vec4 corners_m, float texel_m) {
    const float LEAST_EDGE_TEXELS = 2.0;
    vec2 higher = max(corners_m.xy, corners_m.zw), lower = min(corners_m.xy, corners_m.zw);
    float highest_m = max(middle_m, max(higher.x, higher.y)), lowest_m = min(middle_m, min(lower.x, lower.y));
    vec2 bend_m = abs(corners_m.xy + corners_m.zw - 2.0 * middle_m);
    float between_m = 0.5 * (highest_m + lowest_m);
    float passing = dot(vec4(lessThan(corners_m, vec4(between_m))), vec4(1.0)) + float(middle_m < between_m);
    bool is_edge = max(bend_m.x, bend_m.y) > LEAST_EDGE_TEXELS * texel_m;
    return uintBitsToFloat((floatBitsToUint(highest_m) & ~7u) | (is_edge ? uint(passing) : 0u));
}

void main() {
    int tile = SHELTER_TILE_ROWS * int(gl_WorkGroupID.z);
    ivec4 numbers = ivec4(work[tile]);
    vec3 place = work[tile + 1].xyz;
    // The corners of a turned square, and then its middle.
    vec2 aside = vec2(0.4, 0.2);
    vec4 corners_m = vec4(NO_SHELTER_M);
    float highest_m = NO_SHELTER_M;
    int lines = numbers.z < numbers.w || trace.drawn_size.x > 0.0 ? 5 : 0;
    for (int i = 0; i < lines; i++) {
        corners_m = vec4(highest_m, corners_m.xyz);
        vec2 foot_m = place.z * (vec2(gl_GlobalInvocationID.xy) + (i < 4 ? aside : vec2(0.0)));
        aside = vec2(-aside.y, aside.x);
        highest_m = trace.drawn_size.x > 0.0 ? drawn_height(place.xy + foot_m, place.z) : NO_SHELTER_M;
        for (int row = numbers.z; row < numbers.w; row += SHELTER_BLOCKER_ROWS) {
            highest_m = blocker_height(row, foot_m, highest_m);
        }
    }
    vec4 found = vec4(texel_of(highest_m, corners_m, place.z));
    ivec2 texel = numbers.xy + ivec2(gl_GlobalInvocationID.xy);
    imageStore(wlk_shelter_map, texel, found);
    if (texel.y % (SHELTER_TEXELS + 1) == 0) {
        imageStore(wlk_shelter_map, texel + ivec2(0, SHELTER_TEXELS), found);
    }
}
