// Colours and lights the pixels that the ground's mesh won. The sky adds the haze.
#define WRITES_STANDING
#include "render/ground/light.glsl"
#include "render/ground/marks.glsl"
#include "render/ground/material.glsl"
#include "render/ground/standing.glsl"
#include "render/growth/blades.glsl"
#include "render/growth/storeys.glsl"
#include "render/lightning/lamp.glsl"
#include "render/rocks/shadow.glsl"
#include "render/trails/ground.glsl"
#ifdef WEATHERED
#include "render/ground/lying.glsl"
#endif

// So large a group holds NVIDIA's compiler to 128 registers, and takes 30% less time than one of 256.
layout(local_size_x = 16, local_size_y = 32) in;

layout(r32f) uniform readonly image2D ground_marks; // there is no sampler to spare
layout(rgba16f) uniform writeonly image2D host_color;

const vec3 LITTER = vec3(0.05, 0.048, 0.028); // the floor of a wood
const float SKY_GLOSS = 0.008;                // what blades mirror of the sky

// Lux on the bare ground from the sky and the land around.
vec3 diffuse_light(site here, surface land, daylight light) {
    const float AMONG_DUNES = 0.85; // of the sky: ripples and small dunes, which the maps miss, hide the rest
    float sky_seen = here.sky * land.open * mix(1.0, AMONG_DUNES, land.sand * saturate(0.6 + 2.0 * length(land.slope)));
    float land_seen = 1.0 - sky_seen * (0.5 + 0.5 * normal_of(land.slope).y);
    return sky_seen * light.sky + land_seen * mix(world.ground_albedo, land.albedo, 0.5) * light.glare;
}

