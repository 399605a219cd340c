#include "render/pass.h"

const render_pass wlk_rocks_pass = {0};
