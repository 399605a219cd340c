// Welkin's light, shadows and air, for a host's own shaders: Vulkan GLSL, or OpenGL GLSL from 4.30, in any stage.
// Include this file, or paste it after #version. It reads what wlk_view_shader_inputs() hands out.
//
// Define before it:
//   WLK_FIRST_BINDING  the uniform block's binding; texture i is at WLK_FIRST_BINDING + 1 + i. Without it, the
//                      declarations carry no binding, and the host assigns them by name.
//   WLK_SET            the descriptor set, in Vulkan; 0 by default.
//
// Positions are those that the camera's view matrix takes: in the host's axes and unit, relative to its `origin`.
// Directions are of unit length. Light is linear Rec. 709 times the view's pre-exposure, like the colour image.
#ifndef WLK_WELKIN_GLSL
#define WLK_WELKIN_GLSL

#if defined(WLK_FIRST_BINDING) && __VERSION__ < 440
#extension GL_ARB_enhanced_layouts : require // for a sum in a binding
#endif

// ---- How the shadow maps are read. Welkin's own passes share this part, which is in metres east, up and south.

const int WLK_CASCADES = 4;

// The cascades lie on the plane of the lowest cloud base, each four times as wide as the last.
struct wlk_cloud_cascades {
    vec4 middle_u, middle_v, uv_per_m;
    vec3 toward_sun;
    float plane_m; // above sea level
    vec2 middle_from_eye_m;
    float top_m;
    float mean_direct; // the share of the beam that passes the clouds on average
};

const float WLK_CIRRUS_SPAN_M = 20400.0;

// x: the share of the beam that is stopped; y: that times the share of the way from plane to top at which it is.
// z: the share that cirrus stops; w: its height above the plane, in WLK_CIRRUS_SPAN_M.
// `first` is the first slice of a set of cascades.
vec4 wlk_beam_stopped(sampler3D map, wlk_cloud_cascades cascades, int first, int index, vec2 from_middle_m) {
    if (index >= WLK_CASCADES) {
        return vec4(1.0, 0.3, 0.0, 0.0) * (first == 0 ? 1.0 - cascades.mean_direct : 0.0);
    }
    vec4 own = vec4(equal(ivec4(index), ivec4(0, 1, 2, 3))); // an index would put the cascades in slow memory
    vec2 uv =
        vec2(dot(own, cascades.middle_u), dot(own, cascades.middle_v)) + from_middle_m * dot(own, cascades.uv_per_m);
    return textureLod(map, vec3(uv, (float(first + index) + 0.5) / float(textureSize(map, 0).z)), 0.0);
}

float wlk_sun_through_set(sampler3D map, wlk_cloud_cascades cascades, int first, vec2 from_eye_m, float height_m) {
    const float USED = 0.45;      // of a cascade's side, from its middle; the rim may be waiting for its refresh
    const float CLEARS_M = 400.0; // over this height a point rises out of a cloud's shadow
    float above_plane_m = height_m - cascades.plane_m;
    float span_m = cascades.top_m - cascades.plane_m;
    if (span_m <= 0.0) {
        return 1.0;
    }
    vec2 from_middle_m =
        from_eye_m - cascades.middle_from_eye_m - above_plane_m / cascades.toward_sun.y * cascades.toward_sun.xz;
    float reach_m = max(abs(from_middle_m.x), abs(from_middle_m.y)) / USED;
    // In sides of the first cascade. Each is four times as wide as the one before, and the last may be wider still.
    float reach = min(reach_m * cascades.uv_per_m.x, max(64.0 * reach_m * cascades.uv_per_m.w, 16.0));
    float level = max(0.5 * log2(reach + 1e-6) + 1.0, 0.0);
    vec4 stopped = wlk_beam_stopped(map, cascades, first, int(level), from_middle_m);
    float coarser = 5.0 * fract(level) - 4.0;
    if (coarser > 0.0) {
        stopped = mix(stopped, wlk_beam_stopped(map, cascades, first, int(level) + 1, from_middle_m), coarser);
    }
    float cloud_m = span_m * stopped.y / max(stopped.x, 0.02);
    float beneath = above_plane_m < span_m ? 1.0 - smoothstep(cloud_m, cloud_m + CLEARS_M, above_plane_m) : 0.0;
    return (1.0 - stopped.x * beneath) * (above_plane_m < stopped.w * WLK_CIRRUS_SPAN_M ? 1.0 - stopped.z : 1.0);
}

