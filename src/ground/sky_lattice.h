// The local weather over a grid: sampled on a coarse lattice, and spread to the corners of its tiles.
#ifndef WLK_GROUND_SKY_LATTICE_H
#define WLK_GROUND_SKY_LATTICE_H

#include "ground/overlay.h"
#include "ground/sky_planes.h"
#include "weather/source.h"

enum {
    MOST_SKY_SPANS = 32,
    MOST_SKY_NODES = (MOST_SKY_SPANS + 1) * (MOST_SKY_SPANS + 1),
};

typedef struct sky_moment {
    const wlk_regional *regional;
    wlk_moment moment;
    bool is_skipped; // storms have no say
    float sun_rise;  // the sine of its elevation; only all SKY_PLANES need it
} sky_moment;

typedef struct sky_lattice {
    int planes;   // 0, FALL_PLANES or SKY_PLANES; or WIND_PLANES
    float *nodes; // room for so many times MOST_SKY_NODES

    // Sampling gives the rest.
    int spans[2]; // across the grid and down it
    float mean_rain_ms;
    float most_rain_ms, most_snow_ms, most_fall_ms; // the first two on the lowest ground and the highest
    float falling_share;                            // of the land
    float most_wind_ms, most_beam_w_m2;
    vec2 mean_wind_ms; // toward the east and the south
} sky_lattice;

// For hooks. With fewer than SKY_PLANES, and nothing falling, it may leave the nodes and the wind alone.
void wlk_sky_sample(const wlk_world *world, const height_grid *land, sky_moment when, sky_lattice *lattice);

// Likewise for WIND_PLANES. Of the rest it gives the spans, the strongest wind, and the region's for the mean.
void wlk_sky_sample_wind(const wlk_world *world, const height_grid *land, sky_moment when, sky_lattice *lattice);

// Gives WIND_PLANES the same wind everywhere.
void wlk_sky_lay_wind(sky_lattice *lattice, vec2 wind_ms);

// Toward the east and the south.
vec2 wlk_sky_wind_ms(const wlk_weather *weather);

// Puts the lattice's planes in a field. `plane` is room for one.
void wlk_sky_send(const sky_lattice *lattice, overlay over, int field, float *plane);

#endif
