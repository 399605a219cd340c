// Lights the host's meshes. The slab is snow outright; on the rest, the include lays what is too thin for the voxels.
layout(location = 1) uniform mat4 shadow_from_world;
layout(binding = SHADOW_BINDING) uniform sampler2DShadow shadow_map;

in vec3 position, smooth_normal;
in vec4 traits; // snow, open, tint and what it is made of
out vec4 color;

float sunlit_share(vec3 normal) {
    float texel = 2.0 / float(textureSize(shadow_map, 0).x);
    vec3 at = (shadow_from_world * vec4(position, 1.0)).xyz + 1.5 * texel * normalize(mat3(shadow_from_world) * normal);
    at.z -= 0.5 * texel;
    return any(greaterThan(abs(at), vec3(1.0))) ? 1.0 : texture(shadow_map, 0.5 + 0.5 * at);
}

void main() {
    int made_of = int(traits.w + 0.5);
    vec3 normal = normalize(smooth_normal), to_eye = normalize(wlk_inputs.eye - position), sun = wlk_sun_direction();
    float footprint_m = sqrt(length(dFdx(position)) * length(dFdy(position)));
    float lit = sunlit_share(normal) * wlk_cloud_shadow(position);

    vec4 rough = grain(position, 14.0, 0.6 * footprint_m);
    wlk_coat coat = wlk_coat_on(position, bumped(normal, 0.2 * rough.yzw), footprint_m,
                                wlk_open_to_fall(position, normal), wlk_finish(0.8, 0.0, 0.7, 1.0));
    float snow = max(smoothstep(0.35, 0.55, traits.x + 0.4 * rough.x), coat.snow);
    vec3 albedo = vec3(coat.snow_albedo);
    if (made_of == MADE_OF_FAR_LAND) {
        snow *= 1.0 - far_darkness(position, normal, footprint_m);
        albedo = vec3(0.025, 0.03, 0.028);
    } else if (made_of >= MADE_OF_BARK) {
        albedo = (made_of == MADE_OF_BARK ? vec3(0.07, 0.06, 0.052) : vec3(0.22, 0.15, 0.08)) *
                 (0.7 + 0.6 * traits.z + rough.x);
        snow *= made_of == MADE_OF_BARK ? 0.6 : 0.0;
    } else if (snow < 1.0) {
        albedo = coat.darkening * stone_albedo(position, traits.z, rough.x, footprint_m);
    }
    albedo = mix(albedo, vec3(coat.snow_albedo), snow);
    vec4 relief = snow > 0.0 ? snow_relief(position, footprint_m) : vec4(0.0);
    normal = bumped(normal, mix(0.2 * rough.yzw, relief.yzw, snow));

    // What hides the sky from snow is mostly snow, and gives much of the light back.
    float open = traits.y / (1.0 - 0.4 * snow * (1.0 - traits.y));
    open *= 1.0 + snow * (0.13 * relief.x + 0.25 * (normal.y - 1.0));

    wlk_spot spot = wlk_spot(position, normal, footprint_m, 1.0, 0.0, 0.0);
    float beam = lit * max(dot(normal, sun), 0.0) * (1.0 + snow * wlk_snow_glint(spot, to_eye, sun));
    color = vec4(albedo / 3.14159265 * (beam * wlk_sun_lux() + open * wlk_ambient(normal)), 1.0);
}