// While there are storms, or clouds of the game's own, the map has a second set of cascades for them.
float wlk_sun_through_clouds(sampler3D map, wlk_cloud_cascades cascades, vec2 from_eye_m, float height_m) {
    float passed = wlk_sun_through_set(map, cascades, 0, from_eye_m, height_m);
    if (textureSize(map, 0).z > WLK_CASCADES) {
        passed *= wlk_sun_through_set(map, cascades, WLK_CASCADES, from_eye_m, height_m);
    }
    return passed;
}

const vec4 WLK_OPEN_HORIZON = vec4(-0.2, 0.0, 0.0, 0.0);

// The land's horizon toward the sun, from the finest cascades that hold a place: its tangent, its inverse distance,
// and the heights above the lowest land of the shadow's top and of the ground. A cascade is its middle and its texel.
vec4 wlk_horizon_at(sampler2D map, vec4 cascades[WLK_CASCADES], float texels, vec2 place) {
    vec4 horizon = vec4(0.0);
    float left = 1.0;
    for (int index = 0; index < WLK_CASCADES && left > 0.0; index++) {
        vec2 at = (place - cascades[index].xy) / (0.5 * cascades[index].z * texels);
        float weight = left * (1.0 - smoothstep(0.8, 0.98, max(abs(at.x), abs(at.y))));
        if (weight > 0.0) {
            horizon += weight * textureLod(map, (0.5 * at + 0.5 + vec2(index & 1, index >> 1)) / vec2(2, 3), 0.0);
            left -= weight;
        }
    }
    return horizon + left * WLK_OPEN_HORIZON;
}

// The share of the sun that clears a horizon, seen from `lift_m` above the ground.
float wlk_sun_over_horizon(vec2 horizon, vec3 sun, float lift_m) {
    float tangent = sun.y / max(length(sun.xz), 1e-3);
    // The sun's radius, and the doubt in a near horizon.
    float softness = 0.006 + 0.03 * abs(tangent) + 1.5 * horizon.y;
    return smoothstep(-softness, softness, tangent - horizon.x + lift_m * horizon.y);
}

// Slices of the air's volume: the first is at the eye, and the gaps double with every second one.
const int WLK_AIR_SLICES = 32;

float wlk_air_slice_m(float slice, float scale_m) {
    return scale_m * (exp2(0.5 * slice) - 1.0);
}

#ifndef WLK_FORMULAS_ONLY

// ---- The inputs. Their layout is Welkin's own, and may change with its version.

#ifndef WLK_SET
#define WLK_SET 0
#endif
#if !defined(WLK_FIRST_BINDING)
#define WLK_BOUND(slot)
#elif defined(VULKAN)
#define WLK_BOUND(slot) layout(set = WLK_SET, binding = WLK_FIRST_BINDING + slot)
#else
#define WLK_BOUND(slot) layout(binding = WLK_FIRST_BINDING + slot)
#endif

WLK_BOUND(0) layout(std140) uniform wlk_inputs_block {
    mat4 clip_from_eye;
    vec4 axes[3];    // east, up and south, in the host's axes
    vec4 ambient[9]; // spherical harmonics of irradiance, with their constants
    vec4 land_cascades[WLK_CASCADES];
    wlk_cloud_cascades cloud_cascades;
    vec3 eye; // as a position of the host's
    float metres_per_unit;
    vec3 sun_direction; // in the host's axes
    float eye_height_m;
    vec3 sun_lux;
    float sky_gain;
    vec3 along_ray; // a point's product with this is its distance in an orthographic view; else zero
    float air_scale_m;
    vec2 size_px;
    float land_texels; // 0 for level ground
    float lowest_m;
    vec4 flash_direction, flash_lux;
    vec4 water, snow, pattern_place, fall, mantle; // for surfaces.glsl
}
wlk_inputs;

