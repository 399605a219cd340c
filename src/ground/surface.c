#include "ground/surface.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/low_sun.h"
#include "astro/place.h"
#include "base/maths.h"
#include "ground/exposure.h"
#include "ground/plot.h"
#include "weather/regional.h"
#include "weather/storms/storms.h"
#include "weather/zones.h"

#include <string.h>

typedef struct surface_settings {
    double initial_depth_m, initial_density_kg_m3;
} surface_settings;

// The ground under one weather.
typedef struct surface_site {
    wlk_zone_id zone; // whose it is. A zone that has none yet shows the region's, and starts from a copy of it.
    ground_plot plot;
    ground_column shown; // for queries
} surface_site;

typedef struct surface_state {
    surface_site region;
    surface_site zones[WLK_MOST_ZONES]; // by slot
} surface_state;

static const wlk_setting SETTINGS[] = {
    {INITIAL_SNOW "depth_m", offsetof(surface_settings, initial_depth_m), WLK_SETTING_NUMBER, "0",
     "The snow that the world starts under; a change replaces the snow that lies", .unit = "m", .min = 0, .max = 100,
     .takes_long = true},
    {INITIAL_SNOW "density_kg_m3", offsetof(surface_settings, initial_density_kg_m3), WLK_SETTING_NUMBER, "250",
     "That snow's density: 100 for powder, 400 in spring", .unit = "kg/m3", .min = 20, .max = 900, .takes_long = true},
};

static surface_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_surface_system);
}

static wlk_status lay_snow(wlk_world *world) {
    const surface_settings *settings = wlk_system_settings(world, &wlk_surface_system);
    const float depth_m = (float)settings->initial_depth_m;
    const float density_kg_m3 = (float)settings->initial_density_kg_m3;
    surface_state *state = state_of(world);
    wlk_regional regional;
    wlk_regional_at(world, wlk_moment_of(world), &regional);
    wlk_plot_lay_snow(&state->region.plot, depth_m, density_kg_m3, regional.weather.temperature_c);
    const wlk_zones zones = wlk_zones_of(world);
    for (uint32_t i = 0; i < zones.count; i++) {
        wlk_plot_lay_snow(&state->zones[zones.live[i].slot].plot, depth_m, density_kg_m3,
                          regional.weather.temperature_c);
    }
    return WLK_OK;
}

static wlk_status change(wlk_world *world, const char *name) {
    return strncmp(name, INITIAL_SNOW, strlen(INITIAL_SNOW)) == 0 ? lay_snow(world) : WLK_OK;
}

// A slow step, and what the sites share of it.
typedef struct surface_step {
    const wlk_world *world;
    const wlk_span *span;
    double elevation_m;
    float sun_rise; // NaN until a site needs it
} surface_step;

static void expose(ground_plot *plot, const wlk_regional *regional, surface_step *step) {
    if (wlk_plot_is_idle(plot) && regional->weather.precipitation_mm_h == 0.0f) {
        return;
    }
    const wlk_time from = step->span->from.calendar;
    const wlk_time to = step->span->to.calendar;
    if (isnan(step->sun_rise)) {
        const wlk_place place = wlk_place_of(step->world);
        step->elevation_m = place.elevation_m;
        step->sun_rise = (float)wlk_sun_rise(from + (to - from) / 2, place.latitude_deg, place.longitude_deg);
    }
    const column_forcing forcing = wlk_exposure(regional, step->elevation_m, step->sun_rise);
    wlk_plot_expose(plot, &forcing, step->span->seconds, wlk_time_floor(to, WLK_MINUTE) > from);
}

