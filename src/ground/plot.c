#include "ground/plot.h"

#include "base/maths.h"

#define LONGEST_WAIT_S 60.0 // even if the calendar is set back so often that no minute ends

// Wider than any weather, and narrow enough that a step stays finite.
static const column_forcing LEAST_FORCING = {.temperature_c = -120.0f, .pressure_hpa = 10.0f};
static const column_forcing MOST_FORCING = {100.0f, 1000.0f, 2000.0f, 200.0f, 5000.0f, 5000.0f, 5000.0f, 5000.0f};

bool wlk_plot_is_idle(const ground_plot *plot) {
    return plot->waiting_s == 0.0 && plot->column.film_mm + plot->column.soil_mm == 0.0f &&
           plot->column.snow.water_mm == 0.0f;
}

static column_forcing mean_forcing(const ground_plot *plot) {
    float means[FORCING_FIELDS];
    float lows[FORCING_FIELDS];
    float highs[FORCING_FIELDS];
    memcpy(lows, &LEAST_FORCING, sizeof lows);
    memcpy(highs, &MOST_FORCING, sizeof highs);
    for (int i = 0; i < FORCING_FIELDS; i++) {
        means[i] = (float)wlk_clamp(plot->forced[i] / plot->waiting_s, (double)lows[i], (double)highs[i]);
    }
    column_forcing mean;
    memcpy(&mean, means, sizeof mean);
    return mean;
}

// Some time is waiting.
static ground_plot stepped(const ground_plot *plot) {
    const column_forcing sky = mean_forcing(plot);
    const float seconds = (float)plot->waiting_s;
    const float hours = seconds * HOURS_PER_SECOND;
    if (plot->column.snow.water_mm > 0.0f || sky.snow_mm_h > 0.0f) {
        return (ground_plot){.column = column_step(plot->column, sky, seconds).column};
    }
    const column_result after = film_step(plot->column, (snowpack_result){0}, sky, sky.rain_mm_h * hours, seconds);
    return (ground_plot){.column = after.column};
}

ground_column wlk_plot_now(const ground_plot *plot) {
    return plot->waiting_s == 0.0 ? plot->column : stepped(plot).column;
}

void wlk_plot_expose(ground_plot *plot, const column_forcing *forcing, double seconds, bool minute_ends) {
    float fields[FORCING_FIELDS];
    memcpy(fields, forcing, sizeof fields);
    for (int i = 0; i < FORCING_FIELDS; i++) {
        plot->forced[i] += (double)fields[i] * seconds;
    }
    plot->waiting_s += seconds;
    if ((minute_ends && plot->waiting_s > 0.0) || plot->waiting_s >= LONGEST_WAIT_S) {
        *plot = stepped(plot);
    }
}

// The denser a pack, the older it is taken to be.
void wlk_plot_lay_snow(ground_plot *plot, float depth_m, float density_kg_m3, float temperature_c) {
    *plot = (ground_plot){.column = wlk_plot_now(plot)};
    plot->column.snow = (snowpack){0};
    const float water_mm = depth_m * density_kg_m3;
    const float pack_c = wlk_minf(temperature_c, 0.0f);
    if (water_mm > LEAST_SNOW_MM) {
        plot->column.snow = (snowpack){
            .water_mm = water_mm,
            .heat_j_m2 = water_mm * ICE_HEAT_J_KG_K * pack_c,
            .depth_m = depth_m,
            .dullness = saturated((density_kg_m3 - FRESH_SNOW_KG_M3) / (ICE_KG_M3 - FRESH_SNOW_KG_M3)),
            .surface_c = pack_c,
        };
    }
}

void wlk_plot_transfer(ground_plot *plot, wlk_archive *archive) {
    snowpack *snow = &plot->column.snow;
    wlk_archive_float(archive, &plot->column.film_mm, 0.0f, FULL_FILM_MM);
    if (archive->version >= 3) {
        wlk_archive_float(archive, &plot->column.soil_mm, 0.0f, FULL_SOIL_MM);
    }
    wlk_archive_float(archive, &snow->water_mm, 0.0f, 10.0f * DEEPEST_SNOW_MM);
    if (snow->water_mm > 0.0f) {
        wlk_archive_float(archive, &snow->owed_mm, -1.0f, 1.0f);
        wlk_archive_float(archive, &snow->heat_j_m2, -1e12f, 1e12f);
        wlk_archive_float(archive, &snow->depth_m, 0.0f, DEEPEST_SNOW_MM);
        wlk_archive_float(archive, &snow->dullness, 0.0f, 1.0f);
        wlk_archive_float(archive, &snow->surface_c, COLDEST_SURFACE_C, 0.0f);
    }
    if (snow->water_mm > 0.0f && archive->version == 2) { // which had a rate of melt
        wlk_archive_floats(archive, &(float){0}, 1);
    }
    wlk_archive_double(archive, &plot->waiting_s, 0.0, LONGEST_WAIT_S);
    if (plot->waiting_s > 0.0) {
        wlk_archive_doubles(archive, plot->forced, FORCING_FIELDS); // their means are limited, NaN included
    }
}
