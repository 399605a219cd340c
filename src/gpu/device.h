// The front of the GPU interface: what its files share.
#ifndef WLK_GPU_DEVICE_H
#define WLK_GPU_DEVICE_H

#include "gpu/backend.h"

enum {
    GPU_MAX_BORROWED = 5,
    GPU_CUBE_FACES = 6,
    GPU_MAX_TIMINGS = 64,
    GPU_MESSAGE_BYTES = 320,
};

// An array that grows and never shrinks.
typedef struct gpu_array {
    void *items;
    uint32_t count, capacity;
} gpu_array;

// Hands out mapped memory that lasts until its frame has completed.
typedef struct gpu_arena {
    gpu_resource *chunks;
    gpu_buffer *current;
    size_t filled;
} gpu_arena;

typedef struct gpu_hazards {
    uint64_t serial; // of the last command recorded
    // Uses of kind [a] by commands up to this serial number precede all uses of kind [b] that are still to come.
    uint64_t ordered[GPU_USE_COUNT][GPU_USE_COUNT];
} gpu_hazards;

struct gpu_device {
    const gpu_backend *backend;
    wlk_allocator allocator;
    gpu_limits limits;
    uint64_t frame, completed, flushes;
    uint64_t memory_bytes;

    bool is_lost; // for good; or with `answers`, as it last was
    wlk_status failure;
    char message[GPU_MESSAGE_BYTES];

    gpu_scope *scopes;
    gpu_resource *unfilled, *retired;
    gpu_pipeline *uncompiled; // the largest first
    bool sealed;              // a new pipeline is refused
    gpu_arena uniforms, uploads;
    gpu_array queue; // of gpu_command
    gpu_hazards hazards;
    gpu_image *borrowed[GPU_MAX_BORROWED];
    uint32_t borrowed_count;
    bool shared; // the next flush exchanges with the host, even with nothing borrowed

    bool timed;
    gpu_timer *timers, *timer; // all, and this frame's
    gpu_timing timings[GPU_MAX_TIMINGS];
    uint32_t timing_count;
};

// device.c

// Keeps a failure whose message has been set, unless one is kept already. True if `status` is WLK_OK.
bool wlk_gpu_check(gpu_device *device, wlk_status status);
#define GPU_FAIL(device, ...) wlk_gpu_abandon(device, wlk_fail(__VA_ARGS__))

// Fails if the device is lost.
wlk_status wlk_gpu_presence(gpu_device *device);

// These two keep the failure if memory runs out. A new item is not cleared.
void *wlk_gpu_allocate(gpu_device *device, size_t bytes);
void *wlk_gpu_append(gpu_device *device, gpu_array *array, size_t item_bytes);

// resource.c

typedef struct gpu_format_info {
    const char *name;
    uint32_t texel_bytes;
    uint32_t usages;
} gpu_format_info;

const gpu_format_info *wlk_gpu_format(gpu_format format);
size_t wlk_gpu_level_bytes(const gpu_image_desc *desc, uint32_t level);
gpu_image *wlk_gpu_new_image(gpu_device *device, const gpu_image_desc *desc);
gpu_buffer *wlk_gpu_new_buffer(gpu_device *device, const char *name, size_t bytes, gpu_memory memory);
gpu_image *wlk_gpu_wrap_foreign(gpu_device *device, const char *name, const gpu_foreign_image *foreign);
void wlk_gpu_delete(gpu_resource *resource);
void wlk_gpu_delete_all(gpu_resource *list);

// Deletes a resource once the current frame has completed.
void wlk_gpu_retire(gpu_resource *resource);
void wlk_gpu_delete_retired(gpu_device *device);

static inline uint32_t gpu_level_size(uint32_t size, uint32_t level) {
    return size >> level ? size >> level : 1;
}

static inline gpu_area gpu_whole_level(const gpu_image_desc *desc, uint32_t level) {
    return (gpu_area){0, 0, gpu_level_size(desc->width, level), gpu_level_size(desc->height, level)};
}

static inline uint32_t gpu_faces(const gpu_image_desc *desc) {
    return desc->cube ? GPU_CUBE_FACES : 1;
}

// pipeline.c and reflect.c

gpu_pipeline *wlk_gpu_new_pipeline(gpu_device *device, const gpu_pipeline_desc *desc);
void wlk_gpu_cancel_compiling(gpu_pipeline *pipeline);

// Adds a shader's resources to the pipeline's slots, and sets the binding numbers in `words`, a copy of its code.
wlk_status wlk_gpu_reflect(gpu_pipeline *pipeline, const gpu_shader *shader, uint32_t *words);

// scope.c

uint32_t wlk_gpu_hash(const char *name);
gpu_device *wlk_gpu_scope_device(const gpu_scope *scope);

// What the slot's name stands for in a scope or its ancestors; no resource if nothing.
gpu_argument wlk_gpu_look_up(const gpu_scope *scope, const gpu_slot *slot);

// arguments.c

// Finds and checks a resource for each slot of the command's pipeline.
bool wlk_gpu_resolve(gpu_scope *scope, const gpu_binding *bindings, gpu_command *command);

// arena.c

// Copy data to where this frame's commands can read it. The argument has no resource after a failure.
gpu_argument wlk_gpu_stage_uniforms(gpu_device *device, const char *name, const void *data, size_t bytes);
gpu_argument wlk_gpu_stage_words(gpu_device *device, const void *data, size_t bytes); // as a readonly buffer
gpu_argument wlk_gpu_stage_upload(gpu_device *device, const void *data, size_t bytes);
void wlk_gpu_recycle_arena(gpu_arena *arena, uint64_t completed);

// hazards.c

// Records one barrier, if the arguments need any, and notes their uses. `earlier` and `later` may ask for one anyway.
void wlk_gpu_order(gpu_device *device, void *commands, const gpu_argument *arguments, uint32_t count, uint32_t earlier,
                   uint32_t later);

// Notes that a barrier has put all earlier work before all later work.
void wlk_gpu_all_ordered(gpu_hazards *hazards);

// timing.c

// Gives a timed frame its timer.
bool wlk_gpu_ready_timer(gpu_device *device);

// Stamps the end of the work under a label, or with an empty label the start of some.
void wlk_gpu_stamp(gpu_device *device, void *commands, gpu_timing span);
void wlk_gpu_collect_timings(gpu_device *device);
void wlk_gpu_delete_timers(gpu_device *device);

#endif
