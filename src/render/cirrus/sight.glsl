// Where a ray meets the cirrus, and what it sees there.
#ifndef WLK_RENDER_CIRRUS_SIGHT_GLSL
#define WLK_RENDER_CIRRUS_SIGHT_GLSL

#include "render/cirrus/light.glsl"

const float SHEET_THICKNESS_M = 500.0;
const float FAINTEST_ICE = 1e-4; // as an optical depth

struct cirrus_ray {
    vec3 start, direction;
    float from_m, rise; // its height at the start, and the sine of its elevation
    float end_m;
    vec2 width; // in metres at its start, and what it gains with each metre
};

cirrus_ray cirrus_ray_of(vec3 start, vec3 direction, float end_m, vec2 width) {
    float from_m = height_of(start);
    float rise = dot(up_at(start), direction);
    float floor_m = rise < 0.0 ? crossings_from(from_m, rise, min(world.floor_m, from_m - 1.0)).x : 0.0;
    return cirrus_ray(start, direction, from_m, rise, floor_m > 0.0 ? min(end_m, floor_m) : end_m, width);
}

// Where a ray first runs inside a sheet. It is empty where y <= x.
vec2 stretch_in_sheet(float from_m, float rise, float height_m) {
    vec2 outer = crossings_from(from_m, rise, height_m + 0.5 * SHEET_THICKNESS_M);
    vec2 inner = crossings_from(from_m, rise, height_m - 0.5 * SHEET_THICKNESS_M);
    if (inner.y <= 0.0) { // it never leaves through the base
        return vec2(max(outer.x, 0.0), outer.y);
    }
    return inner.x > 0.0 ? vec2(max(outer.x, 0.0), inner.x) : vec2(inner.y, outer.y);
}

struct sheet_crossing {
    float entry_m, path_m; // the path is 0 or less if there is none
    float distance_m;      // of its middle
    float steepness;
    vec2 place;
    fibre_lens lens;
};

// From close by, what lies along the path is blurred to a haze.
sheet_crossing crossing_of(cirrus_sheet sheet, cirrus_ray ray) {
    vec2 stretch_m = stretch_in_sheet(ray.from_m, ray.rise, sheet.height_m);
    sheet_crossing self;
    self.entry_m = stretch_m.x;
    self.steepness = SHEET_THICKNESS_M / max(stretch_m.y - stretch_m.x, SHEET_THICKNESS_M);
    self.path_m = min(min(stretch_m.y, ray.end_m) - stretch_m.x, SHEET_THICKNESS_M * cirrus_slant(self.steepness));
    self.distance_m = self.entry_m + 0.5 * self.path_m;
    vec3 point = ray.start + ray.direction * self.distance_m;
    self.place = along_fibres(sheet, point.x, point.z);
    float width_m = ray.width.x + ray.width.y * self.distance_m;
    float nearness = SHEET_THICKNESS_M / (0.5 * SHEET_THICKNESS_M + abs(ray.from_m - sheet.height_m));
    float run_m = width_m / self.steepness + 0.2 * self.path_m * nearness * nearness;
    self.lens = fibre_lens_for(max(abs(along_fibres(sheet, ray.direction.x, ray.direction.z)) * run_m, width_m));
    return self;
}

// Pre-exposed light, and opacity.
vec4 cirrus_along(cirrus_ray ray) {
    vec3 sums = vec3(0.0); // the depth; and weighted by that, the distance and the shading
    for (int index = 0; index < CIRRUS_SHEETS; index++) {
        sheet_crossing crossing = crossing_of(cirrus.sheets[index], ray);
        if (crossing.path_m > 0.0 && cirrus.sheets[index].depth > 0.0) {
            vec2 depths = fibrous_depth(index, crossing.place, bend(index, crossing.place), crossing.lens);
            sums += depths.x * crossing.path_m / SHEET_THICKNESS_M * vec3(1.0, crossing.distance_m, depths.y);
        }
    }
    return sums.x < FAINTEST_ICE ? vec4(0.0)
                                 : lit_ice(ice_light_at(ray.start, ray.direction, sums.y / sums.x),
                                           ice_phases_toward(ray.direction), sums.x, sums.z / sums.x);
}

#endif
