// Filters the traced cube for each level's roughness, with the view along the normal (Karis 2013). Each sample reads
// the level whose texels are as large as its share of the lobe (Krivanek and Colbert 2008).
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/probe/pictures.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;
uniform samplerCube probe_traced;

const int SAMPLES[PROBE_LEVELS] = int[](1, 16, 40, 64, 96);
const float GOLDEN_ANGLE = 2.39996323;
const float TEXEL_SR = 4.0 * PI / float(PROBE_FACES * PROBE_SIDE * PROBE_SIDE);

// `alpha` is GGX's: the square of the roughness.
vec3 filtered(vec3 normal, float alpha, int samples) {
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 turn = mat3(across, cross(normal, across), normal);
    float square = alpha * alpha;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; i++) {
        // Of the half vectors, only the first 1 / (1 + square) reflect to above the surface.
        float share = (float(i) + 0.5) / (float(samples) * (1.0 + square));
        float spread = 1.0 + (square - 1.0) * share;
        float facing = 2.0 * (1.0 - share) / spread - 1.0;
        float azimuth = GOLDEN_ANGLE * float(i);
        vec3 direction = turn * vec3(sqrt(max(1.0 - facing * facing, 0.0)) * vec2(cos(azimuth), sin(azimuth)), facing);
        float sample_sr = 4.0 * PI * square / (spread * spread * float(samples) * (1.0 + square));
        sum += facing * vec4(textureLod(probe_traced, direction, 0.5 * log2(sample_sr / TEXEL_SR) + 0.5).rgb, 1.0);
    }
    return sum.rgb / sum.a;
}

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= PROBE_TEXELS) {
        return;
    }
    ivec4 texel = texel_in_cube(index);
    vec3 normal = normalize(cube_point(texel.xyz, PROBE_SIDE >> texel.w));
    float roughness = float(texel.w) / float(PROBE_LEVELS - 1);
    keep(index, texel.w == 0 ? textureLod(probe_traced, normal, 0.0).rgb
                             : filtered(normal, roughness * roughness, SAMPLES[texel.w]));
}
