// Standing grass. Rows of it run north to south and east to west, and a pixel follows its ray back from the ground
// through those that face it. The lower the ray, the fewer rows are kept, so it always crosses about as many.
#ifndef WLK_RENDER_GROWTH_BLADES_GLSL
#define WLK_RENDER_GROWTH_BLADES_GLSL

#include "render/growth/turf.glsl"
#include "render/paths/verge.glsl"

const float STRIP_M = 1.6; // long; NEAR_PERIOD_M is a multiple
const float STRIP_HEIGHT_M = STRIP_M * float(STRIP_TEXELS) / float(GROWTH_WIDTH);
const float STRAY_M = 0.09, STRAY_PER_M = 6.0 * PI; // of roots from their row
const float TALLEST_CLUMP = 1.15;

// What stands before the ground.
struct sward {
    float share; // of the pixel
    vec3 albedo;  // times the share, as is the next
    vec3 lit;     // the albedo, by the light that the blades around leave
    float glint; // the share of the pixel that shines
float sunlit; // and a factor for the beam
    float ground; // what is seen and lit of it
};

// Sums over the blades that a ray meets, each by its share of the pixel.
struct blade_sum {
    vec4 texel; // as in a strip, with the petals left out
    vec4 clumps;
    vec3 petals;
    float run_m; // back along the ray
};

vec3 petal_albedo(float dice) {
    const vec3 DAISY = vec3(0.6, 0.6, 0.52), BUTTERCUP = vec3(0.6, 0.44, 0.02), CLOVER = vec3(0.3, 0.12, 0.27);
    return dice < 0.45 ? BUTTERCUP : (dice < 0.8 ? DAISY : CLOVER);
}

float dryness(surface land) {
    return fade_out(0.25, 0.65, land.lushness) * (1.0 - land.farmed);
}

// How thickly blades stand. Dry land has them only in bunches.
float thickness(surface land, vec4 clumps) {
    return smoothstep(0.15, 0.85, 1.0 - bare_share(land.worn + 0.1, clumps)) *
           smoothstep(-2.9, -2.1, clumps.x - 1.9 * dryness(land));
}

// `along_m` is where the ray crosses the row. `lift` is how high, and how much lower for a root that strays the most,
// as shares of a strip of usual height.
void meet_row(inout blade_sum sum, surface land, vec4 clumps, uint row, float along_m, vec2 lift, float level,
              float weight, float spared) {
    vec4 dice = unpackUnorm4x8(hash_bits(row));
    float dry = dryness(land);
    float rank = clumps.x + 1.6 * dice.x - 0.8;
    float height = clamp(0.88 + mix(0.17, 0.04, land.sown) * clumps.x, 0.4, TALLEST_CLUMP);
    float thick = spared * thickness(land, clumps);
    float stray = 0.5 + 0.3 * sin(STRAY_PER_M * along_m + 40.0 * dice.x) + 0.4 * (dice.y - 0.5);
    float up = (lift.x - stray * lift.y) / (height * (0.7 + 0.3 * thick));
    if (abs(up - 0.5) < 0.5) {
        int strip =
            rank > 0.75 - dry + 2.0 * land.farmed ? STRIP_TUSSOCKS : (rank > -0.5 ? STRIP_MEADOW : STRIP_GRAZED);
        strip = land.sown > 0.5 ? STRIP_CORN : strip;
        float u = (dice.y > 0.5 ? along_m : -along_m) / STRIP_M + dice.z;
        vec4 texel = atlas_texel(vec2(GROWTH_WIDTH, STRIP_TEXELS) * vec2(u, float(strip) + up), level);
        float bloom = saturate(3.0 * (land.bloom.x * (1.0 + 0.6 * clumps.w) - dice.w));
        weight *= (1.0 - sum.texel.w) * smoothstep(0.0, 0.4, thick - 0.5 * dice.w) * min(20.0 * min(up, 1.0 - up), 1.0);
        sum.petals += weight * bloom * texel.z * petal_albedo(land.bloom.y + 0.6 * fract(7.0 * dice.z));
        sum.clumps += weight * (texel.w - texel.z) * clumps;
        sum.texel += weight * vec4(texel.xy, bloom * texel.z, texel.w - (1.0 - bloom) * texel.z);
    }
}

