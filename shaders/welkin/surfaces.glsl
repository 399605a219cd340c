// Water and snow on a surface: the source of wlk_view_surfaces(), for a host's own materials too.
// Include this file, or paste it, after welkin.glsl. Its formulas also stand alone.
//
//   wlk_coat coat = wlk_coat_on(position, normal, footprint, open, finish);
//   albedo = wlk_coated_albedo(coat, albedo);
//   ...light it, with coat.snow_normal and no gloss where there is snow...
//   color = wlk_under_film(coat, to_eye, color, wlk_sky_radiance(reflect(-to_eye, coat.normal), coat.roughness));
//   color += lux * wlk_film_highlight(coat, to_eye, toward_lamp, solid_angle); // for each light
//
// Define before it:
//   WLK_MANTLE_BINDING  the binding of wlk_shader_inputs.mantle; any value if the host assigns them by name. Without
//                       it, every position has the snow and the water of the focus.
#ifndef WLK_SURFACES_GLSL
#define WLK_SURFACES_GLSL

const float WLK_PATTERN_PERIOD_M = 4096.0; // after which every pattern repeats
const float WLK_PATTERN_PERIOD_S = 64.0;
const float WLK_WATER_INDEX = 1.333;
const float WLK_WATER_REFLECTANCE = 0.02; // head on
const float WLK_MOST_DARKENING = 0.5;     // of porous things (Lagarde 2013)

// What lies on open, level ground.
struct wlk_weathering {
    float wetness, water_mm, rain_mm_h, time_s;
    float snow_depth_m, snow_cover, snow_albedo;
    vec3 fall; // the way that rain and snow fall, of unit length
};

// Each from 0 to 1. A weathering of 0 keeps water and snow off.
struct wlk_finish {
    float roughness, metalness, porosity, weathering;
};

// A point of a surface, in metres east, up and south.
struct wlk_spot {
    vec3 place; // less any multiple of WLK_PATTERN_PERIOD_M
    vec3 normal;
    float footprint_m; // of a pixel
    float open;        // the share of the fall that reaches it
    float drip;        // from 0 to 1: how much drips on it from an edge above
    float hollow;      // from -1 where water never stands, to 1 where it gathers first
};

struct wlk_coat {
    float wetness;
    float darkening; // multiplies the albedo
    float film;      // the share under a sheet of water,
    float puddle;    // and under standing water, which is a part of that
    float roughness; // of the water
    vec3 normal;     // likewise
    float snow;      // the share that snow hides
    float snow_albedo;
    vec3 snow_normal;
};

// ---- Patterns.

uint wlk_stirred(uint bits) {
    return (bits ^ bits >> 15) * 0x2c1b3c6du;
}

const uint WLK_GOLDEN_BITS = 0x9e3779b1u;

// Four numbers from 0 to 1. They repeat after 256 cells.
vec4 wlk_dice(vec2 cell, uint key) {
    ivec2 wrapped = ivec2(cell) & 255;
    uint bits = wlk_stirred((uint(wrapped.x) + (uint(wrapped.y) << 8) + (key << 16)) * WLK_GOLDEN_BITS);
    return unpackUnorm4x8(bits ^ bits >> 13);
}

// Value noise from -0.5 to 0.5, and its slope.
vec3 wlk_value_noise(vec2 at) {
    vec2 cell = floor(at), t = at - cell, share = t * t * (3.0 - 2.0 * t);
    uvec4 sides = uvec4(ivec2(cell).xxyy + ivec4(0, 1, 0, 1)) & 255u;
    uvec4 bits = sides.xyxy * WLK_GOLDEN_BITS + (sides.zzww + 256u) * (WLK_GOLDEN_BITS << 8);
    bits = uvec4(wlk_stirred(bits.x), wlk_stirred(bits.y), wlk_stirred(bits.z), wlk_stirred(bits.w));
    vec4 c = uintBitsToFloat((bits >> 9) + floatBitsToUint(1.0)); // from 1 to 2
    vec2 rise = vec2(c.y - c.x, c.z - c.x);
    float twist = c.x - c.y - c.z + c.w;
    return vec3(c.x - 1.5 + dot(rise, share) + twist * share.x * share.y,
                6.0 * t * (1.0 - t) * (rise + twist * share.yx));
}

// How much is left of a pattern with so many cells to a metre.
float wlk_resolved(wlk_spot spot, float per_m) {
    return clamp(1.5 - 1.5 * spot.footprint_m * per_m, 0.0, 1.0);
}

