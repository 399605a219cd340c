#include "stand_in_objects.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,bugprone-macro-parentheses,readability-non-const-parameter)

#define ID(handle) ((uint64_t)(handle))
#define CALLBACKS const VkAllocationCallbacks *callbacks
#define COMMAND(name, ...) static VKAPI_ATTR void VKAPI_CALL name(VkCommandBuffer commands, __VA_ARGS__)
#define CALL(type, name, ...) static VKAPI_ATTR type VKAPI_CALL name(VkDevice device, __VA_ARGS__)
#define ASK(name, ...) static VKAPI_ATTR void VKAPI_CALL name(VkPhysicalDevice device, __VA_ARGS__)

static const uint64_t LARGEST_MEMORY_BYTES = 1ULL << 30;

stand_in_state stand_in;

static void note_most(uint64_t *most, uint64_t value) {
    *most = value > *most ? value : *most;
}

static void *allocate(void *user, size_t bytes, size_t alignment) {
    stand_in.largest_block = bytes > stand_in.largest_block ? bytes : stand_in.largest_block;
    void *block = chance("allocate") || bytes > LARGEST_MEMORY_BYTES ? NULL : aligned_alloc(64, (bytes + 63) / 64 * 64);
    stand_in.blocks += block != NULL;
    return block;
}

static void release(void *user, void *memory) {
    stand_in.blocks--;
    free(memory);
}

const wlk_allocator STAND_IN_ALLOCATOR = {allocate, release, NULL};

// An image counts as a byte a texel.
#define KINDS(X)                                                                                                       \
    X(Buffer, 0, info->size)                                                                                           \
    X(DescriptorSetLayout, 0, 0)                                                                                       \
    X(Framebuffer, ID(info->pAttachments[0]), 0)                                                                       \
    X(Image, 0, (uint64_t)info->extent.width * info->extent.height * info->extent.depth)                               \
    X(ImageView, ID(info->image), 0)                                                                                   \
    X(PipelineLayout, 0, 0)                                                                                            \
    X(QueryPool, 0, 0)                                                                                                 \
    X(RenderPass, 0, 0)                                                                                                \
    X(Sampler, 0, 0)                                                                                                   \
    X(ShaderModule, 0, 0)
