// The waves of wlk_waves_at(), for a host's own water: Vulkan GLSL, or OpenGL GLSL from 4.30, in any stage.
// Include this file, or paste it after #version. It reads what wlk_view_waves_inputs() hands out, and needs no other.
//
// Define before it:
//   WLK_WAVES_BINDING  the uniform block's binding; the texture is at the next one. Without it, the declarations carry
//                      no binding, and the host assigns them by name.
//   WLK_SET            the descriptor set, in Vulkan; 0 by default.
//
// Positions are those that the camera's view matrix takes: in the host's axes and unit, relative to its `origin`.
#ifndef WLK_WAVES_GLSL
#define WLK_WAVES_GLSL

#if defined(WLK_WAVES_BINDING) && __VERSION__ < 440 && !defined(WLK_FIRST_BINDING) &&                                  \
    !(defined(WLK_WATER_GLSL) && defined(WLK_WATER_BINDING))
#extension GL_ARB_enhanced_layouts : require // for a sum in a binding
#endif

// ---- The inputs. Their layout is Welkin's own, and may change with its version.

#ifndef WLK_SET
#define WLK_SET 0
#endif
#if !defined(WLK_WAVES_BINDING)
#define WLK_WAVES_BOUND(slot)
#elif defined(VULKAN)
#define WLK_WAVES_BOUND(slot) layout(set = WLK_SET, binding = WLK_WAVES_BINDING + slot)
#else
#define WLK_WAVES_BOUND(slot) layout(binding = WLK_WAVES_BINDING + slot)
#endif

const int WLK_WAVE_WINDOWS = 3;

// Unless it says otherwise, all is in metres east and south of the eye.
WLK_WAVES_BOUND(0) layout(std140) uniform wlk_waves_block {
    vec4 windows[WLK_WAVE_WINDOWS]; // its corner, and its cells in a metre
    vec2 focus;
    float cells;       // along a window's side; 0 while there are no waves
    float reach_cells; // from the focus, to where a window has faded out
    vec4 axes[3];      // east, up and south, in the host's axes
    vec3 eye;          // as a position of the host's
    float metres_per_unit;
    float fade_per_cell;
}
wlk_waves_inputs;

// The windows one under another, finest first, with four levels: the height in metres, the slope, and the foam.
WLK_WAVES_BOUND(1) uniform sampler2D wlk_waves_map;

// ---- In Welkin's axes, and in metres from the eye.

vec4 wlk_waves_texel(vec2 cells, float level) {
    return textureLod(wlk_waves_map, cells / (wlk_waves_inputs.cells * vec2(1.0, WLK_WAVE_WINDOWS)), level);
}

// A cubic B-spline from four bilinear samples: a mirror shows every crease in a slope.
vec4 wlk_waves_spline(vec2 cells) {
    vec2 whole = floor(cells - 0.5), t = cells - 0.5 - whole, s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 before = first + 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    vec2 low = whole + 0.5 - first / before, high = whole + 1.5 + last / (1.0 - before);
    return mix(mix(wlk_waves_texel(high, 0.0), wlk_waves_texel(vec2(low.x, high.y), 0.0), before.x),
               mix(wlk_waves_texel(vec2(high.x, low.y), 0.0), wlk_waves_texel(low, 0.0), before.x), before.y);
}

vec4 wlk_waves_of_window(int window, vec2 place, float footprint_m) {
    const float LAST_LEVEL = 3.0, GONE_LEVEL = 4.5; // a window's longest waves are about 2^5 cells
    vec4 lie = wlk_waves_inputs.windows[window];
    vec2 away = abs(place - wlk_waves_inputs.focus) * lie.z;
    float level = log2(max(footprint_m * lie.z, 1e-3)) + 0.5;
    float share =
        smoothstep(0.0, 1.0, (wlk_waves_inputs.reach_cells - max(away.x, away.y)) * wlk_waves_inputs.fade_per_cell) *
        (1.0 - smoothstep(LAST_LEVEL, GONE_LEVEL, level));
    if (share <= 0.0) {
        return vec4(0.0);
    }
    vec2 cells = (place - lie.xy) * lie.z + vec2(0.0, wlk_waves_inputs.cells * float(window));
    vec4 coarse = level > 0.0 ? wlk_waves_texel(cells, max(level, 1.0)) : vec4(0.0);
    return share * (level < 1.0 ? mix(wlk_waves_spline(cells), coarse, max(level, 0.0)) : coarse);
}

// The height, the rise toward the east and the south, and the foam.
vec4 wlk_waves_of(vec2 place, float footprint_m) {
    vec4 sum = vec4(0.0);
    if (wlk_waves_inputs.cells > 0.0) {
        for (int window = 0; window < WLK_WAVE_WINDOWS; window++) {
            vec4 own = wlk_waves_of_window(window, place, footprint_m);
            sum = vec4(sum.xyz + own.xyz, max(sum.w, own.w));
        }
    }
    return sum;
}

// ---- For the host.

struct wlk_wave {
    vec3 lift;   // moves a point of the level surface onto the waves, in the host's axes and unit
    vec3 normal; // in the host's axes
    float foam;  // the share of the surface that it covers
};

// `footprint` is the width of a pixel on the water, or of a mesh's cells, in the host's unit. Waves too short for it
// are left out.
wlk_wave wlk_wave_at(vec3 position, float footprint) {
    mat3 axes = mat3(wlk_waves_inputs.axes[0].xyz, wlk_waves_inputs.axes[1].xyz, wlk_waves_inputs.axes[2].xyz);
    float unit_m = wlk_waves_inputs.metres_per_unit;
    vec4 sum = wlk_waves_of(((position - wlk_waves_inputs.eye) * axes).xz * unit_m, footprint * unit_m);
    return wlk_wave(axes[1] * (sum.x / unit_m), axes * normalize(vec3(-sum.y, 1.0, -sum.z)), sum.w);
}

#endif
