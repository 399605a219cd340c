// The prints and ruts of wlk_trail_at(), for a host's own ground: Vulkan GLSL, or OpenGL GLSL from 4.30, in any stage.
// Include this file, or paste it after #version and any others of Welkin's. It needs none of them, and reads what
// wlk_view_trails_inputs() hands out.
//
//   wlk_print print = wlk_print_at(position, normal, to_eye, to_sun, footprint);
//   ...look up the ground's textures at print.position, and lay the soil and the snow by print.soil and print.bared...
//   lux = wlk_print_lux(print, albedo, sun_lux * max(dot(print.normal, to_sun), 0.0), sun_lux * to_sun.y, sky_lux);
//
// Define before it:
//   WLK_TRAILS_BINDING  the uniform block's binding; the two textures are at the next ones. Without it, the
//   declarations
//                       carry no binding, and the host assigns them by name.
//   WLK_SET             the descriptor set, in Vulkan; 0 by default.
//
// Positions are those that the camera's view matrix takes: in the host's axes and unit, relative to its `origin`.
#ifndef WLK_TRAILS_GLSL
#define WLK_TRAILS_GLSL

#if defined(WLK_TRAILS_BINDING) && __VERSION__ < 440 && !defined(WLK_FIRST_BINDING) && !defined(WLK_WIND_BINDING) &&   \
    !defined(WLK_SHELTER_BINDING) && !(defined(WLK_WATER_GLSL) && defined(WLK_WATER_BINDING)) &&                       \
    !(defined(WLK_WAVES_GLSL) && defined(WLK_WAVES_BINDING))
#extension GL_ARB_enhanced_layouts : require // for a sum in a binding
#endif

// What a ray meets of the trails. Shares run from 0 to 1.
struct wlk_print {
    vec3 position; // along the ray from the untouched surface
    vec3 normal;
    float depth;   // under that surface; negative on a rim
    float touched; // the share that has lost its own relief, such as ripples
    float pressed; // the share that lay under a sole
    float snow;    // the share that is pressed or heaped snow
    float bared;   // the share that has lost its snow
    float soil;    // the share that has lost its turf
    float mud;     // the share that is soaked soil, which is dark and shines
    float water;   // the share under standing water, which is level
    float tone;    // multiplies the albedo
    float sunlit;  // the shares of the sun's beam
    float open;    // and of the sky that the relief leaves
    float mirror;  // the share of the mirrored rays that clear the walls
    float glow;    // from 1 at the surface of snow, falling with the depth in it
};

// ---- The inputs. Their layout is Welkin's own, and may change with its version.

#ifndef WLK_SET
#define WLK_SET 0
#endif
#if !defined(WLK_TRAILS_BINDING)
#define WLK_TRAILS_BOUND(slot)
#elif defined(VULKAN)
#define WLK_TRAILS_BOUND(slot) layout(set = WLK_SET, binding = WLK_TRAILS_BINDING + slot)
#else
#define WLK_TRAILS_BOUND(slot) layout(binding = WLK_TRAILS_BINDING + slot)
#endif

// A page is a tile of texels within an apron. Both textures start with a head, and hold rows of pages under it.
const int WLK_TRAIL_TILE = 32, WLK_TRAIL_APRON = 4, WLK_TRAIL_PAGE = 40, WLK_TRAIL_HEAD = 256;
const int WLK_TRAIL_MORE_MARKS = 60; // rows, by which a page of marks is taller
const ivec2 WLK_TRAIL_FLOOR_1 = ivec2(0, 80), WLK_TRAIL_FLOOR_2 = ivec2(20, 80);
const float WLK_TRAIL_LAP = float(WLK_TRAIL_HEAD * WLK_TRAIL_TILE); // texels, after which the table repeats
const float WLK_TRAIL_DEEPEST_M = 0.5;                              // of a floor

const float WLK_TRAIL_USUAL_RIM_M = 0.04;
const float WLK_TRAIL_LOWEST_EYE = 0.06; // a tangent: flatter rays are traced at it

// Unless it says otherwise, all is in metres east and south of the eye.
WLK_TRAILS_BOUND(0) layout(std140) uniform wlk_trails_block {
    vec2 eye_texels; // within its lap
    ivec2 eye_lap;
    vec2 focus;
    float texels_per_m; // 0 while there are no trails
    float reach_m;      // from the eye or the focus, to where they have faded out
    vec4 axes[3];       // east, up and south, in the host's axes
    vec3 eye;           // as a position of the host's
    float metres_per_unit;
    vec2 relief_texel, marks_texel; // one over each texture's size
}
wlk_trails_inputs;

