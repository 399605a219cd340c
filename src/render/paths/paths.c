#include "render/pass.h"

const render_pass wlk_paths_pass = {0};
