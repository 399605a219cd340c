// Fields on level lowland: a patchwork where it rains, and the circles of pivot irrigation where it does not.
#ifndef WLK_RENDER_GROWTH_FARMLAND_GLSL
#define WLK_RENDER_GROWTH_FARMLAND_GLSL

#include "render/growth/turf.glsl"

const float FARM_M = 512.0; // a power of two

const vec3 HEADLAND = vec3(0.2, 0.175, 0.125);

const vec3 LANE = vec3(0.215, 0.19, 0.145);

const vec2 HEDGES_FLAT_M = vec2(1.5, 3.0); // between these footprints a hedge becomes a line

const tiling SWATHE_TILE = tiling(vec2(1, 0), 180.0);

struct parcel {
    vec2 middle, half_m; // within its farm
    uint bits;
};

// A site's place in the pattern of fields.
struct plot {
    vec2 offset_m;  // from the field's middle
    vec4 bounds;    // its middle, as surveyed_place() has it, and half its size
    float inside_m; // from its edge
    float across_m; // its swathes
    float lane_m;   // from the nearest lane
    bool pivot;
    vec4 dice;
};

// Cuts a farm across its longer side, again and again, and keeps the piece that holds a place.
parcel parcel_at(vec2 within_m, uint bits, int cuts) {
    vec2 low = vec2(0.0);
    vec2 high = vec2(FARM_M);
    for (int cut = 0; cut < cuts; cut++) {
        vec4 dice = unpackUnorm4x8(bits);
        vec2 size = (high - low) * (0.6 + dice.xy);
        vec2 axis = size.x > size.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        vec2 line = mix(low, high, 0.3 + 0.4 * dice.z);
        bool past = dot(within_m - line, axis) > 0.0;
        if (dice.w > 0.12 * float(cut)) {
            low = past ? mix(low, line, axis) : low;
            high = past ? high : mix(high, line, axis);
            bits += uint(past);
        }
        bits = hash_bits(bits);
    }
    return parcel(0.5 * (low + high), 0.5 * (high - low), bits);
}

// The share of a pixel that a line covers.
float line_cover(float from_middle_m, float width_m, float footprint_m) {
    return saturate((0.5 * (width_m + footprint_m) - abs(from_middle_m)) / footprint_m) *
           min(width_m / footprint_m, 1.0);
}

// Woods close where this passes one half. Level land has no slopes or streams to place them, so `copses`, noise, does.
float woodiness(vec4 cover, float copses) {
    float mapped = max(max(cover.x, cover.y), 0.0);
    mapped = mapped * min(growth.forest, 1.0) + 0.6 * saturate(4.0 * mapped) * max(growth.forest - 1.0, 0.0);
    float copse = saturate(1.5 * (copses - 1.8 + 5.0 * min(mapped, 0.22))) * saturate(12.0 * mapped - 1.2);
    return max(mapped, copse);
}

bool is_irrigated() {
    return ground.aridity > 0.6;
}

// Dry land was surveyed along the compass. Elsewhere boundaries wander.
vec2 surveyed_place(vec2 far_place) {
    const vec4 EAST = vec4(5, 17, -23, 61), SOUTH = vec4(19, -7, 67, 29); // waves in FAR_PERIOD_M
    vec4 waves = sin(2.0 * PI * fract((far_place.x * EAST + far_place.y * SOUTH) / FAR_PERIOD_M));
    return is_irrigated() ? far_place : far_place + 240.0 * waves.xy + 20.0 * waves.zw + 16.0 * waves.wz * waves.yx;
}

// The place that surveyed_place() takes to a field's middle, nearly. It is the same for all of the field's pixels.
vec2 middle_of(plot field) {
    vec2 guess = 2.0 * field.bounds.xy - surveyed_place(field.bounds.xy);
    return guess + field.bounds.xy - surveyed_place(guess);
}

// How far a place is inside the pixel's own field.
float inside_field_m(surface land, vec2 far_place) {
    vec2 margin_m = land.field.zw - abs(surveyed_place(far_place) - land.field.xy);
    return min(margin_m.x, margin_m.y);
}

