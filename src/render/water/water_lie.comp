#version 450
#extension GL_GOOGLE_include_directive : require
// How the water lies: the level of pools, carried on under their banks, and the courses of streams.
#include "render/water/blocks.h"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D water_cells;
uniform sampler2D wlk_water_flow_map;
layout(r32f) uniform writeonly image2D wlk_water_level_map;
// The surface's slope; over 0 where a stream may pass, and the depth of any sheet there; how hard the water is churned.
layout(rgba16f) uniform writeonly image2D water_form;
// Where the cell's stream passes, in cells from its middle, and the metres across those that leave east and south.
// A width is negative if its water comes in.
layout(rgba16f) uniform writeonly image2D water_courses;

const int REACH = 2;
const float THINNEST_M = 0.004, PLAIN_M = 0.008; // the depths in a cell between which a stream appears

ivec2 own_cell;

vec4 cell_at(ivec2 offset) {
    return texelFetch(water_cells, clamp(own_cell + offset, ivec2(0), water_job.cells - 1), 0);
}

vec4 flow_at(ivec2 offset) {
    return texelFetch(wlk_water_flow_map, clamp(own_cell + offset, ivec2(0), water_job.cells - 1), 0);
}

// A bank has the level of the pools beside it. Land that lies lower than they do, and yet is dry, must stay so.
float level_m(vec4 own, float depth_m) {
    const float SHUNNED = 3.0, PRESENT_M = 0.01;
    if (own.y > 0.0 && own.y >= depth_m) {
        return own.x;
    }
    float weights = 0.0, rise_m = 0.0, deepest_m = 0.0;
    for (int z = -REACH; z <= REACH; z++) {
        for (int x = -REACH; x <= REACH; x++) {
            vec4 other = cell_at(ivec2(x, z));
            float apart = float(x * x + z * z),
                  weight = apart > 0.0 ? min(other.y, 1.0) / (apart * apart * apart) : 0.0;
            weights += weight;
            rise_m += weight * (other.x - own.x);
            deepest_m = max(deepest_m, apart > 0.0 ? other.y : 0.0);
        }
    }
    if (deepest_m + own.y <= 0.0) {
        return NO_LEVEL_M;
    }
    rise_m /= max(weights, 1e-20);
    float bank_m = rise_m - SHUNNED * max(rise_m, 0.0) - water_job.cell_m.x * max(1.0 - deepest_m / PRESENT_M, 0.0);
    return own.x + bank_m * (1.0 - min(own.y / max(depth_m, 1e-6), 1.0));
}

float slope_along(vec4 own, ivec2 way, float cell_m) {
    vec4 before = cell_at(-way), after = cell_at(way);
    vec2 weights = min(vec2(before.y, after.y), own.y);
    return dot(weights, vec2(own.x - before.x, after.x - own.x)) /
           (cell_m * (weights.x + weights.y + 0.01 * own.y + 1e-6));
}

// The mean place of the flow nearby: a staircase of cells becomes a line, and streams side by side become one.
vec2 stream_place() {
    const float FARTHEST = 0.6;
    vec3 sum = vec3(0.0, 0.0, 1e-20);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        vec4 flow = flow_at(offset);
        sum += length(flow.xy) * vec3(offset, 1.0);
    }
    return clamp(sum.xy / sum.z, -FARTHEST, FARTHEST);
}

// 1 where as much flows on both sides of a cell as in it, as on a fan. That is a sheet, and no stream.
float sheet_share(ivec2 offset) {
    const float ASIDE = 1.4; // in cells: past the corners of a staircase
    vec2 flow = flow_at(offset).xy, size = vec2(water_job.cells), uv = (vec2(own_cell + offset) + 0.5) / size;
    vec2 aside = ASIDE * vec2(-flow.y, flow.x) / ((length(flow) + 1e-9) * size);
    vec2 sides = flow * mat2(textureLod(wlk_water_flow_map, uv + aside, 0.0).xy,
                             textureLod(wlk_water_flow_map, uv - aside, 0.0).xy);
    return smoothstep(0.52, 0.75, dot(clamp(sides / (dot(flow, flow) + 1e-18), 0.0, 1.0), vec2(0.5)));
}

// The most that leaves a cell through one face.
float greatest_outflow(ivec2 offset) {
    vec2 most = max(cell_at(offset).zw, -vec2(cell_at(offset - ivec2(1, 0)).z, cell_at(offset - ivec2(0, 1)).w));
    return max(most.x, most.y);
}

// A channel's width goes as the root of its discharge (Leopold and Maddock 1953). Only a cell's main way out is drawn.
float stream_width_m(float flux_m2_s, ivec2 way, float face_m) {
    const float WIDTH_M = 3.2, WIDEST = 0.9; // at 1 m3/s; in cells
    ivec2 source = flux_m2_s > 0.0 ? ivec2(0) : way;
    float shown = smoothstep(THINNEST_M, PLAIN_M, flow_at(source).w) * (1.0 - sheet_share(source)) *
                  smoothstep(0.6, 0.95, abs(flux_m2_s) / max(greatest_outflow(source), 1e-9));
    return sign(flux_m2_s) * shown * min(WIDTH_M * sqrt(abs(flux_m2_s) * face_m), WIDEST * face_m);
}

// The power that the flow spends on each square metre, in m2/s times the slope.
float churn(vec4 own) {
    vec4 west = cell_at(ivec2(-1, 0)), north = cell_at(ivec2(0, -1));
    vec2 spent = vec2(own.z * (own.x - cell_at(ivec2(1, 0)).x) + west.z * (west.x - own.x),
                      own.w * (own.x - cell_at(ivec2(0, 1)).x) + north.w * (north.x - own.x));
    return clamp(dot(spent, 0.5 / water_job.cell_m), 0.0, 100.0);
}

void main() {
    own_cell = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, water_job.first_row);
    if (own_cell.x >= water_job.cells.x || own_cell.y >= water_job.end_row) {
        return;
    }
    vec4 own = cell_at(ivec2(0));
    imageStore(wlk_water_level_map, own_cell, vec4(level_m(own, flow_at(ivec2(0)).w)));
    bool may_stream = false;
    for (int i = 0; i < 9; i++) {
        vec4 flow = flow_at(ivec2(i % 3, i / 3) - 1);
        may_stream = may_stream || (flow.w > THINNEST_M && flow.xy != vec2(0.0));
    }
    vec2 cell_m = water_job.cell_m;
    vec2 slope = vec2(slope_along(own, ivec2(1, 0), cell_m.x), slope_along(own, ivec2(0, 1), cell_m.y));
    float sheet_m = may_stream ? 1e-3 + sheet_share(ivec2(0)) * flow_at(ivec2(0)).w : 0.0;
    imageStore(water_form, own_cell, vec4(clamp(slope, -2.0, 2.0), min(sheet_m, 0.2), may_stream ? churn(own) : 0.0));
    imageStore(water_courses, own_cell,
               may_stream ? vec4(stream_place(), stream_width_m(own.z, ivec2(1, 0), cell_m.y),
                                 stream_width_m(own.w, ivec2(0, 1), cell_m.x))
                          : vec4(0.0));
}
