// Each cell proposes a rock, and keeps it by a chance that gives Golombek's law wherever the ground suits it.
#include "ground/rocks/scatter.h"

#include <welkin/paths.h>

#include "base/maths.h"
#include "ground/makeup/makeup.h"
#include "ground/noise.h"
#include "ground/rocks/shapes.h"
#include "ground/terrain.h"

static const float TALUS_GAIN = 8; // its cover, over a meadow's
static const float MOST_TALUS_COVER = 0.45f;
static const float HILLSIDE_GAIN = 2;
static const float HILLSIDE_M = 40; // each way, over which a meadow's slope is taken
// Slopes, as tangents.
static const float LEVEL = 0.05f, MEADOW = 0.1f, STEEP_MEADOW = 0.25f, HILLSIDE = 0.45f;
static const float GENTLEST_TALUS = 0.287f, STEEPEST_TALUS = 0.839f, TALUS_EDGE = 0.07f;
static const float TALUS_TILT = 0.2f, STONE_TILT = 0.07f; // from the ground's own, along each axis

enum {
    DIE_CHANCE,
    DIE_SIZE,
    DIE_EAST,
    DIE_SOUTH,
    DIE_LENGTH,
    DIE_THICKNESS,
    DIE_SINKING,
    DIE_HEADING,
    DIE_PITCH,
    DIE_ROLL,
    DIE_SHAPE,
};

typedef struct population {
    float decay_per_m;
    float chance; // for a rock of no size, where they lie as thickly as their cover says
    float most_chance;
} population;

typedef struct scattering {
    const wlk_world *world;
    height_grid grid;
    float level_share;
    population stones, talus;
    uint32_t patch_key, heap_key;
    uint32_t *soundings;
} scattering;

typedef struct proposal {
    wlk_random dice;
    double x, z;
    float diameter_m;
} proposal;

// Rocks about D across number 4 k q exp(-q D) / (pi D^2) for each square metre and metre of D. Proposals are spread as
// 1 / D^2 from half a cell to a whole one, which leaves this chance.
static population population_of(float cover, float cell_m) {
    const float decay_per_m = 1.79f + 0.152f / cover;
    const float chance = 4 / WLK_PI_F * cell_m * cover * decay_per_m;
    return (population){decay_per_m, chance, chance * wlk_expf(-0.5f * decay_per_m * cell_m)};
}

// From 0 to 2, with a mean of 1.
static float clumping(uint32_t key, const proposal *rock, float wavelength_m, float sharpness) {
    return 2 * eased(0.5f + sharpness * fractal(key, (vec2){(float)rock->x, (float)rock->z}, wavelength_m, 2));
}

static float hillside_slope(const scattering *job, const proposal *rock) {
    const vec2 at = {(float)rock->x, (float)rock->z};
    const float east = wlk_land_height(&job->grid, (vec2){at.x + HILLSIDE_M, at.y}) -
                       wlk_land_height(&job->grid, (vec2){at.x - HILLSIDE_M, at.y});
    const float south = wlk_land_height(&job->grid, (vec2){at.x, at.y + HILLSIDE_M}) -
                        wlk_land_height(&job->grid, (vec2){at.x, at.y - HILLSIDE_M});
    return sqrtf(east * east + south * south) / (2 * HILLSIDE_M);
}

static float meadow_share(const scattering *job, const proposal *rock) {
    const float slope = hillside_slope(job, rock);
    return wlk_lerpf(job->level_share, 1, wlk_smoothstepf(LEVEL, MEADOW, slope)) *
           wlk_lerpf(1, HILLSIDE_GAIN, wlk_smoothstepf(STEEP_MEADOW, HILLSIDE, slope));
}

static float talus_share(const ground_makeup *ground) {
    const float slope = sqrtf(ground->slope.x * ground->slope.x + ground->slope.y * ground->slope.y);
    return ground->talus * eased((slope - GENTLEST_TALUS) / TALUS_EDGE) * eased((STEEPEST_TALUS - slope) / TALUS_EDGE);
}

static float roll(const proposal *rock, int die, float low, float high) {
    return wlk_lerpf(low, high, wlk_random_unit(rock->dice, (uint64_t)die));
}

// About the vertical, and then over to the normal of a slope.
static vec4 turned_and_tilted(float heading, vec2 slope) {
    const float rise = 1 + sqrtf(1 + slope.x * slope.x + slope.y * slope.y);
    const float scale = 1 / sqrtf(rise * rise + slope.x * slope.x + slope.y * slope.y);
    const vec4 tilt = {-slope.y * scale, 0, slope.x * scale, rise * scale};
    const float sine = wlk_sinf(0.5f * heading);
    const float cosine = wlk_cosf(0.5f * heading);
    return (vec4){tilt.x * cosine - tilt.z * sine, tilt.w * sine, tilt.z * cosine + tilt.x * sine, tilt.w * cosine};
}

