// Every Vulkan function that the program calls, once it has an instance.
#ifndef APP_HOST_VULKAN_FUNCTIONS_H
#define APP_HOST_VULKAN_FUNCTIONS_H

#include <vulkan/vulkan_core.h>

#define GRAPHICS_FUNCTIONS(X)                                                                                          \
    X(AllocateCommandBuffers)                                                                                          \
    X(AllocateMemory)                                                                                                  \
    X(BeginCommandBuffer)                                                                                              \
    X(BindBufferMemory)                                                                                                \
    X(BindImageMemory)                                                                                                 \
    X(CmdClearColorImage)                                                                                              \
    X(CmdClearDepthStencilImage)                                                                                       \
    X(CmdCopyImage)                                                                                                    \
    X(CmdCopyImageToBuffer)                                                                                            \
    X(CmdPipelineBarrier)                                                                                              \
    X(CreateBuffer)                                                                                                    \
    X(CreateCommandPool)                                                                                               \
    X(CreateDebugUtilsMessengerEXT)                                                                                    \
    X(CreateDevice)                                                                                                    \
    X(CreateFence)                                                                                                     \
    X(CreateImage)                                                                                                     \
    X(CreateImageView)                                                                                                 \
    X(DestroyBuffer)                                                                                                   \
    X(DestroyCommandPool)                                                                                              \
    X(DestroyDebugUtilsMessengerEXT)                                                                                   \
    X(DestroyDevice)                                                                                                   \
    X(DestroyFence)                                                                                                    \
    X(DestroyImage)                                                                                                    \
    X(DestroyImageView)                                                                                                \
    X(DestroyInstance)                                                                                                 \
    X(EndCommandBuffer)                                                                                                \
    X(EnumerateDeviceExtensionProperties)                                                                              \
    X(EnumeratePhysicalDevices)                                                                                        \
    X(FreeMemory)                                                                                                      \
    X(GetBufferMemoryRequirements)                                                                                     \
    X(GetDeviceQueue)                                                                                                  \
    X(GetImageMemoryRequirements)                                                                                      \
    X(GetPhysicalDeviceMemoryProperties)                                                                               \
    X(GetPhysicalDeviceProperties)                                                                                     \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                                          \
    X(MapMemory)                                                                                                       \
    X(QueueSubmit)                                                                                                     \
    X(QueueWaitIdle)                                                                                                   \
    X(ResetFences)                                                                                                     \
    X(WaitForFences)

#define GRAPHICS_MEMBER(name) PFN_vk##name name;

typedef struct graphics_functions {
    GRAPHICS_FUNCTIONS(GRAPHICS_MEMBER)
} graphics_functions;

#endif
