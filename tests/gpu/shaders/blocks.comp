#version 450
// Writes a number whose digits come from five blocks.
layout(local_size_x = 1) in;

layout(std140) uniform first {
    uint a;
};
layout(std140) uniform second {
    uint b;
};
layout(std140) uniform third {
    uint c;
};
layout(std140) uniform fourth {
    uint d;
};
layout(std140) uniform fifth {
    uint e;
};
layout(std430) buffer target {
    uint number;
};

void append(uint digit) {
    if (digit > 0u) {
        number = 10u * number + digit;
    }
}

void main() {
    append(a);
    append(b);
    append(c);
    append(d);
    append(e);
}
