#version 450
#extension GL_GOOGLE_include_directive : require
// Turns tiles into pages, a group to each. A texel is wider than a wall, so it is given the depths on both sides of the
// nearest outline, and its distance from that: all three are smooth, and a pixel rebuilds the wall from them.
#include "render/trails/layout.h"
#include "welkin/surfaces.glsl"
#include "welkin/trails.glsl"

layout(local_size_x = PAGE_THREADS) in;

layout(std430) readonly buffer trail_news {
    uint news[];
};
layout(std430) buffer trail_store {
    uint store[];
};

layout(rgba16f) uniform writeonly image2D relief_level_0;
layout(rgba16f) uniform writeonly image2D relief_level_1;
layout(rgba16f) uniform writeonly image2D relief_level_2;
layout(rgba8) uniform writeonly image2D marks_image;

const float UNIT_M = 1.0 / 32768.0, COVER_UNIT_M = 0.004, SHALLOWEST_M = 0.0003;
const int MARGIN = WLK_TRAIL_APRON + 2, WINDOW = WLK_TRAIL_TILE + 2 * MARGIN;

shared uint job[JOB_WORDS];
shared uint depths[WINDOW * WINDOW];   // the snow's and the ground's
shared uint outlines[WINDOW * WINDOW]; // the edge and the cover

// Texels are counted from the corner of the job's tile, and may be a neighbour's.
uint source_at(ivec2 texel) {
    ivec2 tile = (texel >> 5) + 1;
    return job[3 * tile.y + tile.x];
}

uint word_of(uint source, uint word) {
    uint at = (source & SOURCE_INDEX) * TILE_WORDS + word;
    return (source & SOURCE_NEWS) != 0u ? news[at] : (source != 0u ? store[at] : 0u);
}

uint bits_at(ivec2 texel, uint plane, int width) {
    int first = width * (32 * (texel.y & 31) + (texel.x & 31));
    return word_of(source_at(texel), plane + uint(first >> 5)) >> (first & 31) & 0xffffffffu >> (32 - width);
}

// Where a neighbour is missing, the tile's own.
uint traits_at(ivec2 texel) {
    return source_at(texel) != 0u ? source_at(texel) : job[4];
}

float kind_at(ivec2 texel) {
    return (traits_at(texel) & SOURCE_SAND) != 0u ? 1.0 : -float(traits_at(texel) >> SOURCE_SOAK_SHIFT & 31u) / 31.0;
}

// From -0.5 to 0.5, on cells of so many texels: a power of two up to a tile, so that it repeats with the lap.
float waver(ivec2 texel, float cell) {
    ivec2 tile = ivec2(job[JOB_CELL] & 255u, job[JOB_CELL] >> 8 & 255u);
    return wlk_value_noise(vec2(WLK_TRAIL_TILE * tile + texel) / cell).x;
}

// No ground is as even as the simulation's: rims are lumpy, and mud is softer in places.
uint unevenly(ivec2 texel, uint plane, float mud) {
    const float LUMPY = 1.1, SOFT = 0.55;
    float depth = float(int(bits_at(texel, plane, 16) << 16) >> 16);
    if (depth < 0.0) {
        depth *= 1.0 + LUMPY * (0.5 + 0.5 * mud) * (waver(texel, 8.0) + waver(texel, 2.0));
    } else if (depth * mud > 0.0) {
        depth *= 1.0 + SOFT * min(mud, 0.6) * (waver(texel, 32.0) + 0.6 * waver(texel, 8.0));
    }
    return uint(int(clamp(depth, -32767.0, 32767.0))) & 0xffffu;
}

void gather(int thread) {
    for (int i = thread; i < WINDOW * WINDOW; i += PAGE_THREADS) {
        ivec2 texel = ivec2(i % WINDOW, i / WINDOW) - MARGIN;
        depths[i] = unevenly(texel, TILE_SNOW, 0.0) | unevenly(texel, TILE_GROUND, max(-kind_at(texel), 0.0)) << 16;
        outlines[i] = bits_at(texel, TILE_EDGE, 8) | bits_at(texel, TILE_COVER, 8) << 8;
    }
    for (uint word = uint(thread); word < TILE_WORDS && (job[4] & SOURCE_NEWS) != 0u; word += uint(PAGE_THREADS)) {
        store[job[JOB_SLOT] * TILE_WORDS + word] = word_of(job[4], word);
    }
}

