#version 450
#extension GL_GOOGLE_include_directive : require
// Lays water and snow over each pixel of the lit picture. Welkin's ground has drawn its own snow.
#include "render/clouds/shadow.glsl"
#include "render/surfaces/lamps.glsl"
#include "render/surfaces/marked_normal.glsl"
#include "render/surfaces/scene.glsl"
#include "render/surfaces/seen.glsl"
#include "render/trails/coat.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D host_normals;
uniform sampler2D host_albedo;
uniform sampler2D host_finish;
uniform sampler2D ground_lying; // see ground_lying.comp
layout(rgba16f) uniform image2D host_color;

const vec4 STONE = vec4(0.7, 0.0, 0.6, 1.0); // a finish
const float GROUND_ROUGHNESS = 0.9;
const float FAINTEST = 0.002; // a share of a pixel

struct shown {
    ivec2 pixel;
    bool is_ground;
    vec3 point, to_eye;
    vec3 color;
    wlk_finish finish;
    wlk_spot spot;
    uint trail;  // its trail_word_of()
    float glint; // of the ground's snow
};

// The light that fell on a pixel, as far as it can be told.
struct fallen {
    vec3 lux;
    float sunlit; // the share of the sun's beam
};

// `texel` is the host's, or zero.
vec3 normal_of(shown here, vec3 texel) {
    if (here.is_ground) {
        return marked_normal(surface_marks, here.pixel, mark_texel(here.pixel));
    }
    vec3 given = surfaces.normal_decode.x * texel + surfaces.normal_decode.y;
    if (dot(given, given) > 0.25) {
        return normalize(given * mat3(surfaces.axes[0].xyz, surfaces.axes[1].xyz, surfaces.axes[2].xyz));
    }
    return normal_from_depth(here.pixel, here.point, here.to_eye);
}

// Colour over albedo is the light, with the host's shadows in it. The known lights give it its hue and its bound, so
// that a glow or a highlight does not light the snow. With no albedo those lights stand for it, and the colour only
// tells sun from shade and bounds the whole.
fallen light_on(shown here, wlk_coat coat) {
    const float GLOSS = 0.03, SLACK = 1.25, DARKEST = 0.04, DARK = 0.12, PALE = 0.45;
    vec3 normal = here.spot.normal, sun = surfaces.lamps[0].light, returned = PI * here.color;
    float passed = luminance(sun) * world.deck_direct > 1e-6 * luminance(returned) ? cloud_shadow(here.point) : 0.0;
    if (passed + coat.snow == 0.0) {
        return fallen(vec3(0.0), 0.0); // water needs only the sun
    }
    sun *= passed * max(dot(normal, world.light_direction), 0.0);
    vec3 rest = PI * sky_along(normal, 1.0);
    if (coat.snow > 0.0 && !here.is_ground) {
        rest = with_lamps(rest, here.point, normal);
    }
    float sun_lux = luminance(sun) + 1e-12, rest_lux = luminance(rest);

    bool has_albedo = here.is_ground ? coat.snow > 0.5 : surfaces.has_albedo != 0 && here.finish.metalness < 0.5;
    if (has_albedo) {
        vec3 albedo = here.is_ground ? vec3(wlk_snow_whiteness(coat.snow_albedo))
                                     : texelFetch(host_albedo, view.corner + here.pixel, 0).rgb;
        float lux =
            min(luminance(returned) / mix(max(luminance(albedo), 0.0), 1.0, GLOSS), SLACK * (sun_lux + rest_lux));
        vec3 known = rest + saturate((lux - rest_lux) / sun_lux) * sun;
        return fallen(lux * known / (luminance(known) + 1e-12),
                      passed * smoothstep(0.05, 0.7, (lux - rest_lux) / sun_lux));
    }
    float palest_shade = PALE * rest_lux, darkest_sun = DARK * (rest_lux + sun_lux);
    float between = min(sqrt(palest_shade * darkest_sun), darkest_sun) + 1e-12;
    float sunlit = smoothstep(0.5 * between, between, luminance(returned));
    vec3 lux = rest + sunlit * sun;
    return fallen(lux * min(luminance(returned) / (DARKEST * luminance(lux) + 1e-12), 1.0), passed * sunlit);
}

