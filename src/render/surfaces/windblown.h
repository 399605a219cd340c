// What the wind does to the look of snow, in C and GLSL. The figures are round.
#ifndef WLK_RENDER_SURFACES_WINDBLOWN_H
#define WLK_RENDER_SURFACES_WINDBLOWN_H

#include "base/dialect.h"

#define HALF_SEEN_KG_M_S 0.01f
#define POWDER_KG_M3 110.0f
#define SLAB_KG_M3 300.0f
#define THAWED_DULLNESS 0.5f

// From 0 to 1, for a flux of snow along the ground.
FN float blowing_seen(float kg_m_s) {
    return kg_m_s / (kg_m_s + HALF_SEEN_KG_M_S);
}

// From 0 to 1. Powder is smooth until it blows, a slab keeps its carving, and a thaw takes it away.
FN float wind_carved(float density_kg_m3, float dullness, float blowing) {
    float slab = 0.6f * eased((density_kg_m3 - POWDER_KG_M3) / (SLAB_KG_M3 - POWDER_KG_M3));
    return most(slab * (1.0f - eased(dullness / THAWED_DULLNESS)), eased(2.0f * blowing));
}

#endif
