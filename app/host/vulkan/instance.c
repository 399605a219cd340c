// Makes the Vulkan instance, with validation if the environment asks for it.
#include "host/vulkan/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wlk_status graphics_no_driver(void) {
    return wlk_fail(WLK_UNSUPPORTED, "no Vulkan 1.1 driver was found: install your GPU's, or Mesa's software one "
                                     "(mesa-vulkan-drivers on Debian and Ubuntu)");
}

bool graphics_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(extensions[i].extensionName, name) == 0) {
            return true;
        }
    }
    return false;
}

// MoltenVK is listed only to those who ask for drivers of the portability subset.
static bool knows_portability(PFN_vkGetInstanceProcAddr get) {
    const PFN_vkEnumerateInstanceExtensionProperties enumerate =
        (PFN_vkEnumerateInstanceExtensionProperties)get(NULL, "vkEnumerateInstanceExtensionProperties");
    VkExtensionProperties extensions[GRAPHICS_MAX_EXTENSIONS];
    uint32_t count = GRAPHICS_MAX_EXTENSIONS;
    return enumerate(NULL, &count, extensions) >= VK_SUCCESS &&
           graphics_has_extension(extensions, count, "VK_KHR_portability_enumeration");
}

static VkResult create_instance(graphics *self, const host_window *window, bool validate) {
    const PFN_vkGetInstanceProcAddr get = self->desc.get_instance_proc_addr;
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "welkin", .apiVersion = VK_API_VERSION_1_1};
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[3 + HOST_MOST_WINDOW_EXTENSIONS];
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .ppEnabledLayerNames = &layer,
                                 .ppEnabledExtensionNames = extensions};
    for (uint32_t i = 0; window && i < window->vulkan_extension_count && i < HOST_MOST_WINDOW_EXTENSIONS; i++) {
        extensions[info.enabledExtensionCount++] = window->vulkan_extensions[i];
    }
    if (validate) {
        info.pNext = &features;
        info.enabledLayerCount = 1;
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
#ifdef VK_KHR_portability_enumeration
    if (knows_portability(get)) {
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    }
#endif
    return ((PFN_vkCreateInstance)get(NULL, "vkCreateInstance"))(&info, NULL, &self->desc.instance);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL keep_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                     VkDebugUtilsMessageTypeFlagsEXT types,
                                                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity;
    (void)types;
    graphics *self = user;
    if (!self->complaint[0]) {
        (void)snprintf(self->complaint, sizeof self->complaint, "%s", data->pMessage);
    }
    return VK_FALSE;
}

static wlk_status listen_to_validation(graphics *self) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = keep_complaint,
        .pUserData = self,
    };
    const VkResult result = self->vk.CreateDebugUtilsMessengerEXT(self->desc.instance, &info, NULL, &self->messenger);
    return graphics_check(self, result, "start validation");
}

wlk_status graphics_open_instance(graphics *self, const host_window *window) {
    const PFN_vkGetInstanceProcAddr get = graphics_open_loader();
    if (!get) {
        return wlk_fail(WLK_UNSUPPORTED, "the Vulkan loader is missing: install it and a driver "
                                         "(libvulkan1 and mesa-vulkan-drivers on Debian and Ubuntu)");
    }
    self->desc.get_instance_proc_addr = get;
    const VkResult result = create_instance(self, window, host_validates());
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        return wlk_fail(WLK_UNSUPPORTED, "the Vulkan validation layer is missing: unset WELKIN_VALIDATE, or install it "
                                         "(vulkan-validationlayers on Debian and Ubuntu)");
    }
    if (result != VK_SUCCESS) {
        self->desc.instance = VK_NULL_HANDLE;
        return graphics_no_driver();
    }
#define LOAD(name) self->vk.name = (PFN_vk##name)get(self->desc.instance, "vk" #name);
    GRAPHICS_FUNCTIONS(LOAD)
    return host_validates() ? listen_to_validation(self) : WLK_OK;
}
