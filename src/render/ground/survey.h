// Maps of a grid, made once on the CPU: its shape, where its water runs, and what grows on it.
#ifndef WLK_RENDER_GROUND_SURVEY_H
#define WLK_RENDER_GROUND_SURVEY_H

#include "base/kernel.h"
#include "gpu/gpu.h"
#include "ground/grid.h"

typedef struct relief_texel {
    vec2 slope;   // eastward and southward
    float rise_m; // above the grid's lowest
    float sky;    // the share that is left of the sky which an open slope sees
} relief_texel;

typedef struct form_texel {
    float convexity; // about 1 on a crest and -1 in a gully
    float stream;    // 0 on a divide, 0.5 in a brook, 1 in a river
    float lowland;   // 1 on a valley's level floor
    float alpine;    // 0 below the tree line, 1 where nothing grows
} form_texel;

// Each about 0 to 1. The shader adds noise, and draws an edge where the sum crosses one half.
typedef struct cover_texel {
    float conifers, broadleaves, lushness, snow;
} cover_texel;

typedef struct survey {
    wlk_executor *executor;
    height_grid grid; // the terrain's, or a coarser copy
    relief_texel *relief;
    form_texel *form;
    cover_texel *cover;
    float *prominence;      // about 1 on a ridge and -1 in a valley
    float *damp;            // 1 beside a stream
    float *ruggedness;      // the mean steepness nearby, which stays high on a crest
    float *field, *scratch; // for the steps' own use
    vec3 *row_cover;        // each row's sums of lushness, forest and snow
} survey;

typedef struct land_climate {
    float latitude_deg;
    float aridity;         // 0 for lush, 1 for desert
    float lasting_aridity; // never guessed from one day's weather: old snow takes years to come and go
} land_climate;

// Level ground gives maps of one texel.
wlk_status wlk_survey_create(const wlk_allocator *allocator, wlk_executor *executor, const height_grid *terrain,
                             survey *maps);
void wlk_survey_destroy(const wlk_allocator *allocator, survey *maps);

// A step of wlk_survey_create(): fills `form.stream` and `damp`.
wlk_status wlk_survey_streams(const wlk_allocator *allocator, survey *maps);

// Fills `cover` and `form.alpine`, and returns the mean albedo of the land.
vec3 wlk_survey_cover(survey *maps, land_climate climate);

// Of one of the images of a grid that has relief, or of a survey's own.
gpu_image_desc wlk_survey_map_desc(const char *name, const height_grid *grid);

// Makes the images ground_relief, ground_form and ground_cover, with mip levels. It uses the maps up.
void wlk_survey_upload(survey *maps, gpu_scope *scope);

#endif
