// Colours and lights the pixels that the ground's mesh won. The sky adds the haze.
#include "render/ground/light.glsl"
#include "render/ground/marks.glsl"
#include "render/ground/material.glsl"
#include "render/growth/blades.glsl"
#include "render/growth/hedges.glsl"
#include "render/lightning/lamp.glsl"
#include "render/rocks/shadow.glsl"
#ifdef WEATHERED
#include "render/ground/lying.glsl"
#endif

layout(local_size_x = 8, local_size_y = 8) in;

layout(r32f) uniform readonly image2D ground_marks; // there is no sampler to spare
layout(rgba16f) uniform writeonly image2D host_color;

const vec3 LITTER = vec3(0.05, 0.048, 0.028); // the floor of a wood

// Lux on the bare ground from the sky and the land around.
vec3 diffuse_light(site here, surface land, daylight light) {
    float sky_seen = here.sky * land.open;
    float land_seen = 1.0 - sky_seen * (0.5 + 0.5 * normal_of(land.slope).y);
    return sky_seen * light.sky + land_seen * mix(world.ground_albedo, mix(graded(land.albedo), land.albedo, land.icy), 0.5) * light.glare;
}

// What a crown returns, times pi. Light dims on its way down through a stand, and some passes through the leaves.
vec3 lit_foliage(site here, stand plants, foliage seen, daylight light, vec3 diffuse) {
    // A stand leans to the light as its hillside does.
    vec3 normal = normalize(seen.normal - 0.7 * vec3(here.slope.x, 0.0, here.slope.y));
    float above = 1.0 - seen.height;
    float climb = climb_of(here, light.sun);
    float sunlit = pow(gap_share(plants, climb), (1.0 - plants.sheer) * above * above) * smoothstep(-0.05, 0.12, climb);
    float facing = mix(max(0.85 * dot(normal, light.sun), 0.0), 0.25 + 0.5 * light.sun.y, plants.sheer);
    float open = mix(1.0, 0.6 - 0.4 * plants.density, above);
    return seen.albedo * (light.beam * (sunlit * facing * backscatter(light.sun, here.to_eye)) + open * diffuse);
}

// The share of the beam that turf returns, as if it were matte and faced the sun. Blades stand up to a low sun, and
// glow with the light that comes through them.
vec3 turf_facing(site here, vec3 sun) {
    const vec3 THROUGH = vec3(0.42, 0.42, 0.16);
    float lying_flat = dot(normal_of(here.slope), sun);
    float upright = smoothstep(-0.03, 0.15, lying_flat) * (1.0 - lying_flat) * (1.0 - 0.7 * abs(here.to_eye.y));
    float alike = 0.5 + 0.5 * dot(sun, here.to_eye);
    return max(lying_flat, 0.0) * backscatter(sun, here.to_eye) +
           upright * mix(THROUGH * (1.0 - alike), vec3(0.3), alike);
}

// What waxy blades mirror of the sun and the sky, times pi. It takes some of the colour out of grass.
vec3 turf_gloss(site here, daylight light, vec3 diffuse) {
    float glancing = pow(saturate(0.5 - 0.5 * dot(light.sun, here.to_eye)), 3.0);
    float risen = smoothstep(0.0, 0.4, dot(normal_of(here.slope), light.sun));
    return light.beam * (risen * (0.004 + 0.016 * glancing)) + 0.006 * diffuse;
}

// Likewise for the ground. Among turf, clods and stray blades catch some of a low sun too.
vec3 ground_facing(site here, surface land, vec3 sun, vec3 on_turf) {
    float lambert = max(dot(normal_of(land.slope), sun), 0.0);
    vec3 bare = mix(vec3(lambert * backscatter(sun, here.to_eye)), on_turf.ggg, 0.35 * land.turf);
    vec3 grassy = max(on_turf + lambert - max(dot(normal_of(here.slope), sun), 0.0), 0.0);
    return land.sunlit * mix(bare, grassy, land.turf * (1.0 - land.soil));
}

