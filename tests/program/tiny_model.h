// A glTF file of one level triangle, with a texture, a texture transform and a node's transform.
#ifndef TESTS_PROGRAM_TINY_MODEL_H
#define TESTS_PROGRAM_TINY_MODEL_H

#include "../io/files.h"

#include <welkin/picture.h>

#define TINY_MODEL SCRATCH "tiny.gltf"
#define TINY_BUFFER SCRATCH "tiny.bin"
#define TINY_TEXTURE SCRATCH "tiny paint.png"

// The node puts its corners at (0, 1, 0), (0, 1, 2) and (2, 1, 0). The transform keeps it within the texture's upper
// right quarter, which is white; the rest is red. The material's own colour is blue.
static inline const char *write_tiny_model(void) {
    static const float BUFFER[] = {0, 0, 0, 0, 0, 1, 1, 0, 0, /* u and v */ 0, 0, 0, 1, 1, 0};
    static const char GLTF[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"KHR_texture_transform\"],"
        "\"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{\"mesh\": 0, \"translation\": [0, 1, 0], \"scale\": [2, 2, 2]}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}, \"material\": 0}]}],"
        "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [0.1, 0.1, 0.8, 1], \"metallicFactor\": 0.25,"
        "\"roughnessFactor\": 0.75, \"baseColorTexture\": {\"index\": 0, \"extensions\": {\"KHR_texture_transform\":"
        "{\"offset\": [0.7, 0.25], \"rotation\": 0.5, \"scale\": [0.2, 0.1]}}}}}],"
        "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"tiny%20paint.png\"}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
        "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}],"
        "\"buffers\": [{\"uri\": \"tiny.bin\", \"byteLength\": 60}]}";
    uint8_t texels[8][8][4];
    for (int i = 0; i < 64; i++) {
        memset(texels[i / 8][i % 8], i / 8 < 4 && i % 8 >= 4 ? 255 : 0, 4);
        texels[i / 8][i % 8][0] = 255;
    }
    const wlk_picture paint = {sizeof paint, WLK_PIXELS_SRGB8, 8, 8, texels};
    assert_ok(wlk_picture_write(TINY_TEXTURE, &paint, NULL));
    (void)write_bytes(TINY_BUFFER, BUFFER, sizeof BUFFER);
    return write_text(TINY_MODEL, GLTF);
}

#endif
