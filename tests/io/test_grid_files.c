// ESRI ASCII, SRTM, PNG and raw terrain files, and the filling of voids.
#include "terrains.h"

#include <png.h>

#define ASC SCRATCH "grid.asc"
#define PNG SCRATCH "map.png"
#define RAW SCRATCH "map.raw"
#define HEADER "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 5000000\ncellsize 2.5\n"

enum {
    WIDE = 513,
    HIGH = 257,
    LEVELS = 1024,
};

static unsigned char bytes[4 * WIDE * HIGH];

static const char *const LEVELS_AS_METRES[] = {"terrain.file_min_m", "0", "terrain.file_max_m", "65535", NULL};

static uint32_t ramp_level(size_t cell) {
    return (uint32_t)(cell % WIDE + 2 * (cell / WIDE)) * (LEVELS - 1) / LEVELS;
}

static void put_word(size_t index, uint32_t word, size_t size, bool big_endian) {
    for (size_t i = 0; i < size; i++) {
        bytes[size * index + (big_endian ? size - 1 - i : i)] = (unsigned char)(word >> (8 * i));
    }
}

static size_t put_ramp(bool floats, bool big_endian) {
    const size_t size = floats ? 4 : 2;
    for (size_t i = 0; i < (size_t)WIDE * HIGH; i++) {
        const float level = (float)ramp_level(i);
        uint32_t word = ramp_level(i);
        if (floats) {
            memcpy(&word, &level, sizeof word);
        }
        put_word(i, word, size, big_endian);
    }
    return size * WIDE * HIGH;
}

static void assert_ramp(const char *path, const char *const *settings) {
    wlk_heightfield terrain;
    assert_ok(read_terrain(path, settings, &terrain));
    assert_int_equal(terrain.width, WIDE);
    assert_int_equal(terrain.height, HIGH);
    for (size_t i = 0; i < (size_t)WIDE * HIGH; i++) {
        assert_near(terrain.heights_m[i], ramp_level(i), 0);
    }
    assert_near(height_at(&terrain, WIDE - 1, HIGH - 1), LEVELS - 1, 0);
    wlk_terrain_release(NULL, &terrain);
}

// With no rows, it writes the header and a scrap of data.
static const char *write_png(uint32_t width, uint32_t height, int depth, int colour, int interlace,
                             unsigned char *rows) {
    FILE *file = fopen(PNG, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, depth, colour, interlace, 0, 0);
    png_set_gAMA(png, info, 0.45);
    if (colour == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{255, 255, 255}, {51, 51, 51}, {0, 0, 0}}, 3);
    }
    png_write_info(png, info);
    if (rows) {
        for (uint32_t i = 0, count = height * (uint32_t)png_set_interlace_handling(png); i < count; i++) {
            png_write_row(png, rows + i % height * png_get_rowbytes(png, info));
        }
        png_write_end(png, info);
    } else {
        png_write_chunk(png, (png_const_bytep) "IDAT", bytes, 10);
    }
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    return PNG;
}

TEST(every_level_of_a_ramp_survives_a_16_bit_png) {
    (void)put_ramp(false, true);
    assert_ramp(write_png(WIDE, HIGH, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, bytes), LEVELS_AS_METRES);
    assert_ramp(write_png(WIDE, HIGH, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, bytes), LEVELS_AS_METRES);
}

TEST(a_raw_ramp_tells_its_own_shape_type_and_byte_order) {
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        assert_ramp(write_bytes(RAW, bytes, put_ramp(false, big_endian)), LEVELS_AS_METRES);
        assert_ramp(write_bytes(RAW, bytes, put_ramp(true, big_endian)), NULL);
    }
}

TEST(a_raw_file_of_no_usual_shape_asks_for_its_settings) {
    const size_t length = put_ramp(false, true);
    assert_no_terrain(write_bytes(RAW, bytes, length - 2 * (size_t)WIDE), WLK_BAD_FORMAT, "terrain.file_width");
    const char *const given[] = {"terrain.file_width", "513", "terrain.file_format", "i16be", NULL};
    assert_ramp(write_bytes(SCRATCH "map.dat", bytes, length), given);
    wlk_heightfield terrain;
    assert_refused(read_terrain(write_bytes(RAW, bytes, length - 1), given, &terrain), WLK_BAD_FORMAT, "cut short");
}

