// The real spherical harmonics up to the second band, in wlk_light's order. For C and GLSL.
#ifndef WLK_RENDER_PROBE_HARMONICS_H
#define WLK_RENDER_PROBE_HARMONICS_H

#define HARMONIC_0 0.282095f
#define HARMONIC_1 0.488603f
#define HARMONIC_2 1.092548f

// Their nine values for a unit vector, as the elements of an array.
#define HARMONICS_AT(x, y, z)                                                                                          \
    HARMONIC_0, (y)*HARMONIC_1, (z)*HARMONIC_1, (x)*HARMONIC_1, (x) * (y)*HARMONIC_2, (y) * (z)*HARMONIC_2,            \
        0.315392f * (3.0f * (z) * (z)-1.0f), (x) * (z)*HARMONIC_2, 0.5f * HARMONIC_2 *((x) * (x) - (y) * (y))

#endif
