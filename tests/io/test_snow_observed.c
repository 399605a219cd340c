// A winter at Col de Porte, against the snow that was measured there.
#include "core/fixture.h"

#include <welkin/air.h>
#include <welkin/record_file.h>
#include <welkin/table.h>

#define WEATHER SHARED_DIR "/data/snow/col_de_porte_weather.csv"
#define OBSERVED SHARED_DIR "/data/snow/col_de_porte_observed.csv"

typedef struct misfit {
    double depth_m, water_mm; // root mean squares
} misfit;

static wlk_world *col_de_porte(bool measured_radiation) {
    wlk_record_file *file = NULL;
    assert_ok(wlk_record_file_read(WEATHER, 0, NULL, &file));
    wlk_record record = *wlk_record_file_record(file);
    if (!measured_radiation) {
        record.columns[WLK_RECORD_SHORTWAVE_W_M2] = record.columns[WLK_RECORD_LONGWAVE_W_M2] = NULL;
    }
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "place.latitude_deg", "45.30"));
    assert_ok(wlk_world_set(world, "place.longitude_deg", "5.77"));
    assert_ok(wlk_world_set(world, "place.elevation_m", "1325"));
    assert_ok(wlk_world_set_time(world, record.times[0]));
    assert_ok(wlk_world_set_record(world, &record));
    wlk_record_file_destroy(file);
    return world;
}

static wlk_surface at_noon(wlk_world *world, const char *date) {
    char noon[64];
    (void)snprintf(noon, sizeof noon, "%sT12:00Z", date);
    assert_ok(wlk_world_skip(world, (double)(utc(noon) - clocks_of(world).calendar) / (double)WLK_SECOND));
    wlk_surface surface = {.size = sizeof surface};
    assert_ok(wlk_surface_at(world, 0, 0, &surface));
    return surface;
}

static misfit misfit_of(bool measured_radiation) {
    need_file(WEATHER);
    need_file(OBSERVED);
    wlk_world *world = col_de_porte(measured_radiation);
    wlk_table *table = NULL;
    assert_ok(wlk_table_read(OBSERVED, NULL, 0, NULL, &table));
    const uint32_t days = wlk_table_row_count(table);
    assert_true(days > 240);
    misfit squares = {0};
    for (uint32_t day = 0; day < days; day++) {
        const wlk_surface surface = at_noon(world, wlk_table_text(table, day, 0));
        misfit observed = {0};
        assert_ok(wlk_table_number(table, day, 1, &observed.depth_m));
        assert_ok(wlk_table_number(table, day, 2, &observed.water_mm));
        squares.depth_m += pow((double)surface.snow_depth_m - observed.depth_m, 2);
        squares.water_mm += pow((double)surface.snow_water_mm - observed.water_mm, 2);
    }
    wlk_table_destroy(table);
    wlk_world_destroy(world);
    const misfit found = {sqrt(squares.depth_m / days), sqrt(squares.water_mm / days)};
    print_message("RMSE over %u days: %.3f m of depth, %.0f mm of water\n", (unsigned)days, found.depth_m,
                  found.water_mm);
    return found;
}

TEST(snow_follows_col_de_porte) {
    const misfit found = misfit_of(true);
    assert_between(found.depth_m, 0, 0.12);
    assert_between(found.water_mm, 0, 50);
}

TEST(without_measured_radiation_it_still_follows) {
    assert_between(misfit_of(false).depth_m, 0, 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snow_follows_col_de_porte),
        cmocka_unit_test(without_measured_radiation_it_still_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
