// welkin view: a window on a living world.
#include "commands/command.h"

#ifdef HAS_VIEWER
#include "viewer/viewer.h"
#else
static wlk_status viewer_run(const arguments *args) {
    (void)args;
    return wlk_fail(WLK_UNSUPPORTED, "this build has no viewer: install GLFW and Dear ImGui (libglfw3-dev and "
                                     "libimgui-dev on Debian and Ubuntu), and build with WELKIN_VIEWER on");
}
#endif

const command view_command = {
    .name = "view",
    .usage = "[SCENE]",
    .summary = "Opens a window on a scene, or on the demo",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_CAMERA | GROUP_BACKEND | GROUP_SIM | GROUP_VIEW,
    .examples =
        {
            "scenes/lake.yaml",
            "--terrain dem.tif --weather fair --time now --eye 0,300,0",
            "--terrain hills --weather snow --spin-up 6h --mode walk",
            "scenes/village.yaml --backend opengl --mode isometric --folder shots",
        },
    .run = viewer_run,
};
