// A bake works in stages from coarse cells to the terrain's own, so that large valleys come first and gullies branch
// off them. It is no part of the world's state until it ends.
#include "astro/clock.h"
#include "astro/events.h"
#include "base/dialect.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "ground/erosion/landscape.h"
#include "ground/terrain_state.h"

#include <math.h>
#include <welkin/erosion.h>

enum {
    COARSEST_CELLS = 48, // at least, along the longer side
    ROUND_PIECES = 2,
};

static const float USUAL_RAIN_MM_H = 50;
static const double USUAL_DURATION_S = 3600;
static const double MOST_RAIN_MM = 5000;
static const double COARSE_ROUNDS = 50, FINE_ROUNDS = 100;  // of a stage, in the usual bake
static const float WANING_FROM = 0.7f, WANING_SPAN = 0.15f; // of the last stage

struct wlk_bake {
    wlk_world *world;
    uint64_t made_revision; // the terrain's
    float rain;             // against the usual rate
    double amount;          // and the usual depth
    height_grid ground;     // as of the latest whole stage; its allocation holds the next two as well
    float *loose_m, *before_m;
    landscape land;
    uint32_t coarseness; // of the stage; 0 after the last
    uint32_t piece;      // of the stage: laying, then its rounds, then handing back
    double work, all_work;
    wlk_erosion_budget budget;
    bool has_ended;
};

static double rounds_due(const wlk_bake *bake, uint32_t coarseness) {
    return bake->amount * (coarseness > 1 ? COARSE_ROUNDS : FINE_ROUNDS);
}

static uint32_t rounds_of(const wlk_bake *bake, uint32_t coarseness) {
    return (uint32_t)rounds_due(bake, coarseness) + 1;
}

static uint32_t pieces_of(const wlk_bake *bake, uint32_t coarseness) {
    return ROUND_PIECES * rounds_of(bake, coarseness) + 2;
}

static double work_of_piece(uint32_t coarseness) {
    return 1.0 / (coarseness * coarseness);
}

static wlk_status check(const wlk_bake_desc *desc, const height_grid *terrain) {
    if (!terrain->heights_m) {
        return wlk_fail(WLK_INVALID, "level ground has no grid to bake: give a terrain");
    }
    if (!(desc->rain_mm_h > 0) || !(desc->duration_s > 0)) {
        return wlk_fail(WLK_INVALID, "a bake cannot have %g mm/h of rain for %g s: give more than 0 of each",
                        (double)desc->rain_mm_h, desc->duration_s);
    }
    if ((double)desc->rain_mm_h * desc->duration_s / 3600 > MOST_RAIN_MM) {
        return wlk_fail(WLK_TOO_LARGE, "a bake cannot have %g mm/h of rain for %g s: give at most %g mm in all",
                        (double)desc->rain_mm_h, desc->duration_s, MOST_RAIN_MM);
    }
    return WLK_OK;
}

static wlk_status start(wlk_bake *bake, const wlk_bake_desc *desc) {
    const wlk_world *world = bake->world;
    const terrain_state *terrain = terrain_of(world);
    const size_t cells = grid_cells(&terrain->grid);
    double sea_m = (double)NAN;
    (void)wlk_settings_get_number(world->settings, "water.level_m", &sea_m);
    bake->made_revision = terrain->made_revision;
    bake->rain = desc->rain_mm_h / USUAL_RAIN_MM_H;
    bake->amount = (double)bake->rain * desc->duration_s / USUAL_DURATION_S;
    bake->budget.size = sizeof bake->budget;
    bake->ground = terrain->grid;
    bake->ground.heights_m = wlk_allocate(&world->allocator, cells, 3 * sizeof(float));
    if (!bake->ground.heights_m) {
        return WLK_OUT_OF_MEMORY;
    }
    memcpy(bake->ground.heights_m, terrain->grid.heights_m, cells * sizeof(float));
    bake->before_m = memcpy(bake->ground.heights_m + cells, terrain->grid.heights_m, cells * sizeof(float));
    bake->loose_m = memcpy(bake->before_m + cells, terrain->loose_m, cells * sizeof(float));
    const uint32_t side = bake->ground.width > bake->ground.height ? bake->ground.width : bake->ground.height;
    for (uint32_t coarseness = 1; coarseness == 1 || side / coarseness >= COARSEST_CELLS; coarseness *= 2) {
        bake->coarseness = coarseness;
        bake->all_work += pieces_of(bake, coarseness) * work_of_piece(coarseness);
    }
    return wlk_landscape_create(&world->allocator, &bake->ground, (float)sea_m, &bake->land);
}

