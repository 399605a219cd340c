// Runs one world through every system, and prints after each scene a hash of its checksums, its saves and its answers
// so far. .ci/full requires the same output from every compiler and processor. A new system adds a scene.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <welkin/welkin.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define DAY_S 86400.0

static uint64_t hash = 0xcbf29ce484222325U;

static void check(wlk_status status) {
    if (status != WLK_OK) {
        (void)fprintf(stderr, "%s\n", wlk_error_message());
        exit(EXIT_FAILURE);
    }
}

// FNV-1a. Public structs have no padding, and every processor tried is little-endian.
static void digest(const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
}

// Digests the answer of a query whose last argument is a `type *`.
#define ASK(type, query, ...)                                                                                          \
    do {                                                                                                               \
        type answer = {.size = sizeof answer};                                                                         \
        check(query(__VA_ARGS__, &answer));                                                                            \
        digest(&answer, sizeof answer);                                                                                \
    } while (0)

static void look(const wlk_world *world, wlk_point from, wlk_point to) {
    ASK(wlk_illumination, wlk_illumination_at, world, from);
    float transmittance = 0;
    check(wlk_transmittance(world, (wlk_segment){from, to}, &transmittance));
    digest(&transmittance, sizeof transmittance);
}

static void observe(wlk_world *world) {
    uint64_t checksum = 0;
    check(wlk_world_checksum(world, &checksum));
    digest(&checksum, sizeof checksum);
    ASK(wlk_weather, wlk_world_weather, world);
    ASK(wlk_sun, wlk_world_sun, world);
    ASK(wlk_moon, wlk_world_moon, world);
    ASK(wlk_season, wlk_world_season, world);
    ASK(wlk_period, wlk_world_period, world, 20);
    ASK(wlk_air, wlk_air_at, world, ((wlk_point){350, 2100, -120}));
    ASK(wlk_surface, wlk_surface_at, world, 350, -120);
    look(world, (wlk_point){350, 2, -120}, (wlk_point){-900, 2100, 400});
    for (wlk_event event = {.size = sizeof event}; wlk_world_poll(world, &event) == WLK_OK;) {
        digest(&event.time, sizeof event.time);
        digest(event.name, strlen(event.name));
        digest(&event.position, sizeof event - offsetof(wlk_event, position));
    }
}

static void run(wlk_world *world, int seconds) {
    for (int frame = 1; frame <= 30 * seconds; frame++) {
        check(wlk_world_advance(world, 1.0 / 30));
    }
    observe(world);
}

static void skip_days(wlk_world *world, double days) {
    check(wlk_world_skip(world, days * DAY_S));
    observe(world);
}

static void forcing(wlk_world *world) {
    check(wlk_world_set(world, "clock.scale", "240"));
    check(wlk_world_force_preset(world, "thunderstorm", 30));
    run(world, 12);
    wlk_weather own = {.size = sizeof own};
    check(wlk_preset_get(world, "fog", &own));
    own.wind_from_deg = 17;
    check(wlk_world_force_weather(world, &own, 10));
    run(world, 6);
    check(wlk_world_release_weather(world, 5));
    run(world, 6);
}

static void climates(wlk_world *world) {
    for (uint32_t i = 0; wlk_climate_name(world, i); i++) {
        check(wlk_world_set(world, "weather.climate", wlk_climate_name(world, i)));
        skip_days(world, 70.3);
        run(world, 2);
    }
}

static void biomes(wlk_world *world) {
    check(wlk_world_set(world, "weather.source", "biome"));
    check(wlk_world_set(world, "weather.biome", "grassy_plains"));
    run(world, 130);
    check(wlk_world_set(world, "weather.biome", "snowy_mountains"));
    run(world, 130);
}

// From 0 to 1 and back, with no help from the C library's mathematics.
static float zigzag(int step, int period) {
    return (float)abs(step % period * 2 - period) / (float)period;
}

