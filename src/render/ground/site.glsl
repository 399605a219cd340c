// What the maps say about the ground under one pixel.
#ifndef WLK_RENDER_GROUND_SITE_GLSL
#define WLK_RENDER_GROUND_SITE_GLSL

#include "render/ground/maps.glsl"

struct site {
    vec3 point;
    vec3 to_eye;
    vec2 place;
    vec2 near_place, far_place; // for patterns: the place, less a multiple of NEAR_PERIOD_M or FAR_PERIOD_M
    float height_m;
    float footprint_m; // of the pixel
    vec2 uv;           // in the maps
    mat2 uv_per_m;
    vec2 slope;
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

void read_maps(inout site here) {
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
    here.slope = gain * (2.0 * ground.reach_m * relief.xy) * here.uv_per_m;
    here.hill_slope = gain * (2.0 * ground.reach_m * hillside) * here.uv_per_m;
    here.sky = mix(1.0, relief.w, gain);
    here.convexity = form.x;
    here.stream = form.y;
    here.lowland = form.z;
    here.alpine = form.w;
    here.cover = textureLod(ground_cover, here.uv, map_level(blurred_m));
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
    if (ground.relief_m > 0.0 && land_beyond_m(here.place, ground.reach_m) < LAND_FADE_END_M) {
        locate(here);
        read_maps(here);
    } else {
        here.uv = vec2(0.5);
        here.uv_per_m = mat2(0.0);
        here.slope = here.hill_slope = vec2(0.0);
        here.sky = here.lowland = 1.0;
        here.convexity = here.stream = here.alpine = 0.0;
        here.cover = textureLod(ground_cover, here.uv, 16.0);
    }
    here.rock = saturate(0.5 + 3.0 * (length(here.slope) - 0.84));
    here.talus = here.scree = saturate(0.5 + 3.0 * (length(here.slope) - 0.6));
    here.sand = 0.0;
    float facing = dot(normalize(vec3(-here.slope.x, 1.0, -here.slope.y)), here.to_eye);
    here.footprint_m *= pow(clamp(facing, 0.02, 1.0), -SLANT_FILTERING);
    return here;
}

#endif