// Each row of farms is shifted, so that few boundaries run straight on.
plot plot_at(site here) {
    const int WRAP = int(FAR_PERIOD_M / FARM_M) - 1;
    vec2 surveyed = surveyed_place(here.far_place), bent = surveyed;
    int row = int(floor(bent.y / FARM_M));
    bent.x += FARM_M * unit_of_bits(hash_bits(growth.fields_key + uint(row & WRAP)));
    vec2 within_m = bent - FARM_M * floor(bent / FARM_M);
    uint farm = hash_cell(growth.fields_key + 5u, int(floor(bent.x / FARM_M)) & WRAP, row & WRAP);
    plot field;
    field.pivot = is_irrigated() && (farm & 3u) != 0u;
    uint estate = stirred(uint((int(floor(bent.x / FARM_M)) & WRAP) / 4 + ((row & WRAP) / 4 << 8)) + 1u);
    int cuts = 1 + int(estate >> 31) + int(estate >> 30 & 1u) + int(farm >> 31); // some districts have larger fields
    parcel piece = parcel_at(within_m, farm, field.pivot ? 0 : cuts);
    field.dice = unpackUnorm4x8(piece.bits);
    field.offset_m = within_m - piece.middle;
    field.bounds = vec4(surveyed - field.offset_m, piece.half_m);
    field.lane_m = is_irrigated() ? min(within_m.x, within_m.y) - 4.0 : FARM_M;
    if (field.pivot) {
        field.across_m = length(field.offset_m);
        field.inside_m = piece.half_m.x - field.across_m - 8.0;
    } else {
        vec2 margin_m = piece.half_m - abs(field.offset_m);
        field.across_m = piece.half_m.x > piece.half_m.y ? field.offset_m.y : field.offset_m.x;
        field.inside_m = min(margin_m.x, margin_m.y);
    }
    return field;
}

// Its albedo and its height. `turf` is what would grow there by itself.
vec4 crop_of(site here, mottling noise, plot field, float district, vec3 turf, out float wheels) {
    const float HEADLAND_M = 16.0;                  // where the tractor turns, and then drives round the field
    const vec3 DRY_SOIL = vec3(0.13, 0.095, 0.085); // as the logarithm of a tint
    float rotation = saturate((is_irrigated() ? 0.8 * field.dice.z : 0.85) * field.dice.z + 0.2 * district + 0.05);
    if (field.pivot && field.dice.w > 0.4 && dot(field.offset_m, field.dice.xy - 0.5) > 0.0) {
        rotation = fract(rotation + 0.45); // half of the circle has been cut
    }
    vec4 kind = growth.crops[min(int(rotation * float(CROP_COUNT)), CROP_COUNT - 1)];
    vec3 crop = kind.rgb * (0.8 + 0.35 * field.dice.w) * vec3(0.9 + 0.22 * field.dice.x, 1.0, 1.0);
    float grazed = float(rotation * float(CROP_COUNT) < 2.0 && !is_irrigated());
    bool is_headland = !field.pivot && field.inside_m < HEADLAND_M;
    field.across_m = is_headland ? field.inside_m + 4.0 : field.across_m;
    vec2 on_swathes = vec2(field.across_m, 500.0 * field.dice.x + 0.03 * (field.offset_m.x + field.offset_m.y));
    float swathes = (1.0 - 0.8 * grazed) * tile_texel(ground_mottle, SWATHE_TILE, on_swathes, 0.4 * here.footprint_m).x;
    float pitch_m = field.pivot ? 42.0 : 18.0;
    wheels = line_cover(pitch_m * (fract(field.across_m / pitch_m) - 0.5), 0.7, here.footprint_m) *
             fade_out(0.1 * pitch_m, 0.5 * pitch_m, here.footprint_m) * smoothstep(0.02, 0.15, here.footprint_m) *
             (1.0 - grazed);
    // The soil shows through where a crop is thin, and it is thinnest at the edge.
    float thin = noise.field.y + 0.5 * noise.country.x + 0.45 * noise.yard.y + 0.4 * swathes +
                 1.5 * exp(-0.12 * max(field.inside_m, 0.0));
    crop = mix(crop, HEADLAND, 0.25 * smoothstep(0.3, 2.0, thin) + 0.3 * wheels * smoothstep(0.5, 0.7, kind.w));
    crop = mix(crop, growth.lush_grass, 0.4 * smoothstep(0.25, 0.55, here.stream) + 0.25 * fade_out(-1.4, 0.0, thin));
    // The soil's damp and dry patches run on under the hedges, and show through any crop.
    crop *= exp(DRY_SOIL * (0.8 * noise.field.x + 0.6 * noise.country.z) + (0.05 + 0.08 * field.dice.x) * swathes +
                0.04 * noise.yard.z - 0.06 * float(is_headland));
    return vec4(mix(crop, turf, mix(0.12, 0.55, grazed)), kind.w);
}

void add_furrows(inout surface land, site here, plot field, float share) {
    const float PITCH_M = 0.8;
    float phase = 2.0 * PI * field.across_m / PITCH_M;
    vec2 across =
        field.pivot ? normalize(field.offset_m) : (field.bounds.z > field.bounds.w ? vec2(0.0, 1.0) : vec2(1.0, 0.0));
    share *= fade_out(0.1 * PITCH_M, 0.4 * PITCH_M, here.footprint_m);
    land.slope += 0.4 * share * cos(phase) * across;
    land.open *= 1.0 + 0.12 * share * (sin(phase) - 1.0);
}

