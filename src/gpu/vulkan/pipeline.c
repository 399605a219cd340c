// Compute and drawing pipelines.
#include "gpu/vulkan/objects.h"

static VkResult create_layout(const vulkan_device *device, vulkan_pipeline *pipeline) {
    const gpu_pipeline *front = &pipeline->front;
    const VkShaderStageFlags stages =
        front->desc.compute ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_SLOTS];
    for (uint32_t i = 0; i < front->slot_count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, vulkan_descriptor_type(vulkan_bound_as(&front->slots[i])), 1,
                                                     stages, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = front->slot_count,
                                                 .pBindings = bindings};
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &pipeline->set_layout};
    const VkResult result = VULKAN_CREATE(device, DescriptorSetLayout, &set, &pipeline->set_layout);
    return result ? result : VULKAN_CREATE(device, PipelineLayout, &layout, &pipeline->layout);
}

static VkResult create_stage(const vulkan_device *device, const gpu_shader *shader, VkShaderStageFlagBits kind,
                             VkPipelineShaderStageCreateInfo *stage) {
    const VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = shader->word_count * sizeof(uint32_t),
                                             .pCode = shader->words};
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    return VULKAN_CREATE(device, ShaderModule, &module, &stage->module);
}

static VkResult compile_compute(const vulkan_device *device, vulkan_pipeline *pipeline) {
    const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                              .stage = pipeline->stages[0],
                                              .layout = pipeline->layout};
    return device->vk.CreateComputePipelines(device->handle, device->cache, 1, &info, NULL, &pipeline->handle);
}

static VkAttachmentDescription attachment(gpu_format format, bool clear) {
    return (VkAttachmentDescription){
        .format = wlk_vulkan_format(format),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
        .finalLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
}

static VkResult create_pass(const vulkan_device *device, vulkan_pipeline *pipeline, bool clear) {
    const VkAttachmentDescription attachments[] = {attachment(pipeline->front.desc.color_format, clear),
                                                   attachment(GPU_DEPTH32F, false)};
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL},
        .pDepthStencilAttachment = &(VkAttachmentReference){1, VK_IMAGE_LAYOUT_GENERAL},
    };
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 2,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass};
    return VULKAN_CREATE(device, RenderPass, &info, &pipeline->passes[clear]);
}

// The state that every drawing pipeline shares.
static const VkPipelineVertexInputStateCreateInfo NO_VERTICES = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
static const VkPipelineInputAssemblyStateCreateInfo TRIANGLES = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo ONE_VIEWPORT = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
static const VkPipelineRasterizationStateCreateInfo NO_CULLING = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0f};
static const VkPipelineMultisampleStateCreateInfo ONE_SAMPLE = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
static const VkPipelineColorBlendAttachmentState ALL_CHANNELS = {
    .colorWriteMask =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
static const VkPipelineColorBlendStateCreateInfo NO_BLENDING = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    .attachmentCount = 1,
    .pAttachments = &ALL_CHANNELS};
static const VkDynamicState SIZE_STATES[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo ANY_SIZE = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                          .dynamicStateCount = 2,
                                                          .pDynamicStates = SIZE_STATES};

static VkResult compile_drawing(const vulkan_device *device, vulkan_pipeline *pipeline) {
    const bool reversed = pipeline->front.desc.reversed_depth;
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = pipeline->stages,
        .pVertexInputState = &NO_VERTICES,
        .pInputAssemblyState = &TRIANGLES,
        .pViewportState = &ONE_VIEWPORT,
        .pRasterizationState = &NO_CULLING,
        .pMultisampleState = &ONE_SAMPLE,
        .pDepthStencilState = &depth,
        .pColorBlendState = &NO_BLENDING,
        .pDynamicState = &ANY_SIZE,
        .layout = pipeline->layout,
        .renderPass = pipeline->passes[0],
    };
    return device->vk.CreateGraphicsPipelines(device->handle, device->cache, 1, &info, NULL, &pipeline->handle);
}

static VkResult create_drawing(const vulkan_device *device, vulkan_pipeline *pipeline, const gpu_shader *shaders) {
    VkPipelineShaderStageCreateInfo *stages = pipeline->stages;
    VkResult result = create_pass(device, pipeline, false);
    result = result ? result : create_pass(device, pipeline, true);
    result = result ? result : create_stage(device, &shaders[0], VK_SHADER_STAGE_VERTEX_BIT, &stages[0]);
    return result ? result : create_stage(device, &shaders[1], VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1]);
}

static void destroy_stages(const vulkan_device *device, vulkan_pipeline *pipeline) {
    for (int i = 0; i < 2; i++) {
        device->vk.DestroyShaderModule(device->handle, pipeline->stages[i].module, NULL);
        pipeline->stages[i].module = VK_NULL_HANDLE;
    }
}

VkResult wlk_vulkan_compile(vulkan_pipeline *pipeline) {
    if (pipeline->handle) {
        return VK_SUCCESS;
    }
    const vulkan_device *device = vulkan_of(&pipeline->front.resource);
    const VkResult result = (pipeline->front.desc.compute ? compile_compute : compile_drawing)(device, pipeline);
    if (result == VK_SUCCESS) {
        destroy_stages(device, pipeline);
    }
    return result;
}

wlk_status wlk_vulkan_create_pipeline(gpu_pipeline *front, const gpu_shader *stages) {
    vulkan_pipeline *pipeline = (vulkan_pipeline *)front;
    const vulkan_device *device = vulkan_of(&front->resource);
    VkResult result = create_layout(device, pipeline);
    if (result == VK_SUCCESS) {
        result = front->desc.compute ? create_stage(device, stages, VK_SHADER_STAGE_COMPUTE_BIT, pipeline->stages)
                                     : create_drawing(device, pipeline, stages);
    }
    return wlk_vulkan_status(front->resource.device, result, front->resource.name);
}

void wlk_vulkan_destroy_pipeline(vulkan_pipeline *pipeline) {
    const vulkan_device *device = vulkan_of(&pipeline->front.resource);
    device->vk.DestroyPipeline(device->handle, pipeline->handle, NULL);
    destroy_stages(device, pipeline);
    device->vk.DestroyRenderPass(device->handle, pipeline->passes[0], NULL);
    device->vk.DestroyRenderPass(device->handle, pipeline->passes[1], NULL);
    device->vk.DestroyPipelineLayout(device->handle, pipeline->layout, NULL);
    device->vk.DestroyDescriptorSetLayout(device->handle, pipeline->set_layout, NULL);
}