// The whole depth, the snow's part of it, all the snow that lay there, and how many texels within the outline it is.
vec4 gathered(ivec2 texel) {
    const float RIM_COVER = 10.0; // a rim of snow may lie beyond the reach of the cover
    int i = (texel.y + MARGIN) * WINDOW + texel.x + MARGIN;
    float snow_m = UNIT_M * float(int(depths[i] << 16) >> 16), ground_m = UNIT_M * float(int(depths[i]) >> 16);
    return vec4(snow_m + ground_m, snow_m, max(COVER_UNIT_M * float(outlines[i] >> 8), -RIM_COVER * snow_m),
                max(float(outlines[i] & 255u) - 127.5, -64.0) / 32.0);
}

// Means over some texels: of all, and on each side of the outline.
struct sides {
    vec4 all, inside, outside;
    float pressed;
};

sides means_of(ivec2 first, int side, float beside) {
    vec4 inside = vec4(0.0), outside = vec4(0.0);
    vec2 total = vec2(0.0);
    for (int i = 0; i < side * side; i++) {
        ivec2 offset = ivec2(i % side, i / side);
        vec4 texel = gathered(first + offset);
        float weight = (offset.x == 1 ? 1.0 : beside) * (offset.y == 1 ? 1.0 : beside);
        vec2 weights = texel.w > 0.0 ? vec2(weight, 0.0) : vec2(0.0, weight);
        inside += weights.x * texel;
        outside += weights.y * texel;
        total += weights;
    }
    vec4 all = (inside + outside) / (total.x + total.y);
    inside = total.x > 0.0 ? inside / total.x : all;
    return sides(all, inside, total.y > 0.0 ? outside / total.y : all,
                 total.x / (total.x + total.y) * smoothstep(SHALLOWEST_M, 10.0 * SHALLOWEST_M, inside.x));
}

// Over a block and the nearer half of its neighbours, so that a filter does not lose it.
float rim_near(ivec2 first) {
    const float LEAST_RIM_M = 0.002;
    float rim_m = 0.0;
    for (int i = 0; i < 64; i++) {
        float depth_m = gathered(first + ivec2(i & 7, i >> 3) - 2).x;
        rim_m = max(rim_m, depth_m == 0.0 ? 0.0 : max(-depth_m, LEAST_RIM_M));
    }
    return rim_m;
}

// A boot does not sink straight into snow: its heel slides in, and its toe drags out.
float scuff_m(uint mark, float inward, float sunk_m) {
    const float HEEL = 0.6, TOE = 0.4, LIFTED_M = 0.02;
    vec2 at = vec2(bitfieldExtract(int(mark), 8, 8), bitfieldExtract(int(mark), 16, 8)) / 64.0;
    float share =
        smoothstep(0.6, 1.0, abs(at.y)) * (1.0 - smoothstep(0.6, 1.7, abs(at.x))) * (1.0 + 0.35 * min(inward, 0.0));
    return int(mark >> 24 & 3u) == WLK_TREAD_BOOT ? share * (at.y < 0.0 ? HEEL : TOE) * max(sunk_m - LIFTED_M, 0.0)
                                                  : 0.0;
}

vec4 floor_at(ivec2 texel, sides means) {
    return vec4(means.pressed, float(traits_at(texel) >> SOURCE_WATER_SHIFT) / 255.0,
                means.inside.zy / WLK_TRAIL_DEEPEST_M);
}