wlk_status wlk_bake_create(wlk_world *world, const wlk_bake_desc *desc, wlk_bake **bake) {
    if (!world || !bake) {
        return wlk_fail_null(world ? "bake" : "world");
    }
    wlk_bake_desc asked = {0};
    wlk_status status = desc ? WLK_READ_SIZED(wlk_bake_desc, &asked, desc) : WLK_OK;
    asked.rain_mm_h = asked.rain_mm_h == 0 ? USUAL_RAIN_MM_H : asked.rain_mm_h;
    asked.duration_s = asked.duration_s == 0 ? USUAL_DURATION_S : asked.duration_s;
    status = status == WLK_OK ? check(&asked, &terrain_of(world)->grid) : status;
    if (status != WLK_OK) {
        return status;
    }
    wlk_bake *made = wlk_allocate(&world->allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->world = world;
    WLK_WITH_PLAIN_FLOATS(status = start(made, &asked));
    if (status != WLK_OK) {
        wlk_bake_destroy(made);
        return WLK_OUT_OF_MEMORY;
    }
    *bake = made;
    return WLK_OK;
}

void wlk_bake_destroy(wlk_bake *bake) {
    if (bake) {
        const wlk_allocator *allocator = &bake->world->allocator;
        wlk_landscape_destroy(allocator, &bake->land);
        wlk_release(allocator, bake->ground.heights_m);
        wlk_release(allocator, bake);
    }
}

static void wear(wlk_bake *bake, uint32_t number) {
    const uint32_t rounds = rounds_of(bake, bake->coarseness);
    const float late = ((float)number + 0.5f) / (float)rounds;
    const bake_round round = {number, (float)(rounds_due(bake, bake->coarseness) / rounds), bake->rain, late,
                              bake->coarseness > 1 ? 0 : saturated((late - WANING_FROM) / WANING_SPAN)};
    landscape *land = &bake->land;
    wlk_landscape_wash(land, round);
    wlk_landscape_slump(land, &bake->world->executor, round);
    const double cell_m2 = (double)grid_cell_m(&land->surface).x * (double)grid_cell_m(&land->surface).y;
    bake->budget.lifted_m3 += cell_m2 * land->lifted_m;
    bake->budget.laid_m3 += cell_m2 * land->laid_m;
    bake->budget.gone_m3 += cell_m2 * land->gone_m;
}

static void work(wlk_bake *bake) {
    const uint32_t piece = bake->piece++;
    bake->work += work_of_piece(bake->coarseness);
    if (piece == 0) {
        wlk_landscape_lay(&bake->land, &bake->ground, bake->loose_m, bake->coarseness,
                          wlk_random_u32(wlk_world_random(bake->world, "bake"), bake->coarseness));
    } else if (bake->piece == pieces_of(bake, bake->coarseness)) {
        wlk_landscape_hand_back(&bake->land, &bake->ground, bake->loose_m);
        bake->coarseness /= 2;
        bake->piece = 0;
    } else if (piece % ROUND_PIECES == 1) {
        wlk_landscape_flood(&bake->land);
    } else {
        wear(bake, piece / ROUND_PIECES - 1);
    }
}

// The change is added to the terrain as it is now, so edits that came meanwhile stay. Stripped ground gets its soil
// back, as it would over the ages.
static wlk_status finish(wlk_bake *bake) {
    const height_grid *ground = &bake->ground;
    const float *now_m = terrain_of(bake->world)->grid.heights_m;
    float *heights_m = bake->land.base_m;
    float *loose_m = memset(bake->land.rock_m, 0, grid_cells(ground) * sizeof(float));
    wlk_add_soil(&bake->world->executor, ground, loose_m);
    for (size_t cell = 0; cell < grid_cells(ground); cell++) {
        const float change_m = ground->heights_m[cell] - bake->before_m[cell];
        heights_m[cell] = clamped(now_m[cell] + change_m, -LARGEST_HEIGHT_M, LARGEST_HEIGHT_M);
        loose_m[cell] = clamped(least(loose_m[cell], -change_m), bake->loose_m[cell], LARGEST_HEIGHT_M);
    }
    const wlk_status status =
        wlk_world_edit_terrain(bake->world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 0, 0, ground->width,
                                                                ground->height, 0, heights_m, loose_m});
    if (status == WLK_OK) {
        bake->has_ended = true;
        wlk_landscape_destroy(&bake->world->allocator, &bake->land);
        (void)wlk_event_push(bake->world, WLK_EVENT_BAKE_ENDS, wlk_clocks_of(bake->world).calendar, NULL);
    }
    return status;
}

static wlk_status step(wlk_bake *bake, float *done) {
    if (!bake || !done) {
        return wlk_fail_null(bake ? "done" : "bake");
    }
    wlk_status status = WLK_OK;
    if (!bake->has_ended && terrain_of(bake->world)->made_revision != bake->made_revision) {
        return wlk_fail(WLK_INVALID, "the terrain has been replaced since the bake began: destroy the bake");
    }
    if (bake->coarseness > 0) {
        work(bake);
    } else if (!bake->has_ended) {
        status = finish(bake);
    }
    *done = bake->has_ended ? 1 : least((float)(bake->work / (bake->all_work + 1)), 0.999f);
    return status;
}

wlk_status wlk_bake_step(wlk_bake *bake, float *done) {
    wlk_status status;
    WLK_WITH_PLAIN_FLOATS(status = step(bake, done));
    return status;
}

wlk_status wlk_bake_budget(const wlk_bake *bake, wlk_erosion_budget *budget) {
    return bake ? WLK_WRITE_SIZED(wlk_erosion_budget, budget, &bake->budget) : wlk_fail_null("bake");
}
