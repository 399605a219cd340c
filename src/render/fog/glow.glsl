// The glow of one of the host's lamps along a ray. Steps are taken in the angle at the lamp (Kulla and Fajardo 2012),
// which cancels the inverse square.
#ifndef WLK_RENDER_FOG_GLOW_GLSL
#define WLK_RENDER_FOG_GLOW_GLSL

#include "render/air/fog.glsl"

const int STEPS = 6;
const float SPILL_M = 5.0;     // keeps the halo brightest at the lamp; chosen by eye
const float HIDDEN_BLUR = 0.6; // over the distance from a surface to the lamp behind it

// The part of a stretch that lies in a spot's cone; empty where y <= x. A cone wider than a half space cuts nothing.
vec2 within_cone(vec2 stretch_m, vec3 from_lamp, vec3 direction, vec4 axis) {
    if (axis.w <= 0.0) {
        return stretch_m;
    }
    float ahead = dot(direction, axis.xyz), start_m = dot(from_lamp, axis.xyz), square = axis.w * axis.w;
    float a = ahead * ahead - square;
    float half_b = ahead * start_m - square * dot(direction, from_lamp);
    float discriminant = half_b * half_b - a * (start_m * start_m - square * dot(from_lamp, from_lamp));
    if (abs(a) < 1e-5 || (discriminant <= 0.0 && a > 0.0)) {
        return stretch_m;
    }
    vec2 roots = (vec2(-1.0, 1.0) * sign(a) * sqrt(max(discriminant, 0.0)) - half_b) / a;
    vec2 inside = a < 0.0 ? roots : ahead > 0.0 ? vec2(roots.y, SKY_DISTANCE_M) : vec2(-SKY_DISTANCE_M, roots.x);
    return vec2(max(stretch_m.x, inside.x), min(stretch_m.y, inside.y));
}

// The halo of light that was scattered out of a spot's beam, taken to spread evenly from the lamp.
float spill_of(uint lamp, vec2 stretch_m, float nearest_m, float miss_m) {
    vec4 medium = fog_lamps.media[lamp];
    float share = 0.5 - 0.25 * (fog_lamps.lights[lamp].w + fog_lamps.axes[lamp].w); // of the sphere
    vec2 ends_m = stretch_m - nearest_m;
    float angle = atan(miss_m * (ends_m.y - ends_m.x), miss_m * miss_m + ends_m.x * ends_m.y);
    float scattered = 1.0 - exp(-medium.x * (miss_m + SPILL_M));
    float passed = exp(-LAMP_GLOW_FADE * medium.y * (length(vec2(nearest_m, miss_m)) + miss_m));
    return medium.x * share * scattered * passed * angle / (4.0 * PI * miss_m);
}

// The radiance for each candela.
float glow_of(uint lamp, vec3 start, vec3 direction, float distance_m) {
    vec3 to_lamp = fog_lamps.places[lamp].xyz - start;
    vec4 medium = fog_lamps.media[lamp];
    float nearest_m = dot(to_lamp, direction);
    // Lamps cast no shadows, so a surface before one blurs its glow, lest it seem to shine through.
    float blur_m =
        max(fog_lamps.places[lamp].w, max(pixel_size_m(abs(nearest_m)), HIDDEN_BLUR * (nearest_m - distance_m)));
    float miss_m = length(vec2(length(to_lamp - nearest_m * direction), blur_m));
    float half_chord_m = sqrt(max(medium.z * medium.z - miss_m * miss_m, 0.0));
    vec2 stretch_m = clamp(nearest_m + vec2(-half_chord_m, half_chord_m), 0.0, max(distance_m, 0.0));
    if (stretch_m.y <= stretch_m.x) {
        return 0.0;
    }
    vec4 axis = fog_lamps.axes[lamp];
    float spill = axis.w < -1.0 ? 0.0 : spill_of(lamp, stretch_m, nearest_m, miss_m);
    stretch_m = within_cone(stretch_m, -to_lamp, direction, axis);
    if (stretch_m.y <= stretch_m.x) {
        return spill;
    }
    // The angle by which light is turned. Steps crowd toward the least, where the drops scatter most.
    vec2 turns = atan(vec2(miss_m), nearest_m - stretch_m);
    float per_fade = 1.0 / (fog_lamps.lights[lamp].w - axis.w);
    float sum = 0.0;
    for (int i = 0; i < STEPS; i++) {
        float share = (float(i) + 0.5) / STEPS;
        float turn = mix(turns.x, turns.y, share * share);
        float cosine = cos(turn);
        float radius_m = miss_m / max(sin(turn), 1e-5);
        float along_m = max(nearest_m - radius_m * cosine, 0.0);
        vec3 from_lamp = direction * along_m - to_lamp;
        float spot =
            saturate((dot(from_lamp, axis.xyz) * inversesqrt(dot(from_lamp, from_lamp) + 1e-8) - axis.w) * per_fade);
        // As for the sun, light that was turned a little on its way still counts, in a wider glow.
        float depth = medium.y * (radius_m + along_m);
        float direct = exp(-depth);
        sum += 2.0 * share * spot * spot * dot(fog_phases(cosine), vec2(direct, exp(-LAMP_GLOW_FADE * depth) - direct));
    }
    return spill + medium.x * sum * (turns.y - turns.x) / (STEPS * miss_m);
}

#endif
