// A column kept over time. It is stepped on the calendar's minutes, under the mean of the weather since its last step.
#ifndef WLK_GROUND_PLOT_H
#define WLK_GROUND_PLOT_H

#include "base/archive.h"
#include "ground/column.h"

enum {
    FORCING_FIELDS = sizeof(column_forcing) / sizeof(float)
};

// All zeros is dry, bare ground.
typedef struct ground_plot {
    ground_column column;          // as of its last step
    double waiting_s;              // since then
    double forced[FORCING_FIELDS]; // each field of the forcing, integrated over that time
} ground_plot;

// Whether there is nothing for dry weather to change.
bool wlk_plot_is_idle(const ground_plot *plot);

void wlk_plot_expose(ground_plot *plot, const column_forcing *forcing, double seconds, bool minute_ends);

// The column carried on through the time that is waiting.
ground_column wlk_plot_now(const ground_plot *plot);

// Replaces the snow with a dry pack.
void wlk_plot_lay_snow(ground_plot *plot, float depth_m, float density_kg_m3, float temperature_c);

void wlk_plot_transfer(ground_plot *plot, wlk_archive *archive);

#endif
