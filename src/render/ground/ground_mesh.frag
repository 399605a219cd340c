#version 450
// Marks the pixels that the ground wins, with its distance.

layout(location = 0) in vec3 point;
layout(location = 0) out float distance_m;

void main() {
    distance_m = length(point);
}
