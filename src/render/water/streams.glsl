// Streams that are narrower than a cell: lines from cell to cell, which lie on whatever ground is drawn.
#ifndef WLK_RENDER_WATER_STREAMS_GLSL
#define WLK_RENDER_WATER_STREAMS_GLSL

#include "render/water/noise.glsl"

layout(rgba16f) uniform readonly image2D water_courses; // there is no sampler to spare

struct stream {
    float inside_m; // from the nearest bank; negative on land
    float width_m;
    vec2 way; // downstream, of unit length
};

// Each reach has a say in the width and the way, so that neither jumps at a bend.
void add_reach(inout stream met, inout float weights, vec2 from_m, vec2 to_m, float signed_width_m) {
    if (signed_width_m != 0.0) {
        vec2 run = to_m - from_m;
        float length_m = length(run) + 1e-4, width_m = abs(signed_width_m);
        float off_m = length(from_m + run * saturate(-dot(from_m, run) / (length_m * length_m)));
        float weight = width_m / (off_m + 0.5 * width_m);
        weight *= weight * weight * weight * width_m;
        met.inside_m = max(met.inside_m, 0.5 * width_m - off_m);
        met.width_m += weight * width_m;
        met.way += run * (weight * sign(signed_width_m) / length_m);
        weights += weight;
    }
}

// For noise whose longest waves are about three cells long.
vec2 cells_turn() {
    const float CELLS_TO_A_TILE = 22.0;
    return vec2(max(round(NEAR_PERIOD_M / (CELLS_TO_A_TILE * water_view.cell_m.x)), 1.0), 0.0);
}

// The land is bent, so that the lines wind.
vec2 winding_m(vec2 place, float footprint_m) {
    const float SWING = 0.11, FINEST = 0.17; // in cells
    return SWING * water_view.cell_m.x *
           mottle_at(place, cells_turn(), max(footprint_m, FINEST * water_view.cell_m.x)).xy;
}

// The depth of a sheet that is `sheet_m` deep on average. A thin one runs in braids, which follow the zeros of a noise.
float braided_m(float sheet_m, vec2 place, vec2 velocity_ms, float footprint_m) {
    const float THINNEST_M = 0.006, WHOLE_M = 0.016, RELIEF_M = 1.2;
    float share = (sheet_m - THINNEST_M) / WHOLE_M;
    if (share < -0.25) { // not even a shore is left
        return NO_LEVEL_M;
    }
    vec2 stride_m = 0.55 * water_view.cell_m.x * velocity_ms / (length(velocity_ms) + 1e-6);
    float noise = streaks_at(place, cells_turn(), max(footprint_m, 0.15 * water_view.cell_m.x), stride_m).z;
    return min(RELIEF_M * (min(share, 8.0 * share) - abs(noise)) - 3.0 * saturate(-4.0 * share), 2.0 * sheet_m + 0.03);
}

stream stream_at(vec2 uv, vec2 place, float footprint_m) {
    ivec2 cells = ivec2(water_view.cells);
    vec2 at = uv * vec2(cells) + winding_m(place, footprint_m) / water_view.cell_m;
    ivec2 middle = ivec2(floor(at));
    stream met = stream(-1e9, 0.0, vec2(0.0));
    float weights = 1e-20;
    vec4 above[3] = vec4[3](vec4(0.0), vec4(0.0), vec4(0.0));
    for (int z = -1; z <= 1; z++) {
        vec4 before = vec4(0.0);
        for (int x = -1; x <= 1; x++) {
            ivec2 cell = middle + ivec2(x, z);
            vec4 course = imageLoad(water_courses, clamp(cell, ivec2(0), cells - 1));
            course.xy = (course.xy + vec2(cell) + 0.5 - at) * water_view.cell_m;
            add_reach(met, weights, before.xy, course.xy, before.z);
            add_reach(met, weights, above[x + 1].xy, course.xy, above[x + 1].w);
            before = above[x + 1] = course;
        }
    }
    return stream(met.inside_m, met.width_m / weights, met.way / (length(met.way) + 1e-20));
}

#endif