// In a page: the depths inside and outside the nearest outline, how far inside it the texel is, and 1 for sand or down
// to -1 for mud. The third level has the highest rim nearby in place of that distance, and 0 where nothing is near. In
// the head: a tile of crumbs and clods, and one of their slopes.
WLK_TRAILS_BOUND(1) uniform sampler2D wlk_trail_relief;

// In a page: the share that is pressed, the depth from which water stands, the snow's depth, and how far the floor has
// sunk in it. Under those are the soles' marks, and then the two coarser levels of the first.
// In the head: the table of pages, with the lap of each.
WLK_TRAILS_BOUND(2) uniform sampler2D wlk_trail_marks;

// ---- In Welkin's axes, and in metres from the eye.

// Where some texels lie in the relief, and how much lower in the marks. All 0 with no page.
vec3 wlk_trail_paged(vec2 texels) {
    ivec2 tile = ivec2(floor(texels / float(WLK_TRAIL_TILE)));
    ivec4 entry = ivec4(texelFetch(wlk_trail_marks, tile & (WLK_TRAIL_HEAD - 1), 0) * 255.0 + 0.5);
    if (entry.x == 0 || entry.zw != ((wlk_trails_inputs.eye_lap + (tile >> 8)) & 255)) {
        return vec3(0.0);
    }
    ivec2 corner = WLK_TRAIL_PAGE * (entry.xy - ivec2(1, 0)) + WLK_TRAIL_APRON + ivec2(0, WLK_TRAIL_HEAD);
    return vec3(texels + vec2(corner - WLK_TRAIL_TILE * tile), float(WLK_TRAIL_MORE_MARKS * entry.y));
}

vec2 wlk_trail_texels(vec2 place) {
    return wlk_trails_inputs.eye_texels + place * wlk_trails_inputs.texels_per_m;
}

vec3 wlk_trail_find(vec2 place) {
    return wlk_trail_paged(wlk_trail_texels(place));
}

vec4 wlk_trail_relief_at(vec2 paged, float level) {
    return textureLod(wlk_trail_relief, paged * wlk_trails_inputs.relief_texel, level);
}

float wlk_trail_rim_near(vec2 place) {
    vec3 paged = wlk_trail_find(place);
    return paged.x > 0.0 ? wlk_trail_relief_at(paged.xy, 2.0).z : 0.0;
}

// The highest rim about a ray as it nears the ground, or 0 where nothing is near.
float wlk_trail_rim_over(vec2 place, vec2 drift) {
    return max(wlk_trail_rim_near(place), wlk_trail_rim_near(place - WLK_TRAIL_USUAL_RIM_M * drift));
}

// How finely a pixel sees the trails.
struct wlk_trail_lens {
    float footprint_m, level;
    vec2 turn; // of the tile of crumbs: whole numbers, so that it repeats with the lap
    float crumb_level;
};

const float WLK_CRUMB_TILE_M = 0.9, WLK_BROAD_SCALE = 0.125;
const float WLK_CRUMB_TEXELS = float(WLK_TRAIL_HEAD - 2 * WLK_TRAIL_APRON);

wlk_trail_lens wlk_trail_lens_of(float footprint_m) {
    float lap_m = WLK_TRAIL_LAP / wlk_trails_inputs.texels_per_m;
    float crumb_level = log2(footprint_m * WLK_CRUMB_TEXELS / WLK_CRUMB_TILE_M);
    return wlk_trail_lens(footprint_m, clamp(log2(footprint_m * wlk_trails_inputs.texels_per_m) + 0.3, 0.0, 2.0),
                          round(WLK_BROAD_SCALE * vec2(0.92, 0.39) * lap_m / WLK_CRUMB_TILE_M) / WLK_BROAD_SCALE,
                          crumb_level);
}

// Tile 0 has crumbs, clods up to 1 high, other crumbs, and a broad swell. Tile 1 has the slopes of the first two, along
// the tile's own axes.
vec4 wlk_crumb_texel(wlk_trail_lens lens, vec2 place, float scale, float tile) {
    vec2 laps = wlk_trail_texels(place) * (scale / WLK_TRAIL_LAP);
    vec2 within = fract(vec2(dot(laps, lens.turn), dot(laps, vec2(-lens.turn.y, lens.turn.x))));
    vec2 texels = within * WLK_CRUMB_TEXELS + float(WLK_TRAIL_APRON) + vec2(tile * float(WLK_TRAIL_HEAD), 0.0);
    float level = lens.crumb_level + log2(scale);
    return (1.0 - smoothstep(2.5, 4.0, level)) * wlk_trail_relief_at(texels, min(level, 2.0));
}

