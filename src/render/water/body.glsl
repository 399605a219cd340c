// What water_surface.comp leaves for each pixel.
#ifndef WLK_RENDER_WATER_BODY_GLSL
#define WLK_RENDER_WATER_BODY_GLSL

#include "render/view.glsl"
#include "render/water/shore.glsl"

// What a ray ends on. In the last three the eye is under water.
const float BODY_ON_HOST = 1.0, BODY_ON_GROUND = 2.0, BODY_BOTTOMLESS = 3.0;
const float BODY_DROWNED = 4.0, BODY_DROWNED_GROUND = 5.0, BODY_CEILING = 6.0;

struct water_body {
    float depth_m; // of what the ray ends on, or of the eye; negative on the shore
    float silt_kg_m3;
    float kind;
    float mottle; // noise, for the edges of the shore and for clouds of silt
};

#ifdef BODY_ACCESS
layout(r32f) uniform BODY_ACCESS image2D water_distance; // SKY_DISTANCE_M where there is neither water nor shore
layout(rgba16f) uniform BODY_ACCESS image2D water_bodies;
layout(rgba16f) uniform BODY_ACCESS image2D water_facets; // the slope, the deviation of what is finer, and foam

void store_dry(ivec2 pixel) {
    imageStore(water_distance, pixel, vec4(SKY_DISTANCE_M));
}

void store_water(ivec2 pixel, float distance_m, water_body body, vec4 facets) {
    imageStore(water_distance, pixel, vec4(distance_m));
    imageStore(water_bodies, pixel, vec4(min(body.depth_m, LARGEST_HALF), body.silt_kg_m3, body.kind, body.mottle));
    imageStore(water_facets, pixel, facets);
}
#else
uniform sampler2D water_distance;
uniform sampler2D water_bodies;
uniform sampler2D water_facets;

water_body body_at(ivec2 pixel) {
    vec4 texel = texelFetch(water_bodies, pixel, 0);
    return water_body(texel.x, texel.y, texel.z, texel.w);
}

// A view that has no water has images of one texel.
bool shows_water(ivec2 pixel) {
    return all(lessThan(pixel, textureSize(water_distance, 0))) &&
           texelFetch(water_distance, pixel, 0).x < SKY_DISTANCE_M && body_at(pixel).depth_m > 0.0;
}
#endif

#endif
