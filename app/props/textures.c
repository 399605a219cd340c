#include "props/textures.h"

#include <math.h>
#include <stb_image.h>

#define LARGEST_SIDE 1024U

static wlk_status keep_source(textures *self, texture_source source, const char *name) {
    if (!source.texels) {
        return wlk_fail(WLK_BAD_FORMAT, "the texture %s is missing, or is no sound PNG or JPEG (%s)", name,
                        stbi_failure_reason());
    }
    if (self->source_count == MOST_TEXTURES) {
        stbi_image_free(source.texels);
        return wlk_fail(WLK_TOO_LARGE, "the scene has more than %d textures: place fewer meshes", MOST_TEXTURES);
    }
    self->sources[self->source_count++] = source;
    return WLK_OK;
}

wlk_status textures_add_file(textures *self, const char *path) {
    texture_source source = {0};
    source.texels = stbi_load(path, &source.width, &source.height, NULL, TEXEL_BYTES);
    return keep_source(self, source, path);
}

wlk_status textures_add_encoded(textures *self, const void *bytes, uint32_t count) {
    texture_source source = {0};
    source.texels = stbi_load_from_memory(bytes, (int)count, &source.width, &source.height, NULL, TEXEL_BYTES);
    return keep_source(self, source, "within it");
}

// The mean of a block of texels. Squares stand in for linear light, and leave an even colour as it is.
static void average(const texture_source *from, const size_t first[2], const size_t end[2], uint8_t *texel) {
    for (size_t channel = 0; channel < TEXEL_BYTES; channel++) {
        double sum = 0;
        for (size_t y = first[1]; y < end[1]; y++) {
            for (size_t x = first[0]; x < end[0]; x++) {
                const double value = from->texels[(y * (size_t)from->width + x) * TEXEL_BYTES + channel];
                sum += value * value;
            }
        }
        texel[channel] = (uint8_t)lround(sqrt(sum / (double)((end[0] - first[0]) * (end[1] - first[1]))));
    }
}

static void resample(const texture_source *from, size_t side, uint8_t *to) {
    const size_t sides[2] = {(size_t)from->width, (size_t)from->height};
    for (size_t i = 0; i < side * side; i++) {
        const size_t at[2] = {i % side, i / side};
        size_t first[2];
        size_t end[2];
        for (int axis = 0; axis < 2; axis++) {
            first[axis] = at[axis] * sides[axis] / side;
            end[axis] = ((at[axis] + 1) * sides[axis] + side - 1) / side;
        }
        average(from, first, end, to + i * TEXEL_BYTES);
    }
}

static size_t layer_bytes(const textures *self, uint32_t level) {
    const size_t side = self->side >> level;
    return side * side * TEXEL_BYTES;
}

size_t textures_level_offset(const textures *self, uint32_t level) {
    size_t offset = 0;
    for (uint32_t i = 0; i < level; i++) {
        offset += self->layers * layer_bytes(self, i);
    }
    return offset;
}

static void choose_size(textures *self) {
    self->layers = self->source_count > 0 ? self->source_count : 1;
    self->side = 1;
    self->levels = 1;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const texture_source *source = &self->sources[i];
        while (self->side < LARGEST_SIDE && ((int)self->side < source->width || (int)self->side < source->height)) {
            self->side *= 2;
            self->levels++;
        }
    }
}

wlk_status textures_pack(textures *self) {
    choose_size(self);
    self->texels = wlk_allocate(NULL, textures_level_offset(self, self->levels), 1);
    if (!self->texels) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t layer = 0; layer < self->source_count; layer++) {
        texture_source from = self->sources[layer];
        for (uint32_t level = 0; level < self->levels; level++) {
            const int side = (int)(self->side >> level);
            uint8_t *to = self->texels + textures_level_offset(self, level) + layer * layer_bytes(self, level);
            resample(&from, (size_t)side, to);
            from = (texture_source){to, side, side};
        }
    }
    return WLK_OK;
}

void textures_release(textures *self) {
    for (uint32_t i = 0; i < self->source_count; i++) {
        stbi_image_free(self->sources[i].texels);
    }
    wlk_release(NULL, self->texels);
    *self = (textures){0};
}