// A year at every third hour.
static wlk_record made_up_record(void) {
    enum {
        ROWS = 365 * 8
    };
    static wlk_time times[ROWS];
    static float temperature_c[ROWS];
    static float humidity[ROWS];
    static float cover[ROWS];
    static float precipitation_mm_h[ROWS];
    wlk_time start = 0;
    check(wlk_time_parse("2001-01-01T00:00Z", 0, &start));
    for (int row = 0; row < ROWS; row++) {
        times[row] = start + (wlk_time)row * 3 * 3600 * WLK_SECOND;
        cover[row] = zigzag(row, 43);
        temperature_c[row] = 24 - 22 * zigzag(row, ROWS) - 7 * zigzag(row, 8) - 3 * cover[row];
        humidity[row] = 0.5f + 0.45f * cover[row];
        precipitation_mm_h[row] = cover[row] > 0.9f ? 1.3f : 0;
    }
    return (wlk_record){sizeof(wlk_record),
                        WLK_RECORD_TYPICAL_YEAR,
                        ROWS,
                        .station = {47, 11, 600, 1},
                        .times = times,
                        .columns = {[WLK_RECORD_TEMPERATURE_C] = temperature_c,
                                    [WLK_RECORD_HUMIDITY] = humidity,
                                    [WLK_RECORD_CLOUD_COVER] = cover,
                                    [WLK_RECORD_PRECIPITATION_MM_H] = precipitation_mm_h}};
}

static void record(wlk_world *world) {
    const wlk_record rows = made_up_record();
    check(wlk_world_set_record(world, &rows));
    check(wlk_world_set(world, "weather.source", "record"));
    skip_days(world, 40.6);
    run(world, 5);
}

static void fitted_climate(wlk_world *world) {
    const wlk_record rows = made_up_record();
    wlk_climate climate = {.size = sizeof climate};
    check(wlk_climate_fit(&rows, &climate));
    check(wlk_climate_define(world, "fitted", &climate));
    check(wlk_world_set(world, "weather.climate", "fitted"));
    check(wlk_world_set(world, "weather.source", "climate"));
    skip_days(world, 50);
}

static void zones(wlk_world *world) {
    wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, "heavy_rain", {0, 0}, {300, 150}, 25, 400, 8};
    wlk_zone_id id = 0;
    check(wlk_zone_add(world, &zone, &id));
    run(world, 5);
    zone.shape = WLK_ZONE_RECTANGLE;
    check(wlk_zone_change(world, id, &zone));
    run(world, 5);
}

static void timeline(wlk_world *world) {
    static const wlk_cue CUES[] = {
        {sizeof(wlk_cue), WLK_CUE_FORCE, "06:30", "rain", "", 1800},
        {sizeof(wlk_cue), WLK_CUE_RELEASE, "11:00", "", "", 3000},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "03:00", "weather.wind_speed_ms", "1.5", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "16:00", "weather.wind_speed_ms", "11", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CUES); i++) {
        check(wlk_timeline_add(world, &CUES[i]));
    }
    skip_days(world, 2.4);
    run(world, 20);
}

static void snow(wlk_world *world) {
    check(wlk_world_set(world, "clock.start", "2027-02-10T00:00"));
    check(wlk_world_set(world, "weather.temperature_c", "-6"));
    check(wlk_world_set(world, "weather.precipitation_mm_h", "2"));
    skip_days(world, 3);
    check(wlk_world_set(world, "weather.temperature_c", "4"));
    check(wlk_world_set(world, "weather.precipitation_mm_h", "0"));
    skip_days(world, 3);
    run(world, 5);
    check(wlk_world_set(world, "weather.temperature_c", "auto"));
    check(wlk_world_set(world, "weather.precipitation_mm_h", "auto"));
}

static void terrain(wlk_world *world) {
    check(wlk_world_set(world, "terrain.resolution", "64"));
    check(wlk_world_set(world, "terrain.kind", "mountains"));
    run(world, 2);
}

