#version 450
#extension GL_GOOGLE_include_directive : require

// Fills a view's table of paths: see paths.glsl. Each thread lights the stretch that ends at its slice, and then adds
// up the stretches before it, so that no thread waits on a long chain of texture fetches.
#include "render/air/daylight.glsl"
#include "render/air/paths.glsl"

const int COLUMNS = 8;
const float NIGHT_MEAN = 1.7; // the night's radiance over the whole sphere, to that overhead

layout(local_size_x = COLUMNS, local_size_y = AIR_PATH_SLICES) in;
layout(rgba16f) uniform writeonly image3D result;

struct stretch {
    vec4 glow, beam, depth;
};

shared vec4 glows[AIR_PATH_SLICES][COLUMNS];
shared vec4 beams[AIR_PATH_SLICES][COLUMNS];
shared vec4 depths[AIR_PATH_SLICES]; // the same in every column
shared vec4 transmittances[AIR_PATH_SLICES];

// The light that one half of the table holds.
struct body {
    vec3 direction;
    vec4 strength, beam; // on the air, and on the clouds
    bool casts_beam;     // its half also holds the light that comes from no body
};

body body_of_column(int column) {
    return column < AIR_PATH_AZIMUTHS ? body(world.light_direction, world.sky_strength, world.beam_strength, true)
                                      : body(world.other_direction, world.other_strength, vec4(0.0), false);
}

// The moon's shadow is a shaft toward the sun. Beyond it a sliver of the sun shows, and widens with the distance. It is
// the sun's red limb, and its colour here is matched by eye to the orange that photographs show.
vec4 eclipse_rim(float off_axis_m) {
    const float UMBRA_RADIUS_M = 60e3, PENUMBRA_M = 8000e3;
    const vec4 LIMB = vec4(1.7, 1.0, 0.48, 0.22);
    return LIMB * world.eclipse * max(off_axis_m - UMBRA_RADIUS_M, 0.0) / PENUMBRA_M;
}

// A beam from below the level has grazed the Earth far away. There refraction spreads it, and mountains and clouds
// screen its lowest kilometres, so the edge of the Earth's shadow is soft.
float past_limb(float altitude_m, float sun_rise) {
    const float SCREENED_M = 7000.0, FAR_RISE = 0.025;
    float lowest_m = altitude_m - 0.5 * EARTH_RADIUS_M * sun_rise * sun_rise;
    return mix(1.0, smoothstep(0.0, SCREENED_M, lowest_m), saturate(-sun_rise / FAR_RISE));
}

// What the clouds leave of a metre's clear glow, and what they add to it.
vec4 beneath_clouds(vec4 glow, body light, air_medium medium, float under, float sun_rise, float rise) {
    float altitude_m = deck_altitude_m();
    vec4 sky = light.strength * diffuse_from_body(BAND_DOWN, altitude_m, sun_rise);
    deck_top top = deck_top(light.beam * beam_passed(altitude_m, sun_rise) * max(sun_rise, 0.0),
                            world.keyed != 0 ? key_diffuse(BAND_DOWN, sun_rise) : sky);
    top.sky += light.casts_beam ? night_diffuse(BAND_DOWN) : vec4(0.0);
    air_streams clouds = deck_streams(under, top, light.casts_beam ? world.town_light : vec4(0.0));
    return glow * clear_share(under) + medium.molecules * streams_scattered(clouds, 0.0) +
           medium.haze * streams_scattered(clouds, HAZE_ASYMMETRY * rise);
}

// What a metre of air scatters of the light that a layer of fog beneath it sends back up.
vec4 lit_by_fog(vec4 falling, air_medium medium, float altitude_m, float rise) {
    float beneath =
        fog_layer_above(world.fog.ground, haze.place_m) - fog_layer_above(world.fog.ground, altitude_m + haze.floor_m);
    float resistance = FOG_DIFFUSION * max(beneath, 0.0) * (1.0 - world.fog.dust);
    air_streams fog = air_streams(vec4(0.0), falling * (1.0 - regional_albedo()) * resistance / (1.0 + resistance));
    return medium.molecules * streams_scattered(fog, 0.0) + medium.haze * streams_scattered(fog, HAZE_ASYMMETRY * rise);
}

// A town is some kilometres wide, so its light thins with height. It leaves at low angles, and haze passes it on.
vec4 town_scattered(air_medium medium, float altitude_m, float rise) {
    const float REACH_M = 4000.0;
    const float SLANT = 1.5; // how much longer than the vertical its way through the air is
    float above_m = max(altitude_m + haze.floor_m - haze.place_m, 0.0);
    return SLANT * world.town_light * exp(-above_m / REACH_M) *
           (medium.molecules + medium.haze * (1.3 - 0.8 * abs(rise))) / (2.0 * PI);
}

