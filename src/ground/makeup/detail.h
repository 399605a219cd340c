// The ground's shape between the samples of its grid, in C and GLSL: crags, ribs and ledges on rock, and hummocks and
// rills on soil.
//
// Every sample lies at a whole number of units, where the patterns are zero. Each layer reads them through a matrix of
// whole numbers, which keeps that so. The data therefore stays true however strong a layer is, and nothing is stored.
#ifndef WLK_GROUND_MAKEUP_DETAIL_H
#define WLK_GROUND_MAKEUP_DETAIL_H

#include "ground/makeup/patterns.h"

#define DETAIL_LAYERS 5
#define HARDEST 1.3f            // hard rock is as craggy as other rock that is so many times steeper
#define BED_UNITS 0.8f          // the mean thickness of a bed of rock
#define DETAIL_REACH_UNITS 1.4f // no detail of strength 1 is higher or deeper

// How the patterns lie on a grid.
LAND_STRUCT(detail_lattice) {
    vec2 units_per_m;
    vec2 origin;     // in units
    vec2 cell_units; // whole numbers
    float unit_m;
    float strength;
};

// What the cells say of a place, each from 0 to 1.
LAND_STRUCT(ground_traits) {
    float craggy, sandy, talus;
    float thin; // 1 where nothing covers the bedrock
};

// What the layers of a place share.
LAND_STRUCT(detail_mix) {
    float crag_m, swell_m;
    float upright;         // makes up for a height's counting for less on a steep face
    float axial, diagonal; // how nearly the fall line follows one; the sign tells which
};

LAND_STRUCT(detail_layer) {
    vec4 turn;             // the matrix, row by row
    float crag_m, swell_m; // what each pattern is multiplied by
};

FN float craggy_share(float steepness) {
    return eased((steepness - 0.64f) / 0.5f);
}

FN vec2 lattice_units(detail_lattice lattice, vec2 source) {
    return LAND_VEC2(source.x * lattice.units_per_m.x + lattice.origin.x,
                     source.y * lattice.units_per_m.y + lattice.origin.y);
}

FN vec2 within_period(vec2 units) {
    return LAND_VEC2(units.x - DETAIL_PERIOD * rounded_down(units.x * (1.0f / DETAIL_PERIOD)),
                     units.y - DETAIL_PERIOD * rounded_down(units.y * (1.0f / DETAIL_PERIOD)));
}

FN vec2 turned_units(vec4 turn, vec2 units) {
    return LAND_VEC2(turn.x * units.x + turn.y * units.y, turn.z * units.x + turn.w * units.y);
}

// The share that is kept of a feature of this size, by a mesh or a map whose points are so far apart.
FN float resolved(float size_m, float spacing_m) {
    return eased(2.0f - 2.6f * spacing_m / size_m);
}

FN detail_mix detail_mix_of(detail_lattice lattice, ground_traits traits, vec2 slope) {
    float square = slope.x * slope.x + slope.y * slope.y;
    float steepness = LAND_ROOT(square);
    float per_square = 1.2f / (square + 0.02f);
    float height_m = lattice.strength * lattice.unit_m * (1.0f - traits.sandy);
    float sloping = 0.2f * saturated(square * 1500.0f) + 0.8f * eased(steepness * 3.5f);
    detail_mix mixed;
    mixed.crag_m = height_m * traits.craggy;
    mixed.swell_m = height_m * sloping * most(1.0f - 1.6f * traits.craggy, 0.0f);
    mixed.upright = clamped(0.4f + 0.7f * steepness, 1.0f, 1.5f);
    mixed.axial = (slope.x * slope.x - slope.y * slope.y) * per_square;
    mixed.diagonal = 2.0f * slope.x * slope.y * per_square;
    return mixed;
}

// Its narrowest side, in units. None is larger than the one before.
FN float layer_size(int index) {
    return index == 0 ? 1.0f : (index < 3 ? 0.34f : (index == 3 ? 0.224f : 0.097f));
}

