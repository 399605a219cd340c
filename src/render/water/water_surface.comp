#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the water in each pixel, and the shape of its surface there.
#include "render/surfaces/seen.glsl"
#include "render/water/level.glsl"
#include "render/water/ripples.glsl"
#include "render/water/streams.glsl"
#include "render/waves/waves.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D wlk_water_flow_map;
uniform sampler2D water_form;
uniform sampler2D ground_heights;
uniform sampler2D ground_relief;

#define BODY_ACCESS writeonly
#include "render/water/body.glsl"

const float SLANT_FILTERING = 0.42; // see ground/site.glsl
const float SHALLOW_M = 0.5;        // deeper water hides banks and streams

struct sight {
    vec3 start, direction;
    float distance_m; // to what the host or the ground drew
    bool is_ground;
    float ground_m; // to Welkin's ground, which may be behind that
};

float footprint_at(sight ray, float distance_m) {
    return pixel_size_m(abs(distance_m)) * pow(clamp(abs(ray.direction.y), 0.003, 1.0), -SLANT_FILTERING);
}

// Where nothing was drawn, the lowest land stands for the bed.
float floor_distance_m(sight ray) {
    if (ray.direction.y >= 0.0) {
        return SKY_DISTANCE_M;
    }
    if (view.orthographic != 0) {
        return (ground.lowest_m - height_of(ray.start)) / ray.direction.y;
    }
    float met_m = crossings(ray.direction.y, ground.lowest_m).x;
    return met_m > 0.0 ? met_m : -EARTH_RADIUS_M * ray.direction.y;
}

// How far what a pixel shows stands above the ground that streams lie on.
float above_ground_m(sight ray, vec3 point, vec2 uv) {
    const float DOUBT = 0.03; // of a host's mesh, in cells
    if (water_view.has_ground != 0) {
        return ray.is_ground ? 0.0 : (ray.ground_m - ray.distance_m) * max(-ray.direction.y, 0.1);
    }
    float smooth_m = ground.relief_m > 0.0 ? wlk_water_level(ground_heights, uv) : ground.lowest_m;
    return max(height_of(point) - smooth_m - DOUBT * water_view.cell_m.x, 0.0);
}

// Water cuts a bank into level ground, which keeps its shore narrow. It gives Welkin's smooth ground a ragged edge too.
float by_bank_m(float depth_m, vec2 uv, float rough) {
    const float BANK_SLOPE = 0.15, LEAST_SLOPE = 0.01;
    float slope = clamp(length(textureLod(ground_relief, uv, 0.0).xy), LEAST_SLOPE, BANK_SLOPE);
    depth_m += 0.15 * slope * rough * saturate(1.0 - 2.0 * depth_m);
    float cut_m = depth_m * BANK_SLOPE / slope;
    return depth_m < 0.0 ? cut_m : max(depth_m, 0.5 * cut_m / (0.5 + cut_m));
}

// A stream is as deep as its width suggests, and its banks rise gently.
void add_stream(inout water_body body, inout water_patch here, vec3 point, vec2 uv, float above_m, float rough) {
    const float BANK_SLOPE = 0.9;
    stream met = stream_at(uv, here.place, here.footprint_m);
    float width_m = met.width_m + 1e-4, inside_m = met.inside_m + min(0.1 * width_m, 0.5) * rough;
    float deepest_m = 0.11 * pow(width_m, 0.7), across = saturate(2.0 * inside_m / width_m);
    float bank_m = inside_m * BANK_SLOPE * (1.0 + 1.0 / width_m);
    float depth_m = (inside_m > 0.0 ? deepest_m * across * (2.0 - across) : bank_m) - above_m;
    if (met.width_m > 0.0 && depth_m > body.depth_m) {
        float share = saturate((depth_m - body.depth_m) / deepest_m);
        float speed_ms = max(length(here.velocity_ms), 0.5) * (0.4 + 0.8 * across);
        here.velocity_ms = mix(here.velocity_ms, speed_ms * met.way * mirrorings_at(point), share);
        here.churn *= mix(1.0, min(water_view.cell_m.x / met.width_m, 12.0) * across, share);
        body.depth_m = depth_m;
    }
}

float shore_m(water_body body) {
    return body.kind == BODY_ON_GROUND ? 3.0 * strand_m(water_view.cell_m.x) : 0.2;
}

