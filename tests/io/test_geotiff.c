#include "terrains.h"

#include <tiffio.h>

#define PATH SCRATCH "model.tif"
#define DEM SHARED_DIR "/data/dem/"

enum {
    WIDTH = 21,
    HEIGHT = 18,
    TILE = 16,
};

// A file to write. Zero gives 32-bit floats in strips, with 30 m cells about `middle`.
typedef struct model {
    const char *mode;
    uint16_t format, bits, compression, predictor;
    bool tiled, south_up;
    double middle[2], cell;
    uint16_t keys[4][2];
    double parameters[6][2]; // keys with real values
    const char *name, *no_data, *metadata;
    double odd_value; // at column 5, row 5
} model;

static double slope_m(uint32_t x, uint32_t z) {
    return 2.0 + x + 3.0 * z;
}

static void put_sample(const model *spec, void *block, size_t index, double value) {
    if (spec->format == SAMPLEFORMAT_IEEEFP && spec->bits == 32) {
        ((float *)block)[index] = (float)value;
    } else if (spec->format == SAMPLEFORMAT_IEEEFP) {
        ((double *)block)[index] = value;
    } else if (spec->bits == 8) {
        ((uint8_t *)block)[index] = (uint8_t)(int)value;
    } else if (spec->bits == 16) {
        ((uint16_t *)block)[index] = (uint16_t)(int)value;
    } else {
        ((uint32_t *)block)[index] = (uint32_t)(int)value;
    }
}

static void write_block(TIFF *tiff, const model *spec, uint32_t left, uint32_t top) {
    const uint32_t width = spec->tiled ? TILE : WIDTH;
    const uint32_t rows = spec->tiled || top + TILE <= HEIGHT ? TILE : HEIGHT - top;
    double block[WIDTH * TILE];
    for (uint32_t i = 0; i < width * rows; i++) {
        const uint32_t x = left + i % width;
        const uint32_t row = (top + i / width) % HEIGHT;
        const uint32_t z = spec->south_up ? HEIGHT - 1 - row : row;
        put_sample(spec, block, i, x == 5 && z == 5 && spec->odd_value != 0 ? spec->odd_value : slope_m(x, z));
    }
    const tmsize_t bytes = (tmsize_t)(width * rows * spec->bits / 8);
    assert_int_equal(spec->tiled ? TIFFWriteEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, 0), block, bytes)
                                 : TIFFWriteEncodedStrip(tiff, top / TILE, block, bytes),
                     bytes);
}

static void set_array(TIFF *tiff, uint32_t tag, TIFFDataType type, size_t count, const void *values) {
    const TIFFFieldInfo field = {tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, 1, type != TIFF_ASCII, "geo"};
    if (values && count > 0) {
        assert_int_equal(TIFFMergeFieldInfo(tiff, &field, 1), 0);
        assert_true(type == TIFF_ASCII ? TIFFSetField(tiff, tag, values) : TIFFSetField(tiff, tag, (int)count, values));
    }
}

static void write_georeference(TIFF *tiff, const model *spec) {
    const double cell = spec->cell > 0 ? spec->cell : 30;
    const double west = spec->middle[0] - cell * WIDTH / 2;
    const double south = spec->middle[1] - cell * HEIGHT / 2;
    if (spec->south_up) {
        set_array(tiff, 34264, TIFF_DOUBLE, 16, (double[16]){cell, 0, 0, west, 0, cell, 0, south, [15] = 1});
    } else {
        set_array(tiff, 33550, TIFF_DOUBLE, 3, (double[]){cell, cell, 0});
        set_array(tiff, 33922, TIFF_DOUBLE, 6, (double[]){0, 0, 0, west, south + cell * HEIGHT, 0});
    }
    uint16_t directory[11][4] = {{1, 1, 0, 0}};
    double values[COUNT_OF(spec->parameters)] = {0};
    uint16_t *count = &directory[0][3];
    for (size_t i = 0; i < COUNT_OF(spec->keys) && spec->keys[i][0]; i++) {
        memcpy(directory[++*count], (uint16_t[]){spec->keys[i][0], 0, 1, spec->keys[i][1]}, sizeof *directory);
    }
    for (size_t i = 0; i < COUNT_OF(values) && spec->parameters[i][0] > 0; i++) {
        memcpy(directory[++*count], (uint16_t[]){(uint16_t)spec->parameters[i][0], 34736, 1, (uint16_t)i},
               sizeof *directory);
        values[i] = spec->parameters[i][1];
    }
    set_array(tiff, 34735, TIFF_SHORT, 4 * ((size_t)*count + 1), directory);
    set_array(tiff, 34736, TIFF_DOUBLE, COUNT_OF(values), values);
    set_array(tiff, 34737, TIFF_ASCII, 1, spec->name);
    set_array(tiff, 42112, TIFF_ASCII, 1, spec->metadata);
    set_array(tiff, 42113, TIFF_ASCII, 1, spec->no_data);
}

