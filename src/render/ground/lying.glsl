// Snow and water on the ground. The snow is drawn here, among the plants; the surfaces' stage adds the water.
#ifndef WLK_RENDER_GROUND_LYING_GLSL
#define WLK_RENDER_GROUND_LYING_GLSL

#include "render/ground/light.glsl"
#include "render/growth/blades.glsl"
#include "render/growth/plants.glsl"
#include "render/stone/grade.glsl"
#include "render/surfaces/state.glsl"

uniform sampler2D ground_lying; // see ground_lying.comp

const float SNOW_ROUGHNESS = 0.62;

struct lying {
    float snow;
    float fallen; // the share under snow before any was cleared
    float snow_albedo;
    float pool;      // where water stands in the turf
    float snow_seen; // the share of the pixel, with that on plants
};

float on_path(surface land) {
    return smoothstep(0.0, 0.2, land.path);
}

// A path keeps its relief under snow.
float smoothed_by(lying lies, surface land) {
    return lies.snow * (1.0 - on_path(land));
}

// Of deviation about 1. Snow gathers in gullies and hollows, and lasts on what is turned from the noon sun.
float snow_sunken(site here, surface land, float fraying) {
    float shaded = weathering.land.noon_south * (land.slope.y - here.grid_slope.y);
    float own = -0.9 * land.ribbed - 9.0 * here.proud_m / max(ground.unit_m, 1.0) + 2.5 * shaded;
    return mix(1.0, 0.6, smoothstep(0.03, 0.3, length(here.hill_slope))) * fraying + own;
}

// The share of the snow that is left where ribs and boulders stand out of a steep, stony slope, however deep it lies.
float past_outcrops(site here, mottling noise, float sunken) {
    float rugged = smoothstep(0.35, 0.85, length(here.slope)) *
                   saturate(0.45 + here.rock + 0.4 * here.scree + 0.3 * here.convexity);
    float proud = -0.7 * sunken + 0.55 * noise.field.z + 0.45 * noise.yard.x;
    return fade_out(-0.25, 0.0, min(proud, 2.8) - mix(3.2, 0.35, rugged));
}

// Sets weathering_now(). Returns how far the snow hides all that the ground is made of, from 0 to 1.
float find_weathering(site here, mottling noise, surface land, ivec2 pixel) {
    const float DEEP_M = 0.36; // no print goes through so much
    vec4 found = texelFetch(ground_lying, pixel, 0);
    weathering_here = wlk_with_texel(weathering_at_focus(), vec4(found.xw, 0.0, 0.0));
    if (found.x == 0.0) {
        return 0.0;
    }
    vec4 state = imageLoad(surface_state, pixel);
    weathering_here.snow_albedo = state.x;
    if (has_mantle()) {
        float sunken = snow_sunken(here, land, 8.0 * state.w - 4.0);
        float depth_m = wlk_in_patches(weathering_here, weathering.land.cell_m, sunken).snow_depth_m;
        weathering_here = wlk_under_snow(weathering_here, depth_m * past_outcrops(here, noise, sunken));
    }
    return smoothstep(0.5 * DEEP_M, DEEP_M, weathering_here.snow_depth_m) * fade_out(0.85, 1.05, length(land.slope)) *
           fade_out(0.15, 0.3, here.rock);
}

// Gives the land the snow's relief, and leaves its albedo for the plants.
void lay_snow(inout lying lies, site here, mottling noise, inout surface land, ivec2 pixel, float burying) {
    vec4 found = imageLoad(surface_state, pixel);
    wlk_weathering weather = weathering_now();
    // Rough ground holds a dusting better than a roof does, and deep snow worse.
    float sloughing = mix(0.5, 1.35, sqrt(min(4.0 * weather.snow_depth_m, 1.0)));
    vec3 normal = normal_of(sloughing * mix(land.slope, here.slope, on_path(land)));
    float height = 0.12 * (noise.yard.y + noise.tuft.y) + 0.08 * noise.field.w - 0.3 * land.trough;
    float share = wlk_snow_share(weather, open_spot_at(here.point, normal, here.footprint_m),
                                 wlk_relief(height, vec2(0.0), vec2(0.0)));
    lies.fallen = mix(share, 1.0, burying);
    lies.snow = land.snow_kept * lies.fallen;
    float thawed = wlk_snow_thawed(weather.snow_albedo);
    float grime = noise.yard.z + noise.field.z + noise.tuft.z + 1.5 * land.ribbed;
    lies.snow_albedo = wlk_snow_whiteness(weather.snow_albedo) * (1.0 + mix(0.004, 0.025, thawed) * grime);

    // Thin snow shows the ground's bumps, and a thaw pits it.
    float thin = mix(0.5, mix(0.14, 0.25, thawed), smoothstep(0.0, 0.3, weather.snow_depth_m)) *
                 (1.0 - 0.5 * (1.0 - burying) * land.turf);
    vec2 grain = mix(0.012, 0.06, thawed) * noise.tuft.xw + 0.03 * thawed * noise.yard.zw + 0.01 * noise.field.zw;
    vec2 slope = mix(here.slope, land.slope, thin) + texelFetch(ground_lying, pixel, 0).yz + grain;
    float smoothed = smoothed_by(lies, land);
    land.slope = mix(land.slope, slope, smoothed);
    land.open = mix(land.open, found.z, smoothed);
    land.sunlit = mix(land.sunlit, found.y, smoothed);
}

