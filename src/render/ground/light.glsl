// The light that reaches the ground, and how rough land returns it.
#ifndef WLK_RENDER_GROUND_LIGHT_GLSL
#define WLK_RENDER_GROUND_LIGHT_GLSL

#include "render/air/air.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"
#include "render/ground/site.glsl"

struct daylight {
    vec3 sun;   // its direction, as the map has it: the Earth's curve is taken out
    vec3 beam;  // lux normal to it
    vec3 sky;   // lux on the slope
    vec3 glare; // lux from the land around, if it filled the view
};

// The share of the sun that the land leaves to a point `bump_m` above the mapped ground.
float land_shadow(site here, vec3 sun, float bump_m) {
    return wlk_sun_over_horizon(horizon_at(here.place).xy, sun, 0.5 * bump_m + here.proud_m);
}

vec3 normal_of(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

daylight daylight_at(site here, vec2 slope, float bump_m) {
    daylight light;
    vec3 up = up_at(here.point);
    float rise = dot(world.light_direction, up);
    light.sun = vec3(world.light_direction.x - up.x * world.light_direction.y, rise,
                     world.light_direction.z - up.z * world.light_direction.y);
    vec3 unshaded = air_sunlight(here.point) * air_fog_sunlight(here.point);
    float through_clouds = cloud_shadow(here.point);
    float over_land = land_shadow(here, light.sun, bump_m);
    vec2 crags = past_crags(here.place, light.sun);
    light.beam = unshaded * (through_clouds * over_land * crags.x);
    light.sky = crags.y * air_ambient(here.point, normal_of(slope));
    // The land in view of a slope is the far side of its valley, which is lit when the slope is not.
    // A dune's is the back of the next one, which its short shadow does not reach.
    vec2 valley_side = mix(here.hill_slope, here.grid_slope, here.sand);
    float far_side =
        max(dot(normal_of(-0.6 * valley_side), light.sun), 0.0) * smoothstep(0.0, mix(0.35, 0.2, here.sand), rise);
    float sunny = 0.5 * (through_clouds + world.deck_direct) * mix(0.6, 1.0, max(over_land, here.sand));
    light.glare = unshaded * (far_side * sunny) + light.sky;
    return light;
}

// Rough ground and leaves hide their own shadows from an eye that looks with the sun, and show them to one that looks
// against it. The mean over all directions is about 1.
float backscatter(vec3 sun, vec3 to_eye) {
    float alike = saturate(0.5 + 0.5 * dot(sun, to_eye));
    return 0.74 + 0.4 * alike + 0.2 * pow(alike, 12.0);
}

// What a surface mirrors of the sun beyond a matte one, times pi, for each lux normal to the beam: GGX, with Kelemen's
// visibility and Schlick's Fresnel.
float sheen(vec2 slope, float roughness, vec3 sun, vec3 to_eye) {
    const float REFLECTANCE = 0.04, SMOOTHEST = 0.25; // a smoother one would sparkle
    if (roughness >= 1.0) {
        return 0.0;
    }
    vec3 normal = normal_of(slope), halfway = normalize(sun + to_eye + 1e-6);
    float alpha_squared = pow(max(roughness, SMOOTHEST), 4.0), along = dot(normal, halfway);
    float spread = 1.0 - along * along * (1.0 - alpha_squared), met = clamp(dot(to_eye, halfway), 0.2, 1.0);
    float lobe = max(alpha_squared / (spread * spread) - 1.0, 0.0) / (4.0 * met * met);
    return lobe * mix(REFLECTANCE, 1.0, pow(1.0 - met, 5.0)) * max(dot(normal, sun), 0.0);
}

#endif
