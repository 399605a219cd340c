// Reading and placing meshes, which needs no GPU.
#include "tiny_model.h"

#include "props/framing.h"
#include "props/model.h"

#include <sys/stat.h>

#define REAL SHARED_DIR "/data/gltf/"

static geometry shape;
static textures paints;

static wlk_status read_anew(const char *path) {
    geometry_release(&shape);
    textures_release(&paints);
    return model_read(path, &shape, &paints);
}

TEST(a_model_keeps_its_nodes_its_material_and_its_texture_transform) {
    assert_ok(read_anew(write_tiny_model()));
    assert_int_equal(shape.count, 3);
    for (uint32_t i = 0; i < shape.count; i++) {
        const vertex *corner = &shape.vertices[i];
        const double u = 0.2 * (double)corner->position[0] / 2;
        const double v = 0.1 * (double)corner->position[2] / 2;
        assert_near(corner->position[1], 1, 1e-6);
        assert_near(corner->normal[1], 1, 1e-6);
        assert_near(corner->texel[0], 0.7 + cos(0.5) * u + sin(0.5) * v, 1e-5);
        assert_near(corner->texel[1], 0.25 - sin(0.5) * u + cos(0.5) * v, 1e-5);
        assert_near(corner->color[2], 0.8, 1e-6);
        assert_near(corner->finish[0], 0.75, 0);
        assert_near(corner->finish[1], 0.25, 0);
    }
    assert_ok(textures_pack(&paints));
    assert_int_equal(paints.levels, 4);
    assert_near(paints.texels[textures_level_offset(&paints, 3) + 1], 137, 10); // a quarter of the light, in sRGB
}

TEST(a_heading_of_90_turns_north_to_east) {
    vertex north = {.position = {0, 0, -1}, .normal = {0, 0, -1}};
    geometry placed = {0};
    assert_ok(geometry_place(&placed, &(geometry){&north, 1, 1}, &(placement){{10, 0, 0}, 90, 3}));
    assert_near(placed.vertices[0].position[0], 13, 1e-5);
    assert_near(placed.vertices[0].normal[0], 1, 1e-6);
    geometry_release(&placed);
}

TEST(jitter_shifts_the_props_by_its_share_of_a_pixel) {
    static layout scene;
    static uniforms values;
    wlk_camera camera = {.size = sizeof camera};
    assert_ok(wlk_camera_look(&camera, (wlk_point){0, 0, 0}, 0, 0, 60, 100, 50));
    camera.jitter_px[0] = 0.25f;
    camera.jitter_px[1] = -0.5f;
    frame_camera(&values, &scene, &camera);
    const float *ahead = &values.clip_from_camera[8];
    assert_near(ahead[0] / ahead[3] * 100 / 2, 0.25, 1e-5);
    assert_near(ahead[1] / ahead[3] * 50 / 2, -0.5, 1e-5);
}

TEST(a_missing_or_damaged_part_is_named_in_one_line) {
    static const char *const PARTS[] = {TINY_MODEL, TINY_BUFFER, TINY_TEXTURE};
    for (size_t i = 0; i < 2 * COUNT_OF(PARTS); i++) {
        (void)write_tiny_model();
        (void)write_text(PARTS[i / 2], "{\"asset\": ");
        assert_int_equal(i % 2 ? remove(PARTS[i / 2]) : 0, 0);
        assert_refused(read_anew(TINY_MODEL), i == 1 ? WLK_NOT_FOUND : WLK_BAD_FORMAT, TINY_MODEL ": ");
        assert_null(strchr(wlk_error_message(), '\n'));
    }
    assert_non_null(strstr(wlk_error_message(), TINY_TEXTURE));
}

static const char *changed_model(const char *part, const char *replacement) {
    static char text[1 << 21];
    char whole[2048] = "";
    (void)read_bytes(write_tiny_model(), whole, sizeof whole - 1);
    const char *at = strstr(whole, part);
    assert_non_null(at);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - whole), whole, replacement, at + strlen(part));
    return write_text(TINY_MODEL, text);
}