// The same noise on a surface, turned off the compass. `per_m` is a power of two, from a quarter up.
vec3 wlk_surface_noise(wlk_spot spot, float per_m) {
    const mat2 TURN = mat2(0.75, -0.5, 0.5, 0.75);
    float resolved = wlk_resolved(spot, per_m);
    if (resolved == 0.0) {
        return vec3(0.0);
    }
    vec3 noise = wlk_value_noise(per_m * (TURN * spot.place.xz + vec2(0.25, 0.5) * spot.place.y));
    return resolved * vec3(noise.x, noise.yz * TURN);
}

// The unevenness in which water and thin snow gather: a height of deviation 0.23, and slopes at two scales.
struct wlk_relief {
    float height;
    vec2 swell, grain;
};

wlk_relief wlk_relief_at(wlk_spot spot) {
    vec3 broad = wlk_surface_noise(spot, 0.5), middle = wlk_surface_noise(spot, 2.0);
    vec3 fine = wlk_surface_noise(spot, 16.0);
    return wlk_relief(broad.x + 0.35 * middle.x + 0.1 * fine.x, broad.yz + 0.6 * middle.yz, fine.yz);
}

vec3 wlk_tilted(vec3 normal, vec2 slope) {
    vec3 push = vec3(slope.x, 0.0, slope.y);
    return normalize(normal - push + dot(push, normal) * normal);
}

// The slope of the rings that drops raise. In each layer of cells a drop may land twice a second.
vec2 wlk_rings(wlk_spot spot, float time_s, float rain_mm_h) {
    const float CELLS_PER_M = 4.0, REACH = 0.38, WAVES = 55.0, STEEPEST = 0.3;
    float chance = 0.3 * sqrt(rain_mm_h);
    vec2 slope = vec2(0.0);
    for (uint layer = 0u; layer < 3u; layer++) {
        vec2 at = CELLS_PER_M * spot.place.xz + float(layer) * vec2(0.37, 0.69), cell = floor(at);
        float drops = 2.0 * time_s + wlk_dice(cell, 2u + layer).w, age = fract(drops);
        vec4 dice = wlk_dice(cell, 8u + layer + 4u * (uint(drops) & 127u));
        vec2 outward = at - cell - mix(vec2(REACH), vec2(1.0 - REACH), dice.xy);
        float radius = length(outward), behind = REACH * age - radius;
        float train = smoothstep(0.0, 0.03, behind) * (1.0 - smoothstep(0.03, 0.2, behind));
        slope += step(dice.z, chance) * train * (1.0 - age) * sin(WAVES * behind) * outward / (radius + 1e-3);
    }
    return STEEPEST * slope;
}

// Trickles down a wall: how much wetter they leave it, and the slope across those that are running.
vec2 wlk_streaks(wlk_spot spot, float time_s) {
    float along_m = abs(spot.normal.x) > abs(spot.normal.z) ? spot.place.z : spot.place.x;
    vec3 broad = wlk_value_noise(vec2(3.0 * along_m, 0.25 * spot.place.y));
    vec3 narrow = wlk_value_noise(vec2(16.0 * along_m + broad.x, 0.5 * spot.place.y));
    float beads = abs(2.0 * fract(2.0 * spot.place.y + time_s + 5.0 * narrow.x) - 1.0);
    return vec2(0.6 * wlk_resolved(spot, 3.0) * broad.x, 0.0) + wlk_resolved(spot, 16.0) * narrow.xy * vec2(0.6, beads);
}

// ---- What lies at a place of a terrain, whose grid reaches `reach_m` east and south of the origin. A texel of the
// mantle's map is a cell's snow depth, its film of water, and that depth times the snow's dullness and its carving.

const float WLK_FRESH_SNOW_ALBEDO = 0.85, WLK_OLD_SNOW_ALBEDO = 0.5;

vec2 wlk_zigzag(vec2 turns) {
    return 2.0 * abs(turns - floor(turns + 0.5));
}

