// What the host's things look like when they are bare.

const int MADE_OF_ROCK = 0, MADE_OF_STONES = 1, MADE_OF_FAR_LAND = 2, MADE_OF_BARK = 3, MADE_OF_STRAW = 4;

// From -0.5 to 0.5, and its slope.
vec4 solid_noise(vec3 at) {
    float layer = floor(at.y), t = at.y - layer, share = t * t * (3.0 - 2.0 * t);
    vec3 low = wlk_value_noise(at.xz + vec2(37.0, 17.0) * layer);
    vec3 high = wlk_value_noise(at.xz + vec2(37.0, 17.0) * (layer + 1.0));
    vec3 both = mix(low, high, share);
    return vec4(both.xy, 6.0 * t * (1.0 - t) * (high.x - low.x), both.z);
}

// Octaves from so many cells to a metre, down to a pixel's size.
vec4 grain(vec3 at, float per_m, float footprint_m) {
    const mat3 TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    mat3 turned = TURN;
    vec4 sum = vec4(0.0);
    float weight = 1.0;
    for (int octave = 0; octave < 5 && per_m * footprint_m < 1.0; octave++) {
        vec4 noise = solid_noise(per_m * (turned * at));
        sum += weight * min(2.0 - 2.0 * per_m * footprint_m, 1.0) * vec4(noise.x, noise.yzw * turned);
        turned = TURN * turned;
        per_m *= 2.3;
        weight *= 0.85;
    }
    return sum;
}

vec3 bumped(vec3 normal, vec3 slope) {
    return normalize(normal - slope + dot(slope, normal) * normal);
}

// Each stone has its own colour, under stains that run down the wall and spots of lichen.
vec3 stone_albedo(vec3 at, float tint, float speckle, float footprint_m) {
    vec3 albedo = mix(vec3(0.11, 0.11, 0.12), vec3(0.33, 0.3, 0.255), tint);
    albedo = mix(albedo, vec3(0.05, 0.045, 0.04), smoothstep(0.1, -0.5, tint));
    float stain = grain(at * vec3(1.0, 0.2, 1.0), 0.9, 8.0 * footprint_m).x;
    float lichen = smoothstep(0.28, 0.42, grain(at + 9.0, 13.0, footprint_m).x - 0.4 * stain);
    albedo *= mix(vec3(1.1), vec3(0.55, 0.56, 0.5), smoothstep(-0.2, 0.6, stain)) * (1.0 + 0.7 * speckle);
    return mix(albedo, vec3(0.3, 0.31, 0.27), 0.3 * lichen);
}

// The relief that a breeze leaves on snow: swells, low scarps that face it, and the grain of the flakes.
vec4 snow_relief(vec3 at, float footprint_m) {
    const mat3 ALONG_THE_WIND = mat3(0.9, 0.0, -0.17, 0.0, 1.0, 0.0, 0.43, 0.0, 0.36);
    vec4 swells = grain(ALONG_THE_WIND * at, 1.6, footprint_m), flakes = grain(at, 45.0, 0.5 * footprint_m);
    float layer = fract(1.7 * swells.x + 0.06 * flakes.x);
    float scarp =
        smoothstep(0.7, 0.9, layer) * smoothstep(1.0, 0.9, layer) * smoothstep(-0.1, 0.3, solid_noise(0.4 * at).x);
    return vec4(0.5 * swells.x + 0.35 * flakes.x - 0.4 * scarp,
                (0.13 + 0.2 * scarp) * (swells.yzw * ALONG_THE_WIND) + 0.08 * flakes.yzw);
}

// The share of distant land that forest or crags leave dark.
float far_darkness(vec3 at, vec3 normal, float footprint_m) {
    float woods = grain(at, 0.004, footprint_m).x + 0.5 * grain(at, 0.1, 0.5 * footprint_m).x;
    float forest = smoothstep(-0.1, 0.15, woods + (150.0 - at.y) / 400.0) * smoothstep(200.0, 400.0, length(at.xz));
    return max(0.93 * forest, smoothstep(0.8, 0.7, normal.y + 0.25 * woods) * step(200.0, length(at.xz)));
}
