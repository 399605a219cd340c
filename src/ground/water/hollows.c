// The land's hollows, by priority-flood (Barnes, Lehman and Mulla 2014), and the water that they hold.
#include "ground/water/watershed.h"

// Anything less is taken for noise in an elevation model, or for a diagonal valley that four neighbours cannot follow.
static const uint32_t SMALLEST_LAKE_CELLS = 24;
static const float SHALLOWEST_LAKE_M = 0.1f;

static const double ALL_BUT_FULL = 0.9999;

// Ranks in `order`.
typedef struct hollow {
    uint32_t first, end;
} hollow;

static bool is_unreached(const watershed *shed, uint32_t cell) {
    return (shed->marks[cell] & (ON_LAND | OUTLET | REACHED)) == ON_LAND;
}

static uint32_t reach(watershed *shed, uint32_t from, int side, double level_m) {
    const uint32_t cell = from + shed->steps[side];
    shed->marks[cell] |= REACHED;
    shed->toward[cell] = (uint8_t)(side ^ 1);
    shed->surface_m[cell] = level_m;
    return cell;
}

// A key is above that of the cell that led to it, so level ground is crossed by the shortest way.
static void climb(watershed *shed, uint32_t from, uint64_t height) {
    for (int side = 0; side < SIDES; side++) {
        const uint32_t next = from + shed->steps[side];
        if (is_unreached(shed, next)) {
            const uint64_t own = height_key((double)shed->bed_m[next]);
            heap_add(&shed->heap,
                     (own > height ? own : height + KEY_STEP) | reach(shed, from, side, (double)shed->bed_m[next]));
        }
    }
}

static void spill(watershed *shed, uint32_t from, int side) {
    const uint32_t next = from + shed->steps[side];
    if (is_unreached(shed, next) && (double)shed->bed_m[next] < shed->surface_m[from]) {
        shed->order[shed->ordered++] = reach(shed, from, side, shed->surface_m[from]);
        shed->marks[next] |= IN_HOLLOW;
    }
}

static void spread_from(watershed *shed, uint32_t sill, uint64_t height) {
    const uint32_t first = shed->ordered;
    for (int way_in = 0; way_in < SIDES; way_in++) {
        const uint32_t opening = shed->ordered;
        spill(shed, sill, way_in);
        for (uint32_t rank = opening; rank < shed->ordered; rank++) {
            shed->marks[shed->order[rank]] |= rank == opening ? OPENS_HOLLOW : 0;
            for (int side = 0; side < SIDES; side++) {
                spill(shed, shed->order[rank], side);
            }
        }
    }
    climb(shed, sill, height);
    for (uint32_t rank = first; rank < shed->ordered; rank++) {
        climb(shed, shed->order[rank], height);
    }
}

void wlk_watershed_flood(watershed *shed) {
    shed->ordered = 0;
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        shed->marks[cell] &= ON_LAND | OUTLET;
        if (shed->marks[cell] & OUTLET) {
            shed->surface_m[cell] = (double)shed->bed_m[cell] + (double)shed->depth_m[cell];
            heap_add(&shed->heap, height_key(shed->surface_m[cell]) | cell);
        }
    }
    while (shed->heap.count > 0) {
        const uint64_t key = heap_take(&shed->heap);
        const uint32_t cell = cell_of_key(key);
        if (!(shed->marks[cell] & OUTLET)) {
            shed->order[shed->ordered++] = cell;
        }
        spread_from(shed, cell, key - cell);
    }
}

// The hollow that ends before a rank; or the one cell there, if that is in none.
static hollow hollow_before(const watershed *shed, uint32_t end) {
    uint32_t first = end - 1;
    while ((shed->marks[shed->order[first]] & (IN_HOLLOW | OPENS_HOLLOW)) == IN_HOLLOW) {
        first--;
    }
    return (hollow){first, end};
}

static float room_m(const watershed *shed, uint32_t cell) {
    return (float)(shed->surface_m[cell] - (double)shed->bed_m[cell]);
}

static uint32_t deepest_of(const watershed *shed, hollow pit) {
    uint32_t deepest = shed->order[pit.first];
    for (uint32_t rank = pit.first; rank < pit.end; rank++) {
        deepest = shed->bed_m[shed->order[rank]] < shed->bed_m[deepest] ? shed->order[rank] : deepest;
    }
    return deepest;
}

static bool is_lake(const watershed *shed, hollow pit) {
    return pit.end - pit.first >= SMALLEST_LAKE_CELLS && room_m(shed, deepest_of(shed, pit)) >= SHALLOWEST_LAKE_M;
}

static void fill(watershed *shed, hollow pit) {
    for (uint32_t rank = pit.first; rank < pit.end; rank++) {
        shed->depth_m[shed->order[rank]] = room_m(shed, shed->order[rank]);
    }
}

