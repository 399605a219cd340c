// The one small interface between the render passes and a graphics API.
//
// Resources reach a shader by name: a shader declares `uniform sampler3D cloud_table;` with no binding number, and a
// command finds "cloud_table" among its own bindings or in its scopes. What a shader reads and writes is taken from its
// declarations, and barriers follow from that. A block goes by its block name.
//
// Commands are queued, and recorded by wlk_gpu_flush(). A function that fails keeps the failure in the device and
// returns null or nothing; later commands are dropped, and the flush reports it and records nothing. So passes do not
// check each call, and null handles are harmless everywhere.
#ifndef WLK_GPU_H
#define WLK_GPU_H

#include <welkin/base.h>

struct wlk_executor;

typedef struct gpu_device gpu_device;
typedef struct gpu_image gpu_image;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_pipeline gpu_pipeline;

// Owns images, buffers and pipelines, and finds them by name. Names are string literals.
typedef struct gpu_scope gpu_scope;

// An embedded shader, made by welkin_shaders() in CMake: `a_b.comp` is wlk_shader_a_b_comp.
typedef struct gpu_shader gpu_shader;
#define GPU_SHADER(name) extern const gpu_shader wlk_shader_##name

typedef enum gpu_format {
    GPU_R8 = 1, // sampled only
    GPU_RG8,    // sampled only
    GPU_R16F,   // sampled only
    GPU_RGBA8,
    GPU_RGBA16F,
    GPU_R32F, // need not filter: fetch its texels
    GPU_R32UI,
    GPU_RGBA32F, // need not filter
    GPU_DEPTH32F,
} gpu_format;

enum {
    GPU_STORAGE = 1,
    GPU_ATTACHMENT = 2,
    GPU_SAMPLED = 4, // every image of Welkin's own can be sampled and uploaded to
};

// How an image is sampled: linearly, and between mip levels, where its format filters.
typedef enum gpu_wrap {
    GPU_CLAMP,
    GPU_REPEAT,
    GPU_REPEAT_XY, // and clamp in depth
} gpu_wrap;

typedef struct gpu_image_desc {
    const char *name;
    gpu_format format;
    uint32_t width, height;
    uint32_t depth;  // 0 for a 2-D image
    uint32_t levels; // 0 for one
    uint32_t usage;
    gpu_wrap wrap;
    bool cube; // six square faces, in the order +x, -x, +y, -y, +z, -z: a samplerCube, or an imageCube
} gpu_image_desc;

// Down to one texel.
static inline uint32_t gpu_full_levels(const gpu_image_desc *desc) {
    uint32_t levels = 0;
    for (uint32_t side = desc->width | desc->height | desc->depth; side > 0; side /= 2) {
        levels++;
    }
    return levels;
}

typedef struct gpu_pipeline_desc {
    const gpu_shader *compute; // or else the next two, which draw triangles with no vertex buffer and no culling
    const gpu_shader *vertex, *fragment;
    gpu_format color_format;
    bool reversed_depth; // greater-or-equal passes, not less-or-equal; depth is always written
} gpu_pipeline_desc;

// A resource under a shader's name for it, for one command. Exactly one of image, buffer and data is set.
typedef struct gpu_binding {
    const char *name;
    gpu_image *image;
    uint32_t level; // of a storage image
    gpu_buffer *buffer;
    const void *data; // a uniform block, or a readonly buffer that is read once; copied at once
    uint32_t bytes;
} gpu_binding;

enum {
    GPU_MAX_BINDINGS = 8
};

// Work is timed and labelled under this name. Commands that share a name add up.
typedef struct gpu_label {
    const char *name, *group;
} gpu_label;

typedef struct gpu_dispatch {
    gpu_label label;
    gpu_pipeline *pipeline;
    uint32_t threads[3];  // rounded up to whole groups; 0 counts as 1
    gpu_buffer *indirect; // or three group counts, read from the start of this buffer
    gpu_binding bindings[GPU_MAX_BINDINGS];
} gpu_dispatch;

typedef struct gpu_draw {
    gpu_label label;
    gpu_pipeline *pipeline;
    gpu_image *color, *depth; // clip-space z runs from 0 to 1, and y = -1 is the viewport's first row
    uint32_t viewport[4];     // x, y, width and height, within both images; zeros for the whole of the colour
    bool clear_color;         // to zero, within the viewport
    gpu_buffer *indices;      // 16 bits each; optional
    uint32_t count, instances;
    gpu_binding bindings[GPU_MAX_BINDINGS];
} gpu_draw;

// One of the host's images, as the graphics API knows it.
typedef struct gpu_foreign_image {
    gpu_format format;
    uint32_t width, height;
    uint64_t handle, view;
    uint32_t layout_before, layout_after;
    uint32_t usage;
    uint32_t needs; // GPU_STORAGE, GPU_ATTACHMENT and GPU_SAMPLED: the usage that it must have
} gpu_foreign_image;

