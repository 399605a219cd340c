// The air, for the passes that are lit by it or seen through it. Points are relative to the eye, directions are of unit
// length, and light is linear Rec. 709 in lux or cd/m2.
#ifndef WLK_AIR_GLSL
#define WLK_AIR_GLSL

#include "render/air/fog.glsl"
#include "render/air/paths.glsl"
#include "render/air/shade.glsl"

uniform sampler3D air_path_glow;
uniform sampler3D air_path_beam;
uniform sampler2D air_path_extinction;
uniform sampler3D air_shade;

// All that the light at a point depends on.
struct air_place {
    float height_m, altitude_m, sun_rise;
};

air_place air_place_of(vec3 point) {
    float height_m = height_of(point);
    return air_place(height_m, max(height_m - haze.floor_m, 0.0), dot(up_at(point), world.sun_direction));
}

// Lux normal to the beam, through clear air only, with the planet's soft shadow.
vec3 air_sunlight(vec3 point) {
    air_place place = air_place_of(point);
    return photometric(beam_at(place.altitude_m, place.sun_rise));
}

// Lux on a level surface from the clear sky.
vec3 air_skylight(vec3 point) {
    air_place place = air_place_of(point);
    return photometric(diffuse_at(BAND_DOWN, place.altitude_m, place.sun_rise));
}

// Lux from below, on the base of a cloud: the ground, the air and the fog, as they are lit beneath the mean deck.
vec3 air_ground_glow(vec3 point) {
    air_place place = air_place_of(point);
    deck_top top = light_on_deck(place.sun_rise);
    vec4 from_deck = light_from_deck(top);
    vec4 glow =
        world.deck_direct * diffuse_at(BAND_UP, place.altitude_m, place.sun_rise) + regional_albedo() * from_deck;
    float fog_depth = max(fog_above(haze.place_m) - fog_above(place.height_m), 0.0);
    vec4 on_fog = (world.deck_direct * (top.sun + top.sky) + from_deck) * mix(vec4(1.0), DUST_ALBEDO, fog.dust);
    return photometric(mix(on_fog, glow, 1.0 / (1.0 + FOG_DIFFUSION * fog_depth)));
}

// The share of the beam that passes the fog layer.
float air_fog_sunlight(vec3 point) {
    if (fog.extinction_per_m == 0.0) {
        return 1.0;
    }
    air_place place = air_place_of(point);
    return exp(-fog_above(place.height_m) * fog_slant(place.sun_rise));
}

// The clear sky on a tilted surface: exact for a level one, and for walls that face toward and away from the sun.
vec4 clear_sky_on(air_place place, vec3 normal) {
    vec4 level = diffuse_at(BAND_DOWN, place.altitude_m, place.sun_rise);
    vec4 sunward = diffuse_at(BAND_SUNWARD, place.altitude_m, place.sun_rise);
    vec4 away = diffuse_at(BAND_AWAY, place.altitude_m, place.sun_rise);
    return max(0.5 * (level * (1.0 + normal.y) + (sunward + away - level) * (1.0 - normal.y * normal.y) +
                      (sunward - away) * dot(normal.xz, air_eye.sunward)),
               0.0);
}

// Lux on a tilted surface from the sky, the mean clouds and the fog; without the beam or light from the ground.
vec3 air_ambient(vec3 point, vec3 normal) {
    air_place place = air_place_of(point);
    float sky_seen = 0.5 + 0.5 * normal.y;
    float under = under_deck(place.altitude_m, 0.0);
    vec4 light = clear_share(under) * clear_sky_on(place, normal);
    if (under * world.deck_cover > 0.0) {
        light += under * sky_seen * light_from_deck(light_on_deck(place.sun_rise));
    }
    float depth = fog_above(place.height_m);
    if (depth > 0.0) {
        fog_top top = light_on_fog(place.height_m, place.sun_rise);
        vec4 beam = top.beam * max(place.sun_rise, 0.0) * exp(-depth * fog_slant(place.sun_rise));
        float clear = exp(-2.0 * depth); // diffuse light takes twice the straight path, on average
        light =
            max(clear * light + sky_seen * (fog_streams(top, depth, place.sun_rise).down - beam - clear * top.diffuse),
                0.0);
    }
    return photometric(light);
}

struct air_path {
    vec3 light; // cd/m2 that the air adds
    vec3 transmittance;
};

struct clear_path {
    vec4 light, transmittance;
};

struct air_table {
    vec4 glow, beam, opacity;
};

