#include "io/decimal.h"

#include <stdio.h>
#include <string.h>

decimal wlk_io_decimal(double value, int digits) {
    decimal number;
    (void)snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    char *point = number.text + strspn(number.text, "0123456789e+-");
    if (*point != '\0' && *point != '.') {
        const char *fraction = point + strcspn(point, "0123456789");
        memmove(point + 1, fraction, strlen(fraction) + 1);
        *point = '.';
    }
    return number;
}
