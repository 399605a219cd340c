#version 450
#extension GL_GOOGLE_include_directive : require
// Finds what outlook.glsl reads: the light on each block of pixels, and the land that its water can mirror.
#include "render/air/air.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"
#include "render/water/fan.glsl"
#include "render/water/level.glsl"
#include "render/water/optics.glsl"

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

// Four neighbouring blocks take their steps in turn, so between them they leave a quarter of the gap.
vec2 land_from(vec3 point, vec3 direction, ivec2 block) {
    const float STEEPEST_CLIMB = 1.2, DOUBT = 0.5; // the second in steps
    ray_fan fan = fan_of(point, vec3(direction.x, -direction.y, direction.z), 0.0);
    fan.reach = max(STEEPEST_CLIMB - fan.climb, 0.0);
    vec2 start = uv_of(fan.clip_point), run = run_of(fan);
    float phase = 0.25 * float(2 * (block.x & 1) + (block.y & 1)) + 0.25 * fract(0.618034 * float(view.age & 255U));
    march(fan, start, run, water_view.outlook_steps, phase);
    float gap_px = DOUBT * length(run * view.size) / float(water_view.outlook_steps);
    float gap = gap_px * pixel_size_m(fan.clip_point.z + fan.skyline.y) / fan.skyline.y;
    return min(vec2(fan.skyline.x > 0.0 ? fan.skyline.x + gap : 0.0, fan.range_m), PICTURE_FARTHEST_M);
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy), corner = block * water_view.block_px;
    if (!in_view(corner)) {
        return;
    }
    float eye_depth_m = view.orthographic != 0 ? 0.0 : water_place_at(vec3(0.0)).level_m - view.eye_height_m;
    if (block == ivec2(0)) {
        float rise = max(world.light_direction.y, 0.0);
        eye = water_eye(eye_depth_m, rise * (1.0 - wlk_water_fresnel(rise)), 1.0 / refracted_cosine(rise));
    }
    sight ray = sight_of(min(corner + water_view.block_px / 2, ivec2(view.size) - 1));
    water_hit hit = level_water_along(ray, eye_depth_m);
    vec3 point = ray.start + min(hit.distance_m, PICTURE_FARTHEST_M) * ray.direction;
    vec2 land = vec2(PICTURE_FARTHEST_M); // which leaves each pixel to look for itself
    if (hit.depth_m > 0.0 && hit.kind < BODY_DROWNED && water_view.outlook_steps > 0) {
        land = land_from(point, ray.direction, block);
    }
    imageStore(water_light, block, light_on(point));
    imageStore(water_outlook, block, vec4(min(hit.distance_m, PICTURE_FARTHEST_M), land, 0.0));
}
