// The light that cirrus sends to the eye.
#ifndef WLK_RENDER_CIRRUS_LIGHT_GLSL
#define WLK_RENDER_CIRRUS_LIGHT_GLSL

#include "render/air/air.glsl"
#include "render/cirrus/fibres.glsl"
#include "render/sights/halo.glsl"

const float GRAZING_SHADE = 9.0; // the depth that stops a level beam, over the depth straight up; chosen by eye

// Rough crystals, with the narrow peak of diffraction: three of Henyey and Greenstein's lobes, in round figures.
float ice_phase(float cosine) {
    const vec3 ASYMMETRIES = vec3(0.96, 0.55, -0.1);
    const vec3 SHARES = vec3(0.32, 0.3, 0.3);
    vec3 spread = inversesqrt(1.0 + ASYMMETRIES * (ASYMMETRIES - 2.0 * cosine));
    return dot(SHARES * PER_SPHERE, (1.0 - ASYMMETRIES * ASYMMETRIES) * spread * spread * spread);
}

// From the bright sky round one body.
vec4 arch_behind(vec3 direction, vec3 toward_body, float altitude_m, float rise) {
    float cosine = max(dot(direction, toward_body), 0.0);
    return cosine * cosine * diffuse_from_body(BAND_SUNWARD, altitude_m, rise);
}

// The diffuse light that ice sends on: the sky's, most of all the twilight's arch behind it, and what the land and the
// lower clouds reflect.
vec4 ice_ambient(air_place place, vec4 beam, vec3 direction) {
    vec4 sky = 0.7 * diffuse_at(BAND_DOWN, place.altitude_m, place.rises);
    if (world.keyed == 0) {
        sky += world.sky_strength * arch_behind(direction, world.light_direction, place.altitude_m, place.rises.x);
    }
    if (world.two_lights != 0) {
        sky += world.other_strength * arch_behind(direction, world.other_direction, place.altitude_m, place.rises.y);
    }
    return (sky + 0.3 * beam * max(place.sun_rise, 0.0) * mix(0.15, 1.0, world.deck_albedo)) / PI;
}

// Pre-exposed, through the air in front.
struct ice_light {
    vec3 diffuse; // for each unit of opacity, with the air's own
    vec3 beam;
};

ice_light ice_light_at(vec3 start, vec3 direction, float distance_m) {
    air_place place = air_place_of(start + direction * distance_m);
    air_path air = air_between(direction, distance_m);
    vec3 passed = view.pre_exposure * air.transmittance * world.cloud_tint;
    // The farthest ice is still in the sun when the moon takes over the beam.
    vec4 beam = beam_at(place.altitude_m, place.sun_rise) * (world.by_moon != 0 ? 1.0 : min(6.0 * world.shafts, 1.0));
    return ice_light(view.pre_exposure * air.light + passed * photometric(ice_ambient(place, beam, direction)),
                     passed * photometric(beam));
}

// In thick ice, light that is scattered again loses the halo, and spreads evenly.
struct ice_phases {
    vec3 thin;
    float thick;
};

ice_phases ice_phases_toward(vec3 direction) {
    float phase = ice_phase(dot(direction, world.light_direction));
    vec3 halo = cirrus.halo > 0.0 ? cirrus.halo * halo_phase(direction) : vec3(0.0);
    return ice_phases(max(phase + halo, 0.0), phase + 0.6 * PER_SPHERE);
}

// Light and opacity. `shading` is the depth of the ice toward a low light.
vec4 lit_ice(ice_light light, ice_phases phases, float depth, float shading) {
    float opacity = 1.0 - exp(-depth);
    float shade = GRAZING_SHADE * smoothstep(-LOW_LIGHT_RISE, 0.0, -world.light_direction.y) * shading;
    vec3 scattered = light.beam * mix(phases.thin, vec3(phases.thick), opacity) / (1.0 + shade);
    return opacity * vec4(light.diffuse + scattered, 1.0);
}

#endif
