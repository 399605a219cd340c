// Draws the cirrus before each pixel's surface, anew in every frame: it has no history to smear.
//
// A thread takes a square of pixels. They share the path and the light that falls on the ice, which change slowly. Each
// quad has its own phase, and each pixel reads its own fibres.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/cirrus/sight.glsl"
#include "render/cirrus/squares.glsl"
#include "render/quad.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D view_distance;
layout(rgba16f) uniform writeonly image2D cirrus_seen;
layout(std430) writeonly buffer cirrus_squares {
    uint has_ice[];
};

// A sheet, as the middle of a square meets it.
struct sheet_view {
    sheet_crossing crossing;
    vec2 bent;
    mat2 slides_m, bent_slides_m; // from one pixel to the next, each way
    float depth;                  // about the most that the square has, without the fibres; 0 for no ice
};

// How far the crossing moves in its sheet as the ray's start and its direction do.
vec2 slide_m(cirrus_sheet sheet, sheet_crossing crossing, cirrus_ray ray, vec3 start_m, vec3 turn) {
    vec3 moved_m = start_m + crossing.distance_m * turn;
    vec3 up = up_at(ray.start + ray.direction * crossing.distance_m);
    float rise = dot(ray.direction, up);
    moved_m -= ray.direction * dot(moved_m, up) * rise / max(rise * rise, crossing.steepness * crossing.steepness);
    return along_fibres(sheet, moved_m.x, moved_m.z);
}

sheet_view view_of(int index, cirrus_ray ray, vec2 uv, int side) {
    cirrus_sheet sheet = cirrus.sheets[index];
    sheet_view self = sheet_view(crossing_of(sheet, ray), vec2(0.0), mat2(0.0), mat2(0.0), 0.0);
    if (self.crossing.path_m <= 0.0 || sheet.depth <= 0.0) {
        return self;
    }
    // The turns' parts along the ray slide nothing, and can stay.
    vec2 turn = inversesqrt(dot(view_ray(uv), view_ray(uv))) / view.size;
    self.slides_m = mat2(slide_m(sheet, self.crossing, ray, view.start_u / view.size.x, turn.x * view.ray_u),
                         slide_m(sheet, self.crossing, ray, view.start_v / view.size.y, turn.y * view.ray_v));
    vec2 place = self.crossing.place;
    vec4 moistures;
    for (int i = 0; i < 4; i++) {
        moistures[i] = moisture_at(0U, sheet, place + self.slides_m * (vec2(quad_offset(i)) - 0.5) * float(side - 1));
    }
    self.depth = cirrus_depth(sheet, cirrus_presence(sheet, most_of(moistures)));
    if (self.depth > 0.0) {
        self.bent = bend(index, place);
        self.bent_slides_m =
            mat2(bend(index, place + self.slides_m[0]) - self.bent, bend(index, place + self.slides_m[1]) - self.bent);
    }
    return self;
}

// The optical depths of a quad whose first pixel is so far from the square's middle, and their shading weighted by
// them.
mat2x4 ice_in(int index, sheet_view sheet, vec2 first_px, vec4 ends_m) {
    sheet_crossing crossing = sheet.crossing;
    mat2x4 ice = mat2x4(0.0);
    if (sheet.depth <= 0.0 || most_of(ends_m) <= crossing.entry_m) {
        return ice;
    }
    for (int i = 0; i < 4; i++) {
        vec2 offset = first_px + vec2(quad_offset(i));
        vec2 depths = fibrous_depth(index, crossing.place + sheet.slides_m * offset,
                                    sheet.bent + sheet.bent_slides_m * offset, crossing.lens);
        ice[0][i] = depths.x * clamp(ends_m[i] - crossing.entry_m, 0.0, crossing.path_m) / SHEET_THICKNESS_M;
        ice[1][i] = depths.y * ice[0][i];
    }
    return ice;
}

void draw_quad(ivec2 corner, vec2 middle, sheet_view first, sheet_view second, ice_light light) {
    vec4 ends_m = quad_values(view_distance, corner);
    mat2x4 ice = ice_in(0, first, vec2(corner) - middle, ends_m) + ice_in(1, second, vec2(corner) - middle, ends_m);
    ice_phases phases = ice_phases_toward(view_direction(quad_uv(corner)));
    for (int i = 0; i < 4; i++) {
        vec4 seen = lit_ice(light, phases, ice[0][i], ice[1][i] / max(ice[0][i], FAINTEST_ICE));
        if (quad_in_view(corner)[i]) {
            imageStore(cirrus_seen, corner + quad_offset(i), min(seen, LARGEST_HALF));
        }
    }
}

void main() {
    int side = square_side_px();
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(side * square)) {
        return;
    }
    vec2 middle = vec2(side * square) + 0.5 * float(side - 1);
    vec2 uv = (middle + 0.5 - view.jitter_px) / view.size;
    cirrus_ray ray =
        cirrus_ray_of(ray_start(uv), view_direction(uv), SKY_DISTANCE_M, vec2(view.pixel_m, view.pixel_angle));
    sheet_view first = view_of(0, ray, uv, side), second = view_of(1, ray, uv, side);
    float depth = first.depth + second.depth;
    has_ice[square_index(side * square)] = uint(depth > 0.0);
    if (depth <= 0.0) {
        return;
    }
    float distance_m = (first.depth * first.crossing.distance_m + second.depth * second.crossing.distance_m) / depth;
    ice_light light = ice_light_at(ray.start, ray.direction, distance_m);
    for (int i = 0; i < side * side / 4; i++) {
        ivec2 corner = side * square + 2 * quad_offset(i);
        if (in_view(corner)) {
            draw_quad(corner, middle, first, second, light);
        }
    }
}