// The place on the grid whose land appears at `place`: beyond its edges it is bent and mirrored.
vec2 wlk_land_source(vec2 place, vec2 reach_m) {
    const vec3 WAVELENGTHS = vec3(0.37, 1.61, 7.3);
    float beyond_m = length(max(abs(place) - reach_m, 0.0));
    for (int i = 0; i < 3 && beyond_m > 0.0; i++) {
        float wavelength_m = WAVELENGTHS[i] * (reach_m.x + reach_m.y);
        float swing_m = 0.09 * wavelength_m * smoothstep(0.0, 0.4 * wavelength_m, beyond_m);
        place.x += swing_m * (smoothstep(0.0, 1.0, wlk_zigzag(place / wavelength_m + 0.13).y) - 0.5);
        place.y += swing_m * (smoothstep(0.0, 1.0, wlk_zigzag(place / (0.83 * wavelength_m) + 0.41).x) - 0.5);
    }
    return beyond_m > 0.0 ? (2.0 * wlk_zigzag(0.25 * place / reach_m + 0.25) - 1.0) * reach_m : place;
}

float wlk_mantle_cell_m(sampler2D map, vec2 reach_m) {
    return 2.0 * reach_m.x / float(textureSize(map, 0).x);
}

// Where cells are larger than the footprint, a quadratic B-spline from four taps, which shows no trace of them.
vec4 wlk_mantle_texel(sampler2D map, vec2 reach_m, vec2 source, float footprint_m) {
    vec2 size = vec2(textureSize(map, 0)), at = (0.5 + 0.5 * source / reach_m) * size;
    float cells = footprint_m / wlk_mantle_cell_m(map, reach_m);
    if (cells >= 1.0) {
        return textureLod(map, at / size, log2(cells));
    }
    vec2 way = fract(at), before = 1.0 - way, middle = floor(at) + 0.5;
    vec4 taps = mix(vec4(middle - before * before, middle + way * way), at.xyxy, cells * cells) / size.xyxy;
    return 0.25 * (textureLod(map, taps.xy, 0.0) + textureLod(map, taps.zy, 0.0) + textureLod(map, taps.xw, 0.0) +
                   textureLod(map, taps.zw, 0.0));
}

const float WLK_FINE_CELL_M = 4.0; // smaller cells hold the drifts of blockers

// Blockers are not mirrored beyond the grid, so their drifts are blurred away there.
float wlk_mantle_footprint_m(sampler2D map, vec2 reach_m, vec2 place, float footprint_m) {
    bool is_fine = wlk_mantle_cell_m(map, reach_m) < WLK_FINE_CELL_M;
    return footprint_m + (is_fine ? 2.0 * length(max(abs(place) - reach_m, 0.0)) : 0.0);
}

// The share of the sun that drifts leave to a point so high above the snow. `tangent` is the sun's, over the ground.
float wlk_sun_over_drifts(sampler2D map, vec2 reach_m, vec2 place, float above_m, vec2 sunward, float tangent) {
    const float SOFTNESS = 0.03, STEEPEST = 1.0;
    float cell_m = wlk_mantle_cell_m(map, reach_m), horizon = -1.0, run_m = 1.5 * cell_m;
    if (cell_m >= WLK_FINE_CELL_M || tangent > STEEPEST || any(greaterThan(abs(place), reach_m))) {
        return 1.0;
    }
    vec2 uv = 0.5 + 0.5 * place / reach_m, per_m = 0.5 * sunward / reach_m;
    float own_m = above_m + textureLod(map, uv, 0.0).x;
    for (int i = 0; i < 10; i++, run_m *= 1.45) {
        horizon = max(horizon, (textureLod(map, uv + run_m * per_m, 0.0).x - own_m) / run_m);
    }
    return smoothstep(-SOFTNESS, SOFTNESS, tangent - horizon);
}

wlk_weathering wlk_under_snow(wlk_weathering weather, float depth_m) {
    const float HIDING_M = 0.05;
    float bare = 1.0 - clamp(depth_m / HIDING_M, 0.0, 1.0);
    weather.snow_depth_m = depth_m;
    weather.snow_cover = 1.0 - bare * bare;
    return weather;
}

wlk_weathering wlk_with_texel(wlk_weathering weather, vec4 texel) {
    const float SOAKED_MM = 0.3;
    float dry = 1.0 - clamp(texel.y / SOAKED_MM, 0.0, 1.0);
    weather.wetness = 1.0 - dry * dry;
    weather.water_mm = texel.y;
    weather.snow_albedo = mix(WLK_FRESH_SNOW_ALBEDO, WLK_OLD_SNOW_ALBEDO, min(texel.z / max(texel.x, 1e-4), 1.0));
    return wlk_under_snow(weather, texel.x);
}