// Layers 1 and 2 are drawn out along the fall line: one along the nearest axis, and one along the nearest diagonal.
FN detail_layer detail_layer_of(int index, detail_lattice lattice, detail_mix mixed) {
    detail_layer layer;
    vec2 shares = LAND_VEC2(0.3f, 0.17f); // the height of its crags and of its swells, in its size
    float weight = layer_size(index) * saturated(layer_size(index) * lattice.unit_m - 1.0f);
    if (index == 0) {
        layer.turn = LAND_VEC4(1.0f, 0.0f, 0.0f, 1.0f);
        shares = LAND_VEC2(0.85f * mixed.upright, 0.085f);
    } else if (index == 1) {
        layer.turn = mixed.axial > 0.0f ? LAND_VEC4(1.0f, 0.0f, 0.0f, 3.0f) : LAND_VEC4(0.0f, 1.0f, 3.0f, 0.0f);
        weight *= eased(1.2f * magnitude(mixed.axial) - 0.2f);
    } else if (index == 2) {
        layer.turn = mixed.diagonal > 0.0f ? LAND_VEC4(1.0f, 0.0f, 2.0f, -2.0f) : LAND_VEC4(0.0f, 1.0f, 2.0f, 2.0f);
        weight *= eased(1.2f * magnitude(mixed.diagonal) - 0.2f);
    } else if (index == 3) {
        layer.turn = LAND_VEC4(4.0f, 2.0f, -2.0f, 4.0f);
        shares = LAND_VEC2(0.36f, 0.12f);
    } else {
        layer.turn = LAND_VEC4(9.0f, -5.0f, 5.0f, 9.0f);
        shares = LAND_VEC2(0.18f, 0.11f);
    }
    layer.crag_m = weight * shares.x * mixed.crag_m;
    layer.swell_m = weight * shares.y * mixed.swell_m;
    return layer;
}

// A bed of rock weathers into a cliff between two benches. Heights stay in their bed, so a picture can tell from the
// drawn height alone where in it a pixel is.
LAND_STRUCT(rock_bed) {
    float half_m;
    float way;        // from -1 at its foot to 1 at its top
    float steepening; // of its middle; its ends are flattened as much
};

FN float bed_foot(int index) {
    return TO_FLOAT(index) + 0.8f * unit_of_bits(hash_bits(TO_UINT(index) + 0x7a110000U));
}

FN rock_bed bed_at(detail_lattice lattice, vec2 units, float height_m, float ledged) {
    float thickness_m = BED_UNITS * lattice.unit_m;
    float beds = height_m / thickness_m + 0.17f * units.x - 0.11f * units.y;
    int index = floor_to_int(beds);
    index -= beds < bed_foot(index) ? 1 : 0;
    float foot = bed_foot(index);
    float span = bed_foot(index + 1) - foot;
    uint bits = hash_bits(TO_UINT(index));
    float hard = land_wave(0.09f * units.x + 0.07f * signed_part(bits, 0) * units.y + signed_part(bits, 1)) +
                 land_wave(0.13f * units.y + 0.09f * signed_part(bits, 2) * units.x + signed_part(bits, 3));
    rock_bed bed;
    bed.half_m = 0.5f * span * thickness_m;
    bed.way = 2.0f * (beds - foot) / span - 1.0f;
    bed.steepening = 1.0f + 2.0f * ledged * least(span, 1.0f) * eased(0.2f + 0.4f * hard + 0.6f * signed_part(bits, 4));
    return bed;
}

FN float ledged_share(detail_lattice lattice, ground_traits traits, float spacing_m) {
    return least(lattice.strength, 1.0f) * traits.craggy * (1.0f - traits.sandy) * eased(0.2f * lattice.unit_m - 1.0f) *
           resolved(BED_UNITS * lattice.unit_m, spacing_m);
}

// How far the ledges move a height. With the reciprocal steepening, how far to move it back.
FN float ledge_shift_m(rock_bed bed, float steepening) {
    return bed.half_m * (bed.way * steepening / (1.0f + (steepening - 1.0f) * magnitude(bed.way)) - bed.way);
}

