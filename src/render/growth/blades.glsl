// Standing grass. Rows of it run north to south and east to west, and a pixel follows its ray back from the ground
// through those that face it. The lower the ray, the fewer rows are kept, so it always crosses about as many.
#ifndef WLK_RENDER_GROWTH_BLADES_GLSL
#define WLK_RENDER_GROWTH_BLADES_GLSL

#include "render/growth/turf.glsl"
#include "render/paths/verge.glsl"
#include "render/trails/ground.glsl"

const float STRIP_M = 1.6; // long; NEAR_PERIOD_M is a multiple
const float STRIP_HEIGHT_M = STRIP_M * float(STRIP_TEXELS) / float(GROWTH_WIDTH);
const float STRAY_M = 0.09, STRAYS_PER_M = 3.0; // of roots from their row
const float TALLEST_CLUMP = 1.08;

// What stands before the ground.
struct sward {
    float share;  // of the pixel
    vec3 albedo;  // times the share, as is the next
    vec3 lit;     // the albedo, by the light that the blades around leave
    float glint;  // the share of the pixel that shines
    float sunlit; // and a factor for the beam
    float ground; // what is seen and lit of it
    float run_m;  // from there back along the ray to the blades
};

// Sums over the blades that a ray meets, each by its share of the pixel.
struct blade_sum {
    vec4 texel;  // as in a strip, less the petals that are not out
    vec2 clumps; // vigour and thirst
    float run_m; // back along the ray
    float kind;  // of the petals
};

vec3 petal_albedo(float dice) {
    const vec3 DAISY = vec3(0.55, 0.55, 0.48), BUTTERCUP = vec3(0.55, 0.42, 0.03), CLOVER = vec3(0.27, 0.13, 0.25);
    return dice < 0.45 ? BUTTERCUP : (dice < 0.8 ? DAISY : CLOVER);
}

float dryness(surface land) {
    return fade_out(0.25, 0.65, land.lushness) * (1.0 - land.farmed);
}

// How thickly blades stand. Dry land has them only in bunches.
float thickness(surface land, vec4 clumps) {
    return saturate(
        min(0.45 * clumps.x - 1.1 * clumps.y + (1.2 - 2.2 * land.worn), 1.25 * clumps.x + (3.6 - 2.4 * dryness(land))));
}

// `lift` is how high the ray crosses a row, and how much lower for a root that strays the most, as shares of a strip of
// usual height.
void meet_row(inout blade_sum sum, surface land, vec4 clumps, uint name, float along_m, vec2 lift, float level,
              float weight, float spared) {
    uint bits = stirred(name);
    vec3 dice = vec3(unit_below(bits, 31), unit_below(bits, 22), unit_below(bits, 13));
    float thick = spared * thickness(land, clumps);
    float height = clamp(0.88 + mix(0.17, 0.05, land.sown) * clumps.x, 0.4, TALLEST_CLUMP) * (0.7 + 0.3 * thick);
    float stray = 1.2 * abs(fract(STRAYS_PER_M * along_m + dice.x) - 0.5) + 0.4 * dice.y;
    float up = (lift.x - stray * lift.y) / height;
    weight *= (1.0 - sum.texel.w) * saturate(2.5 * thick - 1.25 * dice.z) * saturate(10.0 - 20.0 * abs(up - 0.5));
    if (weight > 0.0) {
        float rank = clumps.x + 1.6 * dice.x;
        float strip = rank > 1.55 - dryness(land) + 2.0 * land.farmed
                          ? float(STRIP_TUSSOCKS)
                          : (rank > 0.3 ? float(STRIP_MEADOW) : float(STRIP_GRAZED));
        vec2 uv = vec2(along_m / STRIP_M + dice.y, (land.sown > 0.5 ? float(STRIP_CORN) : strip) + up);
        vec4 texel = weight * atlas_texel(vec2(GROWTH_WIDTH, STRIP_TEXELS) * uv, level);
        float petals = land.bloom.x * (1.0 + 0.6 * clumps.w) > dice.z ? texel.z : 0.0;
        float leaves = texel.w - texel.z;
        sum.texel += vec4(texel.xy, petals, leaves + petals);
        sum.clumps += leaves * clumps.xz;
        sum.run_m += leaves * lift.x;
        sum.kind += petals * dice.x;
    }
}