// What a cell is too coarse to tell: a shift in cells that frays its edges, and a field of deviation about 1.
vec3 wlk_fraying(vec2 cells, float footprint_cells) {
    const mat2 TURN = mat2(1.92, -1.44, 1.44, 1.92);
    vec3 sum = vec3(0.0);
    vec2 at = TURN * (0.17 * cells), weights = vec2(0.55, 1.9);
    float footprint = 0.41 * footprint_cells;
    for (int octave = 0; octave < 5 && footprint < 0.7; octave++) {
        vec3 noise = min(2.0 - footprint / 0.35, 1.0) * wlk_value_noise(at);
        sum += weights.xxy * noise.yzx;
        at = TURN * (at + 0.3 * noise.zy);
        footprint *= 2.4;
        weights *= vec2(0.55, 0.85);
    }
    return sum;
}

// From 0 for fresh snow to 1 for snow that has long been melting.
float wlk_snow_thawed(float albedo) {
    return 1.0 - smoothstep(0.6, 0.8, albedo);
}

// Old snow loses most of its albedo in the infrared, and stays whiter to the eye.
float wlk_snow_whiteness(float albedo) {
    return max(albedo, mix(albedo, 0.74, 0.85));
}

// By how much the snow's depth varies within a cell. A thaw brings out every old drift.
float wlk_snow_spread_m(float albedo, float cell_m) {
    return mix(0.02, 0.25, wlk_snow_thawed(albedo)) * min(0.2 * sqrt(cell_m), 1.0);
}

// The snow at one point of a cell, which is `sunken` deviations more apt to hold it than the rest.
wlk_weathering wlk_in_patches(wlk_weathering weather, float cell_m, float sunken) {
    float spread_m = wlk_snow_spread_m(weather.snow_albedo, cell_m), mean_m = weather.snow_depth_m;
    float scarce = 0.7 * log(min(mean_m / spread_m + 1e-9, 1.0));
    return wlk_under_snow(weather, max(mean_m + spread_m * (clamp(sunken, -3.0, 3.0) + scarce), 0.0));
}

// A mean over all the cells that fraying can bring to a place.
vec4 wlk_mantle_about(sampler2D map, vec2 reach_m, vec2 place, float footprint_m) {
    float cells = wlk_mantle_footprint_m(map, reach_m, place, footprint_m) / wlk_mantle_cell_m(map, reach_m);
    return textureLod(map, 0.5 + 0.5 * wlk_land_source(place, reach_m) / reach_m, log2(8.0 + 4.0 * cells));
}

// The texel that a picture shows at a place, and in `sunken` the field of wlk_fraying().
vec4 wlk_frayed_texel(sampler2D map, vec2 reach_m, vec2 place, float footprint_m, out float sunken) {
    const float DRYING_SPREAD_MM = 0.18; // ground dries in patches
    float cell_m = wlk_mantle_cell_m(map, reach_m);
    sunken = 0.0;
    if (wlk_mantle_about(map, reach_m, place, footprint_m).xy == vec2(0.0)) {
        return vec4(0.0);
    }
    footprint_m = wlk_mantle_footprint_m(map, reach_m, place, footprint_m);
    vec3 fraying = wlk_fraying(place / cell_m, footprint_m / cell_m);
    sunken = fraying.z;
    vec4 texel = wlk_mantle_texel(map, reach_m, wlk_land_source(place + cell_m * fraying.xy, reach_m), footprint_m);
    texel.y = max(texel.y + min(texel.y, DRYING_SPREAD_MM) * clamp(0.7 * sunken, -1.0, 1.0), 0.0);
    return texel;
}

wlk_weathering wlk_weathering_on(wlk_weathering weather, sampler2D map, vec2 reach_m, vec2 place, float footprint_m) {
    float sunken;
    weather = wlk_with_texel(weather, wlk_frayed_texel(map, reach_m, place, footprint_m, sunken));
    return wlk_in_patches(weather, wlk_mantle_cell_m(map, reach_m), sunken);
}

// ---- What lies on a spot.

