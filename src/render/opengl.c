#include <welkin/opengl.h>

#include "base/sized.h"
#include "gpu/opengl/opengl.h"
#include "render/renderer.h"
#include "world/world.h"

#ifdef WLK_OPENGL
static wlk_status open_device(const wlk_opengl_desc *desc, const wlk_allocator *allocator, gpu_device **device) {
    wlk_opengl_desc asked;
    const wlk_status status = WLK_READ_SIZED(wlk_opengl_desc, &asked, desc);
    return status ? status : wlk_gpu_create_opengl(&asked, allocator, device);
}
#else
static wlk_status open_device(const wlk_opengl_desc *desc, const wlk_allocator *allocator, gpu_device **device) {
    (void)desc;
    (void)allocator;
    (void)device;
    return wlk_fail(WLK_UNSUPPORTED, "welkin-render was built without OpenGL: build it with WELKIN_OPENGL=ON");
}
#endif

wlk_status wlk_renderer_create_opengl(wlk_world *world, const wlk_opengl_desc *desc, wlk_renderer **renderer) {
    if (!world || !renderer) {
        return wlk_fail_null(world ? "renderer" : "world");
    }
    gpu_device *device = NULL;
    const wlk_status status = open_device(desc, &world->allocator, &device);
    return status ? status : wlk_renderer_adopt(world, device, renderer);
}
