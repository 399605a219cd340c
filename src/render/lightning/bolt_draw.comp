// Adds the bolts' lines to the picture. A tile first marks those that come near it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/air/air.glsl"
#include "render/clouds/seen.glsl"
#include "render/lightning/blocks.h"

layout(local_size_x = BOLT_TILE_PX, local_size_y = BOLT_TILE_PX) in;

layout(std430) readonly buffer bolt_lines {
    bolt_line lines[];
};
layout(rgba16f) uniform image2D host_color;

const uint WORDS = MOST_BOLT_LINES / 32;
const float INTO_CLOUD_M = 220.0; // over which a bolt is lost in it
const vec3 VIOLET = vec3(1.12, 0.92, 1.44);

// A bit for each line, and one for each word of those. Unlike a list, they keep the order of the sum.
shared uint near_lines[WORDS];
shared uint near_words[WORDS / 32];

bool comes_near(bolt_line line, vec2 middle_px) {
    vec2 run = line.to_px - line.from_px, out_px = middle_px - line.from_px;
    return length(out_px - run * saturate(dot(out_px, run) / (dot(run, run) + 1e-6))) <
           line.reach_px + 0.71 * BOLT_TILE_PX;
}

void mark_lines() {
    uint lane = gl_LocalInvocationIndex;
    if (lane < WORDS) {
        near_lines[lane] = 0u;
    }
    if (lane < WORDS / 32) {
        near_words[lane] = 0u;
    }
    barrier();
    vec2 middle_px = vec2(bolts.corner_px) + (vec2(gl_WorkGroupID.xy) + 0.5) * BOLT_TILE_PX;
    for (uint i = lane; i < bolts.count; i += BOLT_TILE_PX * BOLT_TILE_PX) {
        if (comes_near(lines[i], middle_px)) {
            atomicOr(near_lines[i / 32], 1u << (i % 32));
            atomicOr(near_words[i / 1024], 1u << (i / 32 % 32));
        }
    }
    barrier();
}

// The line under a blur of (r^2 + w^2)^-2.5, in closed form. Lines that meet add up with no joint.
float blurred(bolt_line line, vec2 at_px) {
    vec2 run = line.to_px - line.from_px, out_px = at_px - line.from_px;
    float per_length = inversesqrt(dot(run, run) + 1e-6);
    float along = dot(out_px, run) * per_length;
    float across = (out_px.x * run.y - out_px.y * run.x) * per_length;
    float width2 = line.width_px * line.width_px;
    float spread = 1.0 / (across * across + width2);
    vec2 ends = vec2(along, along - 1.0 / per_length);
    vec2 sines = ends * inversesqrt(ends * ends + across * across + width2);
    vec2 sums = sines - sines * sines * sines / 3.0;
    float beyond = max(max(-ends.x, ends.y), 0.0);
    float window = saturate(1.0 - (across * across + beyond * beyond) / (line.reach_px * line.reach_px));
    return line.light * 1.5 / PI * line.width_px * width2 * spread * spread * max(sums.x - sums.y, 0.0) * window;
}

// How far away the pixel's cloud is, from the rays round it that met some.
float cloud_distance_m(ivec2 pixel) {
    vec4 near = textureGather(cloud_distances, uv_among_rays(vec2(pixel)), 0);
    vec4 met = step(1e-6, near);
    return clouds.count + clouds.bodies > 0 && near != vec4(0.0) ? SPAN_UNIT_M * dot(near, met) / dot(met, met)
                                                                 : SKY_DISTANCE_M;
}

void main() {
    mark_lines();
    ivec2 pixel = bolts.corner_px + ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel) || (near_words[0] | near_words[1] | near_words[2] | near_words[3]) == 0u) {
        return;
    }
    float surface_m = texelFetch(view_distance, pixel, 0).x;
    float cloud_m = cloud_distance_m(pixel);
    float opacity = 1.0 - cloud_seen(pixel).a;
    float light = 0.0, moment_m = 0.0;
    for (uint group = 0u; group < WORDS / 32; group++) {
        for (uint words = near_words[group]; words != 0u; words &= words - 1u) {
            uint word = 32u * group + uint(findLSB(words));
            for (uint bits = near_lines[word]; bits != 0u; bits &= bits - 1u) {
                bolt_line line = lines[32u * word + uint(findLSB(bits))];
                // A glow is a tube of lit air, which the ground cuts softly.
                float radius_m = line.reach_px * pixel_size_m(line.distance_m);
                float clear = saturate(1.0 + (surface_m - line.distance_m) / radius_m);
                float outside = saturate(0.7 + (cloud_m - line.distance_m) / (INTO_CLOUD_M + radius_m));
                float added = blurred(line, vec2(pixel) + 0.5) * clear * mix(1.0, pow(outside, 4.0), opacity);
                light += added;
                moment_m += added * line.distance_m;
            }
        }
    }
    if (light > 0.0) {
        vec3 passed = air_between(view_direction(pixel_uv(pixel)), max(moment_m / light, 0.0)).transmittance;
        vec4 color = imageLoad(host_color, view.corner + pixel);
        color.rgb = min(color.rgb + light * VIOLET * pow(max(passed, 1e-20), vec3(bolts.air_share)), LARGEST_HALF);
        imageStore(host_color, view.corner + pixel, color);
    }
}
