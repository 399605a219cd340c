#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the cascades. Each group first lists the rocks that reach its tile. No result depends on their order.
#include "render/rocks/outline.glsl"
#include "render/view.glsl"

layout(local_size_x = SHADOW_TILE, local_size_y = SHADOW_TILE) in;

layout(std430) readonly buffer rock_casters {
    rock_caster casters[];
};
layout(std430) readonly buffer rock_bounds {
    vec4 bounds[];
};
layout(rgba16f) uniform writeonly image2D rock_shadows; // see shadow.glsl

const uint THREADS = SHADOW_TILE * SHADOW_TILE, MOST_LISTED = 1024;
const float EDGE_TEXELS = 2.5; // over which a shadow's edge is spread, so that filtering finds it again
const float PENUMBRA = 0.03;   // its width, over the distance from the rock
const float STEPS = 1024.0;    // whole numbers sum alike in any order

shared uint listed[MOST_LISTED];
shared uint listed_count;

void list_rocks(vec2 low, vec2 high, float texel_m) {
    if (gl_LocalInvocationIndex == 0) {
        listed_count = 0;
    }
    barrier();
    for (uint index = gl_LocalInvocationIndex; index < rocks.count; index += THREADS) {
        vec4 box = bounds[index];
        if (all(lessThan(vec4(box.xy, low), vec4(high, box.zw))) && box.z - box.x > 2.0 * texel_m) {
            listed[min(atomicAdd(listed_count, 1), MOST_LISTED - 1)] = index;
        }
    }
    barrier();
}

// From 0 outside the shadow to 1 inside.
float shade_of(uint index, vec3 place, float texel_m, float back_m) {
    vec2 seen = vec2(dot(casters[index].across.xyz, place), dot(casters[index].along.xyz, place));
    float beyond = max(outside(along_even(seen), casters[index].outline[0], casters[index].outline[1]),
                       outside(along_odd(seen), casters[index].outline[2], casters[index].outline[3]));
    beyond = max(beyond, -dot(casters[index].behind.xyz, place));
    return saturate(0.5 - beyond * casters[index].across.w / max(EDGE_TEXELS * texel_m, PENUMBRA * back_m));
}

float hidden_sky(vec4 middle, float beyond_m, float texel_m) {
    float near = 1.0 - saturate((beyond_m + 0.2 * middle.z) / (middle.w + 0.2 * middle.z));
    return near * near * saturate(middle.z / texel_m);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), quarter = texel / int(rocks.texels);
    vec4 cascade = rocks.cascades[quarter.x + 2 * quarter.y];
    float texel_m = 1.0 / (cascade.z * rocks.texels);
    vec2 at = cascade.xy + (vec2(texel) + 0.5 - (vec2(quarter) + 0.5) * rocks.texels) * texel_m;
    vec2 corner = at - vec2(gl_LocalInvocationID.xy) * texel_m;
    list_rocks(corner - texel_m, corner + SHADOW_TILE * texel_m, texel_m);

    float shade = 0.0, darkness = 0.0, farthest_m = 0.0;
    int hidden = 0;
    for (uint entry = 0; entry < min(listed_count, MOST_LISTED); entry++) {
        uint index = listed[entry];
        vec4 box = bounds[index];
        if (all(lessThan(vec4(box.xy - texel_m, at), vec4(at, box.zw + texel_m)))) {
            vec3 place = vec3(at - casters[index].middle.xy, 1.0);
            float back_m = dot(casters[index].back.xyz, place), own = shade_of(index, place, texel_m, back_m);
            vec4 middle = casters[index].middle;
            float beyond_m = outside(along_even(place.xy), casters[index].plan[0], casters[index].plan[1]);
            // The ground deep under a rock is left lit: its pixels lend their colour to the grass that stands before
            // it.
            float exposed = saturate(2.0 + 3.0 * beyond_m / middle.z);
            shade = max(shade, own * exposed);
            darkness = max(darkness, casters[index].along.w * saturate(4.0 * own));
            farthest_m = max(farthest_m, back_m * saturate(2.0 * own));
            hidden += int(STEPS * exposed * casters[index].along.w * hidden_sky(middle, beyond_m, texel_m));
        }
    }
    imageStore(rock_shadows, texel, vec4(shade, 1.0 - exp(-1.1 / STEPS * float(hidden)), farthest_m, darkness));
}
