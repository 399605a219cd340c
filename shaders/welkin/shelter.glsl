// What rain and snow can reach, for a host's own shaders: Vulkan GLSL, or OpenGL GLSL from 4.30, in any stage.
// Include this file, or paste it after #version. It reads what wlk_view_shelter_inputs() hands out, and needs no other.
//
// Define before it:
//   WLK_SHELTER_BINDING  the uniform block's binding; the texture is at the next one. Without it, the declarations
//                        carry no binding, and the host assigns them by name.
//   WLK_SET              the descriptor set, in Vulkan; 0 by default.
//
// Positions are those that the camera's view matrix takes: in the host's axes and unit, relative to its `origin`.
#ifndef WLK_SHELTER_GLSL
#define WLK_SHELTER_GLSL

#if defined(WLK_SHELTER_BINDING) && __VERSION__ < 440 && !defined(WLK_FIRST_BINDING) && !defined(WLK_WIND_BINDING)
#extension GL_ARB_enhanced_layouts : require // for a sum in a binding
#endif

// ---- The inputs. Their layout is Welkin's own, and may change with its version.

#ifndef WLK_SET
#define WLK_SET 0
#endif
#if !defined(WLK_SHELTER_BINDING)
#define WLK_SHELTER_BOUND(slot)
#elif defined(VULKAN)
#define WLK_SHELTER_BOUND(slot) layout(set = WLK_SET, binding = WLK_SHELTER_BINDING + slot)
#else
#define WLK_SHELTER_BOUND(slot) layout(binding = WLK_SHELTER_BINDING + slot)
#endif

// Unless it says otherwise, all is in metres east, up and south of the eye. A line of fall is known by its foot: the
// place where it crosses the level of the map's datum.
WLK_SHELTER_BOUND(0) layout(std140) uniform wlk_shelter_block {
    vec4 axes[3]; // east, up and south, in the host's axes
    vec3 eye;     // as a position of the host's
    float metres_per_unit;
    vec3 fall;              // of unit length
    float top_m;            // nothing shelters a point above this
    vec2 slant;             // metres sideways in a metre of fall
    vec2 eye_from_middle_m; // from the foot of the focus to that of the eye
    vec2 middle_m;          // the foot of the focus, within the period of the widest level
    float datum_m;
    float unused;
}
wlk_shelter_inputs;

// A texel is the greatest height above the datum at which its five lines meet a blocker, and its last three bits count
// those that pass by an edge. The levels lie one under another. Each is twice as wide as the last, wraps round, and
// ends with a copy of its first row.
WLK_SHELTER_BOUND(1) uniform sampler2D wlk_shelter_map;

// ---- The map, in Welkin's axes and in metres from the eye.

const int WLK_SHELTER_LEVELS = 5;
const float WLK_SHELTER_TEXELS = 512.0;
const float WLK_SHELTER_TEXEL_M = 0.125; // of the first level
const float WLK_SHELTER_REACH_M = 29.0;  // likewise
const float WLK_NO_SHELTER_M = -1e9;

struct wlk_shelter_place {
    vec2 texels; // whole numbers are the middles of texels
    float texel_m;
    float first_row;
};

// False if the map has nothing to say of the point.
bool wlk_shelter_place_of(vec3 point, out wlk_shelter_place place) {
    vec2 foot_m = wlk_shelter_inputs.eye_from_middle_m + point.xz + wlk_shelter_inputs.slant * point.y;
    int level = findMSB(int(min(max(abs(foot_m.x), abs(foot_m.y)) / WLK_SHELTER_REACH_M, 1e3))) + 1;
    place.texel_m = WLK_SHELTER_TEXEL_M * float(1 << level);
    place.texels = (wlk_shelter_inputs.middle_m + foot_m) / place.texel_m - 0.5;
    place.first_row = float(level) * (WLK_SHELTER_TEXELS + 1.0);
    return level < WLK_SHELTER_LEVELS && wlk_shelter_inputs.top_m > WLK_NO_SHELTER_M;
}

// Of a texel and the three after it, in the order of textureGather().
vec4 wlk_shelter_four(wlk_shelter_place place, vec2 texel) {
    const vec2 SIZE = vec2(WLK_SHELTER_TEXELS, float(WLK_SHELTER_LEVELS) * (WLK_SHELTER_TEXELS + 1.0));
    vec2 corner = mod(texel, WLK_SHELTER_TEXELS) + vec2(1.0, 1.0 + place.first_row);
    return textureGather(wlk_shelter_map, corner / SIZE);
}

// The highest of the four nearest texels' blockers, or WLK_NO_SHELTER_M.
float wlk_shelter_height_of(vec3 point) {
    wlk_shelter_place place;
    if (!wlk_shelter_place_of(point, place)) {
        return WLK_NO_SHELTER_M;
    }
    vec4 heights_m = wlk_shelter_four(place, floor(place.texels)) + wlk_shelter_inputs.datum_m;
    float highest_m = max(max(heights_m.x, heights_m.y), max(heights_m.z, heights_m.w));
    return highest_m > 0.5 * WLK_NO_SHELTER_M ? highest_m : WLK_NO_SHELTER_M;
}