vec3 ground_radiance(site here, ivec2 pixel) {
    vary_regions(here);
    mottling noise = mottling_at(here);
    surface land = surface_at(here, noise);
#ifdef WEATHERED
    lying lies = lay_weather(here, noise, land);
#endif
    daylight light = daylight_at(here, land.slope, land.bump_m);
    vec2 unhidden = past_rocks(here.point, here.footprint_m);
    light.beam *= unhidden.x;
    vec3 diffuse = unhidden.y * diffuse_light(here, land, light) + flash_lux(here.point, normal_of(land.slope));
    vec3 returned = vec3(0.0);
    float clear = 1.0;
    for (int storey = TREES; storey <= SHRUBS && clear > 0.02; storey++) {
        stand plants = storey == TREES ? trees_at(here, noise, land) : storey == HEDGES ? hedges_at(land) : shrubs_at(here, noise, land);
#ifdef WEATHERED
        bury(plants, lies);
#endif
        if (plants.ceiling > 0.0) {
            float sunlit;
            foliage seen = storey == HEDGES ? hedges_over(here, land, plants, sunlit) : plants_over(here, noise, land, plants, sunlit);
            seen.albedo = graded(seen.albedo);
#ifdef WEATHERED
            load_with_snow(seen, lies, clear);
#endif
            returned += clear * seen.share * lit_foliage(here, plants, seen, light, diffuse);
            clear *= 1.0 - seen.share;
            light.beam *= sunlit;
            diffuse *= 1.0 - 0.6 * plants.density * plants.radius;
            float littered = storey == TREES ? 0.85 * plants.density : 0.0;
            land.albedo = mix(land.albedo, LITTER, littered);
            land.grass = mix(land.grass, LITTER, littered);
        }
    }
#ifdef WEATHERED
    bury(land, lies);
#endif
    vec3 on_turf = turf_facing(here, light.sun);
    sward blades = sward_at(here, land);
    returned += clear * (graded(blades.lit) * (light.beam * on_turf * blades.sunlit + 0.7 * diffuse) +
                         graded(blades.albedo) * 0.3 * diffuse);
    float glossy = blades.glint + blades.ground * land.turf * (1.0 - land.soil);
#ifdef WEATHERED
glossy *= 1.0 - lies.snow;
#endif
returned += clear * glossy * graded(vec3(1.0)) * turf_gloss(here, light, diffuse);
land.albedo = mix(graded(land.albedo), land.albedo, land.icy);
    vec3 facing = ground_facing(here, land, light.sun, on_turf);
#ifdef WEATHERED
    facing = mix(facing, vec3(max(dot(normal_of(land.slope), light.sun), 0.0)), smoothed_by(lies, land));
    blades.ground = mix(blades.ground, 1.0 - blades.share, lies.snow);
    land.albedo = mix(mix(land.albedo, LITTER, lies.pool), vec3(lies.snow_albedo), lies.snow);
    land.roughness = mix(land.roughness, 1.0, lies.snow);
    imageStore(surface_state, pixel, state_of(here, land, lies, clear * (1.0 - blades.share)));
#endif
    clear *= blades.ground;
    returned += clear * light.beam * (land.sunlit * sheen(land.slope, land.roughness, light.sun, here.to_eye));
    return (returned + clear * land.albedo * (light.beam * facing + diffuse)) / PI;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float mark = in_view(pixel) ? imageLoad(ground_marks, view.corner + pixel).x : NO_GROUND;
    if (mark != NO_GROUND) {
        vec2 uv = pixel_uv(pixel);
        vec3 radiance = ground_radiance(site_at(uv, marked_distance_m(mark, uv)), pixel);
        imageStore(host_color, view.corner + pixel, vec4(min(radiance * view.pre_exposure, LARGEST_HALF), 1.0));
    }
}
