#!/usr/bin/env python3
"""Fits the matrix that turns the air's four wavelengths into linear Rec. 709, and prints column.h's constants."""
import itertools
import math

CHOSEN_NM = (620, 560, 500, 440)
SUN_LUX = 133381
# At 380 to 780 nm in steps of 10, as binned by Bruneton (2017): ASTM G-173's sun above the air, in W/m2/nm, and
# ozone's cross-section at 233 K (IUP Bremen), in 1e-25 m2.
BINS_NM = range(380, 790, 10)
SUN = (1.012, 1.147, 1.728, 1.731, 1.689, 1.613, 1.912, 2.035, 2.020, 2.022, 1.934, 1.958, 1.917, 1.830, 1.869, 1.893,
       1.851, 1.850, 1.834, 1.835, 1.815, 1.782, 1.753, 1.697, 1.682, 1.647, 1.605, 1.521, 1.556, 1.511, 1.474, 1.448,
       1.410, 1.368, 1.342, 1.314, 1.283, 1.268, 1.237, 1.208, 1.187)
OZONE = (0.003, 0.007, 0.015, 0.028, 0.055, 0.085, 0.158, 0.232, 0.367, 0.492, 0.775, 0.902, 1.480, 1.602, 2.139, 2.755,
         3.091, 3.500, 4.266, 4.672, 4.398, 4.701, 5.019, 4.305, 3.740, 3.215, 2.662, 2.238, 1.852, 1.473, 1.209, 0.942,
         0.746, 0.657, 0.511, 0.415, 0.423, 0.324, 0.245, 0.280, 0.253)
CHOSEN = [BINS_NM.index(nm) for nm in CHOSEN_NM]
# The CIE 1931 observer as Gaussian lobes (Wyman, Sloan and Shirley 2013): weight, centre, left and right widths.
OBSERVER = (((1.056, 599.8, 37.9, 31.0), (0.362, 442.0, 16.0, 26.7), (-0.065, 501.1, 20.4, 26.2)),
            ((0.821, 568.8, 46.9, 40.5), (0.286, 530.9, 16.3, 31.1)),
            ((1.217, 437.0, 11.8, 36.0), (0.681, 459.0, 26.0, 13.8)))
RGB_FROM_XYZ = ((3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570))

RAYLEIGH_DEPTH = [0.0973 * (nm / 550) ** -4.08 for nm in BINS_NM]
HAZE_DEPTH = [(nm / 550) ** -1.3 for nm in BINS_NM]
OZONE_DEPTH = [300 * 2.687e20 * 1e-25 * area for area in OZONE]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def response(lobes, nm):
    return sum(w * math.exp(-0.5 * ((nm - c) / (left if nm < c else right)) ** 2) for w, c, left, right in lobes)


WEIGHTS = [[sun * response(lobes, nm) for nm, sun in zip(BINS_NM, SUN)] for lobes in OBSERVER]


def rgb_lux(spectrum):
    xyz = [dot(row, spectrum) * SUN_LUX / sum(WEIGHTS[1]) for row in WEIGHTS]
    return [dot(row, xyz) for row in RGB_FROM_XYZ]


def spectra():
    """Sunlight, and the light that molecules scatter from it, from noon to twilight; relative to the sun."""
    for mass, haze, ozone in itertools.product((0, 1, 2, 4, 8, 16), (0.02, 0.1), (1, 5, 15)):
        depths = zip(RAYLEIGH_DEPTH, HAZE_DEPTH, OZONE_DEPTH)
        beam = [math.exp(-mass * (r + haze * h) - ozone * o) for r, h, o in depths]
        yield beam
        yield [b * r for b, r in zip(beam, RAYLEIGH_DEPTH)]
    yield from [[1.0] * len(SUN)] * 50


def least_squares(rows, wanted):
    columns = list(zip(*rows))
    system = [[dot(a, b) for b in columns] + [dot(a, wanted)] for a in columns]
    for i in range(len(system)):
        pivot = [v / system[i][i] for v in system[i]]
        system = [pivot if j == i else [v - row[i] * p for v, p in zip(row, pivot)] for j, row in enumerate(system)]
    return [row[-1] for row in system]


def main():
    scaled = [[v * sum(WEIGHTS[1]) / dot(WEIGHTS[1], s) for v in s] for s in spectra()]
    samples = [[s[i] for i in CHOSEN] for s in scaled]
    colors = [rgb_lux(s) for s in scaled]
    matrix = [least_squares(samples, channel) for channel in zip(*colors)]
    for name, depth in (("molecules", RAYLEIGH_DEPTH), ("haze", HAZE_DEPTH), ("ozone", OZONE_DEPTH)):
        print(name, [round(depth[i], 5) for i in CHOSEN])
    print("lux", [[round(v) for v in column] for column in zip(*matrix)])
    worst = max(abs(dot(row, s) - v) / max(c) for s, c in zip(samples, colors) for row, v in zip(matrix, c))
    print(f"worst error: {worst:.1%} of the brightest channel")


if __name__ == "__main__":
    main()
