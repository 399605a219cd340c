#version 450
#extension GL_GOOGLE_include_directive : require
// Finds each rock's outline from the sun and from above, and the box on the map that it can darken.
#include "render/rocks/chosen.glsl"
#include "render/rocks/outline.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

layout(std430) readonly buffer rock_shapes {
    shape_planes shapes[];
};
layout(std430) writeonly buffer rock_casters {
    rock_caster casters[];
};
layout(std430) writeonly buffer rock_bounds {
    vec4 bounds[];
};

const float LOST_IN_GRASS_M = 0.2;  // a lower stone of the meadows leaves the tips of the blades in the sun
const float DARKENED_HEIGHTS = 1.3; // how far round a rock the sky is dimmed

// The product of `row` and a point of the ground, as a function of that point's place.
vec3 on_ground(vec3 row, vec2 slope, float lift_m) {
    return vec3(row.xz + row.y * slope, -row.y * lift_m);
}

// From the rock's middle, and its height above the ground.
vec4 corner_of(chosen_rock rock, mat3 axes, float lift_m, int corner) {
    vec3 at = axes * shapes[rock.shape].corners[corner].xyz;
    return vec4(at, at.y + lift_m - dot(rock.slope, at.xz));
}

vec4 summit_of(chosen_rock rock, mat3 axes, float lift_m) {
    vec4 summit = vec4(0.0);
    for (int corner = 0; corner < OUTLINE_CORNERS; corner++) {
        vec4 at = corner_of(rock, axes, lift_m, corner);
        summit = at.w > summit.w ? at : summit;
    }
    return summit;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= rocks.count) {
        return;
    }
    chosen_rock rock = chosen[index];
    mat3 axes = axes_of(rock), to_box = inverse(axes);
    float lift_m = lift_of(rock);
    vec4 summit = summit_of(rock, axes, lift_m);
    float height_m = summit.w;
    if (height_m <= 0.0) {
        bounds[index] = vec4(0.0);
        return;
    }
    vec4 beam = beam_over(rock.slope, world.light_direction);
    vec3 sunward = normalize(to_box * beam.xyz);
    vec3 side = normalize(vec3(sunward.z + 1e-6, 0.0, -sunward.x));
    vec3 across = side * to_box, along = cross(sunward, side) * to_box;

    vec4 even = vec4(-9.0), even_back = even, odd = even, odd_back = even, plan = even, plan_back = even;
    vec4 box = vec4(0.0);
    for (int corner = 0; corner < OUTLINE_CORNERS; corner++) {
        vec4 at = corner_of(rock, axes, lift_m, corner);
        at = at.w < 0.0 ? mix(at, summit, at.w / (at.w - summit.w)) : at; // what is buried casts nothing
        vec2 seen = vec2(dot(across, at.xyz), dot(along, at.xyz)), tip = at.xz - beam.xz * (at.w / beam.w);
        even = max(even, along_even(seen));
        even_back = max(even_back, -along_even(seen));
        odd = max(odd, along_odd(seen));
        odd_back = max(odd_back, -along_odd(seen));
        plan = max(plan, along_even(at.xz));
        plan_back = max(plan_back, -along_even(at.xz));
        box = max(box, vec4(-tip, tip));
    }
    box = max(1.15 * box, vec4(plan_back.xz, plan.xz) + DARKENED_HEIGHTS * height_m);
    bounds[index] = rock.place.xyxy + vec4(-box.xy, box.zw);

    vec3 sideways = on_ground(across, rock.slope, lift_m);
    casters[index].across = vec4(sideways, 1.0 / length(sideways.xy));
    casters[index].along =
        vec4(on_ground(along, rock.slope, lift_m),
             shapes[rock.shape].form.y > 0.0 ? mix(0.35, 0.92, saturate(height_m / LOST_IN_GRASS_M)) : 1.0);
    casters[index].behind = vec4(on_ground(-sunward * to_box, rock.slope, max(lift_m, 0.0)), 0.0);
    casters[index].back = vec4(on_ground(-beam.xyz, rock.slope, lift_m), 0.0);
    casters[index].outline[0] = even;
    casters[index].outline[1] = even_back;
    casters[index].outline[2] = odd;
    casters[index].outline[3] = odd_back;
    casters[index].plan[0] = plan;
    casters[index].plan[1] = plan_back;
    casters[index].middle = vec4(rock.place.xy, height_m, DARKENED_HEIGHTS * height_m);
}
