#include "props/textures.h"

#include <math.h>
#include <stdlib.h>

#define LARGEST_SIDE 1024U
#define MOST_SOURCE_MIB 2048U

static size_t source_bytes(const texture_source *source) {
    return (size_t)source->width * (size_t)source->height * TEXEL_BYTES;
}

wlk_status textures_add(textures *self, texture_source source) {
    uint64_t bytes = source_bytes(&source);
    for (uint32_t i = 0; i < self->source_count; i++) {
        bytes += source_bytes(&self->sources[i]);
    }
    if (self->source_count == MOST_TEXTURES || bytes > (uint64_t)MOST_SOURCE_MIB << 20) {
        free(source.texels);
        return wlk_fail(WLK_TOO_LARGE, "the scene has more than %d textures, or %u MiB of them: place fewer meshes",
                        MOST_TEXTURES, MOST_SOURCE_MIB);
    }
    self->sources[self->source_count++] = source;
    return WLK_OK;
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
        free(self->sources[i].texels);
    }
    wlk_release(NULL, self->texels);
    *self = (textures){0};
}
