#version 450
#extension GL_GOOGLE_include_directive : require

// Fills a view's volume of fog: see volume.glsl. Each thread lights the stretch that ends at its slice, with the wisps
// and the shadows of clouds and land, and then gathers the stretches before it.
#define PICTURE_ONLY
#include "render/air/fog.glsl"
#include "render/clouds/shadow.glsl"
#include "render/fog/steady.glsl"
#include "render/fog/top.glsl"
#include "render/ground/shadow.glsl"
#include "weather/fog/wisps.h"

const int COLUMNS = 8;
const int SAMPLES = 2; // in a stretch

const float FAINTEST_BEAM = 1e-4;
const float RELIEF_M = 40.0;      // the top's slope toward the sun is taken over this far
const float SWELL_SHADING = 2.0;  // a long swell also casts a shadow
const float SHADOW_FILLED = 0.2;  // by diffuse light that spreads in from the sides
const float UNRESOLVED_M = 900.0; // over a step this long, patches count by their mean
const float PATCH_SHADING = 0.6;  // how far the fog above a patch is as dense as the patch itself
const float CREASE_SHADING = 0.3; // of the diffuse light, for each unit by which the domes sink

layout(local_size_x = COLUMNS, local_size_y = FOG_SLICES) in;
layout(rgba16f) uniform writeonly image3D result;
uniform sampler3D cloud_noise;

shared vec4 stretches[FOG_SLICES][COLUMNS]; // radiance, and opacity
shared float depths[FOG_SLICES][COLUMNS];

// The clouds' domes, riding on a lattice of the wisps. Their period divides the lattice's.
float domes_on(vec4 lattice, vec3 point, float below_top_m) {
    const float CELLS = 4.0;
    vec3 cells =
        vec3(lattice.zw + lattice.x * point.xz + lattice.y * vec2(point.z, -point.x), below_top_m * length(lattice.xy));
    return 0.5 - textureLod(cloud_noise, cells / CELLS, 0.0).x;
}

// The core's wisps, and detail that only the picture has, as far as the step and the texel resolve them.
vec2 wisp_of(vec3 point, float height_m, float step_m) {
    const vec2 DOME_GAINS = vec2(0.8, 0.28), DOME_STEPS_M = vec2(320.0, 110.0);
    const float CREST_GAIN = 1.9;
    float texel_m = length(point) * view.pixel_angle * view.size.y / float(imageSize(result).y);
    float blur_m = max(step_m, 1.3 * texel_m / (abs(normalize(point).y) + 0.06)); // more at a low angle
    float below_m = world.fog.ground.top_m - height_m;
    float wisp = wisp_at(fog_wisps(fog_noise.large, fog_noise.middle, fog_noise.small), point.x, below_m, point.z);
    point.x += 60.0 * wisp;
    // A dense top is rough on its crests and calm in its troughs, and leaves the small domes to top.glsl.
    vec2 gains = mix(DOME_GAINS, vec2(CREST_GAIN * smoothstep(-0.5, 0.5, wisp), 0.0), fog_solidity()) *
                 (1.0 - smoothstep(0.2, 1.0, blur_m / DOME_STEPS_M));
    float domes = gains.x * domes_on(fog_noise.middle, point, below_m);
    if (gains.y > 0.0) {
        domes += gains.y * domes_on(fog_noise.small, point, below_m);
    }
    return vec2(wisp * (1.0 - smoothstep(0.2, 1.0, step_m / UNRESOLVED_M)), domes);
}

struct fog_sample {
    float per_m;
    float above;  // optical depth
    float facing; // the sun's rise over the billowing top
    float open;   // the diffuse light there, over the mean
};

fog_sample sample_fog(vec3 point, vec2 heights_m, float step_m, float sun_rise) {
    float height_m = 0.5 * (heights_m.x + heights_m.y);
    fog_sample here = fog_sample(fog_layer_mean_per_m(world.fog.falling, heights_m.x, heights_m.y),
                                 fog_layer_above(world.fog.falling, height_m), sun_rise, 1.0);
    here.per_m *= saturate(1.0 + steady_gain_at(point) / max(world.fog.falling.per_m, 1e-9)); // in a rain shadow
    vec2 parts = wisps_matter(world.fog, heights_m.x, heights_m.y) ? wisp_of(point, height_m, step_m) : vec2(0.0);
    float wisp = clamp(parts.x + parts.y, -1.0, 1.0);
    // Deep down, the light has come through many billows.
    float below_m = world.fog.ground.top_m - height_m;
    float near_top = 1.0 - fog_step(below_m - world.fog.billow_m, world.fog.ground.ramp_m);
    float above = fog_layer_above(world.fog.ground, height_m - near_top * world.fog.billow_m * wisp);
    here.per_m += wispy_per_m(world.fog, wisp, heights_m.x, heights_m.y);
    here.above += above * mix(1.0, wisp_density(world.fog, wisp), PATCH_SHADING);

    float surface = near_top * fog_solidity();
    if (surface > 0.0 && wisp != 0.0) {
        vec2 rises = wisp_of(point + RELIEF_M * world.light_direction * vec3(1, 0, 1), height_m, step_m) - parts;
        float facing = sun_rise - surface * world.fog.billow_m * (SWELL_SHADING * rises.x + rises.y) / RELIEF_M;
        here.facing = mix(0.5 * (facing + length(vec2(facing, 0.1 * surface))), sun_rise, 0.3);
        here.open = 1.0 + CREASE_SHADING * surface * parts.y;
    }
    return here;
}

