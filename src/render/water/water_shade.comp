#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the water and its shore in each pixel, and lights them. The sky adds the haze.
#include "render/ground/maps.glsl"
#include "render/lightning/lamp.glsl"
#include "render/water/bed.glsl"
#include "render/water/mirror.glsl"
#include "render/water/optics.glsl"
#include "render/water/surface.glsl"

layout(local_size_x = 8, local_size_y = 16) in;

layout(rgba16f) uniform image2D host_color;
layout(r32f) uniform writeonly image2D water_distance; // see distance.glsl

const vec3 UP = vec3(0.0, 1.0, 0.0);
const float FOAM_ALBEDO = 0.6;
// Light that leaves the water spreads into a wider cone.
const float LEAVING = 1.0 / (WLK_WATER_INDEX * WLK_WATER_INDEX);

struct shown {
    ivec2 pixel;
    vec3 point, to_eye, up;
    float footprint_m;
    vec3 drawn; // by the host or the ground
    water_body body;
    medium water;
    vec3 beam, sky; // lux times the pre-exposure: normal to the beam, and on level ground
};

vec3 lit(shown here, bed under, vec3 sun) {
    return under.albedo / PI * (here.beam * max(dot(under.normal, sun), 0.0) + here.sky * (0.5 + 0.5 * under.normal.y));
}

// The host's picture where the ripples bend the ray to, unless what is there stands above the water.
vec3 drawn_beneath(shown here, vec2 slope) {
    float shift_m = min(here.body.depth_m, 1.5) * (1.0 - 1.0 / WLK_WATER_INDEX);
    vec2 uv = uv_of((view.clip_from_eye * vec4(here.point + shift_m * vec3(slope.x, 0.0, slope.y), 1.0)).xyw);
    ivec2 texel = ivec2(clamp(0.5 * uv * view.size, vec2(0.0), 0.5 * view.size - 0.5));
    vec4 moved = texelFetch(water_scene, texel, 0);
    float moved_px = length(uv * view.size - vec2(here.pixel) - 0.5);
    bool is_under = moved.a < PICTURE_FARTHEST_M && ray_start(uv).y + view_ray(uv).y * moved.a < here.point.y;
    return mix(here.drawn, moved.rgb, is_under ? saturate(moved_px - 0.5) : 0.0);
}

// The luminance just under the surface: the bed's, dimmed on the way down and back, and the water's own.
vec3 from_beneath(shown here, vec3 normal, vec2 slope, float deviation) {
    const float UNSEEN = 7.0; // the optical depth down and back at which a bed is lost
    vec3 extinction_per_m = here.water.extinction_per_m, beam = eye.entering * here.beam, sky = SKY_ENTERING * here.sky;
    float sun_rise = max(world.light_direction.y, 0.0), depth_m = here.body.depth_m;
    // Light goes so little way into muddy water that each wave is lit as it leans.
    float leaning = dot(normal - here.up, world.light_direction) * saturate(extinction_per_m.g / 8.0);
    vec3 glowing = here.water.albedo *
                   (max(1.0 + leaning * here.beam.g / (here.beam.g * sun_rise + here.sky.g + 1e-12), 0.3) / PI);
    if (here.body.kind == BODY_BOTTOMLESS ||
        2.15 * depth_m * min(extinction_per_m.r, min(extinction_per_m.g, extinction_per_m.b)) > UNSEEN) {
        return glowing * (beam + sky);
    }
    vec3 down = refract(-here.to_eye, normal, 1.0 / WLK_WATER_INDEX);
    float back_m = depth_m / max(-down.y, 0.5);
    vec3 beam_passed = exp(-extinction_per_m * (depth_m * eye.secant + back_m));
    vec3 sky_passed = exp(-extinction_per_m * (depth_m / SKY_COSINE + back_m));
    vec3 passed = beam * beam_passed + sky * sky_passed, glow = glowing * (beam + sky - passed);
    if (passed.g + passed.b < 0.002 * (beam.g + sky.g)) {
        return glow;
    }
    if (here.body.kind == BODY_ON_HOST) {
        return glow + drawn_beneath(here, slope) * passed / max(here.beam * sun_rise + here.sky, 1e-12);
    }
    float blur_m = here.footprint_m + 0.25 * deviation * depth_m;
    vec2 place = water_view.near_place + here.point.xz + back_m * down.xz;
    bed under = bed_at(place, depth_m, blur_m);
    float tilted = dot(under.normal.xz, world.light_direction.xz) * eye.secant / WLK_WATER_INDEX;
    float sunlit = max(under.normal.y + tilted, 0.0) * caustic(place, depth_m, blur_m);
    return glow + under.albedo / PI * (beam * beam_passed * sunlit + sky * sky_passed);
}