static void land_at(const wlk_world *world, double x, double z) {
    enum {
        MOST_ROCKS = 64
    };
    wlk_rock rocks[MOST_ROCKS] = {{.size = sizeof rocks[0]}};
    const wlk_rock_search search = {sizeof search, 0.2f, x - 5, z - 5, x + 5, z + 5};
    uint32_t count = 0;
    check(wlk_rocks_list(world, &search, rocks, MOST_ROCKS, &count));
    digest(&count, sizeof count);
    digest(rocks, sizeof rocks);
    double distance_m = 0;
    check(wlk_ground_ray(world, (wlk_point){x, 5000, z}, (wlk_point){0.3, -1, -0.2}, 1e4, &distance_m));
    digest(&distance_m, sizeof distance_m);
    ASK(wlk_ground, wlk_ground_at, world, x, z);
    ASK(wlk_path_surface, wlk_path_surface_at, world, x, z);
    ASK(wlk_nearest_path, wlk_nearest_path_at, world, x, z);
}

// Each kind of terrain, edited, with its rocks and a road, on the grid and beyond. The mountains and the roads stay.
static void land(wlk_world *world) {
    static const char *const KINDS[] = {"plains", "hills", "dunes", "mountains"};
    static const float HEIGHTS_M[] = {900, 930, 870, 1010};
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        const double points_m[] = {-700, -300 + 0.9 * (double)kind, 0, 0.7, 700, 300, 900, -2000};
        const wlk_path path = {sizeof path, (wlk_path_kind)(WLK_PATH_EARTH + kind), 2.5f, 0.1f, points_m, 4, 0};
        check(wlk_world_set(world, "terrain.kind", KINDS[kind]));
        check(wlk_world_edit_terrain(world,
                                     &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 35, 33, 2, 2, 0, HEIGHTS_M, NULL}));
        check(wlk_path_add(world, &path, NULL));
        for (int i = -40; i <= 40; i++) {
            land_at(world, 0.7 * i * i * i, 0.3 * i * i * i + 0.1 * i);
        }
        observe(world);
    }
    for (uint32_t shape = 0; shape < WLK_ROCK_SHAPES; shape++) {
        float corners[3 * WLK_ROCK_CORNERS] = {0};
        uint32_t count = 0;
        check(wlk_rock_hull(shape, corners, WLK_ROCK_CORNERS, &count));
        digest(corners, sizeof corners);
    }
}

// Among single clouds, wisps, zones and hills, round the clock.
static void sight(wlk_world *world) {
    static const char *const WEATHERS[] = {"fair", "mist", "rain"};
    check(wlk_world_settle(world));
    for (int turn = 0; turn < 12; turn++) {
        check(wlk_world_force_preset(world, WEATHERS[turn % 3], 0));
        skip_days(world, 0.09);
        for (int i = 0; i < 20; i++) {
            wlk_point from = {130.0 * i - 1300, 0, 70.0 * turn};
            check(wlk_ground_height_at(world, from.x, from.z, &from.y));
            look(world, from, (wlk_point){-2 * from.x, from.y + 9.0 * i * i, 400});
        }
    }
}

static void lightning(wlk_world *world) {
    check(wlk_world_set_listener(world, &(wlk_point){350, 900, -120}));
    check(wlk_world_force_preset(world, "thunderstorm", 0));
    check(wlk_world_set(world, "lightning.rate", "20"));
    run(world, 25);
    check(wlk_world_strike(world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, {900, -400}, 2}));
    check(wlk_world_advance(world, 0.05));
    ASK(wlk_flash, wlk_flash_at, world, ((wlk_point){350, 900, -120}));
    run(world, 5);
}

