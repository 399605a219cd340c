#version 450
#extension GL_GOOGLE_include_directive : require
// Sinks each rock into the ground as that is drawn, which far off is not quite where the core has it.
#define PICTURE_ONLY
#include "render/ground/heights.glsl"
#include "render/rocks/chosen.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

layout(std430) writeonly buffer rocks_placed {
    placed_rock placed[];
};

// Of the ground's mesh, which holds only the detail that this allows.
float spacing_at(vec2 from_anchor) {
    float eye_m = length(vec3(from_anchor - ground_view.finest_place, ground_view.lift_m));
    float focus_m = length(vec3(from_anchor - ground_view.focus_place, ground_view.focus_lift_m));
    for (int index = 0; index < PATCH_LEVELS; index++) {
        vec4 level = ground_view.levels[index];
        float morph = min((eye_m - level.y) / (level.z - level.y),
                          (focus_m / level.x - FOCUS_MORPH_QUADS) / (LEAST_RANGE_QUADS - FOCUS_MORPH_QUADS));
        if (morph < 1.0) {
            return level.x * (1.0 + max(morph, 0.0));
        }
    }
    return ground_view.levels[PATCH_LEVELS - 1].x;
}

float drawn_y(vec2 at) {
    vec2 from_anchor = ground_view.eye_from_anchor + at;
    return ground.lowest_m - view.eye_height_m +
           above_lowest_m(ground_view.anchor + from_anchor, spacing_at(from_anchor)) -
           0.5 * dot(at, at) / EARTH_RADIUS_M;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= rocks.count) {
        return;
    }
    chosen_rock rock = chosen[index];
    mat3 rows = transpose(axes_of(rock));
    float ground_y = drawn_y(rock.place.xy) + snow_round(rock);
    placed[index].rows[0] = vec4(rows[0], rock.place.x);
    placed[index].rows[1] = vec4(rows[1], ground_y + lift_of(rock));
    placed[index].rows[2] = vec4(rows[2], rock.place.y);
    placed[index].ground = vec4(rock.slope, ground_y, 2.0 * sqrt(rock.half_m.x * rock.half_m.z));
    wlk_weathering weather = weathering_at(vec3(rock.place.x, 0.0, rock.place.y), pixel_size_m(length(rock.place.xy)));
    placed[index].snow = vec4(weather.snow_depth_m, weather.snow_albedo, 0.0, 0.0);
    placed[index].morph = rock.half_m.w;
    placed[index].shrink = rock.place.w;
    placed[index].shape = rock.shape;
    placed[index].bits = rock.bits;
}