// Snow holds on slopes of up to 25 degrees as a dusting, and 60 when deep. Where it is thin, hollows fill first.
float wlk_snow_share(wlk_weathering weather, wlk_spot spot, wlk_relief relief) {
    const float DUSTING_COSINE = 0.906, DEEP_COSINE = 0.5, DEEP_M = 0.25;
    float steepest = mix(DUSTING_COSINE, DEEP_COSINE, sqrt(min(weather.snow_depth_m / DEEP_M, 1.0)));
    float share = weather.snow_cover * spot.open * smoothstep(steepest - 0.09, steepest + 0.09, spot.normal.y);
    float patches = relief.height + 0.15 * (relief.grain.x + relief.grain.y);
    return clamp(share - 10.0 * share * (1.0 - share) * patches, 0.0, 1.0);
}

// Snow smooths what is nearly level, and the wind gives it a relief of its own.
vec3 wlk_snow_normal(wlk_weathering weather, wlk_spot spot, wlk_relief relief) {
    vec3 smoothed = mix(spot.normal, vec3(0.0, 1.0, 0.0), smoothstep(0.97, 0.99, spot.normal.y));
    return wlk_tilted(smoothed, min(0.03 + 0.2 * weather.snow_depth_m, 0.06) * relief.swell + 0.015 * relief.grain);
}

void wlk_add_water(inout wlk_coat coat, wlk_weathering weather, wlk_spot spot, wlk_finish finish, wlk_relief relief) {
    const float DRENCHED_MM = 1.6, FULL_MM = 2.0;
    float steep = 1.0 - smoothstep(0.6, 0.9, abs(spot.normal.y));
    vec2 streaks = steep > 0.0 ? steep * wlk_streaks(spot, weather.time_s) : vec2(0.0);
    float facing = dot(spot.normal, weather.fall) / min(weather.fall.y, -0.3);
    float caught = smoothstep(-0.2, 0.8, facing + 0.7 * streaks.x) * max(spot.open, spot.drip);
    float wet = weather.wetness * caught;
    wet = clamp(wet - 5.0 * wet * (1.0 - wet) * (1.0 - steep) * relief.height, 0.0, 1.0); // hollows dry last
    coat.wetness = wet * finish.weathering;

    float water_mm = weather.water_mm * caught;
    float depth =
        mix(-0.75, -0.16, sqrt(min(water_mm / FULL_MM, 1.0))) + 0.5 * (spot.hollow + spot.drip) - relief.height;
    float level = smoothstep(0.985, 0.997, spot.normal.y), shore = 0.025 + 0.4 * (1.0 - wlk_resolved(spot, 1.0));
    float puddle = level * smoothstep(-shore, shore, depth) * min(water_mm * 20.0, 1.0);
    float drenched = max(smoothstep(0.15, DRENCHED_MM, water_mm * (1.0 - 0.5 * steep)) * (0.8 - relief.height * 0.4),
                         level * smoothstep(-0.2, 0.0, depth));
    float porous = finish.porosity * (1.0 - finish.metalness);
    coat.darkening = 1.0 - WLK_MOST_DARKENING * porous * coat.wetness;
    coat.film = coat.wetness * max(mix(1.0, clamp(drenched, 0.1, 1.0), porous), puddle) * (1.0 - coat.snow);
    coat.puddle = coat.film * puddle;

    // Rings too small to see still roughen the water.
    float rain_mm_h = weather.rain_mm_h * (spot.open + 8.0 * spot.drip), distinct = wlk_resolved(spot, 24.0);
    vec2 rings =
        puddle * distinct * rain_mm_h > 0.0 ? distinct * wlk_rings(spot, weather.time_s, rain_mm_h) : vec2(0.0);
    float still = 0.03 + 0.04 * (1.0 - distinct) * min(sqrt(rain_mm_h), 3.0);
    float thin = 0.07 + finish.roughness * mix(0.45, 0.16, min(drenched, 1.0));
    vec2 trickle = 0.12 * min(weather.rain_mm_h, 1.0) * streaks.y * spot.normal.zx;
    vec3 clinging = wlk_tilted(spot.normal, 0.05 * finish.roughness * (relief.grain + 0.2 * relief.swell) + trickle);
    coat.roughness = mix(thin, still, puddle);
    coat.normal = normalize(mix(clinging, vec3(-rings.x, 1.0, -rings.y), puddle));
}

