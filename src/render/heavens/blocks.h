// The uniform blocks of the sun's and the moon's discs and of the stars, in C and GLSL.
#ifndef WLK_RENDER_HEAVENS_BLOCKS_H
#define WLK_RENDER_HEAVENS_BLOCKS_H

#include "render/block.h"
#include "render/heavens/tables.h"

#define PLANETS 5
#define BRIGHT_STARS (PLANETS + REAL_STARS)
#define FAINT_STARS 131072 // places that may hold one
#define ALL_STARS (BRIGHT_STARS + FAINT_STARS)
// A tile of the picture lists its bright stars, and each quarter of it its faint ones.
#define LISTS_A_TILE 5
// The most tiles, or quarters, that a star's light reaches.
#define BRIGHT_STAR_TILES 9
#define FAINT_STAR_TILES 4
#define STAR_IMAGES_BYTES ((size_t)16 * ALL_STARS)
#define STAR_LINKS_BYTES ((size_t)4 * (BRIGHT_STAR_TILES * BRIGHT_STARS + FAINT_STAR_TILES * FAINT_STARS))
#define LEAST_TILE_PX 16 // a group of threads draws a tile, in squares of this side
#define STAR_ROWS 4      // of a square, that one thread draws

// A disc's own frame has x to the right, y up and z toward the eye, in radii. A direction's dot products with `right`
// and `up` give its x and y, so these hold the disc's size and its flattening.
BLOCK(discs) {
    vec3 sun_direction; // as it is seen, refracted
    float sun_radius;   // as it is drawn; 0 if it is not
    vec3 sun_right;
    float sun_strength; // before any eclipse
    vec3 sun_up;
    float corona;         // 1 in totality
    vec2 cover;           // the moon's centre, in the sun's frame
    float cover_radius;   // 0 unless it touches the sun
    uint true_moon;       // its luminance and the corona's are not compressed
    vec3 glare_direction; // the middle of what is left of the sun
    float glare_core;     // radians

    vec3 moon_direction;
    float moon_radius;
    vec3 moon_right;
    float moon_cd_m2; // of average ground, where the sun and the eye stand equally high over it
    vec3 moon_up;
    float earthshine_cd_m2;
    // In the moon's frame.
    vec3 moon_to_sun;
    float moon_lit; // the disc's mean sunlit luminance over moon_cd_m2
    vec3 moon_meridian;
    float moon_glare; // how far the eye is dazzled by it, from 0 to 1
    vec3 moon_north;
    float unused;
    vec2 shadow;
    float umbra_radius, penumbra_radius; // 0 unless it touches the moon
}
AS(discs);

BLOCK(stars) {
    vec4 planets[PLANETS]; // a direction without refraction, and a magnitude
    // Where J2000's equatorial axes point, and the galaxy's.
    vec3 equinox;
    float brightness;
    vec3 pole;
    float galaxy_cd_m2; // at its brightest
    vec3 galactic_centre;
    float refraction; // over that at sea level
    vec3 galactic_pole;
    float core_px; // the width of a star's image
    ivec2 tiles;
    int tile_px;
    float unused;
}
AS(stars);

#endif
