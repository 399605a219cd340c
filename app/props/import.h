// Converts a mesh file through Assimp, which a damaged file can crash: others call model_read().
#ifndef APP_PROPS_IMPORT_H
#define APP_PROPS_IMPORT_H

#include "props/geometry.h"
#include "props/textures.h"

// Messages leave the path to the caller.
wlk_status import_model(const char *path, geometry *shape, textures *all);

#endif
