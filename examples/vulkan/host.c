// The device, its images and its frames.
#include "host.h"

static void create_instance(vulkan_host *host) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
    MUST(vkCreateInstance(&instance, NULL, &host->instance));
    uint32_t count = 1;
    MUST(vkEnumeratePhysicalDevices(host->instance, &count, &host->physical_device));
    require(count == 1, "there is no Vulkan device");
}

static uint32_t find_queue_family(VkPhysicalDevice device) {
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[16];
    uint32_t count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    uint32_t family = 0;
    while (family < count && (families[family].queueFlags & wanted) != wanted) {
        family++;
    }
    require(family < count, "the device has no queue for graphics and compute");
    return family;
}

static void create_device(vulkan_host *host) {
    host->queue_family = find_queue_family(host->physical_device);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = host->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    MUST(vkCreateDevice(host->physical_device, &device, NULL, &host->device));
    vkGetDeviceQueue(host->device, host->queue_family, 0, &host->queue);
}

static VkDeviceMemory allocate(const vulkan_host *host, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(host->physical_device, &kinds);
    uint32_t type = 0;
    while (type < kinds.memoryTypeCount &&
           !((needs.memoryTypeBits >> type & 1) && (kinds.memoryTypes[type].propertyFlags & flags) == flags)) {
        type++;
    }
    require(type < kinds.memoryTypeCount, "the device has no suitable memory");
    const VkMemoryAllocateInfo request = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    MUST(vkAllocateMemory(host->device, &request, NULL, &memory));
    return memory;
}

static host_image create_image(const vulkan_host *host, VkFormat format, VkImageUsageFlags usage) {
    const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {host->width, host->height, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = usage};
    host_image made = {.usage = usage};
    VkMemoryRequirements needs;
    MUST(vkCreateImage(host->device, &image, NULL, &made.handle));
    vkGetImageMemoryRequirements(host->device, made.handle, &needs);
    made.memory = allocate(host, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    MUST(vkBindImageMemory(host->device, made.handle, made.memory, 0));

    const VkImageAspectFlags aspect = format == DEPTH_FORMAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = made.handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = {aspect, 0, 1, 0, 1}};
    MUST(vkCreateImageView(host->device, &view, NULL, &made.view));
    return made;
}

static void create_frames(vulkan_host *host) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, host->queue_family};
    MUST(vkCreateCommandPool(host->device, &pool, NULL, &host->pool));
    const VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, host->pool,
                                                 VK_COMMAND_BUFFER_LEVEL_PRIMARY, FRAMES_IN_FLIGHT};
    MUST(vkAllocateCommandBuffers(host->device, &buffers, host->commands));
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        MUST(vkCreateFence(host->device, &fence, NULL, &host->fences[i]));
    }
}

vulkan_host host_create(uint32_t width, uint32_t height) {
    vulkan_host host = {.width = width, .height = height};
    create_instance(&host);
    create_device(&host);
    // Storage and sampled usage let compute shaders work on them.
    const VkImageUsageFlags storage = VK_IMAGE_USAGE_STORAGE_BIT;
    const VkImageUsageFlags sampled = VK_IMAGE_USAGE_SAMPLED_BIT;
    host.color = create_image(&host, COLOR_FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | storage | sampled);
    host.depth = create_image(&host, DEPTH_FORMAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | sampled);
    host.output = create_image(&host, VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_TRANSFER_SRC_BIT | storage);
    create_frames(&host);
    host_create_pass(&host);
    return host;
}

void host_destroy(vulkan_host *host) {
    vkDestroyPipeline(host->device, host->pipeline, NULL);
    vkDestroyPipelineLayout(host->device, host->layout, NULL);
    vkDestroyFramebuffer(host->device, host->framebuffer, NULL);
    vkDestroyRenderPass(host->device, host->pass, NULL);
    const host_image images[] = {host->color, host->depth, host->output};
    for (size_t i = 0; i < sizeof images / sizeof images[0]; i++) {
        vkDestroyImageView(host->device, images[i].view, NULL);
        vkDestroyImage(host->device, images[i].handle, NULL);
        vkFreeMemory(host->device, images[i].memory, NULL);
    }
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        vkDestroyFence(host->device, host->fences[i], NULL);
    }
    vkDestroyCommandPool(host->device, host->pool, NULL);
    vkDestroyDevice(host->device, NULL);
    vkDestroyInstance(host->instance, NULL);
}

VkCommandBuffer host_begin_frame(vulkan_host *host) {
    const uint64_t slot = ++host->frame % FRAMES_IN_FLIGHT;
    MUST(vkWaitForFences(host->device, 1, &host->fences[slot], VK_TRUE, UINT64_MAX));
    MUST(vkResetFences(host->device, 1, &host->fences[slot]));
    host->completed = host->frame > FRAMES_IN_FLIGHT ? host->frame - FRAMES_IN_FLIGHT : 0;
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    MUST(vkBeginCommandBuffer(host->commands[slot], &begin));
    return host->commands[slot];
}

void host_submit(const vulkan_host *host) {
    const uint64_t slot = host->frame % FRAMES_IN_FLIGHT;
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &host->commands[slot]};
    MUST(vkEndCommandBuffer(host->commands[slot]));
    MUST(vkQueueSubmit(host->queue, 1, &submit, host->fences[slot]));
}

static void copy_output(vulkan_host *host, VkBuffer buffer) {
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {host->width, host->height, 1}};
    const VkMemoryBarrier to_cpu = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                    VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands = host_begin_frame(host);
    vkCmdCopyImageToBuffer(commands, host->output.handle, OUTPUT_LAYOUT, buffer, 1, &whole);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_cpu, 0, NULL,
                         0, NULL);
    host_submit(host);
    MUST(vkDeviceWaitIdle(host->device));
}

void host_save_output(vulkan_host *host, const char *path) {
    const VkBufferCreateInfo desc = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = (VkDeviceSize)host->width * host->height * 4,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    VkMemoryRequirements needs;
    MUST(vkCreateBuffer(host->device, &desc, NULL, &buffer));
    vkGetBufferMemoryRequirements(host->device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(host, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    MUST(vkBindBufferMemory(host->device, buffer, memory, 0));
    copy_output(host, buffer);

    void *rgba = NULL;
    MUST(vkMapMemory(host->device, memory, 0, VK_WHOLE_SIZE, 0, &rgba));
    write_picture(path, rgba, host->width, host->height, false);
    vkDestroyBuffer(host->device, buffer, NULL);
    vkFreeMemory(host->device, memory, NULL);
}