// An eye under water sees the surface from below, or else the bed through the water.
float look_from_below(sight ray, float depth_m, inout water_body body) {
    float surface_m = ray.direction.y > 0.0 ? depth_m / ray.direction.y : SKY_DISTANCE_M;
    body.depth_m = depth_m;
    body.kind = surface_m < ray.distance_m ? BODY_CEILING : (ray.is_ground ? BODY_DROWNED_GROUND : BODY_DROWNED);
    return min(min(surface_m, ray.distance_m), 150.0); // or the air would veil it
}

sight sight_of(ivec2 pixel) {
    bool is_ground = shows_ground(pixel);
    return sight(ray_start(pixel_uv(pixel)), view_direction(pixel_uv(pixel)), surface_distance_m(pixel, is_ground),
                 is_ground, surface_distance_m(pixel, true));
}

// Adds banks, streams and waves to the level water that a ray has met so far along it, and at `uv` in the maps.
void finish(ivec2 pixel, sight ray, water_body body, float distance_m, vec2 uv, bool may_stream) {
    vec3 point = ray.start + distance_m * ray.direction;
    vec4 flow = textureLod(wlk_water_flow_map, uv, 0.0), form = textureLod(water_form, uv, 0.0);
    flow.xyz /= max(flow.w, 1e-4);
    water_patch here = water_patch(water_view.near_place + point.xz, footprint_at(ray, distance_m),
                                   flow.xy * mirrorings_at(point), 0.0, form.w);
    vec4 rough = body.depth_m < SHALLOW_M ? mottle_at(here.place, vec2(97.0, 41.0), here.footprint_m) : vec4(0.0);
    if (body.kind == BODY_ON_GROUND && body.depth_m < SHALLOW_M) {
        body.depth_m = by_bank_m(body.depth_m, uv, rough.x);
    }
    bool is_pooled = body.depth_m > 0.0;
    if (may_stream) {
        float above_m = above_ground_m(ray, point, uv);
        body.depth_m = max(body.depth_m, braided_m(form.z, here.place, here.velocity_ms, here.footprint_m) - above_m);
        add_stream(body, here, point, uv, above_m, rough.y);
    }
    if (body.depth_m < -shore_m(body)) {
        store_dry(pixel);
        return;
    }
    wave_sample waves = waves_at(point, here.footprint_m);
    body.depth_m += body.kind >= BODY_DROWNED ? 0.0 : waves.height_m;
    facets surface = facets(vec2(0.0), 0.0, 0.0, 0.0);
    if (body.depth_m > 0.0) {
        here.depth_m = max(is_pooled ? flow.w : 0.0, ray.is_ground ? min(body.depth_m, 0.3) : 0.0);
        surface = facets_at(here, waves.foam);
        surface.slope += waves.slope + form.xy * mirrorings_at(point);
    }
    body.silt_kg_m3 = flow.z + water_view.silt_kg_m3;
    body.mottle = mix(rough.z, surface.swirl, saturate(50.0 * body.depth_m));
    store_water(pixel, distance_m, body, vec4(surface.slope, sqrt(surface.variance), surface.foam));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    sight ray = sight_of(pixel);
    bool is_sky = ray.distance_m >= SKY_DISTANCE_M;
    water_place eye = water_place_at(vec3(0.0));
    bool is_below = view.orthographic == 0 && eye.level_m > view.eye_height_m;
    float distance_m = is_sky ? floor_distance_m(ray) : ray.distance_m;
    vec3 point = ray.start + distance_m * ray.direction;
    water_place place = is_below || distance_m >= SKY_DISTANCE_M ? eye : water_place_at(point);
    water_body body = water_body(distance_m < SKY_DISTANCE_M ? place.level_m - height_of(point) : NO_LEVEL_M, 0.0,
                                 is_sky ? BODY_BOTTOMLESS : (ray.is_ground ? BODY_ON_GROUND : BODY_ON_HOST), 0.0);
    vec4 form = textureLod(water_form, place.uv, 0.0);
    bool may_stream = form.z > 0.0 && !is_sky && place.uv.x >= 0.0 && body.depth_m < SHALLOW_M && !is_below;
    if (is_below) {
        distance_m = look_from_below(ray, eye.level_m - view.eye_height_m, body);
    } else if (body.depth_m > 0.0) {
        distance_m =
            entry_m(ray.start, ray.direction, distance_m, body.depth_m, form.xy * mirrorings_at(point), place.uv);
    } else if (!may_stream && (is_sky || body.depth_m < -shore_m(body))) {
        store_dry(pixel);
        return;
    }
    finish(pixel, ray, body, distance_m, place.uv, may_stream);
}