static void own_clouds(wlk_world *world) {
    static const wlk_cloud_blob BLOBS[] = {{{0, 200, 0}, {500, 400, 450}}, {{500, 100, 90}, {300, 300, 300}}};
    static const float CELLS[] = {1, 0, 0.3f, 0.7f, 1, 0};
    wlk_cloud cloud = {sizeof cloud,        .position = {0, 2500, 0},     .transition_s = 3, .drifts = 1,
                       .blobs = BLOBS,      .densities = CELLS,           .blob_count = 2,   .radius_m = 1500,
                       .voxels = {3, 1, 2}, .extent_m = {1500, 400, 900}, .height_m = 6000,  .anvil_m = 3000};
    cloud.extinction_per_m = 0.002f;
    for (cloud.shape = WLK_CLOUD_BLOBS; cloud.shape <= WLK_CLOUD_GRID; cloud.shape++) {
        wlk_cloud_id id = 0;
        check(wlk_cloud_add(world, &cloud, &id));
        run(world, 4);
        for (int i = 0; i < 20; i++) {
            const wlk_point inside = {60.0 * i - 600, 2520 + 15.0 * i, 100};
            ASK(wlk_cloud_sample, wlk_cloud_at, world, inside);
            look(world, inside, (wlk_point){900, 2600, -700});
        }
        check(wlk_cloud_remove(world, id));
    }
}

// On a grid whose rows do not fill whole vectors.
static void storms(wlk_world *world) {
    static float values[12 * 12];
    const wlk_map_area area = {sizeof area, 12, 12, 0, {0, 0}, {60000, 60000}};
    check(wlk_world_force_preset(world, "convective", 0));
    check(wlk_front_add(world, &(wlk_front){sizeof(wlk_front), WLK_FRONT_COLD, {-9000, 0}, 110, 14, 0.9, 5000}, NULL));
    skip_days(world, 0.001);
    check(wlk_world_settle_shared(world));
    run(world, 20);
    for (int field = WLK_STORM_PRECIPITATION; field <= WLK_STORM_SOIL_MOISTURE; field++) {
        check(wlk_storm_map(world, (wlk_storm_field)field, &area, values));
        digest(values, sizeof values);
    }
    for (uint32_t i = 0; i < wlk_storm_cell_count(world); i++) {
        ASK(wlk_storm_cell, wlk_storm_cell_get, world, i);
    }
}

// They stay, for the save that follows.
static void blockers(wlk_world *world) {
    static const float TENT_M[] = {-3, 0, -2, 3, 0, -2, 0, 2.5f, 0, -3, 0, 2, 3, 0, 2};
    static const uint32_t SIDES[] = {0, 1, 2, 1, 4, 2, 4, 3, 2, 3, 0, 2, 0, 1, 4};
    wlk_blocker blocker = {sizeof blocker,    .vertices_m = TENT_M, .indices = SIDES,
                           .vertex_count = 5, .triangle_count = 5,  .half_extents_m = {3, 0.025f, 2}};
    double ground_m = 0;
    check(wlk_world_force_preset(world, "heavy_rain", 0));
    check(wlk_ground_height_at(world, 0, 0, &ground_m));
    for (int i = 0; i < 12; i++) {
        wlk_blocker_id id = 0;
        blocker.shape = i % 3 ? WLK_BLOCKER_BOX : WLK_BLOCKER_MESH;
        check(wlk_blocker_add(world, &blocker, &id));
        const wlk_pose pose = wlk_pose_turned((wlk_point){2.5 * i, ground_m + 3, i % 4}, 33.0 * i, 4.0 * i, -11);
        check(i == 7 ? wlk_blocker_remove(world, id) : wlk_blocker_move(world, id, &pose));
    }
    run(world, 2);
    float wetness = 0.5f;
    for (int i = 0; i < 100; i++) {
        const wlk_point at = {0.3 * i, ground_m + 0.4 * (i % 7), 0.5 * (i % 13) - 2};
        ASK(wlk_shelter, wlk_shelter_at, world, at);
        ASK(wlk_air, wlk_air_at, world, at);
        ASK(wlk_surface, wlk_surface_at, world, at.x, at.z);
        check(wlk_wetness_follow(world, at, 0.1, &wetness));
        digest(&wetness, sizeof wetness);
    }
}

