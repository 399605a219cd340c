// Does a wlk_grid_put.
#version 450

layout(local_size_x = 256) in;

layout(std140) uniform put_block {
    int start, count, rows, row_step, source;
}
put;

layout(std430) readonly buffer put_words {
    uint given[]; // its own words, or one zero
};

layout(std430) writeonly buffer grid_words {
    uint words[];
};

void main() {
    int threads = int(gl_NumWorkGroups.x * gl_WorkGroupSize.x);
    for (int i = int(gl_GlobalInvocationID.x); i < put.count * put.rows; i += threads) {
        words[put.start + i / put.count * put.row_step + i % put.count] = given[put.source < 0 ? 0 : i];
    }
}
