// The air, for the passes that are lit by it or seen through it. Points are relative to the eye, directions are of unit
// length, and light is linear Rec. 709 in lux or cd/m2.
#ifndef WLK_AIR_GLSL
#define WLK_AIR_GLSL

#include "render/air/clear.glsl"
#include "render/air/fog.glsl"
#include "render/fog/rain.glsl"
#ifdef OVER_FOG // from a shader that draws the top of dense fog for every pixel
#include "render/fog/top.glsl"
#endif

#ifndef MAY_BE_FOGGY // a shader that knows of no fog or rain saves registers
#define MAY_BE_FOGGY true
#endif

// Lux from below, on the base of a cloud: the ground, the air and the fog, as they are lit beneath the mean deck.
vec3 air_ground_glow(vec3 point) {
    air_place place = air_place_of(point);
    deck_top top = light_on_deck(place.rises);
    vec4 from_deck = light_from_deck(top);
    vec4 glow = world.deck_direct * diffuse_at(BAND_UP, place.altitude_m, place.rises) + regional_albedo() * from_deck;
    float fog_depth = max(fog_above(haze.place_m) - fog_above(place.height_m), 0.0);
    vec4 on_fog = (world.deck_direct * (top.sun + top.sky) + from_deck) * fog_albedo();
    return photometric(mix(on_fog, glow, 1.0 / (1.0 + FOG_DIFFUSION * fog_depth)) + town_light_at(point, place));
}

// The optical depth over a surface. Near the fog's top, the surfaces that show are those in its troughs.
float fog_over_surface(float height_m) {
    const float TROUGH = 0.6; // of the billows' height
    if (fog_per_m() == 0.0) {
        return 0.0;
    }
    float near_top = 1.0 - fog_step(world.fog.ground.top_m - height_m, world.fog.ground.ramp_m);
    return fog_layer_above(world.fog.ground, height_m + near_top * TROUGH * world.fog.billow_m) +
           fog_layer_above(world.fog.falling, height_m);
}

// The share of the beam that passes the fog layer.
float air_fog_sunlight(vec3 point) {
    if (fog_per_m() == 0.0) {
        return 1.0;
    }
    air_place place = air_place_of(point);
    return exp(-fog_over_surface(place.height_m) * fog_slant(place.sun_rise));
}

// Lux on a tilted surface from the sky, the mean clouds and the fog; without the beam or light from the ground.
vec3 air_ambient(vec3 point, vec3 normal) {
    air_place place = air_place_of(point);
    float sky_seen = 0.5 + 0.5 * normal.y;
    float under = under_deck(place.altitude_m, 0.0);
    vec4 light = clear_share(under) * clear_sky_on(place, normal);
    if (under * world.deck_cover > 0.0) {
        light += under * sky_seen * light_from_deck(light_on_deck(place.rises));
    }
    float depth = fog_over_surface(place.height_m);
    if (depth > 0.0) {
        fog_top top = light_on_fog(place.height_m, place.sun_rise);
        vec4 beam = top.beam * top.sunlit * max(place.sun_rise, 0.0) * exp(-depth * fog_slant(place.sun_rise));
        float clear = exp(-2.0 * depth); // diffuse light takes twice the straight path, on average
        light =
            max(clear * light + sky_seen * (fog_streams(top, depth, place.sun_rise).down - beam - clear * top.diffuse),
                0.0);
    }
    return photometric(light);
}

#ifdef HAZE_SUNLIT // from a shader that has no view of its own
fog_path fog_along(fog_ray ray, vec3 direction, float distance_m, float floor_m) {
    return mean_fog_along(direction, min(distance_m, floor_m));
}
#else
uniform sampler3D fog_volume;

// The fog along a ray, from the volume. Its radiance is exposed.
vec4 fog_in_volume(fog_ray ray, vec3 direction, float distance_m, vec2 texels) {
    vec4 mean = textureLod(fog_volume, fog_volume_place(ray, direction, distance_m, texels), 0.0);
    return vec4(mean.rgb, mean.a * fog_per_m() * clamp(distance_m - ray.entry_m, 0.0, ray.length_m));
}