// `cosine` is that from the ray to the body.
stretch light_stretch(body light, air_ray ray, float from_m, float length_m, float cosine) {
    float middle_m = from_m + 0.5 * length_m;
    float altitude_m = altitude_at(ray, middle_m);
    float sun_rise = rise_along(ray, middle_m, altitude_m, light.direction.y, cosine);
    float rise = rise_along(ray, middle_m, altitude_m, ray.rise, 1.0);
    float sunward = clamp((cosine - rise * sun_rise) / max(cosine_from_sine(sun_rise), 1e-3), -1.0, 1.0);
    air_medium medium = medium_at(altitude_m);
    float under = world.deck_cover > 0.0 ? under_deck(altitude_m, abs(rise) * length_m) : 0.0;

    vec4 passed = beam_passed(altitude_m, sun_rise) * past_limb(altitude_m, sun_rise);
    light.strength += light.casts_beam ? eclipse_rim(middle_m * cosine_from_sine(cosine)) : vec4(0.0);
    vec4 beam = light.strength * passed;
    light.strength += light.casts_beam ? world.umbra_strength : vec4(0.0);
    // Under a key light the air takes the colour of its even sky, which it then leaves unchanged.
    vec4 glow = world.keyed != 0
                    ? medium.extinction * key_sky()
                    : light.strength * (passed * medium.molecules * molecule_phase(cosine) +
                                        diffuse_scattered(medium, altitude_m, sun_rise, vec2(sunward, rise)));
    glow += light.casts_beam ? NIGHT_MEAN * night_radiance(1.0) * (medium.molecules + medium.haze) : vec4(0.0);
    if (world.fog.ground.per_m > 0.0 && world.keyed == 0) {
        vec4 falling = passed * max(sun_rise, 0.0) + diffuse_from_body(BAND_DOWN, altitude_m, sun_rise);
        glow += lit_by_fog(light.strength * falling, medium, altitude_m, rise);
    }
    if (world.deck_cover > 0.0) {
        glow = beneath_clouds(glow, light, medium, under, sun_rise, rise);
    }
    glow += light.casts_beam ? town_scattered(medium, altitude_m, rise) : vec4(0.0);
    vec4 depth = medium.extinction * length_m;
    vec4 lit_m = opacity_of(depth) / medium.extinction;
    return stretch(glow * lit_m, beam * medium.haze * lit_m, depth);
}

// Where a stretch starts, and its length. The first slice has no length of its own, so it takes the means of the first
// metre.
vec2 stretch_span_m(air_ray ray, int slice) {
    float from_m = distance_at(ray, float(max(slice - 1, 0)) / (AIR_PATH_SLICES - 1.0));
    return vec2(from_m,
                max(distance_at(ray, float(slice) / (AIR_PATH_SLICES - 1.0)) - from_m, slice == 0 ? 1.0 : 1e-4));
}

stretch with_nearer_stretches(stretch path, int slice, uint lane) {
    for (int i = slice - 1; i > 0; i--) {
        path.glow = glows[i][lane] + transmittances[i] * path.glow;
        path.beam = beams[i][lane] + transmittances[i] * path.beam;
        path.depth += depths[i];
    }
    return path;
}

void main() {
    int column = int(gl_GlobalInvocationID.x), slice = int(gl_GlobalInvocationID.y), row = int(gl_GlobalInvocationID.z);
    uint lane = gl_LocalInvocationID.x;
    air_ray ray = ray_through_air(air_eye.altitude_m, rise_of_row(row), row < AIR_PATH_GROUND_ROWS);
    body light = body_of_column(column);
    float cosine = ray.rise * light.direction.y + cosine_from_sine(ray.rise) * length(light.direction.xz) *
                                                      azimuth_cosine_of_column(column % AIR_PATH_AZIMUTHS);
    vec2 span_m = stretch_span_m(ray, slice);
    stretch own = light_stretch(light, ray, span_m.x, span_m.y, cosine);
    glows[slice][lane] = own.glow;
    beams[slice][lane] = own.beam;
    if (lane == 0) {
        depths[slice] = own.depth;
        transmittances[slice] = exp(-own.depth);
    }
    barrier();

    stretch path = with_nearer_stretches(own, slice, lane);
    vec4 gain = air_eye.gain / opacity_of(path.depth);
    imageStore(result, ivec3(column, row, slice), min(path.glow * gain, LARGEST_HALF));
    imageStore(result, ivec3(2 * AIR_PATH_AZIMUTHS + column, row, slice), min(path.beam * gain, LARGEST_HALF));
    if (column == 0) {
        float length_m = max(span_m.x - distance_at(ray, 0.0), 0.0) + span_m.y;
        imageStore(result, ivec3(AIR_PATH_COLUMNS - 1, row, slice),
                   log2(path.depth / (length_m * EXTINCTION_UNIT_PER_M)));
    }
}
