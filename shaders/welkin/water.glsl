// Lakes and rivers, for a host's own shaders: Vulkan GLSL, or OpenGL GLSL from 4.30, in any stage.
// Include this file, or paste it after #version. It reads what wlk_view_water_inputs() hands out, and needs no other.
//
// Define before it:
//   WLK_WATER_BINDING  the uniform block's binding; the two textures are at the next ones. Without it, the declarations
//                      carry no binding, and the host assigns them by name.
//   WLK_SET            the descriptor set, in Vulkan; 0 by default.
//
// Positions are those that the camera's view matrix takes: in the host's axes and unit, relative to its `origin`.
#ifndef WLK_WATER_GLSL
#define WLK_WATER_GLSL

#if defined(WLK_WATER_BINDING) && __VERSION__ < 440 && !defined(WLK_FIRST_BINDING) && !defined(WLK_WIND_BINDING) &&    \
    !defined(WLK_SHELTER_BINDING) && !(defined(WLK_WAVES_GLSL) && defined(WLK_WAVES_BINDING))
#extension GL_ARB_enhanced_layouts : require // for a sum in a binding
#endif

// Between four texels of a map of heights, which a sampler need not filter.
float wlk_water_level(sampler2D map, vec2 size, vec2 uv) {
    vec2 at = uv * size - 0.5, first = floor(at), way = at - first;
    vec4 heights = textureGather(map, (first + 1.0) / size);
    vec2 rows = heights.wx + way.x * (heights.zy - heights.wx);
    return rows.x + way.y * (rows.y - rows.x);
}

#ifndef WLK_FORMULAS_ONLY

// ---- The inputs. Their layout is Welkin's own, and may change with its version.

#ifndef WLK_SET
#define WLK_SET 0
#endif
#if !defined(WLK_WATER_BINDING)
#define WLK_WATER_BOUND(slot)
#elif defined(VULKAN)
#define WLK_WATER_BOUND(slot) layout(set = WLK_SET, binding = WLK_WATER_BINDING + slot)
#else
#define WLK_WATER_BOUND(slot) layout(binding = WLK_WATER_BINDING + slot)
#endif

WLK_WATER_BOUND(0) layout(std140) uniform wlk_water_block {
    mat3x4 from_eye; // takes a position and 1 to metres east, up and south of the eye
    vec2 eye_uv;     // in the maps; outside them if there is no water
    vec2 uv_per_m;
    float eye_height_m;
    float bulge_per_m; // by which the Earth curves away
}
wlk_water_inputs;

// The height above sea level of level water, which goes on under its banks for two cells. Farther off it is -1e6.
WLK_WATER_BOUND(1) uniform sampler2D wlk_water_level_map;
// The velocity east and south and the silt, each times the depth; and the depth.
WLK_WATER_BOUND(2) uniform sampler2D wlk_water_flow_map;

// ---- The water.

const float WLK_FAR_FROM_WATER_M = -1000.0;

struct wlk_water {
    float over_m;    // how far the surface stands above the position: negative on a bank, down to WLK_FAR_FROM_WATER_M
    float surface_m; // its height above sea level, without waves
    float depth_m;   // over the smooth ground, as the simulation has it: films and narrow streams count
    vec3 velocity;   // in the host's axes, and its units a second
    float silt_kg_m3;
};

wlk_water wlk_water_at(vec3 position) {
    vec3 point = vec4(position, 1.0) * wlk_water_inputs.from_eye;
    vec2 uv = wlk_water_inputs.eye_uv + point.xz * wlk_water_inputs.uv_per_m;
    float height_m = wlk_water_inputs.eye_height_m + point.y + wlk_water_inputs.bulge_per_m * dot(point.xz, point.xz);
    float over_m = WLK_FAR_FROM_WATER_M;
    vec4 flow = vec4(0.0);
    if (uv == clamp(uv, 0.0, 1.0)) {
        vec2 size = vec2(textureSize(wlk_water_level_map, 0));
        over_m = max(wlk_water_level(wlk_water_level_map, size, uv) - height_m, over_m);
        flow = textureLod(wlk_water_flow_map, uv, 0.0);
        flow.xyz /= max(flow.w, 1e-4);
    }
    vec3 east = wlk_water_inputs.from_eye[0].xyz, south = wlk_water_inputs.from_eye[2].xyz;
    return wlk_water(over_m, height_m + over_m, flow.w, (flow.x * east + flow.y * south) / dot(east, east), flow.z);
}

#endif
#endif