wlk_coat wlk_coat_at(wlk_weathering weather, wlk_spot spot, wlk_finish finish) {
    wlk_coat coat = wlk_coat(0.0, 1.0, 0.0, 0.0, 1.0, spot.normal, 0.0, weather.snow_albedo, spot.normal);
    if (finish.weathering * (spot.open + spot.drip) * (weather.wetness + weather.snow_cover) > 0.0) {
        wlk_relief relief = wlk_relief_at(spot);
        if (weather.snow_cover > 0.0) {
            coat.snow = finish.weathering * wlk_snow_share(weather, spot, relief);
            coat.snow_normal = wlk_snow_normal(weather, spot, relief);
            coat.snow_albedo = wlk_snow_whiteness(weather.snow_albedo) * (1.0 + 0.03 * relief.height);
        }
        if (weather.wetness > 0.0) {
            wlk_add_water(coat, weather, spot, finish, relief);
        }
    }
    return coat;
}

// ---- How it is lit. Directions may be in any axes, so long as the coat's are in the same.

vec3 wlk_coated_albedo(wlk_coat coat, vec3 albedo) {
    return mix(coat.darkening * albedo, vec3(coat.snow_albedo), coat.snow);
}

// Fresnel's reflectance of water, for unpolarised light.
float wlk_water_fresnel(float cosine) {
    float g = sqrt(WLK_WATER_INDEX * WLK_WATER_INDEX - 1.0 + cosine * cosine);
    float across = (g - cosine) / (g + cosine), ratio = (cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0);
    return 0.5 * across * across * (1.0 + ratio * ratio);
}

// The share of a pixel's light that the film mirrors. A rough one turns its facets to an eye that looks along it.
float wlk_film_reflectance(wlk_coat coat, vec3 to_eye) {
    float cosine = clamp(dot(coat.normal, to_eye), 0.0, 1.0);
    return coat.film * wlk_water_fresnel(mix(cosine, 1.0, 0.9 * coat.roughness * coat.roughness));
}

// The film takes from what lies beneath as much as it mirrors.
vec3 wlk_under_film(wlk_coat coat, vec3 to_eye, vec3 beneath, vec3 mirrored) {
    return mix(beneath, mirrored, wlk_film_reflectance(coat, to_eye));
}

// GGX, with Smith's masking in Hammon's form and Schlick's Fresnel. The lobe is shared out over `spread` steradians.
float wlk_film_lobe(wlk_coat coat, vec3 to_eye, vec3 toward, float alpha_squared, float spread) {
    vec3 halfway = normalize(to_eye + toward + 1e-6 * coat.normal), off = cross(coat.normal, halfway);
    float n_l = max(dot(coat.normal, toward), 0.0), n_v = max(dot(coat.normal, to_eye), 1e-3);
    float shape = alpha_squared / (dot(off, off) * (1.0 - alpha_squared) + alpha_squared);
    float unmasked = 2.0 * n_l * n_v / mix(2.0 * n_l * n_v, n_l + n_v, 0.5 * coat.roughness * coat.roughness + 1e-5);
    float grazing = 1.0 - clamp(dot(to_eye, halfway), 0.0, 1.0), squared = grazing * grazing;
    return coat.film * mix(WLK_WATER_REFLECTANCE, 1.0, squared * squared * grazing) * unmasked * shape * shape / spread;
}

const float WLK_SPHERE_SR = 12.566371;

// The luminance that the film mirrors of a round light, for each lux normal to its beam.
float wlk_film_highlight(wlk_coat coat, vec3 to_eye, vec3 toward, float solid_angle) {
    float alpha = coat.roughness * coat.roughness, widened = min(alpha * alpha + solid_angle / WLK_SPHERE_SR, 1.0);
    return wlk_film_lobe(coat, to_eye, toward, widened, WLK_SPHERE_SR * widened * max(dot(coat.normal, to_eye), 1e-3));
}

// Likewise of a panel, toward whose point nearest to the mirrored ray the direction runs (Karis 2013).
float wlk_film_panel_highlight(wlk_coat coat, vec3 to_eye, vec3 toward, float solid_angle) {
    float alpha = coat.roughness * coat.roughness;
    float width = sqrt(solid_angle) + alpha * sqrt(WLK_SPHERE_SR * max(dot(coat.normal, to_eye), 1e-3));
    return wlk_film_lobe(coat, to_eye, toward, alpha * alpha, width * width);
}

const float WLK_FARTHEST_GLINT_M = 0.06; // a footprint

