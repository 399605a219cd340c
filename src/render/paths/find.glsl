// Finds the path that is nearest to a pixel, and where on it the pixel lies.
#ifndef WLK_RENDER_PATHS_FIND_GLSL
#define WLK_RENDER_PATHS_FIND_GLSL

#include "render/ground/surface.glsl"
#include "render/paths/layout.h"

layout(std430) readonly buffer ground_paths {
    uvec4 chart_rows[];
};

// As in wlk_path_kind.
const uint PATH_EARTH = 1u, PATH_GRAVEL = 2u, PATH_STONE = 3u, PATH_SNOW_TRACK = 4u;

const float NO_PATH_M = 1e9;
const float WIDEST_FILTER_PX = 6.0;

struct path_spot {
    uint kind, other_kind;
    float half_width_m, rut_depth_m;
    float edge_m;       // negative on the path
    float other_edge_m; // of the next nearest path
    float along_m;
    float across_m; // from the centre line, with a sign
    vec2 across;    // the way in which that grows
    vec2 blur_m;    // the pixel's size, along the path and across it
};

// How a pixel lies on the ground.
struct pixel_print {
    float width_m;
    vec2 stretch_m; // is added to that, as a square, along the line of sight
};

uint chart_word(uint index) {
    return chart_rows[index >> 2][index & 3u];
}

pixel_print print_of(site here) {
    float facing = dot(normalize(vec3(-here.slope.x, 1.0, -here.slope.y)), here.to_eye);
    float slant = min(sqrt(max(1.0 / max(facing * facing, 1e-6) - 1.0, 0.0)), WIDEST_FILTER_PX);
    float width_m = pixel_size_m(length(here.point));
    return pixel_print(width_m, width_m * slant * normalize(here.to_eye.xz + 1e-6));
}

// Along a piece and across it. The coarse places only count whole periods, so this is as exact anywhere.
vec2 place_on_piece(site here, vec4 first_row, vec2 start) {
    vec2 offset = here.near_place - first_row.xy;
    offset -= NEAR_PERIOD_M * round((offset - (here.place - start)) / NEAR_PERIOD_M);
    return vec2(dot(offset, first_row.zw), dot(offset, vec2(-first_row.w, first_row.z)));
}

// How far within the bisectors of the bends at its two ends.
vec2 within_mitres(vec2 on_piece, float length_m, vec2 mitres) {
    return vec2(on_piece.x, length_m - on_piece.x) - mitres * on_piece.y;
}

// The distance along the path fans round a bend, so that patterns meet at its bisector.
void settle_on_piece(inout path_spot spot, site here, pixel_print print, uint row) {
    vec4 first = uintBitsToFloat(chart_rows[row]), second = uintBitsToFloat(chart_rows[row + 1u]);
    uvec4 third = chart_rows[row + 2u];
    vec2 at = place_on_piece(here, first, second.xy);
    vec2 mitres = CHART_MITRE * unpackSnorm2x16(third.x);
    vec2 within_m = within_mitres(at, second.z, mitres);
    vec2 fanned = clamp(1.0 - within_m / clamp(within_m.x + within_m.y, 1e-3, 4.0 * second.w), 0.0, 1.0) * mitres;
    vec2 offset = vec2(at.x - clamp(at.x, 0.0, second.z), at.y + 1e-6);
    float side = offset.y < 0.0 ? -1.0 : 1.0;
    spot.kind = third.w & CHART_KIND_MASK;
    spot.half_width_m = second.w;
    spot.rut_depth_m = uintBitsToFloat(third.z);
    spot.edge_m = length(offset) - second.w;
    offset.x = (third.w & (offset.x < 0.0 ? CHART_FIRST : CHART_LAST)) != 0u ? 0.0 : offset.x; // ruts run straight out
    spot.along_m = uintBitsToFloat(third.y) + at.x + at.y * (fanned.y - fanned.x);
    spot.across_m = side * length(offset);
    spot.across = side * (offset.x * first.zw + offset.y * vec2(-first.w, first.z)) / max(length(offset), 1e-9);
    vec2 stretch_m = vec2(dot(print.stretch_m, first.zw), dot(print.stretch_m, spot.across));
    spot.blur_m = sqrt(print.width_m * print.width_m + stretch_m * stretch_m);
}

// `ragged_m` is noise, which frays the line along which two kinds meet. The edge is NO_PATH_M if none is near.
path_spot find_path(site here, float ragged_m) {
    const float TIE_BREAK = 0.01; // outside a bend, both its pieces are as near
    path_spot spot;
    spot.edge_m = spot.other_edge_m = NO_PATH_M;
    spot.other_kind = 0u;
    pixel_print print = print_of(here);
    float level = max(ceil(0.5 * log2((print.width_m + length(print.stretch_m)) / (0.8 * CHART_CELL_M))), 0.0);
    if (level >= float(CHART_LEVELS)) {
        return spot;
    }
    ivec2 cell = ivec2(floor(here.place * exp2(-2.0 * level) / CHART_CELL_M));
    uvec2 table = chart_rows[int(level)].xy;
    uint bucket = table.y + (chart_hash(cell.x, cell.y) & table.x);
    uint nearest = 0u, nearest_label = 0u;
    float least_m = NO_PATH_M, nearest_edge_m = NO_PATH_M;
    for (uint entry = chart_word(bucket), end = chart_word(bucket + 1u); entry < end; entry++) {
        uint row = chart_word(entry);
        vec4 second = uintBitsToFloat(chart_rows[row + 1u]);
        uvec4 third = chart_rows[row + 2u];
        vec2 at = place_on_piece(here, uintBitsToFloat(chart_rows[row]), second.xy);
        vec2 within_m = within_mitres(at, second.z, CHART_MITRE * unpackSnorm2x16(third.x));
        float edge_m = length(vec2(at.x - clamp(at.x, 0.0, second.z), at.y)) - second.w;
        float rank_m = edge_m - TIE_BREAK * clamp(min(within_m.x, within_m.y), -1.0, 0.0) +
                       ragged_m * float(third.w & CHART_KIND_MASK);
        bool wins = rank_m < least_m;
        float loser_m = wins ? nearest_edge_m : edge_m;
        if ((third.w ^ nearest_label) >> CHART_ROUTE_SHIFT != 0u && loser_m < spot.other_edge_m) {
            spot.other_edge_m = loser_m;
            spot.other_kind = (wins ? nearest_label : third.w) & CHART_KIND_MASK;
        }
        nearest = wins ? row : nearest;
        nearest_label = wins ? third.w : nearest_label;
        nearest_edge_m = wins ? edge_m : nearest_edge_m;
        least_m = min(least_m, rank_m);
    }
    if (nearest_edge_m < 0.5 * CHART_CELL_M * exp2(2.0 * level)) {
        settle_on_piece(spot, here, print, nearest);
    }
    return spot;
}

#endif
