// Rivers in their steady state, so that the flow takes them over with no surge.
//
// Two sweeps take turns. One marches upstream from the outlets, lowest surface first, and raises each cell until its
// faces pass its discharge. The other goes back down, and shares the discharge out anew among those faces.
#include "ground/water/flow_kernels.h"
#include "ground/water/watershed.h"

static const float LEAST_RIVER_M2_S = 0.005f; // about a centimetre deep on a slope of 1 in 10

// The head that is lost at a face, in the velocity's square over gravity: by any water, and by that which has just
// turned a corner. Both are fitted to the flow's own steady state.
static const float STRAIGHT_LOSS = 0.02f;
static const float TURNING_LOSS = 0.55f;

static const float FILM_M = 0.002f; // thinner water seeks no new ways
static const double LEAST_FALL_M = 1e-9;

enum {
    FEWEST_SWEEPS = 6,
    MOST_SWEEPS = 40,
    SWEPT_CELLS = 1500000, // in all the sweeps together
};

// To each lower neighbour, by the square of its slope.
static void share_out(watershed *shed, uint32_t cell) {
    float shares[SIDES];
    float total = 0;
    for (int side = 0; side < SIDES; side++) {
        const uint32_t next = cell + shed->steps[side];
        const float slope = (float)(shed->surface_m[cell] - shed->surface_m[next]) / shed->gaps_m[side / 2];
        shares[side] = slope > 0 ? slope * slope : 0;
        total += shares[side] += side == shed->toward[cell] ? 1e-12f : 0;
    }
    for (int side = 0; side < SIDES; side++) {
        shed->passing[cell + shed->steps[side]] += shed->passing[cell] * (shares[side] / total);
    }
}

void wlk_watershed_gather(watershed *shed, float runoff_ms, float catchment_cells) {
    const float each_m3_s = runoff_ms * shed->cell_m2;
    const float least_cells = most(LEAST_RIVER_M2_S * sqrtf(shed->cell_m2) / each_m3_s, catchment_cells);
    memset(shed->passing, 0, shed->words * sizeof *shed->passing);
    for (uint32_t rank = shed->ordered; rank-- > 0;) {
        const uint32_t cell = shed->order[rank];
        if (++shed->passing[cell] >= least_cells || shed->marks[cell] & ON_RIVER) {
            shed->inflow_m3_s[cell] += shed->passing[cell] * each_m3_s;
            shed->marks[receiver_of(shed, cell)] |= ON_RIVER;
        } else {
            share_out(shed, cell);
        }
    }
}

// The cells that the rivers may cover are their valley. It holds the way down from each of them.
typedef struct river_work {
    watershed *shed;
    uint32_t count; // in the valley
    float roughness;
} river_work;

// Adds a cell and the way down from it.
static void widen_to(river_work *work, uint32_t cell) {
    watershed *shed = work->shed;
    for (; !(shed->marks[cell] & IN_VALLEY); cell = shed->marks[cell] & OUTLET ? cell : receiver_of(shed, cell)) {
        shed->marks[cell] |= IN_VALLEY;
        shed->valley[work->count++] = cell;
        shed->passing[cell] = 0;
    }
}

static void widen(river_work *work) {
    watershed *shed = work->shed;
    for (uint32_t i = 0; i < work->count; i++) {
        const uint32_t cell = shed->valley[i];
        const double surface_m = shed->surface_m[cell];
        const bool spreads = !(shed->marks[cell] & OUTLET) &&
                             (surface_m - (double)shed->bed_m[cell] > (double)FILM_M || shed->marks[cell] & IN_HOLLOW);
        for (int side = 0; side < SIDES && spreads; side++) {
            const uint32_t next = cell + shed->steps[side];
            if (!(shed->marks[next] & IN_VALLEY) && (double)shed->bed_m[next] < surface_m) {
                widen_to(work, next);
                const bool is_backwater = !(shed->marks[next] & OUTLET) && shed->toward[next] == (side ^ 1);
                shed->surface_m[next] =
                    is_backwater ? wlk_max(surface_m, shed->surface_m[next]) : shed->surface_m[next];
            }
        }
    }
}

static float inflow_along(const watershed *shed, uint32_t cell, int axis) {
    return most(*face_of(shed, cell, 2 * axis), 0) - least(*face_of(shed, cell, 2 * axis + 1), 0);
}

// The faces from a cell to the neighbours that the march has reached, measured from the level at which it would start
// to drain.
typedef struct cell_exits {
    double floor_m;
    int count;
    int sides[SIDES];
    float drops_m[SIDES], sills_m[SIDES];
    float turnings[2]; // the drag of turning onto each axis
} cell_exits;