// Crystals that flash the sun at the eye: a gain on the snow's sunlight. They keep to about a pixel's size.
float wlk_snow_glint(wlk_spot spot, vec3 to_eye, vec3 sun) {
    const float FINEST_M = 0.004, TURN = 0.09, GAIN = 3.0;
    float cell_m = exp2(ceil(log2(max(spot.footprint_m, FINEST_M))));
    vec2 cell = floor(spot.place.xz / cell_m);
    vec2 facet = 2.0 * wlk_dice(cell, 1024u + (uint(int(cell.x) >> 8) & 15u)).xy - 1.0;
    float aimed = max(1.0 - distance(facet, normalize(to_eye + sun + 1e-6).xz) / TURN, 0.0);
    return GAIN * aimed * max(1.0 - spot.footprint_m / WLK_FARTHEST_GLINT_M, 0.0);
}

// `water` and `snow` hold the members in their order.
wlk_weathering wlk_weathering_of(vec4 water, vec4 snow, vec3 fall) {
    return wlk_weathering(water.x, water.y, water.z, water.w, snow.x, snow.y, snow.z, fall);
}

// ---- With the inputs of welkin.glsl, in the host's axes and unit.
#if defined(WLK_WELKIN_GLSL) && !defined(WLK_FORMULAS_ONLY)

vec3 wlk_turned_back(vec3 v) {
    return mat3(wlk_inputs.axes[0].xyz, wlk_inputs.axes[1].xyz, wlk_inputs.axes[2].xyz) * v;
}

#if defined(WLK_MANTLE_BINDING) && defined(WLK_FIRST_BINDING)
WLK_BOUND(WLK_MANTLE_BINDING - WLK_FIRST_BINDING) uniform sampler2D wlk_mantle_map;
#elif defined(WLK_MANTLE_BINDING)
uniform sampler2D wlk_mantle_map;
#endif

// What lies in the open at a position, whatever its height: what wlk_surface_at() gives where nothing shelters it.
wlk_weathering wlk_weathering_at(vec3 position) {
    wlk_weathering weather = wlk_weathering_of(wlk_inputs.water, wlk_inputs.snow, wlk_inputs.fall.xyz);
#ifdef WLK_MANTLE_BINDING
    vec2 place = wlk_inputs.mantle.xy + wlk_from_eye_m(position).xz, reach_m = wlk_inputs.mantle.zw;
    if (reach_m.x > 0.0) {
        vec2 uv = 0.5 + 0.5 * wlk_land_source(place, reach_m) / reach_m;
        weather = wlk_with_texel(weather, textureLod(wlk_mantle_map, uv, 0.0));
    }
#endif
    return weather;
}

// The share of the sun that drifts leave to the snow's surface at a position. Welkin's ground has this shadow already.
float wlk_drift_shadow(vec3 position) {
#ifdef WLK_MANTLE_BINDING
    vec3 sun = wlk_turned(wlk_inputs.sun_direction);
    if (wlk_inputs.mantle.z > 0.0) {
        return wlk_sun_over_drifts(wlk_mantle_map, wlk_inputs.mantle.zw,
                                   wlk_inputs.mantle.xy + wlk_from_eye_m(position).xz, 0.0, normalize(sun.xz + 1e-6),
                                   sun.y / max(length(sun.xz), 1e-3));
    }
#endif
    return 1.0;
}

// `footprint` is a pixel's size on the surface. `open` is the share of the fall that reaches it: 1, or
// wlk_open_to_fall() of shelter.glsl.
wlk_coat wlk_coat_on(vec3 position, vec3 normal, float footprint, float open, wlk_finish finish) {
    wlk_spot spot = wlk_spot(wlk_inputs.pattern_place.xyz + wlk_from_eye_m(position), wlk_turned(normal),
                             footprint * wlk_inputs.metres_per_unit, open, 0.0, 0.0);
    wlk_weathering weather = wlk_weathering_of(wlk_inputs.water, wlk_inputs.snow, wlk_inputs.fall.xyz);
#ifdef WLK_MANTLE_BINDING
    if (wlk_inputs.mantle.z > 0.0) {
        weather = wlk_weathering_on(weather, wlk_mantle_map, wlk_inputs.mantle.zw,
                                    wlk_inputs.mantle.xy + wlk_from_eye_m(position).xz, spot.footprint_m);
    }
#endif
    wlk_coat coat = wlk_coat_at(weather, spot, finish);
    coat.normal = wlk_turned_back(coat.normal);
    coat.snow_normal = wlk_turned_back(coat.snow_normal);
    return coat;
}

#endif
#endif