#define DEFINE_KIND(kind, needs, bytes)                                                                                \
    CALL(VkResult, Create##kind, const Vk##kind##CreateInfo *info, CALLBACKS, Vk##kind *made) {                        \
        return make("Create" #kind, made, needs, bytes);                                                               \
    }                                                                                                                  \
    CALL(void, Destroy##kind, Vk##kind handle, CALLBACKS) {                                                            \
        destroy(ID(handle));                                                                                           \
    }
KINDS(DEFINE_KIND)

#define DEFINE_MEMORY(kind)                                                                                            \
    CALL(void, Get##kind##MemoryRequirements, Vk##kind handle, VkMemoryRequirements *needs) {                          \
        *needs = (VkMemoryRequirements){find(ID(handle))->bytes, 256, 1};                                              \
    }                                                                                                                  \
    CALL(VkResult, Bind##kind##Memory, Vk##kind handle, VkDeviceMemory memory, VkDeviceSize offset) {                  \
        find(ID(handle))->needs = find(ID(memory))->handle;                                                            \
        return chance("Bind" #kind "Memory");                                                                          \
    }
DEFINE_MEMORY(Buffer)
DEFINE_MEMORY(Image)

#define DEFINE_PIPELINE(kind, module)                                                                                  \
    CALL(VkResult, Create##kind##Pipelines, VkPipelineCache cache, uint32_t count,                                     \
         const Vk##kind##PipelineCreateInfo *info, CALLBACKS, VkPipeline *made) {                                      \
        stand_in.pipelines++;                                                                                          \
        find(ID(module));                                                                                              \
        return make("Create" #kind "Pipelines", made, ID(info->layout), 0);                                            \
    }
DEFINE_PIPELINE(Compute, info->stage.module)
DEFINE_PIPELINE(Graphics, info->pStages[1].module)

CALL(void, DestroyPipeline, VkPipeline handle, CALLBACKS) {
    destroy(ID(handle));
}

// The renderer asks a second time, for memory of any type, and that must fail too.
CALL(VkResult, AllocateMemory, const VkMemoryAllocateInfo *info, CALLBACKS, VkDeviceMemory *made) {
    const bool again = stand_in.failed && stand_in.chances == stand_in.failing && stand_in.is_armed &&
                       strcmp(stand_in.failed, "AllocateMemory") == 0 && !stand_in.is_lost;
    stand_in.chances += again;
    return again || info->allocationSize > LARGEST_MEMORY_BYTES ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                                                : make("AllocateMemory", made, 0, info->allocationSize);
}

CALL(void, FreeMemory, VkDeviceMemory handle, CALLBACKS) {
    destroy(ID(handle));
}

CALL(VkResult, MapMemory, VkDeviceMemory handle, VkDeviceSize offset, VkDeviceSize size, VkMemoryMapFlags flags,
     void **mapped) {
    object *memory = find(ID(handle));
    const VkResult result = chance("MapMemory");
    stand_in.largest_block = memory->bytes > stand_in.largest_block ? memory->bytes : stand_in.largest_block;
    *mapped = memory->mapped = result ? NULL : calloc(1, memory->bytes + 1);
    return result;
}

CALL(VkResult, CreateDescriptorPool, const VkDescriptorPoolCreateInfo *info, CALLBACKS, VkDescriptorPool *made) {
    return make("CreateDescriptorPool", made, 0, 0);
}

CALL(VkResult, ResetDescriptorPool, VkDescriptorPool handle, VkDescriptorPoolResetFlags flags) {
    for (object *pool = find(ID(handle)); pool->sibling;) {
        const uint64_t set = pool->sibling;
        pool->sibling = find(set)->sibling;
        destroy(set);
    }
    return VK_SUCCESS;
}

CALL(void, DestroyDescriptorPool, VkDescriptorPool handle, CALLBACKS) {
    (void)ResetDescriptorPool(device, handle, 0);
    destroy(ID(handle));
}

CALL(VkResult, AllocateDescriptorSets, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *made) {
    const VkResult result = make("AllocateDescriptorSets", made, ID(info->descriptorPool), 0);
    if (result == VK_SUCCESS) {
        find(ID(*made))->sibling = find(ID(info->descriptorPool))->sibling;
        find(ID(info->descriptorPool))->sibling = ID(*made);
    }
    return result;
}

CALL(void, UpdateDescriptorSets, uint32_t count, const VkWriteDescriptorSet *writes, uint32_t copy_count,
     const VkCopyDescriptorSet *copies) {
    object *set = find(ID(writes->dstSet));
    set->bindings = calloc(MOST_BINDINGS, sizeof *set->bindings);
    for (; set->bindings && set->binding_count < count; writes++) {
        const VkDescriptorBufferInfo *part = writes->pBufferInfo;
        set->bindings[set->binding_count++] =
            part ? (binding){ID(part->buffer), part->offset, part->range, writes->descriptorType}
                 : (binding){ID(writes->pImageInfo->imageView), 0, 0, writes->descriptorType};
    }
}

CALL(VkResult, GetQueryPoolResults, VkQueryPool handle, uint32_t first, uint32_t count, size_t bytes, void *data,
     VkDeviceSize stride, VkQueryResultFlags flags) {
    find(ID(handle));
    memset(data, 0, bytes);
    return chance("GetQueryPoolResults");
}

CALL(VkResult, SetDebugUtilsObjectNameEXT, const VkDebugUtilsObjectNameInfoEXT *info) {
    find(info->objectHandle)->name = info->pObjectName;
    return VK_SUCCESS;
}

static object *record(uint64_t handle) {
    stand_in.commands++;
    return use(handle);
}

static const unsigned char *part_of(const object *buffer, uint64_t offset, uint64_t bytes) {
    if (offset + bytes > buffer->bytes) {
        complain(buffer->name, "is used beyond its end");
        return NULL;
    }
    const unsigned char *mapped = find(buffer->needs)->mapped;
    return mapped ? mapped + offset : NULL;
}

// Only the NaN that arithmetic makes, since the others are also integers such as -1.
static void look_for_nan(const unsigned char *block, uint64_t bytes) {
    for (uint64_t at = 0; block && at + 4 <= bytes; at += 4) {
        uint32_t bits = 0;
        memcpy(&bits, block + at, sizeof bits);
        if (bits << 1 == 0x7fc00000U << 1) {
            char place[80];
            (void)snprintf(place, sizeof place, "has a NaN at byte %d of a block of %d", (int)at, (int)bytes);
            complain(label, place);
        }
    }
}

COMMAND(CmdBindDescriptorSets, VkPipelineBindPoint point, VkPipelineLayout layout, uint32_t first, uint32_t count,
        const VkDescriptorSet *sets, uint32_t offset_count, const uint32_t *offsets) {
    const object *set = record(ID(*sets));
    for (const binding *bound = set->bindings; bound < set->bindings + set->binding_count; bound++) {
        object *resource = use(bound->handle);
        resource->is_filled |= bound->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        if (bound->bytes > 0) {
            look_for_nan(part_of(resource, bound->offset, bound->bytes), bound->bytes);
        }
    }
}

COMMAND(CmdCopyBuffer, VkBuffer from, VkBuffer to, uint32_t count, const VkBufferCopy *part) {
    part_of(record(ID(from)), part->srcOffset, part->size);
    use(ID(to))->is_filled |= !part_of(use(ID(to)), part->dstOffset, part->size);
}

COMMAND(CmdCopyBufferToImage, VkBuffer from, VkImage to, VkImageLayout layout, uint32_t count,
        const VkBufferImageCopy *part) {
    record(ID(from));
    use(ID(to))->is_filled = true;
}

COMMAND(CmdDispatch, uint32_t x, uint32_t y, uint32_t z) {
    note_most(&stand_in.most_groups, (uint64_t)x * y * z);
}

COMMAND(CmdDraw, uint32_t count, uint32_t instances, uint32_t first, uint32_t first_instance) {
    note_most(&stand_in.most_vertices, (uint64_t)count * instances);
}

COMMAND(CmdDrawIndexed, uint32_t count, uint32_t instances, uint32_t first, int32_t offset, uint32_t first_instance) {
    CmdDraw(commands, count, instances, first, first_instance);
}

COMMAND(CmdPipelineBarrier, VkPipelineStageFlags from, VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t count,
        const VkMemoryBarrier *memory, uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
        uint32_t image_count, const VkImageMemoryBarrier *images) {
    stand_in.commands++;
    for (uint32_t i = 0; i < image_count; i++) {
        use(ID(images[i].image));
    }
}

COMMAND(CmdBeginDebugUtilsLabelEXT, const VkDebugUtilsLabelEXT *info) {
    label = info->pLabelName;
}

static VKAPI_ATTR void VKAPI_CALL CmdEndRenderPass(VkCommandBuffer commands) {}

#define USERS(X)                                                                                                       \
    X(CmdBeginRenderPass, it->framebuffer, const VkRenderPassBeginInfo *it, VkSubpassContents a)                       \
    X(CmdBindIndexBuffer, it, VkBuffer it, VkDeviceSize a, VkIndexType b)                                              \
    X(CmdBindPipeline, it, VkPipelineBindPoint a, VkPipeline it)                                                       \
    X(CmdClearColorImage, it, VkImage it, VkImageLayout a, const VkClearColorValue *b, uint32_t c,                     \
      const VkImageSubresourceRange *d)                                                                                \
    X(CmdClearDepthStencilImage, it, VkImage it, VkImageLayout a, const VkClearDepthStencilValue *b, uint32_t c,       \
      const VkImageSubresourceRange *d)                                                                                \
    X(CmdDispatchIndirect, it, VkBuffer it, VkDeviceSize a)                                                            \
    X(CmdFillBuffer, it, VkBuffer it, VkDeviceSize a, VkDeviceSize b, uint32_t c)                                      \
    X(CmdResetQueryPool, it, VkQueryPool it, uint32_t a, uint32_t b)                                                   \
    X(CmdWriteTimestamp, it, VkPipelineStageFlagBits a, VkQueryPool it, uint32_t b)
#define DEFINE_USER(name, handle, ...)                                                                                 \
    COMMAND(name, __VA_ARGS__) {                                                                                       \
        record(ID(handle));                                                                                            \
    }
USERS(DEFINE_USER)

COMMAND(CmdSetScissor, uint32_t first, uint32_t count, const VkRect2D *areas) {}

COMMAND(CmdSetViewport, uint32_t first, uint32_t count, const VkViewport *areas) {}

ASK(GetPhysicalDeviceFormatProperties, VkFormat format, VkFormatProperties *properties) {
    *properties = (VkFormatProperties){.optimalTilingFeatures = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT};
}

ASK(GetPhysicalDeviceMemoryProperties, VkPhysicalDeviceMemoryProperties *properties) {
    *properties = (VkPhysicalDeviceMemoryProperties){1, {{0xf, 0}}, .memoryHeapCount = 1};
}

// The least that Vulkan allows.
ASK(GetPhysicalDeviceProperties, VkPhysicalDeviceProperties *properties) {
    *properties = (VkPhysicalDeviceProperties){VK_API_VERSION_1_1, .deviceName = "the stand-in",
                                               .limits = {.maxImageDimension2D = 4096,
                                                          .maxImageDimension3D = 2048,
                                                          .maxStorageBufferRange = 1U << 27,
                                                          .minUniformBufferOffsetAlignment = 256}};
}

ASK(GetPhysicalDeviceQueueFamilyProperties, uint32_t *count, VkQueueFamilyProperties *families) {
    *count = 1;
    *families = (VkQueueFamilyProperties){VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, 1, .timestampValidBits = 64};
}

#define CmdEndDebugUtilsLabelEXT CmdEndRenderPass
#define ENTRY(name) {"vk" #name, (PFN_vkVoidFunction)(PFN_vk##name){name}},

CALL(PFN_vkVoidFunction, GetDeviceProcAddr, const char *name) {
    const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } entries[] = {VULKAN_INSTANCE_FUNCTIONS(ENTRY) VULKAN_DEVICE_FUNCTIONS(ENTRY) VULKAN_DEBUG_FUNCTIONS(ENTRY)};
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        if (strcmp(name, entries[i].name) == 0) {
            return entries[i].function;
        }
    }
    return abort; // the renderer asks for others only to learn that they exist
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_function(VkInstance instance, const char *name) {
    return GetDeviceProcAddr(NULL, name);
}

// NOLINTEND(misc-unused-parameters,bugprone-macro-parentheses,readability-non-const-parameter)

wlk_vulkan_desc stand_in_desc(void) {
    void *any = &stand_in;
    return (wlk_vulkan_desc){sizeof(wlk_vulkan_desc), 0, find_function, any, any, .device = any};
}

wlk_image stand_in_image(wlk_format format, uint32_t width, uint32_t height) {
    const uint64_t handle = add_object("a host's image")->handle;
    stand_in.objects--;
    return (wlk_image){sizeof(wlk_image),       format,       width, height, handle, handle, VK_IMAGE_LAYOUT_GENERAL,
                       VK_IMAGE_LAYOUT_GENERAL, .usage = 0xff};
}

void stand_in_use(uint64_t handle) {
    use(handle);
}

size_t stand_in_filled(const char **names, size_t room) {
    size_t count = 0;
    for (const object *each = objects + 1; each < objects + places && count < room; each++) {
        if (each->name && each->is_filled) {
            names[count++] = each->name;
        }
    }
    return count;
}
