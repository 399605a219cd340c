#include "base/system.h"

const wlk_system wlk_ground_look_system = {.local = true};
