// Calls into all three libraries, so that the link needs everything that they need.
#include <stdio.h>
#include <welkin/io.h>
#include <welkin/vulkan.h>

static int mistakes(wlk_status status, wlk_status wanted) {
    if (status != wanted) {
        printf("status %d, not %d: %s\n", (int)status, (int)wanted, wlk_error_message());
    }
    return status != wanted;
}

int main(void) {
    wlk_world *world = NULL;
    wlk_renderer *renderer = NULL;
    const wlk_vulkan_desc no_device = {.size = sizeof no_device};
    wlk_settings *settings = NULL;
    wlk_scene *scene = NULL;
    wlk_heightfield terrain = {.size = sizeof terrain};

    int count = mistakes(wlk_world_create(NULL, &world), WLK_OK);
    count += mistakes(wlk_renderer_create_vulkan(world, &no_device, &renderer), WLK_INVALID);
    count += mistakes(wlk_settings_create(NULL, &settings), WLK_OK);
    count += mistakes(wlk_scene_read("absent.yaml", settings, NULL, &scene), WLK_NOT_FOUND);
    count += mistakes(wlk_terrain_read("absent.tif", settings, NULL, &terrain), WLK_NOT_FOUND);
    count += mistakes(wlk_picture_check("picture.exr"), WLK_OK);
    wlk_settings_destroy(settings);
    wlk_world_destroy(world);
    return count;
}
