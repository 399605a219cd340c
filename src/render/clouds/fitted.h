// The constants of light.h, all positive. `cloud_tracer fit` finds them and rewrites their values here: see
// docs/cloud-light.md. The file that includes this one defines FITTED.

// Shadows. For each metre from the point, cloud swells and blurs, to stand for what lies between the probes.
FITTED(SHADOW_SWELL, 0.0927f)
FITTED(SHADOW_BLUR, 0.0266f)
FITTED(FAR_SHADOW_M, 611.f)    // the free path of a beam beyond the probes, at full cover
FITTED(FAR_SHADOW_TOP, 0.928f) // how high the clouds there stand, over their mean thickness

// Light that was scattered a few times on its way to the point. A fade is for each unit of optical depth.
FITTED(LOBE_GAIN, 1.49f)
FITTED(LOBE_FADE, 0.272f)
FITTED(LOBE_G, 0.678f)

// Light that is relayed from the cloud ahead.
FITTED(RELAY_GAIN, 1.36f)
FITTED(RELAY_AHEAD, 0.280f)  // how soon the optical depth ahead is enough
FITTED(RELAY_SHADE, 0.0551f) // how much the optical depth sunward of that dims it
FITTED(RELAY_FADE, 0.0658f)
FITTED(RELAY_G, 0.355f)

// Diffusion in a heap. A loss is the logarithm of the light that goes when its probe is wholly in, or out of, cloud.
FITTED(HEAP_BRIGHTEST, 0.215f) // radiance for each lux
FITTED(HEAP_BACKWARD, 0.245f)  // how much a heap throws it back toward the sun
FITTED(HEAP_GAIN, 292.f)
FITTED(HEAP_FADE, 0.113f)
FITTED(SHADE_SOFTNESS_M, 66.6f)
FITTED(LEAK_SOFTNESS_M, 108.f)
FITTED(LEAK_MARGIN_M, 133.f) // a gap any narrower is a crease, and lets no light out
FITTED(BODY_SOFTNESS_M, 260.f)
FITTED(NEAR_SHADE_M, 283.f) // light finds its way round thinner cloud than this
FITTED(NEAR_SHADE_LOSS, 5.41f)
FITTED(FAR_SHADE_LOSS, 1.62f)
FITTED(SUNNY_SHADE_LOSS, 0.869f)
FITTED(KNOB_LOSS, 5.54f)
FITTED(AHEAD_LEAK_LOSS, 3.01f)
FITTED(SHADY_LEAK_LOSS, 2.10f)
FITTED(BASE_LEAK_LOSS, 2.27f)
FITTED(TOP_LEAK_LOSS, 2.68f)
FITTED(LOW_SUN_LOSS, 0.952f)
FITTED(BASE_REACH_M, 192.f) // the distances over which the base and the top are felt
FITTED(TOP_REACH_M, 642.f)

// The fill from afar.
FITTED(FILL_GAIN, 0.00459f)
FITTED(FILL_NEIGHBOURS, 0.0247f) // at full cover
FITTED(FILL_VIEW, 0.819f)
FITTED(FILL_LEAK_LOSS, 0.775f)

// Diffusion in a deck.
FITTED(DECK_GAIN, 0.812f)
FITTED(DECK_PEAK, 0.161f)        // the share of the extinction that takes light out of the beam and its forward peak
FITTED(DECK_EVEN_M, 549.f)       // under this much cloud, the relief of the top is half forgotten
FITTED(DECK_SLANT_FADE, 0.0654f) // how soon the column is trusted more than the sunward probes
FITTED(DECK_RELIEF, 4.64f)       // how far a lumpy deck is a field of heaps

// The odds that a heap's ambient light is the sky's rather than the ground's.
FITTED(SKY_ODDS, 0.635f)
FITTED(SKY_HEIGHT, 4.63f)
FITTED(SKY_HEIGHT_M, 731.f)
FITTED(SKY_ROOF, 2.40f)
FITTED(SKY_VIEW, 4.97f)
