// How each kind of particle moves through one life, and what it looks like. Figures are round, or chosen by eye.
#ifndef WLK_RENDER_PRECIPITATION_KINDS_GLSL
#define WLK_RENDER_PRECIPITATION_KINDS_GLSL

#include "render/precipitation/blocks.h"
#include "render/shelter/shelter.glsl"
#include "render/view.glsl"
#include "weather/drops.h"

const float GRAVITY_MS2 = 9.81;
const float SLIM = 0.55;    // a streak is finer than the drops that it stands for, and so much the denser
const float FOLLOWED = 0.3; // the share of the shutter time that blurs what an eye would follow

// The random numbers of one life, each from 0 to 1.
struct fortune {
    vec4 first, second;
    float age_s;
    float from_prime_s; // from the middle of the life
};

// Before the look magnifies it.
struct particle {
    vec3 travel_m;    // from its home, without the wind
    vec3 hop_m;       // from the place on a surface where it is
    vec3 velocity_ms; // without the wind
    float windy;      // the share of the wind that it takes
    float diameter_m;
    vec3 extent_m; // from its middle to one end, if it is not round
    float opacity, denser;
    float shutter; // the share of the shutter time that blurs it
    vec3 color;    // 1 is the mean of the light around it
    float forward; // the asymmetry of its scattering
    float outline, streaky, softness;
};

vec3 level_way(float turns) {
    return vec3(cos(2.0 * PI * turns), 0.0, sin(2.0 * PI * turns));
}

// A factor for a size: mostly below 1, with a mean square of 1.
float spread_size(float draw, float spread) {
    return (1.0 - spread * (0.75 - 2.5 * draw * draw * draw)) * inversesqrt(1.0 + spread * (0.52 * spread - 0.25));
}

// A drop is a lens that shows all the light around it, and most of what lies beyond it.
particle water(vec3 velocity_ms, float diameter_mm, fortune life) {
    return particle(velocity_ms * life.from_prime_s, vec3(0.0), velocity_ms, 1.0, 1e-3 * diameter_mm, vec3(0.0), 1.0,
                    1.0, 1.0, vec3(1.35), 0.65, 0.0, 1.0, 0.5);
}

particle ice(vec3 velocity_ms, float diameter_mm, fortune life) {
    particle it = water(velocity_ms, diameter_mm, life);
    it.shutter = FOLLOWED;
    it.color = vec3(1.8);
    it.forward = 0.35;
    it.streaky = 0.5;
    it.softness = 0.1;
    return it;
}

vec3 falling(float speed_ms) {
    return vec3(0.0, -speed_ms * fall.fall_scale, 0.0);
}

particle raindrop(float scale_mm, fortune life) {
    float diameter_mm = drop_diameter_mm(scale_mm, life.first);
    particle it = water(falling(drop_speed_ms(diameter_mm)), SLIM * diameter_mm, life);
    it.denser = 1.0 / (SLIM * SLIM);
    return it;
}

// It glides off its line, and spirals.
particle flake(float size_mm, fortune life) {
    vec3 glide_ms = 0.3 * life.first.y * level_way(life.first.z);
    float size = spread_size(life.first.x, fall.flake_spread);
    particle it =
        ice(falling(FLAKE_MS * (0.7 + 0.3 * life.first.x + 0.3 * life.first.w)) + glide_ms, size_mm * size, life);
    float turns_s = (life.second.x - 0.5) * 2.4, radius_m = mix(0.02, 0.09, life.second.y);
    vec3 swing = level_way(life.second.z + turns_s * life.age_s);
    it.travel_m += radius_m * swing;
    it.velocity_ms += 2.0 * PI * turns_s * radius_m * vec3(-swing.z, 0.0, swing.x);
    it.outline = 1.0;
    it.softness = 0.45;
    return it;
}

particle hailstone(float size_mm, fortune life) {
    float diameter_mm = size_mm * spread_size(life.first.x, 0.4);
    particle it = ice(falling(hailstone_speed_ms(diameter_mm)), diameter_mm, life);
    it.windy = 0.6; // it falls through the lowest air too fast to take its speed
    return it;
}

particle grain(float size_mm, fortune life) {
    particle it = water(2.0 * life.first.yzw - 1.0, size_mm * spread_size(life.first.x, 0.6), life);
    it.color = fall.grit_color * mix(0.5, 1.4, life.second.x);
    it.forward = 0.45;
    it.shutter = 0.7;
    return it;
}

particle drip(float size_mm, fortune life) {
    float speed_ms = mix(2.5, 5.0, life.first.y) * fall.fall_scale;
    particle it = water(speed_ms * fall_direction(), SLIM * size_mm * spread_size(life.first.x, 0.3), life);
    it.denser = 1.0 / SLIM;
    it.windy = 0.0;
    return it;
}