// Rivers under a downpour, a skip, and a source that stays for the save.
static void water(wlk_world *world) {
    check(wlk_world_set(world, "water.runoff_mm_h", "12"));
    check(wlk_world_set(world, "water.start", "rivers"));
    check(wlk_world_set(world, "weather.precipitation_mm_h", "80"));
    check(wlk_world_set(world, "weather.temperature_c", "25"));
    check(wlk_water_source_add(world, &(wlk_water_source){sizeof(wlk_water_source), WLK_WATER_SOURCE, 40, -70, 500, 90},
                               NULL));
    for (int turn = 0; turn < 2; turn++) {
        skip_days(world, 0.1 * turn);
        run(world, 30);
        ASK(wlk_water_budget, wlk_world_water_budget, world);
        for (int i = -100; i <= 100; i++) {
            ASK(wlk_water, wlk_water_at, world, 61.7 * i, 13.1 * i);
        }
    }
    check(wlk_world_set(world, "weather.precipitation_mm_h", "auto"));
    check(wlk_world_set(world, "weather.temperature_c", "auto"));
}

static float mound(void *user, float x, float y, float z) {
    (void)user;
    return y - 5 + 0.04f * ((x - 6) * (x - 6) + (z - 5) * (z - 5));
}

// A sandstorm over dunes, and then a blizzard. A mound of voxels and the trails stay for the save.
static void drifts(wlk_world *world) {
    static const char *const WEATHERS[] = {"dust_storm", "blizzard"};
    wlk_voxels_id id = 0;
    check(wlk_world_set(world, "terrain.kind", "dunes"));
    check(wlk_voxels_add(
        world,
        &(wlk_voxels){sizeof(wlk_voxels), {12, 9, 10}, .place = {{9, 900, 4}, 25, 0.5f}, .field.distance = mound},
        &id));
    for (size_t turn = 0; turn < COUNT_OF(WEATHERS); turn++) {
        wlk_imprint wheel = {sizeof wheel, WLK_SOLE_TYRE, {0.1f, 0.15f}, {{0, (double)NAN, 0}, 70, 3000}};
        wlk_imprint_id wheel_id = 0;
        check(wlk_world_force_preset(world, WEATHERS[turn], 0));
        skip_days(world, 0.2);
        check(wlk_imprint_add(world, &wheel, &wheel_id));
        wheel.pose.position = (wlk_point){3, (double)NAN, -1.1};
        check(wlk_imprint_move(world, wheel_id, &wheel.pose));
        run(world, 26);
        ASK(wlk_sand_budget, wlk_world_sand_budget, world);
        for (int i = 0; i < 60; i++) {
            ASK(wlk_trail, wlk_trail_at, world, 0.05 * i, -0.03 * i);
            ASK(wlk_surface, wlk_surface_at, world, 41.3 * i, -17.9 * i);
        }
        ASK(wlk_voxel_column, wlk_voxels_column, world, id, 4, 5);
    }
}

// The save's bytes are the same everywhere, so one machine's loads on another.
static void save_and_load(wlk_world *world) {
    wlk_bytes save;
    check(wlk_world_force_preset(world, "blizzard", 20));
    run(world, 7);
    check(wlk_world_save(world, &save));
    digest(save.data, save.count);
    skip_days(world, 1);
    check(wlk_world_load(world, save.data, save.count));
    wlk_release(NULL, save.data);
    run(world, 7);
}

int main(void) {
    static const struct {
        const char *name;
        void (*play)(wlk_world *world);
    } SCENES[] = {
        {"climates", climates},     {"biomes", biomes},
        {"record", record},         {"fitted climate", fitted_climate},
        {"forcing", forcing},       {"zones", zones},
        {"timeline", timeline},     {"snow", snow},
        {"terrain", terrain},       {"land", land},
        {"sight", sight},           {"lightning", lightning},
        {"own clouds", own_clouds}, {"storms", storms},
        {"blockers", blockers},     {"water", water},
        {"drifts", drifts},         {"save and load", save_and_load},
    };
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set(world, "seed", "20260621"));
    check(wlk_world_set(world, "storms.resolution", "53"));
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        SCENES[i].play(world);
        printf("%08lx%08lx %s\n", (unsigned long)(hash >> 32), (unsigned long)(hash & UINT32_MAX), SCENES[i].name);
    }
    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
