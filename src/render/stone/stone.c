#include "render/pass.h"

const render_pass wlk_stone_pass = {0};
