#version 450
#extension GL_GOOGLE_include_directive : require
// Maps the share of the snow's thickness that lies on the ground round the focus. Snow stands full against a wall, and
// runs out under a roof in a round shoulder as wide as it is deep. What is lower than the snow is buried.
#define PICTURE_ONLY
#include "render/ground/heights.glsl"
#include "render/surfaces/state.glsl"

const int GROUP = 16, MARGIN = 3, SIDE = GROUP + 2 * MARGIN;

layout(local_size_x = GROUP, local_size_y = GROUP) in;

layout(rgba16f) uniform writeonly image2D ground_eaves;

shared vec2 tile[SIDE * SIDE]; // the open share, and the depth

vec2 open_snow_at(ivec2 texel) {
    vec3 point = vec3(0.0);
    point.xz = (vec2(texel) + 0.5 - 0.5 * EAVES_TEXELS) * EAVES_TEXEL_M + weathering.land.eaves_from_focus_m -
               view.eye_from_focus.xz;
    float depth_m = snow_depth_at(point);
    point.y = ground.lowest_m - view.eye_height_m + above_lowest_m(mantle_place(point), EAVES_TEXEL_M) + depth_m;
    return vec2(open_to_fall(point, vec3(0.0, 1.0, 0.0)), depth_m);
}

void main() {
    const float BARE = 0.03, FULL = 0.62; // of the blurred open share
    for (int index = int(gl_LocalInvocationIndex); index < SIDE * SIDE; index += GROUP * GROUP) {
        tile[index] = open_snow_at(ivec2(gl_WorkGroupID.xy) * GROUP - MARGIN + ivec2(index % SIDE, index / SIDE));
    }
    barrier();
    int own = (int(gl_LocalInvocationID.y) + MARGIN) * SIDE + int(gl_LocalInvocationID.x) + MARGIN;
    float spread = clamp(0.6 * tile[own].y / EAVES_TEXEL_M, 0.7, 0.45 * float(MARGIN)); // in texels
    vec4 sum = vec4(0.0);
    for (int row = -MARGIN; row <= MARGIN; row++) {
        for (int column = -MARGIN; column <= MARGIN; column++) {
            float open = tile[own + row * SIDE + column].x;
            sum += exp(-0.5 * float(row * row + column * column) / (spread * spread)) *
                   vec4(open, open * vec2(column, row), 1.0);
        }
    }
    float way = saturate((sum.x / sum.w - BARE) / (FULL - BARE));
    vec2 slope = sum.yz / (sum.w * spread * spread * EAVES_TEXEL_M * (FULL - BARE));
    imageStore(ground_eaves, ivec2(gl_GlobalInvocationID.xy), vec4(eased(way), 6.0 * way * (1.0 - way) * slope, 0.0));
}
