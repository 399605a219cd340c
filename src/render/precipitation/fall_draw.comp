#version 450
#extension GL_GOOGLE_include_directive : require

// Draws each tile's sprites, in any order. Colour is read and written only where one lies.
#define WRITES_MARKS
#include "render/precipitation/marks.glsl"
#include "render/precipitation/wisp.glsl"

layout(local_size_x = FALL_TILE_PX / 2, local_size_y = FALL_TILE_PX / 2) in;

layout(std430) readonly buffer fall_sprites {
    packed_sprite sprites[];
};
layout(std430) buffer fall_tiles {
    uint tiles[];
};
uniform sampler2D view_distance;
layout(rgba16f) uniform image2D host_color;
layout(r32ui) uniform writeonly uimage2D fall_marks;

const uint BATCH = FALL_TILE_PX * FALL_TILE_PX / 4;
// Sums start from this, so that every term is rounded alike and their order makes no difference.
const float FLOOR = 64.0;
const vec4 QUAD_X = vec4(-0.5, 0.5, -0.5, 0.5), QUAD_Y = vec4(-0.5, -0.5, 0.5, 0.5);
const float GLINT = 0.45;

shared vec4 lines[BATCH];  // the middle and the direction
shared vec2 bounds[BATCH]; // the half length, and how far from the line a quad's middle may be touched
shared packed_sprite batch[BATCH];

void stage(uint slot, uint index) {
    batch[slot] = sprites[index];
    sprite it = unpack_sprite(batch[slot]);
    float half_px = length(it.half_px);
    lines[slot] = vec4(it.middle_px, half_px > 0.0 ? it.half_px / half_px : vec2(1.0, 0.0));
    bounds[slot] = vec2(half_px, sprite_reach_px(it) + 0.71);
}

// Of four pixels, so far along and across a sprite from its middle.
vec4 cover(sprite it, float half_px, vec4 along_px, vec4 across_px) {
    if (it.edge_px == 0.0) {
        return wisp_cover(it, along_px / half_px, across_px / it.radius_px);
    }
    vec4 along = along_px / (half_px + it.radius_px + 0.5 * it.edge_px);
    vec4 belly = max(1.0 - along * along, 0.0);
    vec4 ripple = sin(2.0 * PI * it.phase + 6.0 * along);
    vec4 radius_px = vec4(it.radius_px);
    if (it.outline != 0.0) {
        vec4 rags = ripple * cos(11.0 * it.phase + 2.5 * across_px / it.radius_px);
        radius_px *= 1.0 + it.outline * (it.outline > 0.0 ? RAGGEDNESS * rags : 1.0 - belly);
    }
    vec4 beyond_px = max(abs(along_px) - half_px, 0.0);
    vec4 inside_px = radius_px - sqrt(beyond_px * beyond_px + across_px * across_px);
    return clamp(inside_px / it.edge_px + 0.5, 0.0, 1.0) *
           mix(vec4(1.0), 1.5 * belly * (1.0 + GLINT * ripple), it.streaky);
}

// The columns are red, green, blue and opacity, and the rows are the quad's pixels.
void gather(uint slot, vec2 quad_px, vec4 surfaces_m, inout mat4 sums) {
    vec4 line = lines[slot];
    vec2 bound_px = bounds[slot];
    vec2 from_px = quad_px - line.xy;
    float along_px = dot(from_px, line.zw), across_px = from_px.y * line.z - from_px.x * line.w;
    if (max(abs(across_px), abs(along_px) - bound_px.x) < bound_px.y) {
        sprite it = unpack_sprite(batch[slot]);
        vec4 opacity = it.opacity * clamp((surfaces_m - it.distance_m) / it.soft_m, 0.0, 1.0) *
                       cover(it, bound_px.x, along_px + QUAD_X * line.z + QUAD_Y * line.w,
                             across_px + QUAD_Y * line.z - QUAD_X * line.w);
        sums += outerProduct(opacity, vec4(it.light, 1.0));
    }
}

vec4 load(ivec2 pixel, vec4 sum) {
    return sum.a > 0.0 && in_view(pixel) ? imageLoad(host_color, view.corner + pixel) : vec4(0.0);
}

// Returns the pixel's mark.
uint lay_over(ivec2 pixel, vec4 behind, vec4 sum) {
    const float DARKEST = 1e-4; // of white
    if (sum.a <= 0.0 || !in_view(pixel)) {
        return 0;
    }
    float white = view.pre_exposure / world.exposure;
    vec3 color = min(behind.rgb * max(1.0 - sum.a, 0.0) + sum.rgb * (white / max(sum.a, 1.0)), LARGEST_HALF);
    imageStore(host_color, view.corner + pixel, vec4(color, behind.a));
    return mark_of(max(behind.rgb, DARKEST * white), max(color, DARKEST * white));
}

void main() {
    uint tile = gl_WorkGroupID.y * fall_grid.columns + gl_WorkGroupID.x;
    uint count = min(tiles[tile], fall_grid.capacity);
    uint list = fall_grid.first_list + tile * fall_grid.capacity;
    ivec2 quad = ivec2(gl_GlobalInvocationID.xy), pixel = 2 * quad;
    vec4 surfaces_m = vec4(0.0);
    if (count > 0) {
        surfaces_m = textureGather(view_distance, vec2(pixel + 1) / vec2(textureSize(view_distance, 0))).wzxy;
    }
    mat4 sums = mat4(vec4(FLOOR), vec4(FLOOR), vec4(FLOOR), vec4(FLOOR));
    for (uint first = 0; first < count; first += BATCH) {
        if (first + gl_LocalInvocationIndex < count) {
            stage(gl_LocalInvocationIndex, tiles[list + first + gl_LocalInvocationIndex]);
        }
        barrier();
        for (uint slot = 0; slot < min(count - first, BATCH); slot++) {
            gather(slot, vec2(pixel + 1), surfaces_m, sums);
        }
        barrier();
    }
    if (count > 0 && gl_LocalInvocationIndex == 0) {
        tiles[tile] = 0;
    }
    sums = transpose(sums) - FLOOR;
    // All four are read before any is written, so that the reads wait together.
    ivec2 east = pixel + ivec2(1, 0), south = pixel + ivec2(0, 1), across = pixel + 1;
    mat4 behind = mat4(load(pixel, sums[0]), load(east, sums[1]), load(south, sums[2]), load(across, sums[3]));
    uint marks = lay_over(pixel, behind[0], sums[0]) | lay_over(east, behind[1], sums[1]) << 8 |
                 lay_over(south, behind[2], sums[2]) << 16 | lay_over(across, behind[3], sums[3]) << 24;
    if (in_view(pixel)) {
        imageStore(fall_marks, quad, uvec4(marks));
    }
}
