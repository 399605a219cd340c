// Reads a glTF file through Assimp, which cannot take the program down with it.
#ifndef APP_PROPS_MODEL_H
#define APP_PROPS_MODEL_H

#include "props/geometry.h"
#include "props/textures.h"

// Adds the file's triangles to `shape`, where its nodes put them, and its textures to `all`. A message names the file.
wlk_status model_read(const char *path, geometry *shape, textures *all);

#endif
