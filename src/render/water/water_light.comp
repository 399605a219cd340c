#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the light on each block of pixels, and begins its outlook: see outlook.glsl.
#include "render/air/air.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"
#include "render/water/level.glsl"
#include "render/water/optics.glsl"
#include "render/water/probe.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(rgba16f) uniform writeonly image2D water_outlook;
layout(rgba16f) uniform writeonly image2D water_light;
layout(std430) writeonly buffer water_eye_words {
    water_eye eye;
};

float land_shadow_at(vec3 point) {
    vec4 horizon = horizon_at(water_view.eye_place + point.xz);
    float lift_m = ground.relief_m > 0.0 ? max(height_of(point) - ground.lowest_m - horizon.w, 0.0) : 0.0;
    return wlk_sun_over_horizon(horizon.xy, world.light_direction, lift_m);
}

float open_to_sky(vec3 point) {
    vec2 uv = 0.5 + (water_view.eye_place + point.xz) * water_view.uv_per_m;
    return ground.relief_m > 0.0 ? textureLod(ground_relief, 1.0 - abs(1.0 - mod(uv, 2.0)), 2.0).w : 1.0;
}

vec4 light_on(vec3 point) {
    vec3 beam = air_sunlight(point) * air_fog_sunlight(point) * cloud_shadow(point) * land_shadow_at(point);
    return vec4(min(world.exposure * beam, LARGEST_HALF), open_to_sky(point));
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(block << water_view.block_bits)) {
        return;
    }
    sight ray = sight_of(pixel_of_block(block, view.size));
    float eye_depth_m = view.orthographic != 0 ? 0.0 : water_place_at(vec3(0.0)).level_m - view.eye_height_m;
    water_hit hit = level_water_along(ray, eye_depth_m);
    float distance_m = min(hit.distance_m, PICTURE_FARTHEST_M);
    bool is_mirror = hit.depth_m > 0.0 && hit.kind < BODY_DROWNED && water_view.outlook_steps > 0;
    imageStore(water_light, block, light_on(ray.start + distance_m * ray.direction));
    imageStore(water_outlook, block, vec4(distance_m, is_mirror ? 0.0 : PICTURE_FARTHEST_M, 0.0, PICTURE_FARTHEST_M));
    if (block == ivec2(0)) {
        float rise = max(world.light_direction.y, 0.0);
        eye = water_eye(PI * sky_along(vec3(0.0, 1.0, 0.0), 1.0), eye_depth_m, rise * (1.0 - wlk_water_fresnel(rise)),
                        1.0 / refracted_cosine(rise));
    }
}
