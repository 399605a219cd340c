#define DEFINE_GRID_KERNELS
#include "ground/sand/kernels.h"
