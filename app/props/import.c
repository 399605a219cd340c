#include "props/import.h"

#include "props/inputs.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LATER_STEPS                                                                                                    \
    (aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenNormals | aiProcess_PreTransformVertices)
#define PATH_BYTES 4096
#define MOST_MATERIALS 4096U
#define LARGEST_NUMBER 1e9f // of a vertex: it stays finite under any scale that a scene may give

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

static wlk_status decode_texture(const reading *file, const char *name, char path[PATH_BYTES], decoded_image *image) {
    if (name[0] != '*') {
        resolve(file->path, name, path);
        return image_read(path, TEXEL_BYTES, image);
    }
    // Assimp calls an embedded texture "*index", and gives a height of 0 for one that is still encoded.
    const unsigned long index = strtoul(name + 1, NULL, 10);
    const struct aiTexture *embedded = index < file->scene->mNumTextures ? file->scene->mTextures[index] : NULL;
    return embedded && embedded->mHeight == 0 ? image_decode(embedded->pcData, embedded->mWidth, TEXEL_BYTES, image)
                                              : wlk_fail(WLK_BAD_FORMAT, "is no PNG or JPEG");
}

static wlk_status add_texture(const reading *file, const char *name) {
    char path[PATH_BYTES] = "within it";
    decoded_image image = {0};
    const wlk_status status = decode_texture(file, name, path, &image);
    if (status != WLK_OK) {
        return wlk_fail(status == WLK_NOT_FOUND ? WLK_BAD_FORMAT : status, "the texture %s %s", path,
                        wlk_error_message());
    }
    return textures_add(file->all, (texture_source){image.texels, image.width, image.height});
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

static bool are_sound(const float *numbers, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        all = all && fabsf(numbers[i]) <= LARGEST_NUMBER;
    }
    return all;
}

// A node that is scaled to nothing, as hidden parts are, has no normals.
static wlk_status check_vertex(vertex *corner) {
    if (!are_sound(corner->normal, 3)) {
        memcpy(corner->normal, (float[]){0, 1, 0}, sizeof corner->normal);
    }
    if (!are_sound(corner->position, 3)) {
        return wlk_fail(WLK_BAD_FORMAT, "a vertex's position is not finite, or is beyond 1e9: export it again");
    }
    return are_sound(corner->texel, 2) && are_sound(corner->color, 3) && are_sound(corner->finish, 2)
               ? WLK_OK
               : wlk_fail(WLK_BAD_FORMAT, "a vertex's colour, material or place in its texture is not finite, or is "
                                          "beyond 1e9: export it again");
}

static wlk_status add_mesh(const reading *file, const struct aiMesh *mesh, geometry *shape) {
    if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !mesh->mNormals) {
        return WLK_OK;
    }
    const material look = material_of(file, mesh->mMaterialIndex);
    vertex *added = NULL;
    wlk_status status = geometry_extend(shape, 3 * (size_t)mesh->mNumFaces, &added);
    for (size_t i = 0; i < 3 * (size_t)mesh->mNumFaces && status == WLK_OK; i++) {
        added[i] = vertex_of(mesh, &look, mesh->mFaces[i / 3].mIndices[i % 3]);
        status = check_vertex(&added[i]);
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

static FILE *stream_of(const struct aiFile *file) {
    return (FILE *)(void *)file->UserData;
}

static size_t read_part(struct aiFile *file, char *bytes, size_t item_bytes, size_t count) {
    return fread(bytes, item_bytes, count, stream_of(file));
}

static size_t tell(struct aiFile *file) {
    return (size_t)ftell(stream_of(file));
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const int whence = origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, origin == aiOrigin_SET ? SEEK_SET : whence) == 0 ? aiReturn_SUCCESS
                                                                                                 : aiReturn_FAILURE;
}

typedef struct part {
    struct aiFile file; // first, so that its address is the part's
    size_t bytes;
} part;

static size_t length_of(struct aiFile *file) {
    return ((const part *)file)->bytes;
}

// A model names further files, which get the same checks as its own.
static struct aiFile *open_part(struct aiFileIO *files, const char *path, const char *mode) {
    (void)files;
    (void)mode;
    FILE *stream = NULL;
    part *made = wlk_allocate(NULL, 1, sizeof *made);
    if (!made || input_open(path, &stream, &made->bytes) != WLK_OK) {
        wlk_release(NULL, made);
        return NULL;
    }
    made->file = (struct aiFile){.ReadProc = read_part,
                                 .TellProc = tell,
                                 .FileSizeProc = length_of,
                                 .SeekProc = seek,
                                 .UserData = (char *)stream};
    return &made->file;
}

static void close_part(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    (void)fclose(stream_of(file));
    wlk_release(NULL, file);
}

// Each node that uses a mesh gets a copy of it.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than Assimp has gone
static uint64_t count_faces(const struct aiScene *scene, const struct aiNode *node) {
    uint64_t count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        count += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count += count_faces(scene, node->mChildren[i]);
    }
    return count;
}

static wlk_status check_size(const struct aiScene *scene) {
    if (scene->mNumMaterials > MOST_MATERIALS) {
        return wlk_fail(WLK_TOO_LARGE, "has %u materials: keep to %u", scene->mNumMaterials, MOST_MATERIALS);
    }
    return count_faces(scene, scene->mRootNode) <= MOST_TRIANGLES
               ? WLK_OK
               : wlk_fail(WLK_TOO_LARGE, "has more than %u triangles: place a simpler mesh", MOST_TRIANGLES);
}

static wlk_status fail_import(void) {
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc")) {
        return wlk_fail(WLK_TOO_LARGE, "asks for more memory than a mesh may have; it is damaged, or too large");
    }
    return wlk_fail(WLK_BAD_FORMAT, "is no sound glTF file: %.*s", (int)strcspn(reason, "\r\n"), reason);
}

wlk_status import_model(const char *path, geometry *shape, textures *all) {
    FILE *probe = NULL;
    wlk_status status = input_open(path, &probe, &(size_t){0});
    if (status != WLK_OK) {
        return wlk_fail(status, "the mesh %s", wlk_error_message());
    }
    (void)fclose(probe);
    struct aiFileIO files = {open_part, close_part, NULL};
    reading file = {.path = path, .scene = aiImportFileEx(path, aiProcess_ValidateDataStructure, &files), .all = all};
    if (!file.scene) {
        return fail_import();
    }
    status = check_size(file.scene);
    if (status == WLK_OK && !aiApplyPostProcessing(file.scene, LATER_STEPS)) { // which has then released the scene
        return wlk_fail(WLK_BAD_FORMAT, "is damaged, holds no triangles, or is too large");
    }
    status = status == WLK_OK ? convert(&file, shape) : status;
    aiReleaseImport(file.scene);
    return status;
}
