// What the C and the shaders of precipitation share. Points are from the eye.
#ifndef WLK_RENDER_PRECIPITATION_BLOCKS_H
#define WLK_RENDER_PRECIPITATION_BLOCKS_H

#include "base/quick.h"
#include "render/block.h"

// Kinds of particle: first those that fill the air...
#define FALL_RAIN 0U
#define FALL_SNOW 1U
#define FALL_HAIL 2U
#define FALL_GRIT 3U // grains of dust, or of snow that the wind has raised
#define FALL_DRIP 4U
// ...then those that run along the ground...
#define FALL_STREAM 5U // wisps of that grit
#define FALL_LEAF 6U
// ...and those that have landed, on a roof too.
#define FALL_SPLASH 7U
#define FALL_STONE 8U
#define FALL_KINDS 9U

#define FALL_VOLUMES 6U
#define FALL_SWARMS (FALL_KINDS * FALL_VOLUMES + 1U) // and one of plumes
#define FALL_GROUP 64U                               // invocations; a swarm starts at a multiple of this
#define FALL_TILE_PX 16                              // an invocation draws two by two pixels of a tile
#define SPLASH_DROPLETS 4U                           // particles a splash
#define FALL_MARGIN 0.06f // the share of a volume's side by which the local wind may move a particle
#define FALL_FADE 0.1f    // the share of its life in which a particle comes, and of a swarm that is coming
#define PLUME_MM 22000.0f // the size of the streams that blow off crests
#define FALL_SHELL 0.6f   // a volume starts to fade at this share of its reach

// The particles of one kind in one volume. They repeat along each axis, and the volume is one period of them.
DIALECT_STRUCT(fall_swarm)
struct fall_swarm {
    vec3 middle;
    float reach_m; // from the eye; in an orthographic view, to either side of the middle
    vec3 period_m;
    float inner_reach_m; // of the next smaller volume; 0 for none
    vec3 phase;          // of the middle, in periods from the world's origin
    float count;         // the last of them fade, so that it may change smoothly
    vec3 wind_ms;        // that carries them all
    float magnified;     // lengths and speeds, by the look
    float life_s;
    uint lives;       // that have passed
    float life_share; // of the next
    float widened;    // each stands for the square of this many
    uint kind, key;
    uint first; // invocation
    float size_mm;
};

BLOCK(fall) {
    vec3 tint;
    float opacity;
    vec3 eye_velocity_ms;
    float shutter_s;
    vec3 grit_color;
    float fall_scale;
    vec3 leaf_color;
    float wind_scale;
    float flake_spread, smallest_px;
    float per_m;   // the air's extinction
    float melting; // of hail, from 0 to 1
    uint swarm_count;
    uint solid_ground; // Welkin's own stops particles
    float blowing;     // the mantle's, where grit and streams are in full; 0 if they do not follow it
    float detail_m;    // by how much the ground under the eye stands above its smooth form
    uint turn;         // of `fall_daylight`: 0 or 1
    float unused, unused_too, unused_also;
    fall_swarm swarms[FALL_SWARMS];
}
AS(fall);

#define FALL_MOST_LAMPS 68

DIALECT_STRUCT(fall_lamp)
struct fall_lamp {
    vec3 point;
    float radius_m;
    vec3 candela;
    float inner_cosine;
    vec3 axis;
    float outer_cosine;
    float falloff;
    float per_range_m2; // 1 over the square of its range
    float unused, unused_too;
};

BLOCK(fall_lamps) {
    uint count;
    float unused, unused_too, unused_also;
    fall_lamp lamps[FALL_MOST_LAMPS];
}
AS(fall_lamps);

// The buffer `fall_tiles` holds a count for each tile, which is 0 between frames, and then each tile's list.
BLOCK(fall_grid) {
    uint columns;
    uint first_list;
    uint capacity; // of a list
    uint drawn;    // 0 unless this view has drawn particles in this frame
}
AS(fall_grid);

#define FALL_SPRITE_BYTES 32U
#define FALL_DAYLIGHT_BYTES 64U

#endif
