// Chooses the best GPU, and opens and closes it.
#include "host/vulkan/steps.h"

#include <string.h>

enum {
    MAX_DEVICES = 32,
    MAX_QUEUE_FAMILIES = 32,
};

wlk_status graphics_check(graphics *self, VkResult result, const char *action) {
    if (self->complaint[0]) {
        const wlk_status status = wlk_fail(WLK_DEVICE_ERROR, "Vulkan validation: %s", self->complaint);
        self->complaint[0] = '\0';
        return status;
    }
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "the GPU has no memory to %s: lower the size or the quality", action);
    }
    if (result == VK_ERROR_DEVICE_LOST) {
        return wlk_fail(WLK_DEVICE_ERROR, "the GPU was lost in trying to %s: try a lower size or quality", action);
    }
    if (result != VK_SUCCESS) {
        return wlk_fail(WLK_DEVICE_ERROR,
                        "the Vulkan driver failed to %s (VkResult %d): try a lower size or quality, "
                        "or a newer driver",
                        action, (int)result);
    }
    return WLK_OK;
}

static bool find_queue_family(const graphics *self, const host_window *window, VkPhysicalDevice device,
                              uint32_t *family) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    self->vk.GetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (*family = 0; *family < count; ++*family) {
        if ((families[*family].queueFlags & needed) == needed &&
            (!window || window->vulkan_can_present(self->desc.instance, device, *family))) {
            return true;
        }
    }
    return false;
}

static int merit_of(const VkPhysicalDeviceProperties *properties) {
    static const int MERITS[] = {
        [VK_PHYSICAL_DEVICE_TYPE_CPU] = 1,          [VK_PHYSICAL_DEVICE_TYPE_OTHER] = 2,
        [VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU] = 3,  [VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU] = 4,
        [VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU] = 5,
    };
    const bool known = (size_t)properties->deviceType < sizeof MERITS / sizeof MERITS[0];
    return known && properties->apiVersion >= VK_API_VERSION_1_1 ? MERITS[properties->deviceType] : 0;
}

static wlk_status choose_device(graphics *self, const host_window *window) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (self->vk.EnumeratePhysicalDevices(self->desc.instance, &count, devices) < VK_SUCCESS) {
        return graphics_no_driver();
    }
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        self->vk.GetPhysicalDeviceProperties(devices[i], &properties);
        uint32_t family = 0;
        if (merit_of(&properties) > best && find_queue_family(self, window, devices[i], &family)) {
            best = merit_of(&properties);
            self->desc.physical_device = devices[i];
            self->desc.queue_family = family;
            memcpy(self->name, properties.deviceName, sizeof self->name);
        }
    }
    if (best == 0 && window && count > 0) {
        return wlk_fail(WLK_UNSUPPORTED, "no Vulkan device can draw on this display: try --backend opengl");
    }
    return best > 0 ? WLK_OK : graphics_no_driver();
}

static wlk_status open_device(graphics *self, bool presents) {
    // A device that lists this extension must have it enabled.
    const char *subset = "VK_KHR_portability_subset";
    VkExtensionProperties extensions[GRAPHICS_MAX_EXTENSIONS];
    uint32_t count = GRAPHICS_MAX_EXTENSIONS;
    const bool listed =
        self->vk.EnumerateDeviceExtensionProperties(self->desc.physical_device, NULL, &count, extensions) >= VK_SUCCESS;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = self->desc.queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1.0f}};
    const char *wanted[2];
    uint32_t wanted_count = 0;
    if (listed && graphics_has_extension(extensions, count, subset)) {
        wanted[wanted_count++] = subset;
    }
    if (presents) {
        wanted[wanted_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = wanted_count,
        .ppEnabledExtensionNames = wanted,
    };
    const VkResult result = self->vk.CreateDevice(self->desc.physical_device, &info, NULL, &self->desc.device);
    if (result == VK_SUCCESS) {
        self->vk.GetDeviceQueue(self->desc.device, self->desc.queue_family, 0, &self->queue);
    }
    return graphics_check(self, result, "open the device");
}

wlk_status graphics_open(graphics *self, const host_window *window) {
    *self = (graphics){.desc.size = sizeof self->desc};
    wlk_status status = graphics_open_instance(self, window);
    status = status ? status : choose_device(self, window);
    status = status ? status : open_device(self, window != NULL);
    return status ? status : graphics_open_frames(self);
}

wlk_status graphics_close(graphics *self) {
    if (self->queue) {
        graphics_close_frames(self);
        self->vk.DestroyDevice(self->desc.device, NULL);
    }
    if (self->messenger) {
        self->vk.DestroyDebugUtilsMessengerEXT(self->desc.instance, self->messenger, NULL);
    }
    if (self->desc.instance) {
        self->vk.DestroyInstance(self->desc.instance, NULL);
    }
    return graphics_check(self, VK_SUCCESS, "close the device");
}
