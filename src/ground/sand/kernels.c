#define DEFINE_GRID_KERNELS
#include "ground/sand/step_kernels.h"
