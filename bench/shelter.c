// What blockers cost on one core: to add, to move and to ask about. Times are the processor's, and the best of several
// runs.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    RUNS = 7,
    CALLS = 2000,
    DOME_SIDE = 225 // of its grid of vertices
};

static const double PLOT_M = 12;

typedef struct village {
    wlk_world *world;
    int side; // in houses
} village;

static village village_of(int side) {
    village made = {.side = side};
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &made.world));
    check(wlk_world_set(made.world, "storms.enabled", "false"));
    check(wlk_world_set(made.world, "weather.preset", "rain"));
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        const wlk_pose pose =
            wlk_pose_turned((wlk_point){PLOT_M * (i % side), 4 + i % 3, PLOT_M * row}, 37.0 * i, 20, 0);
        const wlk_blocker roof = {sizeof roof, WLK_BLOCKER_BOX, pose, .half_extents_m = {4, 0.1f, 3}};
        check(wlk_blocker_add(made.world, &roof, NULL));
    }
    return made;
}

static void ask_the_air(wlk_world *world, wlk_point spot) {
    check(wlk_air_at(world, spot, &(wlk_air){.size = sizeof(wlk_air)}));
}

static void ask_the_shelter(wlk_world *world, wlk_point spot) {
    check(wlk_shelter_at(world, spot, &(wlk_shelter){.size = sizeof(wlk_shelter)}));
}

static void move_the_first(wlk_world *world, wlk_point spot) {
    check(wlk_blocker_move(world, 1, &(wlk_pose){.position = spot}));
}

// At points all over the village.
static double call_us(const village *place, void (*call)(wlk_world *world, wlk_point spot)) {
    const double width_m = PLOT_M * place->side;
    double best_us = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        const double start_ms = processor_ms();
        for (int i = 0; i < CALLS; i++) {
            call(place->world, (wlk_point){width_m * (i % 41) / 41, 1, width_m * (i % 47) / 47});
        }
        best_us = fmin(best_us, 1e3 * (processor_ms() - start_ms));
    }
    return best_us / CALLS;
}

static void print_calls(const char *name, village place) {
    const double air_us = call_us(&place, ask_the_air);
    const double shelter_us = call_us(&place, ask_the_shelter);
    printf("| %s | %.2f | %.2f |", name, air_us, shelter_us);
    if (place.side > 0) {
        printf(" %.2f", call_us(&place, move_the_first));
    }
    puts(" |");
    wlk_world_destroy(place.world);
}

static void print_dome(void) {
    static float vertices_m[DOME_SIDE * DOME_SIDE][3];
    static uint32_t indices[6 * (DOME_SIDE - 1) * (DOME_SIDE - 1)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < DOME_SIDE * DOME_SIDE; i++) {
        const uint32_t row = i / DOME_SIDE;
        vertices_m[i][0] = 0.2f * (float)(i % DOME_SIDE);
        vertices_m[i][2] = 0.2f * (float)row;
        vertices_m[i][1] = 3 + 9 * sinf(vertices_m[i][0] / 15) * sinf(vertices_m[i][2] / 15);
        const uint32_t quad[6] = {0, 1, DOME_SIDE, 1, DOME_SIDE + 1, DOME_SIDE};
        for (int j = 0; j < 6 && row + 1 < DOME_SIDE && i % DOME_SIDE + 1 < DOME_SIDE; j++) {
            indices[count++] = i + quad[j];
        }
    }
    const wlk_blocker mesh = {sizeof mesh,
                              WLK_BLOCKER_MESH,
                              .vertices_m = vertices_m[0],
                              .indices = indices,
                              .vertex_count = DOME_SIDE * DOME_SIDE,
                              .triangle_count = count / 3};
    village place = village_of(0);
    const double start_ms = processor_ms();
    check(wlk_blocker_add(place.world, &mesh, NULL));
    char name[80];
    (void)snprintf(name, sizeof name, "A mesh of %u triangles, added in %.0f ms", (unsigned)mesh.triangle_count,
                   processor_ms() - start_ms);
    place.side = 5;
    print_calls(name, place);
}

int main(void) {
    print_heads("Among blockers, in µs | `wlk_air_at` | `wlk_shelter_at` | `wlk_blocker_move`");
    print_calls("No blockers", village_of(0));
    print_calls("256 boxes", village_of(16));
    print_calls("10,000 boxes", village_of(100));
    print_dome();
    return EXIT_SUCCESS;
}
