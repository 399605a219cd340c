#include "props/model.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IMPORT_STEPS                                                                                                   \
    (aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenNormals |          \
     aiProcess_PreTransformVertices)
#define PATH_BYTES 4096

typedef struct reading {
    const char *path;
    const struct aiScene *scene;
    textures *all;
    float *layers; // for each material
} reading;

// What a material gives each of its vertices.
typedef struct material {
    vertex common;
    unsigned uv_set;
    float uv_transform[2][3]; // rows, applied to (u, v, 1)
} material;

static bool texture_name(const struct aiMaterial *source, struct aiString *name, unsigned *uv_set) {
    return aiGetMaterialTexture(source, aiTextureType_BASE_COLOR, 0, name, NULL, uv_set, NULL, NULL, NULL, NULL) ==
           aiReturn_SUCCESS;
}

// A texture's name is a URI, relative to the model.
static void resolve(const char *model_path, const char *uri, char path[PATH_BYTES]) {
    size_t length = 0;
    for (size_t i = 0; model_path[i] && i + 1 < PATH_BYTES; i++) {
        path[i] = model_path[i];
        length = model_path[i] == '/' || model_path[i] == '\\' ? i + 1 : length;
    }
    while (*uri && length + 1 < PATH_BYTES) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            path[length++] = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            path[length++] = *uri++;
        }
    }
    path[length] = '\0';
}

static wlk_status add_texture(const reading *file, const char *name) {
    if (name[0] != '*') {
        char path[PATH_BYTES];
        resolve(file->path, name, path);
        return textures_add_file(file->all, path);
    }
    // Assimp calls an embedded texture "*index", and gives a height of 0 for one that is still encoded.
    const unsigned long index = strtoul(name + 1, NULL, 10);
    const struct aiTexture *embedded = index < file->scene->mNumTextures ? file->scene->mTextures[index] : NULL;
    return embedded && embedded->mHeight == 0 ? textures_add_encoded(file->all, embedded->pcData, embedded->mWidth)
                                              : wlk_fail(WLK_BAD_FORMAT, "its texture %s is no PNG or JPEG", name);
}

// Materials that share a texture share its layer.
static wlk_status find_layer(const reading *file, unsigned index) {
    struct aiString name;
    struct aiString other;
    file->layers[index] = NO_TEXTURE;
    if (!texture_name(file->scene->mMaterials[index], &name, NULL)) {
        return WLK_OK;
    }
    for (unsigned i = 0; i < index; i++) {
        if (texture_name(file->scene->mMaterials[i], &other, NULL) && strcmp(name.data, other.data) == 0) {
            file->layers[index] = file->layers[i];
            return WLK_OK;
        }
    }
    file->layers[index] = (float)file->all->source_count;
    return add_texture(file, name.data);
}

// Assimp restates KHR_texture_transform for a v that points up and a turn about the texture's middle. This undoes
// that, and builds the extension's own matrix.
static void read_uv_transform(const struct aiMaterial *source, float rows[2][3]) {
    float given[] = {0, 0, 1, 1, 0}; // an aiUVTransform: translation, scale and rotation
    unsigned count = sizeof given / sizeof given[0];
    (void)aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(aiTextureType_BASE_COLOR, 0), given, &count);
    const float *scale = given + 2;
    const float cosine = cosf(-given[4]);
    const float sine = sinf(-given[4]);
    const float offset_u = given[0] - 0.5f * scale[0] * (sine - cosine + 1);
    const float offset_v = 0.5f * scale[1] * (sine + cosine - 1) + 1 - scale[1] - given[1];
    const float matrix[2][3] = {{cosine * scale[0], sine * scale[1], offset_u},
                                {-sine * scale[0], cosine * scale[1], offset_v}};
    memcpy(rows, matrix, sizeof matrix);
}

