#include "cli/choices.h"

const char *const BACKEND_CHOICES[] = {"vulkan", "opengl", NULL};
const char *const EXECUTOR_CHOICES[] = {"cpu", "gpu", NULL};
const char *const LAYER_CHOICES[] = {"color", "depth", "cloud_opacity", "cloud_shadow", "wetness", "snow", NULL};
const char *const QUALITY_CHOICES[] = {"auto", "low", "medium", "high", "ultra", "reference", NULL};
const char *const MODE_CHOICES[] = {"fly", "walk", "isometric", "path", NULL};