static cell_exits exits_of(const watershed *shed, uint32_t cell) {
    cell_exits exits = {.floor_m = HUGE_VAL};
    for (int side = 0; side < SIDES; side++) {
        const uint32_t next = cell + shed->steps[side];
        if (shed->marks[next] & REACHED) {
            exits.floor_m = wlk_min(exits.floor_m, shed->surface_m[next]);
            exits.sides[exits.count++] = side;
        }
    }
    exits.floor_m = wlk_max(exits.floor_m, (double)shed->bed_m[cell]);
    for (int i = 0; i < exits.count; i++) {
        const uint32_t next = cell + shed->steps[exits.sides[i]];
        exits.drops_m[i] = (float)(exits.floor_m - shed->surface_m[next]);
        exits.sills_m[i] = (float)(exits.floor_m - (double)most(shed->bed_m[cell], shed->bed_m[next]));
    }
    const float ins_m3_s[2] = {inflow_along(shed, cell, 0), inflow_along(shed, cell, 1)};
    for (int axis = 0; axis < 2; axis++) {
        const float turned = ins_m3_s[1 - axis] / (ins_m3_s[0] + ins_m3_s[1] + 1e-12f);
        exits.turnings[axis] = (STRAIGHT_LOSS + TURNING_LOSS * turned * turned) / (GRAVITY * shed->gaps_m[axis]);
    }
    return exits;
}

typedef struct outflow {
    float faces_m3_s[SIDES]; // by exit
    float total_m3_s;
    float power; // of the head, with which the total grows
} outflow;

static outflow outflow_at(const river_work *work, const cell_exits *exits, float head_m) {
    outflow out = {{0}, 0, 0};
    float steepness = 0;
    for (int i = 0; i < exits->count; i++) {
        const int axis = exits->sides[i] / 2;
        const float drop_m = exits->drops_m[i] + head_m;
        if (drop_m > 0) {
            const float depth_m = most(exits->sills_m[i] + head_m, DRY_M);
            const float slope = drop_m / work->shed->gaps_m[axis];
            const float drag = over_four_thirds_power(work->roughness, depth_m) + exits->turnings[axis];
            out.faces_m3_s[i] = work->shed->gaps_m[1 - axis] * depth_m * slope / sqrtf(drag);
            out.total_m3_s += out.faces_m3_s[i];
            out.power += out.faces_m3_s[i] * head_m * (1.6f / depth_m + 0.5f / drop_m);
            steepness += slope * slope;
        }
    }
    out.power = out.total_m3_s > 0 ? most(out.power / out.total_m3_s, 0.5f) : 1;
    out.total_m3_s /= sqrtf(sqrtf(steepness + 1e-30f));
    return out;
}

// By Newton's method, from the cell's last surface.
static double surface_for(const river_work *work, uint32_t cell) {
    const watershed *shed = work->shed;
    const cell_exits exits = exits_of(shed, cell);
    const float discharge_m3_s = shed->passing[cell];
    float head_m = discharge_m3_s > 0 ? (shed->heads_m[cell] > 0 ? shed->heads_m[cell] : FILM_M) : 0;
    for (int i = 0; i < 24 && discharge_m3_s > 0; i++) {
        head_m = clamped(head_m, (float)LEAST_FALL_M, 1000);
        const outflow out = outflow_at(work, &exits, head_m);
        const float lack = discharge_m3_s / most(out.total_m3_s, 1e-20f) - 1;
        head_m *= clamped(1 + lack / out.power, 0.1f, 8);
        if (magnitude(lack) < 0.1f || head_m < (float)LEAST_FALL_M) {
            break;
        }
    }
    shed->heads_m[cell] = head_m;
    return exits.floor_m + wlk_max((double)head_m, LEAST_FALL_M);
}

// Leaves the valley in `order`, from the outlets up.
static void march_up(const river_work *work) {
    watershed *shed = work->shed;
    shed->ordered = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        const uint32_t cell = shed->valley[i];
        if (shed->marks[cell] & OUTLET) {
            heap_add(&shed->heap, height_key(shed->surface_m[cell]) | cell);
        } else {
            shed->surface_m[cell] = HUGE_VAL;
        }
    }
    while (shed->heap.count > 0) {
        const uint32_t cell = cell_of_key(heap_take(&shed->heap));
        if (shed->marks[cell] & REACHED) {
            continue;
        }
        shed->marks[cell] |= REACHED;
        shed->order[shed->ordered++] = cell;
        for (int side = 0; side < SIDES; side++) {
            const uint32_t next = cell + shed->steps[side];
            const double before_m = shed->surface_m[next];
            if ((shed->marks[next] & (IN_VALLEY | REACHED | OUTLET)) == IN_VALLEY && before_m > shed->surface_m[cell]) {
                shed->surface_m[next] = surface_for(work, next);
                if (before_m == HUGE_VAL || (shed->surface_m[next] < before_m && shed->heap.count < shed->words)) {
                    heap_add(&shed->heap, height_key(shed->surface_m[next]) | next);
                }
            }
        }
    }
}