// `where` is the direction's column and row in the table.
air_table air_table_at(air_ray ray, vec2 where, float distance_m) {
    distance_m = clamp(distance_m, ray.entry_m, ray.exit_m);
    vec3 at = vec3(where, between_texels(progress_at(ray, distance_m), AIR_PATH_SLICES));
    vec4 extinction = exp2(textureLod(air_path_extinction, at.yz, 0.0)) * EXTINCTION_UNIT_PER_M;
    return air_table(textureLod(air_path_glow, at, 0.0), textureLod(air_path_beam, at, 0.0),
                     opacity_of(extinction * (distance_m - ray.entry_m)));
}

clear_path clear_air_along(air_ray ray, vec2 where, vec3 direction, float distance_m) {
    air_table path = air_table_at(ray, where, distance_m);
    float phase = haze_phase(dot(direction, world.sun_direction));
#ifdef HAZE_SUNLIT // from a shader that has no table of shade
    phase *= HAZE_SUNLIT;
#else
    if (world.deck_cover > 0.0 || world.summit_m > world.floor_m) {
        phase *= textureLod(air_shade, shade_place(direction, distance_m), 0.0).x;
    }
#endif
    return clear_path((path.glow + phase * path.beam) * path.opacity / air_eye.gain, 1.0 - path.opacity);
}

// The air from the eye to a distance, fog included. SKY_DISTANCE_M gives the sky, or the air as far as the floor.
air_path air_between(vec3 direction, float distance_m) {
    if (world.omit_fog != 0 && distance_m < SKY_DISTANCE_M) {
        return air_path(vec3(0.0), vec3(1.0));
    }
    float tangent = over_horizon(direction);
    air_ray ray = ray_through_air(air_eye.altitude_m, direction.y, tangent < 0.0);
    vec2 where = vec2(column_coordinate(direction), row_coordinate(tangent));
    clear_path path = clear_air_along(ray, where, direction, distance_m);
    if (distance_m >= SKY_DISTANCE_M && tangent >= 0.0) {
        vec4 beyond = world.keyed != 0 ? key_sky() : night_radiance(direction.y);
        path.light += path.transmittance * beyond * clear_share(under_deck(air_eye.altitude_m, 0.0));
    }
    float passed = 1.0;
    if (fog.extinction_per_m > 0.0) {
        fog_crossing crossing = cross_fog(direction, min(distance_m, ray.exit_m));
        clear_path before = clear_path(vec4(0.0), vec4(1.0));
        if (crossing.entry_m > 0.0) {
            before = clear_air_along(ray, where, direction, crossing.entry_m);
        }
        passed = exp(-crossing.depth);
        path.light = mix(before.light, path.light, passed) + before.transmittance * fog_radiance(crossing, direction);
    }
    return air_path(photometric(path.light), passed * filter_color(path.transmittance));
}

// The sun's disc above the air, in cd/m2. A disc smaller than a few pixels is spread, and keeps its energy. One
// that would overflow the picture's half floats is dimmed, and keeps its colour.
vec3 air_sun_disc(vec3 direction) {
    const float BRIGHTEST_DISC = 5e4;                         // on average; its centre is brighter
    const vec4 LIMB_DARKENING = vec4(0.55, 0.61, 0.68, 0.77); // what the edge lacks of the centre
    float radius = max(SUN_RADIUS / world.sun_distance_au, view.pixel_angle);
    float off_centre = distance(direction, world.sun_direction);
    if (off_centre > radius + view.pixel_angle || air_eye.sun_disc == 0.0 || over_horizon(direction) < 0.0) {
        return vec3(0.0);
    }
    float covered = saturate((radius - off_centre) / view.pixel_angle + 0.5);
    float solid_angle = PI * (radius * radius + view.pixel_angle * view.pixel_angle / 12.0);
    vec4 darkening = LIMB_DARKENING * (1.0 - view.pixel_angle / radius);
    vec4 profile = (1.0 - darkening * (1.0 - cosine_from_sine(off_centre / radius))) / (1.0 - darkening / 3.0);
    vec3 seen = photometric(beam_at(air_eye.altitude_m, direction.y) / solid_angle) * air_fog_sunlight(vec3(0.0));
    float excess = max(seen.r, max(seen.g, seen.b)) * view.pre_exposure / BRIGHTEST_DISC;
    profile *= world.keyed != 0 ? key_spectrum(world.key_lux) : vec4(1.0);
    return photometric(profile * covered / solid_angle) / max(excess, 1.0);
}

#endif
