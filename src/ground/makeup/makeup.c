#include "ground/makeup/makeup.h"

#include "astro/place.h"
#include "ground/makeup/kinds.h"
#include "ground/makeup/land_model.h"
#include "ground/makeup/traits.h"

static const float LARGEST_UNIT_M = 60;    // a larger cell is split into several
static const float MOST_CELL_UNITS = 4096; // so that those of a whole grid fit an int
static const float SLOPE_STEP_M = 0.125f;
static const float TROPICAL_TURF_LINE_M = 4500;
static const float TURF_LINE_FALL_M = 88; // for each degree of latitude beyond the subtropics
static const float SUBTROPICS_DEG = 28;
static const float LOWEST_TURF_LINE_M = 500;

typedef struct makeup_settings {
    double detail;
    bool external;
} makeup_settings;

typedef struct makeup_state {
    float pins[DETAIL_PERIOD * DETAIL_PERIOD];
} makeup_state;

static const wlk_setting SETTINGS[] = {
    {"terrain.detail", offsetof(makeup_settings, detail), WLK_SETTING_NUMBER, "1",
     "The height of the crags, ledges and hummocks between the grid's samples; 0 for none", .min = 0, .max = 2},
    {"terrain.external", offsetof(makeup_settings, external), WLK_SETTING_FLAG, "false",
     .help = "The host draws the ground: Welkin draws neither it nor its rocks, and adds no detail"},
};

static wlk_status create(wlk_world *world) {
    makeup_state *state = wlk_system_state(world, &wlk_makeup_system);
    for (int y = 0; y < DETAIL_PERIOD; y++) {
        for (int x = 0; x < DETAIL_PERIOD; x++) {
            state->pins[y * DETAIL_PERIOD + x] = blocks_height((vec2){(float)x, (float)y});
        }
    }
    return WLK_OK;
}

const wlk_system wlk_makeup_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, makeup_settings),
    .state_bytes = sizeof(makeup_state),
    .create = create,
};

bool wlk_ground_is_external(const wlk_world *world) {
    return ((const makeup_settings *)wlk_system_settings(world, &wlk_makeup_system))->external;
}

static detail_lattice lattice_of(const height_grid *grid, const makeup_settings *set) {
    if (!grid->heights_m) {
        return (detail_lattice){.cell_units = {1, 1}, .unit_m = 1};
    }
    const vec2 cell_m = grid_cell_m(grid);
    const float side_m = least(cell_m.x, cell_m.y);
    const float unit_m = most(side_m / ceilf(side_m / LARGEST_UNIT_M), most(cell_m.x, cell_m.y) / MOST_CELL_UNITS);
    const vec2 units = {most(roundf(cell_m.x / unit_m), 1), most(roundf(cell_m.y / unit_m), 1)};
    return (detail_lattice){.units_per_m = {units.x / cell_m.x, units.y / cell_m.y},
                            .origin = {grid->width % 2 ? 0 : 0.5f * units.x, grid->height % 2 ? 0 : 0.5f * units.y},
                            .cell_units = units,
                            .unit_m = unit_m,
                            .strength = set->external || grid->highest_m == grid->lowest_m ? 0 : (float)set->detail};
}

land_model wlk_land_model(const wlk_world *world) {
    const makeup_state *state = wlk_system_state(world, &wlk_makeup_system);
    land_model land = {.layers = wlk_terrain_layers(world), .pins = state->pins};
    land.revision = wlk_terrain_grid(world, &land.grid);
    land.lattice = lattice_of(&land.grid, wlk_system_settings(world, &wlk_makeup_system));
    return land;
}

float wlk_turf_line_m(const wlk_world *world) {
    const float beyond_deg = most(magnitude((float)wlk_place_of(world).latitude_deg) - SUBTROPICS_DEG, 0);
    return most(TROPICAL_TURF_LINE_M - TURF_LINE_FALL_M * beyond_deg, LOWEST_TURF_LINE_M);
}

// The cells round the place on the grid whose land appears somewhere.
typedef struct neighbourhood {
    vec2 source;
    int32_t column, row; // north-west of it
    land_samples near;
    float gain;
} neighbourhood;

static bool is_featureless(const land_model *land, vec2 place) {
    return !land->grid.heights_m || land_beyond_m(place, land->grid.reach_m) >= LAND_FADE_END_M;
}

static vec4 row_of(const height_grid *grid, int32_t column, int32_t row) {
    return (vec4){grid_at(grid, column - 1, row), grid_at(grid, column, row), grid_at(grid, column + 1, row),
                  grid_at(grid, column + 2, row)};
}

