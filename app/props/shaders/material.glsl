// glTF's metallic-roughness material: Lambert under a GGX lobe, lit by sun, sky and lamps.
#include "lights.glsl"
#include "occlusion.glsl"
#include "tiles.glsl"
#include "wear.glsl"

layout(binding = 1) uniform sampler2DArray base_colors;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 texel;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 finish;
layout(location = 5) in float glow;
layout(location = 6) in vec3 wear;
layout(location = 7) in float translucency; // of a leaf: what it passes on, over what it returns
layout(location = 8) in vec3 own_position;  // before a mover carries it, so that its stains go with it
layout(location = 9) in vec3 own_normal;

const float DIELECTRIC_REFLECTANCE = 0.04;
const float LEAST_ROUGHNESS = 0.08; // keeps a highlight about as wide as the sun
const float FLASH_FROM_SKY = 0.4;   // the share of lightning that the clouds send from all round

struct surface {
    vec3 normal, view;
    vec3 flat_normal; // the triangle's own, on the viewer's side
    vec3 base, diffuse, reflectance;
    float roughness, porosity;
};

// A triangle has two sides.
surface surface_here() {
    vec3 painted = texture(base_colors, texel).rgb;
    tile laid = tile_at(position, texel.xy, texel.z < -1.5);
    surface at;
    at.base = texel.z < -0.5 ? color.rgb * laid.shade : color.rgb * painted;
    at.base = min(at.base * wear_shade(own_position, own_normal, texel.xy, wear), 1.0);
    at.porosity = mix(finish.z, 1.0, laid.joint);
    at.view = toward_viewer(seen_at(position));
    vec3 across = cross(dFdx(position), dFdy(position));
    across = dot(across, across) > 0.0 ? normalize(across) : at.view;
    at.flat_normal = faceforward(across, -at.view, across);
    at.normal = dot(normal, normal) > 0.0 ? normalize(faceforward(normal, -at.flat_normal, normal)) : at.flat_normal;
    at.normal = normalize(at.normal + laid.tilt);
    at.diffuse = at.base * (1.0 - finish.y);
    at.reflectance = mix(vec3(DIELECTRIC_REFLECTANCE), at.base, finish.y);
    at.roughness = clamp(finish.x, LEAST_ROUGHNESS, 1.0);
    return at;
}

// Luminance for a beam whose length is its illuminance: GGX, Smith's height-correlated masking and Schlick's Fresnel.
vec3 reflected(surface at, vec3 beam) {
    float lux = dot(at.normal, beam);
    if (lux <= 1e-15) {
        return vec3(0.0);
    }
    vec3 light = normalize(beam), halfway = normalize(light + at.view);
    float n_l = max(dot(at.normal, light), 1e-4), n_v = max(dot(at.normal, at.view), 1e-4);
    float n_h = min(dot(at.normal, halfway), 1.0), a2 = pow(at.roughness, 4.0);
    float spread = n_h * n_h * (a2 - 1.0) + 1.0;
    float visibility = 0.5 / (n_l * sqrt(mix(n_v * n_v, 1.0, a2)) + n_v * sqrt(mix(n_l * n_l, 1.0, a2)));
    vec3 fresnel = mix(at.reflectance, vec3(1.0), pow(clamp(1.0 - dot(at.view, halfway), 0.0, 1.0), 5.0));
    return lux / PI * mix(at.diffuse, vec3(visibility * a2 / (spread * spread)), fresnel);
}

// The lobe's whole reflectance, by Karis's fit in "Physically Based Shading on Mobile" (2014).
vec3 mirrored_share(surface at) {
    vec4 r = at.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(r.x * r.x, exp2(-9.28 * max(dot(at.normal, at.view), 0.0))) * r.x + r.y;
    vec2 scale_and_bias = vec2(-1.04, 1.04) * grazing + r.zw;
    return max(at.reflectance * scale_and_bias.x + scale_and_bias.y, 0.0);
}

vec3 shaded(surface at) {
    const float LIFT_TEXELS = 2.2; // clears the shadow filter's reach, so that no face shades itself
    vec3 mirrored = mirrored_share(at);
    vec3 mirrors = reflect(-at.view, at.normal);
    vec2 sky = sky_left(position, at.flat_normal, mirrors);
    vec3 light = sky.x * (1.0 - mirrored) * at.diffuse / PI * wlk_ambient(at.normal) +
                 sky.y * mirrored * wlk_sky_radiance(mirrors, at.roughness);
    float shadow = props_shadow(position + LIFT_TEXELS * props.shadow_texel_m * at.flat_normal);
    light += shadow * wlk_sunlight(seen_at(position)) * reflected(at, wlk_sun_direction());
    if (translucency > 0.0) {
        vec3 behind = position - LIFT_TEXELS * props.shadow_texel_m * at.flat_normal;
        float beam = props_shadow(behind) * max(-dot(at.normal, wlk_sun_direction()), 0.0);
        light +=
            translucency * at.diffuse / PI * (sky.x * wlk_ambient(-at.normal) + beam * wlk_sunlight(seen_at(position)));
    }
    light += wlk_flash_lux() *
             mix(reflected(at, wlk_flash_direction()), at.diffuse / PI * (0.5 + 0.5 * at.normal.y), FLASH_FROM_SKY);
    for (uint i = 0u; i < props.lamp_count; i++) {
        light += lamp_color(props.lamps[i]) * reflected(at, lamp_beam(props.lamps[i], position));
    }
    return min(light + props.pre_exposure * glow * at.base, LARGEST_HALF);
}
