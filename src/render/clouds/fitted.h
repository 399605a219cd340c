// The constants of light.h, all positive. `cloud_tracer fit` finds them and rewrites their values here: see
// docs/cloud-light.md. The file that includes this one defines FITTED.

// Shadows. For each metre from the point, cloud swells and blurs, to stand for what lies between the probes.
FITTED(SHADOW_SWELL, 0.105f)
FITTED(SHADOW_BLUR, 0.0334f)
FITTED(FAR_SHADOW_M, 541.f)    // the free path of a beam beyond the probes, at full cover
FITTED(FAR_SHADOW_TOP, 0.925f) // how high the clouds there stand, over their mean thickness

// Light that was scattered a few times on its way to the point. A fade is for each unit of optical depth.
FITTED(LOBE_GAIN, 1.83f)
FITTED(LOBE_FADE, 0.352f)
FITTED(LOBE_G, 0.737f)

// Light that is relayed from the cloud ahead.
FITTED(RELAY_GAIN, 1.72f)
FITTED(RELAY_AHEAD, 0.233f)  // how soon the optical depth ahead is enough
FITTED(RELAY_SHADE, 0.0930f) // how much the optical depth sunward of that dims it
FITTED(RELAY_FADE, 0.0673f)
FITTED(RELAY_G, 0.374f)

// Diffusion in a heap. A loss is the logarithm of the light that goes when its probe is wholly in, or out of, cloud.
FITTED(HEAP_BRIGHTEST, 0.6f) // radiance for each lux
FITTED(HEAP_GAIN, 15.0f)
FITTED(HEAP_FADE, 0.0584f)
FITTED(SHADE_SOFTNESS_M, 64.3f)
FITTED(LEAK_SOFTNESS_M, 132.f)
FITTED(FAR_SHADE_LOSS, 2.21f)
FITTED(SUNNY_SHADE_LOSS, 0.771f)
FITTED(KNOB_LOSS, 0.958f)
FITTED(AHEAD_LEAK_LOSS, 2.30f)
FITTED(SHADY_LEAK_LOSS, 0.804f)
FITTED(BASE_LEAK_LOSS, 1.00f)
FITTED(TOP_LEAK_LOSS, 1.85f)
FITTED(LOW_SUN_LOSS, 0.583f)
FITTED(BASE_REACH_M, 175.f) // the distances over which the base and the top are felt
FITTED(TOP_REACH_M, 747.f)

// Light from neighbouring clouds.
FITTED(NEIGHBOUR_GAIN, 0.0227f)
FITTED(NEIGHBOUR_COVER, 0.232f) // what a lone cloud's own turrets count for
FITTED(NEIGHBOUR_VIEW, 0.687f)

// Diffusion in a deck.
FITTED(DECK_GAIN, 0.828f)
FITTED(DECK_PEAK, 0.182f)        // the share of the extinction that takes light out of the beam and its forward peak
FITTED(DECK_EVEN_M, 525.f)       // under this much cloud, the relief of the top is half forgotten
FITTED(DECK_SLANT_FADE, 0.0577f) // how soon the column is trusted more than the sunward probes
FITTED(DECK_RELIEF, 6.19f)       // how far a lumpy deck is a field of heaps

// The odds that a heap's ambient light is the sky's rather than the ground's.
FITTED(SKY_ODDS, 0.616f)
FITTED(SKY_HEIGHT, 4.14f)
FITTED(SKY_HEIGHT_M, 557.f)
FITTED(SKY_ROOF, 3.31f)
FITTED(SKY_VIEW, 1.17f)