static material material_of(const reading *file, unsigned index) {
    const struct aiMaterial *source = file->scene->mMaterials[index];
    material made = {.common = {.texel = {0, 0, file->layers[index]}, .color = {1, 1, 1, 1}, .finish = {1, 0}}};
    struct aiString name;
    (void)aiGetMaterialFloatArray(source, AI_MATKEY_BASE_COLOR, made.common.color, &(unsigned){3});
    (void)aiGetMaterialFloatArray(source, AI_MATKEY_ROUGHNESS_FACTOR, &made.common.finish[0], &(unsigned){1});
    (void)aiGetMaterialFloatArray(source, AI_MATKEY_METALLIC_FACTOR, &made.common.finish[1], &(unsigned){1});
    (void)texture_name(source, &name, &made.uv_set);
    read_uv_transform(source, made.uv_transform);
    return made;
}

static vertex vertex_of(const struct aiMesh *mesh, const material *look, unsigned index) {
    vertex made = look->common;
    memcpy(made.position, &mesh->mVertices[index], sizeof made.position);
    memcpy(made.normal, &mesh->mNormals[index], sizeof made.normal);
    if (look->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[look->uv_set]) {
        const struct aiVector3D uv = mesh->mTextureCoords[look->uv_set][index];
        for (int axis = 0; axis < 2; axis++) {
            const float *row = look->uv_transform[axis];
            made.texel[axis] = row[0] * uv.x + row[1] * (1 - uv.y) + row[2];
        }
    }
    if (mesh->mColors[0]) {
        made.color[0] *= mesh->mColors[0][index].r;
        made.color[1] *= mesh->mColors[0][index].g;
        made.color[2] *= mesh->mColors[0][index].b;
    }
    return made;
}

static wlk_status add_mesh(const reading *file, const struct aiMesh *mesh, geometry *shape) {
    if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !mesh->mNormals) {
        return WLK_OK;
    }
    const material look = material_of(file, mesh->mMaterialIndex);
    vertex *added = NULL;
    const wlk_status status = geometry_extend(shape, 3 * (size_t)mesh->mNumFaces, &added);
    for (size_t i = 0; i < 3 * (size_t)mesh->mNumFaces && status == WLK_OK; i++) {
        added[i] = vertex_of(mesh, &look, mesh->mFaces[i / 3].mIndices[i % 3]);
        if (!isfinite(added[i].position[0] + added[i].position[1] + added[i].position[2])) {
            return wlk_fail(WLK_BAD_FORMAT, "a vertex's position is not finite: export it again");
        }
    }
    return status;
}

static wlk_status convert(reading *file, geometry *shape) {
    file->layers = wlk_allocate(NULL, file->scene->mNumMaterials, sizeof *file->layers);
    wlk_status status = file->layers ? WLK_OK : WLK_OUT_OF_MEMORY;
    for (unsigned i = 0; i < file->scene->mNumMaterials && status == WLK_OK; i++) {
        status = find_layer(file, i);
    }
    for (unsigned i = 0; i < file->scene->mNumMeshes && status == WLK_OK; i++) {
        status = add_mesh(file, file->scene->mMeshes[i], shape);
    }
    wlk_release(NULL, file->layers);
    return status == WLK_OK && shape->count == 0 ? wlk_fail(WLK_BAD_FORMAT, "it holds no triangles") : status;
}

wlk_status model_read(const char *path, geometry *shape, textures *all) {
    FILE *probe = fopen(path, "rb");
    if (!probe) {
        return wlk_fail(errno == ENOENT ? WLK_NOT_FOUND : WLK_IO_ERROR, "%s: cannot open the mesh: %s", path,
                        strerror(errno));
    }
    (void)fclose(probe);
    reading file = {.path = path, .scene = aiImportFile(path, IMPORT_STEPS), .all = all};
    if (!file.scene) {
        const char *reason = aiGetErrorString();
        return wlk_fail(WLK_BAD_FORMAT, "%s: is no sound glTF file: %.*s", path, (int)strcspn(reason, "\r\n"), reason);
    }
    const wlk_status status = convert(&file, shape);
    aiReleaseImport(file.scene);
    return status == WLK_OK ? WLK_OK : wlk_fail(status, "%s: %s", path, wlk_error_message());
}
