#version 450
#extension GL_GOOGLE_include_directive : require
// Bakes a tile of angular stones, heaped so that the larger lie higher.
#include "base/dialect.h"
#include "render/stone/blocks.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8) uniform writeonly image2D stone_heap;

const int COURSES = 6;
const int SIDES = 5;
const float TURN = 6.2831853;

// A stone is what lies under a tilted top, a chip off it, and its sides. Gives its slope and its height, in radii.
vec3 stone_at(vec2 offset, uint bits) {
    vec4 dice = unpackUnorm4x8(bits);
    vec2 long_way = vec2(cos(TURN * dice.x), sin(TURN * dice.x));
    vec2 tilt = 0.9 * (dice.yz - 0.5);
    vec3 lowest = vec3(tilt, 0.55 + dot(tilt, offset));
    for (int side = 0; side <= SIDES; side++) {
        bits = hash_bits(bits);
        vec4 cut = unpackUnorm4x8(bits);
        bool is_chip = side == SIDES;
        float angle = TURN * (dice.w + (float(side) + 0.7 * cut.x) / float(SIDES));
        vec2 outward = vec2(cos(angle), sin(angle));
        float reach = is_chip ? 1.0 : mix(0.36, 0.72, abs(dot(outward, long_way))) * mix(0.75, 1.1, cut.y);
        float steepness = is_chip ? 0.65 : mix(1.3, HEAP_STEEPEST, cut.z);
        float height = steepness * (reach - dot(outward, offset));
        lowest = height < lowest.z ? vec3(-steepness * outward, height) : lowest;
    }
    return lowest;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(texel) + 0.5) / float(HEAP_TEXELS);
    vec4 top = vec4(0.0, 0.0, 0.0, 0.3);
    for (int course = 0; course < COURSES; course++) {
        int cells = 9 + course * (course + 2);
        ivec2 first = ivec2(floor(uv * float(cells) - 0.5));
        for (int corner = 0; corner < 4; corner++) {
            ivec2 cell = first + ivec2(corner & 1, corner >> 1);
            uint bits = hash_cell(uint(course) << 8, (cell.x + cells) % cells, (cell.y + cells) % cells);
            vec4 dice = unpackUnorm4x8(bits);
            float radius = mix(0.36, 0.7, dice.z);
            vec2 offset = (uv * float(cells) - vec2(cell) - 0.5 - 2.0 * (1.0 - radius) * (dice.xy - 0.5)) / radius;
            if (dot(offset, offset) < 1.0) {
                vec3 shape = stone_at(offset, hash_bits(bits));
                float rest = 0.38 * (1.0 - (float(course) + dice.z * dice.w) / float(COURSES));
                float height = rest + shape.z * radius / (float(cells) * HEAP_DEPTH) * 0.75;
                top = shape.z > -0.2 && height > top.z ? vec4(shape.xy, height, dice.w) : top;
            }
        }
    }
    imageStore(stone_heap, texel, vec4(0.5 + 0.5 * top.xy / HEAP_STEEPEST, top.zw));
}