// It snakes along the ground. Its diameter is its depth.
particle stream(float size_mm, fortune life) {
    particle it = grain(size_mm, life);
    it.color = fall.grit_color;
    it.velocity_ms.y = 0.0;
    it.travel_m.y = 0.0;
    it.hop_m = 0.3 * level_way(life.second.y + life.age_s);
    it.hop_m.y = it.diameter_m * (0.4 + 5.0 * life.second.z * life.second.z * life.second.z);
    it.windy = mix(0.6, 1.0, life.second.z);
    it.denser = mix(0.4, 1.6, life.second.x);
    return it;
}

// It bounds along the ground, turning end over end and rolling. Some are straws.
particle leaf(float size_mm, fortune life) {
    float length_m = 1e-3 * size_mm * mix(0.6, 1.5, life.first.x);
    float roll = cos(2.0 * PI * (life.second.x + mix(1.0, 3.0, life.second.y) * life.age_s));
    float width_m = length_m * (life.first.y < 0.25 ? 0.1 : 0.1 + 0.7 * abs(roll));
    particle it = ice(2.0 * life.first.y * level_way(life.first.z), 1e3 * width_m, life);
    float height_m = 0.15 + 5.0 * life.first.w * life.first.w * life.first.w;
    it.hop_m.y = length_m + height_m * abs(sin(2.0 * PI * life.second.z + life.age_s * inversesqrt(0.3 * height_m)));
    vec3 turned = level_way(life.second.w + 2.0 * life.age_s);
    it.extent_m = 0.7 * length_m * (turned.x * level_way(life.second.y) + vec3(0.0, turned.z, 0.0));
    it.windy = mix(0.4, 1.0, life.first.w);
    it.shutter = 0.15;
    it.color = fall.leaf_color * mix(vec3(0.7, 0.9, 0.7), vec3(1.5, 1.1, 0.9), life.second.w) * (1.0 + 0.4 * roll);
    it.outline = -1.0;
    it.streaky = 0.0;
    return it;
}

// One of a crown's. `first` is the same for all of them.
particle droplet(float size_mm, fortune life) {
    float vigour = mix(0.5, 1.2, life.first.x);
    vec3 thrown_ms = vigour * (mix(0.2, 0.8, life.second.x) * level_way(life.second.y) +
                               vec3(0.0, mix(0.5, 1.1, life.second.z), 0.0));
    particle it = water(thrown_ms - vec3(0.0, GRAVITY_MS2 * life.age_s, 0.0), size_mm * vigour, life);
    it.travel_m = vec3(0.0);
    it.hop_m = 0.5 * (thrown_ms + it.velocity_ms) * life.age_s;
    it.opacity = it.hop_m.y >= 0.0 ? 0.45 : 0.0;
    it.shutter = 2.0;
    it.denser = 3.5; // the crown's sheet is counted with them
    it.windy = 0.0;
    return it;
}

// Each bounce has half the speed of the last, so that all are over in twice the time of the first. Then it lies.
particle landed_stone(float size_mm, float life_s, fortune life) {
    particle it = hailstone(size_mm, life);
    float rebound_ms = mix(1.0, 4.0, life.first.y);
    float bouncing_s = 4.0 * rebound_ms / GRAVITY_MS2;
    float left = max(1.0 - life.age_s / bouncing_s, 1e-3);
    float vigour = exp2(ceil(log2(left)));
    float since_s = (vigour - left) * bouncing_s;
    vec3 skid_ms = 1.2 * life.first.z * level_way(life.first.w);
    it.velocity_ms = left * skid_ms + vec3(0.0, vigour * rebound_ms - GRAVITY_MS2 * since_s, 0.0);
    it.diameter_m *= sqrt(1.0 - fall.melting * life.age_s / life_s);
    it.travel_m = vec3(0.0);
    it.hop_m = 0.5 * (1.0 - left * left) * bouncing_s * skid_ms;
    it.hop_m.y = 0.5 * it.diameter_m + since_s * (vigour * rebound_ms - 0.5 * GRAVITY_MS2 * since_s);
    it.windy = 0.0;
    it.color = vec3(1.4);
    return it;
}

particle particle_of(fall_swarm swarm, fortune life) {
    switch (swarm.kind) {
    case FALL_RAIN:
        return raindrop(swarm.size_mm, life);
    case FALL_SNOW:
        return flake(swarm.size_mm, life);
    case FALL_HAIL:
        return hailstone(swarm.size_mm, life);
    case FALL_GRIT:
        return grain(swarm.size_mm, life);
    case FALL_DRIP:
        return drip(swarm.size_mm, life);
    case FALL_STREAM:
        return stream(swarm.size_mm, life);
    case FALL_LEAF:
        return leaf(swarm.size_mm, life);
    case FALL_SPLASH:
        return droplet(swarm.size_mm, life);
    default:
        return landed_stone(swarm.size_mm, swarm.life_s, life);
    }
}

#endif