WLK_BOUND(1) uniform samplerCube wlk_sky_map;
WLK_BOUND(2) uniform sampler3D wlk_cloud_shadow_map;
WLK_BOUND(3) uniform sampler2D wlk_land_shadow_map;
WLK_BOUND(4) uniform sampler3D wlk_noise_map;
WLK_BOUND(5) uniform sampler3D wlk_air_map;
WLK_BOUND(6) uniform sampler2D wlk_clouds_map;
WLK_BOUND(7) uniform sampler2D wlk_cloud_distances_map;

const float WLK_EARTH_RADIUS_M = 6371000.0;

vec3 wlk_turned(vec3 v) {
    return vec3(dot(wlk_inputs.axes[0].xyz, v), dot(wlk_inputs.axes[1].xyz, v), dot(wlk_inputs.axes[2].xyz, v));
}

vec3 wlk_from_eye_m(vec3 position) {
    return wlk_turned(position - wlk_inputs.eye) * wlk_inputs.metres_per_unit;
}

// The Earth curves away beneath a level line from the eye.
float wlk_height_m(vec3 from_eye_m) {
    float radius_m = WLK_EARTH_RADIUS_M + wlk_inputs.eye_height_m;
    return wlk_inputs.eye_height_m + from_eye_m.y + 0.5 * dot(from_eye_m.xz, from_eye_m.xz) / radius_m;
}

// ---- Light.

// The share of the sun's beam that the clouds let through to a position.
float wlk_cloud_shadow(vec3 position) {
    vec3 point = wlk_from_eye_m(position);
    return wlk_sun_through_clouds(wlk_cloud_shadow_map, wlk_inputs.cloud_cascades, point.xz, wlk_height_m(point));
}

// And the share that Welkin's terrain leaves.
float wlk_land_shadow(vec3 position) {
    const float SHADOW_EDGE_M = 120.0; // of a range that stands behind the horizon that the ground sees
    if (wlk_inputs.land_texels == 0.0) {
        return 1.0;
    }
    vec3 point = wlk_from_eye_m(position);
    vec4 horizon = wlk_horizon_at(wlk_land_shadow_map, wlk_inputs.land_cascades, wlk_inputs.land_texels, point.xz);
    float above_lowest_m = max(wlk_height_m(point) - wlk_inputs.lowest_m, horizon.w);
    return min(wlk_sun_over_horizon(horizon.xy, wlk_turned(wlk_inputs.sun_direction), above_lowest_m - horizon.w),
               smoothstep(-SHADOW_EDGE_M, 0.0, above_lowest_m - horizon.z));
}

// Toward the sun, or the host's key light.
vec3 wlk_sun_direction() {
    return wlk_inputs.sun_direction;
}

// Illuminance normal to the beam at the frame's focus, through air and fog but before the clouds.
vec3 wlk_sun_lux() {
    return wlk_inputs.sun_lux;
}

// The same, with both shadows.
vec3 wlk_sunlight(vec3 position) {
    return wlk_inputs.sun_lux * (wlk_cloud_shadow(position) * wlk_land_shadow(position));
}

// Lightning, as a second distant light at the frame's focus. It is zero between flashes, and no part of the ambient.
vec3 wlk_flash_direction() {
    return wlk_inputs.flash_direction.xyz;
}

vec3 wlk_flash_lux() {
    return wlk_inputs.flash_lux.rgb;
}

// Illuminance from sky, clouds and ground. A matte surface returns albedo / pi of it.
vec3 wlk_ambient(vec3 normal) {
    float x = normal.x, y = normal.y, z = normal.z;
    float terms[9] = float[9](1.0, y, z, x, x * y, y * z, 3.0 * z * z - 1.0, x * z, x * x - y * y);
    vec3 lux = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        lux += wlk_inputs.ambient[i].rgb * terms[i];
    }
    return max(lux, 0.0);
}

