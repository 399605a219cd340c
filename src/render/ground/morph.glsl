// Where a vertex of the mesh lies on the map.
#ifndef WLK_RENDER_GROUND_MORPH_GLSL
#define WLK_RENDER_GROUND_MORPH_GLSL

#include "render/ground/ground_blocks.h"

layout(std430) readonly buffer ground_patches {
    ground_patch patches[];
};

// Its place from the anchor, and the mesh's spacing there. Odd vertices slide onto their even neighbours, which are
// the next level's.
vec3 morphed(ground_patch square, ivec2 vertex) {
    vec4 level = ground_view.levels[square.level];
    precise vec2 from_anchor = vec2(square.east_m, square.south_m) + vec2(vertex) * level.x;
    float eye_m = length(vec3(from_anchor - ground_view.finest_place, ground_view.lift_m));
    float focus_quads = length(vec3(from_anchor - ground_view.focus_place, ground_view.focus_lift_m)) / level.x;
    float morph = min((eye_m - level.y) / (level.z - level.y),
                      (focus_quads - FOCUS_MORPH_QUADS) / (0.999 * LEAST_RANGE_QUADS - FOCUS_MORPH_QUADS));
    morph = clamp(morph, 0.0, 1.0);
    precise vec2 slid = from_anchor - vec2(vertex & 1) * (level.x * morph);
    return vec3(slid, level.x * (1.0 + morph));
}

#endif