static void pass_on(const river_work *work, uint32_t cell, float weight) {
    watershed *shed = work->shed;
    const cell_exits exits = exits_of(shed, cell);
    const outflow out = outflow_at(work, &exits, (float)(shed->surface_m[cell] - exits.floor_m));
    const float total = (out.faces_m3_s[0] + out.faces_m3_s[1]) + (out.faces_m3_s[2] + out.faces_m3_s[3]);
    for (int i = 0; i < exits.count && total > 0; i++) {
        const float share_m3_s = flushed(shed->passing[cell] * (out.faces_m3_s[i] / total));
        shed->passing[cell + shed->steps[exits.sides[i]]] += share_m3_s;
        *face_of(shed, cell, exits.sides[i]) += sign_of(exits.sides[i]) * weight * share_m3_s;
    }
}

// The faces move toward their new discharges by `weight`. Each mean of sweeps conserves water as each sweep does.
static void route_down(const river_work *work, float weight) {
    watershed *shed = work->shed;
    for (uint32_t i = 0; i < work->count; i++) {
        const uint32_t cell = shed->valley[i];
        shed->passing[cell] = shed->inflow_m3_s[cell];
        shed->flows[0][cell] *= 1 - weight;
        shed->flows[1][cell] *= 1 - weight;
    }
    for (uint32_t rank = shed->ordered; rank-- > 0;) {
        const uint32_t cell = shed->order[rank];
        shed->marks[cell] &= (uint8_t)~REACHED;
        if (shed->passing[cell] > 0 && !(shed->marks[cell] & OUTLET)) {
            pass_on(work, cell, weight);
        }
    }
    for (uint32_t i = 0; i < work->count; i++) {
        const uint32_t cell = shed->valley[i];
        shed->passing[cell] = 0;
        for (int side = 0; side < SIDES; side++) {
            shed->passing[cell] += most(sign_of(side) * *face_of(shed, cell, side), 0);
        }
    }
}

// Each river keeps to the steepest way, one cell wide.
static void trace(river_work *work) {
    watershed *shed = work->shed;
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        shed->marks[cell] &= (uint8_t)~REACHED;
        if (shed->inflow_m3_s[cell] > 0) {
            widen_to(work, cell);
        }
    }
    for (uint32_t rank = shed->ordered; rank-- > 0;) {
        const uint32_t cell = shed->order[rank];
        if (shed->marks[cell] & IN_VALLEY) {
            shed->passing[cell] = most(shed->passing[cell] + shed->inflow_m3_s[cell], 0);
            shed->passing[receiver_of(shed, cell)] += shed->passing[cell];
            *face_of(shed, cell, shed->toward[cell]) = sign_of(shed->toward[cell]) * shed->passing[cell];
        }
    }
}

// Turns the surfaces into depths, and the discharges into velocities.
static void finish(const river_work *work) {
    watershed *shed = work->shed;
    for (uint32_t i = 0; i < work->count; i++) {
        const uint32_t cell = shed->valley[i];
        const float depth_m = (float)(shed->surface_m[cell] - (double)shed->bed_m[cell]);
        shed->depth_m[cell] = shed->marks[cell] & OUTLET ? shed->depth_m[cell] : (depth_m > DRY_M ? depth_m : 0);
        for (int axis = 0; axis < 2; axis++) {
            const uint32_t next = cell + shed->steps[2 * axis + 1];
            float *flow = &shed->flows[axis][cell];
            const float over_sill_m =
                (float)(shed->surface_m[*flow > 0 ? cell : next] - (double)most(shed->bed_m[cell], shed->bed_m[next]));
            const float fastest_ms = over_sill_m > DRY_M ? least(4 * sqrtf(GRAVITY * over_sill_m), FASTEST_FLOW_MS) : 0;
            *flow =
                flushed(clamped(*flow / (shed->gaps_m[1 - axis] * most(over_sill_m, DRY_M)), -fastest_ms, fastest_ms));
        }
    }
}

void wlk_watershed_run_rivers(watershed *shed, float manning_n) {
    river_work work = {shed, .roughness = manning_n * manning_n};
    trace(&work);
    widen(&work);
    march_up(&work);
    uint64_t swept = 0;
    for (int sweep = 0; sweep < FEWEST_SWEEPS || (sweep < MOST_SWEEPS && swept < SWEPT_CELLS); sweep++) {
        route_down(&work, 2 / ((float)sweep + 4));
        widen(&work);
        march_up(&work);
        swept += work.count;
    }
    finish(&work);
}
