// The top of a sea of fog. The volume has its larger billows, and each pixel shades the ones that are finer than that.
#ifndef WLK_FOG_TOP_GLSL
#define WLK_FOG_TOP_GLSL

#include "render/fog/volume.glsl"

// Only dense fog has a surface, with a sunny side and a shady one.
float fog_solidity() {
    return saturate(4.0 * (world.fog.ground.per_m * world.fog.ground.edge_m - FOG_SURFACE_DEPTH));
}

// Round puffs, one to a cell, that overlap. x and y are their slope, and z their height about the mean.
vec3 puffs_at(vec2 cells) {
    const float JITTER = 0.44, REACH = 0.78, MEAN = 0.32;
    vec2 corner = floor(cells);
    vec3 sum = vec3(0.0, 0.0, -MEAN);
    for (int i = 0; i < 4; i++) {
        vec2 cell = corner + vec2(i & 1, i >> 1);
        uvec2 wrapped = uvec2(ivec2(cell)) & 1023U; // as the wisps' lattices do
        uint bits = wrapped.x * 0x9e3779b1U ^ wrapped.y * 0x85ebca77U;
        vec4 chance = unpackUnorm4x8((bits ^ bits >> 15) * 0x2c1b3c6dU);
        vec2 from = (cells - cell - JITTER * (chance.zw - 0.5)) / REACH;
        float within = max(1.0 - dot(from, from), 0.0);
        sum += chance.y * within * vec3(from * (-4.0 / REACH), within);
    }
    return sum;
}

// The fog's radiance along a ray from above, over that of a smooth top.
float fog_top_shading(fog_ray ray, vec3 direction) {
    const int OCTAVES = 3;
    const mat2 FINER = mat2(2.0, 1.0, -1.0, 2.0); // whole numbers keep the lattice's period
    const float SLOPE_SHADING = 0.05, CREASE_SHADING = 0.16, LEAN = 0.7, CURL = 0.03;
    const float NEAREST_M = 40.0; // an eye that is so low sees into the top, and not its surface
    float shown = fog_solidity() * saturate(ray.entry_m / NEAREST_M) * (1.0 - world.fog.dust);
    if (shown <= 0.0 || view.orthographic != 0) {
        return 1.0;
    }
    float descent = max(ray.descent, 1e-3);
    float seen_m = ray.entry_m + (world.fog.billow_m + world.fog.ground.edge_m) / descent;
    vec4 lattice = fog_noise.small;
    mat2 to_cells = mat2(lattice.x, -lattice.y, lattice.y, lattice.x);
    vec2 cells = lattice.zw + to_cells * (seen_m * direction.xz);
    mat2 ways = to_cells * mat2(world.light_direction.xz, direction.xz) / length(lattice.xy);
    float pixels = view.still != 0 ? 1.0 : 1.5; // in motion, a quad of pixels shares its air
    float blur = pixels * pixel_size_m(seen_m) / descent * length(lattice.xy);
    float shading = 0.0;
    for (int i = 0; i < OCTAVES && blur < 1.0; i++) {
        vec3 puffs = puffs_at(cells);
        shading +=
            (1.0 - blur) * (CREASE_SHADING * puffs.z - SLOPE_SHADING * world.deck_direct * dot(puffs.xy, ways[0]));
        // A ray meets a puff sooner than a hollow, so the finer ones seem to ride on it.
        cells = FINER * (cells - LEAN * puffs.z * ways[1] + CURL * vec2(puffs.y, -puffs.x));
        ways = FINER * ways * inversesqrt(5.0);
        blur *= sqrt(5.0);
    }
    return 1.0 + shown * shading;
}

#endif
