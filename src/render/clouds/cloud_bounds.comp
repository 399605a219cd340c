// Sums up the rays round each square, so that the resolve need not read them all for every pixel.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/drift.glsl"
#include "render/clouds/samples.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D cloud_far;
uniform sampler2D cloud_distances;
uniform sampler2D cloud_last_distances;
// The range that the history may hold.
layout(rgba16f) uniform writeonly image2D cloud_least;
layout(rgba16f) uniform writeonly image2D cloud_most;
// xy: pixels back to where the cloud was; z: whether there is any.
layout(rgba16f) uniform writeonly image2D cloud_shift;
// x: the inverse of the cloud's distance, in SPAN_UNIT_M; y: how far the history is to be doubted, 0 to 1; z: whether
// it is lost; w: whether any cloud lies behind the nearest surface.
layout(rgba16f) uniform writeonly image2D cloud_motion;

cloud_span span_at(sampler2D distances, ivec2 square) {
    return unpack_distances(texelFetch(distances, clamp(square, ivec2(0), rays.count - 1), 0));
}

// The history is of rays that ended elsewhere, and there is cloud between the two ends. Its pixels blend the rays of
// neighbouring squares, so those count too.
bool end_has_moved(ivec2 square, ivec2 last_square) {
    bool moved = false;
    for (int i = 0; i < 5; i++) {
        ivec2 offset = i < 4 ? 2 * ivec2(i & 1, i >> 1) - 1 : ivec2(0);
        cloud_span now = span_at(cloud_distances, square + offset);
        cloud_span last = span_at(cloud_last_distances, last_square + offset);
        float nearer_m = min(now.far_m, last.far_m);
        moved =
            moved || (nearer_m < 0.8 * max(now.far_m, last.far_m) && max(now.cloud_m, last.cloud_m) > 0.7 * nearer_m);
    }
    return moved;
}

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, rays.count))) {
        return;
    }
    vec4 least = vec4(LARGEST_HALF);
    vec4 most = vec4(0.0);
    vec2 nearness = vec2(0.0); // summed by opacity, and that sum's weight
    vec2 extremes = vec2(1e9, 0.0);
    bool behind = false;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(square + ivec2(i % 3, i / 3) - 1, ivec2(0), rays.count - 1);
        vec4 cloud = texelFetch(cloud_far, other, 0);
        cloud_span span = unpack_distances(texelFetch(cloud_distances, other, 0));
        behind = behind || span.beyond_m < span.far_m;
        least = min(least, cloud);
        most = max(most, cloud);
        if (span.cloud_m > 0.0) {
            float inverse = 1.0 / max(span.cloud_m, 1.0);
            nearness += (1.0 - cloud.a) * (i == 4 ? 4.0 : 1.0) * vec2(inverse, 1.0);
            extremes = vec2(min(extremes.x, inverse), max(extremes.y, inverse));
        }
    }
    float inverse = nearness.y > 0.0 ? nearness.x / nearness.y : 1.0 / 20000.0;

    // Cloud has depth, so one distance cannot move it all rightly. The error grows with the parallax.
    vec2 uv = (vec2(square) + 0.5) * float(rays.block) / view.size;
    vec2 was = last_uv(before_drift(uv, 1.0 / inverse));
    float spread = 0.15 * inverse + 0.5 * max(extremes.y - extremes.x, 0.0);
    float error_px = length((last_uv(before_drift(uv, 1.0 / (inverse + spread))) - was) * view.size);
    if (clouds.count > 1) { // a layer behind may have another wind
        vec3 behind = before_drift(uv, 1.0 / max(inverse - spread, 0.5 * inverse));
        error_px = max(error_px, length((last_uv(behind) - was) * view.size));
    }
    float doubt = max(saturate(error_px), rays.unrest);

    bool lost = end_has_moved(square, ivec2(was * view.last_size) / rays.block);
    // Detail finer than the rays may lie outside their range, so a trusted history is given slack.
    vec4 slack = (1.0 - saturate(4.0 * doubt)) * 0.5 * (most - least);
    imageStore(cloud_least, square, max(least - slack, 0.0));
    imageStore(cloud_most, square, min(most + slack, vec4(vec3(LARGEST_HALF), 1.0)));
    imageStore(cloud_shift, square,
               vec4(clamp((was - uv) * view.size, -LARGEST_HALF, LARGEST_HALF), least.a < 1.0, 0.0));
    imageStore(cloud_motion, square, vec4(inverse * SPAN_UNIT_M, doubt, lost, behind));
}