TEST(an_oblong_of_bytes_is_not_taken_for_a_square_of_words) {
    const size_t length = (size_t)128 * 64;
    for (size_t i = 0; i < length; i++) {
        bytes[i] = (unsigned char)(i % 128 + i / 128);
    }
    assert_no_terrain(write_bytes(RAW, bytes, length), WLK_BAD_FORMAT, "terrain.file_format");
}

TEST(every_colour_type_of_png_spans_the_default_range) {
    struct {
        int colour;
        unsigned char pixels[16];
        uint32_t voids;
    } maps[] = {
        {PNG_COLOR_TYPE_GRAY, {0, 51, 255, 51}, 0},
        {PNG_COLOR_TYPE_PALETTE, {2, 1, 0, 1}, 0},
        {PNG_COLOR_TYPE_RGB, {0, 0, 0, 51, 51, 51, 255, 255, 255, 51, 51, 51}, 0},
        {PNG_COLOR_TYPE_GRAY_ALPHA, {0, 255, 51, 9, 255, 255, 0, 0}, 1},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        wlk_heightfield terrain = terrain_of(write_png(2, 2, 8, maps[i].colour, PNG_INTERLACE_NONE, maps[i].pixels));
        assert_near(height_at(&terrain, 0, 0), 0, 0);
        assert_near(height_at(&terrain, 1, 0), 200, 1e-4);
        assert_near(height_at(&terrain, 0, 1), 1000, 1e-4);
        assert_int_equal(terrain.voids, maps[i].voids);
        assert_near(terrain.cell_x_m, 10, 0);
        wlk_terrain_release(NULL, &terrain);
    }
}

TEST(land_below_sea_level_is_kept_beside_voids) {
    for (size_t i = 0; i < (size_t)121 * 121; i++) {
        put_word(i, (uint32_t)(i % 121 < 40 ? -32768 : -2), 2, true);
    }
    const size_t length = (size_t)2 * 121 * 121;
    wlk_heightfield terrain = terrain_of(write_bytes(SCRATCH "s34e018.SRTMGL30.HGT", bytes, length));
    assert_int_equal(terrain.voids, 40 * 121);
    assert_near(height_at(&terrain, 40, 7), -2, 0);
    assert_near(height_at(&terrain, 0, 7), -2, 1e-5);
    assert_near(terrain.latitude_deg, -33.5, 0);
    assert_near(terrain.longitude_deg, 18.5, 0);
    wlk_terrain_release(NULL, &terrain);
    assert_no_terrain(write_bytes(SCRATCH "tile.hgt", bytes, length), WLK_BAD_FORMAT, "N44W072");
    assert_no_terrain(write_bytes(SCRATCH "N01E001.hgt", bytes, length - 242), WLK_BAD_FORMAT, "cut short");
}

TEST(a_wide_hole_in_a_slope_is_filled_with_the_slope) {
    const size_t length = put_ramp(true, false);
    for (size_t i = 0; i < (size_t)WIDE * HIGH; i++) {
        const size_t row = i / WIDE;
        if (hypot((double)(i % WIDE) - 251, (double)row - 123) < 100) {
            put_word(i, 0xFFFFFFFF, 4, false);
        }
    }
    wlk_heightfield terrain = terrain_of(write_bytes(RAW, bytes, length));
    assert_near(terrain.voids, 31416, 100);
    for (size_t i = 0; i < (size_t)WIDE * HIGH; i++) {
        assert_near(terrain.heights_m[i], ramp_level(i), 4); // of the 450 m that it rises across the hole
    }
    wlk_terrain_release(NULL, &terrain);
}

