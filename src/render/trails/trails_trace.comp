#version 450
#extension GL_GOOGLE_include_directive : require
// Follows each pixel's ray from the ground's mesh into the trails. The ground's own shader is spared the registers.
#define TRAIL_PIXELS_ACCESS restrict
#include "render/ground/marks.glsl"
#include "render/trails/trails.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D ground_marks;

vec3 ground_point(ivec2 pixel) {
    vec2 uv = pixel_uv(pixel);
    return view_point(uv, marked_distance_m(texelFetch(ground_marks, view.corner + pixel, 0).x, uv));
}

// To the next pixel on the nearer side: the other may be across a silhouette.
vec3 tangent(ivec2 pixel, ivec2 along, vec3 point) {
    ivec2 before = max(pixel - along, 0), after = min(pixel + along, ivec2(view.size) - 1);
    vec3 back = point - ground_point(before), ahead = ground_point(after) - point;
    return before == pixel || (after != pixel && dot(ahead, ahead) < dot(back, back)) ? ahead : back;
}

// Before the slope is known: whether there is a page under a point, or under its ray where that passes over rims.
bool is_near_pages(vec3 point, vec3 to_eye) {
    vec2 back = WLK_TRAIL_USUAL_RIM_M / max(to_eye.y, WLK_TRAIL_LOWEST_EYE) * to_eye.xz;
    return wlk_trail_find(point.xz).x + wlk_trail_find(point.xz + back).x > 0.0;
}

// The pixel's first word, once it has stored the others.
uint trace(ivec2 pixel, uint rest) {
    const float SLANT_FILTERING = 0.3, STEEPEST_COSINE = 0.2;
    vec2 uv = pixel_uv(pixel);
    float mark = texelFetch(ground_marks, view.corner + pixel, 0).x, distance_m = marked_distance_m(mark, uv);
    vec3 point = view_point(uv, distance_m), to_eye = -view_direction(uv);
    if (mark == NO_GROUND || !is_near_pages(point, to_eye)) {
        return 0u;
    }
    vec3 up = cross(tangent(pixel, ivec2(1, 0), point), tangent(pixel, ivec2(0, 1), point));
    up = abs(up.y) > STEEPEST_COSINE * length(up) ? up / up.y : vec3(0.0, 1.0, 0.0);
    float footprint_m = pixel_size_m(distance_m) * pow(clamp(dot(normalize(up), to_eye), 0.02, 1.0), -SLANT_FILTERING);
    wlk_print print = wlk_print_of(point, -up.xz, to_eye, world.light_direction, max(footprint_m, 1e-4));
    if (print.touched == 0.0 && print.sunlit == 1.0) {
        return 0u;
    }
    traced.words[rest] = packUnorm4x8(vec4(print.snow, print.bared, print.soil, print.water));
    traced.words[rest + 1u] = packUnorm4x8(vec4(print.touched, print.pressed, print.mirror, 0.0));
    traced.words[rest + 2u] = packHalf2x16(up.xz - print.normal.xz / print.normal.y);
    traced.words[rest + 3u] = packHalf2x16(print.position.xz - point.xz);
    return packUnorm4x8(vec4(print.sunlit, print.open, print.glow, print.tone / MOST_TONE * (254.0 / 255.0)));
}

// The bits of the row of a tile that starts at these texels.
uint trampled_from(vec2 texels) {
    vec3 paged =
        wlk_trail_paged(texelFetch(wlk_trail_marks, wlk_trail_cell(texels), 0), texels, wlk_trails_inputs.eye_lap);
    uint bits = 0u;
    for (int i = 0; i < WLK_TRAIL_TILE && paged.x > 0.0; i++) {
        bits |= uint(texelFetch(wlk_trail_marks, ivec2(paged.x, paged.y + paged.z) + ivec2(i, 0), 0).x > 0.3) << i;
    }
    return bits;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    uint row_pixels = uint(view.size.x), pixels = row_pixels * uint(view.size.y);
    uint index = uint(pixel.y) * row_pixels + uint(pixel.x);
    vec2 corner = float(WLK_TRAIL_TILE) * floor(wlk_trails_inputs.eye_texels / float(WLK_TRAIL_TILE)) -
                  0.5 * float(TRAMPLED_SIDE);
    if (index == 0u) {
        traced.eye_texels = wlk_trails_inputs.eye_texels - corner;
        traced.texels_per_m = wlk_trails_inputs.texels_per_m;
        traced.row_pixels = row_pixels;
        traced.pixels = pixels;
    }
    for (uint word = index; word < TRAMPLED_WORDS; word += pixels) {
        traced.words[word] = trampled_from(corner + 0.5 + vec2(32u * word % TRAMPLED_SIDE, 32u * word / TRAMPLED_SIDE));
    }
    traced.words[TRAMPLED_WORDS + index] = trace(pixel, TRAMPLED_WORDS + pixels + TRAIL_WORDS * index);
}