// For each metre, east and south.
vec4 wlk_crumb_slopes(wlk_trail_lens lens, vec2 place, float scale) {
    vec4 own = wlk_crumb_texel(lens, place, scale, 1.0) * (scale / WLK_CRUMB_TILE_M);
    vec2 axis = normalize(lens.turn), side = vec2(-axis.y, axis.x);
    return vec4(own.x * axis + own.y * side, own.z * axis + own.w * side);
}

// The surface at one place. The wall runs between the two depths, along the outline, which crumbs have broken.
struct wlk_trail_section {
    float depth_m;
    float inside;    // from 0 at the wall's top to 1 at its foot
    float clear_m;   // how far off the wall is
    float steepness; // the depth that it gains in a metre inward
    float broken_m;  // how far a crumb moves it
    float clods_m;   // how high they stand
};

wlk_trail_section wlk_trail_section_of(wlk_trail_lens lens, vec4 relief, vec4 crumbs) {
    float sand = max(relief.w, 0.0), mud = max(-relief.w, 0.0);
    float wall_m = relief.x - relief.y, tall_m = min(abs(wall_m), 0.25);
    float caved = clamp(1.0 + 0.3 * crumbs.w, 0.5, 1.7);
    float half_m = mix((0.011 + 0.012 * mud + 0.14 * min(tall_m, 0.15)) * caved, 0.02 + 0.3 * tall_m, sand) +
                   0.4 * lens.footprint_m;
    float broken_m = mix(0.002 + 0.055 * min(tall_m, 0.12), 0.003, sand);
    float inward_m = relief.z + 0.7 * half_m + broken_m * crumbs.x;
    float t = clamp(0.5 + 0.5 * inward_m / half_m, 0.0, 1.0);
    float inside = t * t * t * (4.0 - 3.0 * t); // a rounded lip, and a sharper foot
    float thrown =
        min((1.0 + mud) * max(-relief.y, 0.0) + 0.4 * mud * max(relief.y, 0.0) + (0.1 + 0.1 * mud) * tall_m, 0.028);
    float fallen = clamp(0.1 * relief.x, 0.0, 0.014 + 0.014 * mud) * clamp(0.55 + 0.45 * crumbs.w, 0.1, 1.3);
    float clods_m = mix(thrown, fallen, inside) * (1.0 - 0.68 * sand);
    float floor_m = wall_m * (1.0 - 0.08 * mud * crumbs.w);
    return wlk_trail_section(relief.y + floor_m * inside - clods_m * crumbs.y, inside, abs(inward_m) - half_m,
                             floor_m * 6.0 * t * t * (1.0 - t) / half_m, broken_m, clods_m);
}

// The crumbs are shifted with the depth, or they would flute the walls.
vec2 wlk_trail_skewed(vec2 place, float depth_m) {
    return place + depth_m * vec2(0.55, -0.4);
}

// The tile that a ray was last in, and the way from its texels to their page, whose z is 0 if there is none.
struct wlk_trail_cursor {
    vec2 tile;
    vec3 to_page;
};

wlk_trail_section wlk_trail_section_at(wlk_trail_lens lens, inout wlk_trail_cursor cursor, vec2 place, float depth_m) {
    vec2 texels = wlk_trail_texels(place), tile = floor(texels / float(WLK_TRAIL_TILE));
    if (tile != cursor.tile) {
        vec3 paged = wlk_trail_paged(texels);
        cursor = wlk_trail_cursor(tile, vec3(paged.xy - texels, paged.x));
    }
    vec4 relief = cursor.to_page.z > 0.0 ? wlk_trail_relief_at(texels + cursor.to_page.xy, lens.level)
                                         : vec4(0.0, 0.0, -0.1, 0.0);
    return wlk_trail_section_of(lens, relief, wlk_crumb_texel(lens, wlk_trail_skewed(place, depth_m), 1.0, 0.0));
}