blade_sum cross_rows(site here, surface land, float rise, float height_m) {
    const float ROWS = 10.0, CLOSEST_M = 1.0 / 64.0;
    vec2 way = normalize(here.to_eye.xz + 1e-6);
    vec2 facing = smoothstep(0.45, 0.7, abs(way)) * 0.999;
    float reach_m = TALLEST_CLUMP * height_m / rise;
    float octave = log2(max(reach_m * dot(abs(way), facing) / (ROWS * CLOSEST_M), 1.0));
    float spacing_m = CLOSEST_M * exp2(floor(octave));
    float pixel_m = pixel_size_m(max(length(here.point) - 0.3 * reach_m, 0.0));
    float level = min(log2(pixel_m * float(STRIP_TEXELS) / STRIP_HEIGHT_M) - 0.4, 5.0);
    // For each of the two sets: the row nearest the eye, and how far back along the ray it is.
    vec2 sense = vec2(way.x > 0.0 ? 1.0 : -1.0, way.y > 0.0 ? 1.0 : -1.0);
    vec2 per_way = 1.0 / max(abs(way), 0.1);
    vec2 start = sense * here.near_place / spacing_m;
    vec2 rows = floor(start + reach_m * abs(way) / spacing_m);
    vec2 runs_m = mix(vec2(-1.0), (rows - start) * spacing_m * per_way, greaterThan(facing, vec2(0.0)));
    blade_sum sum = blade_sum(vec4(0.0), vec4(0.0), vec3(0.0), 0.0);
    for (int i = 0; i < 3 * int(ROWS) && max(runs_m.x, runs_m.y) > 0.0 && sum.texel.w < 0.97; i++) {
        vec2 set = runs_m.x > runs_m.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        float run_m = dot(set, runs_m), row = dot(set, rows * sense);
        vec2 root = here.near_place + run_m * way;
        uint name = uint(int(row * spacing_m / CLOSEST_M) & (int(NEAR_PERIOD_M / CLOSEST_M) - 1)) + (uint(set.x) << 24);
        float weight = dot(set, facing) * (1.0 - 2.0 * fract(0.5 * row) * fract(octave));
        float before = sum.texel.w;
        vec4 clumps = clumps_at(root, pixel_m);
meet_row(sum, land, clumps, name, dot(set.yx, root), vec2(run_m, STRAY_M) * (rise / height_m),
                 level, weight, spared_by_path(land, run_m * way, clumps.x));
        sum.run_m += (sum.texel.w - before) * run_m;
        rows -= set;
        runs_m -= set * spacing_m * per_way;
    }
    return sum;
}

// A clump shades the grass behind it, and its own sunward side is bright. The mean is about 1.
float clump_light(site here, blade_sum sum, float height_m) {
    float share = max(sum.texel.w, 1e-4), pixel_m = pixel_size_m(length(here.point));
    vec2 root = here.near_place + sum.run_m / share * normalize(here.to_eye.xz + 1e-6);
    vec2 sunward = world.light_direction.xz;
    float above = clumps_at(root, pixel_m).x - clumps_at(root + 0.7 * height_m * sunward, pixel_m).x;
    return 1.0 + clamp(0.4 * above * length(sunward), -0.7, 0.7);
}

// From afar, and from straight above, the ground's own colour stands for the blades.
sward sward_at(site here, surface land) {
    const float SEEN_LIGHT = 1.24 * MEAN_LIGHT, FLOOR_LIGHT = 0.62, CONTRAST = 1.25;
    float rise = max(here.to_eye.y - dot(here.slope, here.to_eye.xz), 0.02);
    float height_m = STRIP_HEIGHT_M * growth.grass_height * land.stature * (0.35 + 0.65 * turf_before_paths(land));
    float standing = fade_out(0.2, 0.7, pixel_size_m(length(here.point)) / max(height_m, 1e-4)) *
                     fade_out(0.75, 0.96, here.to_eye.y) * smoothstep(0.1, 0.7, turf_before_paths(land));
    if (standing == 0.0 || is_bare_path(land, TALLEST_CLUMP * height_m / rise * normalize(here.to_eye.xz + 1e-6))) {
        return sward(0.0, vec3(0.0), vec3(0.0), 0.0, 1.0, 1.0);
    }
    blade_sum sum = cross_rows(here, land, rise, height_m);
    float leaves = max(sum.texel.w - sum.texel.z, 1e-4);
    vec3 albedo = blade_albedo(land.grass, sum.clumps / leaves, sum.texel.y / leaves);
    float floor_light = mix(1.0, FLOOR_LIGHT, land.turf * thickness(land, clumps_at(here.near_place, here.footprint_m)));
    return sward(standing * sum.texel.w, standing * (leaves * albedo + sum.petals),
                 standing * (max(mix(leaves, sum.texel.x / SEEN_LIGHT, CONTRAST), 0.0) * albedo + sum.petals),
                 standing * pow(sum.texel.x / SEEN_LIGHT, 2.0) / (leaves + 0.05), mix(clump_light(here, sum, height_m), 1.0, 0.7 * land.sown),
                 mix(1.0, (1.0 - sum.texel.w) * floor_light, standing));
}

#endif