// Turf that the snow has lately left is flat and dead.
void wither(inout surface land, vec4 found) {
    const vec3 DEAD_TURF = vec3(0.15, 0.118, 0.068);
    float lately = 0.75 * (found.x > 0.0 ? wlk_snow_thawed(weathering_now().snow_albedo) : found.y);
    land.albedo = mix(land.albedo, graded(DEAD_TURF) * mix(luminance(land.albedo) / luminance(DEAD_TURF), 1.0, 0.4),
                      lately * land.turf * (1.0 - land.soil));
    land.grass = mix(land.grass, DEAD_TURF, lately);
    land.stature *= 1.0 - 0.7 * lately;
    land.bloom.x *= 1.0 - lately;
}

lying lay_weather(site here, mottling noise, inout surface land, ivec2 pixel, float burying) {
    wlk_weathering weather = weathering_now();
    float sunken = -noise.yard.x - 0.6 * noise.field.y + 2.0 * land.trough + 0.15 * noise.tuft.x;
    float level = fade_out(0.02, 0.06, length(here.slope));
    lying lies = lying(0.0, 0.0, 0.0, level * smoothstep(0.0, 0.3, sunken - 3.2 + 0.7 * weather.water_mm), 0.0);
    wither(land, texelFetch(ground_lying, pixel, 0));
    lies.pool *= weather.wetness * land.turf * (1.0 - land.path);
    if (weather.snow_cover > 0.0) {
        lay_snow(lies, here, noise, land, pixel, burying);
    }
    return lies;
}

// The share of the beam that snow returns, as if it were matte and faced the sun. Light travels some way inside it,
// and blue the farthest, so it softens small shadows and tints them.
vec3 snow_facing(site here, surface land, vec3 sun) {
    const vec3 SPREAD = vec3(0.1, 0.14, 0.2);
    float own = land.sunlit * max(dot(normal_of(land.slope), sun), 0.0);
    float round_it = mix(0.5, 1.0, land.sunlit) * max(dot(normal_of(mix(here.slope, land.slope, 0.4)), sun), 0.0);
    return mix(vec3(own), vec3(round_it), SPREAD);
}

// The share of plants so tall that stands out of the snow, which bends them.
float unburied(lying lies, float height_m) {
    const float BURYING = 0.5; // the share of its height in snow that hides a plant
    return 1.0 - lies.fallen * saturate(weathering_now().snow_depth_m / (BURYING * height_m));
}

void bury(inout stand plants, lying lies) {
    float left = unburied(lies, plants.height * plants.cell_m);
    plants.density *= left;
    plants.ceiling *= left;
    plants.hedged *= left;
}

// Water drowns the grass too.
void bury(inout surface land, lying lies) {
    land.stature *= unburied(lies, 0.5 * STRIP_HEIGHT_M) * (1.0 - 0.6 * lies.fallen) * (1.0 - 0.7 * lies.pool);
}

// `clear` is the share of the pixel that no plant hides. Leaves and turf darken less than soil, and carry no film.
vec4 state_of(site here, surface land, lying lies, float clear) {
    const float LEAF_POROSITY = 0.55, SOIL_POROSITY = 0.9;
    float snow = lies.snow_seen + clear * lies.snow;
    float bare = clear * max(max(1.0 - land.turf, 0.6 * land.soil), max(land.rut, lies.pool)) * (1.0 - lies.snow) *
                 (1.0 - land.icy);
    bare *= mix(1.0, smoothstep(0.0, 0.3, here.to_eye.y), land.turf); // from low down, the grass before it hides it
    float hollow = max(0.6 * land.rut + 0.3 * land.trough, lies.pool) - 0.3 * land.turf * (1.0 - lies.pool);
    return vec4(snow, bare * (1.0 - 0.9 * land.drained), 0.5 + 0.5 * (hollow - 0.7 * land.drained),
                mix(LEAF_POROSITY, SOIL_POROSITY, bare) * (1.0 - snow) * (1.0 - land.icy));
}

#endif
