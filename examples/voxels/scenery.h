// What is no voxels: the land out to the horizon, and bare trees and weeds.
#ifndef EXAMPLES_VOXELS_SCENERY_H
#define EXAMPLES_VOXELS_SCENERY_H

#include "mesh.h"

mesh scenery_build(float snow_depth_m, float detail);

#endif