blade_sum cross_rows(site here, surface land, float rise, float height_m) {
    const float ROWS = 8.0, CLOSEST_M = 1.0 / 64.0;
    const uint WRAP = uint(NEAR_PERIOD_M / CLOSEST_M) - 1u;
    vec2 way = normalize(here.to_eye.xz + 1e-6);
    vec2 facing = smoothstep(0.55, 0.72, abs(way));
    float reach_m = height_m / rise;
    float octave = log2(max(reach_m * dot(abs(way), facing) / (ROWS * CLOSEST_M), 1.0));
    float spacing_m = CLOSEST_M * exp2(floor(octave));
    float pixel_m = pixel_size_m(max(length(here.point) - 0.3 * reach_m, 0.0));
    float level = min(log2(pixel_m * float(STRIP_TEXELS) / STRIP_HEIGHT_M) - 0.4, 5.0);
    // For each of the two sets: the row nearest the eye, and how far back along the ray it is.
    vec2 sense = vec2(way.x > 0.0 ? 1.0 : -1.0, way.y > 0.0 ? 1.0 : -1.0);
    vec2 steps_m = spacing_m / max(abs(way), 0.1);
    vec2 start = sense * here.near_place / spacing_m;
    vec2 first = floor(start + reach_m * abs(way) / spacing_m);
    vec2 runs_m = mix(vec2(-1.0), (first - start) * steps_m, greaterThan(facing, vec2(0.0)));
    ivec2 rows = ivec2(first * sense), onward = ivec2(sense);
    blade_sum sum = blade_sum(vec4(0.0), vec2(0.0), 0.0, 0.0);
    for (int i = 0; i < 3 * int(ROWS) && max(runs_m.x, runs_m.y) > 0.0 && sum.texel.w < 0.93; i++) {
        bool is_x = runs_m.x > runs_m.y;
        float run_m = max(runs_m.x, runs_m.y);
        int row = is_x ? rows.x : rows.y;
        vec2 root = here.near_place + run_m * way;
        vec4 clumps = clumps_at(root, min(pixel_m, 1.0));
        meet_row(sum, land, clumps, (uint(row << int(octave)) & WRAP) + (is_x ? WRAP + 1u : 0u), is_x ? root.y : root.x,
                 vec2(run_m, STRAY_M) / reach_m, level,
                 (is_x ? facing.x : facing.y) * ((row & 1) == 1 ? 1.0 - fract(octave) : 1.0),
                 spared_by_trails(here.point.xz + run_m * way) *
                     (land.bare_m.y < 0.0 ? 1.0 : spared_by_path(land, run_m * way, clumps.x)));
        rows -= is_x ? ivec2(onward.x, 0) : ivec2(0, onward.y);
        runs_m -= is_x ? vec2(steps_m.x, 0.0) : vec2(0.0, steps_m.y);
    }
    sum.run_m *= reach_m;
    return sum;
}

// A clump shades the grass behind it, and its own sunward side is bright. The mean is about 1.
float clump_light(site here, blade_sum sum, float height_m) {
    float share = max(sum.texel.w, 1e-4), pixel_m = pixel_size_m(length(here.point));
    vec2 root = here.near_place + sum.run_m / share * normalize(here.to_eye.xz + 1e-6);
    vec2 sunward = world.light_direction.xz;
    float above = sum.clumps.x / share - clumps_at(root + 0.7 * height_m * sunward, pixel_m).x;
    return 1.0 + clamp(0.4 * above * length(sunward), -0.7, 0.7);
}

// From afar, and from straight above, the ground's own colour stands for the blades.
sward sward_at(site here, surface land) {
    const float SEEN_LIGHT = 1.17 * MEAN_LIGHT, FLOOR_LIGHT = 0.62, CONTRAST = 1.25;
    float rise = max(here.to_eye.y - dot(here.slope, here.to_eye.xz), 0.02);
    float height_m = STRIP_HEIGHT_M * growth.grass_height * land.stature * (0.35 + 0.65 * turf_before_paths(land));
    float standing = fade_out(0.1, 0.3, pixel_size_m(length(here.point)) / max(height_m, 1e-4)) *
                     fade_out(0.75, 0.96, here.to_eye.y) * smoothstep(0.1, 0.7, turf_before_paths(land));
    if (standing == 0.0 || is_bare_path(land, height_m / rise * normalize(here.to_eye.xz + 1e-6))) {
        return sward(0.0, vec3(0.0), vec3(0.0), 0.0, 1.0, 1.0, 0.0);
    }
    blade_sum sum = cross_rows(here, land, rise, height_m);
    float leaves = max(sum.texel.w - sum.texel.z, 1e-4);
    vec3 albedo = blade_albedo(land.grass, sum.clumps.xxyy / leaves, sum.texel.y / leaves);
    vec3 petals = sum.texel.z * petal_albedo(land.bloom.y + 0.6 * sum.kind / (sum.texel.z + 1e-4));
    float floor_light =
        mix(1.0, FLOOR_LIGHT, land.turf * thickness(land, clumps_at(here.near_place, here.footprint_m)));
    return sward(standing * sum.texel.w, standing * (leaves * albedo + petals),
                 standing * (max(mix(leaves, sum.texel.x / SEEN_LIGHT, CONTRAST), 0.0) * albedo + petals),
                 standing * pow(sum.texel.x / SEEN_LIGHT, 2.0) / (leaves + 0.05),
                 mix(clump_light(here, sum, height_m), 1.0, 0.4 * land.sown),
                 mix(1.0, (1.0 - sum.texel.w) * floor_light, standing), sum.run_m / leaves);
}

#endif
