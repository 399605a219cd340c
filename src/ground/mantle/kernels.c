#define DEFINE_GRID_KERNELS
#include "ground/mantle/column_kernels.h"
#include "ground/mantle/drift_kernels.h"
#include "ground/mantle/survey_kernels.h"