TEST(an_esri_grid_reads_the_same_however_it_is_typed) {
    const char *const texts[] = {
        HEADER "NODATA_value -1\n1.5 2 -1\n4 5 -6\n",
        "\xEF\xBB\xBFSurvey of 2026\r\n\r\nNROWS\t2\r\nNCOLS 3\r\nDX 2,5\r\nDY 2,5\r\n1,5 2 nan\r\n\r\n4 5 -6\x1A",
        HEADER "+15e-1\r2\r-9999\r4\r5\r\xE2\x88\x92"
               "6",
        "ncols;3;\nnrows;2;\ncellsize;2,5;\n;;\n1,500;2;NA\n4;5;-6\n",
        ",ncols,3\n,nrows,2\n,cellsize,2.5\n,1.5,2,-9999\n,4,5,-6\n",
        "\"ncols\" \"3\"\n\"nrows\" \"2\"\n\"cellsize\" \"2.5\"\n1.5, 2, -9999\n4, 5, -6\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        wlk_heightfield terrain = terrain_of(write_text(SCRATCH "grid.txt", texts[i]));
        assert_int_equal(terrain.voids, 1);
        assert_near(height_at(&terrain, 0, 0), 1.5, 0);
        assert_near(height_at(&terrain, 2, 1), -6, 0);
        assert_near(terrain.cell_z_m, 2.5, 0);
        assert_true(isnan(terrain.latitude_deg));
        wlk_terrain_release(NULL, &terrain);
    }
}

TEST(an_esri_grid_is_in_degrees_only_where_that_is_plausible) {
    wlk_heightfield terrain =
        terrain_of(write_text(ASC, "ncols 3 nrows 2 xllcenter 10 yllcenter 60 cellsize 0.001 1 2 3 4 5 6"));
    assert_near(terrain.longitude_deg, 10.001, 1e-9);
    assert_near(terrain.latitude_deg, 60.0005, 1e-9);
    assert_near(terrain.cell_x_m, 55.8, 0.01);
    wlk_terrain_release(NULL, &terrain);
    terrain = terrain_of(write_text(ASC, "ncols 3 nrows 2 xllcorner 0 yllcorner 0 cellsize 0.01 1 2 3 4 5 6"));
    assert_near(terrain.cell_x_m, 0.01, 0);
    wlk_terrain_release(NULL, &terrain);
}

TEST(a_prj_file_places_its_grid) {
    write_text(SCRATCH "placed.prj",
               "PROJCS[\"32N\",GEOGCS[\"WGS84\",UNIT[\"Degree\",0.01745]],PROJECTION[\"Transverse_Mercator\"],"
               "PARAMETER[\"False_Easting\",500000.0],PARAMETER[\"Central_Meridian\",9.0],PARAMETER[\"Scale_Factor\",0."
               "9996],UNIT[\"Meter\",1.0]]");
    wlk_heightfield terrain = terrain_of(write_text(SCRATCH "placed.asc", HEADER "1 2 3 4 5 6"));
    assert_near(terrain.latitude_deg, 45.1535, 1e-4);
    assert_near(terrain.longitude_deg, 9, 1e-4);
    wlk_terrain_release(NULL, &terrain);
}

TEST(a_prj_file_reads_the_same_in_each_of_its_forms) {
    static const char *const FORMS[] = {
        "projcs (\"32N\",\r\n  projection ( \"Transverse Mercator\" ),\r\n  parameter (\"false_easting\",\t500000),\r\n"
        "  parameter (\"central_meridian\", 9), parameter (\"scale_factor\", 0.9996), unit (\"metre\", 1))",
        "PROJCRS[\"32N\",BASEGEOGCRS[\"WGS 84\"],CONVERSION[\"UTM\",METHOD[\"Transverse Mercator\"],"
        "PARAMETER[\"Latitude of natural origin\",0],PARAMETER[\"Longitude of natural origin\",9],"
        "PARAMETER[\"Scale factor at natural origin\",0.9996],PARAMETER[\"False "
        "easting\",500000,LENGTHUNIT[\"m\",1]]]]",
        "\xEF\xBB\xBFProjection    UTM\r\nZone          32\r\nUnits         METERS\r\nYshift        0.0\r\nParameters",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        write_text(SCRATCH "UPPER.PRJ", FORMS[i]);
        wlk_heightfield terrain = terrain_of(write_text(SCRATCH "UPPER.ASC", HEADER "1 2 3 4 5 6"));
        assert_near(terrain.latitude_deg, 45.1535, 1e-4);
        assert_near(terrain.longitude_deg, 9, 1e-4);
        wlk_terrain_release(NULL, &terrain);
    }
}

