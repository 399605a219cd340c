// Numbers for files, with a point whatever the locale.
#ifndef IO_DECIMAL_H
#define IO_DECIMAL_H

typedef struct decimal {
    char text[40];
} decimal;

// A finite value, with so many significant digits.
decimal wlk_io_decimal(double value, int digits);

#endif
