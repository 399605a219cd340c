// welkin erode, as a user runs it.
#include "program/program.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <welkin/terrain_file.h>

#define DEM SHARED_DIR "/data/dem/"
#define HEADER "ncols 4\nnrows 3\nxllcorner 622802.488\nyllcorner 5177999.379\ncellsize 50\nNODATA_value "
#define PRJ                                                                                                            \
    "PROJCS[\"WGS_1984_UTM_Zone_32N\",GEOGCS[\"GCS_WGS_1984\"],PROJECTION[\"Transverse_Mercator\"],"                   \
    "PARAMETER[\"False_Easting\",500000],PARAMETER[\"Central_Meridian\",9],UNIT[\"Meter\",1]]"

static void write_hill(void) {
    write_text("in.asc", HEADER "-1\n90 80 70 60\n70 -1 50 40\n30 20 10 0\n");
}

static wlk_heightfield read_grid(const char *path) {
    wlk_heightfield grid = {.size = sizeof grid};
    assert_ok(wlk_terrain_read(path, NULL, NULL, &grid));
    return grid;
}

// Returns the greatest change in height.
static double assert_in_the_same_place(const char *before_path, const char *after_path, uint32_t finer) {
    wlk_heightfield before = read_grid(before_path);
    wlk_heightfield after = read_grid(after_path);
    assert_int_equal(after.width, finer * before.width);
    assert_int_equal(after.voids, finer * finer * before.voids);
    assert_near(after.cell_x_m * finer, before.cell_x_m, 1e-6);
    assert_near(after.cell_z_m * finer, before.cell_z_m, 1e-6);
    assert_near(after.latitude_deg, before.latitude_deg, 1e-9);
    assert_near(after.longitude_deg, before.longitude_deg, 1e-9);
    double change_m = 0;
    for (uint32_t cell = 0; finer == 1 && cell < before.width * before.height; cell++) {
        change_m = fmax(change_m, fabs((double)(after.heights_m[cell] - before.heights_m[cell])));
    }
    wlk_terrain_release(NULL, &before);
    wlk_terrain_release(NULL, &after);
    return change_m;
}

TEST(an_asc_keeps_its_corner_its_voids_and_its_prj) {
    char text[1024];
    write_hill();
    write_text("in.prj", PRJ);
    (void)program_output("erode in.asc -o out.asc --for 10m --rain 80 --threads 2");
    (void)read_file("out.asc", text, sizeof text);
    assert_holds(text, HEADER "-9999\n");
    (void)read_file("out.prj", text, sizeof text);
    assert_string_equal(text, PRJ);
    assert_between(assert_in_the_same_place("in.asc", "out.asc", 1), 0.1, 30);
    (void)program_output("erode in.asc -o fine.asc --for 1m --set terrain.resolution=16");
    (void)assert_in_the_same_place("in.asc", "fine.asc", 4);
}

TEST(a_geotiff_keeps_its_place_and_its_voids) {
    need_file(DEM "mackay_some_nodata.tif");
    (void)program_output("erode " DEM "mackay_some_nodata.tif -o out.tif --for 1m");
    assert_between(assert_in_the_same_place(DEM "mackay_some_nodata.tif", "out.tif", 1), 0.1, 100);
    (void)program_output("erode out.tif -o fine.tif --for 1s --set terrain.resolution=184");
    (void)assert_in_the_same_place("out.tif", "fine.tif", 2);
}

TEST(a_grid_in_degrees_keeps_its_place_in_either_format) {
    write_text("in.asc", "ncols 2\nnrows 2\nxllcenter 7.5\nyllcenter 45.5\ncellsize 0.001\n9 7\n3 1\n");
    (void)program_output("erode in.asc -o out.tif --for 1m");
    (void)program_output("erode out.tif -o out.tif --for 1m");
    (void)program_output("erode out.tif -o out.asc --for 1m");
    assert_between(assert_in_the_same_place("in.asc", "out.asc", 1), 0, 1);
}

TEST(an_interrupted_bake_leaves_no_file) {
    write_hill();
    (void)signal(SIGINT, SIG_IGN); // the child inherits this, until the program sets its own
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("said.txt", "w", stderr)) {
            execl(PROGRAM, "welkin", "erode", "in.asc", "-o", "out.tif", "--for", "100h", "--set",
                  "terrain.resolution=128", (char *)NULL);
        }
        _exit(127);
    }
    (void)signal(SIGINT, SIG_DFL);
    assert_true(child > 0);
    int result = 0;
    while (waitpid(child, &result, WNOHANG) == 0) {
        (void)kill(child, SIGINT);
        (void)nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    char said[256];
    (void)read_file("said.txt", said, sizeof said);
    assert_holds(said, "interrupted");
    assert_true(WIFEXITED(result) && WEXITSTATUS(result) == 1);
    assert_int_equal(files_in_folder(), 2);
}

TEST(mistakes_are_named_before_any_work) {
    write_hill();
    assert_program_refuses("erode in.asc", 2, "-o FILE");
    assert_program_refuses("erode -o out.asc", 2, "IN");
    assert_program_refuses("erode absent.asc -o out.asc", 1, "absent.asc");
    assert_program_refuses("erode in.asc -o out.jpg", 1, ".asc, .tif or .png");
    assert_program_refuses("erode in.asc -o nowhere/out.asc", 1, "nowhere");
    assert_program_refuses("erode in.asc -o out.asc --rain -5", 1, "--rain");
    assert_program_refuses("erode in.asc -o out.asc --for 0s", 1, "--for");
    assert_program_refuses("erode in.asc -o out.asc --for 365d", 1, "5000 mm");
    assert_program_refuses("erode in.asc -o out.asc --set erosion.pase=1", 1, "erosion.pace");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_asc_keeps_its_corner_its_voids_and_its_prj),
        PROGRAM_TEST(a_geotiff_keeps_its_place_and_its_voids),
        PROGRAM_TEST(a_grid_in_degrees_keeps_its_place_in_either_format),
        PROGRAM_TEST(an_interrupted_bake_leaves_no_file),
        PROGRAM_TEST(mistakes_are_named_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
