// Breaks a face of rock into blocks. Sets of planes part the solid rock, so nothing is projected and nothing smears.
// Each set parts the slabs that the wider ones have left, with a lean of its own in each, and ends at their edges.
#ifndef WLK_RENDER_STONE_JOINTS_GLSL
#define WLK_RENDER_STONE_JOINTS_GLSL

#include "base/dialect.h"
#include "render/ground/surface.glsl"
#include "render/stone/blocks.h"

// A pixel of rock, as if it were smooth.
struct face {
    vec3 near, far; // where it is, as in site
    vec3 normal;
    vec3 to_eye, to_sun; // each with a part of 1 along the normal
    float footprint_m;
    float massive;      // 1 where the widest partings do not show
    vec2 winding_m;     // how far they stray
    vec4 chips;         // the gradient and the height of the scars that flakes have left
    vec4 broad, coarse; // noise: 9 m to 55 cm, and 1.5 m to 10 cm
};

// What the partings have made of it.
struct fracture {
    vec3 gradient; // of the relief
    float height_m;
    float shadow, hidden; // optical depths toward the sun and the sky
    float tone;           // about 0
    float bed;            // likewise, but the same all along a bed
    float broken;         // how much finer partings show in this block
    uint key, bed_key, skin_key;
    vec2 crossing; // the coordinates of the last two sets
};

const int PLANES_MASK = 31;    // a set repeats after one more plane than this
const float STEP_HEIGHT = 0.3; // at most, over the distance between planes

const float MEAN_HIDDEN = 0.04;  // what one set hides of the sky
const float MEAN_SHADOW = 0.011; // and of a sun 45 degrees from the normal

vec2 zigzag(vec2 x) {
    return abs(4.0 * fract(x) - 2.0) - 1.0;
}

// The share of a pixel at `at` that lies between `from` and `to`, all in pixels.
vec2 overlap(vec2 at, vec2 from, vec2 to) {
    return max(min(at + 0.5, to) - max(at - 0.5, from), 0.0);
}

uint plane_bits(uint key, float plane) {
    return hash_bits(key + uint(int(plane) & PLANES_MASK));
}

// Where a plane lies from its even place, the height of its step from -1 to 1, and how wide it gapes. All three wander
// along it, so that steps taper away and few blocks are outlined.
vec3 plane_of(uint bits, float along) {
    vec4 dice = unpackUnorm4x8(bits);
    vec2 wander = zigzag(along * vec2(0.5, 0.25) + dice.zw);
    float rise = clamp(2.2 * (dice.y - 0.5) + 0.55 * wander.y, -1.0, 1.0);
    return vec3(0.7 * (dice.x - 0.5) + 0.14 * dice.w * wander.x, rise * abs(rise), dice.z + 0.3 * wander.x - 0.7);
}

// Planes to a metre, rounded so that they repeat with the place.
vec3 wave_of(vec3 normal, float apart_m, float period_m) {
    float repeats = period_m / float(PLANES_MASK + 1);
    return round(normal * (repeats / apart_m)) / repeats;
}

// The steps at the two edges of a slab: their walls, their shadows, and the cracks at their feet. Lengths are in
// pixels. `inside` is the distance from each edge, and `rise` is how far the neighbour there stands out. `batter` is a
// wall's run over its rise.
void add_steps(inout fracture rock, face seen, vec3 across, vec2 inside, vec2 rise, vec2 gape, float batter,
               float shown) {
    const vec2 OUTWARD = vec2(-1.0, 1.0);
    vec2 run = batter * abs(rise);
    vec2 slant = rise * OUTWARD * dot(seen.to_eye, across);
    vec2 foot = 0.5 * max(run - slant, 0.0);
    vec2 wall = overlap(inside, -foot, foot);
    vec2 reach = rise * OUTWARD * dot(seen.to_sun, across) - 0.5 * (run + slant);
    vec2 lower = step(0.0, rise);
    vec2 penumbra = 1.0 + 0.15 * rise * lower; // edges are worn round
    vec2 shadow = lower *
                  min(overlap(inside, foot, reach + penumbra), clamp((reach - inside) / penumbra + 0.5, 0.0, 1.0)) *
                  clamp(reach - foot, 0.0, 1.0);
    vec2 corner = lower * max(1.0 - abs(inside - foot) / (rise + 1e-3), 0.0) * min(rise, 1.0);
    vec2 crack = overlap(inside, foot * sign(rise) - gape, foot * sign(rise) + gape);
    rock.gradient += across * (shown * dot(wall, OUTWARD * sign(rise)) / batter);
    rock.shadow += 2.4 * shown * (shadow.x + shadow.y + 0.8 * (crack.x + crack.y));
    rock.hidden += shown * (0.8 * dot(corner, corner) + 1.8 * (crack.x + crack.y));
}