// Puts the shadows at a point in place of the clouds' mean. Much of the beam that a cloud stops comes on as diffuse
// light.
fog_top in_shadows(fog_top top, vec3 point, float sun_rise) {
    float past_clouds = mix(top.sunlit, cloud_shadow(point), world.shafts);
    float sunlit =
        past_clouds > FAINTEST_BEAM ? past_clouds * mix(1.0, land_shadow_aloft(point), world.shafts) : past_clouds;
    float diffused = saturate(world.deck_diffuse / max(1.0 - world.deck_direct, 1e-3));
    float gained = diffused * (top.sunlit - past_clouds) + SHADOW_FILLED * (past_clouds - sunlit);
    return fog_top(top.beam, max(top.diffuse + gained * max(sun_rise, 0.0) * top.beam, 0.0), sunlit);
}

vec4 light_stretch(vec3 direction, float from_m, float to_m) {
    float sun_rise = dot(up_at(direction * from_m), world.light_direction);
    fog_top top = light_on_fog(min(view.eye_height_m, fog_ceiling_m()), sun_rise);
    vec2 phases = fog_phases(dot(direction, world.light_direction));
    float step_m = (to_m - from_m) / SAMPLES;
    vec4 light = vec4(0.0);
    float weights = 0.0, depth = 0.0;
    vec2 heights_m = vec2(height_of(direction * from_m));
    for (int i = 0; i < SAMPLES; i++) {
        heights_m = vec2(heights_m.y, height_of(direction * (from_m + step_m * float(i + 1))));
        vec3 point = direction * (from_m + step_m * (float(i) + 0.5));
        fog_sample here = sample_fog(point, heights_m, step_m, sun_rise);
        fog_top shaded = in_shadows(top, point, sun_rise);
        float beam_depth = here.above * fog_slant(here.facing);
        float direct = exp(-beam_depth);
        vec4 radiance = here.open * fog_diffuse_radiance(shaded, here.above, here.facing, direction.y) +
                        top.beam * dust_filter(here.above) * shaded.sunlit *
                            dot(phases, vec2(direct, exp(-FOG_GLOW_FADE * beam_depth) - direct));
        float weight = exp(-depth) * (1.0 - exp(-here.per_m * step_m)) + 1e-9;
        light += weight * radiance;
        weights += weight;
        depth += here.per_m * step_m;
    }
    return vec4(world.exposure * fog_colored(light / weights), depth);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xzy);
    uint lane = gl_LocalInvocationID.x;
    vec3 direction = view_direction(vec2(texel.xy) / vec2(imageSize(result).xy - 1));
    fog_ray ray = fog_ray_along(direction);
    float from_m = texel.z > 0 ? min(fog_slice_m(ray, float(texel.z - 1)), ray.length_m) : 0.0;
    float to_m = min(fog_slice_m(ray, float(texel.z)), ray.length_m);
    vec4 own = vec4(0.0);
    if (to_m > from_m) {
        own = light_stretch(direction, ray.entry_m + from_m, ray.entry_m + to_m);
    }
    stretches[texel.z][lane] = vec4(own.rgb, 1.0 - exp(-own.a) + (to_m > from_m ? 1e-7 : 0.0));
    depths[texel.z][lane] = own.a;
    barrier();

    vec4 sum = vec4(0.0);
    float passed = 1.0, depth = 0.0;
    for (int i = 0; i <= texel.z; i++) {
        vec4 stretch = stretches[i][lane];
        sum += passed * stretch.a * vec4(stretch.rgb, 1.0);
        passed *= max(1.0 - stretch.a, 0.0);
        depth += depths[i][lane];
    }
    if (texel.x < imageSize(result).x) {
        vec4 mean = vec4(sum.rgb / max(sum.a, 1e-20), depth / max(to_m * fog_per_m(), 1e-20));
        imageStore(result, texel, min(mean, LARGEST_HALF));
    }
}