static void elapse(wlk_world *world, const wlk_span *span) {
    surface_state *state = state_of(world);
    surface_step step = {.world = world, .span = span, .sun_rise = NAN};
    const int64_t middle_us = span->from.lived_us + (span->to.lived_us - span->from.lived_us) / 2;
    const wlk_zones zones = wlk_zones_of(world);
    for (uint32_t i = 0; i < zones.count; i++) {
        const wlk_live_zone *zone = &zones.live[i];
        surface_site *site = &state->zones[zone->slot];
        if (site->zone != zone->id) {
            *site = (surface_site){.zone = zone->id, .plot = state->region.plot};
        }
        wlk_regional local = {.shortwave_w_m2 = NAN, .longwave_w_m2 = NAN};
        wlk_zone_weather(zone, middle_us, &local.weather);
        expose(&site->plot, &local, &step);
    }
    if (span->skipping || !wlk_storms_are_felt(world)) {
        expose(&state->region.plot, wlk_regional_of_span(world), &step);
        return;
    }
    wlk_regional at_place = *wlk_regional_of_span(world);
    wlk_storms_lay(world, WLK_AT_TICK, 0, 0, &at_place.weather);
    expose(&state->region.plot, &at_place, &step);
}

static void refresh(wlk_world *world) {
    surface_state *state = state_of(world);
    state->region.shown = wlk_plot_now(&state->region.plot);
    const wlk_zones zones = wlk_zones_of(world);
    for (uint32_t i = 0; i < zones.count; i++) {
        surface_site *site = &state->zones[zones.live[i].slot];
        site->shown = site->zone == zones.live[i].id ? wlk_plot_now(&site->plot) : state->region.shown;
    }
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    surface_state *state = state_of(world);
    wlk_plot_transfer(&state->region.plot, archive);
    const wlk_zones zones = wlk_zones_of(world);
    for (uint32_t i = 0; i < zones.count; i++) {
        surface_site *site = &state->zones[zones.live[i].slot];
        bool has_own = site->zone == zones.live[i].id;
        wlk_archive_bool(archive, &has_own);
        if (has_own && wlk_reading(archive)) {
            site->zone = zones.live[i].id;
        }
        if (has_own) {
            wlk_plot_transfer(&site->plot, archive);
        }
    }
}

const wlk_system wlk_surface_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, surface_settings),
    .state_bytes = sizeof(surface_state),
    .create = lay_snow,
    .change = change,
    .elapse = elapse,
    .refresh = refresh,
    .tag = "SURF",
    .version = 3,
    .transfer = transfer,
};

ground_column wlk_column_of_place(const wlk_world *world) {
    return wlk_plot_now(&state_of(world)->region.plot);
}

// The snow's albedo and temperature count by its water, so that bare ground has no say in them.
static void lay_over(ground_column *below, const ground_column *above, float weight) {
    snowpack *snow = &below->snow;
    below->film_mm = wlk_lerpf(below->film_mm, above->film_mm, weight);
    below->soil_mm = wlk_lerpf(below->soil_mm, above->soil_mm, weight);
    snow->depth_m = wlk_lerpf(snow->depth_m, above->snow.depth_m, weight);
    snow->water_mm = wlk_lerpf(snow->water_mm, above->snow.water_mm, weight);
    const float share = snow->water_mm > 0.0f ? wlk_minf(weight * above->snow.water_mm / snow->water_mm, 1.0f) : 1.0f;
    snow->dullness = wlk_lerpf(snow->dullness, above->snow.dullness, share);
    snow->surface_c = wlk_lerpf(snow->surface_c, above->snow.surface_c, share);
}

ground_column wlk_level_column_at(const wlk_world *world, double x, double z, bool is_for_query) {
    const surface_state *state = state_of(world);
    ground_column column = is_for_query ? state->region.shown : state->region.plot.column;
    const wlk_zones zones = wlk_zones_of(world);
    const int64_t lived_us = wlk_moment_of(world).lived_us;
    for (uint32_t i = 0; i < zones.count; i++) {
        const wlk_live_zone *zone = &zones.live[i];
        const surface_site *site = &state->zones[zone->slot];
        const surface_site *own = site->zone == zone->id ? site : &state->region;
        lay_over(&column, is_for_query ? &site->shown : &own->plot.column, wlk_zone_weight(zone, x, z, lived_us));
    }
    return column;
}
