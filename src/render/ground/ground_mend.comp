#version 450
#extension GL_GOOGLE_include_directive : require
// Makes a region of `ground_relief` anew from the heights after an edit, by the rules of survey.c.
#include "render/ground/ground_blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform region_job {
    ivec2 first, end;
};

uniform sampler2D ground_heights;
layout(rgba16f) uniform writeonly image2D ground_relief;

// The map may be coarser than the grid.
float height_m(ivec2 texel) {
    ivec2 size = imageSize(ground_relief), cells = textureSize(ground_heights, 0);
    vec2 at = (vec2(clamp(texel, ivec2(0), size - 1)) + 0.5) * vec2(cells) / vec2(size) - 0.5;
    vec2 corner = floor(at), way = at - corner;
    vec4 four = textureGather(ground_heights, (corner + 1.0) / vec2(cells));
    return mix(mix(four.w, four.z, way.x), mix(four.x, four.y, way.x), way.y);
}

float rise_along(ivec2 texel, ivec2 way) {
    return SLOPE_INNER * (height_m(texel + way) - height_m(texel - way)) -
           SLOPE_OUTER * (height_m(texel + 2 * way) - height_m(texel - 2 * way));
}

float level_sky(ivec2 texel, vec2 cell_m) {
    float own_m = height_m(texel), sky = 0.0;
    for (int index = 0; index < 8; index++) {
        ivec2 way = ivec2((index + 5) % 3, (index + 5) % 9 / 3) - 1;
        float run_m = length(vec2(way) * cell_m), tangent = 0.0;
        for (int steps = 1; float(steps) * run_m < SKY_REACH_M && steps < SURVEY_SIDE; steps *= 3) {
            tangent = max(tangent, (height_m(texel + steps * way) - own_m) / (float(steps) * run_m));
        }
        sky += 0.125 / (1.0 + tangent * tangent);
    }
    return sky;
}

void main() {
    ivec2 texel = first + ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, min(end, imageSize(ground_relief))))) {
        vec2 cell_m = 2.0 * ground.reach_m / vec2(imageSize(ground_relief));
        vec2 slope = vec2(rise_along(texel, ivec2(1, 0)), rise_along(texel, ivec2(0, 1))) / cell_m;
        float open = 0.5 + 0.5 * inversesqrt(1.0 + dot(slope, slope));
        imageStore(ground_relief, texel,
                   vec4(slope, height_m(texel) - ground.map_floor_m, min(level_sky(texel, cell_m) / open, 1.0)));
    }
}