// One of Welkin's images, as the graphics API knows it. The members are those of wlk_texture.
typedef struct gpu_exported {
    uint64_t handle, view, sampler;
    uint32_t layout;
} gpu_exported;

typedef struct gpu_timing {
    gpu_label label;
    bool raster;
    uint64_t frame;
    double ms;
    uint32_t commands;
} gpu_timing;

void wlk_gpu_destroy(gpu_device *device);

// Starts frame `number`. What frames up to `completed` used is recycled, and their timings and readbacks arrive.
void wlk_gpu_begin_frame(gpu_device *device, uint64_t number, uint64_t completed, bool timed);

// Records the queued commands into the host's, or reports the first failure since the last flush and records nothing.
// With nothing queued, or on OpenGL, `commands` may be null.
wlk_status wlk_gpu_flush(gpu_device *device, void *commands);

// Fails the queued work, as if a command had. The caller has set the message.
void wlk_gpu_abandon(gpu_device *device, wlk_status status);

// Whether the next flush is bound to fail.
bool wlk_gpu_has_failed(const gpu_device *device);

uint64_t wlk_gpu_memory_bytes(const gpu_device *device);
uint32_t wlk_gpu_largest_image_side(const gpu_device *device);
size_t wlk_gpu_largest_buffer_bytes(const gpu_device *device);

// Entry `index` of the latest completed frame that was timed; false past the last.
bool wlk_gpu_timing(const gpu_device *device, uint32_t index, gpu_timing *timing);

// A name that a scope lacks is looked for in its parent, which may be null.
gpu_scope *wlk_gpu_scope(gpu_device *device, gpu_scope *parent);

// Frees all that the scope owns, once no frame in flight uses it.
void wlk_gpu_scope_destroy(gpu_scope *scope);

// The scope's image of this name. If it has one of the same description, that is returned with its contents, cheaply,
// so a pass may ask in every frame. Otherwise a new one, filled with zeros, takes its place.
gpu_image *wlk_gpu_image(gpu_scope *scope, const gpu_image_desc *desc);

// Likewise a buffer, for storage, indices or indirect counts.
gpu_buffer *wlk_gpu_buffer(gpu_scope *scope, const char *name, size_t bytes);

// Likewise a pipeline. The driver compiles it at the next flush, on the flush's thread.
gpu_pipeline *wlk_gpu_pipeline(gpu_scope *scope, const gpu_pipeline_desc *desc);

// Compiles the new pipelines now, side by side on the executor's threads. With no executor it starts no thread.
void wlk_gpu_compile(gpu_device *device, struct wlk_executor *executor);

// Seals the scope's whole device: asking for a pipeline that it lacks is then a failure, so no frame compiles one.
void wlk_gpu_seal(gpu_scope *scope, bool sealed);

// Gives one of the scope's images a second name, or moves that name: for the newer of two history images.
void wlk_gpu_alias(gpu_scope *scope, const char *name, gpu_image *image);

// Sets the scope's uniform block of this name, for the commands queued from now until the frame's end.
void wlk_gpu_block(gpu_scope *scope, const char *name, const void *data, uint32_t bytes);

// Lends the scope one of the host's images under this name, until the next flush.
gpu_image *wlk_gpu_borrow(gpu_scope *scope, const char *name, const gpu_foreign_image *image);

// The image that a name stands for in a scope or its ancestors, for the host's shaders to sample; zeros if none.
gpu_exported wlk_gpu_export(gpu_scope *scope, const char *name);

// Makes the next flush come after the host's earlier reads of exported images, and before its later ones.
void wlk_gpu_share(gpu_device *device);

// Replace a whole mip level, or the start of a buffer. The data is tightly packed, and copied at once.
void wlk_gpu_upload_image(gpu_image *image, uint32_t level, const void *data);
void wlk_gpu_upload_buffer(gpu_buffer *buffer, const void *data, size_t bytes);

// Likewise some bytes of a buffer, from an offset on.
void wlk_gpu_upload_part(gpu_buffer *buffer, size_t offset, const void *data, size_t bytes);

typedef struct gpu_area {
    uint32_t x, y, width, height;
} gpu_area;

// Likewise a rectangle of one level of a 2-D image.
void wlk_gpu_upload_area(gpu_image *image, uint32_t level, gpu_area area, const void *data);

void wlk_gpu_dispatch(gpu_scope *scope, const gpu_dispatch *dispatch);
void wlk_gpu_draw(gpu_scope *scope, const gpu_draw *draw);

// Copies a buffer back without a stall.
void wlk_gpu_read_back(gpu_buffer *buffer);

// Copies some bytes into the buffer's one copy, which keeps the others. It cannot be read until they have arrived.
void wlk_gpu_read_back_part(gpu_buffer *buffer, size_t offset, size_t bytes);

// The newest copy that has arrived, and the frame that made it; null if there is none. Valid until the next frame.
const void *wlk_gpu_read(const gpu_buffer *buffer, uint64_t *frame);

#endif
