// The regional weather: one set of values for the whole place, which hold at its elevation.
#ifndef WELKIN_WEATHER_H
#define WELKIN_WEATHER_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_CLOUD_LAYERS 3

// Marks on the scale of wlk_cloud_layer.kind. A value between two is a blend of them.
#define WLK_STRATUS 0.0f
#define WLK_STRATOCUMULUS 1.0f
#define WLK_CUMULUS 2.0f
#define WLK_TOWERING_CUMULUS 3.0f

typedef struct wlk_cloud_layer {
    float cover;   // the share of the ground under this layer, 0 to 1; 0 where there is no layer
    float base_m;  // above the place
    float depth_m; // from the base to a typical large cloud's top; a deeper deck is darker beneath
    float kind;    // WLK_STRATUS to WLK_TOWERING_CUMULUS
} wlk_cloud_layer;

typedef struct wlk_weather {
    uint32_t size;
    float temperature_c;
    float dew_point_c;
    float humidity;                           // 0 to 1; follows from the two above, and is ignored on input
    float pressure_hpa;                       // reduced to sea level
    float wind_speed_ms;                      // the mean, 10 m above the ground
    float wind_from_deg;                      // clockwise from north
    float gustiness;                          // gusts reach (1 + gustiness) times the mean
    float precipitation_mm_h;                 // as water
    float snow_fraction;                      // of the precipitation, 0 to 1
    float hail_fraction;                      // likewise
    float visibility_m;                       // at 2% contrast
    float storminess;                         // 0 to 1
    float dust;                               // the share of the lost visibility that is due to dust, 0 to 1
    float cloud_cover;                        // of all layers together; ignored on input
    float cloud_base_m;                       // of the lowest layer; ignored on input
    wlk_cloud_layer layers[WLK_CLOUD_LAYERS]; // lowest first
    float cirrus_cover;    // the share of the sky with thin ice cloud, which is no layer and hides nothing; 1 is a veil
    float cirrus_height_m; // above the place; 0 on input for the usual 9,000
} wlk_weather;

// The weather now, pinned quantities included.
WLK_API wlk_status wlk_world_weather(const wlk_world *world, wlk_weather *weather);

// Adds a preset to the world's table, or replaces the one of that name. The setting weather.preset chooses one.
WLK_API wlk_status wlk_preset_define(wlk_world *world, const char *name, const wlk_weather *weather);

// Looks a preset up, in the built-in table if `world` is null. A misspelt name's message offers the nearest.
WLK_API wlk_status wlk_preset_get(const wlk_world *world, const char *name, wlk_weather *weather);

// The name of preset `index`, or null past the last. `world` may be null.
WLK_API const char *wlk_preset_name(const wlk_world *world, uint32_t index);

// Blends to a preset over so many seconds of motion time, and holds it. Pinned quantities stay pinned, and the source's
// schedule runs on underneath. The setting weather.preset does the same at once.
WLK_API wlk_status wlk_world_force_preset(wlk_world *world, const char *name, double transition_s);

// Likewise for weather of the host's own, which becomes the preset "custom".
WLK_API wlk_status wlk_world_force_weather(wlk_world *world, const wlk_weather *weather, double transition_s);

// Blends back to what the source asks for.
WLK_API wlk_status wlk_world_release_weather(wlk_world *world, double transition_s);

typedef enum wlk_source {
    WLK_SOURCE_CLIMATE = 1,
    WLK_SOURCE_BIOME = 2,
    WLK_SOURCE_RECORD = 3,
} wlk_source;

// What the weather is doing at one time.
typedef struct wlk_outlook {
    uint32_t size;
    wlk_source source; // which runs on underneath forced weather
    wlk_time time;
    char preset[WLK_SETTING_TEXT_BYTES]; // the weather being blended toward
    uint32_t forced;                     // 1 if that is the host's choice
    float progress;                      // of the blend, 0 to 1
} wlk_outlook;

WLK_API wlk_status wlk_world_outlook(const wlk_world *world, wlk_outlook *outlook);

// Seconds of motion time until the source next chooses; infinity if not within 30 days of the calendar, or if a
// stopped calendar holds it.
WLK_API wlk_status wlk_world_next_change(const wlk_world *world, double *seconds);

// Hears one row of a forecast, and returns whether it wants more.
typedef bool wlk_forecast_listener(void *user, const wlk_outlook *outlook, const wlk_weather *weather);

// Tells the weather of `count` times, `every_s` of calendar time apart, from now on. It changes nothing, and comes true
// unless the host changes the world. It borrows memory for a copy of the source.
WLK_API wlk_status wlk_world_forecast(const wlk_world *world, double every_s, uint32_t count,
                                      wlk_forecast_listener *listener, void *user);

// Relative humidity, 0 to 1, over water.
WLK_API float wlk_humidity(float temperature_c, float dew_point_c);

// How far one sees through air of this humidity that holds no fog, dust or precipitation.
WLK_API float wlk_haze_visibility_m(float humidity);

#ifdef __cplusplus
}
#endif
#endif
