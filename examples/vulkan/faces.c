// The host's one render pass, which draws the scene's faces.
#include <string.h>

#include "host.h"

#include "face_frag.h"
#include "face_vert.h"

enum {
    MATRIX_BYTES = 16 * sizeof(float),
    FACE_BYTES = offsetof(scene_face, normal),
};

static VkAttachmentDescription cleared(VkFormat format, VkImageLayout layout) {
    return (VkAttachmentDescription){.format = format,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                     .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                     .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                     .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                     .finalLayout = layout};
}

static void create_render_pass(vulkan_host *host) {
    const VkAttachmentDescription attachments[] = {cleared(COLOR_FORMAT, COLOR_LAYOUT),
                                                   cleared(DEPTH_FORMAT, DEPTH_LAYOUT)};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &(VkAttachmentReference){0, COLOR_LAYOUT},
                                          .pDepthStencilAttachment = &(VkAttachmentReference){1, DEPTH_LAYOUT}};
    // All frames share the images, so each waits for the one before.
    const VkSubpassDependency wait = {.srcSubpass = VK_SUBPASS_EXTERNAL,
                                      .srcStageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                      .dstStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    const VkRenderPassCreateInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 2,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &wait};
    MUST(vkCreateRenderPass(host->device, &pass, NULL, &host->pass));
    const VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 .renderPass = host->pass,
                                                 .attachmentCount = 2,
                                                 .pAttachments = (VkImageView[]){host->color.view, host->depth.view},
                                                 .width = host->width,
                                                 .height = host->height,
                                                 .layers = 1};
    MUST(vkCreateFramebuffer(host->device, &framebuffer, NULL, &host->framebuffer));
}

static VkPipelineShaderStageCreateInfo load_stage(const vulkan_host *host, VkShaderStageFlagBits kind,
                                                  const uint32_t *words, size_t bytes) {
    const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, bytes, words};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    MUST(vkCreateShaderModule(host->device, &code, NULL, &stage.module));
    return stage;
}

static void create_pipeline(vulkan_host *host, const VkPipelineShaderStageCreateInfo stages[2]) {
    const VkPipelineVertexInputStateCreateInfo input = {.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){0, 0, (float)host->width, (float)host->height, 0, 1},
        .scissorCount = 1,
        .pScissors = &(VkRect2D){.extent = {host->width, host->height}}};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {.sType =
                                                              VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         .depthTestEnable = VK_TRUE,
                                                         .depthWriteEnable = VK_TRUE,
                                                         .depthCompareOp = VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    const VkGraphicsPipelineCreateInfo pipeline = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                   .stageCount = 2,
                                                   .pStages = stages,
                                                   .pVertexInputState = &input,
                                                   .pInputAssemblyState = &assembly,
                                                   .pViewportState = &viewport,
                                                   .pRasterizationState = &raster,
                                                   .pMultisampleState = &samples,
                                                   .pDepthStencilState = &depth,
                                                   .pColorBlendState = &blend,
                                                   .layout = host->layout,
                                                   .renderPass = host->pass};
    MUST(vkCreateGraphicsPipelines(host->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &host->pipeline));
}

void host_create_pass(vulkan_host *host) {
    const VkPushConstantRange constants = {VK_SHADER_STAGE_VERTEX_BIT, 0, MATRIX_BYTES + FACE_BYTES};
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &constants};
    MUST(vkCreatePipelineLayout(host->device, &layout, NULL, &host->layout));
    create_render_pass(host);
    const VkPipelineShaderStageCreateInfo stages[] = {
        load_stage(host, VK_SHADER_STAGE_VERTEX_BIT, face_vert, sizeof face_vert),
        load_stage(host, VK_SHADER_STAGE_FRAGMENT_BIT, face_frag, sizeof face_frag)};
    create_pipeline(host, stages);
    vkDestroyShaderModule(host->device, stages[0].module, NULL);
    vkDestroyShaderModule(host->device, stages[1].module, NULL);
}

// Depth is 1 at the near plane and 0 at infinity. Vulkan's y points down.
void host_projection(const vulkan_host *host, float projection[16]) {
    const float near_m = 0.1f;
    memset(projection, 0, MATRIX_BYTES);
    projection[0] = SCENE_ZOOM * (float)host->height / (float)host->width;
    projection[5] = -SCENE_ZOOM;
    projection[11] = -1;
    projection[14] = near_m;
}

void host_draw_faces(const vulkan_host *host, const float projection[16], const float view[16],
                     const float jitter_px[2], const scene_face *faces, int count) {
    const VkClearValue zeros[2] = {{.color = {{0}}}, {.depthStencil = {0}}};
    const VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         .renderPass = host->pass,
                                         .framebuffer = host->framebuffer,
                                         .renderArea.extent = {host->width, host->height},
                                         .clearValueCount = 2,
                                         .pClearValues = zeros};
    float clip_from_world[16];
    scene_clip_from_world(projection, view, 2 * jitter_px[0] / (float)host->width,
                          2 * jitter_px[1] / (float)host->height, clip_from_world);
    VkCommandBuffer commands = host->commands[host->frame % FRAMES_IN_FLIGHT];
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, host->pipeline);
    vkCmdPushConstants(commands, host->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, MATRIX_BYTES, clip_from_world);
    for (int i = 0; i < count; i++) {
        vkCmdPushConstants(commands, host->layout, VK_SHADER_STAGE_VERTEX_BIT, MATRIX_BYTES, FACE_BYTES, &faces[i]);
        vkCmdDraw(commands, 4, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
}