// The depth at which a ray meets the surface. It moves by `drift` for each metre that it sinks.
float wlk_trail_march(wlk_trail_lens lens, inout wlk_trail_cursor cursor, vec2 place, vec2 drift, float rim_m) {
    const int STEPS = 14, HALVINGS = 2;
    const float TOUCHING_M = 0.0004;
    float per_run = inversesqrt(dot(drift, drift) + 1e-6), stride_m = 0.011 + lens.footprint_m;
    vec2 above = vec2(-rim_m, 0.0), next = above; // a depth, and the gap under it
    for (int i = 0; i < STEPS; i++, stride_m *= 1.22) {
        wlk_trail_section here = wlk_trail_section_at(lens, cursor, place + next.x * drift, next.x);
        next.y = here.depth_m - next.x;
        if (next.y < TOUCHING_M) {
            break;
        }
        above = next;
        next.x += min(next.y, max(here.clear_m, stride_m) * per_run);
    }
    if (next.y > -TOUCHING_M) {
        return next.x;
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle_m = 0.5 * (above.x + next.x);
        vec2 middle =
            vec2(middle_m, wlk_trail_section_at(lens, cursor, place + middle_m * drift, middle_m).depth_m - middle_m);
        above = middle.y > 0.0 ? middle : above;
        next = middle.y > 0.0 ? next : middle;
    }
    return mix(above.x, next.x, above.y / (above.y - next.y));
}

// The share of a beam that passes the relief, from a point of it. `bearing` is as wlk_trail_bearing() gives it, and
// `blur` the tangent of the angle over which the beam is cut off. Strides end at the foot of a wall, to find its lip.
float wlk_trail_clearance(wlk_trail_lens lens, wlk_trail_cursor cursor, vec2 place, float depth_m, vec3 bearing,
                          float rim_m, float blur) {
    const int STEPS = 10;
    float least = 1.0, run_m = 0.008 + 0.7 * lens.footprint_m;
    for (int i = 0; i < STEPS && least > -1.0 && depth_m - bearing.z * run_m > -rim_m; i++) {
        float ray_m = depth_m - bearing.z * run_m;
        wlk_trail_section here = wlk_trail_section_at(lens, cursor, place + run_m * bearing.xy, ray_m);
        least = min(least, (here.depth_m - ray_m + 0.001) / (blur * run_m + 0.001 + 0.1 * lens.footprint_m));
        run_m += clamp(here.clear_m, 0.012 + 0.2 * run_m, 0.01 + 2.0 * run_m);
    }
    return smoothstep(-1.0, 1.0, least);
}

const int WLK_TREAD_OVAL = 1, WLK_TREAD_BOOT = 2, WLK_TREAD_TYRE = 3;

// 1 within a bar of that width about each whole number, and 0 between them.
float wlk_tread_bars(float phase, float width, float blur) {
    return 1.0 - smoothstep(0.5 * width - blur, 0.5 * width + blur, abs(fract(phase + 0.5) - 0.5));
}

// How far the floor stands above the lugs' prints, in treads. `at` is in metres across and along the sole.
float wlk_tread(int sole, vec2 at, float half_m, float blur_m) {
    float out_by = abs(at.x) / half_m;
    if (sole == WLK_TREAD_TYRE) {
        const float PER_M = 6.0 / 0.512;
        float side = smoothstep(-blur_m, blur_m, at.x),
              shoulder = smoothstep(-blur_m, blur_m, abs(at.x) - 0.5 * half_m);
        float phase = PER_M * (at.y + 0.75 * min(abs(at.x), 0.5 * half_m) + 0.15 * abs(at.x));
        float grooves =
            mix(wlk_tread_bars(phase, 0.42, PER_M * blur_m), wlk_tread_bars(phase + 0.5, 0.42, PER_M * blur_m), side);
        float zigzag = 0.09 * half_m * (abs(fract(phase + 0.5 * side) - 0.5) * 4.0 - 1.0);
        float ribs = 1.0 - smoothstep(-blur_m, blur_m, abs(abs(at.x) - 0.45 * half_m + zigzag) - 0.055 * half_m);
        return max(grooves * (0.85 + 0.15 * shoulder), ribs) - 0.45;
    }
    if (sole == WLK_TREAD_BOOT) {
        const float PER_M = 34.0, HALF_LENGTH_M = 0.14;
        float along = at.y / HALF_LENGTH_M;
        float arch = smoothstep(-blur_m, blur_m, at.y + 0.4 * HALF_LENGTH_M) * (1.0 - smoothstep(-0.25, 0.02, along));
        float grooves = wlk_tread_bars(PER_M * (at.y + 0.55 * abs(at.x)), 0.4, PER_M * blur_m);
        float spring = 1.2 * smoothstep(0.55, 1.1, along) + 0.5 * out_by * out_by;
        return mix(0.7 * grooves, 1.7, arch) + spring - 0.6;
    }
    return sole == WLK_TREAD_OVAL ? 0.8 * out_by * out_by - 0.3 : 0.0;
}

