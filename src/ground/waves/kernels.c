#define DEFINE_GRID_KERNELS
#include "ground/waves/move_kernels.h"
#include "ground/waves/press_kernels.h"
#include "ground/waves/step_kernels.h"
#include "ground/waves/sum_kernels.h"
