#include "base/system.h"

const wlk_system wlk_plant_look_system = {.local = true};