// Rows of the volume enter a dense top far apart. Blending their slices would stripe a shore, so there the optical
// depth of each is read at the surface's own distance. It grows about as the cube of the way beneath the top.
float fog_depth_at_shore(vec3 direction, float distance_m, vec2 texels) {
    vec4 clip = view.clip_from_eye * vec4(direction, 0.0);
    vec2 uv = 0.5 * clip.xy / clip.w + 0.5;
    float row = uv.y * (texels.y - 1.0);
    vec2 depths;
    for (int i = 0; i < 2; i++) {
        vec3 along_row = view_direction(vec2(uv.x, (floor(row) + float(i)) / (texels.y - 1.0)));
        depths[i] = fog_in_volume(fog_ray_along(along_row), along_row, distance_m, texels).a;
    }
    vec2 roots = pow(max(depths, 1e-9), vec2(1.0 / 3.0));
    float root = mix(roots.x, roots.y, fract(row));
    return root * root * root;
}

// The volume is too coarse for the horizon of a sea of fog, which the mean layers draw. `floor_m` is the distance at
// which the ray leaves the air.
fog_path fog_along(fog_ray ray, vec3 direction, float distance_m, float floor_m) {
    const float TEXELS_TO_HORIZON = 2.0;
    vec2 texels = vec2(textureSize(fog_volume, 0).xy);
    float texel_angle = view.pixel_angle * view.size.y / texels.y;
    float resolved = view.orthographic != 0 ? 0.0 : saturate(ray.descent / (TEXELS_TO_HORIZON * texel_angle) - 0.5);
    resolved = view.orthographic == 0 && ray.descent == 1.0 ? 1.0 : resolved;
    distance_m = min(distance_m, floor_m);
    fog_path path = fog_path(vec3(0.0), 0.0);
    if (resolved < 1.0) {
        path = mean_fog_along(direction, distance_m);
    }
    if (resolved > 0.0) {
        vec4 fog = fog_in_volume(ray, direction, distance_m, texels);
#ifdef OVER_FOG
        const float HIDING_DEPTH = 6.0;
        if (fog.a < HIDING_DEPTH && ray.entry_m * fog_solidity() > 0.0) {
            fog.a = mix(fog.a, fog_depth_at_shore(direction, distance_m, texels), fog_solidity());
        }
#endif
        path = fog_path(mix(path.radiance, fog.rgb / world.exposure, resolved), mix(path.depth, fog.a, resolved));
    }
    return path;
}
#endif

struct air_path {
    vec3 light; // cd/m2 that the air adds
    vec3 transmittance;
};

// As air_between(), without the local precipitation.
air_path even_air_between(vec3 direction, float distance_m) {
    if (world.omit_fog != 0 && distance_m < SKY_DISTANCE_M) {
        return air_path(vec3(0.0), vec3(1.0));
    }
    float tangent = over_horizon(direction);
    air_ray ray = ray_through_air(air_eye.altitude_m, direction.y, tangent < 0.0);
    vec2 where = vec2(column_coordinate(direction), row_coordinate(tangent));
    clear_path path = clear_air_along(ray, where, direction, distance_m);
    if (distance_m >= SKY_DISTANCE_M && tangent >= 0.0) {
        path.light += path.transmittance * glow_beyond_air(direction);
    }
    fog_ray through = MAY_BE_FOGGY && fog_per_m() > 0.0 ? fog_ray_along(direction) : fog_ray(0.0, 0.0, 0.0, 0.0);
    if (through.length_m <= 0.0 || distance_m <= through.entry_m) {
        return air_path(photometric(path.light), filter_color(path.transmittance));
    }
    fog_path fog = fog_along(through, direction, distance_m, ray.exit_m);
#ifdef OVER_FOG
    fog.radiance *= fog_top_shading(through, direction);
#endif
    clear_path before = clear_path(vec4(0.0), vec4(1.0));
    if (through.entry_m > 0.0) {
        before = clear_air_along(ray, where, direction, through.entry_m);
    }
    float passed = exp(-fog.depth);
    return air_path(photometric(mix(before.light, path.light, passed)) +
                        filter_color(before.transmittance) * fog.radiance * opacity_of(vec4(fog.depth)).x,
                    passed * filter_color(path.transmittance));
}

// The air from the eye to a distance, fog and rain included. SKY_DISTANCE_M gives the sky, or the air as far as the
// floor.
air_path air_between(vec3 direction, float distance_m) {
    air_path air = even_air_between(direction, distance_m);
    if (MAY_BE_FOGGY && has_local_rain()) {
        float floor_m = direction.y < 0.0 ? crossings(direction.y, world.floor_m).x : 0.0;
        vec4 rain = rain_along(direction, distance_m >= SKY_DISTANCE_M && floor_m > 0.0 ? floor_m : distance_m);
        air = air_path(rain.rgb + rain.a * air.light, rain.a * air.transmittance);
    }
    return air;
}

#endif
