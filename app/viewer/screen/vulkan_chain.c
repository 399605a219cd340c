// The window's swapchain, which is made anew when the window changes.
#include "viewer/screen/vulkan.h"

enum {
    MOST_FORMATS = 256
};

// The picture is sRGB already, and must not be encoded again.
wlk_status screen_choose_format(vulkan_screen *self) {
    VkSurfaceFormatKHR formats[MOST_FORMATS];
    uint32_t count = MOST_FORMATS;
    const VkResult result =
        self->vk.GetPhysicalDeviceSurfaceFormatsKHR(self->gpu->desc.physical_device, self->surface, &count, formats);
    for (uint32_t i = 0; i < count && result >= VK_SUCCESS; i++) {
        const bool is_plain =
            formats[i].format == VK_FORMAT_B8G8R8A8_UNORM || formats[i].format == VK_FORMAT_R8G8B8A8_UNORM;
        if (is_plain && formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            self->format = formats[i];
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_UNSUPPORTED, "Vulkan offers this display no plain 8-bit format: try --backend opengl");
}

void screen_destroy_chain(vulkan_screen *self, swapchain *chain) {
    for (uint32_t i = 0; i < MOST_CHAIN_IMAGES; i++) {
        self->vk.DestroyFramebuffer(self->device, chain->framebuffers[i], NULL);
        self->gpu->vk.DestroyImageView(self->device, chain->views[i], NULL);
    }
    self->vk.DestroySwapchainKHR(self->device, chain->handle, NULL);
    *chain = (swapchain){0};
}

static uint32_t within(uint32_t value, uint32_t least, uint32_t most) {
    const uint32_t raised = value < least ? least : value;
    return raised > most ? most : raised;
}

static VkResult create_targets(vulkan_screen *self) {
    swapchain *chain = &self->chain;
    VkImage images[MOST_CHAIN_IMAGES];
    chain->count = MOST_CHAIN_IMAGES;
    VkResult result = self->vk.GetSwapchainImagesKHR(self->device, chain->handle, &chain->count, images);
    for (uint32_t i = 0; i < chain->count && result == VK_SUCCESS; i++) {
        const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                            .image = images[i],
                                            .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                            .format = self->format.format,
                                            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        const VkFramebufferCreateInfo target = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                NULL,
                                                0,
                                                self->pass,
                                                1,
                                                &chain->views[i],
                                                chain->extent.width,
                                                chain->extent.height,
                                                1};
        result = self->gpu->vk.CreateImageView(self->device, &view, NULL, &chain->views[i]);
        result = result ? result : self->vk.CreateFramebuffer(self->device, &target, NULL, &chain->framebuffers[i]);
    }
    return result;
}

static VkResult renew_chain(vulkan_screen *self, const uint32_t size_px[2]) {
    VkSurfaceCapabilitiesKHR can;
    VkResult result =
        self->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(self->gpu->desc.physical_device, self->surface, &can);
    if (result != VK_SUCCESS || can.maxImageExtent.width == 0 || can.maxImageExtent.height == 0) {
        return result ? result : VK_ERROR_OUT_OF_DATE_KHR;
    }
    swapchain old = self->chain;
    self->chain = (swapchain){.extent = {within(size_px[0], can.minImageExtent.width, can.maxImageExtent.width),
                                         within(size_px[1], can.minImageExtent.height, can.maxImageExtent.height)},
                              .asked_px = {size_px[0], size_px[1]}};
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = self->surface,
        .minImageCount = can.minImageCount,
        .imageFormat = self->format.format,
        .imageColorSpace = self->format.colorSpace,
        .imageExtent = self->chain.extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = can.currentTransform,
        .compositeAlpha = can.supportedCompositeAlpha & -can.supportedCompositeAlpha, // opaque, if it has that
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = old.handle,
    };
    (void)self->gpu->vk.QueueWaitIdle(self->gpu->queue);
    result = self->vk.CreateSwapchainKHR(self->device, &info, NULL, &self->chain.handle);
    self->chain.handle = result == VK_SUCCESS ? self->chain.handle : VK_NULL_HANDLE;
    screen_destroy_chain(self, &old);
    self->is_chain_stale = result != VK_SUCCESS;
    return result ? result : create_targets(self);
}

static VkResult note_staleness(vulkan_screen *self, VkResult result) {
    const bool is_stale = result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR;
    self->is_chain_stale = self->is_chain_stale || is_stale;
    return is_stale ? VK_SUCCESS : result;
}

VkResult screen_acquire(vulkan_screen *self, const uint32_t size_px[2], uint32_t *index) {
    const bool fits = !self->is_chain_stale && memcmp(self->chain.asked_px, size_px, sizeof self->chain.asked_px) == 0;
    VkResult result = fits ? VK_SUCCESS : renew_chain(self, size_px);
    if (result == VK_SUCCESS) {
        result = self->vk.AcquireNextImageKHR(self->device, self->chain.handle, UINT64_MAX, VK_NULL_HANDLE,
                                              self->acquired, index);
    }
    if (result < VK_SUCCESS) {
        *index = UINT32_MAX;
        return note_staleness(self, result);
    }
    result = note_staleness(self, result);
    result = result ? result : self->gpu->vk.WaitForFences(self->device, 1, &self->acquired, VK_TRUE, UINT64_MAX);
    return result ? result : self->gpu->vk.ResetFences(self->device, 1, &self->acquired);
}

VkResult screen_present(vulkan_screen *self, uint32_t index) {
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .swapchainCount = 1,
                                   .pSwapchains = &self->chain.handle,
                                   .pImageIndices = &index};
    return note_staleness(self, self->vk.QueuePresentKHR(self->gpu->queue, &info));
}
