// Scopes: who owns each resource, and what each name stands for.
#include "gpu/device.h"

#include <string.h>

typedef enum entry_kind {
    ENTRY_EMPTY,
    ENTRY_OWNED,
    ENTRY_ALIAS,
    ENTRY_BLOCK,    // lasts for a frame
    ENTRY_BORROWED, // lasts for a flush
} entry_kind;

typedef struct entry {
    uint32_t hash;
    entry_kind kind;
    const char *name;
    uint64_t made; // the frame of a block, or the flush of a borrowed image
    gpu_argument value;
} entry;

struct gpu_scope {
    gpu_device *device;
    gpu_scope *parent, *next;
    gpu_array entries;
    gpu_resource *pipelines;
};

// FNV-1a (Fowler, Noll and Vo).
uint32_t wlk_gpu_hash(const char *name) {
    uint32_t hash = 2166136261u;
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * 16777619u;
    }
    return hash;
}

gpu_device *wlk_gpu_scope_device(const gpu_scope *scope) {
    return scope->device;
}

gpu_scope *wlk_gpu_scope(gpu_device *device, gpu_scope *parent) {
    gpu_scope *scope = device ? wlk_gpu_allocate(device, sizeof *scope) : NULL;
    if (scope) {
        *scope = (gpu_scope){.device = device, .parent = parent, .next = device->scopes};
        device->scopes = scope;
    }
    return scope;
}

// Retires what an entry owns, and empties the entries that name it.
static void disown(gpu_device *device, const entry *owner) {
    if (owner->kind != ENTRY_OWNED) {
        return;
    }
    gpu_resource *resource = owner->value.resource;
    for (gpu_scope *scope = device->scopes; scope; scope = scope->next) {
        entry *entries = scope->entries.items;
        for (uint32_t i = 0; i < scope->entries.count; i++) {
            if (entries[i].value.resource == resource) {
                entries[i].kind = ENTRY_EMPTY;
            }
        }
    }
    wlk_gpu_retire(resource);
}

void wlk_gpu_scope_destroy(gpu_scope *scope) {
    if (!scope) {
        return;
    }
    gpu_device *device = scope->device;
    const entry *entries = scope->entries.items;
    for (uint32_t i = 0; i < scope->entries.count; i++) {
        disown(device, &entries[i]);
    }
    while (scope->pipelines) {
        gpu_resource *pipeline = scope->pipelines;
        scope->pipelines = pipeline->next;
        wlk_gpu_retire(pipeline);
    }
    gpu_scope **link = &device->scopes;
    while (*link != scope) {
        link = &(*link)->next;
    }
    *link = scope->next;
    wlk_release(&device->allocator, scope->entries.items);
    wlk_release(&device->allocator, scope);
}

static entry *find(const gpu_scope *scope, const char *name, uint32_t hash) {
    entry *entries = scope->entries.items;
    for (uint32_t i = 0; i < scope->entries.count; i++) {
        if (entries[i].hash == hash && strcmp(entries[i].name, name) == 0) {
            return &entries[i];
        }
    }
    return NULL;
}

// The scope's entry for a name, which is added if it is new. Null after a failure.
static entry *entry_for(gpu_scope *scope, const char *name) {
    if (!scope) {
        return NULL;
    }
    if (!name) {
        GPU_FAIL(scope->device, WLK_INVALID, "a GPU resource has no name");
        return NULL;
    }
    const uint32_t hash = wlk_gpu_hash(name);
    entry *found = find(scope, name, hash);
    if (!found) {
        found = wlk_gpu_append(scope->device, &scope->entries, sizeof *found);
        if (found) {
            *found = (entry){.hash = hash, .name = name};
        }
    }
    return found;
}

static bool is_live(const gpu_device *device, const entry *named) {
    switch (named->kind) {
    case ENTRY_EMPTY:
        return false;
    case ENTRY_BLOCK:
        return named->made == device->frame;
    case ENTRY_BORROWED:
        return named->made == device->flushes;
    default:
        return true;
    }
}

gpu_argument wlk_gpu_look_up(const gpu_scope *scope, const gpu_slot *slot) {
    for (; scope; scope = scope->parent) {
        const entry *found = find(scope, slot->name, slot->hash);
        if (found && is_live(scope->device, found)) {
            return found->value;
        }
    }
    return (gpu_argument){0};
}

gpu_exported wlk_gpu_export(gpu_scope *scope, const char *name) {
    const gpu_resource *found = wlk_gpu_look_up(scope, &(gpu_slot){.name = name, .hash = wlk_gpu_hash(name)}).resource;
    if (!found || found->kind != GPU_KIND_IMAGE) {
        return (gpu_exported){0};
    }
    return found->device->backend->export_image((const gpu_image *)found);
}

