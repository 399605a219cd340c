// A host's maps, as detail over each layer of the ground.
#ifndef WLK_RENDER_TEXTURES_TEXTURES_GLSL
#define WLK_RENDER_TEXTURES_TEXTURES_GLSL

#include "render/ground/surface.glsl"
#include "render/textures/hexagons.glsl"

layout(std430) readonly buffer ground_textures {
    layer_texture layer_textures[];
};

// What the textures make of a pixel, summed by their weights.
struct texturing {
    vec3 gain, own; // the albedo is multiplied by one, and gains the other
    vec3 tilt;      // is added to the normal
    float roughness, open;
    float weight;
};

// In the order of wlk_ground_layer.
float layer_share(surface land, int layer) {
    float left = saturate(1.0 - land.rock - land.scree - land.sand);
    float stony = layer == 0 ? land.rock : (layer == 1 ? land.scree : land.sand);
    return layer == 2 ? left * land.soil : (layer == 4 ? left * (1.0 - land.soil) : stony);
}

// A steep face takes its texture from the side, upright and unmirrored.
void add_projection(inout texturing sum, layer_texture layer, site here, vec3 facing, float share, float turning) {
    const float RELIEF = 4.0;
    bool from_above = facing.y != 0.0;
    vec3 right = from_above ? vec3(1.0, 0.0, 0.0) : vec3(facing.z, 0.0, -facing.x);
    vec3 down = from_above ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
    vec3 place = vec3(here.near_place.x, here.height_m, here.near_place.y);
    float level = clamp(log2(here.footprint_m * layer.per_m.x * TEXTURE_SIDE) - 0.5, 0.0, TEXTURE_LEVELS - 1.0);
    texture_sample found = level < TEXTURE_LEVELS - 1.0 ? hex_tiled(layer, vec2(dot(place, right), dot(place, down)),
                                                                    level, from_above ? turning : 0.0)
                                                        : texel_of(layer, vec2(0.5), level);
    float weight = share * exp(RELIEF * (found[0].a - 0.5));
    sum.gain += weight * (1.0 - layer.own_color) * found[0].rgb / layer.mean_color;
    sum.own += weight * layer.own_color * found[0].rgb;
    sum.tilt += weight * (found[1].x * right + found[1].y * down);
    sum.roughness += weight * found[1].z;
    sum.open += weight * found[1].w;
    sum.weight += weight;
}

void add_textures(inout surface land, site here) {
    const float FAINTEST = 0.03;
    const int SAND = 3; // whose ripples keep their way
    if (textureSize(ground_atlas, 0).x == 1) {
        return;
    }
    vec3 normal = normalize(vec3(-here.slope.x, 1.0, -here.slope.y));
    vec3 sides = pow(abs(normal), vec3(12.0));
    sides /= sides.x + sides.y + sides.z;
    texturing sum = texturing(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0);
    float plain = 1.0;
    for (int i = 0; i < 3 * TEXTURE_LAYERS; i++) {
        vec3 axis = vec3(equal(ivec3(i % 3), ivec3(0, 1, 2)));
        float share = max(layer_share(land, i / 3) * dot(sides, axis) - FAINTEST, 0.0) / (1.0 - FAINTEST);
        if (share > 0.0 && layer_textures[i / 3].per_m.x > 0.0) {
            add_projection(sum, layer_textures[i / 3], here, axis * sign(normal), share, float(i / 3 != SAND));
            plain -= share;
        }
    }
    plain = max(plain, 0.0);
    float per_weight = 1.0 / (sum.weight + plain);
    land.albedo = min(per_weight * (land.albedo * (sum.gain + plain) + sum.own), 1.0);
    land.open *= per_weight * (sum.open + plain);
    land.roughness = per_weight * (sum.roughness + plain * land.roughness);
    normal = normalize(vec3(-land.slope.x, 1.0, -land.slope.y)) + per_weight * sum.tilt;
    land.slope = sum.weight > 0.0 ? -normal.xz / max(normal.y, 0.05) : land.slope;
}

#endif
