#version 450
#extension GL_GOOGLE_include_directive : require

// Adds the glow of the host's lamps, as far as each pixel's surface. A group finds it at the nodes of a coarse lattice,
// sharing out the lamps. A pixel blends its four nodes where they agree, and else finds its own.
#include "render/fog/glow.glsl"

const int SIDE_PX = 16, SPACING_PX = 4;
const int ROW = SIDE_PX / SPACING_PX + 1, NODES = ROW * ROW;
const int LANES = SIDE_PX * SIDE_PX / NODES; // invocations for each node

layout(local_size_x = SIDE_PX, local_size_y = SIDE_PX) in;

uniform sampler2D view_distance;
layout(rgba16f) uniform image2D host_color;

shared vec4 glows[LANES * NODES]; // w counts the lamps whose core is beside the node
shared float distances_m[NODES];

float distance_at(ivec2 pixel) {
    return texelFetch(view_distance, min(pixel, ivec2(view.size) - 1), 0).x;
}

vec4 glow_at(ivec2 pixel, float distance_m, uint first_lamp, uint stride) {
    vec2 uv = pixel_uv(pixel);
    vec3 start = ray_start(uv), direction = view_direction(uv);
    if (view.orthographic != 0) {
        start -= view.behind_m * direction;
        distance_m += view.behind_m;
    }
    vec4 glow = vec4(0.0);
    for (uint lamp = first_lamp; lamp < fog_lamps.count; lamp += stride) {
        vec3 to_lamp = fog_lamps.places[lamp].xyz - start;
        float core_m = 2.0 * SPACING_PX * pixel_size_m(max(dot(to_lamp, direction), 0.0));
        glow += vec4(fog_lamps.lights[lamp].rgb * glow_of(lamp, start, direction, distance_m),
                     step(length(cross(to_lamp, direction)), core_m));
    }
    return glow;
}

void find_nodes(ivec2 corner) {
    int index = int(gl_LocalInvocationIndex), node = index % NODES, lane = index / NODES;
    ivec2 pixel = corner + SPACING_PX * ivec2(node % ROW, node / ROW);
    float distance_m = distance_at(pixel);
    if (lane < LANES) {
        glows[index] = glow_at(pixel, distance_m, uint(lane), uint(LANES));
    }
    barrier();
    if (lane == 0) {
        for (int other = 1; other < LANES; other++) {
            glows[node] += glows[other * NODES + node];
        }
        distances_m[node] = distance_m;
    }
    barrier();
}

// A glow grows with distance, so nodes that agree bound that of any distance between theirs.
bool blend_nodes(ivec2 within, float distance_m, out vec3 glow) {
    const float AGREEMENT = 0.12, UNSEEN = 3e-4, SLACK = 0.01; // UNSEEN is a share of white
    ivec4 four = ROW * (within.y / SPACING_PX) + within.x / SPACING_PX + ivec4(0, 1, ROW, ROW + 1);
    vec4 a = glows[four.x], b = glows[four.y], c = glows[four.z], d = glows[four.w];
    vec4 ends_m = vec4(distances_m[four.x], distances_m[four.y], distances_m[four.z], distances_m[four.w]);
    vec4 least = min(min(a, b), min(c, d)), most = max(max(a, b), max(c, d));
    vec2 share = vec2(within % SPACING_PX) / SPACING_PX;
    glow = mix(mix(a.rgb, b.rgb, share.x), mix(c.rgb, d.rgb, share.x), share.y);
    return most.w == 0.0 &&
           luminance(most.rgb - (1.0 + AGREEMENT) * least.rgb) < UNSEEN * view.pre_exposure / world.exposure &&
           any(lessThanEqual(ends_m, vec4(distance_m + SLACK * abs(distance_m)))) &&
           any(greaterThanEqual(ends_m, vec4(distance_m - SLACK * abs(distance_m))));
}

void main() {
    // Neighbours in the group take squares of the tile, not strips, so that fewer of them cross an edge.
    const int HALF_PX = SIDE_PX / 2;
    int index = int(gl_LocalInvocationIndex), row = index / HALF_PX;
    ivec2 corner = SIDE_PX * ivec2(gl_WorkGroupID.xy);
    ivec2 within = ivec2(index % HALF_PX + row / SIDE_PX * HALF_PX, row % SIDE_PX), pixel = corner + within;
    float distance_m = distance_at(pixel);
    find_nodes(corner);
    if (!in_view(pixel)) {
        return;
    }
    vec3 glow;
    if (!blend_nodes(within, distance_m, glow)) {
        glow = glow_at(pixel, distance_m, 0, 1).rgb;
    }
    vec4 color = imageLoad(host_color, view.corner + pixel);
    color.rgb += glow * world.fog_tint * filter_color(fog_albedo());
    imageStore(host_color, view.corner + pixel, min(color, LARGEST_HALF));
}
