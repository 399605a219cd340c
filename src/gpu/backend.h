// What a back end sees of the GPU interface, and what it must supply.
//
// The front checks everything, owns all host memory and decides what waits for what. A back end only translates. It
// extends each struct here by embedding it as the first member of its own.
#ifndef WLK_GPU_BACKEND_H
#define WLK_GPU_BACKEND_H

#include "base/kernel.h"
#include "gpu/gpu.h"
#include "gpu/shader.h"

enum {
    GPU_MAX_SLOTS = 37,                    // resources of one pipeline
    GPU_MAX_ARGUMENTS = GPU_MAX_SLOTS + 3, // and a draw's colour, depth and indices
    GPU_MAX_LEVELS = 16,
    GPU_MAX_STAMPS = 256, // timestamps of one frame
};

// The ways in which commands touch memory. A set of them is a mask of GPU_BIT()s.
typedef enum gpu_use {
    GPU_USE_COMPUTE_READ,
    GPU_USE_COMPUTE_WRITE,
    GPU_USE_DRAW_READ,
    GPU_USE_ATTACHMENT,
    GPU_USE_INDICES,
    GPU_USE_INDIRECT,
    GPU_USE_COPY_READ,
    GPU_USE_COPY_WRITE,
    GPU_USE_HOST_READ,
    GPU_USE_COUNT,
} gpu_use;

#define GPU_BIT(use) (1u << (use))

typedef enum gpu_kind {
    GPU_KIND_IMAGE = 1,
    GPU_KIND_BUFFER,
    GPU_KIND_PIPELINE,
} gpu_kind;

typedef struct gpu_resource {
    gpu_device *device;
    gpu_kind kind;
    const char *name;
    uint64_t memory_bytes;              // set by the back end
    uint64_t frame;                     // once retired, or in a pool: the last frame that uses it
    uint64_t used[GPU_USE_COUNT];       // the serial number of the last command to use it so; 0 for none
    struct gpu_resource *next;          // in whichever list owns it
    struct gpu_resource *next_unfilled; // until it has been filled with zeros
} gpu_resource;

struct gpu_image {
    gpu_resource resource;
    gpu_image_desc desc;       // with at least one level
    gpu_foreign_image foreign; // of a borrowed image; otherwise zeros
};

typedef enum gpu_memory {
    GPU_MEMORY_DEVICE,
    GPU_MEMORY_UNIFORM,  // the host writes it, and shaders read it
    GPU_MEMORY_UPLOAD,   // the host writes it, and copies read it
    GPU_MEMORY_READBACK, // copies write it, and the host reads it
} gpu_memory;

struct gpu_buffer {
    gpu_resource resource;
    gpu_memory memory;
    size_t bytes;
    unsigned char *mapped; // set by the back end, for all but device memory
    gpu_resource *copies;  // the buffers that it is read back through
};

typedef enum gpu_slot_kind {
    GPU_SLOT_UNIFORMS,
    GPU_SLOT_BUFFER,
    GPU_SLOT_SAMPLER,
    GPU_SLOT_IMAGE,
} gpu_slot_kind;

// A resource as a shader declares it. Its index in the pipeline is its binding number.
typedef struct gpu_slot {
    const char *name;
    uint32_t hash;
    gpu_slot_kind kind;
    bool reads, writes;
    bool as_buffer;             // of uniforms: bound as a storage buffer, for a software driver
    bool volume, cube, integer; // of an image or a sampler
    gpu_format format;          // of an image
    uint32_t bytes;             // of a block, without any array of open length
    struct {
        bool used;
        uint32_t binding; // the number that it was compiled with
    } declared[2];        // in the compute or vertex shader, and in the fragment shader
} gpu_slot;

struct gpu_pipeline {
    gpu_resource resource;
    gpu_pipeline_desc desc;
    size_t word_count; // of its shaders together
    gpu_pipeline *next_uncompiled;
    uint32_t group_size[3];
    uint32_t slot_count;
    gpu_slot slots[GPU_MAX_SLOTS];
};

// Holds the timestamps of one frame.
typedef struct gpu_timer {
    struct gpu_timer *next;
    uint64_t frame;
    uint32_t count;
    bool overflowed;
    gpu_timing spans[GPU_MAX_STAMPS]; // the work that ends at each stamp; with no name, none
} gpu_timer;