static lying_rock laid(const proposal *rock, const ground_makeup *ground, bool is_talus) {
    const float stretch = roll(rock, DIE_LENGTH, 1.02f, 1.3f);
    const float length_m = rock->diameter_m * stretch;
    const float thickness_m = length_m * wlk_lerpf(1.0f / 3, 0.5f, sqrtf(roll(rock, DIE_THICKNESS, 0, 1)));
    const float tilt = is_talus ? TALUS_TILT : STONE_TILT;
    const vec2 slope = ground->slope;
    const vec2 bed = {slope.x + roll(rock, DIE_PITCH, -tilt, tilt), slope.y + roll(rock, DIE_ROLL, -tilt, tilt)};
    const uint32_t first_shape = is_talus || ground->talus > 0.5f || ground->scree > 0.5f ? 0 : ANGULAR_SHAPES;
    return (lying_rock){.ground_m = ground->height_m,
                        .lift_m = (0.5f - roll(rock, DIE_SINKING, 0.25f, 0.33f)) * thickness_m *
                                  sqrtf(1 + slope.x * slope.x + slope.y * slope.y),
                        .slope = slope,
                        .rotation = turned_and_tilted(roll(rock, DIE_HEADING, 0, 2 * WLK_PI_F), bed),
                        .half_m = {0.5f * length_m, 0.5f * thickness_m, 0.5f * rock->diameter_m / stretch},
                        .diameter_m = rock->diameter_m,
                        .shape = (uint16_t)(first_shape + wlk_random_u32(rock->dice, DIE_SHAPE) % ANGULAR_SHAPES)};
}

static bool touches_path(const wlk_world *world, const proposal *rock, float reach_m) {
    wlk_nearest_path path = {.size = sizeof path};
    return wlk_nearest_path_at(world, rock->x, rock->z, &path) == WLK_OK && path.edge_m < (double)reach_m;
}

// The tests run from the cheapest to the dearest. `luck` is from 0 to 1, and the less, the likelier.
static bool settles(const scattering *job, const proposal *rock, float luck, lying_rock *result) {
    const float stones = job->stones.chance * wlk_expf(-job->stones.decay_per_m * rock->diameter_m) *
                         clumping(job->patch_key, rock, 60, 1.2f) * clumping(~job->patch_key, rock, 6, 1.2f);
    const float heaps = job->talus.chance == 0
                            ? 0
                            : job->talus.chance * wlk_expf(-job->talus.decay_per_m * rock->diameter_m) *
                                  clumping(job->heap_key, rock, 16, 1.5f);
    const float on_meadow = luck < wlk_maxf(HILLSIDE_GAIN * stones, heaps) ? stones * meadow_share(job, rock) : 0;
    if (luck >= wlk_maxf(on_meadow, heaps)) {
        return false;
    }
    (*job->soundings)++;
    const ground_makeup ground = wlk_makeup_at(job->world, rock->x, rock->z);
    if (ground.rock > 0.5f || ground.sand > 0.5f) {
        return false;
    }
    const float talus = talus_share(&ground);
    if (luck >= wlk_lerpf(on_meadow, heaps, talus)) {
        return false;
    }
    *result = laid(rock, &ground, luck < talus * heaps);
    return !touches_path(job->world, rock, result->half_m.x);
}

// Talus is interpolated between the grid's cells, so the corners of a tile no wider than a cell see all that it has.
static bool may_hold_talus(const scattering *job, rock_tile tile) {
    const double tile_m = rock_tile_m(tile.size_class);
    if (job->grid.highest_m == job->grid.lowest_m) {
        return false;
    }
    bool may = tile_m > (double)wlk_minf(grid_cell_m(&job->grid).x, grid_cell_m(&job->grid).y);
    for (int corner = 0; corner < 4 && !may; corner++) {
        const int32_t row = tile.row + corner / 2;
        may = wlk_makeup_at(job->world, (tile.column + corner % 2) * tile_m, row * tile_m).talus > 0;
        (*job->soundings)++;
    }
    return may;
}

uint32_t wlk_scatter_rocks(const wlk_world *world, const rock_rules *rules, rock_tile tile, rock_cells cells,
                           lying_rock rocks[ROCKS_PER_TILE], uint32_t *soundings) {
    const float cell_m = rock_cell_m(tile.size_class);
    scattering job = {.world = world,
                      .level_share = rules->level_share,
                      .stones = population_of(rules->cover, cell_m),
                      .talus = population_of(wlk_minf(TALUS_GAIN * rules->cover, MOST_TALUS_COVER), cell_m),
                      .patch_key = wlk_random_u32(rules->random, 0),
                      .heap_key = wlk_random_u32(rules->random, 1)};
    job.soundings = soundings;
    wlk_terrain_grid(world, &job.grid);
    job.talus = may_hold_talus(&job, tile) ? job.talus : (population){0};
    const float most_chance = wlk_maxf(4 * HILLSIDE_GAIN * job.stones.most_chance, 2 * job.talus.most_chance);
    const double tile_m = rock_tile_m(tile.size_class);
    uint32_t count = 0;
    const uint64_t first_id = rock_id(tile, 0);
    for (uint32_t cell = cells.first_row * ROCK_TILE_CELLS; cell < (cells.last_row + 1) * ROCK_TILE_CELLS; cell++) {
        const uint32_t column = cell % ROCK_TILE_CELLS;
        proposal rock = {.dice = {wlk_random_u64(rules->random, first_id + cell)}};
        const float luck = roll(&rock, DIE_CHANCE, 0x1p-25f, 1);
        if (luck >= most_chance || column < cells.first_column || column > cells.last_column) {
            continue;
        }
        const uint32_t row = cell / ROCK_TILE_CELLS;
        const float east_m = cell_m * ((float)column + roll(&rock, DIE_EAST, 0.02f, 0.98f));
        const float south_m = cell_m * ((float)row + roll(&rock, DIE_SOUTH, 0.02f, 0.98f));
        rock.x = tile.column * tile_m + (double)east_m;
        rock.z = tile.row * tile_m + (double)south_m;
        rock.diameter_m = cell_m / roll(&rock, DIE_SIZE, 1.0001f, 2);
        if (settles(&job, &rock, luck, &rocks[count])) {
            rocks[count].east_m = east_m;
            rocks[count].south_m = south_m;
            rocks[count++].cell = (uint16_t)cell;
        }
    }
    return count;
}