// The mirror comes last, when this is all that a thread must still hold.
struct unmirrored {
    vec3 color, glitter; // the second counts only if the sun clears the mirrored land
    float reflectance;
    vec3 direction;
    float spread;
};

unmirrored plainly(vec3 color) {
    return unmirrored(color, vec3(0.0), 0.0, UP, 0.0);
}

void cover_with(inout unmirrored light, vec3 color, float share) {
    light.color = mix(light.color, color, share);
    light.glitter *= 1.0 - share;
    light.reflectance *= 1.0 - share;
}

unmirrored water_from_above(shown here, facets surface) {
    vec3 normal = normalize(here.up - vec3(surface.slope.x, 0.0, surface.slope.y));
    // A ripple cannot turn its back on the eye, for it would be hidden.
    float level_cosine = max(dot(here.up, here.to_eye), 0.0), cosine = dot(normal, here.to_eye);
    normal = normalize(normal + here.to_eye * max(0.55 * level_cosine - cosine, 0.0));
    cosine = clamp(dot(normal, here.to_eye), 1e-3, 0.9999);
    float deviation = sqrt(surface.variance), cosecant = inversesqrt(1.0 - cosine * cosine);
    vec2 seen = facets_seen(deviation, cosine * cosecant);
    vec3 leaning = normalize(normal + seen.x * cosecant * (here.to_eye - cosine * normal));
    float reflectance = wlk_water_fresnel(saturate(dot(leaning, here.to_eye)));
    unmirrored light = unmirrored((1.0 - reflectance) * LEAVING * from_beneath(here, normal, surface.slope, deviation),
                                  here.beam * glitter(normal, surface.variance, here.to_eye, world.light_direction),
                                  reflectance, reflect(-here.to_eye, leaning), 2.0 * seen.y);
    if (world.flash_cd.g > 0.0) {
        vec3 toward = world.flash_from_focus - view.eye_from_focus - here.point;
        float size = world.flash_radius_m / (length(toward) + world.flash_radius_m + 1.0);
        toward = normalize(toward + 1e-6);
        light.color += view.pre_exposure * flash_lux(here.point, toward) *
                       glitter(normal, surface.variance + 0.06 * size * size, here.to_eye, toward);
    }
    if (surface.foam > 0.0) {
        vec3 white = mix(vec3(FOAM_ALBEDO), 1.1 * here.water.albedo + vec3(0.29, 0.3, 0.27),
                         0.8 * saturate(3.0 * here.body.silt_kg_m3));
        cover_with(light, lit(here, bed(white, normal), world.light_direction), surface.foam);
    }
    return light;
}

// The sky shows through Snell's window, and round it the surface mirrors the depths.
vec3 water_from_below(shown here, facets surface) {
    float sun_rise = max(world.light_direction.y, 0.0), depth_m = here.body.depth_m;
    vec3 lux = SKY_ENTERING * (here.beam * sun_rise + here.sky);
    vec3 glow = here.water.albedo / PI * lux * exp(-here.water.extinction_per_m * depth_m / SKY_COSINE);
    float end_m = max(depth_m - here.point.y, 0.0);
    vec3 end = here.drawn;
    if (here.body.kind == BODY_CEILING) {
        vec3 normal = normalize(vec3(-surface.slope.x, 1.0, -surface.slope.y)),
             out_of = refract(-here.to_eye, -normal, WLK_WATER_INDEX);
        float reflectance = out_of == vec3(0.0) ? 1.0 : wlk_water_fresnel(saturate(dot(out_of, normal)));
        end = mix(sky_along(out_of + 1e-6 * UP, 0.2) / LEAVING, glow, reflectance);
    } else if (here.body.kind == BODY_DROWNED_GROUND) {
        end = lit(here, bed_at(water_view.near_place + here.point.xz, end_m, here.footprint_m), world.light_direction);
    }
    end *= exp(-here.water.extinction_per_m * end_m / SKY_COSINE);
    return mix(glow, end, exp(-here.water.extinction_per_m * length(here.point)));
}