// What a surface of this roughness, from 0 to 1, mirrors of sky, clouds and ground. The sun's disc is not in it.
vec3 wlk_sky_radiance(vec3 direction, float roughness) {
    float level = roughness * float(textureQueryLevels(wlk_sky_map) - 1);
    return wlk_inputs.sky_gain * textureLod(wlk_sky_map, wlk_turned(direction), level).rgb;
}

// ---- What lies between the eye and a transparent object.

// A surface of some colour is seen as light + transmittance * colour.
struct wlk_veil {
    vec3 light;
    vec3 transmittance;
};

// The volume holds light in its first half and optical depth in its second. Both grow evenly between two slices.
wlk_veil wlk_air_veil(vec2 uv, float distance_m) {
    float slice = min(floor(2.0 * log2(1.0 + distance_m / wlk_inputs.air_scale_m)), float(WLK_AIR_SLICES - 2));
    float near_m = wlk_air_slice_m(slice, wlk_inputs.air_scale_m);
    float far_m = wlk_air_slice_m(slice + 1.0, wlk_inputs.air_scale_m);
    slice += clamp((distance_m - near_m) / (far_m - near_m), 0.0, 1.0);
    vec2 texels = vec2(textureSize(wlk_air_map, 0).xy);
    vec3 at = vec3((0.5 + uv * (texels - 1.0)) / texels, (slice + 0.5) / float(2 * WLK_AIR_SLICES));
    return wlk_veil(textureLod(wlk_air_map, at, 0.0).rgb,
                    exp(-textureLod(wlk_air_map, at + vec3(0.0, 0.0, 0.5), 0.0).rgb));
}

// The share of a pixel's cloud that is nearer than a distance. It rises from where the cloud starts to where it ends,
// by the power that gives the cloud its mean distance.
float wlk_cloud_share(ivec2 pixel, float distance_m) {
    vec3 span = texelFetch(wlk_cloud_distances_map, pixel, 0).xyz; // start and length in kilometres; the power
    float way = (0.001 * distance_m - span.x) / max(span.y, 1e-4);
    return way <= 0.0 ? 0.0 : way >= 1.0 ? 1.0 : pow(way, span.z);
}

// The air and cloud between the eye and a position in view, once wlk_view_sky() has been called.
wlk_veil wlk_veil_at(vec3 position) {
    vec3 point = wlk_from_eye_m(position);
    vec4 clip = wlk_inputs.clip_from_eye * vec4(point, 1.0);
    vec2 uv = clamp(0.5 * clip.xy / max(clip.w, 1e-6) + 0.5, 0.0, 1.0);
    float distance_m = wlk_inputs.along_ray == vec3(0.0) ? length(point) : max(dot(point, wlk_inputs.along_ray), 0.0);
    wlk_veil air = wlk_air_veil(uv, distance_m);

    ivec2 pixel = ivec2(min(uv * wlk_inputs.size_px, wlk_inputs.size_px - 1.0));
    // Its light, with the air before it, and its opacity.
    vec4 cloud = texelFetch(wlk_clouds_map, pixel, 0) * wlk_cloud_share(pixel, distance_m);
    return wlk_veil(cloud.rgb + (1.0 - cloud.a) * air.light, (1.0 - cloud.a) * air.transmittance);
}

// ---- The clouds' noises. They lie about 0, within -0.5 and 0.5, and repeat after 1 along each axis.

// Round domes with sharp creases between them, highest in the creases: three octaves, the first of 5 cells.
float wlk_billows(vec3 place) {
    return textureLod(wlk_noise_map, place, 0.0).x - 0.5;
}

// Soft streaks: four octaves, the first of 4 cells.
float wlk_wisps(vec3 place) {
    return textureLod(wlk_noise_map, place, 0.0).y - 0.5;
}

#endif
#endif
