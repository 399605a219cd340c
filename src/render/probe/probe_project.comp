// Projects the traced cube's coarsest level on the spherical harmonics, with a group for each harmonic.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/probe/harmonics.h"
#include "render/probe/pictures.glsl"
#include "render/view.glsl"

const int LEVEL = PROBE_TRACED_LEVELS - 1;
const int SIDE = PROBE_SIDE >> LEVEL;

layout(local_size_x = SIDE * SIDE) in;
uniform samplerCube probe_traced;

shared vec4 sums[SIDE * SIDE]; // in w, the weights

void main() {
    int harmonic = int(gl_WorkGroupID.x);
    int own = int(gl_LocalInvocationID.x);
    vec4 sum = vec4(0.0);
    for (int face = 0; face < PROBE_FACES; face++) {
        vec3 point = cube_point(texel_in_level(own + face * SIDE * SIDE, SIDE), SIDE);
        float nearness = inversesqrt(dot(point, point));
        vec3 way = point * nearness;
        float basis[] = float[](HARMONICS_AT(way.x, way.y, way.z));
        sum += nearness * nearness * nearness *
               vec4(basis[harmonic] * textureLod(probe_traced, way, float(LEVEL)).rgb, 1.0);
    }
    sums[own] = sum;
    barrier();
    if (own == 0) {
        for (int i = 1; i < SIDE * SIDE; i++) {
            sum += sums[i];
        }
        keep(PROBE_TEXELS + harmonic, 4.0 * PI * sum.rgb / sum.a);
    }
}