// The tread's height, its rise toward the east and the south, and the share of the sun that it leaves.
vec4 wlk_tread_at(wlk_trail_lens lens, vec3 paged, vec4 relief, vec4 crumbs, vec3 sun) {
    const float STEP_M = 0.001, LOOK_M = 0.011;
    vec4 mark = 255.0 * texelFetch(wlk_trail_marks, ivec2(paged.xy + vec2(0.0, paged.z + float(WLK_TRAIL_PAGE))), 0);
    int sole = int(mark.w + 0.5) & 3;
    float half_m = max(0.008 * float(int(mark.w + 0.5) >> 2), 0.008), heading = mark.x * (6.2831853 / 256.0);
    mat2 axes = mat2(cos(heading), sin(heading), sin(heading), -cos(heading)); // to the right, and ahead
    vec2 signed_mark = mark.yz - 256.0 * step(127.5, mark.yz);
    vec2 at =
        vec2(signed_mark.x * half_m / 64.0, sole == WLK_TREAD_TYRE ? 0.002 * mark.z : signed_mark.y * (0.14 / 64.0));
    at += (fract(paged.xy) - 0.5) / wlk_trails_inputs.texels_per_m * axes +
          (0.001 - 0.0015 * min(relief.w, 0.0)) * crumbs.xz;
    float blur_m = 0.0045 + 0.004 * abs(relief.w) + 0.5 * lens.footprint_m;
    float kept = clamp(0.75 - 0.3 * crumbs.w + 0.2 * crumbs.z - 0.8 * crumbs.y, 0.05, 1.1);
    float tread_m = min(0.6 * max(relief.x, 0.0), sole == WLK_TREAD_TYRE ? 0.013 : 0.008) * kept;
    float height = wlk_tread(sole, at, half_m, blur_m);
    vec2 rise = vec2(wlk_tread(sole, at + vec2(STEP_M, 0.0), half_m, blur_m),
                     wlk_tread(sole, at + vec2(0.0, STEP_M), half_m, blur_m)) -
                height;
    float over_m = tread_m * (wlk_tread(sole, at + LOOK_M * sun.xy * axes, half_m, blur_m) - height) - LOOK_M * sun.z;
    return vec4(tread_m * height, tread_m / STEP_M * (axes * rise), 1.0 - 0.85 * smoothstep(-0.001, 0.004, over_m));
}

// The level way of a direction, and how much it climbs above a slope in a metre of that.
vec3 wlk_trail_bearing(vec3 direction, vec2 slope, float least_climb) {
    float run = length(direction.xz) + 1e-6;
    return vec3(direction.xz / run, max((direction.y - dot(slope, direction.xz)) / run, least_climb));
}

// The rise of the surface, less the ground's own. Differences a texel wide show no trace of the texels.
vec2 wlk_trail_slope(wlk_trail_lens lens, vec2 paged, vec2 place, float depth_m, wlk_trail_section here, float kind) {
    float reach = 0.5 * exp2(lens.level);
    vec3 falling =
        wlk_trail_relief_at(paged + reach, lens.level).xyz - wlk_trail_relief_at(paged - reach, lens.level).xyz;
    vec3 rising = wlk_trail_relief_at(paged + vec2(reach, -reach), lens.level).xyz -
                  wlk_trail_relief_at(paged + vec2(-reach, reach), lens.level).xyz;
    vec3 weights = vec3(here.inside, 1.0 - here.inside, 0.0) * (0.25 * wlk_trails_inputs.texels_per_m / reach);
    vec2 inward = normalize(vec2(falling.z + rising.z, falling.z - rising.z) + 1e-6);
    vec4 coarse = wlk_crumb_slopes(lens, wlk_trail_skewed(place, depth_m), 1.0);
    // Crumbs are laid on the wall as if it were unrolled.
    vec2 unrolled = place + depth_m * inward;
    vec4 fine = wlk_crumb_slopes(lens, unrolled, 2.0);
    vec2 rough = here.steepness != 0.0 ? wlk_crumb_slopes(lens, unrolled, 1.0).xy : vec2(0.0);
    float loose = min(0.015 + 4.0 * here.clods_m + 0.1 * abs(here.steepness), 0.14) * (1.0 - 0.35 * abs(kind));
    vec2 grain = loose * (0.012 * fine.xy + 0.03 * fine.zw);
    vec2 facing = inward + here.broken_m * mix(coarse.xy, rough, 0.7) + 0.7 * grain;
    return here.clods_m * coarse.zw + grain - here.steepness * facing -
           vec2(dot(falling + rising, weights), dot(falling - rising, weights));
}

