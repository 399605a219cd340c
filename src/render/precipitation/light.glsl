// The light that a particle sends to the eye.
#ifndef WLK_RENDER_PRECIPITATION_LIGHT_GLSL
#define WLK_RENDER_PRECIPITATION_LIGHT_GLSL

#include "render/air/air.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"
#include "render/lightning/lamp.glsl"
#include "render/precipitation/blocks.h"

// What is refracted goes on forward, and what is reflected goes every way.
float particle_phase(float cosine, float forward) {
    const float REFLECTED = 0.35;
    return mix(air_lobe(cosine, forward), 0.25 / PI, REFLECTED);
}

vec3 light_of_lamps(vec3 point, vec3 direction, float forward) {
    const float NEAREST_M = 0.3; // keeps a drop that passes a bulb from flaring
    vec3 sum = vec3(0.0);
    for (uint i = 0; i < fall_lamps.count; i++) {
        fall_lamp lamp = fall_lamps.lamps[i];
        vec3 toward = lamp.point - point;
        float square_m2 = dot(toward, toward) + 1e-8;
        toward *= inversesqrt(square_m2);
        float spot = saturate((-dot(toward, lamp.axis) - lamp.outer_cosine) / (lamp.inner_cosine - lamp.outer_cosine));
        float ranged = square_m2 * lamp.per_range_m2;
        float thinned = pow(square_m2 + lamp.radius_m * lamp.radius_m + NEAREST_M * NEAREST_M, -0.5 * lamp.falloff);
        sum += lamp.candela * (spot * spot * saturate(1.0 - ranged * ranged) * thinned *
                               particle_phase(dot(toward, direction), forward));
    }
    return sum;
}

// In lux, times the exposure.
struct daylight {
    vec3 beam, sky;
};

daylight daylight_at(vec3 point) {
    vec3 beam = air_sunlight(point) * (air_fog_sunlight(point) * cloud_shadow(point) * land_shadow_aloft(point));
    return daylight(world.exposure * beam, world.exposure * air_ambient(point, vec3(0.0, 1.0, 0.0)));
}

// In cd/m2, for a white particle that is seen along `direction`.
// `sunlit` is the share of the beam that nearby things leave.
vec3 particle_light(daylight day, vec3 point, vec3 direction, float forward, float sunlit) {
    vec3 beam = sunlit / world.exposure * day.beam;
    vec3 down = day.sky / world.exposure + flash_lux(point, vec3(0.0, 1.0, 0.0));
    vec3 up = luminance(world.ground_albedo) * (down + beam * max(world.light_direction.y, 0.0));
    return (down + up) / (2.0 * PI) + beam * particle_phase(dot(direction, world.light_direction), forward) +
           light_of_lamps(point, direction, forward);
}

// Under a depth of dust or snow a wisp is only more of the same air, and has that light in place of its own.
vec3 wisp_light(vec3 light, vec3 point, vec3 direction, float forward) {
    const float DEEP = 0.3; // an optical depth
    float immersed = saturate(fog_above(height_of(point)) / DEEP);
    if (immersed > 0.0) {
        vec3 local = flash_lux(point, vec3(0.0, 1.0, 0.0)) / (2.0 * PI) + light_of_lamps(point, direction, forward);
        light = mix(light, mean_fog_along(direction, length(point)).radiance + fall.grit_color * local, immersed);
    }
    return light;
}

#endif
