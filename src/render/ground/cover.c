// What grows where. Water decides it low down, and cold high up.
#include "render/ground/survey.h"

#include "base/maths.h"
#include "ground/noise.h"

static const float TROPICAL_TREE_LINE_M = 3900;
static const float TREE_LINE_FALL_M = 88; // for each degree of latitude beyond the subtropics
static const float SUBTROPICS_DEG = 28;
static const float DRY_TREE_LINE_M = 1000; // higher in a desert than in a rain forest, whose summers are cooler
static const float SNOW_ABOVE_TREES_M = 900;

// The mean albedos of the plants in early summer.
static const vec3 DRY_ALBEDO = {0.15f, 0.13f, 0.085f};
static const vec3 LUSH_ALBEDO = {0.072f, 0.097f, 0.036f};
static const vec3 FOREST_ALBEDO = {0.025f, 0.035f, 0.02f};
static const vec3 SNOW_ALBEDO = {0.75f, 0.77f, 0.8f};

static float tree_line_m(land_climate climate) {
    return TROPICAL_TREE_LINE_M - TREE_LINE_FALL_M * most(magnitude(climate.latitude_deg) - SUBTROPICS_DEG, 0) +
           DRY_TREE_LINE_M * (climate.aridity - 0.4f);
}

static vec3 mixed(vec3 from, vec3 to, float share) {
    return (vec3){blend(from.x, to.x, share), blend(from.y, to.y, share), blend(from.z, to.z, share)};
}

WLK_ALWAYS_INLINE void cover_cell(const survey *maps, uint32_t cell, float patchiness, land_climate climate) {
    const relief_texel relief = maps->relief[cell];
    form_texel *form = &maps->form[cell];
    const float steepness = sqrtf(relief.slope.x * relief.slope.x + relief.slope.y * relief.slope.y);
    const float prominence = maps->prominence[cell];
    const float damp = maps->damp[cell];
    // A slope that faces the pole, or the morning, dries slowly.
    const float poleward = clamped(climate.latitude_deg / 25, -1, 1) * relief.slope.y - 0.25f * relief.slope.x;
    const float shade = poleward / (0.35f + steepness);
    const float above_trees_m = maps->grid.heights_m[cell] - tree_line_m(climate) + 160 * patchiness;
    const float mountain_rain = 0.55f * wlk_smoothstepf(150, 850, relief.rise_m);
    const float moisture = 1 - climate.aridity + mountain_rain + 0.27f * shade - 0.07f * prominence -
                           0.05f * form->convexity + 0.3f * patchiness;
    const float hillside = wlk_smoothstepf(0.06f, 0.3f, steepness);
    const float cliff = wlk_smoothstepf(0.7f, 1.3f, maps->ruggedness[cell] + 0.12f * form->convexity);
    const float mild = wlk_smoothstepf(260, -260, above_trees_m);
    const float watered = damp * blend(0.75f, 1, form->lowland);
    const float forest = wlk_smoothstepf(0.15f, 0.95f, moisture) * blend(0.3f, 1, hillside) * mild * (1 - cliff);
    const float warm = wlk_smoothstepf(-700, -1700, above_trees_m + 500 * patchiness + 300 * shade) *
                       wlk_smoothstepf(0.7f, 0.4f, climate.aridity);
    const float snow_above_m = SNOW_ABOVE_TREES_M + DRY_TREE_LINE_M * (climate.lasting_aridity - climate.aridity);
    const float snow_m = above_trees_m - snow_above_m + 330 * shade - 170 * (prominence + form->convexity);

    form->alpine = wlk_smoothstepf(-100, 900, above_trees_m + 1000 * climate.aridity * climate.aridity * steepness);
    form->alpine = most(form->alpine, cliff * saturated(form->convexity)); // a crest between cliffs holds no soil
    maps->cover[cell] = (cover_texel){
        .conifers = forest * (1 - 0.3f * warm),
        .broadleaves = most(forest * blend(0.7f, 1, warm),
                            (0.75f * watered + 0.3f * (1 - climate.aridity)) * (1 - hillside) * mild),
        .lushness = saturated(blend(1 - climate.aridity, moisture, 0.45f) * 1.25f - 0.1f + 0.45f * watered +
                              0.3f * form->lowland) *
                    (1 - 0.5f * saturated(2 * form->alpine)),
        .snow = wlk_smoothstepf(-450, 450, snow_m) * (1 - 0.75f * cliff),
    };
}

typedef struct cover_job {
    survey maps;
    land_climate climate;
} cover_job;

WLK_ALWAYS_INLINE void cover_row(const cover_job *job, uint32_t y) {
    const survey *maps = &job->maps;
    const uint32_t start = y * maps->grid.width;
    const vec2 west = grid_place(&maps->grid, 0, y);
    const float cell_m = grid_cell_m(&maps->grid).x;
    const float strength = grid_cells(&maps->grid) > 1 ? 1 : 0;
    float *patchiness = maps->field + start;
    for (int32_t x = 0; x < (int32_t)maps->grid.width; x++) {
        patchiness[x] = strength * fractal(2, (vec2){west.x + (float)x * cell_m, west.y}, 1100, 3);
    }
    vec3 sum = {0};
    for (uint32_t x = 0; x < maps->grid.width; x++) {
        cover_cell(maps, start + x, patchiness[x], job->climate);
        const cover_texel cover = maps->cover[start + x];
        sum = (vec3){sum.x + cover.lushness, sum.y + eased(cover.conifers), sum.z + eased(cover.snow)};
    }
    maps->row_cover[y] = sum;
}

WLK_KERNEL(wlk_survey_cover_kernel, "survey cover", false, cover_job, cover_row);

vec3 wlk_survey_cover(survey *maps, land_climate climate) {
    wlk_kernel_run(maps->executor, &wlk_survey_cover_kernel, &(cover_job){*maps, climate}, maps->grid.height);
    const float per_cell = 1 / (float)grid_cells(&maps->grid);
    vec3 mean = {0};
    for (uint32_t y = 0; y < maps->grid.height; y++) {
        const vec3 row = maps->row_cover[y];
        mean = (vec3){mean.x + per_cell * row.x, mean.y + per_cell * row.y, mean.z + per_cell * row.z};
    }
    return mixed(mixed(mixed(DRY_ALBEDO, LUSH_ALBEDO, mean.x), FOREST_ALBEDO, mean.y), SNOW_ALBEDO, mean.z);
}