// `soil` is the albedo of bare ground.
void plan_farmland(inout surface land, inout vec3 soil, site here, mottling noise) {
    float resolved = fade_out(0.2 * FARM_M, 0.8 * FARM_M, here.footprint_m);
    float rolling = fade_out(0.35, 0.55, ground.aridity) * fade_out(300.0, 450.0, here.height_m - ground.lowest_m);
    float share = max(smoothstep(0.01, 0.15, here.lowland),
                      smoothstep(0.0, 0.3, rolling) * fade_out(0.22, 0.3, length(here.hill_slope)));
    share *= resolved * fade_out(0.5, 0.65, woodiness(here.cover, noise.country.y)) * (1.0 - here.sand) *
             (1.0 - here.alpine);
    if (ground.farmland * share == 0.0) {
        return;
    }
    // A field is farmed as a whole or not at all, by the land at its middle.
    plot field = plot_at(here);
    land.field = field.bounds;
    land.field_offset_m = field.offset_m;
    land.farming = share * saturate(1.25 * ground.farmland);
    land.hedged = is_irrigated() ? 0.0
                                 : land.farming * min(growth.shrubs, 1.0) *
                                       smoothstep(-0.9, 0.1, noise.country.w + 10.0 * length(here.hill_slope));
    land.hedge_m = field.inside_m;
    vec2 far_middle = middle_of(field), middle = here.uv + here.uv_per_m * (far_middle - here.far_place);
    float steepness = length(textureLod(ground_relief, middle, map_level(HILLSIDE_M)).xy);
    float level = ground.relief_m > 0.0
                      ? max(textureLod(ground_form, middle, 2.0).z, rolling * fade_out(0.1, 0.28, steepness))
                      : 1.0;
    field.dice.z *= fade_out(0.06, 0.2, steepness); // slopes are grazed
    vec4 district = tile_texel(ground_mottle, COUNTRY_TILE, far_middle, FARM_M);
    float far_hedge =
        smoothstep(HEDGES_FLAT_M.x, HEDGES_FLAT_M.y, here.footprint_m) * land.hedged *
        line_cover(field.inside_m, 3.0 + 2.0 * noise.field.x + 1.0 / max(here.to_eye.y, 0.25), here.footprint_m);
    far_hedge = saturate(far_hedge);
    land.grass = mix(land.grass, 0.6 * growth.broadleaf, far_hedge);
    if (field.dice.y >=
        ground.farmland * smoothstep(0.25, 0.6, level) * (1.0 - here.alpine) * (1.0 - 0.3 * district.y)) {
        return;
    }
    float inside_m = field.inside_m + 0.15 * noise.yard.x + 0.3 * noise.field.z;
    float margin_m = (is_irrigated() ? 5.0 : 9.0) + 2.5 * noise.field.x + 1.5 * land.thicket;
    float margin = field.pivot ? 0.0 : line_cover(inside_m, max(margin_m, 0.0), here.footprint_m + 0.5);
    float lane = share * line_cover(field.lane_m + 0.5 * noise.field.x,
                                    max(1.5 + 2.5 * field.dice.x + 0.6 * noise.yard.y + 0.6 * noise.field.w, 0.0),
                                    here.footprint_m);
    land.farmed = share * (field.pivot ? saturate(0.5 + inside_m / (here.footprint_m + 1.5)) : 1.0);

    float wheels;
    vec4 crop = crop_of(here, noise, field, district.w, land.grass, wheels);
    float cropped = land.farmed * (1.0 - max(margin, far_hedge));
    land.grass = mix(land.grass, crop.rgb, cropped);
    land.stature = mix(land.stature, 1.7 * crop.w * (1.0 - 0.6 * wheels), cropped);
    land.bloom.x *= 1.0 - 0.85 * cropped;
    land.sown = cropped * smoothstep(0.55, 0.7, crop.w);
    land.worn = mix(mix(land.worn, mix(2.5, -2.5, smoothstep(0.0, 0.3, crop.w)), cropped), 2.5, lane);
    soil = mix(mix(soil, crop.rgb, cropped * fade_out(0.1, 0.3, crop.w)), LANE, lane);
    land.scrub *= 0.4 * (1.0 - land.farmed) + 0.6 * (1.0 - share);
    land.turf *= 1.0 - lane;
    if (crop.w < 0.3 && here.footprint_m < 0.5) {
        add_furrows(land, here, field, cropped * fade_out(0.1, 0.3, crop.w));
    }
    land.rut = max(0.6 * wheels * cropped, lane);
}

#endif
