#version 450
#extension GL_GOOGLE_include_directive : require
// Scatters hailstones over level things, once they have been wetted.
#include "render/surfaces/lamps.glsl"
#include "render/surfaces/seen.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(rgba16f) uniform image2D host_color;

const float HAIL_ALBEDO = 0.66; // of wet, clouded ice

// The share of a pixel that stones hide, and how bright they are, from dark beneath to 1 on top. `layers` is their
// outlines over the area that they lie on.
vec2 lying_hail(wlk_spot spot, vec3 to_eye, float pixel_m, float layers) {
    const float CELL_M = 1.0 / 64.0, STONE_SHARE = 0.33, MEAN_SHADE = 0.85; // of a cell
    const float FULLEST = 0.2;                                              // more would show the grid
    const int TAPS = 4;
    // They roll into hollows.
    vec3 fine = wlk_surface_noise(spot, 16.0);
    float heaped = wlk_surface_noise(spot, 1.0).x + 0.7 * wlk_surface_noise(spot, 4.0).x + 0.5 * fine.x;
    layers *= 0.5 * exp(-3.0 * heaped);
    float rise = max(to_eye.y, 1.0 / float(TAPS));
    vec2 mean = vec2(1.0 - exp(-layers / rise), MEAN_SHADE);
    float distinct = saturate(2.0 - 2.5 * pixel_m / CELL_M);
    if (distinct * layers == 0.0) {
        return mean;
    }
    // In cells, about where the ray passes the stones' middles. The noise bends their rows.
    vec2 toward = normalize(to_eye.xz + 1e-6), middle = spot.place.xz / CELL_M + 0.7 * fine.zy,
         found = vec2(0.0, MEAN_SHADE);
    for (int i = 0; i < TAPS; i++) {
        vec2 cell = floor(middle + toward * ((float(i) - 1.5) * 0.2 / rise));
        vec4 dice = wlk_dice(cell, 7u);
        float radius = 0.24 + 0.17 * dice.z;
        vec2 off = middle - cell - mix(vec2(radius), vec2(1.0 - radius), dice.xy);
        float above = -rise * dot(off, toward), aside = off.x * toward.y - off.y * toward.x;
        float hidden = dice.w * STONE_SHARE < min(layers, FULLEST)
                           ? saturate((radius - length(vec2(above, aside))) * CELL_M / pixel_m + 0.5)
                           : 0.0;
        found = hidden > found.x ? vec2(hidden, MEAN_SHADE + 0.3 * above / radius) : found;
    }
    // A heap has more beneath those.
    found.x = 1.0 - (1.0 - found.x) * exp(min(FULLEST - layers, 0.0) / rise);
    return mix(mean, found, distinct);
}

void main() {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec4 state = in_view(pixel) ? imageLoad(surface_state, pixel) : vec4(0.0);
    if (state.z == 0.0) {
        return;
    }
    float distance_m = seen_in(depth_texel(pixel), mark_texel(pixel), pixel_uv(pixel)).distance_m;
    float pixel_m = pixel_size_m(distance_m);
    vec3 point = view_point(pixel_uv(pixel), distance_m), to_eye = -view_direction(pixel_uv(pixel));
    wlk_spot spot = open_spot_at(point, UP, pixel_m * inversesqrt(max(abs(to_eye.y), 0.02)));
    vec2 hail = lying_hail(spot, to_eye, pixel_m, state.z * surfaces.hail_layers);
    if (hail.x > 0.0) {
        vec3 lux = PI * sky_along(UP, 1.0) + state.w * max(world.light_direction.y, 0.0) * surfaces.lamps[0].light;
        lux = with_lamps(lux, point, UP);
        vec4 lit = imageLoad(host_color, view.corner + pixel);
        vec3 color = mix(lit.rgb, min(HAIL_ALBEDO * hail.y / PI * lux, LARGEST_HALF), hail.x);
        imageStore(host_color, view.corner + pixel, vec4(color, lit.a));
    }
}
