// Age on a box: mottling, the grain of timber, stains that run down and a dirty foot.

// Octaves of noise about 0. Each fades out before its cells shrink to a pixel.
float wear_noise(vec2 uv, int octaves, float gain) {
    const float LACUNARITY = 2.3, SHIFT = 17.3;
    vec2 widths = fwidth(uv);
    float width = max(widths.x, widths.y), sum = 0.0, strength = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += strength * (1.0 - smoothstep(0.3, 0.8, width)) * tile_stain(uv);
        uv = LACUNARITY * uv + SHIFT;
        width *= LACUNARITY;
        strength *= gain;
    }
    return sum;
}

// Multiplies the colour. `wear` is as in geometry.h, and `grain_m` runs along a beam and across it.
vec3 wear_shade(vec3 position, vec3 normal, vec2 grain_m, vec3 wear) {
    const vec2 PATCH_M = vec2(1.9, 1.4), RUN_M = vec2(0.35, 3.5), FIBRE_M = vec2(0.9, 0.05);
    const vec3 GRIME = vec3(0.5, 0.48, 0.43), DAMP = vec3(0.4, 0.41, 0.33);
    const float MOTTLE = 0.4, GRAIN = 0.9, FOOT_M = 1.1, STEEP = 0.4;
    bool is_steep = length(normal.xz) > STEEP;
    vec2 face_m = is_steep ? vec2(dot(position.xz, normalize(vec2(normal.z, -normal.x))), position.y) : position.xz;
    float mottle = wear_noise(face_m / PATCH_M, 6, 0.8);
    float run = smoothstep(-0.3, 1.2, wear_noise(face_m / RUN_M, 4, 0.8) + 0.5 * mottle);
    float foot = 1.0 - smoothstep(0.0, 1.0, wear.y / FOOT_M - 0.7 * mottle);
    float grain = wear.z * wear_noise(grain_m / FIBRE_M, 3, 0.7);
    vec3 stains = is_steep ? mix(vec3(1.0), GRIME, run) * mix(vec3(1.0), DAMP, foot) : vec3(1.0);
    return mix(vec3(1.0), stains * exp(GRAIN * grain - MOTTLE * mottle), wear.x);
}
