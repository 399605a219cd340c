#version 450
#extension GL_GOOGLE_include_directive : require
// Turns tiles into pages. A texel is wider than a wall, so it is given the depths on both sides of the nearest outline,
// and its distance from that: all three are smooth, and a pixel rebuilds the wall from them.
#include "render/trails/layout.h"
#include "welkin/trails.glsl"

layout(local_size_x = 64) in;

layout(std430) readonly buffer trail_news {
    uint news[];
};
layout(std430) buffer trail_store {
    uint store[];
};

// There are too few storage images for all the levels of both textures, so each has a dispatch.
layout(rgba16f) uniform writeonly image2D relief_level;
layout(rgba8) uniform writeonly image2D marks_level;

const float UNIT_M = 1.0 / 32768.0, COVER_UNIT_M = 0.004;

uint job;

uint word_of(uint source, uint word) {
    uint at = (source & SOURCE_INDEX) * TILE_WORDS + word;
    return (source & SOURCE_NEWS) != 0u ? news[at] : (source != 0u ? store[at] : 0u);
}

// A texel of the job's tile, or of a neighbour.
struct raw {
    uint source, index;
};

raw raw_at(ivec2 texel) {
    ivec2 tile = (texel >> 5) + 1, within = texel & 31;
    return raw(news[job + uint(3 * tile.y + tile.x)], uint(32 * within.y + within.x));
}

float plane_m(raw at, uint plane) {
    return UNIT_M * float(bitfieldExtract(int(word_of(at.source, plane + at.index / 2u)), int(at.index & 1u) * 16, 16));
}

float byte_of(raw at, uint plane) {
    return float(bitfieldExtract(word_of(at.source, plane + at.index / 4u), int(at.index & 3u) * 8, 8));
}

// In texels.
float inward(raw at) {
    return max(byte_of(at, TILE_EDGE) - 127.5, -64.0) / 32.0;
}

// Of the tile, where a neighbour has none.
uint source_of(raw at) {
    return at.source != 0u ? at.source : news[job + 4u];
}

// Weighted sums over some texels, on each side of the outline.
struct sides {
    vec3 inside, outside; // the whole depth, the snow's part of it, and all the snow that lay there
    vec2 weights;
    float inward;
};

sides sum_up(ivec2 first, int side, bool is_peaked) {
    const float BESIDE = 0.15;
    sides sum = sides(vec3(0.0), vec3(0.0), vec2(0.0), 0.0);
    for (int i = 0; i < side * side; i++) {
        ivec2 offset = ivec2(i % side, i / side);
        raw at = raw_at(first + offset);
        float snow_m = plane_m(at, TILE_SNOW), edge = inward(at);
        float weight = is_peaked ? (offset.x == 1 ? 1.0 : BESIDE) * (offset.y == 1 ? 1.0 : BESIDE) : 1.0;
        vec2 weights = edge >= 0.0 ? vec2(weight, 0.0) : vec2(0.0, weight);
        vec3 depths_m = vec3(snow_m + plane_m(at, TILE_GROUND), snow_m,
                             max(COVER_UNIT_M * byte_of(at, TILE_COVER), -10.0 * snow_m));
        sum.inside += weights.x * depths_m;
        sum.outside += weights.y * depths_m;
        sum.weights += weights;
        sum.inward += edge;
    }
    return sum;
}

// Over a block and the nearer half of its neighbours, so that a filter does not lose it.
float rim_near(ivec2 first) {
    float rim_m = 0.0;
    for (int i = 0; i < 64; i++) {
        raw at = raw_at(first + ivec2(i & 7, i >> 3) - 2);
        float depth_m = plane_m(at, TILE_SNOW) + plane_m(at, TILE_GROUND);
        rim_m = max(rim_m, depth_m == 0.0 ? 0.0 : max(-depth_m, 0.002));
    }
    return rim_m;
}

// A boot does not sink straight into snow: its heel slides in, and its toe drags out.
float scuff_m(raw at, float sunk_m) {
    const uint BOOT = 2u;
    uint mark = word_of(at.source, TILE_MARKS + at.index);
    float along = float(bitfieldExtract(int(mark), 16, 8)) / 64.0,
          across = float(bitfieldExtract(int(mark), 8, 8)) / 64.0;
    float share = smoothstep(0.6, 1.0, abs(along)) * (1.0 - smoothstep(0.6, 1.7, abs(across)));
    return (mark >> 24 & 3u) == BOOT
               ? share * (along < 0.0 ? 0.6 : 0.4) * max(sunk_m - 0.02, 0.0) * (1.0 + 0.35 * min(inward(at), 0.0))
               : 0.0;
}

void keep(uint source, uint slot, uint first, uint stride) {
    for (uint word = first; word < TILE_WORDS && (source & SOURCE_NEWS) != 0u; word += stride) {
        store[slot * TILE_WORDS + word] = word_of(source, word);
    }
}

void main() {
    int level = int(trail_jobs.level), block = 1 << level, side = WLK_TRAIL_PAGE >> level;
    int index = int(gl_GlobalInvocationID.x);
    if (index >= side * side) {
        return;
    }
    job = trail_jobs.first_job + JOB_WORDS * gl_GlobalInvocationID.y;
    uint slot = news[job + JOB_SLOT];
    ivec2 at = ivec2(index % side, index / side), first = at * block - WLK_TRAIL_APRON;
    ivec2 page = ivec2(slot % PAGES_IN_A_ROW, slot / PAGES_IN_A_ROW);
    ivec2 in_relief = at + ((WLK_TRAIL_PAGE * page + ivec2(0, WLK_TRAIL_HEAD)) >> level);
    ivec2 in_marks = in_relief + ivec2(0, side * page.y);

    raw own = raw_at(first);
    sides sum = level == 0 ? sum_up(first - 1, 3, true) : sum_up(first, block, false);
    vec3 mean = (sum.inside + sum.outside) / (sum.weights.x + sum.weights.y);
    vec3 inside = sum.weights.x > 0.0 ? sum.inside / sum.weights.x : mean;
    float outside_m = sum.weights.y > 0.0 ? sum.outside.x / sum.weights.y : mean.x;
    uint traits = source_of(own);
    float kind = (traits & SOURCE_SAND) != 0u ? 1.0 : -float(traits >> SOURCE_SOAK_SHIFT & 31u) / 31.0;
    float pressed = sum.weights.x / (sum.weights.x + sum.weights.y) * smoothstep(0.0003, 0.003, inside.x);
    vec3 relief = vec3(inside.x, outside_m + scuff_m(own, inside.y), inward(own) * trail_jobs.texel_m);
    if (level > 0) {
        relief = vec3(mean.xx, level == 1 ? 0.25 * sum.inward * trail_jobs.texel_m : rim_near(first));
    }
    imageStore(relief_level, in_relief, vec4(relief, kind));
    imageStore(marks_level, in_marks,
               vec4(pressed, float(traits >> SOURCE_WATER_SHIFT) / 255.0, inside.zy / WLK_TRAIL_DEEPEST_M));
    if (level == 0) {
        imageStore(marks_level, in_marks + ivec2(0, side), unpackUnorm4x8(word_of(own.source, TILE_MARKS + own.index)));
        keep(news[job + 4u], slot, uint(index), uint(side * side));
    }
    if (level == 0 && index == 0) {
        uint cell = news[job + JOB_CELL];
        imageStore(marks_level, ivec2(cell & 255u, cell >> 8 & 255u),
                   vec4(vec2(page + ivec2(1, 0)) / 255.0, unpackUnorm4x8(cell).zw));
    }
}