static TIFF *start_tiff(const model *spec, uint32_t width, uint32_t height) {
    TIFF *tiff = TIFFOpen(PATH, spec->mode ? spec->mode : "w");
    assert_non_null(tiff);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, spec->format);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, spec->bits);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, spec->compression ? spec->compression : COMPRESSION_NONE);
    if (spec->predictor) {
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, spec->predictor);
    }
    return tiff;
}

static const char *write_model(model spec) {
    spec.format = spec.format ? spec.format : SAMPLEFORMAT_IEEEFP;
    spec.bits = spec.bits ? spec.bits : 32;
    TIFF *tiff = start_tiff(&spec, WIDTH, HEIGHT);
    TIFFSetField(tiff, spec.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (spec.tiled) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    }
    write_georeference(tiff, &spec);
    for (uint32_t top = 0; top < HEIGHT; top += TILE) {
        for (uint32_t left = 0; left < WIDTH; left += spec.tiled ? TILE : WIDTH) {
            write_block(tiff, &spec, left, top);
        }
    }
    TIFFClose(tiff);
    return PATH;
}

static void assert_slope(model spec, uint32_t voids, double offset_m, double step_m) {
    wlk_heightfield terrain = terrain_of(write_model(spec));
    assert_int_equal(terrain.width, WIDTH);
    assert_int_equal(terrain.voids, voids);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(height_at(&terrain, i % WIDTH, i / WIDTH), offset_m + step_m * slope_m(i % WIDTH, i / WIDTH), 1e-4);
    }
    wlk_terrain_release(NULL, &terrain);
}

TEST(every_storage_gives_the_same_heights) {
    const model models[] = {
        {.format = SAMPLEFORMAT_UINT, .bits = 8, .compression = COMPRESSION_PACKBITS},
        {.format = SAMPLEFORMAT_UINT, .bits = 16, .mode = "wb", .tiled = true},
        {.format = SAMPLEFORMAT_INT, .bits = 16, .compression = COMPRESSION_LZW, .predictor = 2},
        {.format = SAMPLEFORMAT_INT, .bits = 32, .mode = "wb8"},
        {.compression = COMPRESSION_ADOBE_DEFLATE, .predictor = 3, .tiled = true},
        {.bits = 64, .mode = "w8"},
        {.south_up = true},
    };
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        assert_slope(models[i], 0, 0, 1);
    }
}

TEST(marks_for_no_data_are_filled_and_counted) {
    assert_slope((model){.odd_value = NAN}, 1, 0, 1);
    assert_slope((model){.odd_value = -3.4e38}, 1, 0, 1);
    assert_slope((model){.odd_value = 999.9, .no_data = "999.9"}, 1, 0, 1);
    assert_slope((model){.format = SAMPLEFORMAT_INT, .bits = 16, .odd_value = -32768}, 1, 0, 1);
    assert_slope((model){.format = SAMPLEFORMAT_INT, .bits = 8, .odd_value = -128, .no_data = "-128"}, 1, 0, 1);
}

TEST(heights_in_feet_or_scaled_become_metres) {
    assert_slope((model){.keys = {{4099, 9002}}}, 0, 0, 0.3048);
    assert_slope((model){.metadata = "<Item role=\"offset\">-5</Item><Item role=\"scale\">0.1</Item>"}, 0, -5, 0.1);
}

// The coordinates are PROJ's for these places.
TEST(the_middle_is_found_in_each_projection) {
    const struct {
        double latitude_deg, longitude_deg, cell_m;
        model spec;
    } places[] = {
        {-33, -70, 30, {.middle = {406582, 6348269}, .keys = {{3072, 32719}}}},
        {70, 30, 30, {.middle = {1067537, 7836179}, .keys = {{3072, 25833}}}},
        {-33, 151, 30, {.middle = {313153, 6346936}, .keys = {{3072, 7856}}, .south_up = true}},
        {44, -113, 30, {.middle = {339651, 4873817}, .keys = {{3072, 32767}, {3074, 16012}}}},
        {44, -113, 9.144, {.middle = {1114341, 15990213}, .keys = {{3072, 26912}, {3076, 9002}}}},
        {-9, 13, 30, {.middle = {940007, 9002833}, .keys = {{3072, 22032}}, .name = "Camacupa / UTM zone 32S|"}},
        {-43,
         170,
         30,
         {.middle = {1355467, 5234817},
          .keys = {{3075, 1}},
          .parameters = {{3080, 173}, {3082, 1600000}, {3083, 10000000}, {3092, 0.9996}}}},
        {46, 8, 20.876, {.middle = {890556, 5780349}, .keys = {{3072, 3857}}}},
        {45, 6.5, 30, {.middle = {975708, 6439530}, .keys = {{3072, 2154}}}},
        {-36, 148, 30, {.middle = {1438851, -4023446}, .keys = {{3072, 3577}}}},
        {38, -3, 30, {.middle = {3177126, 1755307}, .keys = {{3072, 3035}}}},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        wlk_heightfield terrain = terrain_of(write_model(places[i].spec));
        assert_near(terrain.latitude_deg, places[i].latitude_deg, 2e-3);
        assert_near(terrain.longitude_deg, places[i].longitude_deg, 2e-3);
        assert_near(terrain.cell_x_m, places[i].cell_m, 0.01);
        wlk_terrain_release(NULL, &terrain);
    }
}