// What they multiply the slope by, in a bed that was found from the height with them.
FN float ledge_steepness(rock_bed bed) {
    float root = bed.steepening - (bed.steepening - 1.0f) * magnitude(bed.way);
    return root * root / bed.steepening;
}

// The four by four samples round a place, row by row, and where it lies between the middle four.
LAND_STRUCT(land_samples) {
    vec4 north, upper, lower, south;
    vec2 way;
};

FN float spline_of(vec4 row, float t) {
    return land_spline(row.x, row.y, row.z, row.w, t);
}

FN float samples_height_m(land_samples near) {
    return land_spline(spline_of(near.north, near.way.x), spline_of(near.upper, near.way.x),
                       spline_of(near.lower, near.way.x), spline_of(near.south, near.way.x), near.way.y);
}

FN float between_four(vec4 corners, vec2 way) {
    return blend(blend(corners.x, corners.y, way.x), blend(corners.z, corners.w, way.x), way.y);
}

// Smoother than the spline's own.
FN vec2 samples_slope(detail_lattice lattice, land_samples near) {
    vec4 east = LAND_VEC4(near.upper.z - near.upper.x, near.upper.w - near.upper.y, near.lower.z - near.lower.x,
                          near.lower.w - near.lower.y);
    vec4 south = LAND_VEC4(near.lower.y - near.north.y, near.lower.z - near.north.z, near.south.y - near.upper.y,
                           near.south.z - near.upper.z);
    return LAND_VEC2(between_four(east, near.way) * 0.5f * lattice.units_per_m.x / lattice.cell_units.x,
                     between_four(south, near.way) * 0.5f * lattice.units_per_m.y / lattice.cell_units.y);
}

// Moves the nearest samples against the ledges, which then bring them back.
FN float unledged_m(detail_lattice lattice, land_samples near, vec2 units, float ledged) {
    float sum_m = 0.0f;
    for (int corner = 0; corner < 4; corner++) {
        vec4 row = corner < 2 ? near.upper : near.lower;
        vec2 off = LAND_VEC2(TO_FLOAT(corner & 1) - near.way.x, TO_FLOAT(corner >> 1) - near.way.y);
        vec2 there = LAND_VEC2(units.x + off.x * lattice.cell_units.x, units.y + off.y * lattice.cell_units.y);
        rock_bed bed = bed_at(lattice, there, corner % 2 == 0 ? row.y : row.z, ledged);
        sum_m +=
            eased(1.0f - magnitude(off.x)) * eased(1.0f - magnitude(off.y)) * ledge_shift_m(bed, 1.0f / bed.steepening);
    }
    return sum_m;
}

// What is added to the spline. A mesh leaves out what its spacing cannot hold; a query's is zero.
FN float detail_m(pin_table pins, detail_lattice lattice, land_samples near, ground_traits traits, vec2 source,
                  float spacing_m) {
    vec2 units = lattice_units(lattice, source);
    vec2 wrapped = within_period(units);
    detail_mix mixed = detail_mix_of(lattice, traits, samples_slope(lattice, near));
    float sum_m = 0.0f;
    for (int index = 0; index < DETAIL_LAYERS && resolved(layer_size(index) * lattice.unit_m, spacing_m) > 0.0f;
         index++) {
        detail_layer layer = detail_layer_of(index, lattice, mixed);
        vec2 at = turned_units(layer.turn, wrapped);
        float kept = resolved(layer_size(index) * lattice.unit_m, spacing_m);
        if (layer.crag_m > 0.0f) {
            sum_m += kept * layer.crag_m * crag_pattern(pins, at);
        }
        if (layer.swell_m > 0.0f) {
            sum_m += kept * layer.swell_m * swell_pattern(at);
        }
    }
    float ledged = ledged_share(lattice, traits, spacing_m);
    if (ledged > 0.0f) {
        sum_m += unledged_m(lattice, near, units, ledged);
        rock_bed bed = bed_at(lattice, units, samples_height_m(near) + sum_m, ledged);
        sum_m += ledge_shift_m(bed, bed.steepening);
    }
    return sum_m;
}

#endif
