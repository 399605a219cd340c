#include "ground/paths/paths.h"

const wlk_system wlk_paths_system = {0};
