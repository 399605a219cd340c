// Lays the clouds, the cirrus and the air over the picture.
#ifndef WLK_RENDER_CLOUDS_COMPOSITE_GLSL
#define WLK_RENDER_CLOUDS_COMPOSITE_GLSL

#include "render/air/tile_air.glsl"
#include "render/cirrus/seen.glsl"
#include "render/clouds/rebuild.glsl"
#include "render/heavens/discs.glsl"

uniform sampler2D view_distance;
layout(rgba16f) uniform writeonly image2D cloud_history;
layout(rgba16f) uniform image2D host_color;
// How far away what a pixel mostly shows is, for reprojecting it. Negative where that is cloud.
layout(r32f) uniform writeonly image2D view_apparent;

const uint HAS_CIRRUS = 1U, NEAR_DISCS = 2U;

shared cloud_quad cloud_quads[QUADS];
shared uint quad_flags[QUADS];

bool is_cloudy() {
    return clouds.count + clouds.bodies > 0;
}

void prepare_quad(ivec2 corner) {
    vec4 distances_m;
    for (int i = 0; i < 4; i++) {
        distances_m[i] = texelFetch(view_distance, within_view(corner + quad_offset(i)), 0).x;
    }
    bool icy = has_cirrus(corner);
    cloud_quad quad = is_cloudy() && rays.block > 1 ? cloud_quad_at(corner) : CLEAR_QUAD;
    vec3 direction = view_direction(pixel_uv(corner));
    bool by_disc = world.omit_sky == 0 && near_discs(direction);
    cloud_quads[gl_LocalInvocationIndex] = quad;
    quad_flags[gl_LocalInvocationIndex] = (icy ? HAS_CIRRUS : 0U) | (by_disc ? NEAR_DISCS : 0U);
    if (quad.most.a <= 0.0 && (quad.motion.w == 0.0 || distances_m == vec4(SKY_DISTANCE_M))) {
        keep_air(bvec4(true), air_path(vec3(0.0), vec3(0.0))); // cloud hides it
    } else {
        find_air(distances_m, by_disc || air_is_sharp(direction));
    }
}

// The clouds and the cirrus in front of a pixel's surface.
vec4 resolve(ivec2 pixel, float distance_m) {
    cloud_quad quad = cloud_quads[quad_of(pixel)];
    vec4 cloud = NO_CLOUD;
    float cloud_m = SPAN_UNIT_M / quad.motion.x, apparent_m = distance_m;
    if (is_cloudy() && rays.block == 1) {
        cloud = texelFetch(cloud_far, pixel, 0);
        cloud_m = unpack_distances(texelFetch(cloud_distances, pixel, 0)).cloud_m;
        imageStore(cloud_history, pixel, cloud);
    } else if (is_cloudy()) {
        cloud = rebuild(pixel, quad);
        imageStore(cloud_history, pixel, cloud);
        cloud = cloud_before(cloud, pixel, quad.motion, distance_m);
        apparent_m = cloud.a < 0.5 ? -cloud_m : max(distance_m, 0.0);
    }
    imageStore(view_apparent, pixel, vec4(apparent_m));
    return (quad_flags[quad_of(pixel)] & HAS_CIRRUS) != 0 ? with_cirrus_seen(cloud, cloud_m, pixel) : cloud;
}

void draw(ivec2 pixel, float distance_m) {
    bool is_sky = distance_m >= SKY_DISTANCE_M;
    bool is_drawn = !is_sky || world.backdrop != 0 || world.omit_sky != 0;
    vec3 behind = is_drawn ? imageLoad(host_color, view.corner + pixel).rgb : vec3(0.0);
    vec4 cloud = resolve(pixel, distance_m);
    air_path air = air_before(pixel);
    vec3 color = cloud.rgb;
    if (cloud.a > 0.0) {
        color += cloud.a * (behind * air.transmittance + air.light);
        if (is_sky && (quad_flags[quad_of(pixel)] & NEAR_DISCS) != 0) {
            color += view.pre_exposure * discs_at(pixel, view_direction(pixel_uv(pixel)), cloud.a * air.transmittance,
                                                  cloud.a * air.light / view.pre_exposure);
        }
    }
    imageStore(host_color, view.corner + pixel, vec4(min(color, LARGEST_HALF), 1.0));
}

void main() {
    if (in_view(quad_corner())) {
        prepare_quad(quad_corner());
    }
    float distance_m = texelFetch(view_distance, within_view(tile_pixel(0)), 0).x;
    barrier();
    for (int i = 0; i < 4; i++) {
        float next_m = texelFetch(view_distance, within_view(tile_pixel(i + 1)), 0).x; // arrives meanwhile
        if (in_view(tile_pixel(i))) {
            draw(tile_pixel(i), distance_m);
        }
        distance_m = next_m;
    }
}

#endif