vec3 under_snow(shown here, wlk_coat coat, fallen light) {
    vec3 beam = light.sunlit * surfaces.lamps[0].light;
    float rise = max(dot(coat.snow_normal, world.light_direction), 0.0);
    vec3 glint =
        beam * (rise * (here.is_ground ? here.glint : wlk_snow_glint(here.spot, here.to_eye, world.light_direction)));
    if (here.is_ground) {
        return here.color * coat.darkening + coat.snow * coat.snow_albedo / PI * glint;
    }
    vec3 relit = light.lux + beam * (rise - max(dot(here.spot.normal, world.light_direction), 0.0));
    return mix(here.color * coat.darkening, coat.snow_albedo / PI * (max(relit, 0.0) + glint), coat.snow);
}

// Interleaved gradient noise (Jimenez 2014), moved on in each frame.
vec2 pixel_dice(ivec2 pixel) {
    vec2 at = vec2(pixel) + 5.588238 * float(view.age & 63U);
    return fract(52.982918 * fract(vec2(dot(at, vec2(0.06711056, 0.00583715)), dot(at, vec2(0.00583715, 0.06711056)))));
}

// Only water that lies nearly level is marched. A rough film scatters the rays up and down, which draws things out.
vec3 under_water(shown here, wlk_coat coat, float sunlit, vec3 beneath) {
    const float LEAST_MIRRORED = 0.012, LEVEL = 0.95, LEAST_RISE = 0.01, SCATTER = 2.5;
    vec3 direction = reflect(-here.to_eye, coat.normal);
    mirrored scene = mirrored(vec3(0.0), 0.0, 0.0);
    if (surfaces.mirror_steps > 0 && here.spot.normal.y > LEVEL &&
        wlk_film_reflectance(coat, here.to_eye) > LEAST_MIRRORED) {
        vec2 dice = pixel_dice(here.pixel);
        direction.y = max(direction.y, LEAST_RISE);
        float rise = direction.y + SCATTER * coat.roughness * coat.roughness * (dice.y - 0.5);
        scene = march_scene(here.point, normalize(vec3(direction.x, max(abs(rise), LEAST_RISE), direction.z)), dice.x);
    }
    vec3 seen = mix(sky_along(direction, coat.roughness), scene.color, scene.share);
    vec3 unlit = wlk_under_film(coat, here.to_eye, beneath, seen);
    return unlit + lamps_on_film(coat, here.point, here.to_eye, sunlit, scene, unlit);
}

wlk_coat coat_of(inout shown here, vec3 normal, float distance_m, wlk_weathering weather, vec4 ground) {
    here.spot =
        spot_at(here.point, normal, pixel_size_m(distance_m) * inversesqrt(max(dot(normal, here.to_eye), 0.02)));
    here.spot.hollow = 2.0 * ground.z - 1.0;
    if (weather.rain_mm_h > 0.0 && normal.y > 0.5 && here.spot.open > 0.0 && here.spot.open < 1.0) {
        here.spot.drip = min(weather.rain_mm_h, 1.0) * drip_at(here.point);
    }
    weather.snow_cover = here.is_ground ? 0.0 : weather.snow_cover;
    wlk_coat coat = wlk_coat_at(weather, here.spot, here.finish);
    coat.snow += ground.x;
    coat.film *= ground.y;
    coat_trail(coat, here.spot, weather, ground.y, here.trail);
    return coat;
}

// In wet ground light meets the grains and leaves more often, so that it takes more of their colour.
vec3 deepened(vec3 color, float darkening) {
    const float DEEPENING = 0.4;
    vec3 deeper = color * pow(max(color, 1e-9) / (luminance(color) + 1e-9), vec3(DEEPENING * (1.0 - darkening)));
    return deeper * (luminance(color) / (luminance(deeper) + 1e-9));
}

// It is found before the normal is, since few pixels have one, and dry snow needs nothing else.
float glint_on_ground(shown here, float pixel_m) {
    wlk_spot spot = open_spot_at(here.point, vec3(0.0, 1.0, 0.0), pixel_m * inversesqrt(max(abs(here.to_eye.y), 0.05)));
    return spot.footprint_m < WLK_FARTHEST_GLINT_M ? wlk_snow_glint(spot, here.to_eye, world.light_direction) : 0.0;
}

