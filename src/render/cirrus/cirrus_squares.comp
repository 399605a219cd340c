// Finds where each square of pixels meets the cirrus, and the light there: see squares.glsl.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/cirrus/sight.glsl"
#include "render/cirrus/squares.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(std430) writeonly buffer cirrus_squares {
    vec4 values[];
};

void keep(int plane, vec4 value) {
    values[square_value(ivec2(gl_GlobalInvocationID.xy), plane)] = value;
}

// How far the crossing moves in its sheet as the ray's start and its direction do.
vec2 slide_m(cirrus_sheet sheet, sheet_crossing crossing, cirrus_ray ray, vec3 start_m, vec3 turn) {
    vec3 moved_m = start_m + crossing.distance_m * turn;
    vec3 up = up_at(ray.start + ray.direction * crossing.distance_m);
    float rise = dot(ray.direction, up);
    moved_m -= ray.direction * dot(moved_m, up) * rise / max(rise * rise, crossing.steepness * crossing.steepness);
    return along_fibres(sheet, moved_m.x, moved_m.z);
}

// Returns about the greatest optical depth that the sheet has in the square, without its fibres.
float keep_sheet(int index, sheet_crossing crossing, cirrus_ray ray, vec2 uv) {
    cirrus_sheet sheet = cirrus.sheets[index];
    if (crossing.path_m <= 0.0 || sheet.depth <= 0.0) {
        return 0.0;
    }
    // The turns' parts along the ray slide nothing, and can stay.
    vec2 turn = inversesqrt(dot(view_ray(uv), view_ray(uv))) / view.size;
    vec2 across_m = slide_m(sheet, crossing, ray, view.start_u / view.size.x, turn.x * view.ray_u);
    vec2 down_m = slide_m(sheet, crossing, ray, view.start_v / view.size.y, turn.y * view.ray_v);
    float moistest = -1e9;
    for (int i = 0; i < 4; i++) {
        vec2 corner = (2.0 * vec2(i & 1, i >> 1) - 1.0) * square_half_px();
        moistest = max(moistest, moisture_at(0U, sheet, crossing.place + mat2(across_m, down_m) * corner));
    }
    float depth = cirrus_depth(sheet, cirrus_presence(sheet, moistest));
    if (depth < FAINTEST_ICE) {
        return 0.0;
    }
    vec2 bent = bend(index, crossing.place);
    keep(SHEET_PLANES + 3 * index, vec4(crossing.place, bent));
    keep(SHEET_PLANES + 3 * index + 1, vec4(across_m, down_m));
    keep(SHEET_PLANES + 3 * index + 2,
         vec4(bend(index, crossing.place + across_m), bend(index, crossing.place + down_m)) - bent.xyxy);
    return depth;
}

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, cirrus.squares))) {
        return;
    }
    vec2 uv = pixel_uv(square << cirrus.square_bits) + square_half_px() / view.size;
    cirrus_ray ray =
        cirrus_ray_of(ray_start(uv), view_direction(uv), SKY_DISTANCE_M, vec2(view.pixel_m, view.pixel_angle));
    sheet_crossing first = crossing_of(cirrus.sheets[0], ray), second = crossing_of(cirrus.sheets[1], ray);
    vec2 depths = vec2(keep_sheet(0, first, ray, uv), keep_sheet(1, second, ray, uv));
    keep(PATHS_PLANE, vec4(first.entry_m, depths.x > 0.0 ? first.path_m : 0.0, second.entry_m,
                           depths.y > 0.0 ? second.path_m : 0.0));
    if (depths.x + depths.y > 0.0) {
        keep(LEVELS_PLANE,
             vec4(first.lens.broad_level, first.lens.fine_level, second.lens.broad_level, second.lens.fine_level));
        float distance_m = mix(first.distance_m, second.distance_m, depths.y / (depths.x + depths.y));
        ice_light light = ice_light_at(ray.start, ray.direction, distance_m);
        keep(DIFFUSE_PLANE, vec4(light.diffuse, 0.0));
        keep(BEAM_PLANE, vec4(light.beam, 0.0));
    }
}
