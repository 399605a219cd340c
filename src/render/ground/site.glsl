// What the maps say about the ground under one pixel.
#ifndef WLK_RENDER_GROUND_SITE_GLSL
#define WLK_RENDER_GROUND_SITE_GLSL

#include "render/ground/brinks.glsl"
#include "render/ground/maps.glsl"
#include "render/ground/relief.glsl"

struct site {
    vec3 point;
    vec3 to_eye;
    vec2 place;
    vec2 near_place, far_place; // for patterns: the place, less a multiple of NEAR_PERIOD_M or FAR_PERIOD_M
    float height_m;
    float footprint_m; // of the pixel
    vec2 uv;           // in the maps
    mat2 uv_per_m;
    vec2 slope;      // with the detail
    vec2 grid_slope; // without
    float proud_m;   // how far the detail stands above the smooth ground
    vec2 hill_slope; // smoothed over the hillside
    float sky;
    float convexity, stream, lowland, alpine;
    vec4 cover;                     // conifers, broadleaves, lushness, snow
    float rock, scree, sand, talus; // as in ground_makeup
};

const float HILLSIDE_M = 70.0;
// A slanting pixel is long, and filters that are round can follow only one of its sides. This much of the long one is
// filtered, and jitter averages the rest.
const float SLANT_FILTERING = 0.24;

// Beyond the grid the maps are bent and mirrored, and their slopes with them.
void locate(inout site here) {
    float step_m = max(0.5 * ground.map_cell_m, here.footprint_m);
    here.uv = map_uv(here.place);
    here.uv_per_m = mat2(0.5 / ground.reach_m.x, 0.0, 0.0, 0.5 / ground.reach_m.y);
    if (land_beyond_m(here.place, ground.reach_m) > 0.0) {
        here.uv_per_m =
            mat2(map_uv(here.place + vec2(step_m, 0.0)) - here.uv, map_uv(here.place + vec2(0.0, step_m)) - here.uv) /
            step_m;
    }
}

ground_traits traits_at(vec2 uv, float footprint_m) {
    vec4 texel = textureLod(ground_traits_map, uv, log2(footprint_m / ground.cell_m));
    return ground_traits(texel.x, texel.y, texel.z, texel.w);
}

void find_makeup(inout site here, ground_traits traits) {
    ground_shares shares = shares_of(traits, length(here.grid_slope), length(here.slope), here.proud_m / ground.unit_m,
                                     here.height_m - ground.turf_line_m);
    here.rock = shares.rock;
    here.scree = shares.scree;
    here.sand = shares.sand;
    here.talus = traits.talus;
}

// A hollow among crags sees less sky.
void add_detail(inout site here, ground_traits traits, vec2 source_slope, float gain) {
    const float HOLLOW_SHADE = 0.8; // for each unit of depth
    float height_m = ground.lowest_m + (here.height_m - ground.lowest_m) / max(gain, 1e-3);
    vec3 relief =
        gain * detail_relief((2.0 * here.uv - 1.0) * ground.reach_m, height_m, traits, source_slope, here.footprint_m);
    here.slope += (2.0 * ground.reach_m * relief.xy) * here.uv_per_m;
    here.proud_m = relief.z;
    here.sky *= clamp(1.0 - 0.06 * traits.craggy * min(ground.detail, 1.0) + HOLLOW_SHADE * relief.z / ground.unit_m,
                      0.65, 1.0);
}

void slant_footprint(inout site here) {
    float facing = dot(normalize(vec3(-here.grid_slope.x, 1.0, -here.grid_slope.y)), here.to_eye);
    here.footprint_m *= pow(clamp(facing, 0.02, 1.0), -SLANT_FILTERING);
}

ground_traits read_maps(inout site here) {
    float gain = land_gain(here.place, ground.reach_m);
    // From high enough to see many copies of the grid, their pattern would show. It is blurred away instead.
    float span_m = ground.reach_m.x + ground.reach_m.y;
    float copies = smoothstep(0.5 * span_m, 3.0 * span_m, land_beyond_m(here.place, ground.reach_m));
    float aloft = copies * smoothstep(0.6 * span_m, 3.0 * span_m, ground_view.lift_m);
    float blurred_m = here.footprint_m / max(gain * gain, 1e-4) + aloft * aloft * span_m;
    gain *= 1.0 - aloft;
    vec4 relief = map_texel(ground_relief, here.uv, here.footprint_m);
    vec2 hillside = textureLod(ground_relief, here.uv, map_level(max(HILLSIDE_M, here.footprint_m))).xy;
    vec4 form = map_texel(ground_form, here.uv, blurred_m);
    ground_traits traits = traits_at(here.uv, blurred_m);
    if (traits.sandy > 0.0) {
        relief.xy = mix(relief.xy, with_brinks(here.uv, relief.xy, here.footprint_m), traits.sandy);
    }
    here.slope = here.grid_slope = gain * (2.0 * ground.reach_m * relief.xy) * here.uv_per_m;
    here.hill_slope = gain * (2.0 * ground.reach_m * hillside) * here.uv_per_m;
    here.sky = mix(1.0, relief.w, gain);
    here.convexity = form.x;
    here.stream = form.y;
    here.lowland = form.z;
    here.alpine = form.w;
    here.cover = textureLod(ground_cover, here.uv, map_level(blurred_m));
    slant_footprint(here);
    add_detail(here, traits, relief.xy, gain);
    return traits;
}

site site_at(vec2 picture_uv, float distance_m) {
    site here;
    here.point = view_point(picture_uv, distance_m);
    here.to_eye = -view_direction(picture_uv);
    here.place = ground_view.eye_place + here.point.xz;
    here.near_place = ground_view.eye_near_place + here.point.xz;
    here.far_place = ground_view.eye_far_place + here.point.xz;
    here.height_m = height_of(here.point);
    here.footprint_m = pixel_size_m(distance_m);
    bool has_cells = land_beyond_m(here.place, ground.reach_m) < LAND_FADE_END_M;
    ground_traits traits = ground_traits(0.0, 0.0, 0.0, 0.0);
    if (ground.relief_m > 0.0 && has_cells) {
        locate(here);
        traits = read_maps(here);
    } else {
        here.uv = vec2(0.5);
        here.uv_per_m = mat2(0.0);
        here.slope = here.grid_slope = here.hill_slope = vec2(0.0);
        here.sky = here.lowland = 1.0;
        here.convexity = here.stream = here.alpine = here.proud_m = 0.0;
        here.cover = textureLod(ground_cover, here.uv, 16.0);
        if (has_cells && textureSize(ground_traits_map, 0).x > 1) {
            traits = traits_at(map_uv(here.place), here.footprint_m);
        }
        slant_footprint(here);
    }
    find_makeup(here, traits);
    return here;
}

#endif
