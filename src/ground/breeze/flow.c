#include "ground/breeze/flow.h"

#include "base/maths.h"

#include <stdlib.h>
#include <welkin/world.h>

// In cells a step. A light wind's pattern forms sooner than it would, and a gale's later.
static const float LEAST_TRAVEL = 0.1f, MOST_TRAVEL = 0.5f;
// Cosines of the wind's turn in one step: 5 degrees unsettle the field, and 45 leave nothing worth keeping.
static const float STEADY = 0.996f, RELATED = 0.707f;

enum {
    SLACK_CELLS = 1, // by which the focus may leave the middle
    DEVELOPING_STEPS = 48,
    FEWEST_SHARED_CELLS = 1 << 18, // a smaller field's slice is over before another thread would have woken
    SWEEPS = 2 * (SLICE_PROJECT - SLICE_FIRST_SWEEP),
};

// The sweeps' weights are the reciprocals of the roots of Chebyshev's polynomial over this part of the Laplacian's
// spectrum, which they cut 38-fold. Smoother errors fade over the next steps, each of which starts from the last one's
// pressure. In this order rounding errors do not grow.
static const float SMOOTHEST = 0.22f, ROUGHEST = 12;
static const int ROOT_ORDER[SWEEPS] = {0, 15, 7, 8, 3, 12, 4, 11, 1, 14, 6, 9, 2, 13, 5, 10};

#define FIELD(name) [offsetof(breeze_fields, name) / sizeof(int)]

static const uint8_t KINDS[sizeof(breeze_fields) / sizeof(int)] = {
    FIELD(faces) = WLK_FIELD_GIVEN,     FIELD(ground) = WLK_FIELD_FLAT | WLK_FIELD_GIVEN | WLK_FIELD_SHOWN,
    FIELD(result) = WLK_FIELD_SHOWN,    FIELD(rise_east) = WLK_FIELD_FLAT,
    FIELD(rise_south) = WLK_FIELD_FLAT, FIELD(bend) = WLK_FIELD_FLAT,
    FIELD(lee) = WLK_FIELD_FLAT,
};

bool wlk_flow_create(breeze_flow *flow, wlk_world *world, int cells, int layers, double cell_m) {
    *flow = (breeze_flow){0};
    const wlk_cell_grid_desc desc = {"wind", cells, cells, layers, sizeof KINDS, .kinds = KINDS};
    flow->grid = wlk_cell_grid_create(&world->executor, &desc, &flow->fields);
    if (flow->grid) {
        const grid_shape shape = flow->grid->shape;
        flow->grid->works_alone = cells * cells * layers < FEWEST_SHARED_CELLS;
        flow->solids = (breeze_solids){
            .columns = wlk_allocate(&world->allocator, (size_t)shape.layer_step, sizeof(solid_column)),
            .shape = shape,
            .cell_m = cell_m,
        };
    }
    if (!flow->solids.columns) {
        wlk_flow_destroy(flow, &world->allocator);
    }
    return flow->grid != NULL;
}

void wlk_flow_destroy(breeze_flow *flow, const wlk_allocator *allocator) {
    wlk_cell_grid_destroy(flow->grid);
    wlk_release(allocator, flow->solids.columns);
    *flow = (breeze_flow){0};
}

static void run(breeze_flow *flow, const wlk_grid_kernel *kernel) {
    wlk_cell_grid_run(flow->grid, kernel, &flow->fields, &flow->numbers);
}

static void swap(int *field, int *next) {
    const int kept = *field;
    *field = *next;
    *next = kept;
}

static void take_next_velocities(breeze_fields *fields) {
    swap(&fields->east, &fields->next_east);
    swap(&fields->up, &fields->next_up);
    swap(&fields->south, &fields->next_south);
}

static void scroll(breeze_flow *flow, int64_t east, int64_t south) {
    const float all = (float)flow->grid->shape.columns;
    flow->numbers.shift_east = clamped((float)east, -all, all);
    flow->numbers.shift_south = clamped((float)south, -all, all);
    run(flow, &wlk_breeze_scroll);
    take_next_velocities(&flow->fields);
    swap(&flow->fields.pressure, &flow->fields.next_pressure);
}