wlk_print wlk_no_print(vec3 point, vec2 slope) {
    return wlk_print(point, normalize(vec3(-slope.x, 1.0, -slope.y)), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0,
                     1.0, 1.0, 1.0);
}

// How far the trails show at a place: they fade where pages end, and where a pixel is far wider than a print.
float wlk_trails_shown(vec2 place, float footprint_m) {
    float away_m = min(length(place), distance(place, wlk_trails_inputs.focus));
    return (1.0 - smoothstep(0.8, 1.0, away_m / wlk_trails_inputs.reach_m)) *
           (1.0 - smoothstep(6.0, 16.0, footprint_m * wlk_trails_inputs.texels_per_m));
}

// All that is known of the place where a ray has met the surface.
struct wlk_trail_hit {
    vec2 place;
    float depth_m;
    vec3 paged;
    vec4 relief, crumbs, broad;
    wlk_trail_section section;
    float far;      // from 0 while walls are drawn to 1 where texels are averaged
    float on_floor; // the share that shows the tread
    vec4 tread;     // as wlk_tread_at() gives it
};

vec4 wlk_trail_floor_level(vec3 paged, int level) {
    vec2 within = mod(paged.xy - vec2(0.0, WLK_TRAIL_HEAD), float(WLK_TRAIL_PAGE));
    vec2 start = level == 0 ? vec2(0.0) : vec2(level == 1 ? WLK_TRAIL_FLOOR_1 : WLK_TRAIL_FLOOR_2);
    vec2 texels = paged.xy + vec2(0.0, paged.z) - within + start + within / float(1 << level);
    return textureLod(wlk_trail_marks, texels * wlk_trails_inputs.marks_texel, 0.0);
}

vec4 wlk_trail_floor_at(vec3 paged, float level) {
    int finer = int(level >= 1.0);
    return mix(wlk_trail_floor_level(paged, finer), wlk_trail_floor_level(paged, finer + 1), level - float(finer));
}

// Fills in what the surface is made of. Returns the depth of the water's surface.
float wlk_trail_materials(inout wlk_print print, wlk_trail_lens lens, wlk_trail_hit hit) {
    const float THIN_SNOW_M = 0.009, TURF_M = 0.018, UNEVEN_WATER = 0.1;
    vec4 floor_of = wlk_trail_floor_at(hit.paged, lens.level), crumbs = hit.crumbs;
    float cover_m = WLK_TRAIL_DEEPEST_M * floor_of.z, sunk_m = WLK_TRAIL_DEEPEST_M * floor_of.w;
    float tread_m = hit.on_floor * hit.tread.x, surface_m = mix(hit.depth_m - tread_m, hit.relief.x, hit.far);
    float mud = max(-hit.relief.w, 0.0), deep = smoothstep(0.0003, 0.003, hit.relief.x);
    print.pressed = deep * mix(smoothstep(0.0, 0.3, hit.section.inside), floor_of.x, hit.far);
    print.touched = max(print.pressed, smoothstep(0.001, 0.008, abs(hit.relief.y) + abs(hit.depth_m)));

    float left_m = cover_m - sunk_m * mix(hit.section.inside, 1.0, hit.far) + 0.003 * crumbs.z + 0.9 * tread_m;
    left_m = min(left_m, cover_m - surface_m + THIN_SNOW_M);
    print.bared = print.pressed * (1.0 - smoothstep(0.45 * THIN_SNOW_M, 1.55 * THIN_SNOW_M, left_m));
    print.snow = smoothstep(0.0, THIN_SNOW_M, cover_m) * (1.0 - print.bared);

    float torn = smoothstep(0.33 * TURF_M, 1.67 * TURF_M,
                            (hit.relief.x - sunk_m) * (1.0 + 0.25 * crumbs.z + 0.25 * hit.broad.z));
    float heaped = smoothstep(0.002, 0.011, -hit.depth_m * (1.0 + 0.3 * crumbs.z));
    float splashed = mud * (1.0 - hit.far) * smoothstep(-0.09, -0.02, hit.relief.z + 0.015 * (crumbs.z + crumbs.w));
    float dug = torn * mix(smoothstep(0.003, 0.012, hit.depth_m), print.pressed, hit.far);
    print.soil =
        max(print.bared * torn, (1.0 - print.snow) * max(max(dug, heaped), deep * smoothstep(0.1, 0.5, splashed)));

    print.mud = print.soil * smoothstep(0.2, 0.55, mud);

    float level_m = sunk_m + WLK_TRAIL_DEEPEST_M * floor_of.y * (1.0 + UNEVEN_WATER * clamp(hit.broad.w, -2.0, 2.0));
    print.water =
        (1.0 - print.snow) * smoothstep(-0.0005, 0.0015, surface_m - level_m) * mix(1.0, print.pressed, hit.far);

    // What has been pressed is darker, and clods of mud dry first. Small hollows trap light.
    float mottled = 0.04 * crumbs.z - 0.08 * print.pressed - mud * (0.1 * hit.broad.z + 0.15 - 0.5 * crumbs.y);
    float hollows = min(24.0 * tread_m, 0.06) + 5.0 * hit.section.clods_m * min(crumbs.y - 0.15, 0.1) -
                    0.025 * min(abs(hit.section.steepness), 1.0) * max(crumbs.z + 0.5, 0.0);
    print.tone = mix(1.0 + print.touched * ((1.0 - print.snow) * mottled + hollows), 0.7, print.water);
    return level_m;
}

