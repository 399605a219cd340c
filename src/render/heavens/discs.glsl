// The sun and the moon. They are drawn as the air and the clouds are laid over the sky, and not behind them, since how
// far they must be dimmed to fit the picture depends on how much of their light arrives.
#ifndef WLK_HEAVENS_DISCS_GLSL
#define WLK_HEAVENS_DISCS_GLSL

#include "render/heavens/moon_disc.glsl"
#include "render/heavens/sun_disc.glsl"

// Whether a pixel beside this direction may show either.
bool near_discs(vec3 direction) {
    float margin = 3.0 * view.pixel_angle;
    vec2 reach =
        vec2(discs.corona > 0.0 ? CORONA_REACH : 1.0, 1.0) + margin / vec2(discs.sun_radius, discs.moon_radius);
    vec2 sun = direction * mat2x3(discs.sun_right, discs.sun_up);
    vec2 moon = direction * mat2x3(discs.moon_right, discs.moon_up);
    return (discs.sun_radius > 0.0 && dot(sun, sun) < reach.x * reach.x) ||
           (discs.moon_radius > 0.0 && dot(moon, moon) < reach.y * reach.y);
}

// What they add to a pixel of sky, in cd/m2, where the air before them glows with `veil`. The moon smooths its own
// edge, and takes no jitter.
vec3 discs_at(ivec2 pixel, vec3 direction, vec3 passed, vec3 veil) {
    if (over_horizon(direction) < 0.0) {
        return vec3(0.0);
    }
    return sun_disc(direction, passed) + moon_disc(view_direction((vec2(pixel) + 0.5) / view.size), passed, veil);
}

#endif