void wlk_watershed_fill_lakes(watershed *shed) {
    for (hollow pit = {shed->ordered, 0}; pit.first > 0;) {
        pit = hollow_before(shed, pit.first);
        if (is_lake(shed, pit)) {
            fill(shed, pit);
        }
    }
}

// A cell's depth, once the water in its hollow has risen or fallen to a level.
static float depth_at_level(const watershed *shed, uint32_t cell, double level_m, bool rises) {
    const float under_m = (float)(level_m - (double)shed->bed_m[cell]);
    return rises ? most(under_m, shed->depth_m[cell]) : clamped(under_m, 0, shed->depth_m[cell]);
}

static void change_level(watershed *shed, hollow pit, double total_m, bool rises) {
    const uint32_t deepest = deepest_of(shed, pit);
    double bounds_m[2] = {(double)shed->bed_m[deepest],
                          (double)shed->bed_m[deepest] + (double)least(room_m(shed, deepest), DEEPEST_WATER_M)};
    while (bounds_m[1] - bounds_m[0] > 1e-5) {
        const double level_m = 0.5 * (bounds_m[0] + bounds_m[1]);
        double sum_m = 0;
        for (uint32_t rank = pit.first; rank < pit.end; rank++) {
            sum_m += (double)depth_at_level(shed, shed->order[rank], level_m, rises);
        }
        bounds_m[sum_m >= total_m] = level_m;
    }
    for (uint32_t rank = pit.first; rank < pit.end; rank++) {
        shed->depth_m[shed->order[rank]] = depth_at_level(shed, shed->order[rank], bounds_m[0], rises);
    }
}

// Returns what overflows, as a depth on one cell; negative if the hollow is not full.
static double store_in(watershed *shed, hollow pit, bool keeps) {
    double come_m = 0;
    double kept_m = 0;
    double all_room_m = 0;
    for (uint32_t rank = pit.first; rank < pit.end; rank++) {
        const uint32_t cell = shed->order[rank];
        shed->depth_m[cell] = keeps ? least(shed->depth_m[cell], room_m(shed, cell)) : 0;
        come_m += (double)shed->passing[cell];
        kept_m += (double)shed->depth_m[cell];
        all_room_m += (double)room_m(shed, cell);
    }
    if (all_room_m == 0 || kept_m + come_m >= ALL_BUT_FULL * all_room_m) {
        fill(shed, pit);
        return wlk_max(kept_m + come_m - all_room_m, 0);
    }
    if (come_m != 0) {
        change_level(shed, pit, kept_m + come_m, come_m > 0);
    }
    shed->marks[deepest_of(shed, pit)] |= OUTLET;
    for (uint32_t rank = pit.first; rank < pit.end; rank++) {
        shed->marks[shed->order[rank]] |= shed->depth_m[shed->order[rank]] > 0 ? OUTLET : 0;
    }
    return -1;
}

bool wlk_watershed_store(watershed *shed, bool keeps_pits) {
    bool are_full = true;
    for (hollow pit = {shed->ordered, 0}; pit.first > 0;) {
        pit = hollow_before(shed, pit.first);
        const uint32_t opening = shed->order[pit.first];
        const bool keeps = keeps_pits || shed->springs_ms[opening] > 0 || is_lake(shed, pit);
        const double overflow_m = store_in(shed, pit, keeps);
        shed->passing[receiver_of(shed, opening)] += (float)wlk_max(overflow_m, 0);
        are_full = are_full && overflow_m >= 0;
    }
    return are_full;
}

static bool is_wet_land(const watershed *shed, uint32_t cell) {
    return shed->marks[cell] == ON_LAND && shed->depth_m[cell] > 0;
}

// From the lowest surface up, each cell draws its neighbours down as far as their beds allow.
void wlk_watershed_run_off(watershed *shed) {
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        bool is_near = false;
        for (int side = 0; side < SIDES && shed->marks[cell]; side++) {
            is_near = is_near || is_wet_land(shed, cell + shed->steps[side]);
        }
        shed->surface_m[cell] = (double)shed->bed_m[cell] + (double)shed->depth_m[cell];
        if (is_near) {
            heap_add(&shed->heap, height_key(shed->surface_m[cell]) | cell);
        }
    }
    while (shed->heap.count > 0) {
        const uint32_t cell = cell_of_key(heap_take(&shed->heap));
        for (int side = 0; side < SIDES; side++) {
            const uint32_t next = cell + shed->steps[side];
            if (is_wet_land(shed, next) && shed->surface_m[cell] < shed->surface_m[next]) {
                shed->marks[next] |= REACHED;
                shed->surface_m[next] = wlk_max(shed->surface_m[cell], (double)shed->bed_m[next]);
                shed->passing[next] += shed->depth_m[next] - room_m(shed, next);
                shed->depth_m[next] = room_m(shed, next);
                heap_add(&shed->heap, height_key(shed->surface_m[next]) | next);
            }
        }
    }
}
