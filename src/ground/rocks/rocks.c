#include "ground/rocks/rocks.h"

const wlk_system wlk_rocks_system = {0};
