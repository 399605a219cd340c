// The screen's one pipeline.
#include "viewer/screen/vulkan.h"

#include <stddef.h>

static VkResult create_pass(vulkan_screen *self) {
    const VkAttachmentDescription target = {.format = self->format.format,
                                            .samples = VK_SAMPLE_COUNT_1_BIT,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                            .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments =
                                              &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
    const VkSubpassDependency after_all = {.srcSubpass = VK_SUBPASS_EXTERNAL,
                                           .srcStageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                           .dstStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                           .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                           .dstAccessMask =
                                               VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    const VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 1, &target, 1, &subpass, 1, &after_all};
    return self->vk.CreateRenderPass(self->device, &info, NULL, &self->pass);
}

static VkResult create_sampler(vulkan_screen *self, VkFilter filter, VkSampler *made) {
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return self->vk.CreateSampler(self->device, &info, NULL, made);
}

static VkResult create_sets(vulkan_screen *self) {
    const VkDescriptorSetLayoutBinding image = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 1,
                                                    &image};
    const VkDescriptorPoolSize size = {image.descriptorType, 2};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 2, 1, &size};
    VkResult result = self->vk.CreateDescriptorSetLayout(self->device, &layout, NULL, &self->set_layout);
    result = result ? result : self->vk.CreateDescriptorPool(self->device, &pool, NULL, &self->pool);
    const VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, self->pool, 2,
                                              (VkDescriptorSetLayout[]){self->set_layout, self->set_layout}};
    const VkPushConstantRange mapping = {VK_SHADER_STAGE_VERTEX_BIT, 0, 4 * sizeof(float)};
    const VkPipelineLayoutCreateInfo whole = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &self->set_layout, 1, &mapping};
    result = result ? result : self->vk.AllocateDescriptorSets(self->device, &sets, self->sets);
    return result ? result : self->vk.CreatePipelineLayout(self->device, &whole, NULL, &self->pipeline_layout);
}

static VkResult create_stage(vulkan_screen *self, const props_shader *shader, VkShaderStageFlagBits kind,
                             VkPipelineShaderStageCreateInfo *stage) {
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, shader->spirv_bytes,
                                           shader->spirv};
    *stage = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind,
                                               .pName = "main"};
    return self->vk.CreateShaderModule(self->device, &info, NULL, &stage->module);
}

static VkResult create_from(vulkan_screen *self, const VkPipelineShaderStageCreateInfo stages[2]) {
    const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(screen_vertex, x)},
        {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(screen_vertex, u)},
        {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(screen_vertex, color)}};
    const VkVertexInputBindingDescription binding = {0, sizeof(screen_vertex), VK_VERTEX_INPUT_RATE_VERTEX};
    const VkPipelineColorBlendAttachmentState over = {
        VK_TRUE, VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE, .colorWriteMask = 0xf};
    const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, 1, &binding, 3, attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                        .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                           .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = 1, .pAttachments = &over};
    const VkPipelineDynamicStateCreateInfo changing = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 2,
                                                       dynamic};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               NULL,
                                               0,
                                               2,
                                               stages,
                                               &input,
                                               &assembly,
                                               NULL,
                                               &viewport,
                                               &raster,
                                               &samples,
                                               NULL,
                                               &blend,
                                               &changing,
                                               self->pipeline_layout,
                                               .renderPass = self->pass};
    return self->vk.CreateGraphicsPipelines(self->device, VK_NULL_HANDLE, 1, &info, NULL, &self->pipeline);
}

VkResult screen_create_pipeline(vulkan_screen *self) {
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkResult result = create_pass(self);
    result = result ? result : create_sampler(self, VK_FILTER_LINEAR, &self->smooth);
    result = result ? result : create_sampler(self, VK_FILTER_NEAREST, &self->sharp);
    result = result ? result : create_sets(self);
    result = result ? result : create_stage(self, &props_window_vert, VK_SHADER_STAGE_VERTEX_BIT, &stages[0]);
    result = result ? result : create_stage(self, &props_window_frag, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1]);
    result = result ? result : create_from(self, stages);
    self->vk.DestroyShaderModule(self->device, stages[0].module, NULL);
    self->vk.DestroyShaderModule(self->device, stages[1].module, NULL);
    return result;
}

void screen_destroy_pipeline(vulkan_screen *self) {
    self->vk.DestroyPipeline(self->device, self->pipeline, NULL);
    self->vk.DestroyPipelineLayout(self->device, self->pipeline_layout, NULL);
    self->vk.DestroyDescriptorPool(self->device, self->pool, NULL);
    self->vk.DestroyDescriptorSetLayout(self->device, self->set_layout, NULL);
    self->vk.DestroySampler(self->device, self->sharp, NULL);
    self->vk.DestroySampler(self->device, self->smooth, NULL);
    self->vk.DestroyRenderPass(self->device, self->pass, NULL);
}