void coat_pixel(ivec2 pixel, float depth, float mark) {
    shown here;
    here.pixel = pixel;
    seen_surface seen = seen_in(depth, mark, pixel_uv(pixel));
    here.is_ground = seen.is_ground;
    float distance_m = seen.distance_m;
    here.point = view_point(pixel_uv(here.pixel), distance_m);
    here.to_eye = -view_direction(pixel_uv(here.pixel));
    bool is_copied = surfaces.mirror_steps > 0 && ((here.pixel.x | here.pixel.y) & 1) == 0;
    if (distance_m >= SKY_DISTANCE_M) {
        imageStore(surface_state, here.pixel, vec4(0.0));
        if (is_copied) {
            copy_to_scene(here.pixel, vec3(0.0), here.point);
        }
        return;
    }
    // These are asked for together, so that they wait together.
    vec3 copied = is_copied ? imageLoad(host_color, view.corner + here.pixel).rgb : vec3(0.0);
    vec4 finish =
        !here.is_ground && surfaces.has_finish != 0 ? texelFetch(host_finish, view.corner + here.pixel, 0) : STONE;
    vec3 given = !here.is_ground && surfaces.normal_decode.x != 0.0
                     ? texelFetch(host_normals, view.corner + here.pixel, 0).xyz
                     : vec3(0.0);
    vec4 ground = here.is_ground ? imageLoad(surface_state, here.pixel) : vec4(0.0, 1.0, 0.5, 0.0);
    // The ground has found its film already, but not that of the rocks on it.
    float water_mm = here.is_ground ? texelFetch(ground_lying, here.pixel, 0).w : 0.0;
    here.trail = here.is_ground ? trail_word_of(pixel) : 0u;
    if (is_copied) {
        copy_to_scene(here.pixel, copied, here.point);
    }
    finish = here.is_ground ? vec4(GROUND_ROUGHNESS, 0.0, ground.w, 1.0) : clamp(finish, 0.0, 1.0);
    here.finish = wlk_finish(finish.x, finish.y, finish.z, finish.w);
    wlk_weathering weather = here.is_ground && ground.z > 0.0
                                 ? wlk_with_texel(weathering_at_focus(), vec4(0.0, water_mm, 0.0, 0.0))
                                 : weathering_at(here.point, pixel_size_m(distance_m));
    weather.wetness = max(weather.wetness, wetness_in_trail(here.trail));
    here.glint = ground.x > 0.0 ? glint_on_ground(here, pixel_size_m(distance_m)) : 0.0;
    if (here.is_ground && here.glint == 0.0 && (weather.wetness == 0.0 || ground.x == 1.0)) {
        imageStore(surface_state, here.pixel, vec4(ground.x, weather.wetness, 0.0, 0.0));
        return;
    }
    wlk_coat coat = coat_of(here, normal_of(here, given), distance_m, weather, ground);
    float holds_hail = here.finish.weathering * (1.0 - coat.snow) * (1.0 - 0.8 * coat.puddle) * here.spot.open *
                       smoothstep(0.8, 0.97, here.spot.normal.y);
    imageStore(surface_state, here.pixel, vec4(coat.snow, coat.wetness, holds_hail, 0.0));
    if (coat.snow + coat.wetness == 0.0) {
        return;
    }
    vec4 lit = imageLoad(host_color, view.corner + here.pixel);
    here.color = here.is_ground ? deepened(lit.rgb, coat.darkening) : lit.rgb;
    vec3 color = here.color * coat.darkening;
    if (coat.snow + coat.film > FAINTEST) {
        fallen light = light_on(here, coat);
        light.sunlit *= sunlit_in_trail(here.trail);
        if (surfaces.hail_layers > 0.0) {
            imageStore(surface_state, here.pixel, vec4(coat.snow, coat.wetness, holds_hail, light.sunlit));
        }
        color = coat.snow > 0.0 ? under_snow(here, coat, light) : color;
        color = coat.film > FAINTEST ? under_water(here, coat, light.sunlit, color) : color;
    }
    imageStore(host_color, view.corner + here.pixel, vec4(min(color, LARGEST_HALF), lit.a));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (in_view(pixel)) {
        coat_pixel(pixel, depth_texel(pixel), mark_texel(pixel));
    }
}
