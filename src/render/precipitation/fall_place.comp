#version 450
#extension GL_GOOGLE_include_directive : require

// Finds where each particle is now, and makes a sprite of it if it can be seen.
#define PICTURE_ONLY
#include "render/precipitation/light.glsl"
#include "render/precipitation/project.glsl"
#include "render/precipitation/tiles.glsl"

layout(local_size_x = FALL_GROUP) in;

layout(std430) writeonly buffer fall_sprites {
    packed_sprite sprites[];
};

// The daylight at the eye takes as long to find as a particle does. So the first group finds it for the next frame.
layout(std430) buffer fall_daylight {
    daylight at_eye[2];
};

const float EVENLY_LIT_M = 64.0; // a volume of no greater reach has that light throughout

fall_swarm own_swarm(uint invocation) {
    uint index = 0;
    for (uint i = 1; i < fall.swarm_count; i++) {
        index = fall.swarms[i].first <= invocation ? i : index;
    }
    return fall.swarms[index];
}

vec4 four_draws(uint key) {
    uint bits = hash_bits(key);
    return vec4(unpackUnorm2x16(bits), unpackUnorm2x16(hash_bits(bits)));
}

// `home` is in periods. A splash's droplets share it, and their time.
fortune fortune_of(fall_swarm swarm, uint number, out vec4 home) {
    uint part = swarm.kind == FALL_SPLASH ? number % SPLASH_DROPLETS : 0;
    uint key = hash_bits(swarm.key + number - part);
    float lived = unit_of_bits(key) + swarm.life_share;
    key = hash_bits(key + swarm.lives + uint(lived));
    home = four_draws(key);
    float age_s = fract(lived) * swarm.life_s;
    return fortune(four_draws(key + 1), four_draws(key + 2 + part), age_s, age_s - 0.5 * swarm.life_s);
}

// What has landed is there at once.
float presence_of(fall_swarm swarm, uint number, fortune life) {
    float lived = life.age_s / swarm.life_s;
    return saturate((swarm.count - float(number)) / (FALL_FADE * swarm.count)) *
           saturate(min(swarm.kind >= FALL_SPLASH ? 1.0 : lived, 1.0 - lived) / FALL_FADE);
}

float sun_past_drifts(vec3 point) {
    if (weathering.land.deepest_m == 0.0 || weathering.land.cell_m >= WLK_FINE_CELL_M) {
        return 1.0;
    }
    float tangent = world.light_direction.y / max(length(world.light_direction.xz), 1e-3);
    return past_drifts(mantle_place(point), max(point.y - ground_height(point.xz, false), 0.0), tangent);
}

bool make_sprite(out sprite made) {
    uint first = (gl_WorkGroupID.x - 1u) * FALL_GROUP;
    fall_swarm swarm = own_swarm(first);
    uint number = first + gl_LocalInvocationIndex - swarm.first;
    vec4 home;
    fortune life = fortune_of(swarm, number, home);
    particle it = particle_of(swarm, life);
    it.opacity *= presence_of(swarm, number, life);
    body seen;
    bool wisp = swarm.kind == FALL_STREAM, plume = swarm.size_mm == PLUME_MM;
    bool found = plume ? find_plume(swarm, it, home.xyz, life.age_s, seen)
                       : find_body(swarm, it, home.xyz, life.from_prime_s, seen);
    if (!found || !(wisp ? project_wisp(seen, it, plume ? PLUME_AXES : WISP_AXES, made)
                         : project(seen, it, swarm.kind >= FALL_SPLASH, made))) {
        return false;
    }
    vec3 direction = view_direction(made.middle_px / view.size);
    daylight day = daylight(at_eye[fall.turn].beam, at_eye[fall.turn].sky);
    if (wisp || view.orthographic != 0 || swarm.reach_m > EVENLY_LIT_M) {
        day = daylight_at(seen.point);
    }
    vec3 light = it.color * particle_light(day, seen.point, direction, it.forward, sun_past_drifts(seen.point));
    light = wisp ? wisp_light(light, seen.point, direction, it.forward) : light;
    made.light = min(light * fall.tint * world.exposure, LARGEST_HALF);
    made.phase = fract(home.w + 0.3 * life.age_s);
    return true;
}

void main() {
    if (gl_WorkGroupID.x == 0u) {
        if (gl_LocalInvocationIndex == 0u) {
            at_eye[1u - fall.turn] = daylight_at(vec3(0.0));
        }
        return;
    }
    sprite made;
    footprint mark = footprint(vec4(0.0), 0.0, gl_GlobalInvocationID.x);
    bool shown = make_sprite(made);
    if (shown) {
        sprites[mark.index] = pack_sprite(made);
        mark.line_px = vec4(made.middle_px, made.half_px);
        mark.reach_px = sprite_reach_px(made);
    }
    list_sprite(shown, mark);
}
