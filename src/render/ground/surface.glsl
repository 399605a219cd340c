// The surface that the materials build, one over another.
#ifndef WLK_RENDER_GROUND_SURFACE_GLSL
#define WLK_RENDER_GROUND_SURFACE_GLSL

#include "render/ground/patterns.glsl"

struct surface {
    vec3 albedo;
    vec2 slope;
    float bump_m; // above the mapped ground
    float run_m;  // from there back along the ray, across the map, to the stone or the print that it meets
    float open;   // the share of the sky that the fine relief leaves
    float turf;   // the share that plants may root in

    float farmed; // the share that is under a crop

    float cleared;           // 1 where no tree is left
    float lushness;          // 0 for straw, 1 for a wet meadow
    float scrub;             // how thickly shrubs grow
    float thicket;           // noise, which is high where they crowd
    float trough;            // 1 in the bed of a gully
    float ribbed;            // of deviation 1: negative in gullies, and positive between them
    float soil;              // the share of the turf that is worn through
    float rut;               // the share that wheels have worn
    float icy;               // the share under old snow
    float rock, scree, sand; // the shares that show each
    float roughness;         // 1 for matte
    float path;              // the share that a path covers
    float snow_kept;         // the share of the fallen snow that stays
    float sunlit;            // the share of the sun that the fine relief leaves
    vec3 grass;              // the albedo of the blades
    float stature;           // their height, as a share of the usual
    vec2 bloom;              // how many flowers are out, and a bias for their kind
    float sown;              // 1 where they are corn
    float worn;              // soil shows as this passes zero

    vec4 field;            // the bounds of the field, as in a plot
    float hedged, hedge_m; // the share of its edge that is planted, and how far that is
    float drained;         // 1 where rain runs off or sinks in, and leaves no film
    float trodden;         // the turf that a path has taken
    vec3 across;           // the way across that path, and the distance from its centre line
    vec2 bare_m;           // between these distances from it no grass stands
    vec2 field_offset_m;   // from its middle
    float farming;         // how far this is a land of fields
};

// Rises from 0 to 1 as `value` crosses zero. Noise that distance has smoothed away is made up for by a softer edge.
float edge(float value, float softness, float footprint_m) {
    float width = softness + 0.04 * log2(1.0 + 0.25 * footprint_m);
    return smoothstep(-width, width, value);
}

#endif
