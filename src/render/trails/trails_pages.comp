#version 450
#extension GL_GOOGLE_include_directive : require
// Turns tiles into pages, a group to each strip of four rows. A texel is wider than a wall, so it is given the depths
// on both sides of the nearest outline, and its distance from that: all three are smooth, and a pixel rebuilds the wall
// from them.
#include "render/trails/layout.h"
#include "welkin/surfaces.glsl"
#include "welkin/trails.glsl"

layout(local_size_x = STRIP_THREADS) in;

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
const int ROWS = WLK_TRAIL_PAGE / int(PAGE_STRIPS), MARGIN = 2;
const ivec2 WINDOW = ivec2(WLK_TRAIL_PAGE, ROWS) + 2 * MARGIN;

shared uint job[JOB_WORDS];
// The whole depth, the snow's part of it, all the snow that lay there, and how many texels within the outline it is.
shared vec4 window[WINDOW.x * WINDOW.y];

int first_row() {
    return ROWS * int(gl_WorkGroupID.x);
}

// Texels are counted from the corner of the job's tile, and may be a neighbour's.
uint tile_at(ivec2 texel) {
    return uint(3 * (texel.y >> 5) + (texel.x >> 5) + 4);
}

uint source_at(ivec2 texel) {
    return job[tile_at(texel)];
}

bool is_news(uint tile, uint part) {
    return (job[JOB_NEWS + tile] >> part & 1u) != 0u;
}

// Of a part of a tile, which is one of its patches.
uint word_of(uint tile, uint part, uint word) {
    uint fresh = job[JOB_NEWS + tile];
    if (is_news(tile, part)) {
        return news[((fresh >> 16) + uint(bitCount(fresh & (1u << part) - 1u))) * PATCH_WORDS + word];
    }
    return job[tile] != 0u ? store[(job[tile] & SOURCE_SLOT) * TILE_WORDS + part * PATCH_WORDS + word] : 0u;
}

uint bits_at(ivec2 texel, uint plane, uint width) {
    uvec2 part = uvec2(texel & WLK_TRAIL_TILE - 1) / PATCH_SIDE, within = uvec2(texel) % PATCH_SIDE;
    uint first = width * (PATCH_SIDE * within.y + within.x);
    return word_of(tile_at(texel), 4u * part.y + part.x, plane + first / 32u) >> first % 32u & ~0u >> 32u - width;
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
float uneven_m(ivec2 texel, uint bits, float mud) {
    const float LUMPY = 1.1, SOFT = 0.55;
    float depth_m = UNIT_M * float(int(bits << 16) >> 16);
    if (depth_m < 0.0) {
        depth_m *= 1.0 + LUMPY * (0.5 + 0.5 * mud) * (waver(texel, 8.0) + waver(texel, 2.0));
    } else if (depth_m * mud > 0.0) {
        depth_m *= 1.0 + SOFT * min(mud, 0.6) * (waver(texel, 32.0) + 0.6 * waver(texel, 8.0));
    }
    return UNIT_M * trunc(clamp(depth_m, -1.0, 1.0) / UNIT_M);
}

ivec2 window_corner() {
    return ivec2(0, first_row()) - WLK_TRAIL_APRON - MARGIN;
}

void gather(int index) {
    const float RIM_COVER = 10.0; // a rim of snow may lie beyond the reach of the cover
    ivec2 texel = window_corner() + ivec2(index % WINDOW.x, index / WINDOW.x);
    uvec4 bits = uvec4(bits_at(texel, PATCH_SNOW, 16), bits_at(texel, PATCH_GROUND, 16), bits_at(texel, PATCH_COVER, 8),
                       bits_at(texel, PATCH_EDGE, 8));
    float snow_m = uneven_m(texel, bits.x, 0.0), ground_m = uneven_m(texel, bits.y, max(-kind_at(texel), 0.0));
    window[index] = vec4(snow_m + ground_m, snow_m, max(COVER_UNIT_M * float(bits.z), -RIM_COVER * snow_m),
                         max(float(bits.w) - 127.5, -64.0) / 32.0);
}

vec4 gathered(ivec2 texel) {
    ivec2 at = texel - window_corner();
    return window[at.y * WINDOW.x + at.x];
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
    uint mark = bits_at(texel, PATCH_MARKS, 32);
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
    for (int i = thread; i < WINDOW.x * WINDOW.y; i += int(STRIP_THREADS)) {
        gather(i);
    }
    uint slot = job[4] & SOURCE_SLOT, word = gl_GlobalInvocationID.x;
    if (is_news(4u, word / PATCH_WORDS)) {
        store[slot * TILE_WORDS + word] = word_of(4u, word / PATCH_WORDS, word % PATCH_WORDS);
    }
    barrier();
    ivec2 page = ivec2(slot % PAGES_IN_A_ROW, slot / PAGES_IN_A_ROW);
    ivec2 in_relief = FINE * page + ivec2(0, WLK_TRAIL_HEAD),
          in_marks = in_relief + ivec2(0, WLK_TRAIL_MORE_MARKS * page.y);
    // Each thread makes one thing.
    int middle = thread - ROWS * FINE, coarse = int(STRIP_THREADS) - 1 - thread;
    int trampled = middle - ROWS / 2 * MIDDLE, row = first_row() - WLK_TRAIL_APRON + trampled;
    if (middle < 0) {
        make_fine(ivec2(thread % FINE, first_row() + thread / FINE), in_relief, in_marks);
    } else if (trampled < 0) {
        make_middle(ivec2(middle % MIDDLE, first_row() / 2 + middle / MIDDLE), in_relief, in_marks);
    } else if (trampled < ROWS && row >= 0 && row < WLK_TRAIL_TILE) {
        make_trampled(row, in_marks);
    } else if (coarse < COARSE) {
        make_coarse(ivec2(coarse, first_row() / 4), in_relief, in_marks);
    }
    if (gl_GlobalInvocationID.x == 0u) {
        imageStore(marks_image, ivec2(job[JOB_CELL] & 255u, job[JOB_CELL] >> 8 & 255u),
                   vec4(vec2(page + ivec2(1, 0)) / 255.0, unpackUnorm4x8(job[JOB_CELL]).zw));
    }
}
