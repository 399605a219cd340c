// Finds the Vulkan loader at run time, so that commands which draw nothing work without it.
#include "host/vulkan/steps.h"

#ifdef _WIN32
#include <windows.h>

PFN_vkGetInstanceProcAddr graphics_open_loader(void) {
    HMODULE library = LoadLibraryA("vulkan-1.dll");
    return library ? (PFN_vkGetInstanceProcAddr)GetProcAddress(library, "vkGetInstanceProcAddr") : NULL;
}
#else
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define LOADER "libvulkan.1.dylib"
#else
#define LOADER "libvulkan.so.1"
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// These leak by themselves. A Vulkan object that Welkin leaves behind is reported by validation instead.
const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation.so\nleak:libvulkan_lvp.so\nleak:libLLVM\nleak:_dri.so\nleak:libEGL";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

// The loader unloads drivers and layers, and what their static variables held would then pass for leaks.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

// Mesa's layer for ordering devices asks the display server, and complains on stderr where there is no session.
static void quieten_mesa(void) {
    if (!getenv("XDG_RUNTIME_DIR")) {
        (void)setenv("NODEVICE_SELECT", "1", 0);
    }
    (void)setenv("MESA_VK_IGNORE_CONFORMANCE_WARNING", "true", 0);
}

// The loader is never closed: drivers leave threads and exit handlers behind.
PFN_vkGetInstanceProcAddr graphics_open_loader(void) {
    quieten_mesa();
    void *library = dlopen(LOADER, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "vkGetInstanceProcAddr") : NULL;
    PFN_vkGetInstanceProcAddr function = NULL;
    memcpy((void *)&function, (const void *)&symbol, sizeof function);
    return function;
}
#endif