static neighbourhood neighbourhood_of(const height_grid *grid, vec2 place) {
    const vec2 source = land_source(place, grid->reach_m);
    const vec2 cell_m = grid_cell_m(grid);
    const vec2 at = {source.x / cell_m.x + 0.5f * (float)(grid->width - 1),
                     source.y / cell_m.y + 0.5f * (float)(grid->height - 1)};
    const int32_t column = floor_to_int(at.x);
    const int32_t row = floor_to_int(at.y);
    const land_samples near = {row_of(grid, column, row - 1),
                               row_of(grid, column, row),
                               row_of(grid, column, row + 1),
                               row_of(grid, column, row + 2),
                               {at.x - (float)column, at.y - (float)row}};
    return (neighbourhood){source, column, row, near, land_gain(place, grid->reach_m)};
}

typedef cell_traits trait_finder(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row);

static ground_traits traits_in(const land_model *land, const neighbourhood *cells, trait_finder *find) {
    const vec2 way = cells->near.way;
    ground_traits sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const cell_traits cell = find(&land->grid, land->layers, cells->column + corner % 2, cells->row + corner / 2);
        const float weight = (corner % 2 ? way.x : 1 - way.x) * (corner / 2 ? way.y : 1 - way.y) / 255;
        sum.craggy += weight * (float)cell.craggy;
        sum.sandy += weight * (float)cell.sandy;
        sum.talus += weight * (float)cell.talus;
        sum.thin += weight * (float)cell.thin;
    }
    return sum;
}

float wlk_model_height(const land_model *land, vec2 place) {
    if (land->lattice.strength == 0 || is_featureless(land, place)) {
        return wlk_land_height(&land->grid, place);
    }
    const neighbourhood cells = neighbourhood_of(&land->grid, place);
    const ground_traits traits = traits_in(land, &cells, wlk_shape_traits);
    const float rise_m = samples_height_m(cells.near) - land->grid.lowest_m +
                         detail_m(land->pins, land->lattice, cells.near, traits, cells.source, 0);
    return land->grid.lowest_m + most(rise_m, 0) * cells.gain;
}

double wlk_smooth_ground_m(const wlk_world *world, double x, double z) {
    height_grid grid;
    wlk_terrain_grid(world, &grid);
    return (double)wlk_land_height(&grid, place_on_land(x, z));
}

static float loose_in(const land_model *land, const neighbourhood *cells) {
    height_grid loose = land->grid;
    loose.heights_m = (float *)land->layers.loose_m;
    if (!loose.heights_m) {
        return 1;
    }
    return between_four(
        (vec4){grid_at(&loose, cells->column, cells->row), grid_at(&loose, cells->column + 1, cells->row),
               grid_at(&loose, cells->column, cells->row + 1), grid_at(&loose, cells->column + 1, cells->row + 1)},
        cells->near.way);
}

// The step is a power of two, and grows where floats are coarse.
static vec2 slope_from(const land_model *land, vec2 place, float height_m) {
    float step_m = SLOPE_STEP_M;
    while (step_m < 4e-6f * most(magnitude(place.x), magnitude(place.y))) {
        step_m *= 2;
    }
    return (vec2){(wlk_model_height(land, (vec2){place.x + step_m, place.y}) - height_m) / step_m,
                  (wlk_model_height(land, (vec2){place.x, place.y + step_m}) - height_m) / step_m};
}

static float steepness_of(vec2 slope) {
    return sqrtf(slope.x * slope.x + slope.y * slope.y);
}

ground_makeup wlk_makeup_at(const wlk_world *world, double x, double z) {
    const land_model land = wlk_land_model(world);
    const vec2 place = place_on_land(x, z);
    ground_makeup found = {.height_m = wlk_model_height(&land, place), .loose_m = 1};
    if (is_featureless(&land, place)) {
        return found;
    }
    const neighbourhood cells = neighbourhood_of(&land.grid, place);
    const ground_traits traits = traits_in(&land, &cells, wlk_cell_traits);
    found.slope = slope_from(&land, place, found.height_m);
    const float proud = (found.height_m - wlk_land_height(&land.grid, place)) / land.lattice.unit_m;
    const float hillside = cells.gain * steepness_of(samples_slope(land.lattice, cells.near));
    const float above_turf_m =
        land.grid.highest_m > land.grid.lowest_m ? found.height_m - wlk_turf_line_m(world) : NO_BARRENS_M;
    const ground_shares shares = shares_of(traits, hillside, steepness_of(found.slope), proud, above_turf_m);
    found.rock = shares.rock;
    found.scree = shares.scree;
    found.sand = shares.sand;
    found.talus = traits.talus;
    found.loose_m = loose_in(&land, &cells);
    return found;
}
