// The rocks that the processor chose for this view.
#ifndef WLK_RENDER_ROCKS_CHOSEN_GLSL
#define WLK_RENDER_ROCKS_CHOSEN_GLSL

#include "render/ground/maps.glsl"
#include "render/rocks/blocks.h"
#include "render/surfaces/mantle.glsl"

layout(std430) readonly buffer rocks_chosen {
    chosen_rock chosen[];
};

// From a rock's box to metres from its middle.
mat3 axes_of(chosen_rock rock) {
    vec4 q = rock.rotation;
    vec3 half_m = rock.half_m.xyz * rock.place.w;
    return mat3(half_m.x * (2.0 * (q.x * q.xyz + q.w * vec3(q.w, q.z, -q.y)) - vec3(1, 0, 0)),
                half_m.y * (2.0 * (q.y * q.xyz + q.w * vec3(-q.z, q.w, q.x)) - vec3(0, 1, 0)),
                half_m.z * (2.0 * (q.z * q.xyz + q.w * vec3(q.y, -q.x, q.w)) - vec3(0, 0, 1)));
}

float snow_round(chosen_rock rock) {
    return weathering.land.deepest_m > 0.0 ? snow_depth_at(vec3(rock.place.x, 0.0, rock.place.y)) : 0.0;
}

// Of its middle above the ground, or the snow on that. Old snow is drawn with no thickness, so rocks sink in it.
float lift_of(chosen_rock rock) {
    const float OLD_SNOW_FROM = 0.45, OLD_SNOW_M = 3.0;
    const float HEAPED = 0.6, TALLEST_HEAP_M = 0.25; // the snow on its top, for which it is drawn so much higher
    float snow_m = snow_round(rock), sunk_m = snow_m - min(HEAPED * snow_m, TALLEST_HEAP_M);
    vec2 place = ground.focus_place + view.eye_from_focus.xz + rock.place.xy;
    float old = ground.relief_m > 0.0 ? textureLod(ground_cover, map_uv(place), 0.0).w : 0.0;
    return (rock.place.z - sunk_m - OLD_SNOW_M * max(old - OLD_SNOW_FROM, 0.0)) * rock.place.w;
}

#endif
