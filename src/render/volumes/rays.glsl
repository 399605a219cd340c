// Reads what the bodies' march has left for a square of pixels.
#ifndef WLK_RENDER_VOLUMES_RAYS_GLSL
#define WLK_RENDER_VOLUMES_RAYS_GLSL

#include "render/volumes/seen.glsl"

uniform sampler3D body_rays;

seen_bodies bodies_in(ivec2 square) {
    vec4 distances_m = texelFetch(body_rays, ivec3(square, 2), 0);
    return seen_bodies(texelFetch(body_rays, ivec3(square, 0), 0), texelFetch(body_rays, ivec3(square, 1), 0),
                       distances_m.xyz, distances_m.w, texelFetch(body_rays, ivec3(square, 3), 0).xy);
}

#endif
