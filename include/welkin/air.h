// The air and the ground's surface at one point.
#ifndef WELKIN_AIR_H
#define WELKIN_AIR_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_air {
    uint32_t size;
    float temperature_c;
    float dew_point_c;
    float humidity;     // 0 to 1
    float pressure_hpa; // at the point, not reduced to sea level
    float density_kg_m3;
    float wind_ms[3]; // the mean: east, up and south. It strengthens and veers with height, and storms add theirs.
    float precipitation_mm_h; // as water: the sum of the next three, and 0 under a blocker
    float rain_mm_h, snow_mm_h, hail_mm_h;
    float visibility_m;
} wlk_air;

// Below the ground the air is that at the ground. Fails if the position is not finite.
WLK_API wlk_status wlk_air_at(const wlk_world *world, wlk_point position, wlk_air *air);

// Water and snow on the ground. There is none where a blocker keeps the fall off.
typedef struct wlk_surface {
    uint32_t size;
    float wetness;  // 0 to 1
    float water_mm; // the film behind it, of up to 2 mm
    float snow_depth_m;
    float snow_water_mm; // ice and liquid together
    float snow_cover;    // the share of the ground that the snow hides, 0 to 1
    float snow_albedo;
    float snow_temperature_c;  // of its surface
    float blowing_snow_kg_m_s; // what the wind carries across a metre; 0 without a terrain
    float soil_water_mm;       // of the last days' rain and melt, up to 40 mm. From about 20 it makes mud.
} wlk_surface;

// On a terrain, that of the cells around; else that of the place's elevation. The settings snow.initial_* give the pack
// that a world starts under.
WLK_API wlk_status wlk_surface_at(const wlk_world *world, double x, double z, wlk_surface *surface);

typedef enum wlk_surface_field {
    WLK_SURFACE_WETNESS = 1,
    WLK_SURFACE_SNOW_DEPTH = 2,
    WLK_SURFACE_SNOW_WATER = 3, // with what is sliding or blowing over the cell
} wlk_surface_field;

// Writes a value for each of the `count` cells of wlk_world_terrain(), in the units of wlk_surface. A cell that is
// wholly under a blocker has 0. Under the GPU executor it may answer WLK_PENDING, as a save does.
WLK_API wlk_status wlk_surface_copy(const wlk_world *world, wlk_surface_field field, float *values, size_t count);

#ifdef __cplusplus
}
#endif
#endif