// How many lines of four texels stand above a level, and before a plane. Clamped products are faster than comparisons.
float wlk_shelter_lines(vec4 four, float level_m, float leaning, vec2 columns_m, vec2 rows_m, vec2 columns, vec2 rows) {
    const float SHARP = 1e6;
    vec4 above_m = four - level_m, before_m = leaning * above_m + (columns_m.xyyx + rows_m.yyxx);
    vec4 covered = 1.0 - 0.2 * vec4(floatBitsToUint(four) & 7u);
    return dot(columns.xyyx * rows.yyxx * covered,
               clamp(SHARP * above_m, 0.0, 1.0) * clamp(SHARP * before_m, 0.0, 1.0));
}

// The share of the lines in a square of three texels that are stopped above the point and before its surface. What
// lies in the surface's own plane stops none, however steep that is.
float wlk_shelter_stopped(wlk_shelter_place place, float height_m, vec3 normal, float clearance_m) {
    const float BACK_TEXELS = 20.0;  // how far behind itself a surface that is turned away counts blockers
    const float ASIDE_TEXELS = 0.45; // a texel's highest line is so far from its middle
    normal = normal.y < -0.3 ? vec3(0.0, -1.0, 0.0) : normal; // an underside is behind all that is above it
    float facing = normal.y - dot(normal.xz, wlk_shelter_inputs.slant);
    float least_m = clearance_m + place.texel_m * (ASIDE_TEXELS * length(normal.xz) + BACK_TEXELS * min(facing, 0.0));
    vec2 middle = place.texels + normal.xz; // out from a wall
    vec2 first = floor(middle) - 1.0;
    mat4 fours = mat4(wlk_shelter_four(place, first), wlk_shelter_four(place, first + vec2(2.0, 0.0)),
                      wlk_shelter_four(place, first + vec2(0.0, 2.0)), wlk_shelter_four(place, first + 2.0));
    vec4 highest_m = max(max(fours[0], fours[1]), max(fours[2], fours[3]));
    float level_m = height_m - wlk_shelter_inputs.datum_m, leaning = max(facing, 0.0);
    if (all(lessThan(highest_m, vec4(level_m)))) {
        return 0.0;
    }
    const vec4 STEPS = vec4(0.0, 1.0, 2.0, 3.0);
    vec4 x_m = place.texel_m * normal.x * (first.x - place.texels.x + STEPS) - least_m;
    vec4 z_m = place.texel_m * normal.z * (first.y - place.texels.y + STEPS);
    vec2 way = middle - first - 1.0;
    vec4 x = vec4(1.0 - way.x, 1.0, 1.0, way.x), z = vec4(1.0 - way.y, 1.0, 1.0, way.y);
    return (wlk_shelter_lines(fours[0], level_m, leaning, x_m.xy, z_m.xy, x.xy, z.xy) +
            wlk_shelter_lines(fours[1], level_m, leaning, x_m.zw, z_m.xy, x.zw, z.xy) +
            wlk_shelter_lines(fours[2], level_m, leaning, x_m.xy, z_m.zw, x.xy, z.zw) +
            wlk_shelter_lines(fours[3], level_m, leaning, x_m.zw, z_m.zw, x.zw, z.zw)) /
           9.0;
}

float wlk_shelter_clearance_m(wlk_shelter_place place) {
    return 0.01 + 0.1 * place.texel_m;
}

// A straight edge stops half of the lines, and a corner fewer, so the soft part lies outside.
float wlk_open_to_fall_of(vec3 point, vec3 normal) {
    wlk_shelter_place place;
    if (!wlk_shelter_place_of(point, place) || point.y > wlk_shelter_inputs.top_m) {
        return 1.0;
    }
    return 1.0 - smoothstep(0.0, 0.4, wlk_shelter_stopped(place, point.y, normal, wlk_shelter_clearance_m(place)));
}

// A narrow band in the outer part of the soft edge. A coarse level spreads the same water wider.
float wlk_drip_of(vec3 point) {
    const float LEAST_DROP_M = 0.3;
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    wlk_shelter_place place;
    if (!wlk_shelter_place_of(point, place) || point.y > wlk_shelter_inputs.top_m) {
        return 0.0;
    }
    float stopped = wlk_shelter_stopped(place, point.y, UP, wlk_shelter_clearance_m(place));
    float across = 5.0 * stopped;
    if (across <= 0.0 || across >= 1.0) {
        return 0.0;
    }
    float high = wlk_shelter_stopped(place, point.y, UP, LEAST_DROP_M + 2.0 * place.texel_m) / stopped;
    return 4.0 * across * (1.0 - across) * high * WLK_SHELTER_TEXEL_M / place.texel_m;
}

// ---- For the host.

mat3 wlk_shelter_axes() {
    return mat3(wlk_shelter_inputs.axes[0].xyz, wlk_shelter_inputs.axes[1].xyz, wlk_shelter_inputs.axes[2].xyz);
}

vec3 wlk_shelter_point(vec3 position) {
    return (position - wlk_shelter_inputs.eye) * wlk_shelter_axes() * wlk_shelter_inputs.metres_per_unit;
}

// The share of the fall that reaches a surface, with a soft edge. A blocker's own top is open.
float wlk_open_to_fall(vec3 position, vec3 normal) {
    return wlk_open_to_fall_of(wlk_shelter_point(position), normal * wlk_shelter_axes());
}

// For a particle of the host's own, in one fetch.
bool wlk_is_sheltered(vec3 position) {
    vec3 point = wlk_shelter_point(position);
    return point.y < wlk_shelter_height_of(point);
}

// Of unit length.
vec3 wlk_fall_direction() {
    return wlk_shelter_axes() * wlk_shelter_inputs.fall;
}

#endif