typedef struct gpu_argument {
    gpu_resource *resource;
    uint32_t uses;
    uint32_t level;
    size_t offset, bytes;
} gpu_argument;

typedef enum gpu_command_kind {
    GPU_COMMAND_DISPATCH,
    GPU_COMMAND_DRAW,
    GPU_COMMAND_UPLOAD,
    GPU_COMMAND_READ_BACK,
} gpu_command_kind;

typedef struct gpu_command {
    gpu_command_kind kind;
    gpu_label label;
    gpu_pipeline *pipeline;
    uint32_t groups[3];
    uint32_t count, instances;
    uint32_t viewport[4];
    gpu_area area; // of an upload to an image
    bool clear_color;
    gpu_buffer *indirect, *indices;
    gpu_image *color, *depth;
    uint64_t prepared[2]; // the back end's own
    // First the pipeline's slots, or a copy's source and target.
    uint32_t argument_count;
    gpu_argument arguments[GPU_MAX_ARGUMENTS];
} gpu_command;

// A function with a status has set the message if it fails, and its object is then destroyed like any other.
// Those that take `commands` record into the host's, and cannot fail.
typedef struct gpu_backend {
    size_t device_bytes, image_bytes, buffer_bytes, pipeline_bytes, timer_bytes;
    bool immediate; // commands run as they are recorded, so `commands` is ignored
    void (*destroy_device)(gpu_device *device);
    bool (*answers)(gpu_device *device); // optional, for an API whose calls do not tell of a loss

    wlk_status (*create_image)(gpu_image *image);
    wlk_status (*create_buffer)(gpu_buffer *buffer);
    // `stages` is the compute shader, or the vertex and the fragment shader, with binding numbers to match the slots.
    wlk_status (*create_pipeline)(gpu_pipeline *pipeline, const gpu_shader *stages);
    // Compiles a list of those, which runs from the largest to the smallest. `executor` may be null.
    wlk_status (*compile_pipelines)(gpu_pipeline *first, wlk_executor *executor);
    void (*destroy)(gpu_resource *resource);
    wlk_status (*borrow)(gpu_image *image); // checks and adopts image->foreign, which is never destroyed
    gpu_exported (*export_image)(const gpu_image *image);
    void (*receive)(const gpu_buffer *copy); // optional: brings `mapped` up to date, once a readback has arrived

    wlk_status (*create_timer)(gpu_device *device, gpu_timer *timer);
    void (*destroy_timer)(gpu_device *device, gpu_timer *timer);
    // Gives the time from each stamp's predecessor to it, or false if the stamps have not arrived.
    bool (*read_timer)(gpu_device *device, const gpu_timer *timer, double *ms);

    // Optional: does all that could fail in recording a dispatch or a draw.
    // What it takes is free once `frame` has completed.
    wlk_status (*prepare)(gpu_command *command, uint64_t frame, uint64_t completed);

    // Takes the borrowed images from the host, or hands them back: all earlier work then precedes all later work.
    void (*exchange)(gpu_device *device, void *commands, gpu_image *const *images, uint32_t count, bool back);
    void (*fill_with_zeros)(gpu_device *device, void *commands, gpu_resource *resource);
    // All earlier uses in one mask precede all later uses in the other.
    void (*barrier)(gpu_device *device, void *commands, uint32_t earlier, uint32_t later);
    void (*record)(gpu_device *device, void *commands, const gpu_command *command);
    // Takes stamp `timer->count`, once all earlier work has ended.
    void (*stamp)(gpu_device *device, void *commands, const gpu_timer *timer);
    void (*finish)(gpu_device *device); // optional: follows all that a flush has recorded
} gpu_backend;

typedef struct gpu_limits {
    uint32_t image_size, volume_size; // texels along an edge
    size_t buffer_bytes;
    uint32_t uniform_alignment;
    bool software; // the driver runs on the processor
    bool timestamps;
} gpu_limits;

// Zeroed memory for a back end's device, with the front's part set up. The back end then sets the limits.
gpu_device *wlk_gpu_allocate_device(const gpu_backend *backend, const wlk_allocator *allocator);

#endif
