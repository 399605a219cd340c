// How the ground's detail and its traits lie on the grid.
#ifndef WLK_RENDER_GROUND_LATTICE_GLSL
#define WLK_RENDER_GROUND_LATTICE_GLSL

#include "ground/makeup/kinds.h"
#include "render/ground/ground_blocks.h"

uniform sampler2D ground_traits_map; // a cell_traits for each cell

detail_lattice ground_lattice() {
    return detail_lattice(ground.units_per_m, ground.origin_units, ground.cell_units, ground.unit_m, ground.detail);
}

#endif
