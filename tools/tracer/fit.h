// Fits the model's constants to traced pictures.
#ifndef TRACER_FIT_H
#define TRACER_FIT_H

#include "model.h"

// Changes MODEL_CONSTANTS, starting from their present values, and prints its progress.
void fit_constants(model *pictures, size_t count, int rounds);

// Rewrites the values in a file such as render/clouds/fitted.h. False if it cannot be read or written.
bool write_constants(const char *path);

#endif
