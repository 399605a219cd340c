#version 450
// Leaves each rock's number, from 1, in the pixels that it wins.

layout(location = 0) flat in float number;
layout(location = 0) out float id;

void main() {
    id = number;
}