TEST(a_model_that_is_not_finite_or_that_crashes_its_reader_is_refused) {
    static char nested[1 << 20] = "\"extras\": ";
    memset(nested + strlen(nested), '[', sizeof nested - strlen(nested) - 1);
    assert_refused(read_anew(changed_model("\"scene\": 0", nested)), WLK_BAD_FORMAT, TINY_MODEL ": ");
    assert_refused(read_anew(changed_model("[2, 2, 2]", "[2e30, 2, 2]")), WLK_BAD_FORMAT, "position");
    assert_refused(read_anew(changed_model("[0.1, 0.1, 0.8, 1]", "[1e39, 0, 0, 1]")), WLK_BAD_FORMAT, "colour");
    (void)write_tiny_model();
    (void)write_bytes(TINY_BUFFER, (float[15]){0, 0, 0, 0, 0, 1, 1, 0, 0, NAN}, 15 * sizeof(float));
    assert_refused(read_anew(TINY_MODEL), WLK_BAD_FORMAT, "texture");
}

TEST(a_mesh_is_counted_for_each_node_that_uses_it) {
    enum {
        NODES = 201,
        VERTICES = 30000
    };
    static const float ZEROS[VERTICES][3];
    (void)write_bytes(TINY_BUFFER, ZEROS, sizeof ZEROS);
    FILE *file = fopen(TINY_MODEL, "w");
    (void)fputs("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0", file);
    for (int i = 1; i < NODES; i++) {
        (void)fprintf(file, ", %d", i);
    }
    (void)fputs("]}], \"nodes\": [{\"mesh\": 0}", file);
    for (int i = 1; i < NODES; i++) {
        (void)fputs(", {\"mesh\": 0}", file);
    }
    (void)fprintf(file,
                  "], \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                  "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"}],"
                  "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}],"
                  "\"buffers\": [{\"uri\": \"tiny.bin\", \"byteLength\": %zu}]}",
                  VERTICES, sizeof ZEROS, sizeof ZEROS);
    assert_int_equal(fclose(file), 0);
    assert_refused(read_anew(TINY_MODEL), WLK_TOO_LARGE, "has more than 2000000 triangles");
}

TEST(a_pipe_or_a_huge_texture_is_not_read) {
    static const unsigned char HUGE_PNG[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x3E\0\0\0\x3E\0\x08\0\0\0\0CRC!\0\0\0\0IDAT";
    (void)remove(SCRATCH "pipe");
    assert_int_equal(mkfifo(SCRATCH "pipe", 0600), 0);
    assert_refused(read_anew(SCRATCH "pipe"), WLK_IO_ERROR, "ordinary file");
    assert_refused(read_anew(changed_model("tiny.bin", "pipe")), WLK_BAD_FORMAT, "pipe");
    assert_refused(read_anew(changed_model("tiny%20paint.png", "pipe")), WLK_IO_ERROR, "ordinary file");
    (void)write_tiny_model();
    (void)write_bytes(TINY_TEXTURE, HUGE_PNG, sizeof HUGE_PNG);
    assert_refused(read_anew(TINY_MODEL), WLK_TOO_LARGE, "8192 a side");
    for (int i = 0; i < 8; i++) {
        assert_ok(textures_add(&paints, (texture_source){NULL, 8192, 8192}));
    }
    assert_refused(textures_add(&paints, (texture_source){NULL, 1, 1}), WLK_TOO_LARGE, "2048 MiB");
}

TEST(real_models_are_read_with_their_textures) {
    need_file(REAL "kaykit_home/building_home_B_red.gltf");
    assert_ok(read_anew(REAL "kaykit_home/building_home_B_red.gltf"));
    assert_int_equal(shape.count, 4179); // its count of indices
    assert_int_equal(paints.source_count, 1);
    assert_ok(read_anew(REAL "kenney_building-small-a/building-small-a.glb"));
    assert_int_equal(paints.source_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_keeps_its_nodes_its_material_and_its_texture_transform),
        cmocka_unit_test(a_heading_of_90_turns_north_to_east),
        cmocka_unit_test(jitter_shifts_the_props_by_its_share_of_a_pixel),
        cmocka_unit_test(a_missing_or_damaged_part_is_named_in_one_line),
        cmocka_unit_test(a_model_that_is_not_finite_or_that_crashes_its_reader_is_refused),
        cmocka_unit_test(a_mesh_is_counted_for_each_node_that_uses_it),
        cmocka_unit_test(a_pipe_or_a_huge_texture_is_not_read),
        cmocka_unit_test(real_models_are_read_with_their_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