TEST(a_doubtful_esri_grid_is_refused_with_the_line) {
    assert_no_terrain(write_text(ASC, HEADER "998 999 1,000\n1 2 3"), WLK_BAD_FORMAT, "line 6: \"1,000\" may have");
    assert_no_terrain(write_text(ASC, HEADER "1,5 2 3\n1.250 2 3"), WLK_BAD_FORMAT, "line 7: \"1.250\" may have");
    assert_no_terrain(write_text(ASC, HEADER "cellsize 5\n1 2 3 4 5 6"), WLK_BAD_FORMAT, "\"cellsize\" is given twice");
    assert_no_terrain(write_text(ASC, HEADER "zunits feet\n1 2 3 4 5 6"), WLK_BAD_FORMAT, "line 6: \"zunits\"");
}

TEST(a_bad_file_is_refused_with_its_name_and_the_cause) {
    assert_no_terrain(SCRATCH "missing.tif", WLK_NOT_FOUND, "no such file");
    assert_no_terrain(SCRATCH, WLK_IO_ERROR, "folder");
    assert_no_terrain(write_text(PNG, "not a picture"), WLK_BAD_FORMAT, "not a GeoTIFF");
    assert_no_terrain(write_png(900000, 900000, 16, 0, 0, NULL), WLK_TOO_LARGE, "900000");
    assert_no_terrain(write_png(16000, 16000, 16, 0, 0, NULL), WLK_BAD_FORMAT, "too short");
    assert_no_terrain(write_text(ASC, "ncols 2000000000\nnrows 2\ncellsize 1\n1 2 3"), WLK_TOO_LARGE, "2000000000");
    assert_no_terrain(write_text(ASC, HEADER "1 2 3 4 5"), WLK_BAD_FORMAT, "cut short");
    assert_no_terrain(write_text(ASC, HEADER "1 2 3\n4 5x 6"), WLK_BAD_FORMAT, "line 7: \"5x\"");
    assert_no_terrain(write_text(ASC, HEADER "nan nan nan nan nan nan"), WLK_BAD_FORMAT, "every cell");
    assert_refused(wlk_terrain_read(ASC, NULL, NULL, &(wlk_heightfield){0}), WLK_INVALID, "size");
    wlk_file_kind kind;
    assert_refused(wlk_file_identify(write_text(PNG, "not a picture"), NULL, &kind), WLK_BAD_FORMAT, PNG);
}

TEST(a_damaged_grid_is_read_soundly_or_refused) {
    (void)put_ramp(false, true);
    assert_int_equal(assert_survives_damage(try_terrain, write_png(40, 9, 16, 0, PNG_INTERLACE_ADAM7, bytes)), 0);
    assert_int_equal(assert_survives_damage(try_terrain, write_text(ASC, HEADER "1.25 nan 3e1\n-4 nan 6")), 0);
    (void)assert_survives_damage(try_terrain, write_bytes(SCRATCH "map.r16", bytes, (size_t)2 * 17 * 17));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_of_a_ramp_survives_a_16_bit_png),
        cmocka_unit_test(a_raw_ramp_tells_its_own_shape_type_and_byte_order),
        cmocka_unit_test(a_raw_file_of_no_usual_shape_asks_for_its_settings),
        cmocka_unit_test(an_oblong_of_bytes_is_not_taken_for_a_square_of_words),
        cmocka_unit_test(every_colour_type_of_png_spans_the_default_range),
        cmocka_unit_test(land_below_sea_level_is_kept_beside_voids),
        cmocka_unit_test(a_wide_hole_in_a_slope_is_filled_with_the_slope),
        cmocka_unit_test(an_esri_grid_reads_the_same_however_it_is_typed),
        cmocka_unit_test(an_esri_grid_is_in_degrees_only_where_that_is_plausible),
        cmocka_unit_test(a_prj_file_places_its_grid),
        cmocka_unit_test(a_prj_file_reads_the_same_in_each_of_its_forms),
        cmocka_unit_test(a_doubtful_esri_grid_is_refused_with_the_line),
        cmocka_unit_test(a_bad_file_is_refused_with_its_name_and_the_cause),
        cmocka_unit_test(a_damaged_grid_is_read_soundly_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
