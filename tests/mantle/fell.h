// A world of given heights under pinned weather, for the tests of snow and wetness.
#ifndef TESTS_MANTLE_FELL_H
#define TESTS_MANTLE_FELL_H

#include "core/fixture.h"
#include "water/tank.h"

#define HOUR_S 3600.0
#define PIN(self, name, value) assert_ok(wlk_world_set_number((self).world, "weather." name, value))

typedef double (*fell_shape)(double x, double z);

static inline double level(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

static inline double fell_x(const tank *self, uint32_t column) {
    return (column + 0.5 - 0.5 * self->width) * self->cell_m;
}

static inline double fell_z(const tank *self, uint32_t row) {
    return (row + 0.5 - 0.5 * self->height) * self->cell_m;
}

// At sea level in midwinter, calm and overcast, with nothing falling and no terrain yet.
static inline tank bare_fell(uint32_t width, uint32_t height, double cell_m, double temperature_c) {
    tank fell = tank_of(width, height, cell_m);
    assert_ok(wlk_world_set(fell.world, "place.elevation_m", "0"));
    assert_ok(wlk_world_set(fell.world, "clock.start", "2026-01-15T00:00Z"));
    PIN(fell, "temperature_c", temperature_c);
    PIN(fell, "wind_speed_ms", 0);
    PIN(fell, "wind_from_deg", 270);
    PIN(fell, "cloud_cover", 1);
    PIN(fell, "precipitation_mm_h", 0);
    return fell;
}

static inline tank fell_of(uint32_t width, uint32_t height, double cell_m, fell_shape shape, double temperature_c) {
    tank fell = bare_fell(width, height, cell_m, temperature_c);
    for (uint32_t cell = 0; cell < fell.cells; cell++) {
        fell.bed_m[cell] = (float)shape(fell_x(&fell, cell % width), fell_z(&fell, cell / width));
    }
    tank_lay_bed(&fell);
    return fell;
}

static inline void lay_powder(const tank *self, double depth_m) {
    assert_ok(wlk_world_set(self->world, "snow.initial_density_kg_m3", "100"));
    assert_ok(wlk_world_set_number(self->world, "snow.initial_depth_m", depth_m));
}

// Leaves a field in the tank's depths, and returns its mean. None of it may be negative, or not a number.
static inline double fell_copy(tank *self, wlk_surface_field field) {
    assert_ok(wlk_surface_copy(self->world, field, self->depths_m, self->cells));
    double sum = 0;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        assert_between(self->depths_m[cell], 0, 1e7);
        sum += (double)self->depths_m[cell];
    }
    return sum / self->cells;
}

static inline wlk_surface surface_at(const wlk_world *world, double x, double z) {
    wlk_surface surface = {.size = sizeof surface};
    assert_ok(wlk_surface_at(world, x, z, &surface));
    return surface;
}

static inline double snow_mm_at(const tank *self, double x, double z) {
    return (double)surface_at(self->world, x, z).snow_water_mm;
}

#endif