void make_fine(ivec2 at, ivec2 in_relief, ivec2 in_marks) {
    const float BESIDE = 0.15; // a neighbour's weight
    const float CAVING = 0.3;
    ivec2 texel = at - WLK_TRAIL_APRON;
    uint mark = bits_at(texel, TILE_MARKS, 32);
    sides means = means_of(texel - 1, 3, BESIDE);
    float inward = gathered(texel).w, outside_m = means.outside.x + scuff_m(mark, inward, means.inside.y);
    // The walls of a rut cave in, here and there.
    float caved_m = int(mark >> 24 & 3u) == WLK_TREAD_TYRE
                        ? CAVING * clamp(means.inside.x, 0.0, 0.12) * (waver(texel, 4.0) + waver(texel, 16.0))
                        : 0.0;
    imageStore(relief_level_0, in_relief + at,
               vec4(means.inside.x, outside_m, inward * trail_jobs.texel_m + caved_m, kind_at(texel)));
    imageStore(marks_image, in_marks + at, floor_at(texel, means));
    imageStore(marks_image, in_marks + at + ivec2(0, WLK_TRAIL_PAGE), unpackUnorm4x8(mark));
}

void make_middle(ivec2 at, ivec2 in_relief, ivec2 in_marks) {
    ivec2 texel = 2 * at - WLK_TRAIL_APRON;
    sides means = means_of(texel, 2, 1.0);
    imageStore(relief_level_1, in_relief / 2 + at,
               vec4(means.all.xx, means.all.w * trail_jobs.texel_m, kind_at(texel)));
    imageStore(marks_image, in_marks + WLK_TRAIL_FLOOR_1 + at, floor_at(texel, means));
}

void make_coarse(ivec2 at, ivec2 in_relief, ivec2 in_marks) {
    ivec2 texel = 4 * at - WLK_TRAIL_APRON;
    sides means = means_of(texel, 4, 1.0);
    imageStore(relief_level_2, in_relief / 4 + at, vec4(means.all.xx, rim_near(texel), kind_at(texel)));
    imageStore(marks_image, in_marks + WLK_TRAIL_FLOOR_2 + at, floor_at(texel, means));
}

void make_trampled(int row, ivec2 in_marks) {
    uint bits = 0u;
    for (int i = 0; i < WLK_TRAIL_TILE; i++) {
        vec4 texel = gathered(ivec2(i, row));
        bits |= uint(texel.w > 0.0 && texel.x > SHALLOWEST_M) << i;
    }
    imageStore(marks_image, in_marks + TRAMPLED_TEXEL(row), unpackUnorm4x8(bits));
}

void main() {
    const int FINE = WLK_TRAIL_PAGE, MIDDLE = FINE / 2, COARSE = FINE / 4;
    int thread = int(gl_LocalInvocationID.x);
    if (thread < int(JOB_WORDS)) {
        job[thread] = news[trail_jobs.first_job + JOB_WORDS * gl_WorkGroupID.y + uint(thread)];
    }
    barrier();
    gather(thread);
    barrier();
    ivec2 page = ivec2(job[JOB_SLOT] % PAGES_IN_A_ROW, job[JOB_SLOT] / PAGES_IN_A_ROW);
    ivec2 in_relief = FINE * page + ivec2(0, WLK_TRAIL_HEAD),
          in_marks = in_relief + ivec2(0, WLK_TRAIL_MORE_MARKS * page.y);
    for (int i = thread; i < FINE * FINE; i += PAGE_THREADS) {
        make_fine(ivec2(i % FINE, i / FINE), in_relief, in_marks);
    }
    if (thread < MIDDLE * MIDDLE) {
        make_middle(ivec2(thread % MIDDLE, thread / MIDDLE), in_relief, in_marks);
    }
    int last = PAGE_THREADS - 1 - thread; // those have had the least to do
    if (last < COARSE * COARSE) {
        make_coarse(ivec2(last % COARSE, last / COARSE), in_relief, in_marks);
    }
    if (thread < WLK_TRAIL_TILE) {
        make_trampled(thread, in_marks);
    }
    if (thread == 0) {
        imageStore(marks_image, ivec2(job[JOB_CELL] & 255u, job[JOB_CELL] >> 8 & 255u),
                   vec4(vec2(page + ivec2(1, 0)) / 255.0, unpackUnorm4x8(job[JOB_CELL]).zw));
    }
}
