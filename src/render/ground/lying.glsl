// Snow and water on the ground. The snow is drawn here, among the plants; the surfaces' stage adds the water.
#ifndef WLK_RENDER_GROUND_LYING_GLSL
#define WLK_RENDER_GROUND_LYING_GLSL

#include "render/ground/light.glsl"
#include "render/growth/blades.glsl"
#include "render/growth/plants.glsl"
#include "render/surfaces/state.glsl"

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

// Gives the land the snow's relief, and leaves its albedo for the plants.
lying lay_weather(site here, mottling noise, inout surface land) {
    const float SLOUGHING = 1.4; // a mountainside sheds snow at a gentler slope than a roof
    wlk_weathering weather = weathering_now();
    float sunken = -noise.yard.x - 0.6 * noise.field.y + 2.0 * land.trough + 0.15 * noise.tuft.x;
    float level = fade_out(0.02, 0.06, length(here.slope));
    lying lies = lying(0.0, 0.0, 0.0, level * smoothstep(0.0, 0.3, sunken - 3.2 + 0.7 * weather.water_mm), 0.0);
    lies.pool *= weather.wetness * (1.0 - land.path);
    if (weather.snow_cover > 0.0) {
        wlk_spot spot = spot_at(here.point, normal_of(here.slope), here.footprint_m);
        spot.normal = normal_of(SLOUGHING * mix(land.slope, here.slope, on_path(land)));
        float height = 0.12 * (noise.yard.y + noise.tuft.y) + 0.08 * noise.field.w - 0.3 * land.trough;
        lies.fallen = wlk_snow_share(weather, spot, wlk_relief(height, vec2(0.0), vec2(0.0)));
        lies.snow = land.snow_kept * lies.fallen;
        lies.snow_albedo = weather.snow_albedo * (1.0 + 0.012 * (noise.yard.z + noise.field.z + noise.tuft.z));
        vec2 drifts = 0.015 * noise.field.zw + 0.05 * noise.yard.zw + 0.04 * noise.tuft.xw;
        land.slope =
            mix(land.slope, mix(here.slope, land.slope, 0.3 * (1.0 - land.turf)) + drifts, smoothed_by(lies, land));
        land.open = mix(land.open, 1.0, smoothed_by(lies, land));
    }
    return lies;
}

// The share of plants so tall that stands out of the snow, which bends them.
float unburied(lying lies, float height_m) {
    const float BURYING = 0.5; // the share of its height in snow that hides a plant
    return 1.0 - lies.fallen * saturate(weathering.snow.x / (BURYING * height_m));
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