// The sky that is seen from a trench, whose width is told from how much is pressed nearby; less at the foot of its
// walls, between clods and in the tread.
float wlk_trail_openness(wlk_trail_hit hit, float sunk_m) {
    float pressed = wlk_trail_floor_level(hit.paged, 2).x, half_m = mix(0.05, 0.3, pressed * pressed * pressed);
    float crease =
        hit.section.inside * smoothstep(0.0, 0.04, sunk_m) * (1.0 - smoothstep(0.0, 0.04, hit.section.clear_m));
    return half_m * inversesqrt(half_m * half_m + 0.5 * sunk_m * sunk_m) * (1.0 - 0.25 * crease) *
           (1.0 - 12.0 * hit.section.clods_m * max(0.35 - hit.crumbs.y, 0.0)) *
           min(1.0 + 30.0 * hit.on_floor * hit.tread.x, 1.0);
}

// Fills in the rest of a hit, and what the print is there. Returns the surface's rise, without the tread's.
vec2 wlk_trail_examine(inout wlk_print print, wlk_trail_lens lens, inout wlk_trail_hit hit, vec3 sun) {
    const float SNOW_DIMMING_PER_M = 4.0;
    hit.crumbs = wlk_crumb_texel(lens, wlk_trail_skewed(hit.place, hit.depth_m), 1.0, 0.0);
    hit.broad = wlk_crumb_texel(lens, hit.place, WLK_BROAD_SCALE, 0.0);
    hit.section = wlk_trail_section_of(lens, hit.relief, hit.crumbs);
    hit.far = min(lens.level, 1.0);
    hit.on_floor = smoothstep(0.75, 1.0, hit.section.inside) * (1.0 - smoothstep(0.012, 0.035, lens.footprint_m)) *
                   (1.0 - hit.far);
    if (hit.on_floor > 0.0) {
        float mud = max(-hit.relief.w, 0.0), smeared = (0.7 + 1.2 * mud) * hit.broad.x + 0.6 * mud;
        hit.tread = wlk_tread_at(lens, hit.paged, hit.relief, hit.crumbs + vec4(0.0, 0.0, 0.0, smeared), sun);
    }
    float level_m = wlk_trail_materials(print, lens, hit);
    print.depth = print.water > 0.5 ? min(hit.depth_m, level_m) : hit.depth_m;
    print.open = wlk_trail_openness(hit, max(print.depth, 0.0));
    print.glow = exp(-SNOW_DIMMING_PER_M * max(print.depth, 0.0));
    return wlk_trail_slope(lens, hit.paged.xy, hit.place, hit.depth_m, hit.section, hit.relief.w);
}

void wlk_trail_fade(inout wlk_print print, float shown) {
    print.touched *= shown;
    print.pressed *= shown;
    print.bared *= shown;
    print.soil *= shown;
    print.mud *= shown;
    print.water *= shown;
    print.tone = mix(1.0, print.tone, shown);
    print.sunlit = mix(1.0, print.sunlit, shown);
    print.open = mix(1.0, print.open, shown);
}