void part(inout fracture rock, face seen, vec4 parting, bool is_bedding, float shown) {
    const float NEAR_APART_M = 8.0, SKIN_APART_M = 1.2;
    float apart_m = parting.w, bedded = is_bedding ? stone.bedded : 0.0;
    uint key = bedded > 0.5 ? rock.bed_key : rock.key;
    vec4 own = unpackUnorm4x8(key) - 0.5;
    bool is_near = apart_m < NEAR_APART_M;
    vec3 wave =
        wave_of(parting.xyz + (bedded > 0.5 ? 0.0 : 0.55) * own.xyz, apart_m, is_near ? NEAR_PERIOD_M : FAR_PERIOD_M);
    float vast = saturate(apart_m / 25.0 - 0.1); // such steps have crumbled
    float ragged_m = vast * (is_bedding ? seen.winding_m.x : seen.winding_m.y) +
                     min(0.015 * apart_m, 0.5) * min(0.3 * apart_m, 1.0) * seen.broad.x +
                     min(0.004 * apart_m, 0.01) * seen.coarse.x + min(0.1 * apart_m, 0.13) * seen.chips.w;
    vec3 across = wave - seen.normal * dot(wave, seen.normal);
    float per_m = length(across) + 1e-6;
    across /= per_m;
    float at = dot(is_near ? seen.near : seen.far, wave) + own.w + (ragged_m + 0.35 * rock.height_m) * per_m;
    float along = rock.crossing.x + rock.crossing.y;

    float nearest = round(at);
    uint nearest_bits = plane_bits(key, nearest);
    vec3 first = plane_of(nearest_bits, along);
    bool is_past = at > nearest + first.x;
    float other = nearest + (is_past ? 1.0 : -1.0);
    uint other_bits = plane_bits(key, other);
    vec3 second = plane_of(other_bits, along);
    vec2 inside = abs(vec2(at - nearest - first.x, at - other - second.x));
    inside = is_past ? inside : inside.yx;
    vec3 low = is_past ? first : second, high = is_past ? second : first;
    uint slab_bits = (is_past ? nearest_bits : other_bits) * 0x9e3779b1u;
    rock.key = hash_bits(slab_bits + rock.key);
    rock.skin_key = apart_m > SKIN_APART_M ? rock.key : rock.skin_key;
    rock.bed_key = is_bedding ? slab_bits : rock.bed_key;
    vec4 slab = unpackUnorm4x8(rock.key) - 0.5;

    float strength = rock.broken * min(per_m * apart_m * 1.5, 1.0) * (1.0 - seen.massive * sqrt(vast));
    vec2 steps = vec2(low.y, high.y);
    // A slope is a stair, and only a wall has roofs.
    steps = mix(steps, -sign(across.y) * abs(steps), saturate(abs(across.y) * seen.normal.y * (1.0 + 1.2 * vast)));
    vec2 rise_m = STEP_HEIGHT * apart_m * strength * vec2(-steps.x, steps.y);
    float width = inside.x + inside.y, px_per_m = 1.0 / seen.footprint_m;
    vec2 gape_m = max(vec2(low.z, high.z), 0.0) * min(0.03 * apart_m, 0.12) * strength;
    add_steps(rock, seen, across, inside * (px_per_m / per_m), rise_m * px_per_m, gape_m * px_per_m, 0.6 + 0.55 * vast,
              shown);
    // A ridge runs from edge to edge of the slab and back, and cuts it into facets.
    float ridge = (inside.x - inside.y) / width + 1.3 * zigzag(vec2(0.25 * along + slab.y)).x;
    float facet = clamp(0.5 * ridge * width * px_per_m / per_m, -1.0, 1.0);
    float lean = 0.5 * (rise_m.x - rise_m.y) * per_m / max(width, 0.6) - 0.3 * facet * strength * (0.45 + slab.z);
    rock.gradient += shown * (across * lean + 0.3 * rock.broken * (slab.xyz + 0.6 * facet * slab.wxy));
    rock.height_m -= 0.5 * shown * dot(rise_m, inside.yx) / width;
    rock.tone += shown * rock.broken * (slab.w + 0.4 * facet * slab.z);
    rock.bed += shown * bedded * (unit_of_bits(slab_bits) - 0.5);
    rock.broken = mix(rock.broken, clamp(0.8 + 1.5 * slab.x, 0.2, 1.3), 0.45);
    rock.crossing = vec2(at, rock.crossing.x);
}

// Sets too close to be resolved give their mean darkness.
fracture fracture_of(face seen) {
    fracture rock = fracture(vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.8, 0x51ed270bu, 0x2545f491u, 0u, vec2(0.0));
    rock.crossing.x = dot(seen.far, vec3(1.0 / 128.0));
    float unresolved = float(PARTINGS);
    float px_per_m = 1.0 / (seen.footprint_m * (1.0 + 1.2 * seen.footprint_m)); // from afar they would be speckle
    for (int i = 0; i < PARTINGS; i++) {
        float apart_px = stone.partings[i].w * px_per_m;
        if (apart_px < 2.0) {
            break;
        }
        float shown = smoothstep(2.0, 4.5, apart_px);
        part(rock, seen, stone.partings[i], i % 3 == 2, shown);
        unresolved -= shown;
    }
    rock.hidden += unresolved * MEAN_HIDDEN;
    rock.shadow += unresolved * MEAN_SHADOW * (dot(seen.to_sun, seen.to_sun) - 1.0);
    return rock;
}

#endif