// Returns the cosine of the turn. A calm keeps the heading.
static float steer(breeze_flow *flow, vec2 wind_ms) {
    breeze_numbers *numbers = &flow->numbers;
    const vec2 before = {numbers->heading_east, numbers->heading_south};
    const float speed_ms = sqrtf(wind_ms.x * wind_ms.x + wind_ms.y * wind_ms.y);
    if (speed_ms > 1e-3f) {
        numbers->heading_east = flushed(wind_ms.x / speed_ms);
        numbers->heading_south = flushed(wind_ms.y / speed_ms);
    } else if (before.x == 0 && before.y == 0) {
        numbers->heading_east = 1;
    }
    const float step_s = (float)FLOW_SLICES / WLK_TICKS_PER_SECOND;
    numbers->travel = clamped(speed_ms * step_s / (float)flow->solids.cell_m, LEAST_TRAVEL, MOST_TRAVEL);
    return before.x * numbers->heading_east + before.y * numbers->heading_south;
}

static int64_t first_cell(const breeze_solids *solids, double focus_m, int64_t present) {
    const int64_t wanted = (int64_t)floor(focus_m / solids->cell_m + 0.5) - solids->shape.columns / 2;
    return solids->terrain_revision == 0 || llabs(wanted - present) > SLACK_CELLS ? wanted : present;
}

void wlk_flow_aim(breeze_flow *flow, const wlk_world *world, wlk_point focus, vec2 wind_ms) {
    breeze_solids *solids = &flow->solids;
    const breeze_numbers before = flow->numbers;
    const int64_t west = first_cell(solids, focus.x, solids->west);
    const int64_t north = first_cell(solids, focus.z, solids->north);
    const float turn = steer(flow, wind_ms);
    if (turn < RELATED) {
        scroll(flow, solids->shape.columns, 0);
    } else if (west != solids->west || north != solids->north) {
        scroll(flow, west - solids->west, north - solids->north);
    }
    const bool changed = wlk_solids_survey(solids, world, west, north);
    if (changed) {
        wlk_solids_write(solids, flow->grid->words + flow->fields.faces, flow->grid->words + flow->fields.ground);
        wlk_cell_grid_give(flow->grid);
    }
    if (changed || before.heading_east != flow->numbers.heading_east ||
        before.heading_south != flow->numbers.heading_south) {
        run(flow, &wlk_breeze_relief);
    }
    flow->unrest = changed || turn < STEADY ? DEVELOPING_STEPS : flow->unrest;
}

static void sweep(breeze_flow *flow, int index) {
    const float root = wlk_cosf(wlk_radiansf(180 * ((float)ROOT_ORDER[index] + 0.5f) / SWEEPS));
    flow->numbers.weight = 2 / (ROUGHEST + SMOOTHEST + (ROUGHEST - SMOOTHEST) * root);
    run(flow, &wlk_breeze_sweep);
    swap(&flow->fields.pressure, &flow->fields.next_pressure);
}

static void publish(breeze_flow *flow, int64_t tick) {
    const breeze_solids *solids = &flow->solids;
    wlk_cell_grid_publish(flow->grid, tick,
                          (wlk_point){(double)solids->west * solids->cell_m, (double)solids->middle_m,
                                      (double)solids->north * solids->cell_m});
}

void wlk_flow_slice(breeze_flow *flow, flow_slice slice, int64_t tick) {
    static const wlk_grid_kernel *const CARRIES[] = {&wlk_breeze_carry_east, &wlk_breeze_carry_up,
                                                     &wlk_breeze_carry_south};
    if (slice < SLICE_DIVERGE) {
        run(flow, CARRIES[slice - SLICE_FIRST_CARRY]);
    } else if (slice == SLICE_DIVERGE) {
        take_next_velocities(&flow->fields);
        run(flow, &wlk_breeze_diverge);
    } else if (slice < SLICE_PROJECT) {
        sweep(flow, 2 * ((int)slice - SLICE_FIRST_SWEEP));
        sweep(flow, 2 * ((int)slice - SLICE_FIRST_SWEEP) + 1);
    } else if (slice == SLICE_PROJECT) {
        run(flow, &wlk_breeze_project);
        flow->unrest -= flow->unrest > 0;
    } else if (slice == SLICE_FINISH) {
        run(flow, &wlk_breeze_finish);
    } else {
        publish(flow, tick);
    }
}

void wlk_flow_develop(breeze_flow *flow, int64_t tick) {
    const bool worked_alone = flow->grid->works_alone;
    flow->grid->works_alone = false; // one kernel follows another, so the threads stay awake
    flow->numbers.travel = MOST_TRAVEL;
    do {
        for (flow_slice slice = SLICE_FIRST_CARRY; slice <= SLICE_PROJECT; slice++) {
            wlk_flow_slice(flow, slice, tick);
        }
    } while (flow->unrest > 0);
    wlk_flow_slice(flow, SLICE_FINISH, tick);
    wlk_flow_slice(flow, SLICE_PUBLISH, tick);
    flow->grid->works_alone = worked_alone;
}