// Waves keep a strip bare, wider in some bays than in others, and a narrower one wet. Above it lies a band of sedge and
// wrack, or the silt that a flood's surges leave on the grass.
vec3 shore_of(shown here) {
    const float WET_DARKENING = 0.5, HOST_WET_M = 0.12;
    const vec3 SEDGE = vec3(0.62, 0.58, 0.58), SILT = vec3(0.105, 0.092, 0.066);
    float above_m = max(-here.body.depth_m, 0.0);
    if (here.body.kind != BODY_ON_GROUND) {
        return here.drawn * mix(0.58, 1.0, smoothstep(0.3, 0.7, above_m / HOST_WET_M));
    }
    vec2 place = water_view.near_place + here.point.xz;
    float up = above_m / strand_m(water_view.cell_m.x), flood = saturate(8.0 * here.body.silt_kg_m3);
    vec4 bays = mottle_at(place, vec2(9.0, 4.0), here.footprint_m);
    vec3 white = lit(here, bed(vec3(1.0), UP), world.light_direction);
    float snowy = smoothstep(0.35, 0.6, here.drawn.b / (white.b + 1e-12));
    float bare_to =
        clamp(0.85 + 0.4 * bays.x + 0.25 * here.body.mottle, 0.15, 2.0) * (1.0 - 0.4 * flood) * (1.0 - 0.6 * snowy);
    vec4 tufts = mottle_at(place, vec2(233.0, -89.0), 0.5 * here.footprint_m);
    float band_to = clamp(1.5 + 0.6 * bays.y + 0.3 * here.body.mottle + 0.35 * tufts.x, 0.3, 3.0);
    float band = fade_out(0.75 * band_to, band_to, up) * (1.0 - snowy);
    vec3 silt = white * graded(SILT) * exp(0.14 * tufts.y + 0.1 * bays.z);
    float silted = flood * smoothstep(-1.2, 0.8, tufts.z + 0.5 * bays.w + 1.0 - 1.2 * up);
    vec3 color = mix(here.drawn, mix(SEDGE * here.drawn * exp(0.15 * tufts.w), silt, 0.8 * silted), band);
    if (up < bare_to) {
        vec3 bare =
            mix(lit(here, bed_at(place, 0.0, 0.5 * here.footprint_m), world.light_direction), silt, 0.35 * flood);
        color = mix(bare, color, smoothstep(0.7, 1.0, up / bare_to));
    }
    return color * mix(WET_DARKENING, 1.0, smoothstep(0.12, 0.36 + 0.3 * flood, up + 0.04 * here.body.mottle));
}

unmirrored light_of(shown here) {
    const float SOFT_EDGE_M = 0.012;
    if (here.body.kind >= BODY_DROWNED) {
        return plainly(water_from_below(here, here.body.surface));
    }
    float cover = here.body.kind == BODY_BOTTOMLESS ? 1.0 : saturate(here.body.depth_m / SOFT_EDGE_M);
    unmirrored light = cover > 0.0 ? water_from_above(here, here.body.surface) : plainly(vec3(0.0));
    if (cover < 1.0) {
        cover_with(light, shore_of(here), 1.0 - cover);
    }
    return light;
}

vec3 with_mirror(unmirrored light, ivec2 pixel, vec3 point) {
    float skyline = -1.0, sun_run = length(world.light_direction.xz);
    float watched = light.glitter.g > 0.0 ? world.light_direction.y / (sun_run + 1e-6) : FAR_M;
    vec3 mirror = mirrored(point, pixel, light.direction, light.spread, watched, skyline);
    // The land's shadow is too coarse to keep the glitter out of a mirrored hill, and knows nothing of the host's
    // things.
    float unhidden = saturate(200.0 * (world.light_direction.y - skyline * sun_run));
    return light.color + light.reflectance * mirror + unhidden * light.glitter;
}

void main() {
    shown here;
    here.pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(here.pixel)) {
        return;
    }
    sight ray = sight_of(here.pixel);
    water_hit hit = level_water_along(ray, eye.depth_m);
    bool is_drawn = find_body(here.pixel, ray, hit, here.body);
    imageStore(water_distance, here.pixel, vec4(is_drawn && here.body.depth_m > 0.0 ? hit.distance_m : SKY_DISTANCE_M));
    if (!is_drawn) {
        return;
    }
    vec4 drawn = imageLoad(host_color, view.corner + here.pixel), light = light_at(here.pixel, hit.distance_m);
    here.drawn = drawn.rgb;
    here.water = medium_of(here.body.silt_kg_m3);
    here.water.albedo *= exp2(0.16 * here.body.mottle);
    here.to_eye = -ray.direction;
    here.point = ray.start + hit.distance_m * ray.direction;
    here.up = water_up_at(here.point);
    here.footprint_m = pixel_size_m(abs(hit.distance_m)) * inversesqrt(max(abs(here.to_eye.y), 0.02));
    here.beam = view.pre_exposure / world.exposure * light.rgb;
    here.sky = view.pre_exposure * flash_lux(here.point, UP) + light.a * eye.sky;
    unmirrored shade = light_of(here);
    if (here.body.kind == BODY_ON_GROUND) { // see ground/shade.glsl
        cover_with(shade, drawn.rgb, 1.0 - drawn.a);
        drawn.a = 1.0;
    }
    vec3 color = shade.reflectance > 0.0 ? with_mirror(shade, here.pixel, here.point) : shade.color;
    imageStore(host_color, view.corner + here.pixel, vec4(min(color, LARGEST_HALF), drawn.a));
}
