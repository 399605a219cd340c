#version 450
#extension GL_GOOGLE_include_directive : require
// Eases a copy of each cell toward the shown fields, whose steps may be seconds apart.
#include "render/water/blocks.h"

layout(local_size_x = 32, local_size_y = 8) in;

layout(std430) readonly buffer water_words {
    float words[];
};

// The surface's height, the depth that is drawn as level water, and m2/s through the east and south faces.
layout(rgba32f) uniform image2D water_cells;
layout(rgba16f) uniform image2D wlk_water_flow_map; // see welkin/water.glsl

const float SOLID_KG_M3 = 2650.0;
const float THICKEST_KG_M3 = 50.0, DEEPEST_M = 1000.0; // for a half float

float depth_at(int at) {
    return words[water_job.depth + at];
}

float surface_at(int at) {
    return words[water_job.bed + at] + words[water_job.moved + at] + depth_at(at);
}

// Water that is shallow beside its fall to the next cell is a film or a stream, and has no level of its own.
float pooled_share(int at, ivec2 cell) {
    const float FILM_M = 0.004, SHEET_M = 0.012, FILM_PER_M = 0.001;
    bvec2 before = greaterThan(cell, ivec2(0)), after = lessThan(cell + 1, water_job.cells);
    float lowest_m = min(
        min(surface_at(at - int(before.x)), surface_at(at + int(after.x))),
        min(surface_at(at - int(before.y) * water_job.row_step), surface_at(at + int(after.y) * water_job.row_step)));
    float fall_m = max(surface_at(at) - lowest_m, 0.0), film_m = FILM_PER_M * water_job.cell_m.x;
    return smoothstep(FILM_M + film_m + 0.25 * fall_m, SHEET_M + 2.0 * film_m + 0.7 * fall_m, depth_at(at));
}

// A step that is too small for the image's digits would never arrive.
vec4 eased(vec4 from, vec4 to, float least_share) {
    vec4 most = max(water_job.fresh * abs(to - from), least_share * abs(from) + 1e-7);
    return water_job.fresh >= 1.0 ? to : from + clamp(to - from, -most, most);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, water_job.first_row);
    if (cell.x >= water_job.cells.x || cell.y >= water_job.end_row) {
        return;
    }
    int down = water_job.row_step, at = cell.y * down + cell.x;
    float depth_m = depth_at(at);
    vec2 out_ms = vec2(words[water_job.east + at], words[water_job.south + at]);
    vec2 in_ms = vec2(words[water_job.east + at - 1], words[water_job.south + at - down]);
    vec2 upstream_m = mix(vec2(depth_at(at + 1), depth_at(at + down)), vec2(depth_m), greaterThan(out_ms, vec2(0.0)));
    float silt = min(SOLID_KG_M3 * words[water_job.load + at] / max(depth_m, 1e-4), THICKEST_KG_M3);
    vec4 kept = vec4(surface_at(at), depth_m > 0.0 ? depth_m * pooled_share(at, cell) : 0.0, out_ms * upstream_m);
    vec4 flow = min(depth_m, DEEPEST_M) * vec4(0.5 * (in_ms + out_ms), silt, 1.0);
    imageStore(water_cells, cell, eased(imageLoad(water_cells, cell), kept, 2e-7));
    imageStore(wlk_water_flow_map, cell, eased(imageLoad(wlk_water_flow_map, cell), flow, 1.1e-3));
}
