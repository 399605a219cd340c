// Each function brings its argument into a narrow range, and sums a Taylor series there.
#include "base/maths.h"

// Constants in parts, whose leading ones end in zero bits so that their small multiples are exact (Cody and Waite).
#define HALF_PI_HIGH 0x1.921fb544p+0
#define HALF_PI_MIDDLE 0x1.0b4611a6p-34
#define HALF_PI_LOW 0x1.3198a2e037073p-69
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

#define LARGEST_EXACT_ANGLE 1.5e6 // under 2^20 quarter turns
#define EXP_LIMIT 750.0           // past which a double overflows, or underflows
#define SQRT_HALF 0.70710678118654752440

static const double INVERSE_FACTORIALS[] = {
    1.0,
    1.0,
    1.0 / 2.0,
    1.0 / 6.0,
    1.0 / 24.0,
    1.0 / 120.0,
    1.0 / 720.0,
    1.0 / 5040.0,
    1.0 / 40320.0,
    1.0 / 362880.0,
    1.0 / 3628800.0,
    1.0 / 39916800.0,
    1.0 / 479001600.0,
    1.0 / 6227020800.0,
    1.0 / 87178291200.0,
    1.0 / 1307674368000.0,
    1.0 / 20922789888000.0,
    1.0 / 355687428096000.0,
};

static const double INVERSE_ODDS[] = {1.0,        1.0 / 3.0,  1.0 / 5.0,  1.0 / 7.0,  1.0 / 9.0,  1.0 / 11.0,
                                      1.0 / 13.0, 1.0 / 15.0, 1.0 / 17.0, 1.0 / 19.0, 1.0 / 21.0, 1.0 / 23.0};

enum {
    EXP_TERMS = 14
};

// The sine of `angle` plus so many quarter turns.
static double turned_sine(double angle, unsigned quarter_turns) {
    if (!isfinite(angle)) {
        return (double)NAN;
    }
    const double x = fabs(angle) < LARGEST_EXACT_ANGLE ? angle : fmod(angle, 2.0 * WLK_PI);
    const double quarters = floor(x * (2.0 / WLK_PI) + 0.5);
    const double rest = ((x - quarters * HALF_PI_HIGH) - quarters * HALF_PI_MIDDLE) - quarters * HALF_PI_LOW;
    const unsigned quadrant = (unsigned)(int)quarters + quarter_turns;
    const bool odd_powers = (quadrant & 1U) == 0; // the sine's series; else the cosine's

    double sum = 0.0;
    for (int power = (int)WLK_COUNT_OF(INVERSE_FACTORIALS) - (odd_powers ? 1 : 2); power >= 0; power -= 2) {
        sum = INVERSE_FACTORIALS[power] - sum * (rest * rest);
    }
    const double value = odd_powers ? sum * rest : sum;
    return (quadrant & 2U) ? -value : value;
}

double wlk_sin(double angle) {
    return turned_sine(angle, 0);
}

double wlk_cos(double angle) {
    return turned_sine(angle, 1);
}

double wlk_tan(double angle) {
    return wlk_sin(angle) / wlk_cos(angle);
}

static double tangent_of_half(double tangent) {
    return tangent / (1.0 + sqrt(1.0 + tangent * tangent));
}

// For a tangent of 0 to 1.
static double small_atan(double tangent) {
    const double t = tangent_of_half(tangent_of_half(tangent));
    return 4.0 * t * wlk_polynomial(INVERSE_ODDS, WLK_COUNT_OF(INVERSE_ODDS), -t * t);
}

double wlk_atan2(double y, double x) {
    const double rise = fabs(y);
    const double run = fabs(x);
    double angle = 0.0;
    if (rise == run) {
        angle = rise > 0.0 ? WLK_PI / 4.0 : 0.0;
    } else {
        angle = rise < run ? small_atan(rise / run) : WLK_PI / 2.0 - small_atan(run / rise);
    }
    return copysign(signbit(x) ? WLK_PI - angle : angle, y);
}

// The other leg of a right triangle whose hypotenuse is 1.
static double other_leg(double leg) {
    return fabs(leg) >= 1.0 ? 0.0 : sqrt((1.0 - leg) * (1.0 + leg));
}

double wlk_asin(double sine) {
    return wlk_atan2(sine, other_leg(sine));
}

double wlk_acos(double cosine) {
    return wlk_atan2(other_leg(cosine), cosine);
}

double wlk_exp(double x) {
    if (isnan(x)) {
        return x;
    }
    const double limited = wlk_clamp(x, -EXP_LIMIT, EXP_LIMIT);
    const double doublings = floor(limited * (1.0 / LN2_HIGH) + 0.5);
    const double rest = (limited - doublings * LN2_HIGH) - doublings * LN2_LOW;
    return ldexp(wlk_polynomial(INVERSE_FACTORIALS, EXP_TERMS, rest), (int)doublings);
}

double wlk_log(double x) {
    if (x <= 0.0) {
        return x == 0.0 ? -(double)INFINITY : (double)NAN;
    }
    if (!isfinite(x)) {
        return x;
    }
    int doublings = 0;
    double near_one = frexp(x, &doublings);
    if (near_one < SQRT_HALF) {
        near_one *= 2.0;
        doublings--;
    }
    const double s = (near_one - 1.0) / (near_one + 1.0); // log m = 2 atanh s
    const double rest = 2.0 * s * wlk_polynomial(INVERSE_ODDS, WLK_COUNT_OF(INVERSE_ODDS), s * s);
    return doublings * LN2_HIGH + (rest + doublings * LN2_LOW);
}

double wlk_pow(double base, double exponent) {
    return exponent == 0.0 || base == 1.0 ? 1.0 : wlk_exp(exponent * wlk_log(base));
}
