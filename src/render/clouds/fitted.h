// The constants of light.h, all positive. `cloud_tracer fit` finds them and rewrites their values here: see
// docs/cloud-light.md. The file that includes this one defines FITTED.

// Shadows. For each metre from the point, cloud swells and blurs, to stand for what lies between the probes.
FITTED(SHADOW_SWELL, 0.0864f)
FITTED(SHADOW_BLUR, 0.00743f)
FITTED(FAR_SHADOW_M, 538.f)    // the free path of a beam beyond the probes, at full cover
FITTED(FAR_SHADOW_TOP, 0.849f) // how high the clouds there stand, over their mean thickness

// Light that was scattered a few times on its way to the point. A fade is for each unit of optical depth.
FITTED(LOBE_GAIN, 1.61f)
FITTED(LOBE_FADE, 0.301f)
FITTED(LOBE_RIM_LOSS, 0.590f) // a rim has less cloud behind it to gather the light
FITTED(LOBE_G, 0.706f)

// Light that is relayed from the cloud ahead.
FITTED(RELAY_GAIN, 0.0283f)
FITTED(RELAY_AHEAD, 0.350f)  // how soon the optical depth ahead is enough
FITTED(RELAY_SHADE, 0.0390f) // how much the optical depth sunward of that dims it
FITTED(RELAY_FADE, 0.0998f)
FITTED(RELAY_FORWARD, 2.62f) // how much of it keeps to the beam's direction
FITTED(RELAY_LEVEL, 1.14f)   // what a level deck adds in every direction

// Diffusion in a heap. A loss is the logarithm of the light that goes when its probe is wholly in, or out of, cloud.
FITTED(HEAP_BRIGHTEST, 0.0715f) // radiance for each lux, before the next three
FITTED(HEAP_BACKWARD, 0.154f)   // how much a heap throws it back toward the sun
FITTED(HEAP_FACING, 0.562f)     // how much brighter the side that faces the sun is
FITTED(HEAP_SUNWARD, 0.632f)    // and one with clear air toward it
FITTED(HEAP_GAIN, 1.74e+04f)
FITTED(HEAP_FADE, 1.81f)
FITTED(THIN_BYPASS, 3.66f) // a bypass is the logarithm of what the fade is divided by
FITTED(RIM_BYPASS, 1.01f)
FITTED(SUNWARD_BYPASS, 0.922f)
FITTED(SHADE_SOFTNESS_M, 32.0f)
FITTED(LEAK_SOFTNESS_M, 95.4f)
FITTED(LEAK_MARGIN_M, 23.7f) // a gap any narrower is a crease, and lets no light out
FITTED(BODY_SOFTNESS_M, 312.f)
FITTED(NEAR_SHADE_M, 309.f) // light finds its way round thinner cloud than this
FITTED(FAR_SHADE_LOSS, 1.17f)
FITTED(SUNNY_SHADE_LOSS, 0.548f)
FITTED(KNOB_LOSS, 2.30f)
FITTED(AHEAD_LEAK_LOSS, 3.28f)
FITTED(SHADY_LEAK_LOSS, 1.15f)
FITTED(BASE_LEAK_LOSS, 1.90f)
FITTED(TOP_LEAK_LOSS, 2.80f)
FITTED(EXPOSED_LOSS, 4.30f) // of a shred, against a great cloud's core
FITTED(FACE_LOSS, 0.727f)   // of a flat face
FITTED(LOW_SUN_LOSS, 0.424f)
FITTED(BASE_REACH_M, 147.f) // the distances over which the base and the top are felt
FITTED(TOP_REACH_M, 1.62e+03f)

// The fill from afar.
FITTED(FILL_GAIN, 0.0879f)
FITTED(FILL_NEIGHBOURS, 0.110f) // at full cover
FITTED(FILL_SUNWARD, 1.08f)     // the gain from clear air toward the sun
FITTED(FILL_VIEW, 0.133f)
FITTED(FILL_LEAK_LOSS, 5.14f)

// Diffusion in a deck.
FITTED(DECK_GAIN, 0.839f)
FITTED(DECK_PEAK, 0.181f)        // the share of the extinction that takes light out of the beam and its forward peak
FITTED(DECK_EVEN_M, 401.f)       // under this much cloud, the relief of the top is half forgotten
FITTED(DECK_SLANT_FADE, 0.0726f) // how soon the column is trusted more than the sunward probes
FITTED(DECK_RELIEF, 6.93f)       // how far a lumpy deck is a field of heaps

// The odds that a heap's ambient light is the sky's rather than the ground's.
FITTED(SKY_ODDS, 0.654f)
FITTED(SKY_HEIGHT, 3.47f)
FITTED(SKY_HEIGHT_M, 519.f)
FITTED(SKY_ROOF, 4.59f)
FITTED(SKY_VIEW, 5.09f)
