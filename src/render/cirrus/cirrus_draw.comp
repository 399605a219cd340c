// Draws the cirrus before each pixel's surface, anew in every frame: it has no history to smear.
//
// A group takes 8 by 8 squares of pixels. The path and the light change slowly, so it finds them once for each square,
// and each pixel then reads its own fibres.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/cirrus/sight.glsl"
#include "render/cirrus/squares.glsl"

const int ROW = CIRRUS_GROUP_SQUARES, SQUARES = ROW * ROW;
const int THREADS = CIRRUS_GROUP_THREADS;

layout(local_size_x = THREADS) in;

uniform sampler2D view_distance;
layout(rgba16f) uniform writeonly image2D cirrus_seen;
layout(std430) writeonly buffer cirrus_squares {
    uint has_ice[];
};

// A sheet, as the middle of a square meets it.
struct sheet_view {
    vec2 place, bent;
    mat2 slides_m, bent_slides_m; // from one pixel to the next, each way
    fibre_lens lens;
    float entry_m, path_m;
    float depth; // about the most that the square has, without the fibres; 0 for no ice
};

shared sheet_view sheets[CIRRUS_SHEETS][SQUARES];
shared ice_light lights[SQUARES];
shared bool any_ice;

// How far the crossing moves in its sheet as the ray's start and its direction do.
vec2 slide_m(cirrus_sheet sheet, sheet_crossing crossing, cirrus_ray ray, vec3 start_m, vec3 turn) {
    vec3 moved_m = start_m + crossing.distance_m * turn;
    vec3 up = up_at(ray.start + ray.direction * crossing.distance_m);
    float rise = dot(ray.direction, up);
    moved_m -= ray.direction * dot(moved_m, up) * rise / max(rise * rise, crossing.steepness * crossing.steepness);
    return along_fibres(sheet, moved_m.x, moved_m.z);
}

ivec2 first_pixel(int square) {
    return (ROW * ivec2(gl_WorkGroupID.yz) + ivec2(square % ROW, square / ROW)) << cirrus.square_bits;
}

vec2 middle_uv(int square) {
    return pixel_uv(first_pixel(square)) + 0.5 * float(square_side_px() - 1) / view.size;
}

sheet_view view_of(int index, vec2 uv) {
    cirrus_sheet sheet = cirrus.sheets[index];
    cirrus_ray ray =
        cirrus_ray_of(ray_start(uv), view_direction(uv), SKY_DISTANCE_M, vec2(view.pixel_m, view.pixel_angle));
    sheet_crossing crossing = crossing_of(sheet, ray);
    vec2 place = crossing.place;
    sheet_view self =
        sheet_view(place, place, mat2(0.0), mat2(0.0), crossing.lens, crossing.entry_m, crossing.path_m, 0.0);
    if (crossing.path_m <= 0.0 || sheet.depth <= 0.0) {
        return self;
    }
    // The turns' parts along the ray slide nothing, and can stay.
    vec2 turn = inversesqrt(dot(view_ray(uv), view_ray(uv))) / view.size;
    self.slides_m = mat2(slide_m(sheet, crossing, ray, view.start_u / view.size.x, turn.x * view.ray_u),
                         slide_m(sheet, crossing, ray, view.start_v / view.size.y, turn.y * view.ray_v));
    float moistest = -1e9;
    for (int i = 0; i < 4; i++) {
        vec2 corner = (vec2(i & 1, i >> 1) - 0.5) * float(square_side_px() - 1);
        moistest = max(moistest, moisture_at(0U, sheet, place + self.slides_m * corner));
    }
    self.depth = cirrus_depth(sheet, cirrus_presence(sheet, moistest));
    self.bent = bend(index, place);
    self.bent_slides_m =
        mat2(bend(index, place + self.slides_m[0]) - self.bent, bend(index, place + self.slides_m[1]) - self.bent);
    return self;
}

bool is_icy(int square) {
    return sheets[0][square].depth + sheets[1][square].depth > FAINTEST_ICE;
}

void light_square(int square) {
    vec2 moment = vec2(0.0);
    for (int index = 0; index < CIRRUS_SHEETS; index++) {
        moment +=
            sheets[index][square].depth * vec2(sheets[index][square].entry_m + 0.5 * sheets[index][square].path_m, 1.0);
    }
    vec2 uv = middle_uv(square);
    lights[square] = ice_light_at(ray_start(uv), view_direction(uv), moment.x / moment.y);
}

void draw(ivec2 pixel, int square) {
    float end_m = texelFetch(view_distance, pixel, 0).x;
    vec2 offset = vec2(pixel - first_pixel(square)) - 0.5 * float(square_side_px() - 1);
    vec2 ice = vec2(0.0); // the optical depth, and the shading weighted by it
    for (int index = 0; index < CIRRUS_SHEETS; index++) {
        sheet_view sheet = sheets[index][square];
        if (sheet.depth > 0.0) {
            vec2 depths = fibrous_depth(index, sheet.place + sheet.slides_m * offset,
                                        sheet.bent + sheet.bent_slides_m * offset, sheet.lens);
            ice += depths.x * clamp(end_m - sheet.entry_m, 0.0, sheet.path_m) / SHEET_THICKNESS_M * vec2(1.0, depths.y);
        }
    }
    ice_phases phases = ice_phases_toward(view_direction(pixel_uv(pixel)));
    vec4 seen = lit_ice(lights[square], phases, ice.x, ice.y / max(ice.x, FAINTEST_ICE));
    imageStore(cirrus_seen, pixel, min(seen, LARGEST_HALF));
}

void main() {
    int own = int(gl_LocalInvocationIndex);
    any_ice = false;
    for (int i = own; i < CIRRUS_SHEETS * SQUARES; i += THREADS) {
        sheets[i / SQUARES][i % SQUARES] = view_of(i / SQUARES, middle_uv(i % SQUARES));
    }
    barrier();
    if (own < SQUARES && in_view(first_pixel(own))) {
        has_ice[square_index(first_pixel(own))] = uint(is_icy(own));
        if (is_icy(own)) {
            light_square(own);
            any_ice = true;
        }
    }
    barrier();
    int bits = cirrus.square_bits;
    for (int i = own; any_ice && i < SQUARES << 2 * bits; i += THREADS) {
        int square = i >> 2 * bits;
        ivec2 pixel = first_pixel(square) + (ivec2(i, i >> bits) & (square_side_px() - 1));
        if (in_view(pixel) && is_icy(square)) {
            draw(pixel, square);
        }
    }
}
