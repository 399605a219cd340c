// The light in fog, precipitation and dust: two streams through their mean layers, and the beam in closed form.
#ifndef WLK_AIR_FOG_GLSL
#define WLK_AIR_FOG_GLSL

#include "render/air/daylight.glsl"
#include "render/fog/volume.glsl"

// Light that has only been turned a little still comes from near the sun. It fades by this share of the optical depth.
const float FOG_GLOW_FADE = 1.0 - FOG_ASYMMETRY * FOG_ASYMMETRY;
// Mineral dust absorbs blue. The albedo is the colour of a lone scattering.
const vec4 DUST_ABSORPTION = vec4(DUST_ABSORPTION_BY_BAND);
const vec4 DUST_ALBEDO = vec4(0.93, 0.85, 0.75, 0.64);

// Optical depth straight up.
float fog_above(float height_m) {
    return fog_per_m() > 0.0 ? fog_model_above(world.fog, height_m) : 0.0;
}

struct fog_top {
    vec4 beam;    // normal to itself, before any cloud
    vec4 diffuse; // irradiance
    float sunlit; // the share of the beam that shadows leave
};

fog_top light_on_fog(float height_m, float sun_rise) {
    float altitude_m = max(max(world.fog.ground.top_m - world.fog.ground.edge_m, height_m) - haze.floor_m, 0.0);
    float under = under_deck(max(height_m - haze.floor_m, 0.0), 0.0);
    return fog_top(beam_at(altitude_m, sun_rise),
                   clear_share(under) * diffuse_at(BAND_DOWN, altitude_m, sun_rise) +
                       under * light_from_deck(light_on_deck(sun_rise)),
                   clear_share(under));
}

vec4 fog_albedo() {
    return mix(vec4(1.0), DUST_ALBEDO, world.fog.dust);
}

vec3 fog_colored(vec4 scattered) {
    return world.fog_tint * photometric(scattered * fog_albedo());
}

vec4 dust_filter(float depth) {
    return exp(-world.fog.dust * depth * DUST_ABSORPTION);
}

// All the light on level surfaces, the beam included, under an optical depth of the layer.
air_streams fog_streams(fog_top top, float depth, float sun_rise) {
    float whole = max(fog_above(haze.place_m), depth);
    // A low sun's light is scattered near the top, and more of it escapes.
    float entering = mix(0.5 + 0.75 * max(sun_rise, 0.0), 1.0, exp(-FOG_GLOW_FADE * depth * fog_slant(sun_rise)));
    vec4 absorbed = 1.0 - regional_albedo();
    vec4 flow = (top.beam * (top.sunlit * max(sun_rise, 0.0) * entering) + top.diffuse) * dust_filter(depth) /
                (1.0 + FOG_DIFFUSION * absorbed * whole);
    vec4 down = flow * (1.0 + FOG_DIFFUSION * absorbed * (whole - depth));
    return air_streams(down, down - flow * absorbed);
}

// The part of a ray from the eye that lies in the mean layers.
struct fog_crossing {
    float entry_m;
    float depth;       // optical, along it
    vec2 depths_above; // at its two ends
};

// The optical depth of one layer, and the heights at which the ray enters and leaves it.
vec3 cross_layer(fog_layer layer, vec3 direction, float distance_m) {
    if (layer.per_m == 0.0) {
        return vec3(0.0, -EARTH_RADIUS_M, -EARTH_RADIUS_M);
    }
    vec2 ends_m = clamp(crossings(direction.y, layer.top_m), 0.0, distance_m);
    float lowest_m = clamp(-(EARTH_RADIUS_M + view.eye_height_m) * direction.y, ends_m.x, ends_m.y);
    vec3 heights_m =
        vec3(height_of(direction * ends_m.x), height_of(direction * lowest_m), height_of(direction * ends_m.y));
    return vec3((lowest_m - ends_m.x) * fog_layer_mean_per_m(layer, heights_m.x, heights_m.y) +
                    (ends_m.y - lowest_m) * fog_layer_mean_per_m(layer, heights_m.y, heights_m.z),
                heights_m.xz);
}

fog_crossing cross_fog(vec3 direction, float distance_m) {
    vec3 ground = cross_layer(world.fog.ground, direction, distance_m);
    vec3 falling = cross_layer(world.fog.falling, direction, distance_m);
    vec2 heights_m = max(ground.yz, falling.yz);
    return fog_crossing(clamp(crossings(direction.y, fog_ceiling_m()).x, 0.0, distance_m), ground.x + falling.x,
                        vec2(fog_above(heights_m.x), fog_above(heights_m.y)));
}

// The share of a beam that is scattered in the crossing and gets out, if its own optical depth runs evenly between two.
float beam_gathered(vec2 beam_depths, float depth) {
    float near = beam_depths.x, far = beam_depths.y + depth;
    return depth * (abs(far - near) < 0.01 ? exp(-0.5 * (near + far)) : (exp(-near) - exp(-far)) / (far - near));
}

// The phase functions of the beam, half of whose scattering is diffracted into a narrow peak, and of its glow.
vec2 fog_phases(float cosine) {
    const float GLOW_ASYMMETRY = 0.55;
    return vec2(0.45 * air_lobe(cosine, 0.95) + 0.5 * air_lobe(cosine, 0.8) + 0.05 * air_lobe(cosine, -0.3),
                air_lobe(cosine, GLOW_ASYMMETRY));
}

// What opaque fog under an optical depth scatters of the light that has forgotten the sun's direction.
vec4 fog_diffuse_radiance(fog_top top, float depth, float sun_rise, float view_rise) {
    air_streams streams = fog_streams(top, depth, sun_rise);
    float near_sun = top.sunlit * max(sun_rise, 0.0) * exp(-FOG_GLOW_FADE * depth * fog_slant(sun_rise));
    streams.down = max(streams.down - near_sun * top.beam * dust_filter(depth), 0.0);
    return max(streams_scattered(streams, FOG_ASYMMETRY * view_rise), 0.0);
}

// The fog along a ray.
struct fog_path {
    vec3 radiance; // cd/m2 that it would have if it were opaque
    float depth;
};

fog_path mean_fog_along(vec3 direction, float distance_m) {
    fog_crossing crossing = cross_fog(direction, distance_m);
    float sun_rise = dot(up_at(direction * crossing.entry_m), world.light_direction);
    fog_top top = light_on_fog(min(view.eye_height_m, fog_ceiling_m()), sun_rise);
    float depth = max(crossing.depth, 1e-6);

    // Diffuse light is taken at the mean depth from which the eye gets it.
    float seen = mix(crossing.depths_above.x, crossing.depths_above.y, inversesqrt(4.0 + depth * depth));
    vec2 beam_depths = crossing.depths_above * fog_slant(sun_rise);
    float direct = beam_gathered(beam_depths, depth);
    float glow = beam_gathered(FOG_GLOW_FADE * beam_depths, depth) - direct;
    float sunlit = top.sunlit * dot(fog_phases(dot(direction, world.light_direction)), vec2(direct, glow));
    vec4 radiance = fog_diffuse_radiance(top, seen, sun_rise, direction.y) +
                    top.beam * dust_filter(seen) * sunlit / opacity_of(vec4(depth));
    return fog_path(fog_colored(radiance), crossing.depth);
}

#endif
