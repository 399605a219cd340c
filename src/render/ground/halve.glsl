// Averages a region of one mip level into the next. The includer defines FORMAT.

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform region_job {
    ivec2 first, end; // in the coarser level
};

layout(FORMAT) uniform readonly image2D finer;
layout(FORMAT) uniform writeonly image2D coarser;

// An odd count shares its texels out among half as many.
vec3 weights_of(int index, int count) {
    return count % 2 == 0
               ? vec3(0.5, 0.5, 0.0)
               : (count == 1 ? vec3(1.0, 0.0, 0.0) : vec3(count / 2 - index, count / 2, index + 1) / float(count));
}

void main() {
    ivec2 texel = first + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, min(end, imageSize(coarser))))) {
        return;
    }
    ivec2 size = imageSize(finer);
    vec3 across = weights_of(texel.x, size.x), down = weights_of(texel.y, size.y);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 9; tap++) {
        sum += across[tap % 3] * down[tap / 3] * imageLoad(finer, min(2 * texel + ivec2(tap % 3, tap / 3), size - 1));
    }
    imageStore(coarser, texel, sum);
}