// What a crown returns, times pi. Light dims on its way down through a stand, and some passes through the leaves.
vec3 lit_foliage(site here, stand plants, foliage seen, daylight light, vec3 diffuse) {
    // A stand leans to the light as its hillside does.
    vec3 normal = normalize(seen.normal - 0.7 * vec3(here.grid_slope.x, 0.0, here.grid_slope.y));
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

// What waxy blades mirror of the beam, times pi. It takes some of the colour out of grass.
float turf_gloss(site here, vec3 sun) {
    float glancing = pow(saturate(0.5 - 0.5 * dot(sun, here.to_eye)), 3.0);
    float risen = smoothstep(0.0, 0.4, dot(normal_of(here.slope), sun));
    return risen * (0.005 + 0.016 * glancing);
}

// Likewise for the ground. Among turf, clods and stray blades catch some of a low sun too.
vec3 ground_facing(site here, surface land, vec3 sun, vec3 on_turf) {
    float lambert = max(dot(normal_of(land.slope), sun), 0.0);
    vec3 bare = mix(vec3(lambert * backscatter(sun, here.to_eye)), on_turf.ggg, 0.35 * land.turf);
    vec3 grassy = max(on_turf + lambert - max(dot(normal_of(here.slope), sun), 0.0), 0.0);
    return land.sunlit * mix(bare, grassy, land.turf * (1.0 - land.soil));
}

// What the ground and its grass return, times pi. Taller plants dim the two parts differently.
struct returned_light {
    vec3 direct, diffuse;
};

returned_light lit_ground(site here, surface land, sward blades, daylight light, vec3 diffuse, vec3 facing,
                          vec3 on_turf, float glossy) {
    vec3 lit = graded(blades.lit), gloss = glossy * graded(vec3(1.0));
    float shine = land.sunlit * sheen(land.slope, land.roughness, light.sun, here.to_eye);
    return returned_light(light.beam * (lit * on_turf * blades.sunlit + gloss * turf_gloss(here, light.sun) +
                                        blades.ground * (land.albedo * facing + shine)),
                          diffuse *
                              (mix(graded(blades.albedo), lit, 0.7) + SKY_GLOSS * gloss + blades.ground * land.albedo));
}

// What has been seen of a pixel, from the tallest plants down.
struct layering {
    vec3 returned;
    float clear;        // the share that is left
    float sunlit, open; // the shares of the beam and of the sky that come through
    float snow;         // the share that shows snow on plants
    float run_m;        // to the plants, by their shares
};

void add_storey(inout layering seen, site here, stand plants, foliage leaves, float sunlit, daylight light,
                vec3 diffuse, vec2 snow) {
    float held = 0.2 * snow.x * smoothstep(0.35, 0.9, normalize(leaves.normal).y); // by boughs that face up
    leaves.albedo = mix(graded(leaves.albedo), vec3(snow.y), held);
    light.beam *= seen.sunlit;
    seen.returned += seen.clear * leaves.share * lit_foliage(here, plants, leaves, light, seen.open * diffuse);
    seen.snow += seen.clear * leaves.share * held;
    seen.run_m += seen.clear * leaves.share * leaves.run_m;
    seen.clear *= 1.0 - leaves.share;
    seen.sunlit *= sunlit;
    seen.open *= 1.0 - 0.6 * plants.density * plants.radius;
}

// `snow` is how much the plants may hold, and its albedo.
layering plants_before(site here, surface land, stand trees, stand hedges, stand shrubs, daylight light, vec3 diffuse,
                       vec2 snow) {
    layering seen = layering(vec3(0.0), 1.0, 1.0, 1.0, 0.0, 0.0);
    uint storeys = uint(trees.ceiling + trees.hedged > 0.0) << TREES | uint(hedges.ceiling > 0.0) << HEDGES |
                   uint(shrubs.ceiling + shrubs.hedged > 0.0) << SHRUBS;
    for (; storeys != 0u && seen.clear > 0.0; storeys &= storeys - 1u) {
        int storey = findLSB(storeys);
        stand plants = storey == TREES ? trees : (storey == HEDGES ? hedges : shrubs);
        float sunlit;
        foliage leaves = plants_over(here, land, plants, sunlit);
        add_storey(seen, here, plants, leaves, sunlit, light, diffuse, snow);
    }
    return seen;
}

// The ground is lit before the plants are traced, so that little of it has to be kept in registers meanwhile.
// Near water, alpha is the share that plants leave clear, so that those on a bank can stand before it.
// `run_m` is how far back along the ray, across the map, what is seen stands from the mesh.
vec4 ground_radiance(site here, ivec2 pixel, out float run_m) {
    vary_regions(here);
    follow_into_trail(here, pixel);
    mottling noise = mottling_at(here);
    groundwork work;
    surface land = plan_surface(here, noise, work);
    float burying = 0.0;
#ifdef WEATHERED
    burying = find_weathering(here, noise, land, pixel);
#endif
    lay_materials(land, here, noise, work, burying == 1.0);
    stand trees = trees_at(here, noise, land);
    stand hedges = hedges_at(here, land, trees.dry_m), shrubs = shrubs_at(here, noise, land, trees.dry_m);
    land.albedo = mix(graded(mix(land.albedo, LITTER, 0.85 * trees.density)), land.albedo, land.icy);
    land.grass = mix(land.grass, LITTER, 0.85 * trees.density);
    vec2 snow = vec2(0.0);
#ifdef WEATHERED
    lying lies = lay_weather(here, noise, land, pixel, burying);
    bury(shrubs, lies);
    bury(land, lies);
    snow = vec2(lies.snow * saturate(0.3 + 5.0 * weathering_now().snow_depth_m), lies.snow_albedo);
    tread_on(land, lies.snow, here, noise, pixel);
#else
    tread_on(land, snow.x, here, noise, pixel);
#endif
    land.stature *= step(-0.5, trees.dry_m); // the water's pass draws its own bed
    sward blades = sward_at(here, land);
    run_m = mix(land.run_m * (1.0 - max(land.path, snow.x)), blades.run_m, saturate(2.0 * blades.share));
    daylight light = daylight_at(here, land.slope, land.bump_m);
    vec2 unhidden = past_rocks(here.point, here.footprint_m);
    light.beam *= unhidden.x;
#ifdef WEATHERED
    land.albedo = mix(mix(land.albedo, LITTER, lies.pool), vec3(lies.snow_albedo), lies.snow);
#endif
    vec3 diffuse = unhidden.y * diffuse_light(here, land, light) + flash_lux(here.point, normal_of(land.slope));
    vec3 on_turf = turf_facing(here, light.sun), facing = ground_facing(here, land, light.sun, on_turf);
    float glossy = blades.glint + blades.ground * land.turf * (1.0 - land.soil) * (1.0 - trees.density);
#ifdef WEATHERED
    glossy *= 1.0 - lies.snow;
    facing = mix(facing, snow_facing(here, land, light.sun), smoothed_by(lies, land));
    blades.ground = mix(blades.ground, 1.0 - blades.share, lies.snow);
    land.roughness = mix(land.roughness, SNOW_ROUGHNESS, lies.snow);
#endif
    returned_light below = lit_ground(here, land, blades, light, diffuse, facing, on_turf, glossy);
    shade_by_trail(below.direct, below.diffuse, blades.ground * land.albedo,
                   light.beam * max(dot(normal_of(here.slope), light.sun), 0.0), 1.0 - blades.share, pixel);
    layering seen = plants_before(here, land, trees, hedges, shrubs, light, diffuse, snow);
    run_m = seen.run_m + seen.clear * run_m;
#ifdef WEATHERED
    lies.snow_seen = seen.snow;
    imageStore(surface_state, pixel, state_of(here, land, lies, seen.clear * (1.0 - blades.share)));
#endif
    return vec4((seen.returned + seen.clear * (seen.sunlit * below.direct + seen.open * below.diffuse)) / PI,
                trees.dry_m < SHORE_M ? seen.clear : 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    float mark = imageLoad(ground_marks, view.corner + pixel).x;
    uint standing = 0u;
    if (mark != NO_GROUND) {
        vec2 uv = pixel_uv(pixel);
        site here = site_at(uv, marked_distance_m(mark, uv));
        float run_m;
        vec4 radiance = ground_radiance(here, pixel, run_m);
        standing = standing_of(mark, mark - run_m / max(length(here.to_eye.xz), 1e-3));
        imageStore(host_color, view.corner + pixel,
                   vec4(min(radiance.rgb * view.pre_exposure, LARGEST_HALF), radiance.a));
    }
    standings[standing_index(pixel)] = standing;
}