TEST(point_samples_lie_half_a_cell_to_the_north_west) {
    wlk_heightfield terrain =
        terrain_of(write_model((model){.middle = {10, 60}, .cell = 0.01, .keys = {{1024, 2}, {1025, 2}}}));
    assert_near(terrain.longitude_deg, 9.995, 1e-9);
    assert_near(terrain.latitude_deg, 60.005, 1e-9);
    assert_near(terrain.cell_x_m, 558.0, 0.2); // a degree is 55,800 by 111,412 m at 60 degrees
    assert_near(terrain.cell_z_m, 1114.1, 0.2);
    wlk_terrain_release(NULL, &terrain);
}

TEST(an_unknown_projection_has_cells_but_no_place) {
    wlk_heightfield terrain = terrain_of(write_model((model){.keys = {{3072, 3413}}}));
    assert_near(terrain.cell_z_m, 30, 0);
    assert_true(isnan(terrain.latitude_deg) && isnan(terrain.longitude_deg));
    wlk_terrain_release(NULL, &terrain);
}

static void write_empty_promise(uint32_t side) {
    TIFF *tiff =
        start_tiff(&(model){.format = SAMPLEFORMAT_INT, .bits = 16, .compression = COMPRESSION_LZW}, side, side);
    TIFFWriteRawStrip(tiff, 0, (char[100]){0}, 100);
    TIFFClose(tiff);
}

TEST(a_huge_header_is_refused_before_memory_is_taken) {
    const int blocks_to_identify = 1;
    write_empty_promise(900000);
    assert_refused(try_counted(try_terrain, PATH, blocks_to_identify), WLK_TOO_LARGE, "16384");
    write_empty_promise(16000);
    assert_refused(try_counted(try_terrain, PATH, blocks_to_identify), WLK_BAD_FORMAT, "cut short");
}

TEST(a_damaged_tiff_is_read_soundly_or_refused) {
    const model packed = {.compression = COMPRESSION_LZW, .tiled = true, .keys = {{3072, 32612}}, .odd_value = NAN};
    (void)assert_survives_damage(try_terrain, write_model(packed));
    (void)assert_survives_damage(try_terrain,
                                 write_model((model){.format = SAMPLEFORMAT_UINT, .bits = 8, .south_up = true}));
}

// The figures are GDAL's.
TEST(real_models_read_as_gdal_reads_them) {
    const struct {
        const char *path;
        uint32_t voids;
        double mean_m, cell_x_m, latitude_deg, longitude_deg;
    } files[] = {
        {DEM "mackay_some_nodata.tif", 10, 2257.9807, 300, 43.90403, -113.605899},
        {DEM "palouse_hires.tif", 0, 797.5467, 2, 46.783786, -117.0775},
        {DEM "zion_srtm.tif", 0, 1842.548, 73.862, 37.3225, -113.045833},
        {DEM "reencoded/mackay_float32_cog_pred3.tif", 0, 2183.5029, 30, 43.961873, -113.615907},
        {DEM "N44W072.hgt", 0, 530.2667, 66.275, 44.5, -71.5},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        need_file(files[i].path);
        wlk_heightfield terrain = {.size = sizeof terrain};
        wlk_terrain_summary summary = {.size = sizeof summary};
        assert_ok(wlk_terrain_inspect(files[i].path, NULL, NULL, &terrain, &summary));
        assert_int_equal(terrain.voids, files[i].voids);
        assert_near(summary.mean_m, files[i].mean_m, 1e-3);
        assert_near(terrain.cell_x_m, files[i].cell_x_m, 1e-3);
        assert_near(terrain.latitude_deg, files[i].latitude_deg, 1e-5);
        assert_near(terrain.longitude_deg, files[i].longitude_deg, 1e-5);
        wlk_terrain_release(NULL, &terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_storage_gives_the_same_heights),
        cmocka_unit_test(marks_for_no_data_are_filled_and_counted),
        cmocka_unit_test(heights_in_feet_or_scaled_become_metres),
        cmocka_unit_test(the_middle_is_found_in_each_projection),
        cmocka_unit_test(point_samples_lie_half_a_cell_to_the_north_west),
        cmocka_unit_test(an_unknown_projection_has_cells_but_no_place),
        cmocka_unit_test(a_huge_header_is_refused_before_memory_is_taken),
        cmocka_unit_test(a_damaged_tiff_is_read_soundly_or_refused),
        cmocka_unit_test(real_models_read_as_gdal_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
