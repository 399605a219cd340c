// The cirrus's optical depth, with its fibres.
#ifndef WLK_RENDER_CIRRUS_FIBRES_GLSL
#define WLK_RENDER_CIRRUS_FIBRES_GLSL

#include "render/cirrus/field.glsl"
#include "render/view.glsl"

uniform sampler2D cirrus_fibres;

const vec2 BROAD_PER_M = 1.0 / vec2(BROAD_ALONG_M, BROAD_ACROSS_M);
const vec2 FINE_PER_M = 1.0 / vec2(FINE_ALONG_M, FINE_ACROSS_M);
const float FRAYING_M = 65.0;     // by which the fine mottling pushes the broad fibres aside
const float LOW_LIGHT_RISE = 0.3; // under a higher light, no fibre shades another
const float SHADING_M = 800.0;
const float SHADING_LEVEL = 1.7; // of the map, since shadows are soft

// The place as the flow has carried it aside, so that fibres curve and no two tiles of the map look alike.
vec2 bend(int index, vec2 place) {
    vec3 turns = cirrus.bend_turns[index].xyz + place.xxy / vec3(BEND_LONG_M, BEND_SHORT_M, BEND_ACROSS_M);
    vec3 waves = sin(6.2831853 * vec3(turns.x + turns.z, turns.y - turns.z, turns.z - 2.0 * turns.x));
    return place + vec2(2200.0 * waves.z, 2100.0 * waves.x + 750.0 * waves.y);
}

float level_for(vec2 per_m, vec2 blur_m) {
    vec2 texels = blur_m * per_m * FIBRES_SIDE;
    return 0.5 * log2(dot(texels, texels)) - 0.7;
}

// How the map is read for one pixel, or for a few neighbours.
struct fibre_lens {
    float broad_level, fine_level;
};

// `blur_m` is a pixel's reach along the fibres and across them.
fibre_lens fibre_lens_for(vec2 blur_m) {
    return fibre_lens(level_for(BROAD_PER_M, blur_m), level_for(FINE_PER_M, blur_m));
}

// Tufts stand alone at a patch's rim, and long fibres fill its heart.
float depth_of_forms(cirrus_sheet sheet, float presence, float tufts, float skeins) {
    return sheet.depth * presence * mix(tufts, skeins, 0.25 + 0.45 * presence) + sheet.veil * mix(1.0, skeins, 0.15);
}

// Straight up through a sheet: x at a place, and y a little toward a low light, where the ice lies that shades it.
vec2 fibrous_depth(int index, vec2 place, vec2 bent, fibre_lens lens) {
    cirrus_sheet sheet = cirrus.sheets[index];
    float presence = cirrus_presence(sheet, moisture_at(0U, sheet, place));
    vec3 gain = 1.0 / texelFetch(cirrus_fibres, ivec2(0), FIBRES_LEVELS - 1).xyz; // gives each channel a mean of 1
    vec3 fine = gain * textureLod(cirrus_fibres, cirrus.fibres_uv[index].zw + bent * FINE_PER_M, lens.fine_level).xyz;
    bent.y += FRAYING_M * (fine.z - 1.0);
    vec2 uv = cirrus.fibres_uv[index].xy + bent * BROAD_PER_M;
    vec3 broad = gain * textureLod(cirrus_fibres, uv, lens.broad_level).xyz;
    float grain = 0.4 + 0.45 * fine.z + 0.15 * fine.y;
    float depth = depth_of_forms(sheet, presence, 0.85 * broad.x * grain + 0.15 * fine.x * broad.z,
                                 mix(broad.y * grain, broad.z * mix(grain, fine.y, 0.3), 0.35));
    if (world.light_direction.y >= LOW_LIGHT_RISE) {
        return vec2(depth, 0.0);
    }
    vec2 sunward_m = SHADING_M * along_fibres(sheet, world.light_direction.x, world.light_direction.z);
    vec3 shading =
        gain * textureLod(cirrus_fibres, uv + sunward_m * BROAD_PER_M, max(lens.broad_level, SHADING_LEVEL)).xyz;
    return vec2(depth, depth_of_forms(sheet, presence, shading.x, shading.y));
}

#endif
