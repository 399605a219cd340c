#version 450
#extension GL_GOOGLE_include_directive : require
// Sinks each rock into the ground as that is drawn, which far off is not quite where the core has it.
#include "render/ground/heights.glsl"
#include "render/rocks/chosen.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

layout(std430) writeonly buffer rocks_placed {
    placed_rock placed[];
};

float drawn_y(vec2 at) {
    return ground.lowest_m - view.eye_height_m + above_lowest_m(ground_view.eye_place + at) -
           0.5 * dot(at, at) / EARTH_RADIUS_M;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= rocks.count) {
        return;
    }
    chosen_rock rock = chosen[index];
    mat3 rows = transpose(axes_of(rock));
    float ground_y = drawn_y(rock.place.xy);
    placed[index].rows[0] = vec4(rows[0], rock.place.x);
    placed[index].rows[1] = vec4(rows[1], ground_y + rock.place.z * rock.place.w);
    placed[index].rows[2] = vec4(rows[2], rock.place.y);
    placed[index].ground = vec4(rock.slope, ground_y, 2.0 * sqrt(rock.half_m.x * rock.half_m.z));
    placed[index].morph = rock.half_m.w;
    placed[index].shrink = rock.place.w;
    placed[index].shape = rock.shape;
    placed[index].bits = rock.bits;
}
