#include "render/pass.h"

const render_pass wlk_growth_pass = {0};
