// The water in a pixel, and the shape of its surface there.
#ifndef WLK_RENDER_WATER_SURFACE_GLSL
#define WLK_RENDER_WATER_SURFACE_GLSL

#include "render/ground/maps.glsl"
#include "render/water/level.glsl"
#include "render/water/ripples.glsl"
#include "render/water/shore.glsl"
#include "render/water/streams.glsl"
#include "render/waves/waves.glsl"

uniform sampler2D wlk_water_flow_map;
uniform sampler2D ground_heights;

struct water_body {
    float depth_m; // of what the ray ends on, or of the eye; negative on the shore
    int kind;
    float silt_kg_m3;
    float mottle; // noise, for the edges of the shore and for clouds of silt
    facets surface;
};

float footprint_at(sight ray, float distance_m) {
    const float SLANT_FILTERING = 0.42; // see ground/site.glsl
    return pixel_size_m(abs(distance_m)) * pow(clamp(abs(ray.direction.y), 0.003, 1.0), -SLANT_FILTERING);
}

// How far what a pixel shows stands above the ground that streams lie on.
float above_ground_m(ivec2 pixel, sight ray, vec3 point, vec2 uv) {
    const float DOUBT = 0.03; // of a host's mesh, in cells
    if (water_view.has_ground != 0) {
        return ray.is_ground ? 0.0 : (surface_distance_m(pixel, true) - ray.distance_m) * max(-ray.direction.y, 0.1);
    }
    float smooth_m = ground.relief_m > 0.0 ? wlk_water_level(ground_heights, vec2(textureSize(ground_heights, 0)), uv)
                                           : ground.lowest_m;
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
void add_stream(inout water_body body, inout water_patch here, water_place place, float above_m, float rough) {
    const float BANK_SLOPE = 0.9;
    stream met = stream_at(place.uv, here.place, here.footprint_m);
    float width_m = met.width_m + 1e-4, inside_m = met.inside_m + min(0.1 * width_m, 0.5) * rough;
    float deepest_m = 0.11 * pow(width_m, 0.7), across = saturate(2.0 * inside_m / width_m);
    float bank_m = inside_m * BANK_SLOPE * (1.0 + 1.0 / width_m);
    float depth_m = (inside_m > 0.0 ? deepest_m * across * (2.0 - across) : bank_m) - above_m;
    if (met.width_m > 0.0 && depth_m > body.depth_m) {
        float share = saturate((depth_m - body.depth_m) / deepest_m);
        float speed_ms = max(length(here.velocity_ms), 0.5) * (0.4 + 0.8 * across);
        here.velocity_ms = mix(here.velocity_ms, speed_ms * met.way * place.mirrorings, share);
        here.churn *= mix(1.0, min(water_view.cell_m.x / met.width_m, 12.0) * across, share);
        body.depth_m = depth_m;
    }
}

// Too high above the water to be its shore.
bool is_inland(float depth_m, int kind) {
    return depth_m <
           (kind == BODY_ON_GROUND ? -3.0 * strand_m(water_view.cell_m.x) : (kind == BODY_ON_HOST ? -0.2 : 0.0));
}

// Adds banks, streams and waves to the level water that a ray has met. False if that leaves the pixel dry.
bool find_body(ivec2 pixel, sight ray, water_hit hit, out water_body body) {
    body = water_body(hit.depth_m, hit.kind, 0.0, 0.0, facets(vec2(0.0), 0.0, 0.0, 0.0));
    if (!hit.may_stream && is_inland(hit.depth_m, hit.kind)) {
        return false;
    }
    vec3 point = ray.start + hit.distance_m * ray.direction;
    vec2 uv = hit.place.uv;
    vec4 flow = textureLod(wlk_water_flow_map, uv, 0.0), form = hit.form, rough = vec4(0.0);
    flow.xyz /= max(flow.w, 1e-4);
    water_patch here = water_patch(water_view.near_place + point.xz, footprint_at(ray, hit.distance_m),
                                   flow.xy * hit.place.mirrorings, flow.w, form.w);
    if (body.depth_m < SHALLOW_M) {
        rough = mottle_at(here.place, vec2(97.0, 41.0), here.footprint_m);
        body.depth_m = body.kind == BODY_ON_GROUND ? by_bank_m(body.depth_m, uv, rough.x) : body.depth_m;
        here.depth_m = body.depth_m > 0.0 ? here.depth_m : 0.0;
        if (hit.may_stream) {
            float above_m = above_ground_m(pixel, ray, point, uv);
            body.depth_m =
                max(body.depth_m, braided_m(form.z, here.place, here.velocity_ms, here.footprint_m) - above_m);
            add_stream(body, here, hit.place, above_m, rough.y);
        }
        if (is_inland(body.depth_m, body.kind)) {
            return false;
        }
    }
    wave_sample waves = waves_at(point, here.footprint_m);
    body.depth_m += body.kind >= BODY_DROWNED ? 0.0 : waves.height_m;
    if (body.depth_m > 0.0) {
        here.depth_m = max(here.depth_m, ray.is_ground ? min(body.depth_m, 0.3) : 0.0);
        body.surface = facets_at(here, waves.foam);
        body.surface.slope += waves.slope + form.xy * hit.place.mirrorings;
    }
    body.silt_kg_m3 = flow.z + water_view.silt_kg_m3;
    body.mottle = mix(rough.z, body.surface.swirl, saturate(50.0 * body.depth_m));
    return true;
}

#endif
