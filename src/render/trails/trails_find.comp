#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the runs of pixels that are near trails, so that the tracing need not visit the others.
#include "render/trails/runs.glsl"

layout(local_size_x = 4, local_size_y = 32) in;

// The ground's slope is not yet known. A pixel that is wide on the ground only asks whether there is a page.
bool is_near_trails(ivec2 pixel, float mark) {
    const float WIDE_TEXELS = 1.0;
    vec3 point = marked_point(pixel, mark), to_eye = -view_direction(pixel_uv(pixel));
    vec2 drift = -to_eye.xz / max(to_eye.y, WLK_TRAIL_LOWEST_EYE);
    float pixel_m = pixel_size_m(abs(mark));
    if (mark == NO_GROUND || wlk_trails_shown(point.xz, pixel_m) <= 0.0) {
        return false;
    }
    return pixel_m * wlk_trails_inputs.texels_per_m > WIDE_TEXELS ? wlk_trail_find(point.xz).x > 0.0
                                                                  : wlk_trail_rim_over(point.xz, drift) > 0.0;
}

// One pixel speaks for its run, unless a silhouette crosses that.
bool is_run_near_trails(ivec2 first) {
    const float SAME_SURFACE = 0.02;
    vec2 ends = vec2(mark_at(first), mark_at(first + ivec2(RUN_PIXELS - 1U, 0)));
    bool is_broken = abs(ends.x - ends.y) > SAME_SURFACE * abs(ends.x);
    bool is_near = false;
    for (int i = is_broken ? 0 : 1; i < (is_broken ? int(RUN_PIXELS) : 2); i++) {
        is_near = is_near || is_near_trails(first + ivec2(i, 0), mark_at(first + ivec2(i, 0)));
    }
    return is_near;
}

// The bits of the row of a tile that starts at these texels.
uint trampled_from(vec2 texels) {
    vec3 paged = wlk_trail_paged(texels);
    int row = int(texels.y + WLK_TRAIL_LAP) & (WLK_TRAIL_TILE - 1);
    ivec2 corner = ivec2(paged.x, paged.y + paged.z) - WLK_TRAIL_APRON - ivec2(0, row);
    return paged.x > 0.0 ? packUnorm4x8(texelFetch(wlk_trail_marks, corner + TRAMPLED_TEXEL(row), 0)) : 0u;
}

void main() {
    uvec2 run = gl_GlobalInvocationID.xy, size = uvec2(trail_view.runs);
    if (any(greaterThanEqual(run, size))) {
        return;
    }
    uint index = run.y * size.x + run.x, count = size.x * size.y;
    vec2 corner = float(WLK_TRAIL_TILE) * floor(wlk_trails_inputs.eye_texels / float(WLK_TRAIL_TILE)) -
                  0.5 * float(TRAMPLED_SIDE);
    if (index == 0u) {
        traced.eye_texels = wlk_trails_inputs.eye_texels - corner;
        traced.texels_per_m = wlk_trails_inputs.texels_per_m;
        traced.row_runs = size.x;
        traced.runs = count;
        run_counts[1u - trail_view.turn] = 0u;
    }
    for (uint word = index; word < TRAMPLED_WORDS; word += count) {
        traced.words[word] = trampled_from(corner + 0.5 + vec2(32u * word % TRAMPLED_SIDE, 32u * word / TRAMPLED_SIDE));
    }
    bool is_near = is_run_near_trails(ivec2(RUN_PIXELS * run.x, run.y));
    uint listed = is_near ? atomicAdd(run_counts[trail_view.turn], 1u) : count;
    if (listed < count) {
        runs[listed] = RUN_PIXELS * run.x | run.y << 16;
    }
    traced.words[TRAMPLED_WORDS + index] = listed < count ? first_word_of(listed, count) : 0u;
}
