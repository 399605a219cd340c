#define DEFINE_GRID_KERNELS
#include "ground/erosion/kernels.h"
#include "ground/water/flow_kernels.h"
#include "ground/water/trade_kernels.h"