// Gives a name a new meaning, and returns its resource. With none, the name is left empty.
static void *assign(gpu_device *device, entry *named, entry_kind kind, gpu_argument value) {
    disown(device, named);
    named->kind = value.resource ? kind : ENTRY_EMPTY;
    named->made = kind == ENTRY_BLOCK ? device->frame : device->flushes;
    named->value = value;
    return value.resource;
}

static void *owned(const entry *named, gpu_kind kind) {
    return named->kind == ENTRY_OWNED && named->value.resource->kind == kind ? named->value.resource : NULL;
}

static bool same_image(const gpu_image_desc *a, const gpu_image_desc *b) {
    return a->format == b->format && a->width == b->width && a->height == b->height && a->depth == b->depth &&
           a->levels == b->levels && a->usage == b->usage && a->wrap == b->wrap && a->cube == b->cube;
}

gpu_image *wlk_gpu_image(gpu_scope *scope, const gpu_image_desc *desc) {
    entry *named = entry_for(scope, desc->name);
    if (!named) {
        return NULL;
    }
    gpu_image_desc wanted = *desc;
    wanted.levels = wanted.levels ? wanted.levels : 1;
    gpu_image *image = owned(named, GPU_KIND_IMAGE);
    if (image && same_image(&image->desc, &wanted)) {
        return image;
    }
    image = wlk_gpu_new_image(scope->device, &wanted);
    return assign(scope->device, named, ENTRY_OWNED, (gpu_argument){.resource = (gpu_resource *)image});
}

gpu_buffer *wlk_gpu_buffer(gpu_scope *scope, const char *name, size_t bytes) {
    entry *named = entry_for(scope, name);
    if (!named) {
        return NULL;
    }
    gpu_buffer *buffer = owned(named, GPU_KIND_BUFFER);
    if (buffer && buffer->bytes == bytes) {
        return buffer;
    }
    buffer = wlk_gpu_new_buffer(scope->device, name, bytes, GPU_MEMORY_DEVICE);
    return assign(scope->device, named, ENTRY_OWNED,
                  (gpu_argument){.resource = (gpu_resource *)buffer, .bytes = bytes});
}

static bool same_pipeline(const gpu_pipeline_desc *a, const gpu_pipeline_desc *b) {
    return a->compute == b->compute && a->vertex == b->vertex && a->fragment == b->fragment &&
           a->color_format == b->color_format && a->reversed_depth == b->reversed_depth;
}

void wlk_gpu_seal(gpu_scope *scope, bool sealed) {
    if (scope) {
        scope->device->sealed = sealed;
    }
}

gpu_pipeline *wlk_gpu_pipeline(gpu_scope *scope, const gpu_pipeline_desc *desc) {
    for (const gpu_scope *owner = scope; owner; owner = owner->parent) {
        for (gpu_resource *resource = owner->pipelines; resource; resource = resource->next) {
            if (same_pipeline(&((gpu_pipeline *)resource)->desc, desc)) {
                return (gpu_pipeline *)resource;
            }
        }
    }
    if (scope && scope->device->sealed) {
        const gpu_shader *shader = desc->compute ? desc->compute : desc->vertex;
        GPU_FAIL(scope->device, WLK_INVALID, "the pipeline of \"%s\" was not made before the frames", shader->name);
        return NULL;
    }
    gpu_pipeline *pipeline = scope ? wlk_gpu_new_pipeline(scope->device, desc) : NULL;
    if (pipeline) {
        pipeline->resource.next = scope->pipelines;
        scope->pipelines = &pipeline->resource;
    }
    return pipeline;
}

void wlk_gpu_alias(gpu_scope *scope, const char *name, gpu_image *image) {
    entry *named = entry_for(scope, name);
    if (!named) {
        return;
    }
    if (named->kind == ENTRY_OWNED) {
        GPU_FAIL(scope->device, WLK_INVALID, "alias \"%s\" is already a resource's own name", name);
        return;
    }
    const entry_kind kind = image && image->foreign.handle ? ENTRY_BORROWED : ENTRY_ALIAS;
    assign(scope->device, named, kind, (gpu_argument){.resource = (gpu_resource *)image});
}

void wlk_gpu_block(gpu_scope *scope, const char *name, const void *data, uint32_t bytes) {
    entry *named = entry_for(scope, name);
    if (named) {
        assign(scope->device, named, ENTRY_BLOCK, wlk_gpu_stage_uniforms(scope->device, name, data, bytes));
    }
}

gpu_image *wlk_gpu_borrow(gpu_scope *scope, const char *name, const gpu_foreign_image *image) {
    entry *named = entry_for(scope, name);
    if (!named) {
        return NULL;
    }
    gpu_image *borrowed = wlk_gpu_wrap_foreign(scope->device, name, image);
    return assign(scope->device, named, ENTRY_BORROWED, (gpu_argument){.resource = (gpu_resource *)borrowed});
}