// `slope` is the untouched ground's rise toward the east and the south.
wlk_print wlk_print_of(vec3 point, vec2 slope, vec3 to_eye, vec3 to_sun, float footprint_m) {
    const float LOWEST_SUN = 0.03, CLODS_M = 0.02;
    wlk_print print = wlk_no_print(point, slope);
    float shown = wlk_trails_inputs.texels_per_m > 0.0 ? wlk_trails_shown(point.xz, footprint_m) : 0.0;
    vec3 eye = wlk_trail_bearing(to_eye, slope, WLK_TRAIL_LOWEST_EYE),
         sun = wlk_trail_bearing(to_sun, slope, LOWEST_SUN);
    vec2 drift = -eye.xy / eye.z;
    float rim_m = shown > 0.0 ? wlk_trail_rim_over(point.xz, drift) : 0.0;
    if (rim_m <= 0.0) {
        return print;
    }
    rim_m += min(rim_m + 0.005, CLODS_M);
    wlk_trail_lens lens = wlk_trail_lens_of(footprint_m);
    wlk_trail_cursor cursor = wlk_trail_cursor(vec2(0.5), vec3(0.0));
    wlk_trail_hit hit;
    hit.depth_m = wlk_trail_march(lens, cursor, point.xz, drift, rim_m);
    hit.place = point.xz + hit.depth_m * drift;
    hit.paged = wlk_trail_find(hit.place);
    if (hit.paged.x == 0.0) {
        return print;
    }
    hit.relief = wlk_trail_relief_at(hit.paged.xy, lens.level);
    hit.on_floor = 0.0;
    hit.tread = vec4(0.0);
    // Half of the pixels that are near a trail are beside it, and take only its shadow.
    vec2 rise = hit.relief.xy != vec2(0.0) ? wlk_trail_examine(print, lens, hit, sun) : vec2(0.0);
    print.position = point + print.depth * vec3(drift.x, dot(drift, slope) - 1.0, drift.y);
    // Light spreads in snow and in muddy water, which softens their shadows.
    print.sunlit = wlk_trail_clearance(lens, cursor, print.position.xz, print.depth, sun, rim_m,
                                       0.025 + 0.04 * print.snow + 0.12 * print.water);
    // A tread in the shade does not see the bright ground that a slope of its steepness would.
    rise += hit.on_floor * mix(0.45, 1.0, print.sunlit) * hit.tread.yz;
    rise = slope + shown * mix(rise, -slope, print.water);
    print.normal = normalize(vec3(-rise.x, 1.0, -rise.y));
    print.sunlit *= mix(1.0, hit.tread.w, hit.on_floor * (1.0 - print.water));
    print.mirror = print.water > 0.0 ? wlk_trail_clearance(lens, cursor, print.position.xz, print.depth,
                                                           vec3(-eye.xy, eye.z), rim_m, 0.02)
                                     : print.open;
    wlk_trail_fade(print, shown);
    return print;
}

// ---- For the host.

// Where a pixel's ray, which meets the untouched ground at `position`, meets the trails. Directions are of unit length.
// `footprint` is the width of the pixel on the ground. All is in the host's axes and unit.
wlk_print wlk_print_at(vec3 position, vec3 normal, vec3 to_eye, vec3 to_sun, float footprint) {
    const float STEEPEST_COSINE = 0.2;
    mat3 axes = mat3(wlk_trails_inputs.axes[0].xyz, wlk_trails_inputs.axes[1].xyz, wlk_trails_inputs.axes[2].xyz);
    float unit_m = wlk_trails_inputs.metres_per_unit;
    vec3 point = (position - wlk_trails_inputs.eye) * axes * unit_m, up = normal * axes;
    wlk_print print = wlk_no_print(point, vec2(0.0));
    if (up.y > STEEPEST_COSINE) {
        print = wlk_print_of(point, -up.xz / up.y, to_eye * axes, to_sun * axes, max(footprint * unit_m, 1e-4));
    }
    print.position = position + axes * (print.position - point) / unit_m;
    print.normal = up.y > STEEPEST_COSINE ? axes * print.normal : normal;
    print.depth /= unit_m;
    return print;
}

// The light on a print, in the unit of the three that it is given: the sun's on print.normal, the sun's on the
// untouched ground, and the sky's. Walls pass light on to one another. Snow also lets it through, and ice takes some
// red from it.
vec3 wlk_print_lux(wlk_print print, vec3 albedo, vec3 sun_on_print, vec3 sun_on_ground, vec3 sky) {
    const vec3 THROUGH_ICE = vec3(2.0, 1.1, 0.45); // powers of the glow
    float walled = 1.0 - print.open;
    vec3 from_walls = albedo * (walled * print.open * sky +
                                max(1.2 * walled, 0.25 * print.touched * (1.0 - print.sunlit)) * sun_on_ground);
    vec3 from_snow = pow(vec3(print.glow), THROUGH_ICE) *
                     (0.55 * walled * sky + 0.33 * max(walled, 1.0 - print.sunlit) * sun_on_ground);
    return print.sunlit * sun_on_print + print.open * sky + mix(from_walls, from_snow, print.snow);
}

#endif
