#version 450
#extension GL_GOOGLE_include_directive : require
// Follows the listed pixels' rays from the ground's mesh into the trails, which spares the ground's shader the
// registers.
#include "render/surfaces/marked_normal.glsl"
#include "render/trails/runs.glsl"

layout(local_size_x = 64) in;

void trace(ivec2 pixel, uint at) {
    const float SLANT_FILTERING = 0.3, STEEPEST_COSINE = 0.2;
    float mark = mark_at(pixel);
    if (mark == NO_GROUND || !in_view(pixel)) {
        return;
    }
    vec3 point = marked_point(pixel, mark), to_eye = -view_direction(pixel_uv(pixel));
    vec3 normal = marked_normal(ground_marks, pixel, mark);
    normal = abs(normal.y) > STEEPEST_COSINE ? sign(normal.y) * normal : vec3(0.0, 1.0, 0.0);
    vec3 up = normal / normal.y;
    float footprint_m = pixel_size_m(abs(mark)) * pow(clamp(dot(normal, to_eye), 0.02, 1.0), -SLANT_FILTERING);
    wlk_print print = wlk_print_of(point, -up.xz, to_eye, world.light_direction, max(footprint_m, 1e-4));
    bool is_plain = print.touched == 0.0 && print.sunlit == 1.0;
    traced.words[at] = is_plain ? 0u : packUnorm4x8(vec4(print.sunlit, print.open, print.glow, print.tone / MOST_TONE));
    traced.words[at + 1u] = packUnorm4x8(vec4(print.snow, print.bared, print.soil, print.water));
    traced.words[at + 2u] = packUnorm4x8(vec4(print.touched, print.pressed, print.mirror, print.mud));
    traced.words[at + 3u] = packHalf2x16(up.xz - print.normal.xz / print.normal.y);
    traced.words[at + 4u] = packHalf2x16(print.position.xz - point.xz);
}

void main() {
    uint count = uint(trail_view.runs.x * trail_view.runs.y), listed = min(run_counts[trail_view.turn], count);
    uint within = gl_GlobalInvocationID.x % RUN_PIXELS, stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x / RUN_PIXELS;
    for (uint i = gl_GlobalInvocationID.x / RUN_PIXELS; i < listed; i += stride) {
        trace(ivec2((runs[i] & 0xffffu) + within, runs[i] >> 16), first_word_of(i, count) + TRAIL_WORDS * within);
    }
}
