// A compensated sum, in the kernel dialect.
#ifndef WLK_BASE_FINE_SUM_H
#define WLK_BASE_FINE_SUM_H

#include "base/quick.h"

// A sum, and what it had no digits for (Kahan 1965).
DIALECT_STRUCT(fine_sum)
struct fine_sum {
    float sum, rest;
};

FN fine_sum finely_added(float sum, float rest, float more) {
    LET adding = more + rest;
    LET added = sum + adding;
    LET left = adding - (added - sum);
    const fine_sum result = {added, left};
    return result;
}

#endif
