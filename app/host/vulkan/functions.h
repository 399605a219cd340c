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

// Those that whoever draws triangles with the device loads as well.
#define GRAPHICS_RASTER_FUNCTIONS(X)                                                                                   \
    X(AllocateDescriptorSets)                                                                                          \
    X(CmdBeginRenderPass)                                                                                              \
    X(CmdBindDescriptorSets)                                                                                           \
    X(CmdBindPipeline)                                                                                                 \
    X(CmdBindVertexBuffers)                                                                                            \
    X(CmdCopyBuffer)                                                                                                   \
    X(CmdCopyBufferToImage)                                                                                            \
    X(CmdDraw)                                                                                                         \
    X(CmdEndRenderPass)                                                                                                \
    X(CmdSetScissor)                                                                                                   \
    X(CmdSetViewport)                                                                                                  \
    X(CmdUpdateBuffer)                                                                                                 \
    X(CreateDescriptorPool)                                                                                            \
    X(CreateDescriptorSetLayout)                                                                                       \
    X(CreateFramebuffer)                                                                                               \
    X(CreateGraphicsPipelines)                                                                                         \
    X(CreatePipelineLayout)                                                                                            \
    X(CreateRenderPass)                                                                                                \
    X(CreateSampler)                                                                                                   \
    X(CreateShaderModule)                                                                                              \
    X(DestroyDescriptorPool)                                                                                           \
    X(DestroyDescriptorSetLayout)                                                                                      \
    X(DestroyFramebuffer)                                                                                              \
    X(DestroyPipeline)                                                                                                 \
    X(DestroyPipelineLayout)                                                                                           \
    X(DestroyRenderPass)                                                                                               \
    X(DestroySampler)                                                                                                  \
    X(DestroyShaderModule)                                                                                             \
    X(ResetDescriptorPool)                                                                                             \
    X(UpdateDescriptorSets)

#define GRAPHICS_MEMBER(name) PFN_vk##name name;

typedef struct graphics_functions {
    GRAPHICS_FUNCTIONS(GRAPHICS_MEMBER)
} graphics_functions;

#endif
